#include "ui/state/folder_overview.h"

#include "core/base/unicode.h"
#include "core/review/row_digest.h"
#include "core/units/compare_folders.h"
#include "core/units/folder_review.h"
#include "core/wording/wording.h"
#include "ui/state/review_index.h"
#include "ui/state/settings.h"
#include "ui/state/viewed_store.h"
#include "ui/support/release.h"

#include <utility>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

using Units = std::vector<Unit*>;

constexpr std::string_view unitIdPrefix = "unit ";

void nestInUnit(Row& row, const Unit& unit) {
    const auto within = [&](const std::string& id) { return concat(rowIdOfUnit(unit.name), "\n", id); };
    row.id = within(row.id);
    row.targetId = row.targetId.empty() ? "" : within(row.targetId);
    row.unit = printable(unit.name);
    if (unit.kind == UnitKind::LeftOnly) {
        std::swap(row.cells.left, row.cells.right);
    }
    // Unchanged values need the plans, which are read again when the unit opens.
    std::erase_if(row.children,
                  [](const Row& child) { return child.fold == Fold::Unchanged && child.children.empty(); });
    for (Row& child : row.children) {
        nestInUnit(child, unit);
    }
}

/// The planned changes need no heading of their own.
Rows takeRowsOf(Unit& unit) {
    Rows rows;
    for (Row& group : std::exchange(unit.report.review, {})) {
        nestInUnit(group, unit);
        if (group.group == Group::Changes) {
            std::ranges::move(group.children, std::back_inserter(rows));
        } else if (!group.children.empty()) {
            group.name = labelOf({.kind = RowKind::Group, .group = group.group});
            rows.push_back(std::move(group));
        }
    }
    return rows;
}

class OverviewBuilder {
public:
    explicit OverviewBuilder(OpenPair& overview) : m_overview(overview) {}

    void addGroup(Group group, std::string_view label, const Units& units) {
        if (!units.empty()) {
            m_overview.report->review.push_back({.kind = RowKind::Group,
                                                 .group = group,
                                                 .id = std::string(label),
                                                 .name = std::string(label),
                                                 .count = units.size(),
                                                 .children = rowsOf(group, units, 0)});
        }
    }

private:
    /// `units` all lie in the folder whose path, with its slash, has that `length`. Each row stands where its worst
    /// would.
    std::vector<Row> rowsOf(Group group, const Units& units, std::size_t length) {
        std::vector<Units> places;
        std::map<std::string_view, std::size_t> positions;
        for (Unit* unit : units) {
            const std::string_view place = std::string_view(unit->name).substr(0, unit->name.find('/', length));
            const std::size_t position = positions.try_emplace(place, places.size()).first->second;
            (position == places.size() ? places.emplace_back() : places[position]).push_back(unit);
        }
        std::vector<Row> rows;
        rows.reserve(places.size());
        for (const Units& place : places) {
            rows.push_back(rowOf(group, place, length));
        }
        return rows;
    }

    Row rowOf(Group group, const Units& units, std::size_t length) {
        Unit& first = *units.front();
        Row row = units.size() == 1 ? rowOfUnit(first) : Row();
        row.group = group;
        row.id = rowIdOfUnit(first.name);
        if (units.size() == 1) {
            const std::size_t slash = first.name.rfind('/');
            row.name = printable(first.name.substr(
                length, slash == std::string::npos || slash < length ? std::string::npos : slash - length));

            row.address = first.name;
            row.unit = printable(first.name);
            row.children = takeRowsOf(first);
            const auto digests = m_overview.folders->digests.find(first.name);
            row.count = digests == m_overview.folders->digests.end() ? 0 : digests->second.size();
        } else {
            const std::size_t end = first.name.find('/', length);
            row.kind = RowKind::Branch;
            row.id = concat(std::to_string(static_cast<int>(group)), first.name.substr(0, end));
            row.name = printable(first.name.substr(length, end - length));
            row.count = units.size();
            row.children = rowsOf(group, units, end + 1);
        }
        PerSide<ActionCounts>& actions = m_overview.actionsByRow[row.id];

        for (Unit* unit : units) {

            row.destroys = row.destroys || unit->newlyDestroyed() > 0;
            for (const Side side : bothSides) {
                actions[side] += unit->actionsOn(side);
            }
        }

        return row;
    }

    OpenPair& m_overview;
};

OpenPair overviewOf(OpenFolders open, const OpenPair& settings, const std::string& headlineSoFar) {
    OpenPair overview{.schema = settings.schema,
                      .rules = settings.rules,
                      .report = summaryOf(open.report),
                      .trustsMarks = settings.trustsMarks};
    const auto folders = std::make_shared<OpenFolders>(std::move(open));
    overview.folders = folders;
    if (!overview.folders->isComplete) {
        overview.headlineSoFar = headlineSoFar;
        overview.report->verdict = std::max(overview.report->verdict, Verdict::ContextDiffers);
    }
    Units differing;
    Units quiet;
    for (Unit& unit : folders->report.units) {
        for (const Side side : bothSides) {
            std::string& latest = overview.report->plans[side].timestamp;
            latest = unit.kind == UnitKind::Pair ? std::max(latest, unit.report.plans[side].timestamp) : latest;
        }
        (unit.isQuiet() ? quiet : differing).push_back(&unit);
    }
    OverviewBuilder builder(overview);
    builder.addGroup(Group::Changes, "Units that differ", differing);
    builder.addGroup(Group::Unchanged, "Same in both", quiet);
    overview.breakdown = breakdownOf(*overview.report);
    return overview;
}

void addUnitsBelow(const Row& row, std::vector<std::string>& names) {
    if (row.summary) {
        if (row.summary->kind != UnitKind::Unreadable) {
            names.push_back(row.address);
        }
        return;
    }
    for (const Row& child : row.children) {
        addUnitsBelow(child, names);
    }
}

} // namespace

OpenPair overviewOf(const PathPair& paths, const OpenPair& settings, const Job& job,
                    const std::function<void(OpenPairPtr)>& showEarly) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds pause(250);
    const ViewedStore store(Settings::folder());
    const TickKeys keys{store.key(), scopeOf(paths.left), holdsFormerDigests(store.digests())};
    OpenFolders open{paths, {each(paths, [](const std::filesystem::path& path) { return path.string(); })}};
    std::mutex mutex;
    Clock::time_point lastShown = Clock::now();
    FolderOptions options{.explain = settings.completed({.job = job})};
    options.explain.secretsKnown = nullptr;
    options.onUnit = [&](const Unit& unit, std::size_t done, std::size_t total) {
        const std::lock_guard lock(mutex);
        open.report.units.push_back(unit);
        if (Clock::now() - lastShown > pause) {
            const std::string progress = fmt::format("{} of {} compared", grouped(done), counted(total, "unit"));
            sortWorstFirst(open.report.units);
            if (showEarly) {
                showEarly(
                    sharedAndReleasedOffGuiThread(overviewOf(open, settings, concat("Not finished: ", progress, "."))));
            }
            job.begin(progress);
            lastShown = Clock::now();
        }
    };
    options.onRows = [&](const Unit& unit, const Report& report) {
        auto digests = tickDigestsOf(report, keys, unit.name, job);
        if (digests.empty()) { // as for a removed unit whose plan does nothing
            digests[""].current = digestOf(
                {.kind = RowKind::Subject, .name = unit.name, .children = {{.name = std::to_string(unit.existing)}}},
                keys.key + unit.name);
        }
        const std::lock_guard lock(mutex);
        open.digests[unit.name] = std::move(digests);
    };
    PerSide<PlanFolder> files =
        each(paths, [&](const std::filesystem::path& path) { return listPlanFolder(path, job); });
    open.report = compareListedFolders(files, options);
    open.files = std::move(files);
    open.isComplete = true;
    return overviewOf(std::move(open), settings, {});
}

std::vector<std::string> unitsToReview(const OpenPair& overview) {
    std::vector<std::string> names;
    if (const Row& group = overview.report->review.front(); group.group == Group::Changes) {
        addUnitsBelow(group, names);
    }
    return names;
}

std::string rowIdOfUnit(std::string_view name) {
    return concat(unitIdPrefix, name);
}

std::string idWithinUnit(const Row& row) {
    return row.summary ? "" : row.id.substr(row.id.rfind('\n') + 1);
}

std::string unitOfRow(const Row& row) {
    if (row.summary) {
        return row.summary->name;
    }
    return row.id.starts_with(unitIdPrefix) && !row.unit.empty()
               ? row.id.substr(unitIdPrefix.size(), row.id.rfind('\n') - unitIdPrefix.size())
               : "";
}

} // namespace plandiff::ui
