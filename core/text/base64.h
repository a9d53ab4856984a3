// Base64 in either alphabet, padded or not, and wrapped as MIME and PEM wrap it.
#pragma once

#include "core/base/text.h"

namespace plandiff {

/// The stretches of `text` that could be base64 of at least `leastDigits` digits, in order.
std::vector<Span> findBase64(std::string_view text, std::size_t leastDigits);
/// `run` is such a stretch. The first `skipped` digits are left out, for a run that starts with something else.
std::string decodeBase64(std::string_view run, std::size_t skipped = 0);

} // namespace plandiff
