#include "core/present/expected_group.h"

#include "core/base/unicode.h"
#include "core/present/finding_rows.h"
#include "core/present/groups.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostExpectedListed = 5; // more would take the room of what is not expected

void addValues(const Row& parent, const Row& subject, std::vector<Row>& values) {
    for (const Row& child : parent.children) {
        if (child.kind == RowKind::Attribute) {
            Row& value = values.emplace_back(child);
            value.label =
                concat(subject.label, subject.topic == Topic::Output && child.path.empty() ? "" : " " + child.label);
            value.address = subject.address;
            value.topic = Topic::Other; // its label is whole
        } else {
            addValues(child, subject, values);
        }
    }
}

void addFindings(const MaskedPlansPtr& masked, const Findings& findings, std::vector<Row>& values) {
    std::set<std::string_view> named;
    for (const FindingRow& entry : findingRows(masked, findings, {})) {
        const std::size_t first = values.size();
        if (entry.row.kind == RowKind::Attribute) {
            values.push_back(entry.row);
        }
        addValues(entry.row, entry.row, values);
        // Drift and the states say again what a change has said.
        const bool repeats = !named.insert(entry.finding->name).second;
        for (Row& value : std::span(values).subspan(first)) {
            value.onRequest = repeats;
            value.note.clear();
        }
    }
}

/// `rules` have one reason.
Row reasonRow(const MaskedPlansPtr& masked, const std::vector<const Rule*>& rules, const Expected& expected) {
    std::vector<Row> values;
    std::vector<std::string> names;
    for (const Rule* rule : rules) {
        addFindings(masked, expected.byRule.at(rule), values);
        names.push_back(rule->inWords());
    }
    const auto count = static_cast<std::size_t>(std::ranges::count(values, false, &Row::onRequest));
    Row row{.kind = RowKind::Subject,
            .label = printable(rules.front()->reason),
            .count = count,
            .children = std::move(values)};
    if (count > mostExpectedListed) {
        row.kind = RowKind::Fold;
        row.note = fmt::format("{}, by {}", counted(count, "difference"), listed(names, 2));
    }
    return row;
}

} // namespace

void nameIdleRules(const Rules& rules, const RulesOutcome& outcome, std::vector<Row>& rows,
                   std::vector<std::string>& notices) {
    for (const bool haveExpired : {true, false}) {
        std::vector<std::string> names;
        Row fold{.kind = RowKind::Fold};
        for (const Rule& rule : rules.list) {
            if (std::ranges::binary_search(haveExpired ? outcome.expired : outcome.unused, rule.line)) {
                names.push_back(fmt::format("{} (line {}{})", rule.inWords(), rule.line,
                                            haveExpired ? ", until " + rule.until : ""));
                fold.children.push_back(
                    {.kind = RowKind::Subject, .label = names.back(), .note = printable(rule.reason)});
            }
        }
        fold.count = names.size();
        fold.label = counted(fold.count, haveExpired ? "expired rule" : "unused rule");
        if (fold.count > 0) {
            notices.push_back(fmt::format("{} in {}{}: {}.", fold.label, printable(rules.name),
                                          haveExpired ? ", excusing nothing" : "", listed(names, mostExpectedListed)));
        }
        if (fold.count > mostExpectedListed) {
            rows.push_back(std::move(fold));
        }
    }
}

Row expectedGroup(const MaskedPlansPtr& masked, const Expected& expected, const ExplainOptions& options,
                  Report& report) {
    const Rules& rules = *options.rules;
    RulesOutcome& outcome = report.rules.emplace();
    std::vector<Row> rows;
    std::map<std::string_view, std::vector<const Rule*>> byReason;
    for (const auto& [rule, findings] : expected.byRule) {
        byReason[rule->reason].push_back(rule);
    }
    for (const auto& [reason, alike] : byReason) {
        outcome.expected += rows.emplace_back(reasonRow(masked, alike, expected)).count;
    }
    if (!expected.following.empty()) {
        Row& fold = rows.emplace_back(
            Row{.kind = RowKind::Fold,
                .label = counted(expected.following.size(), "more place") + " where the rules cover all that differs",
                .count = expected.following.size()});
        for (FindingRow& entry : findingRows(masked, expected.following, {})) {
            fold.children.push_back(std::move(entry.row));
        }
        outcome.expected += fold.count;
    }
    for (const Rule& rule : rules.list) {
        if (!expected.used.contains(&rule)) {
            (rule.hasExpired(options.today) ? outcome.expired : outcome.unused).push_back(rule.line);
        }
    }
    if (options.namesIdleRules) {
        nameIdleRules(rules, outcome, rows, report.notices);
    }
    Row group = makeGroup(Group::Expected, outcome.expected, std::move(rows));
    group.note = "by the rules in " + printable(rules.name);
    return group;
}

} // namespace plandiff
