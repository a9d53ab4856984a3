// What a viewed tick or a note is kept by.
#pragma once

#include "core/review/row.h"

namespace plandiff {

/// A keyed digest of the values that the row stands for, hidden ones included, and of no wording. Without `key`
/// nothing can be guessed from it. What is the same in both plans has no part in it.
std::string digestOf(const Row& row, std::string_view key);

/// What release 1.1 stored for this row, if it showed the same there; else something that was never stored.
std::string formerDigestOf(const Row& row, std::string_view key);
bool isFormerDigest(std::string_view digest);

} // namespace plandiff
