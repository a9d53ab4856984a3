#include "core/review/rule_drafts.h"

#include "core/causes/causes.h"
#include "core/compare/comparison.h"
#include "core/review/value_rows.h"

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

std::optional<std::string> whyItMoves(const Finding& finding, const ValueDiff& node, const Causes& causes) {
    if (causes.has(node, CauseKind::Code) || causes.has(node, CauseKind::Variable) || node.path.empty()) {
        return std::nullopt;
    }
    if (causes.has(node, CauseKind::Outside, CauseBasis::Clock)) {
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

std::string rulePathOf(const RowSource& source) {
    if (!source.parent) {
        return {};
    }
    return rulePathOf(*source.parent) + (source.suitsRules ? source.name.substr(source.parent->name.size()) : "[*]");
}

std::optional<Rule> ruleAt(const RowSource& source) {
    const Scope& scope = source.owner->scope;
    if (!source.owner->isMainValue || (scope.kind != Scope::Kind::Resource && scope.kind != Scope::Kind::Variable &&
                                       scope.kind != Scope::Kind::Output)) {
        return std::nullopt;
    }
    const std::string_view prefix =
        scope.kind == Scope::Kind::Resource ? "" : (scope.kind == Scope::Kind::Variable ? "var." : "output.");
    const Rule rule{.address = concat(prefix, scope.name), .path = std::string(trimmed(rulePathOf(source)))};
    return parseRulePath(rule.path) ? std::optional(rule) : std::nullopt;
}

/// Of a branch, or of one edit in many places.
std::optional<Rule> ruleForSeveral(const Row& row) {
    const Row* value = &row;
    while (value->kind != RowKind::Attribute && !value->children.empty()) {
        value = &value->children.front();
    }
    const RowSource* source = value->source.get();
    while (row.kind == RowKind::Branch && source != nullptr && trimmed(source->name).size() > row.name.size()) {
        source = source->parent.get();
    }
    std::optional<Rule> rule = source != nullptr ? ruleAt(*source) : std::nullopt;
    if (rule && row.children.front().kind == RowKind::Subject) {
        rule->address.assign(1, '*');
    }
    return rule;
}

} // namespace

std::vector<Rule> suggestRules(const PerSide<PlanPtr>& plans, const Job& job) {
    const Comparison comparison = comparePlans(plans, nullptr, job);
    if (comparison.relation.kind == Relation::Kind::TwoStates) {
        return {};
    }
    const auto masked = std::make_shared<const MaskedPlans>(plans, nullptr);
    const Causes causes = findCauses(masked->plans, comparison, job);
    std::vector<Rule> rules;
    std::set<std::pair<std::string, std::string>> known;
    for (const Finding& finding : comparison.findings) {
        const std::optional<Address> address = finding.isInBoth() ? parseAddress(finding.name) : std::nullopt;
        const Detail* values = finding.mainDetail();
        if (!address || values == nullptr || finding.actions().left != finding.actions().right) {
            continue;
        }
        Rows rows;
        addValueRows(sourceOfDetail(masked, *values, finding.changes), values->diff, rows,
                     [&](Row& row, const ValueDiff& node, const ValueDiff*) {
                         const std::optional<std::string> reason =
                             node.isConsequence ? std::nullopt : whyItMoves(finding, node, causes);
                         if (std::optional<Rule> rule = reason ? ruleFor(row) : std::nullopt;
                             rule && known.emplace(forAllInstances(*address), rule->path).second) {
                             rules.push_back(
                                 {.address = forAllInstances(*address), .path = rule->path, .reason = *reason});
                         }
                     });
    }
    return rules;
}

std::optional<Rule> ruleFor(const Row& row) {
    if ((row.group != Group::Changes && row.group != Group::Context) || row.isSame) {
        return std::nullopt;
    }
    if (row.fold == Fold::SameEdit || row.kind == RowKind::Branch) {
        return ruleForSeveral(row);
    }
    return row.source && row.kind == RowKind::Attribute ? ruleAt(*row.source) : std::nullopt;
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
