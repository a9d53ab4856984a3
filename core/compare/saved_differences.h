// How two saved plans differ in what their JSON does not hold.
#pragma once

#include "core/compare/finding.h"
#include "core/compare/source_edits.h"
#include "core/compare/verdict.h"

namespace plandiff {

struct SavedDifference {
    enum class Kind : std::uint8_t { Source, ProviderVersion, ModuleVersion, Workspace, Backend, State, Targets, Mode };

    Kind kind = Kind::Source;
    std::string label;
    PerSide<std::string> texts; ///< empty where they could hold a secret
    bool isSerial = false;
};

/// "provider-version".
std::string_view nameOf(SavedDifference::Kind kind);

struct SavedDifferences {
    std::vector<SavedDifference> facts;
    SourceEdits sources;
    /// An apply may do something else even where the edits are equal. The state is another one, or an edited source
    /// reaches a provisioner, a provider or an unknown value of a resource that is acted on.
    bool altersEdits = false;

    bool empty() const { return facts.empty() && sources.edits.empty(); }
    /// There is more than comments, layout and the state's serial.
    bool countsAsContext() const;
};

/// `verdict` is that of the plans' JSON.
Verdict withSavedDifferences(Verdict verdict, const std::optional<SavedDifferences>& saved);

/// Nothing unless both are saved plans. A resource among `findings` is not named again.
std::optional<SavedDifferences> compareSaved(const PlanPair& plans, const Findings& findings);

} // namespace plandiff
