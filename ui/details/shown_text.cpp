#include "ui/details/shown_text.h"

#include "ui/support/strings.h"

#include <algorithm>

namespace plandiff::ui {
namespace {

constexpr std::size_t linesAround = 2;
constexpr int fewestFolded = 3; // a fold takes a row itself

std::string_view eitherText(const TextLine& line) {
    const std::optional<MarkedText>& text = line.sides.right ? line.sides.right : line.sides.left;
    return text ? std::string_view(text->text) : std::string_view(" ");
}

/// Keeps what is near a line that matters, and the lines that open the blocks around it.
template <typename Matters>
void markContext(const WholeText& text, std::vector<ShownLine>& lines, const Matters& matters) {
    std::ranges::for_each(lines, [](ShownLine& line) { line.isContext = true; });
    std::vector<std::pair<std::size_t, std::size_t>> openers; // indentation and line
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::size_t indentation = eitherText(text.lines[i]).find_first_not_of(' ', 1);
        while (!openers.empty() && openers.back().first >= indentation) {
            openers.pop_back();
        }
        openers.emplace_back(indentation, i);
        if (!matters(i)) {
            continue;
        }
        for (const auto& [depth, opener] : openers) {
            lines[opener].isContext = false;
        }
        for (std::size_t near = i - std::min(i, linesAround); near < std::min(i + linesAround + 1, lines.size());
             ++near) {
            lines[near].isContext = false;
        }
    }
}

/// Never inside a surrogate pair.
qsizetype startOfPart(const QString& text, int part, qsizetype columns) {
    const qsizetype start = std::min(part * columns, text.size());
    return start < text.size() && text[start].isLowSurrogate() ? start + 1 : start;
}

} // namespace

ShownText toShown(const WholeText& text, std::string_view focus) {
    ShownText shown{each(text.titles, toQt)};
    shown.lines.reserve(text.lines.size());
    for (const TextLine& line : text.lines) {
        shown.lines.push_back({each(line.sides,
                                    [](const std::optional<MarkedText>& side) {
                                        return side ? std::optional(toMarked(*side)) : std::nullopt;
                                    }),
                               line.differs, !focus.empty() && line.label == focus});
    }
    const bool anyDiffers = std::ranges::any_of(text.lines, &TextLine::differs);
    const auto isEdit = [&](const TextLine& line) {
        return anyDiffers ? line.differs : !eitherText(line).starts_with(' ');
    };
    if (std::ranges::any_of(text.lines, isEdit)) {
        const bool focusIsEdited =
            std::ranges::any_of(text.lines, [&](const TextLine& line) { return line.label == focus && isEdit(line); });
        markContext(text, shown.lines,
                    [&](std::size_t i) { return isEdit(text.lines[i]) || (shown.lines[i].isFocus && !focusIsEdited); });
    }
    return shown;
}

std::vector<Slice> slicesOf(const ShownText& text, qsizetype columns, const std::set<int>& unfolded) {
    std::vector<Slice> slices;
    const int count = static_cast<int>(text.lines.size());
    for (int line = 0; line < count;) {
        int end = line;
        while (end < count && text.lines[end].isContext) {
            ++end;
        }
        if (end - line >= fewestFolded && !unfolded.contains(line)) {
            slices.push_back({.line = line, .folded = end - line});
            line = end;
            continue;
        }
        for (end = std::max(end, line + 1); line < end; ++line) {
            const auto sizes =
                each(text.lines[line].sides, [](const auto& side) { return side ? side->text.size() : 0; });
            for (int part = 0; part == 0 || part * columns < std::max(sizes.left, sizes.right); ++part) {
                slices.push_back({line, part});
            }
        }
    }
    return slices;
}

MarkedString partOf(const MarkedString& line, int part, qsizetype columns) {
    const qsizetype begin = startOfPart(line.text, part, columns);
    const qsizetype end = startOfPart(line.text, part + 1, columns);
    MarkedString result{line.text.mid(begin, end - begin)};
    for (const Range& mark : line.marks) {
        if (mark.begin < end && mark.end > begin) {
            result.marks.push_back({std::max(mark.begin, begin) - begin, std::min(mark.end, end) - begin});
        }
    }
    return result;
}

} // namespace plandiff::ui
