// What the window has open. Immutable: every load makes a new one.
#pragma once

#include "core/present/explain.h"
#include "core/present/report.h"
#include "ui/state/breakdown.h"
#include "ui/state/file_watcher.h"
#include "ui/state/services.h"

#include <optional>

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

struct OpenPair {
    PerSide<PlanInput> inputs;
    SchemaInput schema;
    RulesInput rules;
    std::optional<Report> report; ///< nested; of one plan alone until both sides have one
    Breakdown breakdown;

    bool isPair() const { return inputs.left.plan && inputs.right.plan; }
    /// A new report of the plan or plans, with the schema, and the rules unless `options` has some. At least one is
    /// open.
    Report makeReport(ExplainOptions options) const;
    std::vector<StampedFile> files() const;
    /// Short names that tell the two plans apart; empty for a side with none.
    PerSide<QString> titles() const;
};

using OpenPairPtr = std::shared_ptr<const OpenPair>;

/// The file names, with as many folders as it takes to make them differ.
PerSide<QString> distinctNames(const PathPair& paths);
/// "a.json ↔ b.json".
QString pairTitle(const PerSide<QString>& names);

} // namespace plandiff::ui
