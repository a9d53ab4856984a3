// Which lists of a plan have no meaningful order, and the plan with those sorted. Fingerprints hash this form
// and the comparison reads it, so the two cannot disagree.
#pragma once

#include "core/fingerprint/scheme.h"
#include "core/json/document.h"
#include "core/plan/path.h"

#include <vector>

namespace plandiff {

enum class OrderClass { Hint, Exporter };

constexpr std::string_view nameOf(OrderClass orderClass) {
    return orderClass == OrderClass::Hint ? "hint" : "exporter";
}

/// A list of two or more elements that a rule covers.
struct SortedList {
    OrderClass orderClass = OrderClass::Hint;
    Path path;                ///< in the file
    std::uint64_t identity{}; ///< the same in another plan, even if the lists around this one are in another order
    std::string_view owner;   ///< the address of the nearest resource or module around it
    json::Value asWritten;    ///< in the file's order, but with inner lists sorted
    json::Value sorted;
};

struct Normalized {
    json::Value root;
    std::vector<SortedList> lists;
};

json::Value withoutTimestamp(json::Document& document);

/// Sorts the lists that `scheme` covers. The result shares everything else with `root`.
Normalized normalize(json::Document& document, json::Value root, Scheme scheme);

} // namespace plandiff
