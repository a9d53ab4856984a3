#include "core/secrets/source_text.h"

#include "core/hcl/constant.h"
#include "core/secrets/credential_blocks.h"
#include "core/secrets/credential_search.h"

#include <algorithm>

namespace plandiff {
namespace {

using TokenKind = HclToken::Kind;

/// The text of an item, and the kind of token that each of its bytes is of.
struct ItemText {
    std::string text;
    std::vector<TokenKind> kinds;
};

/// Without its sign, a reference in a template reads as the value that takes its place.
ItemText textOf(const SourceItem& item, bool keepsTemplateSigns) {
    ItemText result;
    for (const SourceLine& line : item.lines) {
        for (const auto& [kind, text] : line.pieces) {
            if (keepsTemplateSigns || kind != TokenKind::Sign || !text.starts_with("${")) {
                result.text += text;
                result.kinds.resize(result.text.size(), kind);
            }
        }
        result.text += '\n';
        result.kinds.push_back(TokenKind::Newline);
    }
    return result;
}

} // namespace

std::vector<WrittenValue> argumentsOfSensitive(const SourceItem& item) {
    const std::string text = textOf(item, true).text;
    const std::vector<HclToken> tokens = contains(text, "sensitive") ? lexHcl(text) : std::vector<HclToken>();
    std::vector<WrittenValue> arguments;
    for (auto name = tokens.begin(); name != tokens.end(); ++name) {
        if (name->kind != TokenKind::Name || name->text != "sensitive") {
            continue;
        }
        const auto open =
            std::find_if(name + 1, tokens.end(), [](const HclToken& token) { return token.kind != TokenKind::Space; });
        if (open == tokens.end() || open->text != "(") {
            continue;
        }
        const auto close =
            std::find_if(open + 1, tokens.end(), [&](const HclToken& token) { return token.depth <= open->depth; });
        const std::span<const HclToken> call(open, close == tokens.end() ? close : close + 1);
        arguments.push_back({constantText(call), referencesText(call)});
        for (const HclToken& token : call) {
            if (token.kind == TokenKind::Number) {
                arguments.push_back({std::string(token.text), "null"});
            }
        }
        name = close - 1;
    }
    return arguments;
}

WrittenCredentials credentialsWrittenIn(const SourceItem& item) {
    const auto [text, kinds] = textOf(item, false);
    WrittenCredentials written;
    for (const Span& span : findCredentials(text)) {
        const std::span own = std::span(kinds).subspan(span.begin, span.end - span.begin);
        if (std::ranges::all_of(own, [](TokenKind kind) { return kind == TokenKind::Text; })) {
            written.literals.emplace_back(textAt(text, span));
        }
        for (std::size_t at = span.begin; at < span.end; ++at) {
            const std::size_t begin = at;
            while (at < span.end &&
                   (kinds[at] == TokenKind::Name || (kinds[at] == TokenKind::Sign && text[at] == '.'))) {
                ++at;
            }
            if (at > begin) {
                written.references.emplace_back(textAt(text, {begin, at}));
            }
        }
    }
    return written;
}

} // namespace plandiff
