#include "core/compare/sections.h"

#include "core/base/text.h"
#include "core/json/canonical.h"

namespace plandiff {
namespace {

std::string invocationKey(json::Value entry) {
    const Invocation invocation{invocationIn(entry)};
    return concat(addressKey(invocation.raw), json::canonical(invocation.lifecycleTrigger()),
                  json::canonical(invocation.invokeTrigger()));
}

std::string checkName(json::Value check) {
    return std::string(Check{check}.name());
}

} // namespace

Findings compareVariables(const ValuePair& variables) {
    Findings findings;
    for (const ValuePair& pair : differingMembers(variables)) {
        const std::string name(either(pair).key());
        Finding& finding = findings.emplace_back(findingOf(Topic::Variable, "var." + name, pair));
        const bool wellFormed =
            (pair.left.isObject() || !pair.left.exists()) && (pair.right.isObject() || !pair.right.exists());
        finding.compare({}, {Scope::Kind::Variable, name}, wellFormed ? memberOf(pair, "value") : pair);
        finding.compareOtherMembers(pair, {"value"});
    }
    return findings;
}

Findings compareInvocations(const ValuePair& invocations) {
    Findings findings;
    for (const ValuePair& entries : differingEntries(invocations, invocationKey)) {
        const ValuePair pair{invocationIn(entries.left), invocationIn(entries.right)};
        const Invocation invocation{either(pair)};
        const std::string address(invocation.address());
        Finding& finding = findings.emplace_back(findingOf(Topic::Invocation, address, pair));
        finding.planned = true;
        finding.invocation = invocation;
        const Scope scope{Scope::Kind::Resource, address};
        const FourValues values = perSide([&](Side side) {
            const PlanValue item = Invocation{pair[side]}.arguments();
            return Transition{item, item};
        });
        if (std::optional<ValueDiff> diff = diffValues(values, {.attributes = true})) {
            finding.details.push_back({{}, scope, std::move(*diff), {}});
        }
        if (onBothSides(pair)) {
            finding.compareOtherMembers(pair, {"config_values", "config_unknown", "config_sensitive"});
        }
        if (!either(pair).is(either(entries))) {
            finding.compareOtherMembers(entries, {"action_invocation"});
        }
    }
    return findings;
}

Findings compareChecks(const ValuePair& checks) {
    Findings findings;
    for (const ValuePair& pair : differingEntries(checks, checkName)) {
        Finding finding = findingOf(Topic::Check, checkName(either(pair)), pair);
        finding.isSection = finding.name.starts_with("check.");
        finding.compareOtherMembers(pair, {"address", "instances"});
        const std::size_t earlier = findings.size();
        for (const ValuePair& instances : differingEntries(memberOf(pair, "instances"), checkName)) {
            // A check with one instance gives it the same name and the same status.
            if (checkName(either(instances)) == finding.name) {
                finding.compareOtherMembers(instances, {"address", "status"});
            } else {
                Finding instance = findingOf(Topic::Check, checkName(either(instances)), instances);
                instance.compareOtherMembers(instances, {"address"});
                findings.push_back(std::move(instance));
            }
        }
        const bool onlyInstancesDiffer = findings.size() > earlier && finding.details.empty() && onBothSides(pair);
        if (!onlyInstancesDiffer) {
            findings.push_back(std::move(finding));
        }
    }
    return findings;
}

Findings failedChecksOf(json::Value checks) {
    Findings findings;
    for (const json::Value check : checks) {
        for (const json::Value instance : Check{check}.instances()) {
            if (Check{instance}.hasFailed()) {
                Finding& finding = findings.emplace_back(findingOf(Topic::Check, checkName(instance), {{}, instance}));
                finding.isSection = finding.name.starts_with("check.");
                finding.compareOtherMembers({{}, instance}, {"address"});
                finding.dropLeftSide();
            }
        }
    }
    return findings;
}

Findings compareHints(const ValuePair& hints) {
    Findings findings;
    for (const ValuePair& pair : differingEntries(hints, json::canonical)) {
        const Hint hint{either(pair)};
        findings.emplace_back(findingOf(Topic::Hint, std::string(hint.resource()), pair)).hint = hint;
    }
    return findings;
}

Finding compareGenerically(const ValuePair& section) {
    const std::string_view key = either(section).key();
    Finding finding = findingOf(Topic::Other, std::string(key), section);
    const bool isFlag = isOneOf(key, {"applyable", "complete", "errored", "format_version", "terraform_version"});
    finding.compare({}, {isFlag ? Scope::Kind::Structure : Scope::Kind::Data, finding.name}, section);
    return finding;
}

} // namespace plandiff
