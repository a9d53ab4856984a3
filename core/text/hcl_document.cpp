#include "core/text/hcl_document.h"

#include "core/base/text.h"
#include "core/hcl/statements.h"
#include "core/text/ordered_members.h"

#include <algorithm>
#include <utility>

namespace plandiff {
namespace {

std::string_view textOfTokens(HclTokens tokens) {
    const char* const start = tokens.front().text.data();
    return {start, static_cast<std::size_t>(tokens.back().text.data() - start) + tokens.back().text.size()};
}

class HclDocumentReader {
public:
    /// `body` is all between the braces, and `statements` are those in it.
    std::optional<json::Node> readBody(HclTokens body, const std::vector<HclTokens>& statements,
                                       std::size_t depthLeft) {
        OrderedMembers members(m_builder);
        auto gap = body.begin();
        const auto takeCommentsUpTo = [&](HclTokens::iterator end) {
            for (; gap != end; ++gap) {
                if (gap->kind == HclToken::Kind::Comment) {
                    members.addComment(trimmed(gap->text));
                }
            }
        };
        for (const HclTokens statement : statements) {
            takeCommentsUpTo(statement.begin());
            if (const HclTokens expression = expressionOf(statement); !expression.empty()) {
                takeCommentsUpTo(expression.begin());
                members.addMember(statement.front().text,
                                  valueOf({std::ranges::find_if(expression, isNoSpace), expression.end()}));
            } else if (const std::optional<HclBlock> block = depthLeft > 0 ? blockOf(statement) : std::nullopt) {
                takeCommentsUpTo(block->head.end());
                const std::optional<json::Node> inner =
                    readBody({block->head.end(), statement.end() - 1}, block->statements, depthLeft - 1);
                if (!inner) {
                    return std::nullopt;
                }
                members.addChild(nameOfBlock(block->head), *inner);
                m_hasBlock = true;
            } else {
                return std::nullopt;
            }
            gap = statement.end();
        }
        takeCommentsUpTo(body.end());
        return members.finish();
    }

    std::unique_ptr<json::Document> finish(const std::optional<json::Node>& root) {
        return root && m_hasBlock ? m_builder.finish(*root) : nullptr;
    }

private:
    static bool isNoSpace(const HclToken& token) { return token.kind != HclToken::Kind::Space; }

    /// A label keeps its quotes only where it needs them.
    static std::string nameOfBlock(HclTokens head) {
        std::vector<std::string> words;
        for (auto token = head.begin(); token != head.end(); ++token) {
            if (token->kind == HclToken::Kind::Name) {
                words.emplace_back(token->text);
            } else if (token->text == "\"" && token->kind == HclToken::Kind::Sign) {
                const auto close = std::find_if(token + 1, head.end(),
                                                [&](const HclToken& other) { return other.depth <= token->depth; });
                const std::string_view quoted = textOfTokens({token, close + 1});
                const bool needsQuotes = quoted.size() == 2 || std::ranges::any_of(quoted, isSpace);
                words.emplace_back(needsQuotes ? quoted : quoted.substr(1, quoted.size() - 2));
                token = close;
            }
        }
        return join(words, " ");
    }

    /// Takes a plain string or a word off the front of `tokens`.
    std::optional<json::Node> takeScalar(HclTokens& tokens) {
        if (tokens.front().kind == HclToken::Kind::Name || tokens.front().kind == HclToken::Kind::Number) {
            const std::string_view word = std::exchange(tokens, tokens.subspan(1)).front().text;
            return m_builder.scalar(
                word == "true" ? json::Kind::True : (word == "false" ? json::Kind::False : json::Kind::Number), word);
        }
        const std::size_t size = tokens.size() > 1 && tokens[1].kind == HclToken::Kind::Text ? 3 : 2;
        if (tokens.size() < size || tokens.front().text != "\"" || tokens[size - 1].text != "\"") {
            return std::nullopt;
        }
        const std::string_view content = size == 3 ? tokens[1].text : "";
        tokens = tokens.subspan(size);
        const bool isPlain = !contains(content, "\\") && !contains(content, "${") && !contains(content, "%{");
        return isPlain ? std::optional(m_builder.scalar(json::Kind::String, content)) : std::nullopt;
    }

    /// `rest` is all between the brackets.
    std::optional<json::Node> listOfScalars(HclTokens rest) {
        const auto skipSpaces = [&] {
            while (!rest.empty() && isBlank(rest.front()) && rest.front().kind != HclToken::Kind::Comment) {
                rest = rest.subspan(1);
            }
        };
        std::vector<json::Node> elements;
        for (skipSpaces(); !rest.empty(); skipSpaces()) {
            const std::optional<json::Node> element = takeScalar(rest);
            skipSpaces();
            if (!element || (!rest.empty() && std::exchange(rest, rest.subspan(1)).front().text != ",")) {
                return std::nullopt;
            }
            elements.push_back(*element);
        }
        return m_builder.array(elements);
    }

    json::Node valueOf(HclTokens expression) {
        HclTokens rest = expression;
        const bool isList = rest.size() > 1 && rest.front().text == "[" && rest.back().text == "]";
        const std::optional<json::Node> plain =
            isList ? listOfScalars(rest.subspan(1, rest.size() - 2)) : takeScalar(rest);
        return plain && (isList || rest.empty())
                   ? *plain
                   : m_builder.scalar(json::Kind::String, concat("${", textOfTokens(expression), "}"));
    }

    json::Builder m_builder;
    bool m_hasBlock = false;
};

} // namespace

std::unique_ptr<json::Document> parseHclDocument(std::string_view text, std::size_t mostDepth) {
    const std::vector<HclToken> tokens = lexHcl(text);
    if (tokens.empty() || tokens.back().depth > 0) {
        return nullptr;
    }
    HclDocumentReader reader;
    return reader.finish(
        reader.readBody(tokens, statementsOf(tokens, 0), mostDepth / 2)); // a list of blocks is a level too
}

} // namespace plandiff
