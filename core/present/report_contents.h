// A whole comparison as masked rows: the only way that plan text leaves core.
#pragma once

#include "core/compare/verdict.h"
#include "core/fingerprint/order_rules.h"
#include "core/present/row.h"
#include "core/rules/forbidden.h"
#include "core/triage/overview.h"

namespace plandiff {

struct PlanSummary {
    std::string name;
    std::string tool;              ///< "Terraform 1.15.5"
    std::string stableFingerprint; ///< empty for a saved plan that was read directly
    std::string strictFingerprint; ///< only if ExplainOptions asks for it
    ActionCounts actions;
    std::string timestamp; ///< when it was made, in RFC 3339; empty before Terraform 1.5
};

struct OrderItem {
    OrderClass orderClass = OrderClass::Hint;
    Path path;
};

struct CalloutItem {
    std::optional<std::string> address;
    Path path;
    std::shared_ptr<const Advice> advice;
};

/// What the top of a report says below its headline.
struct Answers {
    Overview::Edits edits = Overview::Edits::Differ;
    Relation relation;
    /// "the code, var.build; the left plan was applied". Empty if the plans are the same.
    std::string whatChanged;
    /// "2 update, 1 replace; both destroy aws_instance.web".
    std::string whatBothDo;
    std::size_t newlyDestroyed = 0; ///< by the right plan, and not by the left
};

struct RulesOutcome {
    Verdict verdict = Verdict::Identical; ///< on what the rules do not expect
    std::size_t expected = 0;             ///< how many differences they do
    /// By their lines in the file.
    std::vector<std::size_t> unused;
    std::vector<std::size_t> expired;
};

/// A difference that only saved plans hold.
struct SavedItem {
    std::string kind; ///< "source", "provider-version"
    std::string label;
    PerSide<std::string> texts;
};

struct Report {
    Verdict verdict = Verdict::Identical;
    /// "Planned changes differ: 3 resources, 1 newly destroyed. 1 flip-flop."
    std::string headline;
    PerSide<PlanSummary> plans;
    /// Sentences that qualify the whole report, such as why all values are hidden.
    std::vector<std::string> notices;
    /// One row for each Group that has anything, in the order of the enum, with a row for each thing that differs
    /// directly under it. The most important comes first.
    std::vector<Row> groups;

    /// Flat lists for programs. Unlike rows, these hold addresses and keys unescaped, and fold nothing.
    std::vector<PerSide<std::optional<std::string>>> resources;
    std::vector<OrderItem> order;
    std::vector<CalloutItem> callouts;

    /// The same groups as a person reads them: ranked by consequence, with what repeats folded.
    std::vector<Row> review;
    Answers answers;
    /// From `describe`: there is no verdict and no left plan, and only the right cells are filled.
    bool isOfOnePlan = false;
    /// With rules, the headline and the answers are about what they do not expect.
    std::optional<RulesOutcome> rules;
    /// If both are saved plans.
    std::optional<std::vector<SavedItem>> saved;
    /// What the right plan, or the one plan, does that the rules forbid.
    std::vector<Breach> forbidden;
};

/// The verdict, but for what rules expect.
inline Verdict unexpectedVerdict(const Report& report) {
    return report.rules ? report.rules->verdict : report.verdict;
}

/// What a report's symbol and colour go by: no green tick stands above a difference in the sources.
inline Verdict verdictToShow(const Report& report) {
    return !differs(unexpectedVerdict(report)) && report.saved && !report.saved->empty() ? Verdict::ContextDiffers
                                                                                         : unexpectedVerdict(report);
}

/// The review, or else the groups of a report that a program put together itself.
inline const std::vector<Row>& rowsToRead(const Report& report) {
    return report.review.empty() ? report.groups : report.review;
}

} // namespace plandiff
