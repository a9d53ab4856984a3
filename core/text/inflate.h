#pragma once

#include <functional>
#include <string_view>

namespace plandiff {

enum class Inflated { Whole, Truncated, Damaged, Stopped };

bool isGzip(std::string_view bytes);
/// Hands what every member of a gzip stream holds to `take`, in pieces, for as long as that returns true.
Inflated inflateGzip(std::string_view packed, const std::function<bool(std::string_view)>& take);

} // namespace plandiff
