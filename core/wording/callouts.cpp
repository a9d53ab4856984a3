// The words of a callout.
#include "core/wording/wording.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

/// `row` has what a plan starts from on its left, and what it ends with on its right.
std::string editInWords(const Row& row) {
    auto texts = each(summariesOf(row), &MarkedText::text);
    if (const auto line = std::ranges::find_if(row.lines, &LinePair::changed); line != row.lines.end()) {
        texts = perSide([&](Side side) {
            return line->lines[side] ? fmt::format("line \"{}\"", lineText(*line, side).text) : "no line";
        });
    }
    constexpr std::size_t mostBytes = 200; // its own row has the values whole
    const std::string note = noteOf(row);
    return concat(labelOf(row),
                  texts.left.size() + texts.right.size() > mostBytes
                      ? " is edited"
                      : concat(" goes from ", texts.left, " to ", texts.right),
                  note.empty() ? "" : concat(" (", note, ")"));
}

std::string proseInWords(const Prose& prose) {
    std::string text;
    for (const auto& piece : prose) {
        if (const auto* words = std::get_if<std::string>(&piece)) {
            text += *words;
        } else if (const auto* value = std::get_if<ShownValue>(&piece)) {
            text += value->kind == ShownValue::Kind::Hidden ? "a hidden element" : value->shortText();
        } else {
            constexpr std::size_t mostShown = 2; // a move takes two: where it leaves and where it arrives
            std::vector<std::string> edits;
            std::ranges::transform(std::get<Rows>(piece), std::back_inserter(edits), editInWords);
            text += listed(edits, mostShown);
        }
    }
    return text;
}

} // namespace

std::string kindInWords(CalloutKind kind) {
    return kind == CalloutKind::FlipFlop ? std::string(nameOf(kind)) : replaced(nameOf(kind), "-", " ");
}

std::string titleOf(const Advice& advice) {
    return kindInWords(advice.callout) +
           (advice.callout == CalloutKind::LikelyRename ? "" : (advice.certain ? " (certain)" : " (possible)"));
}

std::string badgeOf(const Row& row) {
    return row.advice && row.kind != RowKind::Callout
               ? concat(row.advice->certain ? "" : "possible ", kindInWords(row.advice->callout))
               : "";
}

AdviceText inWords(const Advice& advice) {
    AdviceText text{proseInWords(advice.evidence), proseInWords(advice.cause), proseInWords(advice.cure)};
    if (advice.hidesKeys) {
        text.evidence += " Keys inside a sensitive value are hidden, unless a provider schema shows them to be names.";
    }
    if (advice.moreRenames > 0) {
        text.evidence += fmt::format(" It is the same for {}.", counted(advice.moreRenames, "more resource"));
        text.cause = "They were renamed, re-keyed or put into a module with no moved blocks.";
    }
    return text;
}

} // namespace plandiff
