#include "core/text/text_diff.h"

#include "core/text/sequence_diff.h"

#include <algorithm>

namespace plandiff {
namespace {

constexpr std::size_t contextLines = 2; // enough to find the place, as with `diff -U2`

/// How many bytes of a common run belong to the word or character that differs. A hash is one long word, and
/// marking all of it would hide where it differs.
template <typename Iterator>
std::size_t partOfWord(const Iterator& nearest, std::size_t available) {
    constexpr std::size_t longestWord = 24; // shorter than an MD5 digest or a UUID
    std::size_t count = 0;
    while (count < available && count <= longestWord && isWordByte(nearest[static_cast<std::ptrdiff_t>(count)])) {
        ++count;
    }
    return count > longestWord ? 0 : count;
}

/// Two such lines of a key or a certificate share no words, and signs only by chance. A path has few capitals.
bool isLineOfBase64(std::string_view line, Span differing) {
    constexpr std::size_t narrowest = 48;
    const std::string_view text = textAt(line, differing);
    return text.size() >= narrowest && line.size() <= 2 * narrowest &&
           std::ranges::count_if(text, isUpper) * 5 >= std::ssize(text) &&
           std::ranges::all_of(text, [](char c) { return isAlphanumeric(c) || c == '+' || c == '/'; });
}

/// Words, and each byte between them.
struct Words {
    std::vector<std::uint64_t> hashes;
    std::vector<std::size_t> starts; ///< and last, the end
};

Words wordsOf(std::string_view text, Span part) {
    Words words{.starts = {part.begin}};
    for (std::size_t begin = part.begin, end = begin; begin < part.end; begin = end) {
        ++end;
        while (end < part.end && isWordByte(text[begin]) && isWordByte(text[end])) {
            ++end;
        }
        words.hashes.push_back(hashText(text.substr(begin, end - begin)));
        words.starts.push_back(end);
    }
    return words;
}

std::vector<AlignedLine> withContextOnly(const std::vector<AlignedLine>& all) {
    std::vector<AlignedLine> kept;
    for (auto run = all.begin(); run != all.end();) {
        const auto end =
            std::find_if(run, all.end(), [&](const AlignedLine& line) { return line.changed != run->changed; });
        const std::ptrdiff_t lead = run == all.begin() ? 0 : contextLines;
        const std::ptrdiff_t trail = end == all.end() ? 0 : contextLines;
        if (run->changed || end - run <= lead + trail + 1) {
            kept.insert(kept.end(), run, end);
        } else {
            kept.insert(kept.end(), run, run + lead);
            kept.push_back({.skipped = static_cast<std::size_t>(end - run - lead - trail)});
            kept.insert(kept.end(), end - trail, end);
        }
        run = end;
    }
    return kept;
}

} // namespace

PerSide<Span> changedSpan(std::string_view left, std::string_view right) {
    auto head = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    if (head == left.size() && head == right.size()) {
        return {};
    }
    const auto tailEnd = std::mismatch(left.rbegin(), left.rend() - static_cast<std::ptrdiff_t>(head), right.rbegin(),
                                       right.rend() - static_cast<std::ptrdiff_t>(head));
    auto tail = static_cast<std::size_t>(tailEnd.first - left.rbegin());
    head -= partOfWord(left.rend() - static_cast<std::ptrdiff_t>(head), head);
    tail -= partOfWord(left.end() - static_cast<std::ptrdiff_t>(tail), tail);
    while (head > 0 && head < left.size() && isContinuationByte(left[head])) {
        --head;
    }
    while (tail > 0 && isContinuationByte(left[left.size() - tail])) {
        --tail;
    }
    return {{head, left.size() - tail}, {head, right.size() - tail}};
}

PerSide<std::vector<Span>> changedSpans(std::string_view left, std::string_view right) {
    constexpr std::size_t shortestApart = 8; // less between two edits is punctuation or chance
    const PerSide<Span> outer = changedSpan(left, right);
    if (outer == PerSide<Span>()) {
        return {};
    }
    if (onEitherSide([&](Side side) { return outer[side].end - outer[side].begin <= shortestApart; }) ||
        (isLineOfBase64(left, outer.left) && isLineOfBase64(right, outer.right))) {
        return {{outer.left}, {outer.right}};
    }
    const PerSide<Words> words{wordsOf(left, outer.left), wordsOf(right, outer.right)};
    std::vector<Match> matches = commonSubsequence(words.left.hashes, words.right.hashes).matches;
    matches.push_back({words.left.hashes.size(), words.right.hashes.size()});
    PerSide<std::vector<Span>> spans;
    Match next;
    for (const Match& match : matches) {
        const PerSide<Span> gap{{words.left.starts[next.first], words.left.starts[match.first]},
                                {words.right.starts[next.second], words.right.starts[match.second]}};
        if (match.first > next.first || match.second > next.second) {
            const bool joinsLast = !spans.left.empty() && gap.left.begin - spans.left.back().end < shortestApart;
            for (const Side side : bothSides) {
                (joinsLast ? spans[side].back() : spans[side].emplace_back(gap[side])).end = gap[side].end;
            }
        }
        next = {match.first + 1, match.second + 1};
    }
    return spans;
}

LineDiff diffLines(const PerSide<std::vector<std::string_view>>& lines) {
    const auto hashes = perSide([&](Side side) {
        std::vector<std::uint64_t> result(lines[side].size());
        std::ranges::transform(lines[side], result.begin(), hashText);
        return result;
    });
    const CommonSubsequence common = commonSubsequence(hashes.left, hashes.right);

    std::vector<AlignedLine> all;
    Match next;
    const auto addChangesBefore = [&](Match end) {
        while (next.first < end.first || next.second < end.second) {
            AlignedLine& line = all.emplace_back(AlignedLine{.changed = true});
            if (next.first < end.first) {
                line.indexes.left = next.first++;
            }
            if (next.second < end.second) {
                line.indexes.right = next.second++;
            }
        }
    };
    for (const Match& match : common.matches) {
        addChangesBefore(match);
        all.push_back({{next.first++, next.second++}, lines.left[match.first] != lines.right[match.second]});
    }
    addChangesBefore({lines.left.size(), lines.right.size()});
    return {withContextOnly(all), !common.complete};
}

} // namespace plandiff
