// One function for each pattern that is folded, over the differing values of a comparison. A value joins the first
// fold that takes it, and each function is linear in their number.
#pragma once

#include "core/triage/triage.h"

namespace plandiff {

/// A difference that gets a row of its own, unless it is folded.
struct Leaf {
    const Finding* finding;
    const Detail* detail;
    const ValueDiff* parent; ///< null at the root
    const ValueDiff* node;
    bool isFolded = false;

    const FourValues& values() const { return node->values; }
    PerSide<std::string_view> endTexts() const {
        return each(values(), [](const Transition& own) { return own.after.value().text(); });
    }
    bool sameStart() const { return sameValue(values().left.before, values().right.before); }
    bool isChangedByAPlan() const { return values().left.changes() || values().right.changes(); }
    bool isUnwritten() const {
        return !onEitherSide([this](Side side) { return node->written(side) > Writes::Nothing; });
    }
};

/// The work in progress.
class Folding {
public:
    Folding(const PlanPair& comparedPlans, const Comparison& compared, Triage& result);

    /// Makes a fold of `members`, if there are at least `least`.
    void fold(Fold fold, const std::vector<Leaf*>& members, std::size_t least);
    void fold(Fold fold, const std::vector<const Finding*>& members, std::size_t least);
    /// The values that no fold has taken yet.
    std::vector<Leaf*> open();
    std::span<Leaf> leavesOf(const Finding& finding);
    bool isFolded(const Finding& finding) const { return triage.foldOfFinding.contains(&finding); }

    PlanPair plans;
    const Comparison& comparison;
    Triage& triage;

private:
    void collect(const Finding& finding, const Detail& detail, const ValueDiff* parent, const ValueDiff& node);

    std::vector<Leaf> m_leaves; ///< in the order of their findings
};

/// Two of a kind read as well apart as folded.
inline constexpr std::size_t leastRepeats = 3;
/// Fewer resources than this fit on a screen, and each that is created or destroyed is worth its own row.
inline constexpr std::size_t leastInstances = 12;

// In the order in which they run.
void foldBookkeeping(Folding& folding);
void foldDoneWork(Folding& folding);
void foldMoves(Folding& folding);
void foldModuleEdits(Folding& folding);
void foldMirrors(Folding& folding);
void foldProviderVersions(Folding& folding);
void foldGivenByCloud(Folding& folding);
void foldNowKnown(Folding& folding);
void foldWithinResources(Folding& folding);
void foldTwinSources(Folding& folding);
void foldSubstitutions(Folding& folding);
void foldSameEdits(Folding& folding);
void foldSaidAbove(Folding& folding);
void foldInstances(Folding& folding);

} // namespace plandiff
