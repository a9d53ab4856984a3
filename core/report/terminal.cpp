#include "core/report/terminal.h"

#include "core/base/unicode.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

std::size_t columnsIn(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) {
        return text.size();
    }
    // fmt pads to a width in columns, so what it adds tells how many the text takes.
    const std::size_t room = 2 * text.size();
    return room - (fmt::formatted_size("{:<{}}", text, room) - text.size());
}

/// Where `text` has taken up `columns` from `begin` on.
std::size_t advance(std::string_view text, std::size_t begin, std::size_t columns) {
    for (std::size_t end = begin, used = 0; begin < text.size(); begin = end) {
        nextCharacter(text, end);
        if (used += columnsIn(text.substr(begin, end - begin)); used > columns) {
            break;
        }
    }
    return begin;
}

/// A word that is too long for a line, such as an ARN, is broken after its last punctuation.
std::size_t breakInWord(std::string_view text, std::size_t earliest, std::size_t latest) {
    std::size_t end = latest;
    while (end > earliest && (isWordByte(text[end - 1]) || text[end - 1] == '.' || text[end - 1] == '\\')) {
        --end;
    }
    return latest == text.size() || end <= earliest ? latest : end;
}

} // namespace

Line& Line::add(std::string_view text, Ink ink) {
    m_text += text;
    m_inks.resize(m_text.size(), ink);
    m_width += columnsIn(text);
    return *this;
}

Line& Line::add(const MarkedText& text, Ink ofMarks) {
    const auto start = static_cast<std::ptrdiff_t>(m_text.size());
    add(text.text);
    for (const Span& mark : text.marks) {
        std::fill_n(m_inks.begin() + start + static_cast<std::ptrdiff_t>(mark.begin), mark.end - mark.begin, ofMarks);
    }
    return *this;
}

Line& Line::add(const Line& more) {
    m_text += more.m_text;
    m_inks.insert(m_inks.end(), more.m_inks.begin(), more.m_inks.end());
    m_width += more.m_width;
    return *this;
}

void Terminal::write(std::size_t indent, const Line& line, std::size_t hanging, std::size_t columns) {
    const std::string_view text = line.m_text;
    indent = std::min(indent, mostColumns / 2); // a value can nest hundreds deep
    if (indent + line.width() <= columns) {
        put(indent, line, {0, text.find_last_not_of(' ') + 1});
        return;
    }
    for (std::size_t begin = 0, margin = indent;; margin = indent + hanging) {
        const std::size_t fits = advance(text, begin, columns - margin);
        const std::size_t hardEnd = advance(text, begin, mostColumns - margin);
        // The first line's own lead, such as "left   ", is no place to break.
        const std::size_t earliest = begin == 0 ? advance(text, 0, hanging) : begin;
        std::size_t end = fits == text.size() ? fits : text.rfind(' ', fits);
        if (end == std::string_view::npos || (end <= earliest && fits < text.size())) {
            end = text.find(' ', fits) <= hardEnd ? text.find(' ', fits) : breakInWord(text, earliest, hardEnd);
        }
        put(margin, line, {begin, text.find_last_not_of(' ', end - 1) + 1});
        begin = text.find_first_not_of(' ', end);
        if (begin == std::string_view::npos) {
            return;
        }
    }
}

void Terminal::put(std::size_t indent, const Line& line, Span part) {
    m_text.append(part.begin < part.end ? indent : 0, ' ');
    for (std::size_t at = part.begin; at < part.end;) {
        const Ink ink = line.m_inks[at];
        std::size_t end = at;
        while (end < part.end && line.m_inks[end] == ink) {
            ++end;
        }
        const std::string_view run = std::string_view(line.m_text).substr(at, end - at);
        m_text += m_colour && ink != Ink::Plain ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), run) : run;
        at = end;
    }
    m_text += '\n';
}

} // namespace plandiff
