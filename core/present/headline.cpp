#include "core/present/headline.h"

#include "core/base/unicode.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

/// Counts words, and keeps them in the order in which they came.
class NounCounts {
public:
    void add(const std::string& noun) {
        const auto found = std::ranges::find(m_counts, noun, &std::pair<std::string, std::size_t>::first);
        ++(found != m_counts.end() ? *found : m_counts.emplace_back(noun, 0)).second;
    }

    std::vector<std::string> phrases() const {
        std::vector<std::string> all(m_counts.size());
        std::ranges::transform(m_counts, all.begin(),
                               [](const auto& entry) { return counted(entry.second, entry.first); });
        return all;
    }

private:
    std::vector<std::pair<std::string, std::size_t>> m_counts;
};

std::string nounOfPlanned(Topic topic) {
    switch (topic) {
    case Topic::Resource:
        return "resource";
    case Topic::Output:
        return "output";
    case Topic::Invocation:
        return "action";
    case Topic::Deferred:
        return "deferred change";
    default:
        return "other field";
    }
}

void addIfAny(std::vector<std::string>& parts, std::size_t count, std::string_view words) {
    if (count > 0) {
        parts.push_back(concat(grouped(count), " ", words));
    }
}

std::string plannedDifferences(const Comparison& comparison) {
    NounCounts counts;
    PerSide<std::size_t> onlyDestroyedBy;
    std::size_t moved = 0;
    for (const Finding& finding : comparison.findings) {
        if (finding.planned && !finding.echo) {
            counts.add(nounOfPlanned(finding.topic));
            moved += finding.movesDifferently() ? 1 : 0;
            if (const std::optional<Side> destroyer = finding.soleDestroyer()) {
                ++onlyDestroyedBy[*destroyer];
            }
        }
    }
    std::vector<std::string> parts = counts.phrases();
    addIfAny(parts, moved, "moved");
    addIfAny(parts, onlyDestroyedBy.right, "newly destroyed");
    addIfAny(parts, onlyDestroyedBy.left, "no longer destroyed");
    return parts.empty() ? "." : fmt::format(": {}.", join(parts, ", "));
}

std::string verdictSentence(const Comparison& comparison, const Overview& overview) {
    if (comparison.verdict == Verdict::Identical) {
        return "The plans are identical, timestamp aside.";
    }
    if (comparison.verdict == Verdict::OrderOnly) {
        return fmt::format("The plans are the same: only the order of {} differs.",
                           counted(comparison.reorderings.size(), "list"));
    }
    if (comparison.errored.left != comparison.errored.right) {
        return fmt::format("Planned changes differ: the {} plan errored, so it is partial and cannot be applied.",
                           nameOf(comparison.errored.left ? Side::Left : Side::Right));
    }
    const bool sameEdits = overview.edits == Overview::Edits::Same;
    if (comparison.verdict == Verdict::ContextDiffers) {
        return sameEdits ? "Both plans make the same edits, but their context differs."
                         : "The planned changes are the same, but their context differs.";
    }
    if (sameEdits) {
        return "Both plans make the same edits. Their planned changes differ only in values that neither sets.";
    }
    if (overview.edits == Overview::Edits::NothingNew && overview.done + overview.dropped + overview.remaining > 0) {
        std::vector<std::string> parts;
        addIfAny(parts, overview.done, "done");
        addIfAny(parts, overview.dropped, "no longer planned");
        parts.push_back(overview.remaining == 0
                            ? "none remains"
                            : concat(grouped(overview.remaining), overview.remaining == 1 ? " remains" : " remain"));
        return fmt::format("Planned changes differ, but the right plan does nothing new: {}.", join(parts, ", "));
    }
    return "Planned changes differ" + plannedDifferences(comparison);
}

std::string kindInWords(const Advice& advice) {
    return advice.callout == CalloutKind::FlipFlop ? advice.kind : replaced(advice.kind, "-", " ");
}

std::string calloutSentence(const std::vector<CalloutItem>& callouts) {
    NounCounts kinds;
    for (const CalloutItem& item : callouts) {
        const Advice& advice = *item.advice;
        const bool saysDoubt =
            advice.certain || advice.callout == CalloutKind::LikelyRename || advice.callout == CalloutKind::Revert;
        kinds.add(concat(saysDoubt ? "" : "possible ", kindInWords(advice)));
    }
    return callouts.empty() ? "" : fmt::format(" {}.", join(kinds.phrases(), ", "));
}

std::string stateInWords(const Relation& relation) {
    switch (relation.kind) {
    case Relation::Kind::Applied:
        return relation.earlier ? fmt::format("the state, which holds work of the {} plan", nameOf(*relation.earlier))
                                : "the state, as one plan was applied";
    case Relation::Kind::StateMoved:
        return "the state, which moved on between the plans";
    case Relation::Kind::TwoStates:
        return "the state: these are two, with other objects";
    default:
        return {};
    }
}

std::string whatChanged(const Comparison& comparison, const Overview& overview) {
    constexpr std::size_t mostVariablesNamed = 6; // about a line
    std::vector<std::string> parts;
    const auto addIf = [&](bool holds, std::string_view words) {
        if (holds) {
            parts.emplace_back(words);
        }
    };
    addIf(overview.codeDiffers, "the code");
    addIf(!overview.variables.empty(), printable(listed(overview.variables, mostVariablesNamed)));
    for (const ProviderChange& provider : overview.providers) {
        parts.push_back(fmt::format("the version of provider {}", printable(provider.key)));
    }
    for (const SavedDifference& fact :
         comparison.saved ? std::span(comparison.saved->facts) : std::span<const SavedDifference>()) {
        const bool isProvider = fact.kind == SavedDifference::Kind::ProviderVersion;
        addIf(fact.kind != SavedDifference::Kind::State && (!isProvider || overview.providers.empty()),
              concat(isProvider ? "the version of " : "the ", printable(fact.label)));
    }
    addIf(overview.toolDiffers, "the tool");
    addIf(overview.dataDiffers, "what a data source read");
    addIf(overview.driftDiffers, "something outside Terraform");
    const std::string state = stateInWords(comparison.relation);
    addIf(!state.empty(), state);
    if (parts.empty()) {
        const bool mayBeUnseen = overview.seesCode && overview.edits == Overview::Edits::Differ;
        return mayBeUnseen
                   ? "no code or variable that a plan shows; perhaps a local, a file, a function's result or a flag"
                   : "";
    }
    return join(parts, "; ") + (overview.seesCode && !overview.codeDiffers && overview.variables.empty()
                                    ? " (the plans show the same code and variables)"
                                    : "");
}

std::string whatBothDo(const Overview& overview) {
    ActionCounts acting = overview.both;
    acting[Action::NoOp] = 0;
    std::vector<std::string> parts;
    if (acting != ActionCounts()) {
        parts.push_back(actionsInWords(acting));
    }
    for (const auto& [count, noun] : {std::pair{overview.movedByBoth, "move"},
                                      {overview.importedByBoth, "import"},
                                      {overview.invokedByBoth, "action"}}) {
        if (count > 0) {
            parts.push_back(counted(count, noun));
        }
    }
    std::vector<std::string> destroyed(overview.destroyedByBoth.size());
    std::ranges::transform(overview.destroyedByBoth, destroyed.begin(),
                           [](const ResourceChange* entry) { return printable(entry->address); });
    return concat(join(parts, ", "),
                  destroyed.empty() ? "" : "; both destroy " + listed(destroyed, mostDestroyedNamed));
}

} // namespace

std::string titleOf(const Advice& advice) {
    return kindInWords(advice) +
           (advice.callout == CalloutKind::LikelyRename ? "" : (advice.certain ? " (certain)" : " (possible)"));
}

std::string actionsInWords(const ActionCounts& counts) {
    std::vector<std::string> parts;
    for (const Action action : allActions) {
        if (action == Action::NoOp || action == Action::Other) {
            const std::size_t opened = action == Action::Other ? counts.opened : 0;
            addIfAny(parts, counts[action] - opened, action == Action::NoOp ? "untouched" : "other");
            addIfAny(parts, opened, opened == 1 ? "ephemeral resource opened" : "ephemeral resources opened");
        } else if (counts[action] > 0) {
            parts.push_back(counted(counts[action], action == Action::Replace ? "replacement" : nameOf(action)));
        }
    }
    return join(parts, ", ");
}

std::string headline(const Comparison& comparison, const Overview& overview, const std::vector<CalloutItem>& callouts,
                     std::size_t expected) {
    std::string sentence = verdictSentence(comparison, overview);
    if (!differs(comparison.verdict) && comparison.saved && !comparison.saved->empty()) {
        return concat(expected > 0 ? concat("Apart from ", counted(expected, "expected difference"), ", the") : "The",
                      " plans say the same, but the saved files differ in their sources or settings.",
                      calloutSentence(callouts));
    }
    if (expected > 0) {
        sentence.front() = toLower(sentence.front());
        sentence = fmt::format("Apart from {}, {}", counted(expected, "expected difference"),
                               differs(comparison.verdict) ? sentence : "the plans are the same.");
    }
    return sentence + calloutSentence(callouts);
}

Answers answers(const Comparison& comparison, const Overview& overview) {
    return {overview.edits, comparison.relation, differs(comparison.verdict) ? whatChanged(comparison, overview) : "",
            whatBothDo(overview),
            static_cast<std::size_t>(std::ranges::count(comparison.findings, Side::Right, &Finding::soleDestroyer))};
}

std::string headlineOfOnePlan(const Comparison& comparison, const std::vector<CalloutItem>& callouts) {
    ActionCounts acting;
    NounCounts others;
    std::size_t destroyed = 0;
    for (const Finding& finding : comparison.findings) {
        const Change& change = finding.changes.right;
        if (finding.topic == Topic::Resource) {
            acting[change.action()] += change.action() == Action::NoOp ? 0 : 1;
            acting.opened += change.opens() ? 1 : 0;
            destroyed += change.destroys() ? 1 : 0;
        }
        for (const auto& [holds, noun] :
             {std::pair{finding.movesDifferently(), std::string("move")},
              {finding.topic == Topic::Resource && change.imports(), "import"},
              {finding.planned && finding.topic != Topic::Resource, nounOfPlanned(finding.topic)}}) {
            if (holds) {
                others.add(noun);
            }
        }
    }
    std::vector<std::string> parts = others.phrases();
    if (acting != ActionCounts()) {
        parts.insert(parts.begin(), actionsInWords(acting));
    }
    if (comparison.errored.right) {
        return concat("The plan errored, so it is partial and cannot be applied",
                      parts.empty() ? "" : ". It got as far as ", join(parts, ", "), ".", calloutSentence(callouts));
    }
    const std::string opening = destroyed > 0 ? fmt::format("The plan destroys {}", counted(destroyed, "resource"))
                                              : "The plan destroys nothing";
    return (parts.empty() ? "The plan changes nothing." : fmt::format("{}: {}.", opening, join(parts, ", "))) +
           calloutSentence(callouts);
}

} // namespace plandiff
