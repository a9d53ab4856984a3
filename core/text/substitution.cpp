#include "core/text/substitution.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

/// A dot between digits belongs to the word, so that a version is one.
bool isInWord(std::string_view text, std::size_t at) {
    return isWordByte(text[at]) ||
           (text[at] == '.' && at > 0 && at + 1 < text.size() && isDigit(text[at - 1]) && isDigit(text[at + 1]));
}

std::size_t startOfWord(std::string_view text, std::size_t at) {
    while (at > 0 && isInWord(text, at - 1)) {
        --at;
    }
    return at;
}

std::size_t endOfWord(std::string_view text, std::size_t at) {
    while (at < text.size() && isInWord(text, at)) {
        ++at;
    }
    return at;
}

/// The starts of two IPv4 addresses, to the dot after the part in which they differ, if that is all that differs.
std::optional<PerSide<std::string_view>> networksOf(std::string_view left, std::string_view right, std::size_t start,
                                                    std::size_t head) {
    const std::string_view word = left.substr(start, endOfWord(left, start) - start);
    const PerSide<std::size_t> dots{left.find('.', head), right.find('.', head)};
    if (std::ranges::count(word, '.') != 3 || !isDigit(word.front()) || dots.left >= start + word.size() ||
        dots.right == std::string_view::npos || left.substr(dots.left) != right.substr(dots.right)) {
        return std::nullopt;
    }
    return PerSide<std::string_view>{left.substr(start, dots.left + 1 - start),
                                     right.substr(start, dots.right + 1 - start)};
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
    const std::size_t start = std::min(startOfWord(left, head), startOfWord(right, head));
    PerSide<std::size_t> ends{endOfWord(left, start), endOfWord(right, start)};
    if (left == right || ends.left == start || ends.right == start) {
        return std::nullopt;
    }
    if (const auto networks = networksOf(left, right, start, head)) {
        return networks;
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
