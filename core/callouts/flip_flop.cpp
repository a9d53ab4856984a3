// `flip-flop` and `revert`: one plan deletes an element and the other creates it.
#include "core/base/text.h"
#include "core/callouts/crossings.h"
#include "core/callouts/evidence.h"
#include "core/callouts/written_elements.h"
#include "core/causes/root_table.h"
#include "core/json/canonical.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

namespace plandiff {
namespace {

// Each look-up reads the whole written collection, so these keep a huge resource linear. No hand-written one
// comes near them.
constexpr std::size_t mostElementsJudged = 50;
constexpr std::size_t mostCollectionsJudged = 200;

using Reading = ElementCrosses::Reading;

struct Suspect {
    std::string_view address;
    PerSide<ConfigResource> blocks;
    const CrossedCollection& collection;
    ArgumentInputs inputs;

    /// What that plan's block writes for the collection, or for the one around it that is `depth` steps in.
    std::vector<ConfigValue> written(Side side, std::size_t depth) const {
        std::vector<PlanValue> owners(depth);
        for (std::size_t i = 0; i < depth; ++i) {
            const FourValues& values = collection.owners[i].values;
            owners[i] = values[side].latest().exists() ? values[side].latest() : values[opposite(side)].latest();
        }
        return writtenCollections(
            blocks[side], Path(collection.path.begin(), collection.path.begin() + static_cast<std::ptrdiff_t>(depth)),
            owners);
    }
};

Reading readConfiguration(const Suspect& suspect, const Crossing& crossing) {
    const bool inputChanged = !suspect.inputs.changed.empty();
    bool unclear = false;
    const auto literals = perSide([&](Side side) {
        const std::vector<ConfigValue> collections = suspect.written(side, suspect.collection.path.size());
        // After an edit, an element that one of several owners holds may have moved to another.
        unclear = unclear || !suspect.blocks[side].raw.exists() || (collections.size() > 1 && inputChanged);
        std::multiset<std::string> texts;
        for (const ConfigValue& written : writtenElements(collections, crossing.element, crossing.mapKey)) {
            unclear = unclear || written.holdsOpaque();
            texts.insert(json::canonical(written.raw()));
        }
        return texts;
    });
    if (!unclear && literals.left != literals.right) {
        return Reading::ConstantEdited;
    }
    if (!unclear && !literals.left.empty()) {
        return Reading::HeldByBoth;
    }
    return inputChanged ? Reading::InputDiffers : Reading::Hidden;
}

struct Defaulted {
    std::vector<Path> keys;
    bool isSeen = true; ///< the configuration is known not to write them
};

/// The attributes around the element that have a value although the configuration does not write one.
Defaulted defaultedAttributes(const Suspect& suspect, Side side) {
    const CrossedCollection& collection = suspect.collection;
    Defaulted found;
    for (std::size_t depth = collection.path.size(); depth-- > 0;) {
        const auto& [values, type, known] = collection.owners[depth];
        if (!std::holds_alternative<std::size_t>(collection.path[depth])) {
            continue;
        }
        const std::vector<ConfigValue> written = suspect.written(side, depth + 1);
        const bool seen = !written.empty() && std::ranges::none_of(written, &ConfigValue::isOpaque);
        for (const std::string_view key : values[side].latest().keys()) {
            const json::Value value = values[side].latest().member(key).value();
            const bool isWritten = seen && std::ranges::any_of(written, [&](const ConfigValue& element) {
                                       return element.member(key).raw().isSet();
                                   });
            const bool isFlag = value.isTrue() || value.kind() == json::Kind::False;
            const bool plausible = type.shape() == SchemaType::Shape::Object
                                       ? type.member(key).mayHaveDefault()
                                       : !known.member(key).is(Role::Identifies) && (seen || isFlag);
            if (value.isSet() && !value.isContainer() && plausible && !isWritten) {
                const Path owner(collection.path.begin(),
                                 collection.path.begin() + static_cast<std::ptrdiff_t>(depth) + 1);
                found.keys.push_back(withStep(owner, std::string(key)));
                found.isSeen = found.isSeen && seen;
            }
        }
    }
    return found;
}

/// `var.size`, `aws_vpc.main`, or `local.ports (main.tf:12)`. Empty for the argument itself, in a JSON plan.
std::string nameOfInput(const Blame& input, const Symbol* argument) {
    const Influence& influence = input.influence;
    if (influence.kind != Influence::Kind::Code) {
        return input.address.empty() ? concat("var.", influence.name) : std::string(input.address);
    }
    const SourceLocation location = locationOf(*influence.symbol);
    const std::string name = concat(influence.symbol->address(),
                                    influence.symbol->owner != nullptr ? concat(" ", influence.symbol->name) : "");
    return location.file.empty() ? (influence.symbol == argument ? "" : name)
                                 : fmt::format("{} ({}:{})", name, location.file, location.line);
}

Callout crossed(const Suspect& suspect, const std::vector<Crossing>& crossings, Reading reading,
                const std::vector<std::string>& variables) {
    const Crossing& first = crossings.front();
    const Path& path = suspect.collection.path;
    ElementCrosses facts{.reading = reading,
                         .deleter = first.deleter,
                         .count =
                             static_cast<std::size_t>(std::ranges::count(crossings, first.deleter, &Crossing::deleter)),
                         .isInElement = passesElement(path)};
    const bool reverts = reading == Reading::ConstantEdited || reading == Reading::InputDiffers;
    const Defaulted defaulted = reverts ? Defaulted() : defaultedAttributes(suspect, first.deleter);
    facts.seesDefaults = defaulted.isSeen;
    if (reading == Reading::InputDiffers) {
        facts.input = nameOfInput(suspect.inputs.changed.front(), suspect.inputs.argument);
    } else if (reading == Reading::Hidden) {
        const auto local = std::ranges::find(suspect.inputs.hidden, Symbol::Kind::Local, &Symbol::kind);
        facts.input = local != suspect.inputs.hidden.end() ? concat("local.", (*local)->name) : "";
        facts.variables = variables;
    }
    return {.kind = reverts ? CalloutKind::Revert : CalloutKind::FlipFlop,
            .certain = reading != Reading::Hidden && reading != Reading::InputDiffers,
            .address = std::string(suspect.address),
            .path = path,
            .facts = std::move(facts),
            .element = ElementOf{first.element, first.mapKey},
            .keys = defaulted.keys};
}

std::string_view attributeOf(const CrossedCollection& collection) {
    return std::get<std::string>(collection.path.front());
}

/// Whether an attribute that nobody writes merely mirrors another that crosses, as `tags_all` mirrors `tags`.
bool mirrorsAnother(const Suspect& suspect, const std::vector<CrossedCollection>& all) {
    const auto isWritten = [&](const CrossedCollection& which) {
        return onEitherSide([&](Side side) { return suspect.blocks[side].expressions()[attributeOf(which)].exists(); });
    };
    return !isWritten(suspect.collection) && std::ranges::any_of(all, [&](const CrossedCollection& other) {
        return sameValue(other.crossings.front().element, suspect.collection.crossings.front().element) &&
               isWritten(other);
    });
}

/// Saved plans hold the locals and dynamic blocks that their JSON does not.
bool hasEqualSources(const Evidence& evidence, const ArgumentInputs& inputs) {
    return inputs.argument != nullptr && inputs.changed.empty() && inputs.hidden.empty() &&
           !onEitherSide([&](Side side) {
               return evidence.plans[side]->saved() == nullptr ||
                      !evidence.plans[side]->references().unreadSources().empty();
           });
}

void judge(const Suspect& suspect, bool seesAll, const std::vector<std::string>& variables, CalloutList& callouts) {
    // One collection can hold both an element that flips and one that the user edited.
    std::map<Reading, std::vector<Crossing>> byReading;
    Reading reading = Reading::Hidden;
    std::size_t judged = 0;
    for (const Crossing& crossing : suspect.collection.crossings) {
        reading = judged++ < mostElementsJudged ? readConfiguration(suspect, crossing) : reading;
        // To delete what the configuration holds is wrong even if the collection goes on to something new.
        if (crossing.returns || reading == Reading::HeldByBoth) {
            byReading[reading].push_back(crossing);
        }
    }
    // An element that replaces a held one, or an edited one, crosses for the same reason.
    if (byReading.contains(Reading::HeldByBoth) || byReading.contains(Reading::ConstantEdited)) {
        byReading.erase(Reading::Hidden);
        byReading.erase(Reading::InputDiffers);
    }
    for (const auto& [found, crossings] : byReading) {
        callouts.push_back(
            crossed(suspect, crossings, found == Reading::Hidden && seesAll ? Reading::SameSources : found, variables));
    }
}

} // namespace

void findFlipFlops(const Evidence& evidence, CalloutList& callouts) {
    if (evidence.comparison.relation.kind == Relation::Kind::TwoStates) {
        return;
    }
    std::vector<std::string> variables;
    for (const Finding& finding : evidence.comparison.findings) {
        if (finding.topic == Topic::Variable) {
            variables.push_back(finding.name);
        }
    }

    for (const Finding& finding : evidence.comparison.findings) {
        if (finding.topic != Topic::Resource || finding.address(Side::Left) != finding.address(Side::Right) ||
            !finding.isInBoth()) {
            continue;
        }
        const std::vector<CrossedCollection> all = findCrossings(finding);
        if (all.empty() || !mayBeOneObject(finding.entries, evidence.plans)) {
            continue;
        }
        for (const CrossedCollection& collection : all) {
            Suspect suspect{
                finding.name, {}, collection, evidence.inputs.inputsOf(finding.name, attributeOf(collection))};
            const bool seesAll = hasEqualSources(evidence, suspect.inputs);
            // A value that is unknown in one plan may well turn out the same.
            std::erase_if(suspect.inputs.changed, [](const Blame& input) {
                return !input.address.empty() && mayBeEqual(input.influence.values.left, input.influence.values.right);
            });
            // The rest are still called out, but never as certain.
            if (static_cast<std::size_t>(&collection - all.data()) < mostCollectionsJudged) {
                suspect.blocks =
                    perSide([&](Side side) { return evidence.plans[side]->configuration().find(finding.name); });
                if (mirrorsAnother(suspect, all)) {
                    continue;
                }
            }
            judge(suspect, seesAll, variables, callouts);
        }
    }
}

} // namespace plandiff
