#pragma once

#include "app/convert/show_json.h"
#include "core/fingerprint/scheme.h"
#include "core/report/render.h"

#include <optional>

namespace plandiff::cli {

enum class Command { Help, Diff, Fingerprint, Canonical, Summary, Approve, Verify, Show, SuggestRules };

enum class FailOn { New, Edits, Changes, Context, Callouts, Sources };

/// An option that was given is set, even if it is empty: an unset variable in a script must not switch a check off.
struct Arguments {
    Command command = Command::Help;
    std::string helpText;

    std::string plan; ///< the left one, for `diff`
    std::string rightPlan;
    ShowJsonOptions conversion;
    std::optional<std::filesystem::path> rightFolder; ///< from a second --chdir
    bool readsDirectly = false;
    bool trustsMarks = false;
    std::optional<std::string> output;

    std::optional<std::string> schema;
    std::optional<std::string> rules;
    Format format = Format::Text;
    FailOn failOn = FailOn::Context;
    std::optional<bool> colour;
    bool hideValues = false;
    bool everyRow = false;

    Scheme scheme = Scheme::Stable1;
    std::optional<std::string> keyFile;
    std::optional<std::string> allow;
    std::optional<std::string> source;
    std::optional<std::string> fingerprint;
    std::optional<std::string> receipt;
};

/// Throws Error.
Arguments parseArguments(const std::vector<std::string>& words);

} // namespace plandiff::cli
