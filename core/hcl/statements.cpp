#include "core/hcl/statements.h"

#include <algorithm>

namespace plandiff {

bool isBlank(const HclToken& token) {
    return token.kind == HclToken::Kind::Space || token.kind == HclToken::Kind::Comment ||
           token.kind == HclToken::Kind::Newline;
}

std::vector<HclTokens> statementsOf(HclTokens body, std::size_t depth) {
    std::vector<HclTokens> statements;
    for (auto start = std::ranges::find_if_not(body, isBlank); start != body.end();) {
        auto end = std::find_if(start, body.end(), [&](const HclToken& token) {
            return token.kind == HclToken::Kind::Newline && token.depth == depth;
        });
        while (isBlank(*std::prev(end)) && std::prev(end)->depth == depth) {
            --end;
        }
        statements.emplace_back(start, end);
        start = std::find_if_not(end, body.end(), isBlank);
    }
    return statements;
}

std::optional<HclBlock> blockOf(HclTokens statement) {
    const std::size_t depth = statement.front().depth;
    if (statement.front().kind != HclToken::Kind::Name || statement.back().text != "}" ||
        statement.back().depth != depth) {
        return std::nullopt;
    }
    HclBlock block;
    auto at = statement.begin();
    for (; at != statement.end() && (at->text != "{" || at->depth != depth); ++at) {
        if (at->kind == HclToken::Kind::Name || at->kind == HclToken::Kind::Text) {
            block.words.emplace_back(at->text);
        } else if (!isBlank(*at) && at->text != "\"") {
            return std::nullopt;
        }
    }
    if (at == statement.end()) {
        return std::nullopt;
    }
    block.head = {statement.begin(), ++at};
    const HclTokens body(at, statement.end() - 1);
    if (std::ranges::count(body, depth, &HclToken::depth) > 0) {
        return std::nullopt;
    }
    block.statements = statementsOf(body, depth + 1);
    return block;
}

HclTokens expressionOf(HclTokens statement) {
    const auto sign = std::find_if_not(statement.begin() + 1, statement.end(), isBlank);
    const bool isArgument =
        statement.front().kind == HclToken::Kind::Name && sign != statement.end() && sign->text == "=";
    return isArgument ? HclTokens(sign + 1, statement.end()) : HclTokens();
}

} // namespace plandiff
