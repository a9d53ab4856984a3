#include "core/text/substitution.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

std::size_t startOfWord(std::string_view text, std::size_t at) {
    while (at > 0 && isWordByte(text[at - 1])) {
        --at;
    }
    return at;
}

std::size_t endOfWord(std::string_view text, std::size_t at) {
    return static_cast<std::size_t>(std::find_if_not(text.begin() + at, text.end(), isWordByte) - text.begin());
}

/// Whether the texts are equal but that `pieces` stand in for each other.
bool differOnlyBy(std::string_view left, std::string_view right, const PerSide<std::string_view>& pieces) {
    while (!left.empty() && !right.empty()) {
        const bool isPiece = left.starts_with(pieces.left) && right.starts_with(pieces.right) &&
                             endOfWord(left, pieces.left.size()) == pieces.left.size() &&
                             endOfWord(right, pieces.right.size()) == pieces.right.size();
        const std::size_t step = std::max<std::size_t>(1, endOfWord(left, 0));
        if (!isPiece &&
            (left.substr(0, step) != right.substr(0, step) || step != std::max<std::size_t>(1, endOfWord(right, 0)))) {
            return false;
        }
        left.remove_prefix(isPiece ? pieces.left.size() : step);
        right.remove_prefix(isPiece ? pieces.right.size() : step);
    }
    return left.empty() && right.empty();
}

} // namespace

std::optional<PerSide<std::string_view>> substitutionBetween(std::string_view left, std::string_view right) {
    constexpr int mostWords = 3; // as in "eu-west-1"
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    std::size_t start = startOfWord(left, head);
    PerSide<std::size_t> ends{endOfWord(left, start), endOfWord(right, start)};
    if (left == right || ends.left == start || ends.right == start) {
        return std::nullopt;
    }
    if (start > 1 && std::ranges::all_of(left.substr(start, ends.left - start), isDigit)) {
        start = startOfWord(left, start - 1);
    }
    // The fewest words first, and the pieces need not have as many each.
    for (int words = 0; words < 2 * mostWords - 1; ++words) {
        for (int extra = std::max(0, words - mostWords + 1); extra <= std::min(words, mostWords - 1); ++extra) {
            const auto piece = [&](std::string_view text, std::size_t end, int more) {
                for (; more > 0 && end < text.size(); --more) {
                    end = endOfWord(text, end + 1);
                }
                return text.substr(start, end - start);
            };
            if (const PerSide<std::string_view> pieces{piece(left, ends.left, extra),
                                                       piece(right, ends.right, words - extra)};
                differOnlyBy(left, right, pieces)) {
                return pieces;
            }
        }
    }
    return std::nullopt;
}

} // namespace plandiff
