// Puts the differences of one resource, data source or output down to roots, and to the differences of others.
#pragma once

#include "core/causes/accountant.h"
#include "core/causes/accounts.h"
#include "core/causes/pending.h"
#include "core/causes/state_causes.h"

namespace plandiff {

/// Something that differs, with the accounts that others refer to.
struct CauseSubject {
    const Finding* finding = nullptr;
    AccountIndex whole = 0;
    AccountIndex action = 0; ///< why the plans act differently, which is also why its computed values differ
    std::map<std::string, AccountIndex, std::less<>> attributes;
    std::vector<std::pair<const ValueDiff*, AccountIndex>> leaves;
    Account own; ///< all that its values and its action are put down to directly
};

/// What the subjects of one comparison share.
class Inquiry {
public:
    Inquiry(Contrast& values, const Comparison& compared);

    /// The subject at that address. One with no finding, as a data source is, joins `subjects` now.
    CauseSubject& subjectAt(std::string_view address);
    AccountIndex accountOf(CauseSubject& subject, std::string_view attribute);
    AccountIndex open(Account account = {});
    /// What the blames of a claim come to.
    Account accountOf(std::span<const Blame> blames);
    Account following(std::string_view address, bool isUnknown = false);
    /// For what a claim leaves over. `block` may be null.
    RootIndex unexplained(const Writing& writing, const Symbol* block);
    const PendingChanges& pendingIn(Side side);
    StateCauses statesOf(const Finding& resource) { return {contrast, comparison.relation, roots, resource}; }

    Contrast& contrast;
    const Comparison& comparison;
    Accountant accountant;
    RootTable roots;

    std::deque<CauseSubject> subjects;
    std::vector<Account> accounts;

private:
    CauseSubject& addSubject(const Finding& finding);

    std::unordered_map<std::string_view, CauseSubject*> m_subjects;
    std::deque<Finding> m_madeUp;
    PerSide<std::optional<PendingChanges>> m_pending;
};

/// Adds the accounts of its values. `blocks` declare it; either may be null.
void explainValues(Inquiry& inquiry, CauseSubject& subject, const PerSide<const Symbol*>& blocks);
/// What accounts for its being in one plan only, or for its action, apart from its values.
Account explainAction(Inquiry& inquiry, const CauseSubject& subject, const PerSide<const Symbol*>& blocks);

} // namespace plandiff
