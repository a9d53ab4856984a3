// What in a resource's differences only follows from its actions, and what forces its replacement.
#pragma once

#include "core/compare/finding.h"
#include "core/compare/unknowns.h"

namespace plandiff {

class ConsequenceMarker {
public:
    explicit ConsequenceMarker(const PlanPair& plans)
        : m_unknowns{UnknownInputs(*plans.left), UnknownInputs(*plans.right)} {}

    /// Marks the values that are merely known after apply or left unset, such as an id in a replacement. Those of a
    /// resource that only one plan has are dropped. What the configuration writes or a plan changes is neither.
    void mark(Finding& finding);

private:
    void markBelow(const Finding& finding, ValueDiff& node, bool inDynamicBlock);
    bool isConsequence(const Finding& finding, const ValueDiff& leaf, Side side);
    /// Whether a value is unknown because the provider computes it, and not through what the configuration writes.
    bool isComputed(const Finding& finding, const ValueDiff& leaf, Side side);
    void dropBlanks(Finding& finding);

    PerSide<UnknownInputs> m_unknowns;
};

/// Marks the one edit to blame under each of `replace_paths`. Where several could be, it marks none.
void markReplacementCauses(Finding& finding);

} // namespace plandiff
