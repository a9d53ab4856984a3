#include "core/compare/sections.h"

#include "core/base/text.h"
#include "core/json/canonical.h"

namespace plandiff {
namespace {

std::string invocationKey(json::Value entry) {
    const json::Value invocation = invocationIn(entry);
    return concat(addressKey(invocation), json::canonical(invocation["lifecycle_action_trigger"]),
                  json::canonical(invocation["invoke_action_trigger"]));
}

std::string checkName(json::Value check) {
    return std::string(check["address"]["to_display"].text());
}

} // namespace

Findings compareVariables(const ValuePair& variables) {
    Findings findings;
    for (const ValuePair& pair : differingMembers(variables)) {
        const std::string name(either(pair).key());
        Finding& finding = findings.emplace_back(Finding{.topic = Topic::Variable, .name = "var." + name, .raw = pair});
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
        const std::string address(either(pair)["address"].text());
        Finding& finding =
            findings.emplace_back(Finding{.topic = Topic::Invocation, .name = address, .raw = pair, .planned = true});
        const Scope scope{Scope::Kind::Resource, address};
        const FourValues values = perSide([&](Side side) {
            const PlanValue item(pair[side]["config_values"], pair[side]["config_unknown"],
                                 pair[side]["config_sensitive"]);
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
        Finding finding{.topic = Topic::Check, .name = checkName(either(pair)), .raw = pair};
        finding.compareOtherMembers(pair, {"address", "instances"});
        for (const ValuePair& instances : differingEntries(memberOf(pair, "instances"), checkName)) {
            // A check with one instance gives it the same name and the same status.
            if (checkName(either(instances)) == finding.name) {
                finding.compareOtherMembers(instances, {"address", "status"});
            } else {
                Finding instance{.topic = Topic::Check, .name = checkName(either(instances)), .raw = instances};
                instance.compareOtherMembers(instances, {"address"});
                findings.push_back(std::move(instance));
            }
        }
        findings.push_back(std::move(finding));
    }
    return findings;
}

Findings compareHints(const ValuePair& hints) {
    Findings findings;
    for (const ValuePair& pair : differingEntries(hints, json::canonical)) {
        findings.push_back({.topic = Topic::Hint, .name = std::string(either(pair)["resource"].text()), .raw = pair});
    }
    return findings;
}

Finding compareGenerically(const ValuePair& section) {
    const std::string_view key = either(section).key();
    Finding finding{.name = std::string(key), .raw = section};
    const bool isFlag = isOneOf(key, {"applyable", "complete", "errored", "format_version", "terraform_version"});
    finding.compare({}, {isFlag ? Scope::Kind::Structure : Scope::Kind::Data, finding.name}, section);
    return finding;
}

} // namespace plandiff
