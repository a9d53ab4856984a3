// Why a row hides a value.
#pragma once

#include "core/review/row.h"
#include "core/secrets/concealment.h"

namespace plandiff {

/// Of the first of its values, or of their parts, that is hidden. `None` if the row cannot tell. Too slow for every
/// row.
SecretReason whyHidden(const Row& row);

} // namespace plandiff
