#include "core/base/pattern.h"

namespace plandiff {

bool matchesPattern(std::string_view pattern, std::string_view text) {
    const std::size_t first = pattern.find('*');
    if (first == std::string_view::npos) {
        return pattern == text;
    }
    const std::size_t last = pattern.rfind('*');
    const std::string_view end = pattern.substr(last + 1);
    if (text.size() < first + end.size() || !text.starts_with(pattern.substr(0, first)) || !text.ends_with(end)) {
        return false;
    }
    text = text.substr(first, text.size() - first - end.size());
    // Taking each piece as early as it occurs leaves the most room for the next.
    for (std::size_t star = first; star < last;) {
        const std::size_t next = pattern.find('*', star + 1);
        const std::string_view piece = pattern.substr(star + 1, next - star - 1);
        const std::size_t at = text.find(piece);
        if (at == std::string_view::npos) {
            return false;
        }
        text.remove_prefix(at + piece.size());
        star = next;
    }
    return true;
}

} // namespace plandiff
