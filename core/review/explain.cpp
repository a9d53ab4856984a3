#include "core/review/explain.h"

#include "core/review/analysis.h"
#include "core/review/callout_rows.h"
#include "core/review/cause_rows.h"
#include "core/review/expected_rows.h"
#include "core/review/groups.h"
#include "core/review/order_rows.h"
#include "core/review/risk_rows.h"
#include "core/review/saved_rows.h"

namespace plandiff {

Report reviewOf(const Analysis& analysis) try {
    const auto& [options, masked, compared, comparison, callouts, causes, expected, risks, summary, hashed,
                 spareCores] = analysis;
    options.job.begin("Explaining");
    Report report = summary;
    report.masked = masked;
    report.review = differenceGroups(analysis);
    if (!report.isOfOnePlan) {
        report.review.push_back(bothGroup(analysis, report.review));
    }
    // These look at the rows so far, and add to them.
    Rows more;
    more.push_back(riskGroup(analysis, report));
    if (comparison.saved) {
        more.push_back(savedGroup(masked, *comparison.saved, report));
    }
    more.push_back(causeGroup(masked, comparison, causes, report));
    more.push_back(calloutGroup(masked, comparison, callouts, report));
    if (options.rules) {
        more.push_back(
            expectedGroup(masked, expected, *options.rules, options.namesIdleRules ? &*report.rules : nullptr));
    }
    more.push_back(orderGroup(masked, comparison.reorderings, report));
    more.push_back(untouchedGroup(analysis));
    std::ranges::move(more, std::back_inserter(report.review));
    std::erase_if(report.review,
                  [](const Row& group) { return group.children.empty() && !(group.loadChildren && group.count > 0); });
    std::ranges::stable_sort(report.review, {}, &Row::group);
    return report;
} catch (const std::bad_alloc&) {
    throw outOfMemory("");
}

Report explain(const PerSide<PlanPtr>& plans, const ExplainOptions& options) {
    Analysis analysis = analyse(plans, options);
    Report report = reviewOf(analysis);
    report.plans = summariesOf(analysis);
    return report;
}

Report describe(const PlanPtr& plan, const ExplainOptions& options) {
    return explain({nullptr, plan}, options);
}

} // namespace plandiff
