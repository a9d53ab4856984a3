#include "core/report/why_steps.h"

#include "core/report/review_summary.h"
#include "core/review/links.h"
#include "core/wording/wording.h"

#include <algorithm>

namespace plandiff {
namespace {

bool saysWhy(const Note& note) {
    return note.say >= Say::PlanTime && note.say <= Say::BlockEditedAt;
}

/// The first row at or below `row` that says why it differs.
const Row* firstExplained(const Row& row) {
    if (std::ranges::any_of(row.notes, saysWhy)) {
        return &row;
    }
    for (const Row& child : row.children) {
        if (const Row* found = firstExplained(child)) {
            return found;
        }
    }
    return nullptr;
}

WhyStep stepFor(const Row& row) {
    const PerSide<MarkedText> cells = row.lines.empty() ? summariesOf(row) : PerSide<MarkedText>();
    std::vector<std::string> values{cells.left.text, cells.right.text};
    std::erase(values, "");
    std::vector<std::string> parts{join(values, "  │  "), std::string(row.forcesReplacement ? forcesReplacement : ""),
                                   noteOf(row)};
    std::erase(parts, "");
    return {placeInWords(row), join(parts, "; "), row.id};
}

} // namespace

std::vector<WhyStep> whySteps(const Report& report, const Row& row) {
    std::vector<WhyStep> steps;
    const auto isNew = [&](const Row* next) {
        return next != nullptr && std::ranges::count(steps, next->id, &WhyStep::rowId) == 0;
    };
    for (const Row* at = hasCells(row) && !row.isSame ? &row : nullptr; isNew(at);) {
        steps.push_back(stepFor(*at));
        const Row* explained = firstExplained(*at);
        if (explained != at) {
            at = explained;
            continue;
        }
        const auto follows = std::ranges::find(at->notes, Say::Follows, &Note::say);
        at = follows == at->notes.end() ? nullptr : rowNamed(report.review, row.unit, follows->names.front());
    }
    std::ranges::reverse(steps);
    return steps;
}

} // namespace plandiff
