// A .tf.json file. Terraform heeds the order of its members and allows a key twice, so core/json cannot stand for it.
#include "core/base/text.h"
#include "core/hcl/constant.h"
#include "core/hcl/item_parts.h"
#include "core/hcl/statements.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"

#include <algorithm>
#include <map>

namespace plandiff {
namespace {

/// A string is one Text token, with its quotes, and so is anything that JSON does not allow.
std::vector<HclToken> lexJson(std::string_view rest) {
    using Kind = HclToken::Kind;
    std::vector<HclToken> tokens;
    for (HclToken token; !rest.empty(); rest.remove_prefix(token.text.size())) {
        const char c = rest.front();
        std::size_t size = 1;
        if (isSpace(c)) {
            token.kind = c == '\n' ? Kind::Newline : Kind::Space;
            size = c == '\n' ? 1 : rest.find_first_not_of(" \t\r");
        } else if (contains("{}[]:,", {&c, 1})) {
            token.kind = Kind::Sign;
        } else if (c == '"') {
            token.kind = Kind::Text;
            while (size < rest.size() && rest[size] != '"') {
                size += rest[size] == '\\' ? 2 : 1;
            }
            ++size;
        } else {
            size = rest.find_first_of("{}[]:,\" \t\r\n");
            const std::string_view word = rest.substr(0, size);
            const bool isNumber = word.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
            token.kind = isOneOf(word, {"true", "false", "null"}) ? Kind::Name : (isNumber ? Kind::Number : Kind::Text);
        }
        token.text = rest.substr(0, size);
        token.depth -= (c == '}' || c == ']') && token.depth > 0 ? 1 : 0;
        tokens.push_back(token);
        token.depth += c == '{' || c == '[' ? 1 : 0;
        token.line += c == '\n' ? 1 : 0;
    }
    return tokens;
}

std::string decodedString(std::string_view token) {
    if (token.size() > 1 && token.starts_with('"') && token.ends_with('"') && !contains(token, "\\")) {
        return std::string(token.substr(1, token.size() - 2));
    }
    const auto parsed = json::parseEmbedded(concat("[", token, "]"));
    return std::string(parsed ? parsed->root().at(0).text() : token);
}

HclTokens withoutBlanks(HclTokens tokens) {
    while (!tokens.empty() && isBlank(tokens.back())) {
        tokens = tokens.first(tokens.size() - 1);
    }
    return {std::ranges::find_if_not(tokens, isBlank), tokens.end()};
}

struct NotJsonSyntax : std::exception {};

/// The elements of an array, or the members of an object. `brackets` says which it must be.
std::vector<HclTokens> childrenOf(HclTokens value, std::string_view brackets) {
    if (value.size() < 2 || value.front().text != brackets.substr(0, 1) || value.back().text != brackets.substr(1) ||
        std::ranges::count(value, value.front().depth, &HclToken::depth) != 2) {
        throw NotJsonSyntax();
    }
    const HclTokens inside = withoutBlanks(value.subspan(1, value.size() - 2));
    std::vector<HclTokens> children;
    for (auto start = inside.begin(); !inside.empty(); ++start) {
        const auto end = std::find_if(start, inside.end(), [&](const HclToken& token) {
            return token.depth == value.front().depth + 1 && token.text == ",";
        });
        if (children.emplace_back(withoutBlanks({start, end})).empty()) {
            throw NotJsonSyntax();
        }
        if (start = end; start == inside.end()) {
            break;
        }
    }
    return children;
}

struct JsonMember {
    std::string key;
    HclTokens whole;
    HclTokens value;
};

std::vector<JsonMember> membersOf(HclTokens object) {
    std::vector<JsonMember> members;
    for (const HclTokens member : childrenOf(object, "{}")) {
        const HclTokens rest = withoutBlanks(member.subspan(1));
        if (!member.front().text.starts_with('"') || rest.size() < 2 || rest.front().text != ":") {
            throw NotJsonSyntax();
        }
        members.push_back({decodedString(member.front().text), member, withoutBlanks(rest.subspan(1))});
    }
    return members;
}

/// Any other key may be data, as a quoted key in a .tf file is.
bool looksLikeAName(std::string_view key) {
    constexpr std::size_t longestName = 40;
    return key.size() <= longestName &&
           std::ranges::all_of(key, [](char c) { return isLower(c) || c == '_' || c == '-'; });
}

enum class StringsAre : std::uint8_t { Constants, Templates, References };

void addString(SourceItem& item, const HclToken& token, StringsAre strings) {
    using Kind = HclToken::Kind;
    const std::string text = decodedString(token.text);
    addPiece(item, token.line, Kind::Sign, strings == StringsAre::References ? "" : "\"");
    if (strings == StringsAre::Constants) {
        addPiece(item, token.line, Kind::Text, text);
    } else {
        for (const HclToken& part : strings == StringsAre::References ? lexHcl(text) : lexHclTemplate(text)) {
            const bool isLineBreak = part.kind == Kind::Newline;
            addPiece(item, token.line, isLineBreak ? Kind::Space : part.kind, isLineBreak ? "\\n" : part.text);
        }
    }
    addPiece(item, token.line, Kind::Sign, strings == StringsAre::References ? "" : "\"");
}

SourceItem itemOfJson(SourceItem item, HclTokens tokens, StringsAre strings) {
    using Kind = HclToken::Kind;
    bool isComment = false;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        item.essence.append(isBlank(*token) ? "" : token->text).append(isBlank(*token) ? 0 : 1, '\0');
        if (token->kind != Kind::Text) {
            addPiece(item, token->line, token->kind, token->text);
            continue;
        }
        const auto next = std::find_if_not(token + 1, tokens.end(), isBlank);
        const bool isKey = next != tokens.end() && next->text == ":";
        const std::string key = isKey ? decodedString(token->text) : "";
        if (isKey && !item.owner.empty() && (token == tokens.begin() || looksLikeAName(key))) {
            addPiece(item, token->line, Kind::Name, key);
        } else {
            addString(item, *token, isComment ? StringsAre::Constants : strings);
        }
        isComment = key == "//";
    }
    return item;
}

/// As `constantText` or `referencesText` would give it for the same value in a .tf file.
std::string readValue(HclTokens value, StringsAre strings, std::string (*read)(HclTokens)) {
    constexpr std::size_t mostDepth = 40; // each level reads all below it
    const HclToken& first = value.front();
    std::string text;
    if (first.depth > mostDepth) {
        return "null";
    }
    if (first.text == "[") {
        json::ContainerText list(text, json::Kind::Array);
        for (const HclTokens element : childrenOf(value, "[]")) {
            list.next() += readValue(element, strings, read);
        }
        list.close();
    } else if (first.text == "{") {
        std::map<std::string, HclTokens> members;
        for (const JsonMember& member : membersOf(value)) {
            members[member.key] = member.value;
        }
        json::ContainerText object(text, json::Kind::Object);
        for (const auto& [key, member] : members) {
            object.next(key) += readValue(member, strings, read);
        }
        object.close();
    } else if (first.kind != HclToken::Kind::Text) {
        text = read(value.first(1));
    } else {
        const std::string content = decodedString(first.text);
        const std::vector<HclToken> parts =
            strings == StringsAre::Templates ? lexHclTemplate(content) : std::vector<HclToken>();
        if (std::ranges::count(parts, HclToken::Kind::Sign, &HclToken::kind) == 0) {
            return read == constantText ? json::stringText(content) : "null";
        }
        const bool isOneExpression = parts.size() > 2 && parts.front().text == "${" &&
                                     std::ranges::count(parts, parts.front().depth, &HclToken::depth) == 2;
        text = isOneExpression ? read(HclTokens(parts).subspan(1, parts.size() - 2)) : "null";
    }
    return text;
}

std::size_t labelsOf(std::string_view type) {
    if (isOneOf(type, {"resource", "data", "ephemeral", "action"})) {
        return 2;
    }
    return isOneOf(type, {"variable", "output", "module", "provider", "check"}) ? 1 : 0;
}

class JsonOutliner {
public:
    explicit JsonOutliner(const SourceFile& file) : m_file(file) {}

    /// `words` are the type and the labels so far. At each level, a list may stand for one object.
    void addBlocks(std::vector<std::string> words, HclTokens value, bool isElement = false) {
        if (!isElement && !value.empty() && value.front().text == "[") {
            for (const HclTokens element : childrenOf(value, "[]")) {
                addBlocks(words, element, true);
            }
        } else if (!words.empty() && words.size() > labelsOf(words.front())) {
            addBlock(words, value);
        } else {
            const bool isRoot = words.empty();
            words.emplace_back();
            for (const JsonMember& member : membersOf(value)) {
                words.back() = member.key;
                if (!isRoot || member.key != "//") {
                    addBlocks(words, member.value);
                }
            }
        }
    }

    std::vector<SourceItem> finish() { return std::move(m_items); }

private:
    void addBlock(const std::vector<std::string>& words, HclTokens body) {
        const SourceItem owner = itemOfBlock(m_file, words);
        SourceItem& head = m_items.emplace_back(owner);
        const std::vector<JsonMember> members = membersOf(body);
        addPiece(head, body.front().line, HclToken::Kind::Name, join(words, " "));
        head.essence = isSpreadFreely(words) && !members.empty() ? "" : join(words, "\"");
        for (const JsonMember& member : members) {
            const bool holdsBlocks = (member.key == "dynamic" || member.key == "lifecycle") &&
                                     !isOneOf(words.front(), {"locals", "module"}) && member.value.front().text == "{";
            const std::vector<JsonMember> inner = holdsBlocks ? membersOf(member.value) : std::vector<JsonMember>();
            for (const JsonMember& part : inner) {
                addArgument(owner, member.key == "lifecycle" ? "lifecycle." : "", part, member.key);
            }
            if (inner.empty() && member.key != "//") {
                addArgument(owner, "", member, "");
            }
        }
    }

    void addArgument(SourceItem item, std::string_view prefix, const JsonMember& member, std::string_view around) {
        item.name = concat(prefix, member.key.empty() ? "?" : member.key);
        item.essence = around;
        StringsAre strings = StringsAre::Templates;
        if (item.owner == "terraform" || item.owner.starts_with("var.")) {
            strings = StringsAre::Constants;
        } else if (item.isResource ? isOneOf(item.name, {"provider", "depends_on", "lifecycle.replace_triggered_by"})
                                   : item.name == "depends_on" && item.owner != "local") {
            strings = StringsAre::References;
        }
        item.constant = readValue(member.value, strings, constantText);
        item.passedOn = readValue(member.value, strings, referencesText);
        m_items.push_back(itemOfJson(std::move(item), member.whole, strings));
    }

    const SourceFile& m_file;
    std::vector<SourceItem> m_items;
};

} // namespace

std::vector<SourceItem> outlineOfJson(const SourceFile& file, std::string_view text) {
    const std::vector<HclToken> tokens = lexJson(text);
    try {
        JsonOutliner outliner(file);
        outliner.addBlocks({}, withoutBlanks(tokens));
        return outliner.finish();
    } catch (const NotJsonSyntax&) {
        SourceItem whole{.module = file.module, .path = file.path, .name = file.path, .lines = {{1}}, .essence = "?"};
        return {itemOfJson(std::move(whole), tokens, StringsAre::Constants)};
    }
}

} // namespace plandiff
