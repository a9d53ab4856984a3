// Text that is marked somewhere, and plainly public somewhere else. Some attributes are marked whatever they hold, as
// an SSM parameter's value is, and the region or a bucket's name would then be blanked everywhere.
#pragma once

#include "core/secrets/exposure.h"

namespace plandiff {

using TextSet = std::unordered_set<std::string_view>;

struct PublicText {
    TextSet texts;
    /// What resources are called. A leaf of a marked document is spared for being one, and a marked value is not.
    TextSet names;
};

/// Those of `marked` that stand unmarked as a provider's harmless argument, at a public place of one of `copies`, as
/// the address or name that a marked argument copies from one of them, or both as a plain variable and as a tag.
PublicText publicTextAmong(const TextSet& marked, const Plan& plan, const Exposures& exposures,
                           std::span<const ResourceCopy> copies, const MarkIndex& marks);

} // namespace plandiff
