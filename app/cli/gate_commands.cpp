#include "app/cli/commands.h"
#include "core/base/unicode.h"
#include "core/gate/approval.h"
#include "core/gate/folder_approval.h"
#include "core/platform/files.h"

#include <fmt/format.h>

namespace plandiff::cli {
namespace {

GateTerms termsOf(const Arguments& arguments, const Files& files, const Console& console) {
    GateTerms terms{.source = arguments.source.value_or(""),
                    .key = files.key(),
                    .scheme = arguments.scheme,
                    .rules = files.rules()};
    terms.onUnbound = [&console](const NormalizedPlan& plan, const std::string& sentence) {
        tell(console, concat(printable(plan.name()), ": ", sentence));
    };
    if (arguments.allow) {
        const std::vector<std::string_view> words = split(*arguments.allow, ',');
        terms.allowed = parseAllowedActions({words.begin(), words.end()});
    }
    return terms;
}

void warnIfIncomplete(const std::vector<std::string>& names, const Console& console) {
    for (const std::string& name : names) {
        tell(console, name + " is incomplete: it covers only part of the configuration.");
    }
}

PlanPtr loadAndWarn(const Files& files, const Console& console) {
    PlanPtr plan = files.plan();
    if (plan->plan().isPartial()) {
        warnIfIncomplete({printable(plan->name())}, console);
    }
    return plan;
}

void warnOfExpiredRules(const GateTerms& terms, const Console& console) {
    for (const Rule& rule : terms.rules ? std::span(terms.rules->list) : std::span<const Rule>()) {
        if (rule.hasExpired(terms.today)) {
            tell(console, fmt::format("{}: line {}: the rule for {} expired after {}, and excuses nothing.",
                                      printable(terms.rules->name), rule.line, rule.inWords(), rule.until));
        }
    }
}

Status refuse(const std::string& name, const Refusals& refusals, const Console& console) {
    tell(console, concat(printable(name), " is refused.\n  ", join(refusals, "\n  ")));
    return Status::Differs;
}

Status gateFolder(const Arguments& arguments, const GateTerms& terms, const Files& files, const Console& console) {
    if (arguments.fingerprint) {
        throw Error(ErrorKind::Usage, arguments.plan, "is a folder, which has no fingerprint",
                    "Approve it, and verify it with --receipt.");
    }
    const PlanLoader load = files.loader(Side::Left, Files::Fallback::None, true);
    const FolderApproval result = arguments.receipt ? verifyFolder(platform::pathFrom(arguments.plan), load,
                                                                   files.read(*arguments.receipt), terms)
                                                    : approveFolder(platform::pathFrom(arguments.plan), load, terms);
    warnIfIncomplete(result.incomplete, console);
    if (!result.passedOver.empty()) {
        constexpr std::size_t mostNamed = 20;
        tell(console, fmt::format("passed over {} with no plan: {}.", counted(result.passedOver.size(), "file"),
                                  listed(result.passedOver, mostNamed)));
    }
    if (!result.refusals.empty()) {
        return refuse(arguments.plan, result.refusals, console);
    }
    if (!arguments.receipt) {
        files.deliver(result.receipt);
    }
    if (arguments.receipt || !files.deliversToStandardOutput()) {
        files.print(
            fmt::format("{}: {}.\n", arguments.receipt ? "Verified" : "Approved", counted(result.units, "unit")));
    }
    return Status::Same;
}

} // namespace

Status runApprove(const Arguments& arguments, const Files& files, const Console& console) {
    const GateTerms terms = termsOf(arguments, files, console);
    warnOfExpiredRules(terms, console);
    if (isFolder(arguments.plan)) {
        return gateFolder(arguments, terms, files, console);
    }
    const PlanPtr plan = loadAndWarn(files, console);
    const Approval approval = approve(*plan, terms);
    if (!approval.refusals.empty()) {
        return refuse(plan->name(), approval.refusals, console);
    }
    files.deliver(approval.receipt);
    if (!files.deliversToStandardOutput()) {
        files.print(fmt::format("Approved: {}.\n", wholePlanInWords(plan->plan())));
    }
    return Status::Same;
}

Status runVerify(const Arguments& arguments, const Files& files, const Console& console) {
    const GateTerms terms = termsOf(arguments, files, console);
    warnOfExpiredRules(terms, console);
    if (isFolder(arguments.plan)) {
        return gateFolder(arguments, terms, files, console);
    }
    const std::optional<Fingerprint> expected =
        arguments.fingerprint ? std::optional(parseFingerprint(*arguments.fingerprint)) : std::nullopt;
    const PlanPtr plan = loadAndWarn(files, console);
    const Refusals refusals =
        expected ? verify(*plan, *expected, terms) : verify(*plan, files.read(*arguments.receipt), terms);
    if (!refusals.empty()) {
        return refuse(plan->name(), refusals, console);
    }
    files.print(fmt::format("Verified: this is the approved plan{} ({}).\n",
                            terms.rules && !terms.rules->list.empty() ? ", but for what the rules expect" : "",
                            wholePlanInWords(plan->plan())));
    return Status::Same;
}

} // namespace plandiff::cli
