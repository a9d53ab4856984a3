// Keys of `for_each` that are secrets. Addresses are printed and compared in too many places to be masked in each, so
// such a key is replaced in the plans themselves, before they are explained.
#pragma once

#include "core/fingerprint/normalized_plan.h"
#include "core/rules/rule.h"

#include <map>

namespace plandiff {

/// A key is secret if it has the form of a credential, or if it is also a hidden value of its own instance.
class SecretKeys {
public:
    /// `rules` may be null.
    SecretKeys(const std::vector<const Plan*>& plans, const RulesPtr& rules);

    bool empty() const { return m_standIns.empty(); }
    /// `text` with a stand-in such as `["(sensitive 1)"]` for each. Different keys stay different.
    std::string hiddenIn(std::string text) const;
    /// It compares as `plan` does, but has other fingerprints.
    PlanPtr hiddenIn(const NormalizedPlan& plan) const;

private:
    std::map<std::string, std::string> m_standIns; ///< both with their quotes
};

} // namespace plandiff
