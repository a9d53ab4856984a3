// The values of a row as short text. Only what is the same in all of them is ever cut.
#include "core/text/text_diff.h"
#include "core/wording/wording.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

using Kind = ShownValue::Kind;
using Spans = std::vector<Span>;
using Phase = Shared<ShownValue> Cell::*;

/// Moves outwards from `at` to the edge of its word, if that is near, and else of its character.
std::size_t edgeOfWord(std::string_view text, std::size_t at, std::ptrdiff_t direction) {
    constexpr std::size_t longestWord = 16;
    const auto isInside = [&](std::size_t i, bool (*holds)(char)) {
        return i > 0 && i < text.size() && holds(text[i]) && isWordByte(text[i - 1]);
    };
    std::size_t edge = at;
    for (std::size_t steps = 0; steps < longestWord && isInside(edge, isWordByte); ++steps) {
        edge += static_cast<std::size_t>(direction);
    }
    for (edge = isInside(edge, isWordByte) ? at : edge; isInside(edge, isContinuationByte);) {
        edge += static_cast<std::size_t>(direction);
    }
    return edge;
}

/// Cuts the long stretches between those that must be `kept`. An id's telling part is its end, so that stays too.
MarkedText shortened(const MarkedText& whole, Spans kept, std::size_t longestUncut) {
    constexpr std::size_t context = 20;
    constexpr std::size_t notWorthCutting = 16;
    const std::string_view text = whole.text;
    if (text.size() <= longestUncut) {
        return whole;
    }
    kept.insert(kept.end(), {{0, kept.empty() ? context : 0}, {text.size() - context / 2, text.size()}});
    std::ranges::sort(kept, {}, &Span::begin);
    MarkedText result;
    auto mark = whole.marks.begin();
    for (std::size_t i = 0, done = 0; i < kept.size(); ++i) {
        const std::size_t near = edgeOfWord(text, kept[i].begin - std::min(kept[i].begin, context), -1);
        const std::size_t begin = near > done + notWorthCutting ? near : done;
        const std::size_t end = std::max(done, edgeOfWord(text, std::min(text.size(), kept[i].end + context), 1));
        result.text += begin > done ? "…" : "";
        for (; mark != whole.marks.end() && mark->begin < end; ++mark) {
            const Span part{std::max(mark->begin, begin), std::clamp(mark->end, begin, end)};
            result.marks.push_back({part.begin - begin + result.text.size(), part.end - begin + result.text.size()});
        }
        result.text += text.substr(begin, end - begin);
        done = end;
    }
    return result;
}

/// For two values that differ and read the same.
std::string withRemark(const ShownValue& value, std::string text, const ShownValue& other, std::string_view word) {
    if (value.kind == Kind::Hidden) {
        return text.insert(text.size() - 1, concat(", ", word));
    }
    if (value.text != other.text) {
        return text + " (null for empty)";
    }
    const std::string_view where = value.holdsExpression ? "the expression" : "spelling";
    return fmt::format("{} ({} in {})", text, word, value.hidesSome ? "a hidden part" : where);
}

std::string textWithRemark(const Row& row, Side side, Phase phase, std::string text, bool isBrief) {
    const Cell& cell = row.cells[side];
    const ShownValue& value = *(cell.*phase);
    const auto readsAs = [&](const Shared<ShownValue>& other) {
        return other && !value.isCut && (isBrief ? other->shortText() == value.shortText() : other->text == value.text);
    };
    const Cell& left = row.cells.left;
    const Shared<ShownValue>& across = phase == &Cell::after && !left.after ? left.before : left.*phase;
    if (phase == &Cell::after && cell.changes && readsAs(cell.before) && value.kind != Kind::Hidden) {
        return withRemark(value, std::move(text), *cell.before, "changed");
    }
    if (side == Side::Right && (phase == &Cell::after ? row.endsDiffer : row.startsDiffer) && readsAs(across)) {
        return withRemark(value, std::move(text), *across, "differs");
    }
    return phase == &Cell::after && cell.changes && readsAs(cell.before)
               ? withRemark(value, std::move(text), *cell.before, "changed")
               : text;
}

class Summarizer {
public:
    Summarizer(const Row& row, bool isUncut) : m_row(row), m_isUncut(isUncut) {
        const bool isOfOnePlan = !row.cells.left.hasValue() || !row.cells.right.hasValue();
        for (const Side side : bothSides) {
            if (row.cells[side].changes) {
                compare({side, &Cell::before}, {side, &Cell::after}, isOfOnePlan);
            }
        }
        for (const Phase phase : {&Cell::before, &Cell::after}) {
            compare({Side::Left, shownPhase(Side::Left, phase)}, {Side::Right, shownPhase(Side::Right, phase)}, true);
        }
    }

    MarkedText summaryOf(Side side) const {
        const Cell& cell = m_row.cells[side];
        const Cell& other = m_row.cells[opposite(side)];
        if (!cell.hasValue()) {
            return {};
        }
        const Phase latest = cell.after ? &Cell::after : &Cell::before;
        if (cell.effect == Action::Create && cell.latest().kind == Kind::Container) {
            return joined({"adds ", {{0, 4}}}, {textOf({side, latest}).text});
        }
        if (cell.effect == Action::Delete && cell.after && cell.before->kind == Kind::Container) {
            return joined({"removes ", {{0, 7}}},
                          {other.after == cell.before ? "it" : textOf({side, &Cell::before}).text});
        }
        if (!cell.after) {
            return joined(textOf({side, latest}), {cell.effect && other.after ? " → (removed)" : ""});
        }
        // The remark says that it changes.
        if (cell.before && cell.changes && cell.before->kind != Kind::Hidden && !cell.before->isCut &&
            cell.before->shortText() == cell.after->shortText()) {
            return textOf({side, latest});
        }
        if (cell.before && cell.changes) {
            return joined(joined(textOf({side, &Cell::before}), {" → "}), textOf({side, latest}));
        }
        if (goesWithoutSaying(m_row, side)) {
            // A plan that keeps the order may still edit the elements, which other rows show.
            return {says(m_row, Say::Reordered) ? "(keeps the order)" : "(unchanged)"};
        }
        return textOf({side, latest});
    }

private:
    struct At {
        Side side;
        Phase phase;
    };
    struct Stretches {
        Spans marks;
        Spans kept;
        bool isCompared = false;
    };

    /// A value that stays as it is stands in its cell once.
    Phase shownPhase(Side side, Phase phase) const {
        const Cell& cell = m_row.cells[side];
        return !cell.after ? &Cell::before : (cell.changes && cell.before ? phase : &Cell::after);
    }

    Stretches& stretchesOf(At at) { return m_stretches[at.side].at(at.phase == &Cell::after ? 1 : 0); }

    void compare(At first, At second, bool isMarked) {
        const auto& one = m_row.cells[first.side].*first.phase;
        const auto& other = m_row.cells[second.side].*second.phase;
        if (!one || !other) {
            return;
        }
        // Only two strings or two containers have parts in common that mean anything.
        const bool areComparable =
            one->kind == other->kind && (one->kind == Kind::String || one->kind == Kind::Container);
        const bool areSame = one->shortText() == other->shortText();
        const PerSide<Spans> spans =
            areComparable || areSame ? changedSpans(one->shortText(), other->shortText())
                                     : PerSide<Spans>{{{0, one->shortText().size()}}, {{0, other->shortText().size()}}};
        for (const auto& [at, own, facing] : {std::tuple{first, &spans.left, &*other}, {second, &spans.right, &*one}}) {
            Stretches& stretches = stretchesOf(at);
            // Of a value that turns unknown, the news is not its text.
            const bool turnsUnknown =
                facing->kind == Kind::Unknown && m_row.cells[at.side].before == m_row.cells[at.side].*at.phase;
            stretches.isCompared = true;
            if (!turnsUnknown) {
                // Where a note says all that differs on every line, the first is enough to see.
                const bool isSaid = says(m_row, Say::Respelt) && facing->holdsText && !own->empty();
                stretches.kept.insert(stretches.kept.end(), own->begin(), isSaid ? own->begin() + 1 : own->end());
            }
            if (isMarked && !own->empty() && (stretches.marks.empty() || at.phase == &Cell::after)) {
                stretches.marks = *own;
            }
        }
    }

    MarkedText textOf(At at) const {
        constexpr std::size_t longestUncut = 90; // a before and an after fit about a line
        const Stretches& stretches = m_stretches[at.side].at(at.phase == &Cell::after ? 1 : 0);
        MarkedText text{(m_row.cells[at.side].*at.phase)->shortText(), stretches.marks};
        // A cut would join parts of two elements, in a row that is about where each stands.
        const bool isOrder = says(m_row, Say::Reordered) || says(m_row, Say::ReorderedByBoth);
        if ((stretches.isCompared && !isOrder && (!stretches.kept.empty() || !m_row.sensitive)) || m_row.isSame) {
            text = shortened(text, stretches.kept, m_isUncut ? SIZE_MAX : longestUncut);
        }
        std::erase_if(text.marks, [](const Span& mark) { return mark.begin == mark.end; });
        text.text = textWithRemark(m_row, at.side, at.phase, std::move(text.text), true);
        return text;
    }

    static MarkedText joined(MarkedText text, const MarkedText& more) {
        for (const Span& mark : more.marks) {
            text.marks.push_back({mark.begin + text.text.size(), mark.end + text.text.size()});
        }
        text.text += more.text;
        return text;
    }

    const Row& m_row;
    bool m_isUncut;
    PerSide<std::array<Stretches, 2>> m_stretches;
};

} // namespace

bool goesWithoutSaying(const Row& row, Side side) {
    constexpr std::size_t worthRepeating = 32;
    const Cell& cell = row.cells[side];
    const Cell& other = row.cells[opposite(side)];
    return cell.before && cell.after && !cell.changes && other.changes && other.after && !other.effect &&
           !row.startsDiffer && cell.after->shortText().size() > worthRepeating;
}

PerSide<MarkedText> summariesOf(const Row& row, bool isUncut) {
    if (row.kind == RowKind::Callout) {
        return each(inWords(*row.advice).cells, [](const std::string& words) { return MarkedText{words}; });
    }
    if (showsValues(row)) {
        const Summarizer summarizer(row, isUncut);
        return perSide([&](Side side) { return summarizer.summaryOf(side); });
    }
    return perSide([&](Side side) {
        const auto only = std::ranges::find(row.notes, Say::OnlyIn, &Note::say);
        const bool isPresent =
            !showsActions(row) && row.kind == RowKind::Subject && only != row.notes.end() && only->side == side;
        return MarkedText{
            isPresent ? "present" : (row.kind == RowKind::Fold && !showsActions(row) ? "" : actionInWords(row, side))};
    });
}

PerSide<MarkedText> outlinesOf(const Row& row) {
    Row outline{.cells = row.cells};
    for (const Side side : bothSides) {
        for (const Phase phase : {&Cell::before, &Cell::after}) {
            if (auto& value = outline.cells[side].*phase;
                value && (value->holdsText || value->holdsObject || value->text.size() > 2) &&
                (value->kind == Kind::String || value->kind == Kind::Container)) {
                const std::string_view brackets = value->text.front() == '[' ? "[…]" : "{…}";
                value = ShownValue{.kind = value->kind,
                                   .isCut = true,
                                   .text = value->kind == Kind::String ? "\"…\"" : std::string(brackets)};
            }
        }
    }
    return summariesOf(outline);
}

PerSide<WholeValues> wholeValuesOf(const Row& row) {
    return perSide([&](Side side) {
        const Cell& cell = row.cells[side];
        const auto textOf = [&](Phase phase) {
            return cell.*phase ? std::optional(textWithRemark(row, side, phase, (cell.*phase)->text, false))
                               : std::nullopt;
        };
        return WholeValues{textOf(&Cell::before), textOf(&Cell::after)};
    });
}

MarkedText lineText(const LinePair& pair, Side side, bool isUncut) {
    constexpr std::size_t longestUncut = 140; // with its number, it fits a wide terminal
    const MarkedText& whole = pair.lines[side]->content;
    // A line that comes or goes differs as a whole, and so does each line of a whole text.
    const bool isEdited = pair.changed && pair.lines.left && pair.lines.right;
    MarkedText text = isEdited && !isUncut ? shortened(whole, whole.marks, longestUncut) : whole;
    std::erase_if(text.marks, [](const Span& mark) { return mark.begin == mark.end; });
    text.text += remarkOnLine(pair, side);
    return text;
}

std::string_view remarkOnLine(const LinePair& pair, Side side) {
    return pair.differsUnseen && side == Side::Right ? "  (a hidden part differs)" : "";
}

PerSide<std::string_view> sideNamesOf(LinesOf lines) {
    return lines == LinesOf::OnePlan ? PerSide<std::string_view>{"from", "to"}
                                     : PerSide<std::string_view>{"left", "right"};
}

} // namespace plandiff
