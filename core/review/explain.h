// From loaded plans to their review.
#pragma once

#include "core/fingerprint/normalized_plan.h"
#include "core/review/report.h"
#include "core/rules/rule.h"

namespace plandiff {

class SecretPool;

struct ExplainOptions {
    SchemaPtr schema;
    bool hideValues = false;        ///< structure alone
    bool strictFingerprint = false; ///< a second pass over both plans; the JSON report needs it
    Job job;
    RulesPtr rules;
    std::string today = todayInUtc(); ///< for rules that expire
    bool namesIdleRules = true;
    /// Show every value of a saved plan that is read directly, unless it is known to be secret.
    bool trustsMarks = false;
    /// For a unit of a folder: the secrets of all units, which are hidden too. It must be full before rows are made.
    std::shared_ptr<const SecretPool> secretsKnown;
    /// The report is only to be rendered. That is quicker, and its rows cannot be revealed, ticked or shown whole.
    bool isOnlyPrinted = false;
    /// For `describe`: the other plan of a pair. All that the review of the two hides is hidden.
    PlanPtr beside;
};

/// Compares two plans. The rows keep both alive. Throws Cancelled, or Error when memory runs out.
Report explain(const PerSide<PlanPtr>& plans, const ExplainOptions& options = {});

/// What one plan does, destroys first, masked and folded in the same way. Throws as `explain` does.
Report describe(const PlanPtr& plan, const ExplainOptions& options = {});

/// Without the strict fingerprint.
PlanSummary summarize(const NormalizedPlan& plan);

} // namespace plandiff
