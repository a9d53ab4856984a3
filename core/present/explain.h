// Runs the pipeline, from two loaded plans to their report.
#pragma once

#include "core/fingerprint/normalized_plan.h"
#include "core/plan/schema.h"
#include "core/present/report_contents.h"
#include "core/rules/rule.h"

namespace plandiff {

class SecretPool;

struct ExplainOptions {
    SchemaPtr schema;
    bool hideValues = false;        ///< structure alone
    bool strictFingerprint = false; ///< a second pass over both plans; the JSON report needs it
    Job job;
    /// Fill `Report::groups` too. Only the JSON report and programs read them.
    bool flatGroups = true;
    /// Keep what `nest` needs. Only the window and the HTML report do.
    bool nestable = true;
    RulesPtr rules;
    std::string today = todayInUtc(); ///< for rules that expire
    bool namesIdleRules = true;
    /// Show every value of a saved plan that is read directly, unless it is known to be secret.
    bool trustsMarks = false;
    /// For the units of a folder: the pool to add their secrets to, and the full one, whose secrets are hidden.
    SecretPool* secretsFound = nullptr;
    std::shared_ptr<const SecretPool> secretsKnown;
};

/// Compares two plans. The rows keep both alive. Throws Cancelled, or Error when memory runs out.
Report explain(const PerSide<PlanPtr>& plans, const ExplainOptions& options = {});

/// What one plan does, destroys first, masked and folded in the same way. Throws as `explain` does.
Report describe(const PlanPtr& plan, const ExplainOptions& options = {});

/// Without the strict fingerprint.
PlanSummary summarize(const NormalizedPlan& plan);

} // namespace plandiff
