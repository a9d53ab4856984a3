// Reads the file that `plan -out` writes. docs/saved-plans.md says what that can and cannot give.
#pragma once

#include "core/input/reader.h"
#include "core/plan/saved_facts.h"

namespace plandiff {

/// The key under which a plan that is read directly keeps the fields that are not understood.
inline constexpr std::string_view unfamiliarFieldsKey = "unfamiliar_fields";

/// For a plan that the real tool has converted. Throws Error.
SavedFactsPtr readSavedFacts(const Source& source, const Job& job);

struct DirectPlan {
    std::unique_ptr<json::Document> document; ///< in the shape of `show -json`, with no configuration
    SavedFactsPtr facts;
};

/// Throws Error, of the kind SavedPlan if only the real tool could read it.
DirectPlan readDirectly(const Source& source, const Job& job);

} // namespace plandiff
