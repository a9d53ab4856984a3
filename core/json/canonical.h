// Canonical bytes, as docs/fingerprints.md defines them. Stored fingerprints depend on every byte.
#pragma once

#include "core/json/document.h"

#include <functional>
#include <string>

namespace plandiff::json {

using ByteSink = std::function<void(std::string_view)>;

/// Hands the bytes to `sink` in pieces. An absent value gives none.
void writeCanonical(Value value, const ByteSink& sink);
std::string canonical(Value value);
/// Without the quotes.
std::string escapeCanonically(std::string_view text);

} // namespace plandiff::json
