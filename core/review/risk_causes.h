// The one thing that a risk goes back to, where there is just one.
#pragma once

#include "core/causes/causes.h"
#include "core/review/stake.h"

namespace plandiff {

class RiskCauses {
public:
    RiskCauses(const Comparison& comparison, const Causes& causes, bool isOfOnePlan);

    /// Empty where there are several, or none that has a name.
    SharedCause of(const Risk& risk) const;

private:
    SharedCause soleRoot(const std::vector<std::size_t>& roots) const;

    const Causes& m_causes;
    bool m_isOfOnePlan;
    std::unordered_map<std::string_view, const Finding*> m_findings;
    std::unordered_map<std::string_view, const Chain*> m_chains; ///< by the address of each step
};

} // namespace plandiff
