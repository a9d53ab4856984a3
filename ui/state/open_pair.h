// What the window has open. Immutable: every load makes a new one.
#pragma once

#include "core/review/explain.h"
#include "core/review/report.h"
#include "core/units/folder_report.h"
#include "core/units/plan_folder.h"
#include "ui/state/breakdown.h"
#include "ui/state/file_watcher.h"
#include "ui/state/services.h"

#include <optional>
#include <unordered_map>

namespace plandiff::ui {

using PathPair = PerSide<std::filesystem::path>;

/// One side: where its plan comes from and, once loaded, the plan.
struct PlanInput {
    /// As the user gave it. After loading, it is set only for a file that can be read again.
    std::filesystem::path path;
    /// Bytes that are read already: the clipboard, an example, or a saved plan that waits for consent.
    std::optional<Source> source;
    /// Makes `source` off the GUI thread, for text that may be huge.
    std::function<Source()> supply;
    std::optional<Conversion> conversion;
    std::optional<Source> unconverted; ///< of a saved plan that was read directly
    FileStamp stamp;
    PlanPtr plan;
};

struct SchemaInput {
    std::filesystem::path path;
    FileStamp stamp;
    SchemaPtr schema;
};

struct RulesInput {
    std::filesystem::path path;
    FileStamp stamp;
    RulesPtr rules;
};

/// What the tick of one row is stored as.
struct TickDigests {
    std::string current;
    std::string former; ///< as release 1.1 stored it; empty if no such tick can exist
    std::string place;  ///< of the row whatever its values, which tells that it has changed since its tick
};

using DigestsByRow = std::unordered_map<std::string, TickDigests>;

struct OpenFolders {
    PathPair paths;
    FolderReport report;
    std::map<std::string, DigestsByRow> digests; ///< of what can be ticked in each unit
    bool isComplete = false;
    PerSide<PlanFolder> files; ///< once it is complete
};

/// What the user should know about which plan is on which side.
enum class Sides { AsGiven, OrderedByTime, OfUnknownOrder, LeftIsNewer, OneFile };

struct OpenPair;
using OpenPairPtr = std::shared_ptr<const OpenPair>;

struct OpenPair {
    PerSide<PlanInput> inputs;
    SchemaInput schema;
    RulesInput rules;
    std::optional<Report> report; ///< of one plan alone until both sides have one
    Breakdown breakdown;
    bool trustsMarks = false;
    Sides sides = Sides::AsGiven;

    /// For the overview of two folders. Its report has a row for each unit, with that unit's rows below it, and it has
    /// no plans.
    std::shared_ptr<const OpenFolders> folders;
    std::unordered_map<std::string, PerSide<ActionCounts>> actionsByRow;
    std::string headlineSoFar; ///< while units are still being compared
    /// For one of their units: its path, and the overview to go back to.
    std::string unit;
    OpenPairPtr overview;

    bool isPair() const { return inputs.left.plan && inputs.right.plan; }
    bool holdsDirectPlan() const {
        return onEitherSide([this](Side side) { return inputs[side].plan && inputs[side].plan->isDirect(); });
    }
    /// Null unless it is the overview of two folders, or one of their units.
    const OpenFolders* openFolders() const { return overview ? overview->folders.get() : folders.get(); }
    /// With what the user has chosen.
    ExplainOptions completed(ExplainOptions options) const;
    /// A new report of the plan or plans, with the schema, and the rules unless `options` has some. At least one is
    /// open.
    Report makeReport(ExplainOptions options) const;
    /// What that plan of the pair does. It hides all that the review of both hides.
    Report describeSide(Side side, const Job& job) const;
    /// Tells this review from others, and stays when the right plan is made again.
    std::string scope() const;
    /// The side that an approval is for.
    Side latestSide() const { return folders || inputs.right.plan ? Side::Right : Side::Left; }
    std::vector<StampedFile> files() const;
    /// Short names that tell the two plans apart; empty for a side with none.
    PerSide<QString> titles() const;
};

std::string scopeOf(const std::filesystem::path& left);

/// The file names, with as many folders as it takes to make them differ.
PerSide<QString> distinctNames(const PathPair& paths);
/// "a.json ↔ b.json".
QString pairTitle(const PerSide<QString>& names);

} // namespace plandiff::ui
