// All that is found out about two plans, or one, before any row is made. A folder's units stop here until the secrets
// of all of them are known.
#pragma once

#include "core/causes/causes.h"
#include "core/compare/expected.h"
#include "core/review/explain.h"
#include "core/review/masked_plans.h"

#include <future>

namespace plandiff {

struct Analysis {
    ExplainOptions options;
    MaskedPlansPtr masked;
    PlanPair compared; ///< the forms of the plans that the findings borrow from
    Comparison comparison;
    CalloutList callouts;
    Causes causes;
    Expected expected;
    std::vector<Risk> risks; ///< of the plans themselves, whatever the rules expect
    /// The report without its rows, lists and `plans`, so with no value in it.
    Report summary;
    /// For `summariesOf`. Hashing takes about as long as all else, so it goes on after `analyse` has returned.
    PerSide<std::shared_future<PlanSummary>> hashed;
    std::future<void> spareCores;
};

/// One of `plans` may be null. Throws Cancelled, or Error when memory runs out.
Analysis analyse(const PerSide<PlanPtr>& plans, const ExplainOptions& options);

/// For `Report::plans`. A lone plan goes on the right side. Throws as `analyse` does.
PerSide<PlanSummary> summariesOf(Analysis& analysis);

/// Throws as `analyse` does.
Report reviewOf(const Analysis& analysis);

} // namespace plandiff
