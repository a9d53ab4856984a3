#include "app/cli/commands.h"
#include "core/gate/guards.h"
#include "core/json/canonical.h"

#include <fmt/format.h>

namespace plandiff::cli {
namespace {

std::string fingerprintOf(const NormalizedPlan& plan, Scheme scheme, const std::optional<std::string>& key) {
    return (key ? plan.keyedFingerprint(scheme, *key) : plan.fingerprint(scheme)).text();
}

} // namespace

Status runFingerprint(const Arguments& arguments, const Files& files) {
    const std::optional<std::string> key = files.key();
    files.print(fingerprintOf(*files.plan(), arguments.scheme, key) + "\n");
    return Status::Same;
}

Status runCanonical(const Arguments& arguments, const Files& files) {
    const PlanPtr plan = files.plan();
    json::writeCanonical(plan->normalForm(arguments.scheme), [&](std::string_view piece) { files.print(piece); });
    return Status::Same;
}

Status runSummary(const Arguments& arguments, const Files& files) {
    const std::optional<std::string> key = files.key();
    const PlanPtr loaded = files.plan();
    const Plan& plan = loaded->plan();
    files.print(fmt::format("{}\n{}\n{}{}", fingerprintOf(*loaded, arguments.scheme, key), wholePlanInWords(plan),
                            plan.errored() ? "errored: planning stopped early\n" : "",
                            plan.isPartial() ? "incomplete: it covers only part of the configuration\n" : ""));
    return Status::Same;
}

} // namespace plandiff::cli
