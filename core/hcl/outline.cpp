#include "core/hcl/outline.h"

#include "core/base/text.h"
#include "core/hcl/constant.h"

#include <algorithm>
#include <span>

namespace plandiff {
namespace {

using Kind = HclToken::Kind;
using Tokens = std::span<const HclToken>;

bool isBlank(const HclToken& token) {
    return token.kind == Kind::Space || token.kind == Kind::Comment || token.kind == Kind::Newline;
}

/// Each argument or block among `body`, whose own tokens are at `depth`.
std::vector<Tokens> statementsOf(Tokens body, std::size_t depth) {
    std::vector<Tokens> statements;
    for (auto start = std::ranges::find_if_not(body, isBlank); start != body.end();) {
        const auto end = std::find_if(start, body.end(), [&](const HclToken& token) {
            return token.kind == Kind::Newline && token.depth == depth;
        });
        statements.emplace_back(start, end);
        start = std::find_if_not(end, body.end(), isBlank);
    }
    return statements;
}

struct Block {
    std::vector<std::string> words; ///< its type and labels, or an argument's name
    Tokens head;
    Tokens body;
    bool isBlock = false;
};

Block blockOf(Tokens statement) {
    Block block;
    const std::size_t depth = statement.front().depth;
    auto at = statement.begin();
    for (; at != statement.end() && !(at->depth == depth && isOneOf(at->text, {"=", "{"})); ++at) {
        if (at->kind == Kind::Name || at->kind == Kind::Text) {
            block.words.emplace_back(at->text);
        }
    }
    block.isBlock = at != statement.end() && at->text == "{" && statement.front().kind == Kind::Name;
    if (block.isBlock) {
        block.head = {statement.begin(), ++at};
        block.body = {at,
                      std::find_if(at, statement.end(), [&](const HclToken& token) { return token.depth == depth; })};
    }
    return block;
}

std::string ownerOf(std::vector<std::string> words) {
    words.front() = words.front() == "variable" ? "var" : (words.front() == "locals" ? "local" : words.front());
    words.erase(words.begin(), words.begin() + (words.front() == "resource" && words.size() > 1 ? 1 : 0));
    return join(words, ".");
}

void addReferences(const std::vector<HclToken>& code, SourceItem& item) {
    const auto textAt = [&](std::size_t i) { return i < code.size() ? code[i].text : std::string_view(); };
    for (std::size_t i = 0; i < code.size(); ++i) {
        const std::string_view name = code[i].text;
        if (code[i].kind != Kind::Name || textAt(i - 1) == ".") {
            continue;
        }
        if (textAt(i + 1) == "(") {
            item.hasOtherInputs |= name.starts_with("file") || textAt(i - 1) == ":" ||
                                   isOneOf(name, {"templatefile", "timestamp", "plantimestamp", "uuid", "bcrypt"});
        } else if (textAt(i + 1) != ".") {
            continue;
        } else if (name == "local" || name == "var" || (name == "module" && textAt(i + 3) == ".")) {
            item.references.push_back(
                concat(name, ".", textAt(i + 2), name == "module" ? concat(".", textAt(i + 4)) : ""));
        } else if (name == "each" || name == "count") {
            item.references.emplace_back("each");
        } else {
            item.hasOtherInputs |= name == "data" || name == "module" || contains(name, "_");
        }
    }
}

/// The labels of a block are names, though they stand in quotes.
SourceItem itemOf(SourceItem item, Tokens tokens, std::size_t labelTokens) {
    std::vector<HclToken> code;
    for (const HclToken& token : tokens) {
        if (item.lines.empty() || item.lines.back().number != token.line) {
            item.lines.push_back({token.line});
        }
        if (token.kind != Kind::Comment && token.kind != Kind::Newline) {
            const bool isLabel = static_cast<std::size_t>(&token - tokens.data()) < labelTokens;
            item.lines.back().pieces.push_back(
                {isLabel && token.kind == Kind::Text ? Kind::Name : token.kind, std::string(token.text)});
        }
        // An empty line of a heredoc counts.
        const bool isInText = token.kind == Kind::Newline && !code.empty() && code.back().depth == token.depth &&
                              code.back().kind == Kind::Text;
        if (!isBlank(token) || isInText) {
            item.essence.append(token.text).push_back('\0');
        }
        if (!isBlank(token)) {
            code.push_back(token);
        }
    }
    addReferences(code, item);
    if (code.size() > 2 && code[1].text == "=") {
        const Tokens expression(std::next(std::ranges::find(tokens, "=", &HclToken::text)), tokens.end());
        item.constant = constantText(expression);
        item.passedOn = item.references.empty() ? "null" : referencesText(expression);
    }
    return item;
}

void addBody(const Block& block, const SourceItem& owner, std::vector<SourceItem>& items) {
    for (const Tokens statement : statementsOf(block.body, block.head.front().depth + 1)) {
        const Block inner = blockOf(statement);
        SourceItem item = owner;
        const bool isNamed = statement.front().kind == Kind::Name;
        item.name +=
            !isNamed ? "?"
                     : (inner.isBlock && inner.words.front() == "dynamic" ? inner.words.back() : inner.words.front());
        if (inner.isBlock && item.name == "lifecycle") {
            item.name += '.';
            addBody(inner, item, items);
        } else {
            items.push_back(itemOf(std::move(item), statement, inner.head.size()));
        }
    }
}

} // namespace

std::string SourceItem::firstLiteral() const {
    for (const SourceLine& line : lines) {
        if (const auto piece = std::ranges::find(line.pieces, Kind::Text, &SourceLine::Piece::kind);
            piece != line.pieces.end()) {
            return piece->text;
        }
    }
    return {};
}

std::string calledModule(std::string_view caller, std::string_view name) {
    return concat(caller, caller.empty() ? "" : ".", name);
}

std::vector<SourceItem> outlineOf(const SourceFile& file) {
    const std::string_view text = std::string_view(file.text).substr(file.text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    const std::vector<HclToken> tokens = lexHcl(text);
    std::vector<SourceItem> items;
    for (const Tokens statement : statementsOf(tokens, 0)) {
        const Block block = blockOf(statement);
        if (!block.isBlock) {
            // A .tf.json file, whose strings may refer to anything.
            items.push_back(itemOf(
                {.module = file.module, .path = file.path, .name = file.path, .hasOtherInputs = true}, statement, 0));
            continue;
        }
        const SourceItem owner{.module = file.module,
                               .path = file.path,
                               .owner = ownerOf(block.words),
                               .isResource = isOneOf(block.words.front(), {"resource", "data"})};
        items.push_back(itemOf(owner, block.head, block.head.size()));
        addBody(block, owner, items);
    }
    return items;
}

} // namespace plandiff
