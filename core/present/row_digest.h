#pragma once

#include "core/present/row.h"

namespace plandiff {

/// A keyed digest of the differences that the row stands for, hidden values included. Without `key` nothing can be
/// guessed from it. What is the same in both plans has no part in it.
std::string digestOf(const Row& row, std::string_view key);

} // namespace plandiff
