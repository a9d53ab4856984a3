#include "app/cli/commands.h"
#include "core/base/unicode.h"
#include "core/gate/approval.h"

#include <fmt/format.h>

namespace plandiff::cli {
namespace {

GateTerms termsOf(const Arguments& arguments, const Files& files) {
    GateTerms terms{.source = arguments.source.value_or(""),
                    .key = files.key(),
                    .scheme = arguments.scheme,
                    .rules = files.rules()};
    if (arguments.allow) {
        const std::vector<std::string_view> words = split(*arguments.allow, ',');
        terms.allowed = parseAllowedActions({words.begin(), words.end()});
    }
    return terms;
}

void warn(const NormalizedPlan& plan, const GateTerms& terms, const Console& console) {
    if (plan.plan().incomplete() && !plan.plan().errored()) {
        tell(console, printable(plan.name()) + " is incomplete: it covers only part of the configuration.");
    }
    for (const Rule& rule : terms.rules ? std::span(terms.rules->list) : std::span<const Rule>()) {
        if (rule.hasExpired(terms.today)) {
            tell(console, fmt::format("{}: line {}: the rule for {} expired after {}, and excuses nothing.",
                                      printable(terms.rules->name), rule.line, rule.inWords(), rule.until));
        }
    }
}

Status refuse(const NormalizedPlan& plan, const Refusals& refusals, const Console& console) {
    tell(console, concat(printable(plan.name()), " is refused.\n  ", join(refusals, "\n  ")));
    return Status::Differs;
}

} // namespace

Status runApprove(const Arguments& arguments, const Files& files, const Console& console) {
    const GateTerms terms = termsOf(arguments, files);
    const PlanPtr plan = files.plan();
    warn(*plan, terms, console);
    const Approval approval = approve(*plan, terms);
    if (!approval.refusals.empty()) {
        return refuse(*plan, approval.refusals, console);
    }
    files.deliver(approval.receipt);
    if (arguments.output != "-") {
        files.print(fmt::format("Approved: {}.\n", wholePlanInWords(plan->plan())));
    }
    return Status::Same;
}

Status runVerify(const Arguments& arguments, const Files& files, const Console& console) {
    const GateTerms terms = termsOf(arguments, files);
    const std::optional<Fingerprint> expected =
        arguments.fingerprint ? std::optional(parseFingerprint(*arguments.fingerprint)) : std::nullopt;
    const PlanPtr plan = files.plan();
    warn(*plan, terms, console);
    const Refusals refusals =
        expected ? verify(*plan, *expected, terms) : verify(*plan, files.read(*arguments.receipt), terms);
    if (!refusals.empty()) {
        return refuse(*plan, refusals, console);
    }
    files.print(fmt::format("Verified: this is the approved plan{} ({}).\n",
                            terms.rules ? ", but for what the rules expect" : "", wholePlanInWords(plan->plan())));
    return Status::Same;
}

} // namespace plandiff::cli
