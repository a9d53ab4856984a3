#include "core/text/sequence_diff.h"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_set>

namespace plandiff {
namespace {

using Sequence = std::span<const std::uint64_t>;

// The trace takes edits² / 2 words: 16 MB at this limit. The steps bound the time on repetitive input.
constexpr std::size_t mostEdits = 2000;
constexpr std::size_t mostSteps = 50'000'000;

/// trace[d][i] is how far into `first` a path gets with d edits, i of them deletions.
using Trace = std::vector<std::vector<std::size_t>>;

bool lastEditInserts(const Trace& trace, std::size_t d, std::size_t i) {
    return i == 0 || (i < d && trace[d - 1][i - 1] < trace[d - 1][i]);
}

std::size_t startOfRun(const Trace& trace, std::size_t d, std::size_t i) {
    if (d == 0) {
        return 0;
    }
    return lastEditInserts(trace, d, i) ? trace[d - 1][i] : trace[d - 1][i - 1] + 1;
}

std::vector<Match> backtrack(const Trace& trace, std::size_t i) {
    std::vector<Match> matches;
    for (std::size_t d = trace.size(); d-- > 0;) {
        for (std::size_t x = trace[d][i]; x-- > startOfRun(trace, d, i);) {
            matches.push_back({x, x + d - (2 * i)});
        }
        i -= lastEditInserts(trace, d, i) ? 0 : 1;
    }
    std::ranges::reverse(matches);
    return matches;
}

std::optional<std::vector<Match>> myers(Sequence first, Sequence second) {
    Trace trace;
    std::size_t steps = 0;
    for (std::size_t d = 0; d <= mostEdits && steps <= mostSteps; ++d) {
        trace.emplace_back(d + 1);
        for (std::size_t i = 0; i <= d; ++i) {
            std::size_t x = startOfRun(trace, d, i);
            std::size_t y = x + d - (2 * i);
            for (; x < first.size() && y < second.size() && first[x] == second[y]; ++x, ++y) {
                ++steps;
            }
            trace[d][i] = x;
            if (x >= first.size() && y >= second.size()) {
                return backtrack(trace, i);
            }
        }
    }
    return std::nullopt;
}

/// The part of a sequence that can match at all. Leaving out the rest makes most edits free.
struct Candidates {
    Candidates(Sequence own, Sequence other) {
        const std::unordered_set<std::uint64_t> present(other.begin(), other.end());
        for (std::size_t i = 0; i < own.size(); ++i) {
            if (present.contains(own[i])) {
                values.push_back(own[i]);
                positions.push_back(i);
            }
        }
    }

    std::vector<std::uint64_t> values;
    std::vector<std::size_t> positions;
};

} // namespace

CommonSubsequence commonSubsequence(Sequence first, Sequence second) {
    const std::size_t shorter = std::min(first.size(), second.size());
    CommonSubsequence result;
    std::size_t head = 0;
    for (; head < shorter && first[head] == second[head]; ++head) {
        result.matches.push_back({head, head});
    }
    std::size_t tail = 0;
    while (head + tail < shorter && first[first.size() - 1 - tail] == second[second.size() - 1 - tail]) {
        ++tail;
    }
    if (head + tail < shorter) {
        const Sequence firstMiddle = first.subspan(head, first.size() - head - tail);
        const Sequence secondMiddle = second.subspan(head, second.size() - head - tail);
        const Candidates a(firstMiddle, secondMiddle);
        const Candidates b(secondMiddle, firstMiddle);
        const std::optional<std::vector<Match>> middle = myers(a.values, b.values);
        result.complete = middle.has_value();
        for (const Match& match : middle.value_or(std::vector<Match>())) {
            result.matches.push_back({head + a.positions[match.first], head + b.positions[match.second]});
        }
    }
    for (; tail > 0; --tail) {
        result.matches.push_back({first.size() - tail, second.size() - tail});
    }
    return result;
}

} // namespace plandiff
