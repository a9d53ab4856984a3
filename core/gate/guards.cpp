#include "core/gate/guards.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/fingerprint/edits.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostAddressesNamed = 10; // a few lines of a CI log, for each action

bool isKnownAction(std::string_view word) {
    return isOneOf(word, {"no-op", "read", "create", "update", "delete", "forget", "open", "invoke"});
}

} // namespace

std::set<std::string> parseAllowedActions(const std::vector<std::string>& words) {
    std::set<std::string> allowed;
    for (const std::string& word : words) {
        if (!isKnownAction(trimmed(word))) {
            throw Error(
                ErrorKind::Usage, "", concat(inQuotes(word), " is not an action that can be allowed"),
                "Choose from create, update, delete, forget, open and invoke; a replacement needs delete and create. "
                "To allow no change at all, give no-op.");
        }
        allowed.emplace(trimmed(word));
    }
    return allowed;
}

std::string wholePlanInWords(const Plan& plan) {
    ActionCounts counts = plan.actionCounts();
    counts[Action::NoOp] -= counts.relocated;
    std::size_t moves = 0;
    std::size_t imports = 0;
    for (const ResourceChange& entry : plan.changes()) {
        moves += entry.previousAddress().empty() ? 0 : 1;
        imports += entry.change.imports() ? 1 : 0;
    }
    std::vector<std::string> parts;
    for (const auto& [count, noun] : {std::pair{moves, "move"},
                                      {imports, "import"},
                                      {plannedOutputs(plan).size(), "output change"},
                                      {plan["action_invocations"].size(), "action invocation"},
                                      {plan.deferred().size(), "deferred change"}}) {
        if (count > 0) {
            parts.push_back(counted(count, noun));
        }
    }
    if (counts != ActionCounts() || parts.empty()) {
        parts.insert(parts.begin(), counts.inWords());
    }
    return join(parts, ", ");
}

Refusals checkGuards(const Plan& plan, const AllowedActions& allowed) {
    Refusals refusals;
    if (plan.errored()) {
        refusals.emplace_back("The plan errored, so it is partial and cannot be applied.");
    }
    if (!allowed) {
        return refusals;
    }
    std::map<std::string, std::vector<std::string>> offenders;
    const auto check = [&](std::string_view word, std::string_view address) {
        if (word != "no-op" && word != "read" && !allowed->contains(std::string(word))) {
            offenders[isKnownAction(word) ? concat("The action ", word) : "An unfamiliar action"].push_back(
                printable(address));
        }
    };
    for (const ResourceChange& entry : plan.changes()) {
        const json::Value actions = entry.change.raw()["actions"];
        if (!actions.isArray() || actions.size() == 0) {
            check("", entry.address);
        }
        for (const json::Value action : actions) {
            check(action.text(), entry.address);
        }
    }
    const json::Value invocations = plan["action_invocations"];
    if (!invocations.isContainer() && invocations.isSet()) {
        check("", "action_invocations");
    }
    for (const json::Value invocation : invocations) {
        check("invoke", invocation["address"].text());
    }
    if (std::ranges::all_of(*allowed, [](const std::string& word) { return word == "no-op" || word == "read"; })) {
        for (const Change& output : plannedOutputs(plan)) {
            offenders["An output change"].push_back(printable(concat("output.", output.raw().key())));
        }
    }
    for (const auto& [what, addresses] : offenders) {
        refusals.push_back(fmt::format("{} is not allowed: {}.", what, listed(addresses, mostAddressesNamed)));
    }
    return refusals;
}

} // namespace plandiff
