// How a report's differing resources spread over modules and types.
#pragma once

#include "core/present/report.h"

#include <string>
#include <vector>

namespace plandiff::ui {

struct Tally {
    std::string name;
    std::size_t changes = 0;
    std::size_t context = 0;
};

/// Largest first.
struct Tallies {
    std::vector<Tally> modules;
    std::vector<Tally> types;
};

Tallies talliesOf(const Report& report);

} // namespace plandiff::ui
