#include "core/text/sections.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

/// The line without its comment, and the braces in it that stand in no quotes.
struct CodeLine {
    explicit CodeLine(std::string_view line) : code(trimmed(line)), indent(line.find_first_not_of(" \t")) {
        char quote = 0;
        for (std::size_t at = 0; at < code.size(); ++at) {
            const char c = code[at];
            const bool startsWord = at == 0 || isSpace(code[at - 1]);
            if (quote != 0) {
                at += c == '\\' ? 1 : 0;
                quote = c == quote ? '\0' : quote;
            } else if (c == '"' || (c == '\'' && (at == 0 || !isAlphanumeric(code[at - 1])))) {
                quote = c;
            } else if (startsWord && (c == '#' || code.substr(at).starts_with("//") || (c == ';' && at == 0))) {
                code = trimmed(code.substr(0, at));
            } else if (c == '{' || c == '}') {
                braces.push_back(at);
            }
        }
    }

    /// `[server]` or `[[rule]]`, but neither a list nor the shell's `[ -f x ]`.
    bool isSection() const {
        return code.size() > 2 && code.starts_with('[') && code.ends_with(']') && !code.starts_with("[ ") &&
               !code.starts_with("[[ ") && !code.starts_with("[\"") &&
               code.find_first_of(",={") == std::string_view::npos;
    }

    /// What the lines that are indented below it belong to: `spec:`, `- name: web`, `<VirtualHost *:80>`.
    bool opensIndented() const {
        const bool isTag =
            code.starts_with('<') && code.ends_with('>') && !contains(code, "</") && !code.ends_with("/>");
        return isTag || code.ends_with(':') || code.starts_with("- ") || code.ends_with(": |") ||
               code.ends_with(": |-") || code.ends_with(": >") || code.ends_with(": >-");
    }

    /// `EOF` of `cat <<'EOF'`.
    std::string_view heredocMarker() const {
        const std::size_t sign = code.find("<<");
        const std::size_t start = sign == std::string_view::npos ? sign : code.find_first_not_of("-'\" ", sign + 2);
        if (start == std::string_view::npos || !isUpper(code[start])) {
            return {};
        }
        const std::string_view rest = code.substr(start);
        return {rest.begin(), std::ranges::find_if_not(rest, [](char c) { return isAlphanumeric(c) || c == '_'; })};
    }

    std::string_view code;
    std::size_t indent;
    std::vector<std::size_t> braces;
};

std::string headingFrom(std::string_view text) {
    constexpr std::size_t mostBytes = 80;
    text = trimmed(text.substr(text.starts_with("- ") ? 2 : 0));
    if (!text.starts_with('<')) {
        text = text.substr(0, text.find_last_not_of(" :=|>-") + 1);
    }
    std::size_t size = std::min(text.size(), mostBytes);
    while (size > 0 && size < text.size() && isContinuationByte(text[size])) {
        --size;
    }
    return concat(text.substr(0, size), size < text.size() ? "…" : "");
}

class HeadingFinder {
public:
    std::string headingOf(std::string_view text) {
        if (!m_heredocs.empty() && trimmed(text) == m_heredocs.back().marker) {
            m_open.resize(m_heredocs.back().opener);
            m_heredocs.pop_back();
            return heading();
        }
        const CodeLine line(text);
        if (line.code.empty()) {
            return heading();
        }
        // A list may stand at the same indentation as its key.
        while (isInnermost(Opener::Indented) &&
               (m_open.back().indent > line.indent ||
                (m_open.back().indent == line.indent && (m_open.back().isElement || !line.code.starts_with("- "))))) {
            m_open.pop_back();
        }
        const bool startsSection = line.isSection() && !isInnermost(Opener::Brace);
        if (startsSection && isInnermost(Opener::Section)) {
            m_open.pop_back();
        }
        std::string own = heading();
        if (startsSection) {
            open(Opener::Section, line.code);
        } else {
            openBlocksOf(line);
        }
        m_previous = line.code;
        return own;
    }

private:
    enum class Opener : std::uint8_t { Brace, Indented, Section, Heredoc };

    struct Open {
        Opener opener = Opener::Brace;
        std::string path; ///< its heading, after those of the blocks around it
        std::string name;
        std::size_t indent = 0;
        bool isElement = false;
    };

    struct Heredoc {
        std::string_view marker;
        std::size_t opener = 0; ///< its position in `m_open`
    };

    bool isInnermost(Opener opener) const { return !m_open.empty() && m_open.back().opener == opener; }
    std::string heading() const { return m_open.empty() ? "" : m_open.back().path; }

    void open(Opener opener, std::string_view text) {
        constexpr std::size_t mostAround = 2;
        Open block{.opener = opener, .name = headingFrom(text)};
        std::vector<std::string> names;
        for (const Open& around : std::span(m_open).last(std::min(m_open.size(), mostAround))) {
            names.push_back(around.name);
        }
        names.push_back(block.name);
        std::erase(names, "");
        block.path = join(names, " › ");
        m_open.push_back(std::move(block));
    }

    void closeBrace() {
        while (isInnermost(Opener::Indented)) {
            m_open.pop_back();
        }
        if (isInnermost(Opener::Brace)) {
            m_open.pop_back();
        }
    }

    void openBlocksOf(const CodeLine& line) {
        std::vector<std::string_view> unclosed;
        std::size_t start = 0;
        for (const std::size_t at : line.braces) {
            if (line.code[at] == '{') {
                unclosed.push_back(line.code.substr(start, at - start));
                start = at + 1;
            } else if (unclosed.empty()) {
                closeBrace();
                start = at + 1;
            } else {
                start = static_cast<std::size_t>(unclosed.back().data() - line.code.data());
                unclosed.pop_back();
            }
        }
        // A brace on a line of its own belongs to the line above, unless it starts an element of a list.
        const bool followsItsName = line.code == "{" && !m_previous.ends_with(',') && !m_previous.ends_with('[');
        for (const std::string_view name : unclosed) {
            open(Opener::Brace, followsItsName ? m_previous : name);
        }
        if (const std::string_view marker = line.heredocMarker(); !marker.empty()) {
            m_heredocs.push_back({marker, m_open.size()});
            open(Opener::Heredoc, line.code);
        } else if (unclosed.empty() && line.opensIndented()) {
            open(Opener::Indented, line.code);
            m_open.back().indent = line.indent;
            m_open.back().isElement = line.code.starts_with("- ");
        }
    }

    std::vector<Open> m_open;
    std::vector<Heredoc> m_heredocs;
    std::string_view m_previous;
};

} // namespace

Sections::Sections(std::span<const std::string> lines) {
    HeadingFinder finder;
    m_headings.reserve(lines.size());
    for (const std::string& line : lines) {
        m_headings.push_back(finder.headingOf(line));
    }
}

} // namespace plandiff
