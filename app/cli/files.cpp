#include "app/cli/files.h"

#include "core/base/atomic_file.h"
#include "core/base/parallel.h"
#include "core/base/unicode.h"
#include "core/platform/files.h"
#include "core/platform/streams.h"
#include "core/report/formats.h"
#include "core/rules/rules_file.h"
#include "core/units/file_kind.h"

#include <algorithm>
#include <mutex>
#include <ostream>

#include <fmt/format.h>

namespace plandiff::cli {
namespace {

/// For a plan in a zip, the folder that holds the zip.
std::filesystem::path folderHolding(const Source& source) {
    std::filesystem::path folder = std::filesystem::absolute(platform::pathFrom(source.name)).parent_path();
    for (std::error_code ignored; folder.has_relative_path() && !std::filesystem::is_directory(folder, ignored);) {
        folder = folder.parent_path();
    }
    return folder;
}

} // namespace

void tell(const Console& console, std::string_view message) {
    static std::mutex mutex; // both plans can have something to tell at once
    const std::lock_guard lock(mutex);
    console.err << defuseCommands(concat("plandiff-cli: ", message)) << '\n' << std::flush;
}

bool isFolder(const std::string& path) {
    return path != "-" && isFolderOfPlans(platform::pathFrom(path));
}

Files::Files(const Arguments& arguments, const Console& console) : m_arguments(arguments), m_console(console) {
    for (const std::string& path :
         {arguments.plan, arguments.rightPlan, arguments.schema.value_or(""), arguments.keyFile.value_or(""),
          arguments.rules.value_or(""), arguments.receipt.value_or("")}) {
        m_inputs.emplace_back(path == "-" ? platform::standardInputPath() : platform::pathFrom(path));
    }
    if (std::ranges::count(m_inputs, platform::standardInputPath()) > 1) {
        throw Error(ErrorKind::Usage, "", "standard input can be read only once",
                    "Give the other input as a file, or as <(command).");
    }
}

Source Files::read(const std::string& path, Reading reading) const {
    if (path.empty()) {
        throw Error(ErrorKind::Usage, "", "a file name is empty", "Check the variables in the command.");
    }
    return path == "-" ? readSource("standard input", m_console.in) : readSource(platform::pathFrom(path), {}, reading);
}

Source Files::readPlan(Side side) const {
    // An approval binds exact bytes, so the other commands keep a copy.
    const bool isForReport = m_arguments.command == Command::Diff || m_arguments.command == Command::Show;
    const Source source = read(side == Side::Left ? m_arguments.plan : m_arguments.rightPlan,
                               isForReport ? Reading::MapIfLarge : Reading::Copy);
    if (source.mappedFile) {
        m_mapped[side] = source;
        platform::endOnLostMapping(
            "plandiff-cli: a plan was cut short while it was read. Let it finish being written.\n",
            static_cast<int>(Status::Trouble));
    }
    return planIn(source, {});
}

PlanLoader Files::loader(Side side, Fallback fallback, bool isInFolder) const {
    return [this, side, fallback, isInFolder](const Source& source, const Job& job) {
        ShowJsonOptions conversion = m_arguments.conversion;
        conversion.folder = side == Side::Right ? m_arguments.rightFolder.value_or("") : conversion.folder;
        std::error_code ignored;
        const bool isChosen = !conversion.tool.empty() || (!conversion.folder.empty() &&
                                                           !std::filesystem::is_directory(conversion.folder, ignored));
        conversion.folder = isInFolder && conversion.folder.empty() ? folderHolding(source) : conversion.folder;
        ReadOptions options{showJsonConverter(conversion), job, m_arguments.readsDirectly};
        try {
            return loadPlan(source, options);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Conversion || fallback == Fallback::None || isChosen ||
                contains(error.cause(), "encrypted")) {
                throw;
            }
            if (!isInFolder) {
                tell(m_console, fmt::format("{}: {}, so it is read directly.", printable(error.file()), error.cause()));
            }
            options.readsDirectly = true;
            return loadPlan(source, options);
        }
    };
}

PlanPtr Files::plan(Fallback fallback) const {
    PlanPtr plan = loader(Side::Left, fallback)(readPlan(Side::Left), {});
    tellNotices(*plan);
    return plan;
}

PerSide<PlanPtr> Files::pair() const {
    PerSide<Source> sources;
    PerSide<PlanPtr> plans = perSideInParallel([&](Side side) {
        sources[side] = readPlan(side);
        return loader(side, Fallback::ReadDirectly)(sources[side], {});
    });
    // Read the same way, two saved plans can be compared whole.
    for (const Side side : bothSides) {
        if (plans[opposite(side)]->isDirect() && plans[side]->saved() && !plans[side]->isDirect()) {
            plans[side] = loadPlan(sources[side], {.readsDirectly = true});
        }
    }
    tellNotices(*plans.left);
    tellNotices(*plans.right);
    return plans;
}

RulesPtr Files::rules() const {
    return m_arguments.rules ? loadRules(read(*m_arguments.rules)) : nullptr;
}

void Files::tellNotices(const NormalizedPlan& plan) const {
    if (!plan.notices().empty()) {
        tell(m_console, fmt::format("{}: {}.", printable(plan.name()), join(plan.notices(), ", and ")));
    }
}

std::optional<std::string> Files::key() const {
    if (!m_arguments.keyFile) {
        return std::nullopt;
    }
    const Source source = read(*m_arguments.keyFile);
    // `echo "$UNSET" > key` leaves a newline.
    if (trimmed(source.bytes->view()).empty()) {
        throw Error(ErrorKind::Usage, source.name, "is an empty key", "Make one with `openssl rand -hex 32`.");
    }
    return std::string(source.bytes->view());
}

void Files::print(std::string_view text) const {
    if (!(m_console.out << text << std::flush)) {
        throw Error(ErrorKind::Unwritable, "standard output", "cannot be written",
                    "Check that there is room where it goes.");
    }
}

bool Files::deliversToStandardOutput() const {
    return m_arguments.output.value_or("-") == "-" ||
           platform::namesStandardOutput(platform::pathFrom(*m_arguments.output));
}

void Files::deliver(std::string_view text) const {
    throwIfChanged(m_mapped.left);
    throwIfChanged(m_mapped.right);
    if (deliversToStandardOutput()) {
        print(text);
    } else {
        const std::filesystem::path target = platform::pathFrom(*m_arguments.output);
        if (!isInput(target)) {
            refuseToReplacePlan(target);
        }
        writeFileAtomically(target, text, m_inputs);
    }
}

std::optional<Source> Files::formerOutput() const {
    std::error_code ignored;
    const std::filesystem::path target = platform::pathFrom(m_arguments.output.value_or(""));
    if (deliversToStandardOutput() || !std::filesystem::is_regular_file(target, ignored) || isInput(target)) {
        return std::nullopt;
    }
    refuseToReplacePlan(target);
    const Source source = readSource(target);
    return trimmed(source.bytes->view()).empty() ? std::nullopt : std::optional(source);
}

bool Files::isInput(const std::filesystem::path& file) const {
    return std::ranges::any_of(m_inputs, [&](const std::filesystem::path& input) {
        std::error_code ignored;
        return std::filesystem::equivalent(input, file, ignored);
    });
}

} // namespace plandiff::cli
