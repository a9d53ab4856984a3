#include "core/hcl/lexer.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

using Kind = HclToken::Kind;

bool isNameCharacter(char c) {
    return isAlphanumeric(c) || c == '_' || c == '-' || static_cast<unsigned char>(c) >= 0x80;
}

/// Terraform ends a heredoc at its marker with any Unicode spaces around it, such as a pasted no-break space.
std::string_view withoutSpaces(std::string_view line) {
    static constexpr std::array<std::string_view, 24> spaces{
        " ",      "\t",     "\r",     "\v",     "\f",     "\u0085", "\u00a0", "\u1680",
        "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006", "\u2007",
        "\u2008", "\u2009", "\u200a", "\u2028", "\u2029", "\u202f", "\u205f", "\u3000"};
    for (std::size_t before = 0; before != line.size();) {
        before = line.size();
        line = trimmed(line);
        for (const std::string_view space : spaces) {
            line.remove_prefix(line.starts_with(space) ? space.size() : 0);
            line.remove_suffix(line.ends_with(space) ? space.size() : 0);
        }
    }
    return line;
}

class Lexer {
public:
    /// A template is lexed as a heredoc whose marker no line can be.
    Lexer(std::string_view source, bool isTemplate) : m_rest(source), m_open(isTemplate ? 1 : 0, {false, "\n"}) {}

    std::vector<HclToken> run() {
        while (!m_rest.empty()) {
            if (m_open.empty() || m_open.back().isCode) {
                lexCode();
            } else {
                lexText();
            }
        }
        return std::move(m_tokens);
    }

private:
    struct Open {
        bool isCode = true;
        std::string_view marker; ///< that ends a heredoc
    };

    void emit(Kind kind, std::size_t size) {
        const std::string_view text = m_rest.substr(0, size);
        m_tokens.push_back({kind, text, m_line, m_open.size()});
        m_line += static_cast<std::size_t>(std::ranges::count(text, '\n'));
        m_rest.remove_prefix(text.size());
    }

    void open(std::size_t size, Open what) {
        emit(Kind::Sign, size);
        m_open.push_back(what);
    }

    void close(std::size_t size) {
        m_open.pop_back();
        emit(Kind::Sign, size);
    }

    template <typename Holds>
    std::size_t endOfRun(std::size_t from, const Holds& holds) const {
        return static_cast<std::size_t>(
            std::find_if_not(m_rest.begin() + std::min(from, m_rest.size()), m_rest.end(), holds) - m_rest.begin());
    }

    void lexCode() {
        const char c = m_rest.front();
        const std::size_t markerStart = m_rest.starts_with("<<-") ? 3 : 2;
        if (c == '\n') {
            emit(Kind::Newline, 1);
        } else if (isSpace(c)) {
            emit(Kind::Space, endOfRun(0, [](char next) { return isSpace(next) && next != '\n'; }));
        } else if (c == '#' || m_rest.starts_with("//")) {
            emit(Kind::Comment, m_rest.find('\n'));
        } else if (m_rest.starts_with("/*")) {
            emit(Kind::Comment, std::min(m_rest.find("*/", 2), m_rest.size()) + 2);
        } else if (isDigit(c)) {
            emit(Kind::Number, endOfRun(0, [](char next) { return isAlphanumeric(next); }));
        } else if (c != '-' && isNameCharacter(c)) {
            emit(Kind::Name, endOfRun(0, isNameCharacter));
        } else if (const std::size_t end = m_rest.starts_with("<<") ? endOfRun(markerStart, isNameCharacter) : 0;
                   end > markerStart) {
            open(end, {false, m_rest.substr(markerStart, end - markerStart)});
        } else if (c == '"' || c == '{' || c == '[' || c == '(') {
            open(1, {c != '"'});
        } else if ((c == '}' || c == ']' || c == ')') && !m_open.empty()) {
            close(1);
        } else {
            emit(Kind::Sign, 1);
        }
    }

    void lexText() {
        const std::string_view marker = m_open.back().marker;
        const bool startsLine = !m_tokens.empty() && m_tokens.back().kind == Kind::Newline;
        if (m_rest.front() == '\n') {
            emit(Kind::Newline, 1);
        } else if (marker.empty() ? m_rest.front() == '"'
                                  : startsLine && withoutSpaces(m_rest.substr(0, m_rest.find('\n'))) == marker) {
            close(marker.empty() ? 1 : m_rest.find('\n'));
        } else if (m_rest.starts_with("${") || m_rest.starts_with("%{")) {
            open(2, {});
        } else {
            emit(Kind::Text, endOfText(marker.empty()));
        }
    }

    std::size_t endOfText(bool isQuoted) const {
        std::size_t at = 0;
        while (at < m_rest.size()) {
            const std::string_view rest = m_rest.substr(at);
            if (rest.front() == '\n' || (isQuoted && rest.front() == '"') || rest.starts_with("${") ||
                rest.starts_with("%{")) {
                break;
            }
            const bool isEscape = isQuoted && rest.front() == '\\' && !rest.starts_with("\\\n");
            at += rest.starts_with("$${") || rest.starts_with("%%{") ? 3 : (isEscape ? 2 : 1);
        }
        return at;
    }

    std::string_view m_rest;
    std::vector<Open> m_open;
    std::size_t m_line = 1;
    std::vector<HclToken> m_tokens;
};

} // namespace

std::vector<HclToken> lexHcl(std::string_view source) {
    return Lexer(source, false).run();
}

std::vector<HclToken> lexHclTemplate(std::string_view text) {
    return Lexer(text, true).run();
}

} // namespace plandiff
