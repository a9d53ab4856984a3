// The sentences at the top of a report.
#include "core/wording/wording.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

using Phrases = std::vector<std::string>;

void addIfAny(Phrases& parts, std::size_t count, std::string_view words) {
    if (count > 0) {
        parts.push_back(concat(grouped(count), " ", words));
    }
}

void addCounted(Phrases& parts, std::size_t count, std::string_view noun) {
    if (count > 0) {
        parts.push_back(counted(count, noun));
    }
}

std::string_view nounOfPlanned(Topic topic) {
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

Phrases workInWords(const Work& work) {
    ActionCounts acting = work.actions;
    acting[Action::NoOp] = 0;
    Phrases parts{actionsInWords(acting)};
    std::erase(parts, "");
    addCounted(parts, work.moves, "move");
    addCounted(parts, work.imports, "import");
    addCounted(parts, work.invocations, "action");
    return parts;
}

std::string plannedDifferences(const Overview& overview) {
    Phrases parts;
    for (const auto& [topic, count] : overview.planned) {
        addCounted(parts, count, nounOfPlanned(topic));
    }
    addIfAny(parts, overview.moved, "moved");
    addIfAny(parts, overview.onlyDestroyedBy.right, "newly destroyed");
    addIfAny(parts, overview.onlyDestroyedBy.left, "no longer destroyed");
    return join(parts, ", ");
}

bool isPlainDifference(const Report& report) {
    const Overview& overview = report.overview;
    const bool tellsProgress =
        overview.edits == Overview::Edits::NothingNew && overview.done + overview.dropped + overview.remaining > 0;
    return unexpectedVerdict(report) == Verdict::ChangesDiffer && overview.errored.left == overview.errored.right &&
           overview.edits != Overview::Edits::Same && !tellsProgress;
}

std::string verdictSentence(const Report& report) {
    const Overview& overview = report.overview;
    const Verdict verdict = unexpectedVerdict(report);
    const bool sameEdits = overview.edits == Overview::Edits::Same;
    if (verdict == Verdict::Identical) {
        return "The plans are identical, timestamp aside.";
    }
    if (verdict == Verdict::OrderOnly) {
        return fmt::format("The plans are the same: only the order of {} differs.",
                           counted(overview.reorderedLists, "list"));
    }
    if (overview.errored.left != overview.errored.right) {
        return fmt::format("Planned changes differ: the {} plan errored, so it is partial and cannot be applied.",
                           nameOf(overview.errored.left ? Side::Left : Side::Right));
    }
    if (verdict == Verdict::ContextDiffers) {
        if (overview.isPartlyCompared) {
            return "The plans make the same changes to resources and outputs, but the rest could not be compared.";
        }
        if (overview.savedAltersEdits) {
            return "The planned changes read the same, but an apply may do something else.";
        }
        return sameEdits ? "Both plans make the same edits, but their context differs."
                         : "The planned changes are the same, but their context differs.";
    }
    if (isPlainDifference(report)) {
        const std::string counts = plannedDifferences(overview);
        return concat("Planned changes differ", counts.empty() ? "" : ": ", counts, ".");
    }
    if (sameEdits) {
        return "Both plans make the same edits. Their planned changes differ only in values that neither sets.";
    }
    Phrases parts;
    addIfAny(parts, overview.done, "done");
    addIfAny(parts, overview.dropped, "no longer planned");
    parts.push_back(overview.remaining == 0
                        ? "none remains"
                        : concat(grouped(overview.remaining), overview.remaining == 1 ? " remains" : " remain"));
    return fmt::format("Planned changes differ, but the right plan does nothing new: {}.", join(parts, ", "));
}

std::string sentenceOfPair(const Report& report) {
    const std::size_t expected = report.rules ? report.rules->expected : 0;
    const bool isSame = !differs(unexpectedVerdict(report));
    std::string sentence = isSame && differs(verdictToShow(report))
                               ? "The plans say the same, but the saved files differ in their sources or settings."
                               : (isSame && expected > 0 ? "The plans are the same." : verdictSentence(report));
    if (expected == 0) {
        return sentence;
    }
    sentence.front() = toLower(sentence.front());
    return fmt::format("Apart from {}, {}", counted(expected, "expected difference"), sentence);
}

std::string sentenceOfOnePlan(const Overview& overview) {
    Phrases parts = workInWords(overview.both);
    for (const auto& [topic, count] : overview.planned) {
        addCounted(parts, topic == Topic::Resource || topic == Topic::Invocation ? 0 : count, nounOfPlanned(topic));
    }
    if (overview.errored.right) {
        return concat("The plan errored, so it is partial and cannot be applied",
                      parts.empty() ? "" : ". It got as far as ", join(parts, ", "), ".");
    }
    const std::size_t destroyed = overview.onlyDestroyedBy.right;
    if (destroyed > 0) {
        return fmt::format("The plan destroys {}. In all: {}.", counted(destroyed, "resource"), join(parts, ", "));
    }
    return parts.empty() ? "The plan changes nothing." : concat("The plan destroys nothing: ", join(parts, ", "), ".");
}

std::string sentenceOfUnits(const Overview& overview) {
    constexpr std::array words{"unreadable",
                               "",
                               "only on the left",
                               "with different changes",
                               "only on the right",
                               "with another context",
                               "the same but with callouts",
                               "with only expected differences",
                               "the same"};
    std::map<Standing, std::size_t> counts;
    std::size_t all = 0;
    for (const auto& [standing, count] : overview.units) {
        counts[standing == Standing::Destroys ? Standing::ChangesDiffer : standing] += count;
        all += count;
    }
    if (counts.size() == 1 && counts.contains(Standing::Same)) {
        return all == 1 ? "The one unit is the same." : fmt::format("All {} units are the same.", grouped(all));
    }
    Phrases parts;
    for (const auto& [standing, count] : counts) {
        addIfAny(parts, count, words.at(static_cast<std::size_t>(standing)));
    }
    const std::size_t destroyed = overview.onlyDestroyedBy.right;
    return concat(counted(all, "unit"), ": ", join(parts, ", "), ".",
                  destroyed > 0 ? fmt::format(" {} newly destroyed.", counted(destroyed, "resource")) : "");
}

std::string calloutSentence(const Overview& overview) {
    std::vector<std::pair<std::string, std::size_t>> kinds; // in the order in which they come
    for (const auto& [kind, certain] : overview.callouts) {
        const bool saysDoubt = certain || kind == CalloutKind::LikelyRename || kind == CalloutKind::Revert;
        const std::string noun = concat(saysDoubt ? "" : "possible ", kindInWords(kind));
        const auto found = std::ranges::find(kinds, noun, &std::pair<std::string, std::size_t>::first);
        ++(found != kinds.end() ? *found : kinds.emplace_back(noun, 0)).second;
    }
    Phrases parts;
    for (const auto& [noun, count] : kinds) {
        addCounted(parts, count, noun);
    }
    addCounted(parts, overview.failedChecks, "failed check");
    return parts.empty() ? "" : fmt::format(" {}.", join(parts, ", "));
}

std::string stateInWords(const Relation& relation) {
    switch (relation.kind) {
    case Relation::Kind::Applied:
        return relation.earlier
                   ? fmt::format("the {} plan was applied in between, at least in part", nameOf(*relation.earlier))
                   : "one plan was applied in between";
    case Relation::Kind::StateMoved:
        return "another apply changed the state in between";
    case Relation::Kind::TwoStates:
        return "the plans are for different environments";
    default:
        return {};
    }
}

} // namespace

std::string headlineOf(const Report& report) {
    const std::string refusal = report.forbidden.empty() ? "" : "The rules forbid this. ";
    if (!report.overview.units.empty()) {
        return refusal + sentenceOfUnits(report.overview);
    }
    return refusal + (report.isOfOnePlan ? sentenceOfOnePlan(report.overview) : sentenceOfPair(report)) +
           calloutSentence(report.overview);
}

std::string countsOfPlainDifference(const Report& report) {
    return isPlainDifference(report) && !report.rules ? plannedDifferences(report.overview) : "";
}

std::string whatChanged(const Report& report) {
    constexpr std::size_t mostVariablesNamed = 6; // about a line
    const Overview& overview = report.overview;
    if (!differs(unexpectedVerdict(report)) || !overview.units.empty()) {
        return {};
    }
    if (const auto why = std::ranges::find(report.review, Group::Causes, &Row::group); why != report.review.end()) {
        Phrases roots(why->children.size());
        std::ranges::transform(why->children, roots.begin(), [](const Row& root) { return labelOf(root); });
        return join(roots, "; ");
    }
    Phrases parts{overview.codeDiffers ? "the code" : "", listed(overview.variables, mostVariablesNamed)};
    for (const std::string& provider : overview.providers) {
        parts.push_back("the version of provider " + provider);
    }
    for (const std::string& setting : overview.settings) {
        parts.push_back("the " + setting);
    }
    parts.insert(parts.end(),
                 {overview.toolDiffers ? "the tool" : "", overview.dataDiffers ? "what a data source read" : "",
                  overview.driftDiffers ? "something outside Terraform" : "", stateInWords(overview.relation)});
    std::erase(parts, "");
    if (parts.empty()) {
        const bool mayBeUnseen = overview.seesCode && overview.edits == Overview::Edits::Differ;
        return mayBeUnseen
                   ? "no code or variable that a plan shows; perhaps a local, a file, a function's result or a flag"
                   : "";
    }
    const bool showsSameCode = overview.seesCode && !overview.codeDiffers && overview.variables.empty();
    return join(parts, "; ") + (showsSameCode ? " (the plans show the same code and variables)" : "");
}

std::string whatBothDo(const Report& report) {
    const Overview& overview = report.overview;
    Phrases parts{report.isOfOnePlan ? "" : join(workInWords(overview.both), ", "),
                  overview.destroyedByBoth.empty() ? "" : "both destroy " + listed(overview.destroyedByBoth, 3)};
    std::erase(parts, "");
    return join(parts, "; ");
}

std::vector<std::pair<std::string_view, std::string>> answersOf(const Report& report) {
    const bool saysWhy = std::ranges::count(report.review, Group::Causes, &Row::group) > 0;
    std::vector<std::pair<std::string_view, std::string>> lines{
        {"What changed", saysWhy ? "" : whatChanged(report)},
        {"Both destroy", listed(report.overview.destroyedByBoth, 3)}};
    std::erase_if(lines, [](const auto& line) { return line.second.empty(); });
    return lines;
}

std::vector<std::string> noticesOf(const Report& report, bool namesAll) {
    Phrases sentences = breachesInWords(report.forbidden);
    for (const Note& notice : report.notices) {
        sentences.push_back(inWords(notice, namesAll));
    }
    return sentences;
}

std::string originOf(const PlanSummary& plan) {
    return plan.tool.empty() ? counted(plan.units, "unit") : plan.tool;
}

} // namespace plandiff
