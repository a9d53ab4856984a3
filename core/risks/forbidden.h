// What a plan does that the rules forbid.
#pragma once

#include "core/plan/plan.h"
#include "core/rules/rule.h"

namespace plandiff {

/// One resource that one rule refuses. It holds no value, and borrows nothing.
struct Breach {
    enum class Kind : std::uint8_t { Action, Risk };

    std::string address;
    Kind kind = Kind::Action;
    std::string what; ///< the action or the risk, as a rules file spells it
    std::string reason;
    std::size_t line = 0; ///< of the rule
    std::string unit;     ///< in the report of a whole folder
};

/// Actions come first, and then risks. `expected` rules have no say. Some risks show only beside an
/// `earlier` plan, as a dropped `prevent_destroy` does.
std::vector<Breach> findBreaches(const Plan& plan, const Rules& rules, const Plan* earlier = nullptr);

/// A printable sentence for each rule and action or risk.
std::vector<std::string> breachesInWords(const std::vector<Breach>& breaches);

} // namespace plandiff
