// Where a backend keeps the state, apart from how it signs in.
#pragma once

#include <string>
#include <string_view>

namespace plandiff {

/// Canonical JSON, such as `{"settings":{"bucket":"b","key":"k"},"type":"s3"}`. `settings` is JSON text. Receipts hold
/// a digest of the result, so it must stay the same for a backend that is known today.
std::string backendLocationOf(std::string_view type, std::string_view settings);

} // namespace plandiff
