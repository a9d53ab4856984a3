#include "core/hcl/essence.h"

#include "core/base/text.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace plandiff {
namespace {

class EssenceWriter {
public:
    std::string write(std::span<const HclToken> tokens) {
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const HclToken& token = tokens[i];
            while (m_open.size() > 1 && m_open.back().depth > token.depth) {
                close();
            }
            if (m_open.back().holds == Holds::Text) {
                const bool endsLine = i + 1 < tokens.size() && tokens[i + 1].kind == HclToken::Kind::Newline;
                addToText(token, tokens[i - 1].kind == HclToken::Kind::Newline, endsLine);
            } else {
                addToCode(token);
            }
            if (i + 1 < tokens.size() && tokens[i + 1].depth > token.depth) {
                open(token);
            }
        }
        std::string essence;
        for (const std::string_view part : m_parts) {
            essence.append(part).append(part.empty() ? 0 : 1, '\0');
        }
        return essence;
    }

private:
    enum class Holds : std::uint8_t { Arguments, Code, Text };

    struct Open {
        Holds holds = Holds::Arguments;
        std::size_t depth = 0; ///< of the tokens inside
        /// Of a `<<-` heredoc: how much Terraform takes off each line, and which parts start those lines.
        std::optional<std::size_t> margin;
        std::vector<std::size_t> lineStarts;
    };

    void open(const HclToken& sign) {
        const bool isText = sign.text == "\"" || sign.text.starts_with("<<");
        m_open.push_back({isText ? Holds::Text : (sign.text == "{" ? Holds::Arguments : Holds::Code), sign.depth + 1,
                          sign.text.starts_with("<<-") ? std::optional(std::string::npos) : std::nullopt});
    }

    void close() {
        if (const std::optional<std::size_t> margin = m_open.back().margin) {
            for (const std::size_t start : m_open.back().lineStarts) {
                m_parts[start].remove_prefix(*margin);
            }
        }
        m_open.pop_back();
        m_hasLineBreak = false;
    }

    void addToText(const HclToken& token, bool startsLine, bool endsLine) {
        Open& text = m_open.back();
        const bool isBlankLine = token.kind == HclToken::Kind::Newline || (endsLine && trimmed(token.text).empty());
        if (text.margin && startsLine && !isBlankLine) {
            const std::size_t indent = std::min(token.text.find_first_not_of(" \t"), token.text.size());
            text.margin = std::min(*text.margin, indent);
            text.lineStarts.push_back(m_parts.size());
            // Terraform counts every kind of Unicode space.
            if (indent < token.text.size() && (token.text[indent] < ' ' || token.text[indent] > '~')) {
                text.margin.reset();
            }
        }
        m_parts.push_back(token.text);
    }

    void addToCode(const HclToken& token) {
        if (token.kind == HclToken::Kind::Space || token.kind == HclToken::Kind::Comment) {
            return;
        }
        if (token.kind == HclToken::Kind::Newline) {
            m_hasLineBreak = m_open.back().holds == Holds::Arguments;
            return;
        }
        const std::string_view last = m_parts.empty() ? "{" : m_parts.back();
        if (token.text == "for" && last == "{") {
            m_open.back().holds = Holds::Code;
        }
        // `~}` takes the line break after it away, and the next line then keeps its margin.
        if (token.text == "~" && m_open.size() > 1) {
            m_open[m_open.size() - 2].margin.reset();
        }
        if (std::exchange(m_hasLineBreak, false) && last != "{" && last != ",") {
            m_parts.emplace_back("\n");
        }
        m_parts.push_back(trimmed(token.text)); // the end of a heredoc has its line's spaces
    }

    std::vector<Open> m_open{1};
    std::vector<std::string_view> m_parts;
    bool m_hasLineBreak = false;
};

} // namespace

std::string essenceOf(std::span<const HclToken> statement) {
    return EssenceWriter().write(statement);
}

} // namespace plandiff
