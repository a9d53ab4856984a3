// Lines for a terminal: coloured on request, and never wider than a wide terminal.
#pragma once

#include "core/review/row.h"

namespace plandiff {

enum class Ink : std::uint8_t {
    Plain = 0,
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Magenta = 35,
    Cyan = 36
};

/// Pieces of text, each in one ink.
class Line {
public:
    Line() = default;
    Line(std::string_view text, Ink ink = Ink::Plain) { add(text, ink); }

    Line& add(std::string_view text, Ink ink = Ink::Plain);
    Line& add(const MarkedText& text, Ink ofMarks);
    Line& add(const Line& more);
    const std::string& text() const { return m_text; }
    /// In columns, of which a wide character takes two.
    std::size_t width() const { return m_width; }

private:
    friend class Terminal;

    std::string m_text;
    std::vector<Ink> m_inks; ///< for each byte
    std::size_t m_width = 0;
};

class Terminal {
public:
    static constexpr std::size_t mostColumns = 160;

    explicit Terminal(bool colour) : m_colour(colour) {}

    /// Wraps at spaces to stay within `columns`, and inside a word only to stay within `mostColumns`. Further lines
    /// are indented by `hanging` more.
    void write(std::size_t indent, const Line& line, std::size_t hanging = 4, std::size_t columns = mostColumns);
    /// For a file's name, which must stay in one piece to be copied.
    void writeUnbroken(std::size_t indent, const Line& line) { put(indent, line, {0, line.m_text.size()}); }
    std::string finish() { return std::move(m_text); }

private:
    void put(std::size_t indent, const Line& line, Span part);

    bool m_colour;
    std::string m_text;
};

} // namespace plandiff
