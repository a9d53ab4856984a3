// `partial-plan`: planning stopped early, or covered only part of the configuration.
#include "core/base/text.h"
#include "core/callouts/detectors.h"

#include <fmt/format.h>

namespace plandiff {

void findPartialPlans(const Evidence& evidence, CalloutList& callouts) {
    for (const Side side : evidence.sides()) {
        const Plan& plan = *evidence.plans[side];
        if (!plan.errored() && !plan.incomplete()) {
            continue;
        }
        Callout callout{.kind = CalloutKind::PartialPlan, .certain = true};
        callout.subject = evidence.nameOf(side);
        callout.cells[side] = plan.errored() ? "errored" : "incomplete";
        callout.evidence = {
            fmt::format("The {}{} Resources that it lacks were not planned; they are not being removed.",
                        evidence.nameOf(side), plan.errored() ? " errored." : " is marked incomplete.")};
        callout.cause = {
            plan.errored()
                ? "Planning stopped at an error, such as a failed precondition, and the plan was saved all the same."
                : "It was made with -target, or it defers some changes."};
        callout.cure = {plan.errored() ? "Fix the error and plan again; this plan cannot be applied."
                                       : "Compare plans of the same scope, or plan again without -target."};
        callouts.push_back(std::move(callout));
    }
}

} // namespace plandiff
