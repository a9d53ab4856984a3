#include "app/convert/show_json.h"

#include "app/convert/child_process.h"
#include "app/convert/show_failure.h"
#include "core/base/descriptor.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <cstdlib>
#include <optional>
#include <system_error>

#include <sys/mman.h>

namespace plandiff {
namespace {

namespace fs = std::filesystem;

bool isProgram(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

/// Absolute, since the tool runs in another folder.
std::optional<fs::path> findProgram(const std::string& name) {
    if (contains(name, "/")) {
        return isProgram(name) ? std::optional(fs::absolute(name)) : std::nullopt;
    }
    const char* searchPath = std::getenv("PATH");
    for (const std::string_view folder : split(searchPath != nullptr ? searchPath : "", ':')) {
        if (!folder.empty() && isProgram(fs::path(folder) / name)) {
            return fs::absolute(fs::path(folder) / name);
        }
    }
    return std::nullopt;
}

/// A file with no name, for a plan that came through a pipe or gzip: a zip cannot be read as a stream.
Descriptor anonymousCopy(std::string_view bytes) {
#ifdef __linux__
    Descriptor file(::memfd_create("plan", MFD_CLOEXEC));
#else
    std::string name = (fs::temp_directory_path() / "plandiff-XXXXXX").string();
    Descriptor file(::mkstemp(name.data()));
    ::unlink(name.c_str());
#endif
    if (!file || !file.writeAll(bytes) || ::lseek(file.number(), 0, SEEK_SET) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return file;
}

Outcome runShow(const Source& source, const std::string& tool, const fs::path& folder, const Job& job) try {
    const std::optional<fs::path> program = findProgram(tool);
    if (!program) {
        throw Error(ErrorKind::Conversion, source.name,
                    concat("is a saved plan, and the tool ", printable(tool), " was not found"),
                    "Install it, or give its full path (--tool).");
    }
    // /dev/stdin and its like name another file in the child.
    const bool hasName = !source.path.empty() && !source.path.string().starts_with("/dev/") &&
                         !source.path.string().starts_with("/proc/");
    const Descriptor copy = hasName ? Descriptor() : anonymousCopy(source.bytes->view());
    Outcome outcome =
        runCommand({*program,
                    {"show", "-json", "-no-color", hasName ? fs::absolute(source.path).string() : "/dev/stdin"},
                    folder,
                    {"CHECKPOINT_DISABLE=1", "TF_LOG=off", "TF_LOG_CORE=off", "TF_LOG_PROVIDER=off"},
                    copy.number(),
                    mostInputBytes},
                   job);
    if (outcome.output.size() > mostInputBytes) {
        throw tooLarge(source.name);
    }
    return outcome;
} catch (const std::system_error& error) {
    throw Error(
        ErrorKind::Conversion, source.name,
        concat("is a saved plan, and ", printable(tool), " could not be started (", error.code().message(), ")"),
        "Check the tool (--tool) and the folder (--chdir).");
}

Bytes convert(const SavedPlan& saved, const ShowJsonOptions& options, const Job& job) {
    const std::string& name = saved.source.name;
    const std::string folder = options.folder.empty() ? "the current folder" : options.folder.string();
    if (std::error_code ignored; !options.folder.empty() && !fs::is_directory(options.folder, ignored)) {
        throw Error(ErrorKind::Conversion, name,
                    concat("cannot be converted in ", printable(folder), ", which is not a folder"),
                    "Choose the folder that the plan was made in (--chdir).");
    }
    std::vector<std::string> tools = options.tool.empty() ? installedTools() : std::vector{options.tool};
    if (saved.encrypted && options.tool.empty()) {
        std::erase(tools, "terraform");
    }
    std::optional<Error> firstError;
    for (const std::string& tool : tools) {
        Outcome outcome = runShow(saved.source, tool, options.folder, job);
        if (outcome.succeeded) {
            return std::move(outcome.output);
        }
        ShowFailure failure = explainShowFailure(name, tool, folder, outcome.errors);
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
    std::erase_if(tools, [](const std::string& tool) { return !findProgram(tool); });
    return tools;
}

Converter showJsonConverter(ShowJsonOptions options) {
    return
        [options = std::move(options)](const SavedPlan& saved, const Job& job) { return convert(saved, options, job); };
}

} // namespace plandiff
