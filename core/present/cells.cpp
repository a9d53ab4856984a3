#include "core/present/cells.h"

#include "core/base/unicode.h"
#include "core/text/respelling.h"
#include "core/text/text_diff.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostStringBytes = 160;   // a wide terminal's line
constexpr std::size_t stringContextBytes = 64; // around what differs: enough to know an ARN or a URL by
constexpr std::size_t glimpseBytes = 48;       // of a text that only says where it is
constexpr std::size_t mostValueBytes = 320;    // two such lines, for a whole object

void append(MarkedText& text, const MarkedText& more) {
    for (const Span& mark : more.marks) {
        text.marks.push_back({mark.begin + text.text.size(), mark.end + text.text.size()});
    }
    text.text += more.text;
}

/// For two values that differ and read the same.
void sayItDiffers(std::string& text, std::string_view word, const PlanValue& first, const PlanValue& second) {
    if (text.ends_with("(sensitive)") || text.ends_with("(hidden)")) {
        text.insert(text.size() - 1, concat(", ", word));
    } else if (contains(text, "(sensitive)") || contains(text, "(hidden)")) {
        text += fmt::format(" ({} in a hidden part)", word);
    } else {
        text += first.isContainer() && looksAlike(first, second) ? " (null for empty)"
                                                                 : fmt::format(" ({} in spelling)", word);
    }
}

/// The four values as text. A phase that a plan lacks has none.
struct Texts {
    PerSide<std::optional<std::string>> before;
    PerSide<std::optional<std::string>> after;
};

Texts formatAll(const CellSource& source, const Secrecy& secrecy, ValueText& text, bool brief) {
    const FourValues& values = source.values;
    const ValueText::Style style{source.expression, brief, source.yamlKey};
    Texts texts;
    for (const Side side : bothSides) {
        if (source.phases[side].after) {
            texts.after[side] = text.format(values[side].after, secrecy, style);
        }
        if (source.phases[side].before) {
            const bool same =
                texts.after[side] && !values[side].changes() && sameMarks(values[side].before, values[side].after);
            texts.before[side] = same ? *texts.after[side] : text.format(values[side].before, secrecy, style);
        }
    }
    const Texts plain = texts;
    const auto latest = [&](Side side) { return plain.after[side] ? plain.after[side] : plain.before[side]; };
    if (plain.after.right && plain.after.right == latest(Side::Left) &&
        !sameValue(values.left.after, values.right.after)) {
        sayItDiffers(*texts.after.right, "differs", values.left.after, values.right.after);
        texts.before.right = plain.before.right && !values.right.changes() ? texts.after.right : texts.before.right;
    }
    if (plain.before.right && plain.before.right == plain.before.left && texts.before.right == plain.before.right &&
        !sameValue(values.left.before, values.right.before)) {
        sayItDiffers(*texts.before.right, "differs", values.left.before, values.right.before);
        texts.after.right = plain.after.right && !values.right.changes() ? texts.before.right : texts.after.right;
    }
    for (const Side side : bothSides) {
        if (texts.after[side] && texts.after[side] == plain.before[side] && values[side].changes()) {
            sayItDiffers(*texts.after[side], "changed", values[side].before, values[side].after);
        }
    }
    return texts;
}

PerSide<Span> spansBetween(const PerSide<std::optional<std::string>>& texts) {
    if (!texts.left || !texts.right || texts.left == texts.right) {
        return {};
    }
    // Only two strings, numbers or the like have parts in common that mean anything.
    const bool comparable = texts.left->front() == texts.right->front() && texts.left->front() != '(';
    return comparable ? changedSpan(*texts.left, *texts.right)
                      : PerSide<Span>{{0, texts.left->size()}, {0, texts.right->size()}};
}

/// Where two long texts that differ only in spelling first part. All the rest would look the same.
PerSide<Span> firstDifference(const PerSide<std::optional<std::string>>& texts, const PerSide<Span>& spans) {
    return perSide([&](Side side) {
        const std::string& text = *texts[side];
        std::size_t end = std::min(spans[side].begin + 2, spans[side].end);
        while (end < text.size() && isContinuationByte(text[end])) {
            ++end;
        }
        return Span{spans[side].begin, end};
    });
}

PerSide<MarkedText> summarize(const Texts& texts, bool isRespeltOnManyLines) {
    PerSide<Span> afterSpans = spansBetween(texts.after);
    if (isRespeltOnManyLines && afterSpans != PerSide<Span>()) {
        afterSpans = firstDifference(texts.after, afterSpans);
    }
    // Of a value that both plans start from and one leaves unknown, the news is not its text.
    const bool turnsUnknown = texts.before.left == texts.before.right &&
                              onEitherSide([&](Side side) { return texts.after[side] == "(known after apply)"; });
    const PerSide<Span> beforeSpans = spansBetween(texts.before);
    return perSide([&](Side side) {
        const std::optional<std::string>& before = texts.before[side];
        const std::optional<std::string>& after = texts.after[side];
        const auto part = [&](const std::string& text, Span across, Span ownEdit) {
            const Span focus = across != Span() ? across : Span{ownEdit.begin, ownEdit.begin};
            const Span edit = across != Span() ? across : ownEdit;
            const std::size_t forString = edit == Span()
                                              ? mostStringBytes
                                              : std::min(mostStringBytes, edit.end - edit.begin + stringContextBytes);
            if (turnsUnknown && text == texts.before.left && text.size() > mostStringBytes / 2) {
                return excerpt(text, {}, glimpseBytes);
            }
            return excerpt(text, focus, text.front() == '"' ? forString : mostValueBytes);
        };
        if (!before || !after || before == after || after == *before + " (null for empty)") {
            return before || after ? part(after ? *after : *before,
                                          afterSpans[side] != Span() ? afterSpans[side] : beforeSpans[side], {})
                                   : MarkedText();
        }
        PerSide<Span> ownEdit = changedSpan(*before, *after);
        if (isRespeltOnManyLines) {
            ownEdit = firstDifference({before, after}, ownEdit);
        }
        MarkedText summary = part(*before, beforeSpans[side], ownEdit.left);
        summary.text += " → ";
        append(summary, part(*after, afterSpans[side], ownEdit.right));
        return summary;
    });
}

} // namespace

MarkedText excerpt(std::string_view text, Span focus, std::size_t most) {
    std::size_t begin = 0;
    std::size_t end = text.size();
    constexpr std::size_t notWorthCutting = 12;
    if (text.size() > most + notWorthCutting) {
        const std::size_t lead = std::max(most / 4, (most - std::min(most, focus.end - focus.begin)) *
                                                        (focus.begin < focus.end ? 2 : 1) / 3);
        const bool fitsFromStart = focus.end + (most / 4) <= most || focus.begin <= lead;
        begin = fitsFromStart ? 0 : std::min(focus.begin - lead, text.size() - most);
        end = begin + most;
    }
    while (begin > 0 && isContinuationByte(text[begin])) {
        --begin;
    }
    while (end < text.size() && isContinuationByte(text[end])) {
        ++end;
    }
    MarkedText result{begin > 0 ? "…" : "", {}};
    if (focus.begin < focus.end) {
        result.marks.push_back(
            {result.text.size() + focus.begin - begin, result.text.size() + std::min(focus.end, end) - begin});
    }
    result.text.append(text.substr(begin, end - begin)).append(end < text.size() ? "…" : "");
    return result;
}

void summarizeElement(PerSide<Cell>& cells, const CellSource& source) {
    if (std::ranges::none_of(allOf(source.values), &PlanValue::isObject)) {
        return;
    }
    for (const Side side : bothSides) {
        const auto& [before, after] = source.values[side];
        std::string& text = cells[side].summary.text;
        const bool isShownAcross = cells[opposite(side)].after && source.values[opposite(side)].after.exists() &&
                                   sameValue(source.values[opposite(side)].after, before);
        constexpr std::string_view added = "(absent) → ";
        constexpr std::string_view removed = " → (absent)";
        if (!before.exists() && text.starts_with(added)) {
            cells[side].summary = {concat("adds ", std::string_view(text).substr(added.size())), {{0, 4}}};
            cells[side].effect = Action::Create;
        } else if (!after.exists() && text.ends_with(removed)) {
            cells[side].summary = {
                concat("removes ",
                       isShownAcross ? "it" : std::string_view(text).substr(0, text.size() - removed.size())),
                {{0, 7}}};
            cells[side].effect = Action::Delete;
        }
    }
}

void summarizeRemoval(Cell& cell) {
    constexpr std::string_view removed = " → (removed)";
    cell.summary.text += cell.summary.text.ends_with(removed) ? "" : removed;
    cell.effect = Action::Delete;
}

void summarizeOrder(PerSide<Cell>& cells, const CellSource& source, const Secrecy& secrecy, ValueText& text) {
    constexpr std::size_t longestShownWhole = 60; // two such fit on a line
    const bool sameEnd = sameValue(source.values.left.after, source.values.right.after);
    const auto arrays = each(source.values, sameEnd ? &Transition::before : &Transition::after);
    if (!onEitherSide([&](Side side) { return cells[side].summary.text.size() > longestShownWhole; }) ||
        secrecy.isMarked()) {
        return;
    }
    const auto elements = each(arrays, &PlanValue::elements);
    const auto index = static_cast<std::size_t>(std::ranges::mismatch(elements.left, elements.right, sameValue).in1 -
                                                elements.left.begin());
    const auto texts = perSide([&](Side side) {
        return text.format(arrays[side].element(index), secrecy.element(index, arrays[side].value()), {.brief = true});
    });
    const PerSide<Span> spans = changedSpan(texts.left, texts.right);
    for (const Side side : bothSides) {
        cells[side].summary = {fmt::format("[{}] {} ", index, sameEnd ? "was" : "is"), {}};
        append(cells[side].summary, excerpt(texts[side], spans[side], longestShownWhole));
    }
}

PerSide<Cell> makeCells(const CellSource& source, const Secrecy& secrecy, ValueText& text) {
    Texts full = formatAll(source, secrecy, text, false);
    const bool holdsContainer = std::ranges::any_of(bothSides, [&](Side side) {
        return source.values[side].before.isContainer() || source.values[side].after.isContainer();
    });
    const auto ends = each(source.values, [](const Transition& own) { return own.after.value().text(); });
    const bool isRespeltOnManyLines =
        contains(ends.left, "\n") && !text.hidAnything() && respellingOf(ends.left, ends.right);
    PerSide<MarkedText> summaries = holdsContainer ? summarize(formatAll(source, secrecy, text, true), false)
                                                   : summarize(full, isRespeltOnManyLines);
    return perSide([&](Side side) {
        return Cell{std::move(summaries[side]), std::move(full.before[side]), std::move(full.after[side])};
    });
}

} // namespace plandiff
