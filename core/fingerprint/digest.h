// Digests from OpenSSL, in lower-case hexadecimal.
#pragma once

#include "core/json/document.h"

#include <string>
#include <vector>

namespace plandiff {

/// Of the value's canonical bytes.
std::string sha256(json::Value value);
/// Of `prefix` followed by the value's canonical bytes.
std::string hmacSha256(std::string_view key, std::string_view prefix, json::Value value = {});

/// MD5, SHA-1, SHA-256 and SHA-512 of the text, each in hexadecimal and in base64, as Terraform's functions give them.
/// One that the system's OpenSSL forbids is left out.
std::vector<std::string> commonDigestsOf(std::string_view text);

/// It has the size and the digits of one of those.
bool mayBeDigest(std::string_view text);

/// Takes the same time wherever the two differ.
bool sameDigest(std::string_view first, std::string_view second);

} // namespace plandiff
