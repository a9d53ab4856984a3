// An input that is not declared sensitive, and that reaches only hidden places. Shown beside the `(sensitive)` that it
// explains, it would give that away.
#pragma once

#include "core/secrets/exposure.h"

namespace plandiff {

class Masker;

struct HiddenInput {
    std::string variable;    ///< with its module's prefix; empty for a number in a saved plan's files
    std::uint64_t place = 0; ///< in the variable's value
    std::string_view text;
};

struct InputSearch {
    const Plan* plan = nullptr;
    const Exposures* exposures = nullptr;
    /// Between them, those of all plans hold each distinct value.
    std::span<const ResourceCopy> copies;
    /// Credentials that stand inside text, and are hidden only there.
    std::span<const std::string> credentialsInText;
};

/// Of the values of variables, defaults and module arguments. `masker` knows all other secrets already.
std::vector<HiddenInput> findHiddenInputs(std::span<const InputSearch> plans, const Masker& masker);

} // namespace plandiff
