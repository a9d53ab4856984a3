// A command's inputs and its output.
#pragma once

#include "app/cli/arguments.h"
#include "app/cli/cli.h"
#include "core/base/per_side.h"
#include "core/rules/rule.h"

namespace plandiff::cli {

/// One line on standard error.
void tell(const Console& console, std::string_view message);

class Files {
public:
    /// Throws Error if standard input is named twice.
    Files(const Arguments& arguments, const Console& console);

    /// These two may run on several threads at once.
    Source read(const std::string& path) const;
    PlanPtr load(const std::string& path) const;

    /// Loads the command's only plan, and tells what was skipped in it.
    PlanPtr plan() const;
    PerSide<PlanPtr> pair() const;
    RulesPtr rules() const;
    void tellNotices(const NormalizedPlan& plan) const;
    std::optional<std::string> key() const;

    /// To standard output. Throws Error if that fails.
    void print(std::string_view text) const;
    /// To the file named with -o, or else to standard output.
    void deliver(std::string_view text) const;

private:
    const Arguments& m_arguments;
    const Console& m_console;
    std::vector<std::filesystem::path> m_inputs;
};

} // namespace plandiff::cli
