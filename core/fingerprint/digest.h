// SHA-256 and HMAC-SHA-256 from OpenSSL, in lower-case hexadecimal.
#pragma once

#include "core/json/document.h"

#include <string>

namespace plandiff {

/// Of the value's canonical bytes.
std::string sha256(json::Value value);
/// Of `prefix` followed by the value's canonical bytes.
std::string hmacSha256(std::string_view key, std::string_view prefix, json::Value value = {});

/// Takes the same time wherever the two differ.
bool sameDigest(std::string_view first, std::string_view second);

} // namespace plandiff
