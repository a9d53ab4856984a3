// A command's inputs and its output.
#pragma once

#include "app/cli/arguments.h"
#include "app/cli/cli.h"
#include "core/base/per_side.h"
#include "core/rules/rule.h"
#include "core/units/plan_folder.h"

namespace plandiff::cli {

/// One line on standard error.
void tell(const Console& console, std::string_view message);

/// Or a zip with several plans.
bool isFolder(const std::string& path);

class Files {
public:
    /// Throws Error if standard input is named twice.
    Files(const Arguments& arguments, const Console& console);

    /// Whether a saved plan that no tool can convert is read directly.
    enum class Fallback { None, ReadDirectly };

    /// This and the loader may run on several threads at once.
    Source read(const std::string& path, Reading reading = Reading::Copy) const;
    /// A plan of a folder is converted where it lies, unless --chdir names another place.
    PlanLoader loader(Side side, Fallback fallback, bool isInFolder = false) const;

    // These tell what was skipped in each plan.
    PlanPtr plan(Fallback fallback = Fallback::None) const;
    PerSide<PlanPtr> pair() const;
    RulesPtr rules() const;

    std::optional<std::string> key() const;

    /// To standard output. Throws Error if that fails.
    void print(std::string_view text) const;
    /// To the file named with -o, or else to standard output. Throws Error rather than replace an input or any plan.
    void deliver(std::string_view text) const;
    bool deliversToStandardOutput() const;
    /// What the file named with -o holds now, unless it is missing or empty.
    std::optional<Source> formerOutput() const;

private:
    Source readPlan(Side side) const;
    bool isInput(const std::filesystem::path& file) const;
    void tellNotices(const NormalizedPlan& plan) const;

    const Arguments& m_arguments;
    const Console& m_console;
    std::vector<std::filesystem::path> m_inputs;
    mutable PerSide<Source> m_mapped;
};

} // namespace plandiff::cli
