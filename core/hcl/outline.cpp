#include "core/hcl/outline.h"

#include "core/base/text.h"
#include "core/hcl/constant.h"
#include "core/hcl/essence.h"
#include "core/hcl/item_parts.h"
#include "core/hcl/statements.h"

#include <algorithm>
#include <map>

namespace plandiff {
namespace {

using Kind = HclToken::Kind;

/// The labels of a block are names, though they stand in quotes.
SourceItem itemOf(SourceItem item, HclTokens tokens, std::size_t labelTokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const HclToken& token = tokens[i];
        addPiece(item, token.line, i < labelTokens && token.kind == Kind::Text ? Kind::Name : token.kind, token.text);
    }
    item.essence = essenceOf(tokens);
    if (const HclTokens expression = expressionOf(tokens); !expression.empty()) {
        const bool refers = std::ranges::any_of(expression, [](const HclToken& token) {
            return token.kind == Kind::Name && isOneOf(token.text, {"var", "local", "module", "each"});
        });
        item.constant = constantText(expression);
        item.passedOn = refers ? referencesText(expression) : "null";
    }
    return item;
}

void addBody(const HclBlock& block, const SourceItem& owner, std::vector<SourceItem>& items) {
    for (const HclTokens statement : block.statements) {
        const std::string_view first = statement.front().kind == Kind::Name ? statement.front().text : "?";
        const std::optional<HclBlock> inner = blockOf(statement);
        SourceItem item = owner;
        item.name += inner && first == "dynamic" ? inner->words.back() : first;
        if (inner && item.name == "lifecycle" && inner->words.size() == 1 && !inner->statements.empty()) {
            item.name += '.';
            addBody(*inner, item, items);
        } else {
            items.push_back(itemOf(std::move(item), statement, inner ? inner->head.size() : 0));
        }
    }
}

std::vector<SourceItem> outlineOfHcl(const SourceFile& file, std::string_view text) {
    const std::vector<HclToken> tokens = lexHcl(text);
    std::vector<SourceItem> items;
    for (const HclTokens statement : statementsOf(tokens, 0)) {
        const std::optional<HclBlock> block = blockOf(statement);
        if (!block) {
            items.push_back(itemOf({.module = file.module, .path = file.path, .name = file.path}, statement, 0));
            continue;
        }
        const SourceItem owner = itemOfBlock(file, block->words);
        items.push_back(itemOf(owner, block->head, block->head.size()));
        if (isSpreadFreely(block->words) && !block->statements.empty()) {
            items.back().essence.clear();
        }
        addBody(*block, owner, items);
    }
    return items;
}

bool isOverrideFile(std::string_view path) {
    std::string_view name = path.substr(path.rfind('/') + 1);
    name.remove_suffix(name.ends_with(".json") ? 5 : 0);
    name = name.substr(0, name.rfind('.'));
    return name == "override" || name.ends_with("_override");
}

/// `block` is its first line and its body.
std::string identityOf(std::span<const SourceItem> block) {
    const std::string& owner = block.front().owner;
    const std::string_view telling = owner.starts_with("provider.")         ? "alias"
                                     : isOneOf(owner, {"moved", "removed"}) ? "from"
                                     : owner == "import"                    ? "to"
                                                                            : "?";
    const auto found = std::ranges::find(block, telling, &SourceItem::name);
    return found != block.end() ? found->essence : "";
}

/// Override files apply in the order of their names, and their blocks in the order in which they are written.
void tellBlocksApart(const SourceFile& file, std::vector<SourceItem>& items) {
    const bool overrides = isOverrideFile(file.path);
    std::map<std::pair<std::string, std::string>, std::size_t> repeats;
    for (auto head = items.begin(); head != items.end();) {
        const auto end = std::find_if(head + 1, items.end(), [](const SourceItem& item) { return item.name.empty(); });
        std::string variant = identityOf({head, end});
        if (overrides || !isOneOf(head->owner, {"local", "terraform"})) {
            const std::size_t earlier = repeats[{head->owner, variant}]++;
            variant += concat(overrides ? file.path : "", earlier > 0 ? std::to_string(earlier) : "");
        }
        for (; head != end; ++head) {
            head->variant = variant;
        }
    }
}

} // namespace

SourceItem itemOfBlock(const SourceFile& file, std::vector<std::string> words) {
    const std::string type = words.front();
    words.front() = type == "variable" ? "var" : (type == "locals" ? "local" : type);
    words.erase(words.begin(), words.begin() + (type == "resource" && words.size() > 1 ? 1 : 0));
    const bool isResource = isOneOf(type, {"resource", "data"});
    // No tool takes the other blocks that would be named `local`, and they must not pass for `locals`.
    const std::string owner = join(words, ".");
    return {.module = file.module,
            .path = file.path,
            .owner = owner.empty() || (owner == "local" && type != "locals") ? "?" : owner,
            .isResource = isResource};
}

bool isSpreadFreely(const std::vector<std::string>& words) {
    return words.size() == 1 && isOneOf(words.front(), {"locals", "terraform"});
}

void addPiece(SourceItem& item, std::size_t line, HclToken::Kind kind, std::string_view text) {
    if (item.lines.empty() || item.lines.back().number != line) {
        item.lines.push_back({line});
    }
    if (kind != Kind::Comment && kind != Kind::Newline) {
        item.lines.back().pieces.push_back({kind, std::string(text)});
    }
}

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
    std::vector<SourceItem> items = file.path.ends_with(".json") ? outlineOfJson(file, text) : outlineOfHcl(file, text);
    tellBlocksApart(file, items);
    return items;
}

} // namespace plandiff
