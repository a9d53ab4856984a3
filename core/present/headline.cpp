#include "core/present/groups.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr const char* theTool = "the tool"; // there is only one, so it is not counted

std::string nounOf(const Finding& finding) {
    switch (finding.topic) {
    case Topic::Resource:
        return "resource";
    case Topic::Output:
        return "output";
    case Topic::Invocation:
        return "action";
    case Topic::Deferred:
        return "deferred change";
    case Topic::Variable:
        return "variable";
    case Topic::Drift:
        return "drifted resource";
    case Topic::Configuration:
        return "configuration edit";
    case Topic::Check:
        return "check";
    case Topic::PriorState:
        return "prior-state item";
    case Topic::PlannedValue:
        return "planned value";
    case Topic::Hint:
        return "hint";
    case Topic::Unstable:
        return "unstable field";
    case Topic::Tool:
        return theTool;
    case Topic::Other:
        break;
    }
    return "other field";
}

/// Counts words, and keeps them in the order in which they came.
class NounCounts {
public:
    void add(const std::string& noun) {
        const auto found = std::ranges::find(m_counts, noun, &std::pair<std::string, std::size_t>::first);
        ++(found != m_counts.end() ? *found : m_counts.emplace_back(noun, 0)).second;
    }

    std::vector<std::string> phrases() const {
        std::vector<std::string> all;
        all.reserve(m_counts.size());
        for (const auto& [noun, count] : m_counts) {
            all.push_back(noun == theTool ? noun : counted(count, noun));
        }
        return all;
    }

private:
    std::vector<std::pair<std::string, std::size_t>> m_counts;
};

std::string whatDiffers(const Comparison& comparison, bool planned) {
    NounCounts counts;
    PerSide<std::size_t> onlyDestroyedBy;
    std::size_t moved = 0;
    for (const Finding& finding : comparison.findings) {
        if (finding.planned != planned || finding.echo) {
            continue;
        }
        counts.add(nounOf(finding));
        moved += finding.movesDifferently() ? 1 : 0;
        if (const std::optional<Side> destroyer = finding.soleDestroyer()) {
            ++onlyDestroyedBy[*destroyer];
        }
    }
    std::vector<std::string> parts = counts.phrases();
    if (moved > 0) {
        parts.push_back(grouped(moved) + " moved");
    }
    if (onlyDestroyedBy.right > 0) {
        parts.push_back(grouped(onlyDestroyedBy.right) + " newly destroyed");
    }
    if (onlyDestroyedBy.left > 0) {
        parts.push_back(grouped(onlyDestroyedBy.left) + " no longer destroyed");
    }
    return parts.empty() ? "." : fmt::format(": {}.", join(parts, ", "));
}

std::string verdictSentence(const Comparison& comparison) {
    switch (comparison.verdict) {
    case Verdict::Identical:
        return "The plans are identical, timestamp aside.";
    case Verdict::OrderOnly:
        return fmt::format("The plans are the same: only the order of {} differs.",
                           counted(comparison.reorderings.size(), "list"));
    case Verdict::ContextDiffers:
        return "The planned changes are the same, but their context differs" + whatDiffers(comparison, false);
    case Verdict::ChangesDiffer:
        break;
    }
    return "Planned changes differ" + whatDiffers(comparison, true);
}

} // namespace

std::string headline(const Comparison& comparison, const Row& callouts) {
    NounCounts kinds;
    for (const Row& row : callouts.children) {
        const CalloutKind kind = row.advice->callout;
        const bool saysDoubt = row.advice->certain || kind == CalloutKind::LikelyRename || kind == CalloutKind::Revert;
        kinds.add(concat(saysDoubt ? "" : "possible ",
                         kind == CalloutKind::FlipFlop ? row.advice->kind : replaced(row.advice->kind, "-", " ")));
    }
    return verdictSentence(comparison) +
           (callouts.children.empty() ? "" : fmt::format(" {}.", join(kinds.phrases(), ", ")));
}

} // namespace plandiff
