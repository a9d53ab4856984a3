#include "core/base/unicode.h"
#include "core/review/cause_rows.h"

namespace plandiff {
namespace {

std::optional<Say> sayingOf(const RootCause& root) {
    switch (root.basis) {
    case CauseBasis::Clock:
        return Say::PlanTime;
    case CauseBasis::Drift:
        return Say::ChangedOutside;
    case CauseBasis::DriftOrUpgrade:
        return Say::ChangedOutsideOrByUpgrade;
    // The edits of saved plans have notes of their own, with their lines.
    case CauseBasis::Edited:
        return root.location.file.empty() ? std::optional(Say::EditedInCode) : std::nullopt;
    default:
        return std::nullopt;
    }
}

/// `isMixed` says that the resource has other roots than those that explain nothing.
Notes notesOn(const Attribution& value, const Causes& causes, bool isMixed) {
    Notes notes;
    Note follows{Say::Follows};
    if (!value.upstream.empty()) {
        follows.names.push_back(printable(value.upstream));
    }
    bool isUnexplained = false;
    for (const std::size_t index : value.ownRoots) {
        const RootCause& root = causes.roots[index];
        if (root.kind == CauseKind::Variable) {
            follows.names.push_back(printable(root.subject));
        } else if (const std::optional<Say> say = sayingOf(root);
                   say && std::ranges::count(notes, *say, &Note::say) == 0) {
            notes.push_back({*say});
        }
        isUnexplained = isUnexplained || root.kind == CauseKind::Unexplained;
    }
    if (!follows.names.empty()) {
        notes.push_back(std::move(follows));
    }
    if (isUnexplained && isMixed) {
        notes.push_back({notes.empty() ? Say::Unexplained : Say::RestIsUnexplained});
    }
    return notes;
}

} // namespace

void addCauseNotes(const Causes& causes, const Finding& finding, const std::vector<const ValueDiff*>& nodes,
                   Rows& rows) {
    const std::vector<std::size_t>& roots = causes.of(finding).roots;
    const bool isMixed =
        std::ranges::any_of(roots, [&](std::size_t root) { return causes.roots[root].kind < CauseKind::Provider; });
    for (std::size_t i = 0; i < nodes.size() && !roots.empty(); ++i) {
        if (!nodes[i]->isConsequence) {
            std::ranges::move(notesOn(causes.of(*nodes[i]), causes, isMixed), std::back_inserter(rows[i].notes));
        }
    }
}

} // namespace plandiff
