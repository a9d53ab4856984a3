// A whole comparison as masked rows: the only way that plan text leaves core.
#pragma once

#include "core/compare/verdict.h"
#include "core/fingerprint/order_rules.h"
#include "core/present/row.h"

namespace plandiff {

struct PlanSummary {
    std::string name;
    std::string tool; ///< "Terraform 1.15.5"
    std::string stableFingerprint;
    std::string strictFingerprint; ///< only if ExplainOptions asks for it
    ActionCounts actions;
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

struct Report {
    Verdict verdict = Verdict::Identical;
    /// "Planned changes differ: 3 resources, 1 newly destroyed. 1 flip-flop."
    std::string headline;
    PerSide<PlanSummary> plans;
    /// Sentences that qualify the whole report, such as why all values are hidden.
    std::vector<std::string> notices;
    /// One row for each Group that has anything, in the order of the enum. Within a group the most important
    /// row comes first.
    std::vector<Row> groups;

    /// Flat lists for programs. Unlike rows, these hold addresses and keys unescaped, and fold nothing.
    std::vector<PerSide<std::optional<std::string>>> resources;
    std::vector<OrderItem> order;
    std::vector<CalloutItem> callouts;
};

} // namespace plandiff
