#include "core/json/utf8_check.h"

#include "core/base/unicode.h"

#include <simdjson.h>

namespace plandiff::json {

std::optional<std::size_t> findInvalidUtf8(std::string_view text) {
    if (simdjson::validate_utf8(text.data(), text.size())) {
        return std::nullopt;
    }
    std::size_t position = 0;
    while (position < text.size()) {
        if (const std::size_t start = position; nextCharacter(text, position) == invalidCharacter) {
            return start;
        }
    }
    return position;
}

} // namespace plandiff::json
