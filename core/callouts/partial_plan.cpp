// `partial-plan`: planning stopped early, or covered only part of the configuration.
#include "core/callouts/evidence.h"

namespace plandiff {

void findPartialPlans(const Evidence& evidence, CalloutList& callouts) {
    for (const Side side : evidence.sides()) {
        const Plan& plan = *evidence.plans[side];
        if (plan.errored() || plan.isPartial()) {
            callouts.push_back({.kind = CalloutKind::PartialPlan,
                                .certain = true,
                                .facts = PlanIsPartial{plan.errored(), plan.incomplete()},
                                .isIn = {side == Side::Left, side == Side::Right}});
        }
    }
}

} // namespace plandiff
