// What the window needs from the program around it. Running other programs is not the ui library's business.
#pragma once

#include "core/input/reader.h"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace plandiff::ui {

/// The command that the user agreed to run on a saved plan.
struct Conversion {
    std::string tool;
    std::filesystem::path folder;
};

struct Services {
    std::function<Converter(const Conversion&)> converter;
    std::function<std::vector<std::string>()> installedTools;
};

} // namespace plandiff::ui
