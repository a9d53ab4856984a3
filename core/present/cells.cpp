#include "core/present/cells.h"

#include "core/base/unicode.h"
#include "core/text/text_diff.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostStringBytes = 160; // a wide terminal's line
constexpr std::size_t mostValueBytes = 320;  // two such lines, for a whole object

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

PerSide<MarkedText> summarize(const Texts& texts) {
    const PerSide<Span> afterSpans = spansBetween(texts.after);
    const PerSide<Span> beforeSpans = spansBetween(texts.before);
    return perSide([&](Side side) {
        const std::optional<std::string>& before = texts.before[side];
        const std::optional<std::string>& after = texts.after[side];
        const auto part = [&](const std::string& text, Span across, std::size_t ownEdit) {
            return excerpt(text, across != Span() ? across : Span{ownEdit, ownEdit},
                           text.front() == '"' ? mostStringBytes : mostValueBytes);
        };
        if (!before || !after || before == after) {
            return before || after ? part(after ? *after : *before,
                                          afterSpans[side] != Span() ? afterSpans[side] : beforeSpans[side], 0)
                                   : MarkedText();
        }
        const std::size_t ownEdit = changedSpan(*before, *after).left.begin;
        MarkedText summary = part(*before, beforeSpans[side], ownEdit);
        summary.text += " → ";
        append(summary, part(*after, afterSpans[side], ownEdit));
        return summary;
    });
}

} // namespace

MarkedText excerpt(std::string_view text, Span focus, std::size_t most) {
    std::size_t begin = 0;
    std::size_t end = text.size();
    if (text.size() > most) {
        const std::size_t lead = most / 4;
        const bool fitsFromStart = focus.end + lead <= most || focus.begin <= lead;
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

PerSide<Cell> makeCells(const CellSource& source, const Secrecy& secrecy, ValueText& text) {
    Texts full = formatAll(source, secrecy, text, false);
    const bool holdsContainer = std::ranges::any_of(bothSides, [&](Side side) {
        return source.values[side].before.isContainer() || source.values[side].after.isContainer();
    });
    PerSide<MarkedText> summaries =
        holdsContainer ? summarize(formatAll(source, secrecy, text, true)) : summarize(full);
    return perSide([&](Side side) {
        return Cell{std::move(summaries[side]), std::move(full.before[side]), std::move(full.after[side])};
    });
}

} // namespace plandiff
