// One edit on many resources, and one substitution in many values.
#include "core/base/text.h"
#include "core/plan/config_value.h"
#include "core/text/substitution.h"
#include "core/triage/patterns.h"

#include <algorithm>
#include <map>

namespace plandiff {
namespace {

using Leaves = std::vector<Leaf*>;
using Texts = PerSide<std::string_view>;

bool mayRepeat(const Leaf& leaf) {
    const Topic topic = leaf.finding->topic;
    return topic == Topic::Resource || topic == Topic::Output || topic == Topic::Configuration ||
           topic == Topic::PriorState || topic == Topic::Drift;
}

/// What forces a replacement stays with its resource, unless there are too many to read.
Leaves withoutFewForcing(Leaves leaves) {
    const auto forces = [](const Leaf* leaf) { return leaf->node->forcesReplacement; };
    if (static_cast<std::size_t>(std::ranges::count_if(leaves, forces)) < leastInstances) {
        std::erase_if(leaves, forces);
    }
    return leaves;
}

/// The variables that differ, by their two values and by the substitution between those.
class Variables {
public:
    explicit Variables(const Folding& folding) {
        for (const Finding& finding : folding.comparison.findings) {
            if (finding.topic != Topic::Variable || finding.mainDetail() == nullptr) {
                continue;
            }
            add(finding.mainDetail()->diff, finding.name);
        }
    }

    /// Empty unless exactly one matches.
    std::string matching(const Texts& texts) const {
        const auto found = m_names.find({texts.left, texts.right});
        return found != m_names.end() ? std::string(found->second) : std::string();
    }

private:
    void add(const ValueDiff& node, std::string_view name) {
        for (const ValueDiff& child : node.children) {
            add(child, name);
        }
        const Texts texts = each(node.values, [](const Transition& own) { return scalarText(own.after.value()); });
        for (const Texts& key : {texts, substitutionBetween(texts.left, texts.right).value_or(texts)}) {
            // Flags and small numbers match by chance.
            if (key.left.size() + key.right.size() > 2 && !isOneOf(key.left, {"", "true", "false"})) {
                const auto entry = m_names.try_emplace({key.left, key.right}, name).first;
                entry->second = entry->second == name ? name : "";
            }
        }
    }

    std::map<std::pair<std::string_view, std::string_view>, std::string_view> m_names;
};

/// The substitution between what the plans end with, or else start from, if it is all that differs.
std::optional<Texts> substitutionIn(const Leaf& leaf) {
    std::optional<Texts> found;
    for (const auto phase : {&Transition::after, &Transition::before}) {
        const auto values = each(leaf.values(), phase);
        if (sameValue(values.left, values.right)) {
            continue;
        }
        const std::optional<Texts> pieces =
            values.left.value().isString() && values.right.value().isString()
                ? substitutionBetween(values.left.value().text(), values.right.value().text())
                : std::nullopt;
        if (!pieces || (found && found != pieces)) {
            return std::nullopt;
        }
        found = pieces;
    }
    return found;
}

} // namespace

void foldSubstitutions(Folding& folding) {
    std::map<std::pair<std::string_view, std::string_view>, Leaves> alike;
    for (Leaf* leaf : folding.open()) {
        if (const std::optional<Texts> pieces =
                mayRepeat(*leaf) && leaf->finding->isInBoth() ? substitutionIn(*leaf) : std::nullopt) {
            alike[{pieces->left, pieces->right}].push_back(leaf);
        }
    }
    const Variables variables(folding);
    for (const auto& [pieces, all] : alike) {
        const Leaves members = withoutFewForcing(all);
        // One value in one attribute is better said as one edit.
        const auto isOther = [&](const Leaf* leaf) {
            return leaf->endTexts() != members.front()->endTexts() ||
                   placeOf(leaf->node->path) != placeOf(members.front()->node->path);
        };
        if (std::ranges::any_of(members, isOther)) {
            folding.fold({Fold::Kind::Substitution,
                          {},
                          {std::string(pieces.first), std::string(pieces.second)},
                          variables.matching({pieces.first, pieces.second})},
                         members, leastRepeats + 1);
        }
    }
}

void foldSameEdits(Folding& folding) {
    const auto isSameEdit = [](const Leaf& first, const Leaf& second) {
        return !onEitherSide([&](Side side) {
            return !sameValue(first.values()[side].after, second.values()[side].after) ||
                   (!first.sameStart() && first.isChangedByAPlan() &&
                    !sameValue(first.values()[side].before, second.values()[side].before));
        });
    };
    std::unordered_map<std::uint64_t, std::size_t> positions;
    std::vector<Leaves> alike;
    for (Leaf* leaf : folding.open()) {
        const Finding& finding = *leaf->finding;
        // A new resource is read whole.
        if (!mayRepeat(*leaf) || leaf->node->path.empty() ||
            (!finding.isInBoth() && !finding.changes[finding.onlySide()].alters())) {
            continue;
        }
        const bool startsCount = !leaf->sameStart() && leaf->isChangedByAPlan();
        std::uint64_t key = mixHash(placeOf(leaf->node->path), static_cast<std::uint64_t>(finding.topic));
        key = mixHash(mixHash(key, static_cast<std::uint64_t>(leaf->node->kind)),
                      (finding.present.left ? 1U : 0U) + (finding.present.right ? 2U : 0U) + (startsCount ? 4U : 0U));
        for (const Side side : bothSides) {
            // With one plan, the other side only holds what this one starts from.
            key = finding.present[side] ? mixHash(mixHash(key, leaf->values()[side].after.hash()),
                                                  startsCount ? leaf->values()[side].before.hash() : 0)
                                        : key;
        }
        const auto [position, isNew] = positions.try_emplace(key, alike.size());
        Leaves& members = isNew ? alike.emplace_back() : alike[position->second];
        if (isNew || (finding.isInBoth() ? isSameEdit(*members.front(), *leaf)
                                         : sameValue(members.front()->values()[finding.onlySide()].after,
                                                     leaf->values()[finding.onlySide()].after))) {
            members.push_back(leaf);
        }
    }
    const Variables variables(folding);
    for (const Leaves& members : alike) {
        if (members.size() >= leastRepeats) {
            const Texts texts =
                each(members.front()->values(), [](const Transition& own) { return scalarText(own.after.value()); });
            std::string variable = variables.matching(texts);
            variable = variable.empty()
                           ? variables.matching(substitutionBetween(texts.left, texts.right).value_or(texts))
                           : variable;
            folding.fold({.variable = std::move(variable)}, withoutFewForcing(members), leastRepeats);
        }
    }
}

} // namespace plandiff
