#include "core/present/rule_drafts.h"

#include "core/compare/comparison.h"
#include "core/present/finding_rows.h"
#include "core/present/value_site.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

bool isTime(const PlanValue& value) {
    return matchesPattern("20*-*-*T*:*:*", value.value().text()) &&
           value.value().text().size() <= std::string_view("2026-01-01T00:00:00.000000000+00:00").size();
}

/// `arn:aws:sts::1:assumed-role/ci/job-7` ends in the session. Another role is no noise.
bool differsOnlyInSession(const ValueDiff& node) {
    const auto stems = each(node.values, [](const Transition& own) {
        const std::string_view text = own.after.value().text();
        return text.substr(0, text.rfind('/'));
    });
    return stems.left == stems.right;
}

std::optional<std::string> whyItMoves(const Finding& finding, const ValueDiff& node) {
    const auto hasCause = [&](Cause::Kind kind) { return std::ranges::count(node.causes, kind, &Cause::kind) > 0; };
    if (hasCause(Cause::Kind::Configuration) || hasCause(Cause::Kind::Variable) || node.path.empty()) {
        return std::nullopt;
    }
    if (hasCause(Cause::Kind::PlanTime)) {
        return "It is the time of each plan";
    }
    if (finding.isDataSource && node.known.is(Role::EndsInSession) && differsOnlyInSession(node)) {
        return std::string(node.known.reason(Role::EndsInSession));
    }
    const bool isUntouched = finding.topic == Topic::Resource && !onEitherSide([&](Side side) {
                                 return node.values[side].changes() || node.written(side) != Writes::Nothing;
                             });
    if ((isUntouched || finding.isDataSource) && node.known.is(Role::Moves)) {
        return std::string(node.known.reason(Role::Moves));
    }
    const bool isClock =
        (isUntouched || finding.isDataSource) && isTime(node.values.left.after) && isTime(node.values.right.after);
    // These times are those of something that somebody did.
    const std::string name = lowerCased(formatPath(node.path));
    const bool recordsAnEdit = std::ranges::any_of(std::array{"creat", "modif", "updat", "launch", "chang"},
                                                   [&](const char* word) { return contains(name, word); });
    return isClock && !recordsAnEdit ? std::optional("It is a time that moves by itself") : std::nullopt;
}

std::string forAllInstances(const Address& address) {
    std::string pattern;
    for (const AddressStep& step : address.modules) {
        pattern += concat("module.", step.name, step.key.empty() ? "." : "[*].");
    }
    return concat(pattern, address.resource, address.key.empty() ? "" : "[*]");
}

} // namespace

std::vector<Rule> suggestRules(const PerSide<PlanPtr>& plans, const Job& job) {
    const Comparison comparison = comparePlans(plans, nullptr, job);
    if (comparison.relation.kind == Relation::Kind::TwoStates) {
        return {};
    }
    const auto masked = std::make_shared<const MaskedPlans>(plans, nullptr);
    std::vector<Rule> rules;
    std::set<std::pair<std::string, std::string>> known;
    for (const auto& [finding, row, nodes] : findingRows(masked, comparison.findings, job)) {
        const std::optional<Address> address = finding->isInBoth() ? parseAddress(finding->name) : std::nullopt;
        for (std::size_t i = 0; address && i < nodes.size() && finding->actions().left == finding->actions().right;
             ++i) {
            const std::optional<std::string> reason = whyItMoves(*finding, *nodes[i]);
            if (std::optional<Rule> rule = reason ? ruleFor(row.children[i]) : std::nullopt;
                rule && known.emplace(forAllInstances(*address), rule->path).second) {
                rules.push_back({.address = forAllInstances(*address), .path = rule->path, .reason = *reason});
            }
        }
    }
    return rules;
}

std::optional<Rule> ruleFor(const Row& row) {
    const bool isDifference = (row.group == Group::Changes || row.group == Group::Context) && !row.isSame;
    if (isDifference && row.kind == RowKind::Fold && hasCells(row) && !row.path.empty() && !row.children.empty()) {
        const Row& member = row.children.front();
        std::optional<Rule> rule =
            ruleFor(member.kind == RowKind::Subject && !member.children.empty() ? member.children.front() : member);
        if (rule && member.kind == RowKind::Subject) {
            rule->address.assign(1, '*');
        }
        return rule;
    }
    if (!isDifference || !row.source || (row.kind != RowKind::Attribute && row.kind != RowKind::Branch)) {
        return std::nullopt;
    }
    const RowSource* root = row.source.get();
    while (root->parent) {
        root = root->parent.get();
    }
    const Rule rule{.address = root->ruleAddress, .path = std::string(trimmed(row.source->site.label))};
    return !rule.address.empty() && parseRulePath(rule.path) ? std::optional(rule) : std::nullopt;
}

std::vector<std::string> widerAddresses(std::string_view address) {
    std::vector<std::string> addresses{std::string(address)};
    const bool isNamed = address.starts_with("var.") || address.starts_with("output.");
    if (const std::optional<Address> parsed = isNamed ? std::nullopt : parseAddress(address)) {
        addresses.insert(addresses.end(),
                         {forAllInstances(*parsed),
                          concat("*", parsed->resource.substr(0, parsed->resource.rfind('.')), ".*"), "*"});
    }
    addresses.erase(std::ranges::unique(addresses).begin(), addresses.end());
    return addresses;
}

} // namespace plandiff
