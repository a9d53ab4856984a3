// How a report's differing resources spread over modules and types.
#pragma once

#include "core/review/report.h"

#include <map>
#include <string>
#include <vector>

namespace plandiff::ui {

struct ResourceCount {
    std::string name;
    std::size_t changes = 0;
    std::size_t context = 0;
};

/// Largest first.
struct Breakdown {
    std::vector<ResourceCount> modules;
    std::vector<ResourceCount> types;
};

using CountByName = std::map<std::string, ResourceCount>;

std::vector<ResourceCount> largestFirst(const CountByName& counts);
Breakdown breakdownOf(const Report& report);

} // namespace plandiff::ui
