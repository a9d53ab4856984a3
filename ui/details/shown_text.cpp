#include "ui/details/shown_text.h"

#include "ui/support/strings.h"

#include <algorithm>

namespace plandiff::ui {
namespace {

constexpr std::size_t linesAround = 2;
constexpr int fewestFolded = 3; // a fold takes a row itself

QStringView eitherText(const ShownLine& line) {
    const std::optional<MarkedString>& text = line.sides.right ? line.sides.right : line.sides.left;
    return text ? QStringView(text->text) : QStringView(u" ");
}

/// For each line, the one that opens the block around it or that it closes.
std::vector<std::optional<std::size_t>> openersOf(const std::vector<ShownLine>& lines,
                                                  std::vector<std::optional<std::size_t>>& closers) {
    std::vector<std::optional<std::size_t>> openers(lines.size());
    std::vector<std::pair<qsizetype, std::size_t>> open; // indentation and line
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const QStringView text = eitherText(lines[i]).mid(1); // after its sign
        const QStringView words = text.trimmed();
        const qsizetype indentation = words.empty() ? text.size() + 1'000 : words.data() - text.data();
        const bool closes = words == u"EOT" || (!words.empty() && QStringView(u"}])").contains(words.front()));
        while (!open.empty() && open.back().first >= indentation + (closes ? 1 : 0)) {
            open.pop_back();
        }
        openers[i] = open.empty() ? std::nullopt : std::optional(open.back().second);
        if (closes && !open.empty() && open.back().first == indentation) {
            closers[open.back().second] = i;
            open.pop_back();
        } else {
            open.emplace_back(indentation, i);
        }
    }
    return openers;
}

/// Keeps what is near a line that matters, and both brackets of each block that a kept line is in, opens or closes.
template <typename Matters>
void markContext(std::vector<ShownLine>& lines, const Matters& matters) {
    std::ranges::for_each(lines, [](ShownLine& line) { line.isContext = true; });
    std::vector<std::optional<std::size_t>> closers(lines.size());
    const std::vector<std::optional<std::size_t>> openers = openersOf(lines, closers);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::size_t end = matters(i) ? std::min(i + linesAround + 1, lines.size()) : 0;
        for (std::size_t near = i - std::min(i, linesAround); near < end; ++near) {
            for (std::optional<std::size_t> at = near; at; at = openers[*at]) {
                lines[*at].isContext = lines[closers[*at].value_or(*at)].isContext = false;
            }
        }
    }
}

void prepend(const QString& start, MarkedString& line) {
    line.text.prepend(start);
    for (Range& mark : line.marks) {
        mark = {mark.begin + start.size(), mark.end + start.size()};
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
    const auto isEdit = [&](const ShownLine& line) {
        return anyDiffers ? line.differs : !eitherText(line).startsWith(u' ');
    };
    if (std::ranges::any_of(shown.lines, isEdit)) {
        const bool focusIsEdited =
            std::ranges::any_of(shown.lines, [&](const ShownLine& line) { return line.isFocus && isEdit(line); });
        markContext(shown.lines, [&](std::size_t i) {
            return isEdit(shown.lines[i]) || (shown.lines[i].isFocus && !focusIsEdited);
        });
    }
    return shown;
}

ShownText toShown(const SourceText& source, const PerSide<QString>& titles) {
    ShownText shown{.titles = titles, .isSource = true};
    for (std::size_t i = 0; i < source.lines.size(); ++i) {
        ShownLine& line =
            shown.lines.emplace_back(ShownLine{.differs = source.lines[i].changed, .isFocus = source.isAskedFor[i]});
        for (const Side side : bothSides) {
            if (const std::optional<DiffLine>& own = source.lines[i].lines[side]) {
                prepend(toQt(" "), line.sides[side].emplace(toMarked(own->content)));
            }
        }
    }
    markContext(shown.lines, [&](std::size_t i) { return shown.lines[i].differs || shown.lines[i].isFocus; });
    for (std::size_t i = 0; i < source.lines.size(); ++i) {
        for (const Side side : bothSides) {
            if (const std::optional<DiffLine>& own = source.lines[i].lines[side]) {
                prepend(QString::number(own->number).rightJustified(4) + u' ', *shown.lines[i].sides[side]);
            }
        }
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
