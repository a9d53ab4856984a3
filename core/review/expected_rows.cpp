#include "core/review/expected_rows.h"

#include "core/base/unicode.h"
#include "core/review/subject_rows.h"

#include <set>

namespace plandiff {
namespace {

constexpr std::size_t mostExpectedListed = 5; // more would take the room of what is not expected

std::size_t leafCountOf(const ValueDiff& node) {
    std::size_t count = node.kind == ValueDiff::Kind::Inside ? 0 : 1;
    for (const ValueDiff& child : node.children) {
        count += leafCountOf(child);
    }
    return count;
}

/// Drift and the states say again what a change has said, and are not counted.
std::size_t differencesIn(const Findings& findings) {
    std::set<std::string_view> named;
    std::size_t count = 0;
    for (const Finding& finding : findings) {
        count += named.insert(finding.name).second ? leafCountOf(finding.details.front().diff) : 0;
    }
    return count;
}

/// Each value is named in full, as `aws_db_instance.db latest_restorable_time`.
void addExpectedValues(const MaskedPlansPtr& masked, const Findings& findings, Rows& values) {
    std::set<std::string> named;
    for (Row& subject : subjectRows(masked, findings, {.areOfOnePlan = masked->isOfOnePlan})) {
        const bool repeats = !named.insert(subject.name).second;
        Rows own = subject.kind == RowKind::Attribute ? Rows{subject} : std::move(subject.children);
        for (Row& value : own) {
            if (value.kind == RowKind::Attribute) {
                value.name = value.topic || value.name.empty() ? subject.name : concat(subject.name, " ", value.name);
                value.address = subject.address;
                value.topic = Topic::Other;
                value.onRequest = repeats;
                value.notes.clear();
                values.push_back(std::move(value));
            }
        }
    }
}

/// `rules` have one reason.
Row reasonRow(const MaskedPlansPtr& masked, const std::vector<const Rule*>& rules, const Expected& expected) {
    Row row{.kind = RowKind::Subject, .name = printable(rules.front()->reason)};
    Note names{Say::Holds};
    for (const Rule* rule : rules) {
        addExpectedValues(masked, expected.byRule.at(rule), row.children);
        row.count += differencesIn(expected.byRule.at(rule));
        names.names.push_back(rule->inWords());
    }
    if (row.count > mostExpectedListed) {
        row.kind = RowKind::Fold;
        row.fold = Fold::Rule;
        row.notes.push_back(std::move(names));
    }
    return row;
}

std::vector<const Rule*> rulesAtLines(const Rules& rules, const std::vector<std::size_t>& lines) {
    std::vector<const Rule*> found;
    for (const Rule& rule : rules.list) {
        if (std::ranges::binary_search(lines, rule.line)) {
            found.push_back(&rule);
        }
    }
    return found;
}

std::string nameOfIdleRule(const Rule& rule, bool hasExpired) {
    return concat(rule.inWords(), " (line ", std::to_string(rule.line), hasExpired ? ", until " + rule.until : "", ")");
}

} // namespace

RulesOutcome outcomeOf(const Expected& expected, const Rules& rules, std::string_view today) {
    RulesOutcome outcome{.expected = expected.following.size()};
    for (const auto& [rule, findings] : expected.byRule) {
        outcome.expected += differencesIn(findings);
    }
    for (const Rule& rule : rules.list) {
        if (!expected.used.contains(&rule)) {
            (rule.hasExpired(today) ? outcome.expired : outcome.unused).push_back(rule.line);
        }
    }
    return outcome;
}

Notes idleRuleNotices(const Rules& rules, const RulesOutcome& outcome) {
    Notes notices;
    for (const bool haveExpired : {true, false}) {
        Note notice{haveExpired ? Say::ExpiredRules : Say::UnusedRules, {printable(rules.name)}};
        for (const Rule* rule : rulesAtLines(rules, haveExpired ? outcome.expired : outcome.unused)) {
            notice.names.push_back(nameOfIdleRule(*rule, haveExpired));
        }
        if (notice.names.size() > 1) {
            notices.push_back(std::move(notice));
        }
    }
    return notices;
}

Row expectedGroup(const MaskedPlansPtr& masked, const Expected& expected, const Rules& rules,
                  const RulesOutcome* idle) {
    std::map<std::string_view, std::vector<const Rule*>> byReason;
    for (const auto& [rule, findings] : expected.byRule) {
        byReason[rule->reason].push_back(rule);
    }
    Rows rows;
    std::size_t count = expected.following.size();
    for (const auto& [reason, alike] : byReason) {
        count += rows.emplace_back(reasonRow(masked, alike, expected)).count;
    }
    if (!expected.following.empty()) {
        rows.push_back(foldOf(Fold::CoveredByRules, subjectRows(masked, expected.following, {})));
    }
    for (const bool haveExpired : idle != nullptr ? std::vector{true, false} : std::vector<bool>()) {
        Rows listed;
        for (const Rule* rule : rulesAtLines(rules, haveExpired ? idle->expired : idle->unused)) {
            listed.push_back({.kind = RowKind::Subject,
                              .name = nameOfIdleRule(*rule, haveExpired),
                              .notes = {{Say::Reason, {printable(rule->reason)}}}});
        }
        if (listed.size() > mostExpectedListed) {
            rows.push_back(foldOf(haveExpired ? Fold::ExpiredRules : Fold::UnusedRules, std::move(listed)));
        }
    }
    Row group = makeGroup(Group::Expected, count, std::move(rows));
    group.notes.push_back({Say::ByRules, {printable(rules.name)}});
    return group;
}

} // namespace plandiff
