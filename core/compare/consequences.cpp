#include "core/compare/consequences.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

/// Marks the places where the only news is that the side which acts has not computed them yet.
void markUnknowns(ValueDiff& node, const PerSide<Change>& changes) {
    for (ValueDiff& child : node.children) {
        markUnknowns(child, changes);
    }
    if (node.kind != ValueDiff::Kind::Value) {
        return;
    }
    for (const Side side : bothSides) {
        const Transition& own = node.values[side];
        const Transition& other = node.values[opposite(side)];
        // Old providers plan null where the state has an empty value.
        const bool reset = changes[side].makesAnew() && own.after.isDefaultLike() && other.after.isDefaultLike();
        const bool sameStart = sameValue(own.before, other.before) || changes[side].action() == Action::Create;
        const bool bothUnknown = own.after.isUnknown() && other.after.isUnknown();
        if (bothUnknown ||
            (changes.left.action() != changes.right.action() && sameStart && (reset || own.after.isUnknown()))) {
            node.isConsequence = true;
        }
    }
}

} // namespace

void markConsequences(Finding& finding) {
    if (finding.mainDetail() == nullptr) {
        return;
    }
    ValueDiff& root = finding.details.front().diff;
    const auto turnsUnknown = [](const ValueDiff& attribute) { return attribute.values.left.after.holdsUnknown(); };
    if (finding.actions().left == finding.actions().right && std::ranges::none_of(root.children, turnsUnknown)) {
        return;
    }
    std::set<PathStep> forcing;
    for (const Side side : bothSides) {
        for (const Path& path : finding.changes[side].replacePaths()) {
            forcing.insert(path.begin(), path.begin() + (path.empty() ? 0 : 1));
        }
    }
    const bool anew = finding.changes.left.makesAnew() || finding.changes.right.makesAnew();
    const bool seesConfiguration = onEitherSide([&](Side side) { return root.written(side) != Writes::NotKnown; });
    for (ValueDiff& attribute : root.children) {
        // An unknown that comes from a reference is news; one that the provider computes is not.
        const bool referred = onEitherSide([&](Side side) { return attribute.written(side) == Writes::Expression; });
        const bool computed = anew || (seesConfiguration && attribute.children.empty());
        if (computed && !referred && !forcing.contains(std::string(attribute.key))) {
            markUnknowns(attribute, finding.changes);
        }
    }
}

} // namespace plandiff
