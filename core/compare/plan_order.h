// Which of two plans was made first.
#pragma once

#include "core/base/per_side.h"

#include <optional>
#include <string_view>

namespace plandiff {

/// Nothing if the times are equal, or a plan has none. Both tools write them in UTC and in one form, so they sort as
/// text.
inline std::optional<Side> newerOf(const PerSide<std::string_view>& timestamps) {
    if (timestamps.left.empty() || timestamps.right.empty() || timestamps.left == timestamps.right) {
        return std::nullopt;
    }
    return timestamps.left > timestamps.right ? Side::Left : Side::Right;
}

} // namespace plandiff
