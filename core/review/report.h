// A whole review as masked rows: the only way that plan text leaves core.
#pragma once

#include "core/causes/root_kind.h"
#include "core/compare/verdict.h"
#include "core/fingerprint/order_rules.h"
#include "core/review/advice.h"
#include "core/review/overview.h"
#include "core/review/stake.h"
#include "core/risks/forbidden.h"

namespace plandiff {

struct MaskedPlans;

struct PlanSummary {
    std::string name;
    std::string tool;              ///< "Terraform 1.15.5"
    std::string stableFingerprint; ///< empty for a saved plan that was read directly
    std::string strictFingerprint; ///< only if ExplainOptions asks for it
    ActionCounts actions;
    std::string timestamp; ///< when it was made, in RFC 3339; empty before Terraform 1.5
    std::size_t units = 0; ///< of a folder, which has no tool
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

struct CauseItem {
    CauseKind kind = CauseKind::Unexplained;
    std::string subject;
    std::string argument;
    std::string file;
    std::size_t line = 0;
    std::vector<std::string> resources;
    std::vector<std::string> outputs;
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
    SavedDifference::Kind kind = SavedDifference::Kind::Source;
    std::string label;
    PerSide<std::string> texts;
};

struct Report {
    Verdict verdict = Verdict::Identical;
    /// From `describe`: there is no verdict and no left plan, and only the right cells are filled.
    bool isOfOnePlan = false;
    PerSide<PlanSummary> plans;
    /// With rules, it is about what they do not expect.
    Overview overview;
    /// What qualifies the whole report, such as why all values are hidden.
    Notes notices;
    /// A row for each Group that has anything, in the order of the enum: ranked by consequence, with repeats folded.
    Rows review;

    /// Flat lists for programs. Unlike rows, these hold addresses and keys unescaped, and fold nothing.
    std::vector<PerSide<std::optional<std::string>>> resources;
    std::vector<OrderItem> order;
    std::vector<CalloutItem> callouts;
    std::vector<RiskItem> risks;
    std::vector<CauseItem> causes;
    std::optional<RulesOutcome> rules;
    /// If both are saved plans.
    std::optional<std::vector<SavedItem>> saved;
    /// What the right plan, or the one plan, does that the rules forbid.
    std::vector<Breach> forbidden;
    /// What `sourceText` works from.
    std::shared_ptr<const MaskedPlans> masked;
};

/// The verdict, but for what rules expect.
inline Verdict unexpectedVerdict(const Report& report) {
    return report.rules ? report.rules->verdict : report.verdict;
}

/// Any difference in the sources counts, even in a comment.
inline Verdict verdictToShow(const Report& report) {
    return !differs(unexpectedVerdict(report)) && report.saved && !report.saved->empty() ? Verdict::ContextDiffers
                                                                                         : unexpectedVerdict(report);
}

/// What a report's symbol and colour go by: no green tick stands above what the rules forbid.
inline Verdict signalOf(const Report& report) {
    return report.forbidden.empty() ? verdictToShow(report) : Verdict::ChangesDiffer;
}

/// The differences with nothing folded: each resource directly under its group, and each value directly under that.
Rows flatRows(const Report& report);

/// All but the rows and the lists, so with no value in it.
Report withoutRows(const Report& report);

/// With nothing that keeps the plans alive: all that a report can print is loaded, and no row reveals.
Report detached(Report report);

} // namespace plandiff
