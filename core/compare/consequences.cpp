#include "core/compare/consequences.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace plandiff {
namespace {

bool writesNothing(const ValueDiff& node, Side side) {
    return node.written(side) <= Writes::Nothing;
}

/// Neither writes a constant, and they write the same expression if any.
bool writtenAlike(const ValueDiff& leaf) {
    if (writesNothing(leaf, Side::Left) && writesNothing(leaf, Side::Right)) {
        return true;
    }
    return leaf.written(Side::Left) == Writes::Expression && leaf.written(Side::Right) == Writes::Expression &&
           leaf.configuration.left.hasSameExpressions(leaf.configuration.right);
}

/// The paths of `replace_paths`, as a tree.
struct Forcing {
    bool ends = false;
    std::map<PathStep, Forcing> below;

    void add(std::span<const PathStep> path) {
        if (path.empty()) {
            ends = true;
        } else {
            below[path.front()].add(path.subspan(1));
        }
    }
};

void collectEdits(ValueDiff& node, Side side, std::vector<ValueDiff*>& edits) {
    for (ValueDiff& child : node.children) {
        collectEdits(child, side, edits);
    }
    if (node.children.empty() && node.values[side].changes()) {
        edits.push_back(&node);
    }
}

void markForcing(ValueDiff& node, const Forcing& forcing, Side side) {
    if (forcing.ends || node.isLeaf()) {
        std::vector<ValueDiff*> edits;
        collectEdits(node, side, edits);
        // An empty list that vanishes from a document is to blame only if it is the whole attribute.
        std::erase_if(edits, [&](const ValueDiff* edit) {
            return edit != &node && !edit->values[side].after.holdsUnknown() &&
                   looksAlike(edit->values[side].before, edit->values[side].after);
        });
        // A replacement turns the computed values beside its cause unknown.
        const auto turnsUnknown = [&](const ValueDiff* edit) { return edit->values[side].after.isUnknown(); };
        if (!std::ranges::all_of(edits, turnsUnknown)) {
            std::erase_if(edits,
                          [&](const ValueDiff* edit) { return turnsUnknown(edit) && writesNothing(*edit, side); });
        }
        // Of several values in a block or a document, the plan does not say which. A set of strings forces as a whole.
        const auto isPlainElement = [&](const ValueDiff* edit) {
            return edit->step == ValueDiff::Step::Element && edit->path.size() == node.path.size() + 1 &&
                   !edit->isInDocument() && std::ranges::none_of(allOf(edit->values), &PlanValue::isContainer);
        };
        if (edits.size() == 1 || std::ranges::all_of(edits, isPlainElement)) {
            for (ValueDiff* edit : edits) {
                edit->forcesReplacement = true;
            }
        }
        return;
    }
    for (ValueDiff& child : node.children) {
        std::vector<PathStep> steps(child.indexes.begin(), child.indexes.end());
        steps.resize(child.indexes.empty() ? 1 : steps.size(), std::string(child.key));
        for (const PathStep& step : steps) {
            if (const auto found = forcing.below.find(step); found != forcing.below.end()) {
                markForcing(child, found->second, side);
            }
        }
    }
}

} // namespace

void ConsequenceMarker::mark(Finding& finding) {
    if (finding.mainDetail() == nullptr) {
        return;
    }
    if (!finding.isInBoth()) {
        dropBlanks(finding);
        return;
    }
    const bool anew = finding.changes.left.makesAnew() || finding.changes.right.makesAnew();
    ValueDiff& root = finding.details.front().diff;
    const bool seesConfiguration = onEitherSide([&](Side side) { return root.written(side) != Writes::NotKnown; });
    for (ValueDiff& attribute : root.children) {
        if (anew || (seesConfiguration && attribute.isLeaf())) {
            markBelow(finding, attribute, false);
        }
    }
}

void ConsequenceMarker::markBelow(const Finding& finding, ValueDiff& node, bool inDynamicBlock) {
    if (node.kind == ValueDiff::Kind::Value) {
        node.isConsequence = !node.forcesReplacement && (!inDynamicBlock || node.known.is(Role::Identifies)) &&
                             onEitherSide([&](Side side) { return isConsequence(finding, node, side); });
        return;
    }
    // A plan leaves `dynamic` blocks out of its configuration, so blocks that nothing seems to write may be written.
    inDynamicBlock = inDynamicBlock || onEitherSide([&](Side side) {
                         return finding.changes[side].makesAnew() && node.written(side) == Writes::Nothing &&
                                node.values[side].after.isArray();
                     });
    for (ValueDiff& child : node.children) {
        if (child.step != ValueDiff::Step::Inward ||
            onEitherSide([&](Side side) { return node.values[side].after.isUnknown(); })) {
            markBelow(finding, child, inDynamicBlock);
        }
    }
}

bool ConsequenceMarker::isConsequence(const Finding& finding, const ValueDiff& leaf, Side side) {
    const Transition& own = leaf.values[side];
    const Transition& other = leaf.values[opposite(side)];
    const Change& change = finding.changes[side];
    const Change& otherChange = finding.changes[opposite(side)];
    if (own.after.isUnknown() && other.after.isUnknown()) {
        const bool namesWhatIsDestroyed =
            leaf.path.size() == 1 && leaf.known.is(Role::Identifies) && change.destroys() && otherChange.destroys();
        return !namesWhatIsDestroyed && isComputed(finding, leaf, side) && isComputed(finding, leaf, opposite(side));
    }
    if (!writtenAlike(leaf)) {
        return false;
    }
    if (std::ranges::all_of(allOf(leaf.values), &PlanValue::isEmpty) && change.makesAnew()) {
        return true;
    }
    const bool sameStart = looksAlike(own.before, other.before) || change.action() == Action::Create;
    const bool otherLeavesIt = !other.changes() || (otherChange.makesAnew() && other.after.isEmpty());
    if (change.action() == otherChange.action() || !sameStart || !otherLeavesIt) {
        return false;
    }
    // Old providers plan null where the state has an empty value, false or 0, and the reverse.
    const bool isReset = change.makesAnew() && own.after.isDefaultLike() && other.after.isDefaultLike() &&
                         (own.after.isEmpty() || (other.after.isEmpty() && leaf.written(side) == Writes::Nothing));
    return isReset || (own.after.isUnknown() && isComputed(finding, leaf, side));
}

bool ConsequenceMarker::isComputed(const Finding& finding, const ValueDiff& leaf, Side side) {
    if (leaf.written(side) != Writes::Expression) {
        return writesNothing(leaf, side);
    }
    // Modules pass a null variable to many an argument.
    const auto* attribute = firstKeyOf(leaf.path);
    return attribute != nullptr &&
           std::ranges::none_of(leaf.configuration[side].expressions(), [&](json::Value expression) {
               return m_unknowns[side].mayReach(finding.address(side), *attribute, expression);
           });
}

void ConsequenceMarker::dropBlanks(Finding& finding) {
    const Side side = finding.onlySide();
    std::vector<ValueDiff>& attributes = finding.details.front().diff.children;
    if (finding.mainDetail()->phases[side].before) {
        for (ValueDiff& attribute : attributes) {
            const auto& [before, after] = attribute.values[side];
            const bool isReset = finding.changes[side].makesAnew() && after.isEmpty() && before.isDefaultLike() &&
                                 attribute.written(side) != Writes::Literal;
            attribute.isConsequence = !attribute.forcesReplacement && attribute.children.empty() &&
                                      (isReset || (after.isUnknown() && isComputed(finding, attribute, side)));
        }
        return;
    }
    if (attributes.empty()) {
        return;
    }
    std::erase_if(attributes, [&](const ValueDiff& attribute) {
        const PlanValue& value = attribute.values[side].after;
        return value.isUnknown() ? isComputed(finding, attribute, side)
                                 : value.isEmpty() && attribute.written(side) != Writes::Literal;
    });
    attributes.shrink_to_fit();
    if (attributes.empty()) {
        finding.details.erase(finding.details.begin());
    }
}

void markReplacementCauses(Finding& finding) {
    for (const Side side : bothSides) {
        Forcing forcing;
        for (const Path& path : finding.changes[side].replacePaths()) {
            forcing.add(path);
        }
        if (!forcing.below.empty() && finding.mainDetail() != nullptr) {
            markForcing(finding.details.front().diff, forcing, side);
        }
    }
}

} // namespace plandiff
