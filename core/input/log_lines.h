// Takes a plan out of the log that a CI wrapper or Terragrunt put around it.
#pragma once

#include "core/base/bytes.h"

#include <cstddef>
#include <string_view>

namespace plandiff {

struct Unwrapped {
    Bytes text; ///< skipped lines are left empty, so line numbers still match the file
    std::size_t skippedLines = 0;
    std::size_t prefixedLines = 0;
    std::size_t units = 0; ///< how many Terragrunt folders wrote output
};

/// Skips only lines that are recognisably a log's. Anything else is kept, for the parser to judge.
Unwrapped unwrapLog(std::string_view text);

} // namespace plandiff
