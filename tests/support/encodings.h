// Encodes text as Terraform's functions do, and looks through base64 as a reader of a report could.
#pragma once

#include <string>
#include <string_view>

namespace plandiff::testing {

/// A JSON string, with its quotes.
std::string jsonString(std::string_view text);
/// In lines of `width` digits, if that is not 0.
std::string base64Of(std::string_view bytes, std::size_t width = 0);
std::string gzipOf(std::string_view bytes);
/// `text`, followed by what each run of base64 in it holds, at any alignment and through gzip.
std::string withBase64Decoded(const std::string& text);

} // namespace plandiff::testing
