// The words of a callout: what was seen, the likely cause, what to do, and what each plan does.
#include "core/wording/wording.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

std::string keyInWords(const std::string& key) {
    return key.empty() ? "(sensitive key)" : key;
}

std::string editInWords(const Row& row) {
    constexpr std::size_t mostBytes = 100; // its own row has the values whole
    const Cell& cell = row.cells.right;
    std::string values = summariesOf(row).right.text;
    if (cell.after && cell.after->kind == ShownValue::Kind::Absent) {
        values = "is removed";
    } else if (cell.after && cell.after->kind == ShownValue::Kind::Unknown) {
        values = "turns unknown";
    } else if (values.size() > mostBytes || !row.lines.empty()) {
        values = "is edited";
    }
    const std::string note = noteOf(row);
    return concat(labelOf(row), " ", values, note.empty() ? "" : concat(" (", note, ")"));
}

class AdviceWriter {
public:
    explicit AdviceWriter(const Advice& advice) : m_advice(advice) {}

    AdviceText operator()(const ElementCrosses& facts) const {
        using Reading = ElementCrosses::Reading;
        const bool isOne = facts.count == 1;
        AdviceText text{fmt::format("The {} deletes {}{} from {}, and the {} creates {}.", planOf(facts.deleter),
                                    element(), isOne ? "" : fmt::format(" and {} more", grouped(facts.count - 1)),
                                    m_advice.place, planOf(opposite(facts.deleter)), isOne ? "it" : "them")};
        text.cells[facts.deleter] = isOne ? "deletes an element" : "deletes " + counted(facts.count, "element");
        text.cells[opposite(facts.deleter)] = isOne ? "creates it" : "creates them";
        if (m_advice.callout == CalloutKind::Revert) {
            text.cause = facts.input.empty()
                             ? "The configuration was edited between the plans."
                             : fmt::format("It depends on {}, which differs between the plans.", facts.input);
            text.cure = "Nothing, if that edit was meant.";
            return text;
        }
        text.evidence += facts.reading == Reading::Hidden
                             ? doubtOf(facts)
                             : (facts.reading == Reading::SameSources ? " Its code and variables are the same in both."
                                                                      : " Both configurations hold that element.");
        if (!facts.isInElement) {
            text.cause = concat(m_advice.certain ? "The provider" : "If nothing was edited, the provider",
                                " plans something other than the configuration on every other run.");
            text.cure = "Apply and plan once more. If it flips again, report it to the provider with both plans.";
            return text;
        }
        text.cause =
            concat(m_advice.certain ? "It is" : "If nothing was edited, it is",
                   " a provider fault. A known one: in terraform-plugin-framework, a default inside a set element "
                   "changes the element's identity, so its other attributes are reset.");
        std::vector<std::string> keys;
        std::ranges::transform(m_advice.keys, std::back_inserter(keys), keyInWords);
        text.cure = concat(keys.empty() ? "If the enclosing elements leave an attribute to its default, write it"
                                        : "Write " + join(keys, " or "),
                           facts.seesDefaults ? " in the configuration."
                                              : " in the configuration, if it is left to its default.",
                           " In the provider, use a plan modifier instead of the default, or a list.");
        return text;
    }

    AdviceText operator()(const ResourcesFight& facts) const {
        AdviceText text{
            fmt::format("The {} deletes {} from {}, where it arrived as drift. The {} restores it through {}.{}",
                        planOf(facts.deleter), element(), m_advice.place, planOf(opposite(facts.deleter)), facts.rival,
                        m_advice.certain ? ""
                                         : " The configuration or the variables differ, so an edit may explain it."),
            "Two resources manage the same remote collection, and each apply undoes the other's.",
            "Manage it in one place: inline, or in separate resources, but not both."};
        text.cells[facts.deleter] = "deletes an element";
        text.cells[opposite(facts.deleter)] = "restores it through " + facts.rival;
        return text;
    }

    AdviceText operator()(const ElementsChurn& facts) const {
        const std::string key = keyInWords(m_advice.keys.front());
        AdviceText text{fmt::format("An update {} elements of {} {}, only because {}",
                                    facts.isKnownSet ? "deletes" : "plans", m_advice.place,
                                    facts.isKnownSet ? "and creates them again" : "anew", key),
                        facts.isKnownSet ? "An element of a set is known by its whole value, so "
                                         : "If this is a set, an element is known by its whole value, so ",
                        {},
                        inEachPlan("plans unedited elements anew")};
        switch (facts.noise) {
        case ElementsChurn::Noise::Unknown:
            text.evidence += " turns unknown.";
            text.cause += "one that is partly unknown counts as new.";
            text.cure = fmt::format("If {} is computed, the provider should keep it (UseStateForUnknown).", key);
            break;
        case ElementsChurn::Noise::NullOrEmpty:
            text.evidence += " is null in one and empty in the other.";
            text.cause += "it counts as new when the provider reads null back as empty, or the reverse.";
            text.cure = concat(facts.isWritten
                                   ? fmt::format("Leave {} out of the configuration.", key)
                                   : fmt::format("Write {} in the configuration as the provider reads it back.", key),
                               " In the provider, keep null and empty as configured.");
            break;
        case ElementsChurn::Noise::Unwritten:
            text.evidence += ", which the configuration does not write, is null in one of them.";
            text.cause += "it counts as new when the provider plans one default and reads back another.";
            text.cure = fmt::format(
                "Write {} in the configuration. In the provider, read back the value that was planned.", key);
            break;
        }
        if (m_advice.keys.front().empty()) {
            text.cure += " Pass --schema to see the key, if it is the name of an attribute.";
        }
        return text;
    }

    AdviceText operator()(const EditRepeats& facts) const {
        constexpr std::size_t mostShown = 2; // a move takes two: where it leaves and where it arrives
        std::vector<std::string> edits(m_advice.edits.size());
        std::ranges::transform(std::span(m_advice.edits).first(std::min(edits.size(), mostShown + 1)), edits.begin(),
                               editInWords);
        AdviceText text = explanationOf(facts);
        text.evidence = concat(m_advice.isOfOnePlan ? "" : "In both plans, ",
                               edits.empty() ? m_advice.place + " changes" : listed(edits, mostShown),
                               facts.forcesReplacement ? ". That forces a replacement." : ".", proofOf(facts));
        return text;
    }

    AdviceText operator()(const KeyIsDropped& facts) const {
        return {fmt::format("{} writes {} in {}, but the planned value has no such key.",
                            facts.variable.empty() ? "The configuration" : facts.variable,
                            keyInWords(m_advice.keys.front()), m_advice.container),
                concat("The attribute's type has no such key, and Terraform drops unknown keys without a word.",
                       m_advice.certain ? "" : " Or the expression leaves it out on purpose."),
                m_advice.keys.size() > 1
                    ? fmt::format("Correct or remove it; the nearest real key is {}.", keyInWords(m_advice.keys.back()))
                    : "Check the key against the provider's documentation, and correct or remove it.",
                inEachPlan("drops the key")};
    }

    AdviceText operator()(const ProviderDiffers& facts) const {
        return {
            fmt::format("The provider is {} in the left plan and {} in the right.", facts.sources.left,
                        facts.sources.right),
            "A `source` in required_providers or the resource's `provider` argument changed. Terraform does not show "
            "that as a change, yet other code now gets the resource and its credentials.",
            "Check that the new source is meant and trusted. If not, restore it in required_providers.", facts.sources};
    }

    AdviceText operator()(const ObjectIsRenamed& facts) const {
        const std::string from = listed(facts.from, 3);
        const std::string to = listed(facts.to, 3);
        const std::string_view values = facts.isEdited ? "nearly the same known values" : "the same known values";
        const bool isOne = m_advice.moreRenames == 0;
        AdviceText text{
            facts.within
                ? fmt::format("The {} destroys {} and creates {} with {}.", planOf(*facts.within), from, to, values)
                : fmt::format("Only the left plan has {} and only the right has {}, with {}.", from, to, values),
            facts.changesType ? concat(isOne ? "Its" : "Their",
                                       " type was changed, and few providers allow a moved block across types.")
                              : (isOne ? "It was renamed, re-keyed or put into a module with no moved block."
                                       : "They were renamed, re-keyed or put into a module with no moved blocks."),
            facts.within ? "To keep what exists, add:" : "Wherever the old addresses were applied, add:",
            facts.within ? inEachPlan(fmt::format("destroys {} and creates its twin", from))
                         : PerSide<std::string>{from, to}};
        text.evidence +=
            isOne ? "" : fmt::format(" It is the same for {}.", counted(m_advice.moreRenames, "more resource"));
        if (facts.otherPlanMovesIt) {
            text.cure = fmt::format("Use the configuration of the {}, which has the moved block.",
                                    planOf(opposite(*facts.within)));
        } else if (m_advice.snippet.empty()) {
            text.cure = concat(facts.changesType ? "Add a removed and an import block for each."
                                                 : "Add a moved block for each.",
                               " Several have these values, so a plan cannot say which is which.");
        } else if (facts.changesType) {
            text.cure = "To keep what exists, add these, and check each id against the provider's documentation:";
        }
        return text;
    }

    AdviceText operator()(const IndexesShift& facts) const {
        const auto inWords = [](std::vector<std::string> items, std::string_view one, std::string_view many) {
            std::ranges::replace(items, std::string(), std::string("a hidden item"));
            return items.empty() ? "" : concat(listed(items, 3), " ", items.size() == 1 ? one : many);
        };
        std::vector<std::string> events{inWords(m_advice.left, "leaves", "leave"),
                                        inWords(m_advice.entered, "enters", "enter")};
        std::erase(events, "");
        const std::string list = facts.list.empty() ? "the list" : facts.list;
        const std::string plans = m_advice.isIn.left && m_advice.isIn.right
                                      ? "both plans"
                                      : "the " + planOf(m_advice.isIn.left ? Side::Left : Side::Right);
        return {fmt::format("In {}, {}. {} only {} index.", plans,
                            events.empty() ? list + " is in a new order"
                                           : concat("only ", join(events, " and "), " ", list),
                            counted(facts.shiftedItems, events.empty() ? "item" : "other item"),
                            facts.shiftedItems == 1 ? "shifts its" : "shift their"),
                "count knows instances by position, so each takes its neighbour's values.",
                m_advice.snippet.empty()
                    ? "Use for_each in place of count, with a moved block from each index to its key."
                    : "Use for_each with these keys in place of count, and add:",
                inEachPlan("shifts " + counted(facts.shiftedItems, "item"))};
    }

    AdviceText operator()(const PlanIsPartial& facts) const {
        return {
            fmt::format("The {} {}. Resources that it lacks were not planned; they are not being removed.",
                        planOf(m_advice.isIn.left ? Side::Left : Side::Right),
                        facts.errored ? "errored"
                                      : (facts.isMarked ? "is marked incomplete" : "leaves some resources out")),
            facts.errored
                ? "Planning stopped at an error, such as a failed precondition, and the plan was saved all the same."
                : (facts.isMarked ? "It was made with -target, or it defers some changes."
                                  : "It was made with -target or -exclude."),
            facts.errored ? "Fix the error and plan again; this plan cannot be applied."
                          : concat("Compare plans of the same scope, or plan again without ",
                                   facts.isMarked ? "-target." : "that option."),
            inEachPlan(facts.errored ? "errored" : "incomplete")};
    }

    std::string planOf(Side side) const { return m_advice.isOfOnePlan ? "plan" : concat(nameOf(side), " plan"); }

private:
    PerSide<std::string> inEachPlan(const std::string& words) const {
        return perSide([&](Side side) {
            return m_advice.isIn[side] && (side == Side::Right || !m_advice.isOfOnePlan) ? words : "";
        });
    }

    std::string element() const {
        if (m_advice.entry) {
            return "the entry " + keyInWords(*m_advice.entry);
        }
        return m_advice.element.kind == ShownValue::Kind::Hidden ? "a hidden element" : m_advice.element.shortText();
    }

    /// Why a flip-flop is only possible.
    static std::string doubtOf(const ElementCrosses& facts) {
        if (!facts.variables.empty()) {
            return fmt::format(" {} {} between the plans, and may explain it by way of {}.", listed(facts.variables, 2),
                               facts.variables.size() == 1 ? "differs" : "differ",
                               facts.input.empty() ? "a local or a dynamic block" : facts.input);
        }
        return facts.input.empty()
                   ? " A plan does not show functions or dynamic blocks, so an edit to one may explain it."
                   : fmt::format(" A plan does not show {}, so an edit to it may explain it.", facts.input);
    }

    std::string proofOf(const EditRepeats& facts) const {
        const std::string applied = facts.applied ? fmt::format(" The {} was applied", planOf(*facts.applied))
                                                  : " One plan was applied in between";
        switch (facts.proof) {
        case EditRepeats::Proof::Elsewhere:
            return fmt::format("{}, as {} shows.", applied, facts.witness);
        case EditRepeats::Proof::OwnValues:
            return applied + ", it seems: the state holds what it writes.";
        case EditRepeats::Proof::UnknownIsSet:
            return applied + ": a value that it left unknown has been set.";
        case EditRepeats::Proof::NewObject:
            return applied + ": the object is a new one.";
        case EditRepeats::Proof::Created:
            return applied + ": the resource that it creates exists.";
        case EditRepeats::Proof::None:
            break;
        }
        if (!facts.hasDrift) {
            return {};
        }
        return facts.kind == EditRepeats::Kind::AddedOutside ? " Drift shows it arriving."
                                                             : " Drift shows that the state held the planned value.";
    }

    /// The cause, the cure and the cells.
    AdviceText explanationOf(const EditRepeats& facts) const {
        const std::string_view orIgnore = facts.isGrant ? "." : ", or add it to ignore_changes.";
        const std::string_view doubt =
            facts.mayHaveFailed ? " Or the apply failed here, and the provider stored the value all the same."
                                : (m_advice.certain ? "" : " Or someone changed it by hand, once.");
        const std::string_view first = facts.mayHaveFailed
                                           ? "Look for an error in that apply's log. If there is none, write"
                                           : (m_advice.certain ? "Write" : "If it comes back after an apply, write");
        switch (facts.kind) {
        case EditRepeats::Kind::SameValue:
            return {{},
                    concat("The provider or its API normalizes, ignores or resets the value.", doubt),
                    concat(first, " the value as the API returns it", orIgnore),
                    inEachPlan("sets it")};
        case EditRepeats::Kind::Respelt:
            return {{},
                    "The two are one value, and the API returns it in its own spelling.",
                    "Write it as the API returns it.",
                    inEachPlan("respells it")};
        case EditRepeats::Kind::AddedOutside:
            return {{},
                    concat("Something outside Terraform adds it, and each apply removes it.", doubt),
                    facts.isGrant
                        ? "It may give access, so find what adds it. If it should stay, write it in the configuration."
                        : concat(first, " it in the configuration", orIgnore),
                    inEachPlan("removes it")};
        case EditRepeats::Kind::Unknown:
            return {{},
                    "Its expression gives a new value on every run, as timestamp(), uuid() and bcrypt() do.",
                    concat("Use a value that changes only when it should, such as a hash or a time_static", orIgnore),
                    inEachPlan("makes it unknown")};
        case EditRepeats::Kind::Recomputed:
            return {{},
                    "The provider computes it anew, although nothing was edited.",
                    "Report it to the provider, which should keep the value (UseStateForUnknown).",
                    inEachPlan("makes it unknown")};
        case EditRepeats::Kind::NewIds:
            return {{},
                    "The provider plans the elements anew on every run, although nothing in them was edited.",
                    "Write every attribute of them that has a default. In the provider, keep computed values "
                    "(UseStateForUnknown).",
                    inEachPlan("makes it unknown")};
        case EditRepeats::Kind::NewTime:
            break;
        }
        return {{},
                "It may be new on every run, as plantimestamp() or a file's time in a fresh checkout is. Or it was "
                "edited twice.",
                concat("Use a value that changes only when it should, such as a hash of the file", orIgnore),
                inEachPlan("sets a new time")};
    }

    const Advice& m_advice;
};

} // namespace

std::string kindInWords(CalloutKind kind) {
    return kind == CalloutKind::FlipFlop ? std::string(nameOf(kind)) : replaced(nameOf(kind), "-", " ");
}

std::string titleOf(const Advice& advice) {
    return kindInWords(advice.callout) +
           (advice.callout == CalloutKind::LikelyRename ? "" : (advice.certain ? " (certain)" : " (possible)"));
}

std::string badgeOf(const Row& row) {
    return row.advice && row.kind != RowKind::Callout
               ? concat(row.advice->certain ? "" : "possible ", kindInWords(row.advice->callout))
               : "";
}

std::string subjectOf(const Advice& advice) {
    return advice.moreRenames > 0 ? counted(advice.moreRenames + 1, "resource")
                                  : AdviceWriter(advice).planOf(advice.isIn.left ? Side::Left : Side::Right);
}

AdviceText inWords(const Advice& advice) {
    AdviceText text = std::visit(AdviceWriter(advice), advice.facts);
    if (advice.hidesKeys) {
        text.evidence += " Keys inside a sensitive value are hidden, unless a provider schema shows them to be names.";
    }
    return text;
}

} // namespace plandiff
