#include "core/triage/patterns.h"

#include <algorithm>

namespace plandiff {

Folding::Folding(const PlanPair& comparedPlans, const Comparison& compared, Triage& result)
    : plans(comparedPlans), comparison(compared), triage(result) {
    for (const Finding& finding : comparison.findings) {
        for (const Detail& detail : finding.echo ? std::span<const Detail>() : std::span(finding.details)) {
            collect(finding, detail, nullptr, detail.diff);
        }
    }
}

void Folding::collect(const Finding& finding, const Detail& detail, const ValueDiff* parent, const ValueDiff& node) {
    if (node.kind != ValueDiff::Kind::Inside && !node.isConsequence) {
        m_leaves.push_back({&finding, &detail, parent, &node});
    }
    for (const ValueDiff& child : node.children) {
        collect(finding, detail, &node, child);
    }
}

void Folding::fold(Fold fold, const std::vector<Leaf*>& members, std::size_t least) {
    if (members.size() < least) {
        return;
    }
    for (Leaf* leaf : members) {
        leaf->isFolded = true;
        triage.foldOfValue.emplace(leaf->node, triage.folds.size());
    }
    triage.folds.push_back(std::move(fold));
}

void Folding::fold(Fold fold, const std::vector<const Finding*>& members, std::size_t least) {
    if (members.size() < least) {
        return;
    }
    for (const Finding* finding : members) {
        triage.foldOfFinding.emplace(finding, triage.folds.size());
        for (Leaf& leaf : leavesOf(*finding)) {
            leaf.isFolded = true;
        }
    }
    triage.folds.push_back(std::move(fold));
}

std::vector<Leaf*> Folding::open() {
    std::vector<Leaf*> leaves;
    for (Leaf& leaf : m_leaves) {
        if (!leaf.isFolded) {
            leaves.push_back(&leaf);
        }
    }
    return leaves;
}

std::span<Leaf> Folding::leavesOf(const Finding& finding) {
    const auto found = std::ranges::equal_range(m_leaves, &finding, {}, &Leaf::finding);
    return {found.begin(), found.end()};
}

} // namespace plandiff
