#include "app/convert/show_json.h"

#include "app/convert/show_failure.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/platform/files.h"
#include "core/platform/process.h"

#include <optional>
#include <system_error>

#include <fmt/format.h>

namespace plandiff {
namespace {

namespace fs = std::filesystem;

platform::Outcome runShow(const Source& source, const std::string& tool, const fs::path& folder, const Job& job) try {
    std::optional<fs::path> program = platform::findProgram(tool);
    if (!program) {
        throw Error(ErrorKind::Conversion, source.name,
                    fmt::format("is a saved plan, and the tool {} was not found", printable(tool)),
                    "Install it, or give its full path (--tool).");
    }
    // The actions setup-terraform and setup-opentofu put a wrapper there, which copies all output into the job's.
    program = platform::findProgram(program->string() + "-bin").value_or(*program);
    // A plan that came through a pipe or gzip is handed over as a file: a zip cannot be read as a stream.
    const bool hasName = !source.path.empty() && platform::meansTheSameToOthers(source.path);
    std::vector<std::string> arguments{"show", "-json", "-no-color"};
    if (hasName) {
        arguments.push_back(fs::absolute(source.path).string());
    }
    platform::Outcome outcome =
        platform::runCommand({.program = *program,
                              .arguments = arguments,
                              .folder = folder,
                              .environment = {{"CHECKPOINT_DISABLE", "1"},
                                              {"TF_LOG", "off"},
                                              {"TF_LOG_CORE", "off"},
                                              {"TF_LOG_PROVIDER", "off"},
                                              {"TF_INPUT", "0"},
                                              {"TF_CLI_ARGS", {}},
                                              {"TF_CLI_ARGS_show", {}},
                                              {"GITHUB_OUTPUT", {}}},
                              .input = hasName ? std::nullopt : std::optional(source.bytes->view()),
                              .mostOutput = mostInputBytes},
                             job);
    if (outcome.output.size() > mostInputBytes) {
        throw tooLarge(source.name);
    }
    return outcome;
} catch (const std::system_error& error) {
    throw Error(
        ErrorKind::Conversion, source.name,
        fmt::format("is a saved plan, and {} could not be started ({})", printable(tool), error.code().message()),
        "Check the tool (--tool) and the folder (--chdir).");
}

Bytes convert(const SavedPlan& saved, const ShowJsonOptions& options, const Job& job) {
    const std::string& name = saved.source.name;
    const std::string folder = options.folder.empty() ? "the current folder" : options.folder.string();
    if (std::error_code ignored; !options.folder.empty() && !fs::is_directory(options.folder, ignored)) {
        throw Error(ErrorKind::Conversion, name,
                    fmt::format("cannot be converted in {}, which is not a folder", printable(folder)),
                    "Choose the folder that the plan was made in (--chdir).");
    }
    std::vector<std::string> tools = options.tool.empty() ? installedTools() : std::vector{options.tool};
    if (saved.encrypted && options.tool.empty()) {
        std::erase(tools, "terraform");
    }
    std::optional<Error> firstError;
    for (const std::string& tool : tools) {
        platform::Outcome outcome = runShow(saved.source, tool, options.folder, job);
        if (outcome.succeeded) {
            return std::move(outcome.output);
        }
        ShowFailure failure = explainShowFailure(name, tool, folder, outcome.errors.view());
        if (!failure.otherToolMayRead) {
            throw Error(failure.error);
        }
        firstError = firstError.value_or(failure.error);
    }
    if (saved.encrypted) {
        throw encryptedPlan(name);
    }
    throw firstError.value_or(
        Error(ErrorKind::Conversion, name, "is a saved plan, and neither terraform nor tofu is on PATH",
              "Install the version that wrote it or name it with --tool, or open the output of `show -json` instead."));
}

} // namespace

std::vector<std::string> installedTools() {
    std::vector<std::string> tools{"terraform", "tofu"};
    std::erase_if(tools, [](const std::string& tool) { return !platform::findProgram(tool); });
    return tools;
}

Converter showJsonConverter(ShowJsonOptions options) {
    return
        [options = std::move(options)](const SavedPlan& saved, const Job& job) { return convert(saved, options, job); };
}

} // namespace plandiff
