// How two saved plans differ in what their JSON does not hold.
#pragma once

#include "core/compare/finding.h"
#include "core/compare/source_edits.h"

namespace plandiff {

struct SavedDifference {
    enum class Kind : std::uint8_t { Source, ProviderVersion, ModuleVersion, Workspace, Backend, State, Targets, Mode };

    Kind kind = Kind::Source;
    std::string label;
    PerSide<std::string> texts; ///< empty where they could hold a secret
};

/// "provider-version".
std::string_view nameOf(SavedDifference::Kind kind);

struct SavedDifferences {
    std::vector<SavedDifference> facts;
    SourceEdits sources;

    bool empty() const { return facts.empty() && sources.edits.empty(); }
};

/// Nothing unless both are saved plans. A resource among `findings` is not named again.
std::optional<SavedDifferences> compareSaved(const PlanPair& plans, const Findings& findings);

} // namespace plandiff
