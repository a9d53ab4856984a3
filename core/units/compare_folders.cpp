#include "core/units/compare_folders.h"

#include "core/base/parallel.h"
#include "core/base/unicode.h"
#include "core/review/analysis.h"
#include "core/review/expected_rows.h"
#include "core/secrets/secret_pool.h"

#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostBytesKept = std::size_t{48} << 20U; // of plans, between the two passes

PlanPtr loadDirectly(const Source& source, const Job& job) {
    return loadPlan(source, {.job = job, .readsDirectly = true});
}

/// With neither a plan nor an error, that folder has no such file.
struct LoadedFile {
    PlanPtr plan;
    std::optional<Error> error;
    std::size_t bytes = 0;
};

LoadedFile loadFile(const PlanFolder& folder, const std::string& name, const PlanLoader& load, const Job& job) try {
    // Where the other folder has a plan, any file is meant to be one.
    const FolderFiles& files = folder.units.contains(name) ? folder.units : folder.others;
    if (!files.contains(name)) {
        return {};
    }
    const Source source = files.at(name).read(job);
    return {.plan = load(source, job), .bytes = source.bytes->size()};
} catch (const Error& error) {
    return {.error = error};
}

/// What is known of a unit between the passes.
struct Pending {
    Unit unit;
    std::optional<Analysis> analysis; ///< kept if there is room, or if the tool would have to run again
    PerSide<std::string> digests;
    bool needsRows = false; ///< equal plans do too, if they put something at stake
};

/// The first pass finds the verdicts and the secrets. Only then can the second make rows that hide them all.
class FolderComparer {
public:
    FolderComparer(const PerSide<PlanFolder>& folders, const FolderOptions& options)
        : m_folders(folders), m_options(options), m_job{options.explain.job.isCancelled} {}

    FolderReport run() {
        std::set<std::string> distinct;
        for (const Side side : bothSides) {
            for (const auto& [name, file] : m_folders[side].units) {
                distinct.insert(name);
            }
        }
        const std::vector<std::string> names(distinct.begin(), distinct.end());
        std::vector<Pending> pending(names.size());
        std::atomic<std::size_t> done = 0;
        forEachInParallel(names.size(), [&](std::size_t i) {
            pending[i] = judge(names[i]);
            if (m_options.onUnit) {
                m_options.onUnit(pending[i].unit, ++done, names.size());
            }
        });
        FolderReport report{.names = each(m_folders, &PlanFolder::name), .secrets = m_secrets};
        std::set<std::string> passedOver;
        for (const Side side : bothSides) {
            for (const auto& [name, file] : m_folders[side].others) {
                if (!distinct.contains(name)) {
                    ++report.otherFiles;
                    passedOver.insert(printable(name));
                }
            }
        }
        report.otherNames.assign(passedOver.begin(), passedOver.end());
        refuseUnlessComparable(pending);

        m_options.explain.job.begin("Explaining");
        forEachInParallel(pending.size(), [&](std::size_t i) { addRows(pending[i]); });
        for (Pending& one : pending) {
            report.units.push_back(std::move(one.unit));
        }
        sortWorstFirst(report.units);
        addNotices(report);
        return report;
    }

private:
    PerSide<LoadedFile> loadFiles(const std::string& name) const {
        PerSide<LoadedFile> files = perSide([&](Side side) {
            return loadFile(m_folders[side], name, m_options.load[side] ? m_options.load[side] : loadDirectly, m_job);
        });
        // Read the same way, two saved plans can be compared whole.
        for (const Side side : bothSides) {
            const PlanPtr& own = files[side].plan;
            const PlanPtr& other = files[opposite(side)].plan;
            if (other && other->isDirect() && own && own->saved() && !own->isDirect()) {
                files[side] = loadFile(m_folders[side], name, loadDirectly, m_job);
            }
        }
        return files;
    }

    Analysis analysisOf(const PerSide<PlanPtr>& plans) const {
        ExplainOptions options = m_options.explain;
        options.job = m_job;
        options.namesIdleRules = false;
        options.secretsKnown = m_secrets;
        Analysis analysis = analyse(plans, options);
        analysis.summary.plans = summariesOf(analysis);
        return analysis;
    }

    Pending judge(const std::string& name) {
        const PerSide<LoadedFile> files = loadFiles(name);
        const PerSide<PlanPtr> plans = each(files, &LoadedFile::plan);
        const std::optional<Error>& error = files.left.error ? files.left.error : files.right.error;
        Unit unit{.name = name,
                  .kind = plans.left && plans.right ? UnitKind::Pair
                                                    : (plans.left ? UnitKind::LeftOnly : UnitKind::RightOnly)};
        std::optional<Analysis> analysis;
        if (plans.left || plans.right) {
            analysis = analysisOf(plans);
            m_secrets->add(analysis->masked->masker.secretText());
            unit.report = withoutRows(analysis->summary);
        }
        if (unit.kind == UnitKind::LeftOnly) {
            unit.existing = static_cast<std::size_t>(
                std::ranges::count_if(plans.left->plan().changes(), [](const ResourceChange& entry) {
                    return !entry.isData() && entry.change.before().isObject();
                }));
        }
        if (error) {
            return {Unit{.name = name, .kind = UnitKind::Unreadable, .problem = printable(error->what())}};
        }
        Pending pending{.digests =
                            each(plans, [](const PlanPtr& plan) { return plan ? plan->fingerprint().hex : ""; })};
        const bool wasConverted =
            onEitherSide([&](Side side) { return plans[side] && plans[side]->saved() && !plans[side]->isDirect(); });
        pending.needsRows = !unit.isQuiet() || (analysis && !std::ranges::all_of(analysis->risks, &Risk::isUndecided));
        if (pending.needsRows) {
            const auto bytesKept = m_bytesKept += files.left.bytes + files.right.bytes;
            if (bytesKept <= mostBytesKept || wasConverted) {
                pending.analysis = std::move(analysis);
            }
        }
        pending.unit = std::move(unit);
        return pending;
    }

    void addRows(Pending& pending) {
        Unit& unit = pending.unit;
        if (!pending.needsRows) {
            return;
        }
        std::optional<Analysis> analysis = std::exchange(pending.analysis, std::nullopt);
        if (!analysis) {
            const PerSide<PlanPtr> plans = each(loadFiles(unit.name), &LoadedFile::plan);
            if (each(plans, [](const PlanPtr& plan) { return plan ? plan->fingerprint().hex : ""; }) !=
                pending.digests) {
                unit = {.name = unit.name,
                        .kind = UnitKind::Unreadable,
                        .problem = "it changed while the folders were compared. Compare them again."};
                return;
            }
            analysis = analysisOf(plans);
        }
        Report report = reviewOf(*analysis);
        if (m_options.onRows) {
            m_options.onRows(unit, report);
        }
        if (m_options.keepsRows) {
            unit.report = detached(std::move(report));
        }
    }

    void refuseUnlessComparable(const std::vector<Pending>& pending) const {
        const auto count = [&](UnitKind kind) {
            return static_cast<std::size_t>(
                std::ranges::count_if(pending, [&](const Pending& one) { return one.unit.kind == kind; }));
        };
        if (count(UnitKind::Pair) + count(UnitKind::Unreadable) > 0) {
            return;
        }
        if (count(UnitKind::LeftOnly) == 0 || count(UnitKind::RightOnly) == 0) {
            throw holdsNoPlan(count(UnitKind::LeftOnly) == 0 ? m_folders.left.name : m_folders.right.name);
        }
        const auto example = [&](UnitKind kind) {
            return printable(
                std::ranges::find_if(pending, [&](const Pending& one) { return one.unit.kind == kind; })->unit.name);
        };
        throw Error(ErrorKind::Usage, "",
                    fmt::format("the folders have no path in common: the left has {}, and the right {}",
                                example(UnitKind::LeftOnly), example(UnitKind::RightOnly)),
                    "Plans are paired by their paths within the folders, so give two folders at the same level.");
    }

    /// Those that units share are said once.
    void addNotices(FolderReport& report) const {
        std::optional<RulesOutcome> idle;
        std::map<Say, std::set<std::string>> notCompared;
        for (const Unit& unit : report.units) {
            for (const Note& notice : unit.report.notices) {
                if (notice.say == Say::ScriptsNotCompared || notice.say == Say::FilesNotCompared ||
                    notice.say == Say::UnknownsNotCompared) {
                    notCompared[notice.say].insert(notice.names.begin(), notice.names.end());
                } else if (std::ranges::count(report.notices, notice) == 0) {
                    report.notices.push_back(notice);
                }
            }
            if (const std::optional<RulesOutcome>& own = unit.report.rules; own && unit.kind == UnitKind::Pair) {
                idle = idle ? idle : own;
                std::erase_if(idle->unused,
                              [&](std::size_t line) { return !std::ranges::binary_search(own->unused, line); });
            }
        }
        for (const auto& [say, names] : notCompared) {
            report.notices.push_back({say, {names.begin(), names.end()}});
        }
        if (idle) {
            std::ranges::move(idleRuleNotices(*m_options.explain.rules, *idle), std::back_inserter(report.notices));
        }
    }

    const PerSide<PlanFolder>& m_folders;
    const FolderOptions& m_options;
    Job m_job; ///< which does not tell of each unit's stages
    std::shared_ptr<SecretPool> m_secrets = std::make_shared<SecretPool>();
    std::atomic<std::size_t> m_bytesKept = 0;
};

} // namespace

FolderReport compareFolders(const PerSide<fs::path>& folders, const FolderOptions& options) {
    return compareListedFolders(
        each(folders, [&](const fs::path& path) { return listPlanFolder(path, options.explain.job); }), options);
}

FolderReport compareListedFolders(const PerSide<PlanFolder>& folders, const FolderOptions& options) {
    return FolderComparer(folders, options).run();
}

} // namespace plandiff
