#include "core/json/utf8_check.h"

#include <simdjson.h>
#include <utf8.h>

namespace plandiff::json {

std::optional<std::size_t> findInvalidUtf8(std::string_view text) {
    if (simdjson::validate_utf8(text.data(), text.size())) {
        return std::nullopt;
    }
    return utf8::find_invalid(text);
}

} // namespace plandiff::json
