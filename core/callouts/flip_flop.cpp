// `flip-flop` and `revert`: one plan deletes an element and the other creates it.
#include "core/base/text.h"
#include "core/callouts/crossings.h"
#include "core/callouts/detectors.h"
#include "core/compare/inputs.h"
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

enum class Reading { HeldByBoth, Unknowable, InputChanged, LiteralChanged };

struct Suspect {
    std::string_view address;
    PerSide<ConfigResource> blocks;
    const CrossedCollection& collection;
    Inputs inputs;
    bool hasEqualSources = false; ///< both saved plans show that it follows from the same code and variables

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
        return Reading::LiteralChanged;
    }
    if (!unclear && !literals.left.empty()) {
        return Reading::HeldByBoth;
    }
    return inputChanged ? Reading::InputChanged : Reading::Unknowable;
}

struct Defaulted {
    Phrase names;
    bool isSeen = true; ///< the configuration is known not to write them
};

/// The attributes around the element that have a value although the configuration does not write one.
Defaulted defaultedAttributes(const Suspect& suspect, Side side) {
    const CrossedCollection& collection = suspect.collection;
    Defaulted found;
    for (std::size_t depth = collection.path.size(); depth-- > 0;) {
        const auto& [values, type] = collection.owners[depth];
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
            const bool plausible = type.shape() == SchemaType::Shape::Object ? type.member(key).mayHaveDefault()
                                                                             : key != "id" && (seen || isFlag);
            if (value.isSet() && !value.isContainer() && plausible && !isWritten) {
                const Path owner(collection.path.begin(),
                                 collection.path.begin() + static_cast<std::ptrdiff_t>(depth) + 1);
                found.names.emplace_back(found.names.empty() ? "" : " or ");
                found.names.emplace_back(KeyAt{withStep(owner, std::string(key))});
                found.isSeen = found.isSeen && seen;
            }
        }
    }
    return found;
}

Callout describeCrossings(const Suspect& suspect, const std::vector<Crossing>& crossings) {
    const Crossing& first = crossings.front();
    const Path& path = suspect.collection.path;
    const auto count = static_cast<std::size_t>(std::ranges::count(crossings, first.deleter, &Crossing::deleter));
    Callout callout{.address = std::string(suspect.address), .path = path};
    callout.cells[first.deleter] = count == 1 ? "deletes an element" : "deletes " + counted(count, "element");
    callout.cells[opposite(first.deleter)] = count == 1 ? "creates it" : "creates them";
    callout.evidence = {
        fmt::format("The {} deletes ", planName(first.deleter)),
        ElementOf{path, first.element, first.mapKey},
        count > 1 ? fmt::format(" and {} more", grouped(count - 1)) : "",
        " from ",
        path,
        fmt::format(", and the {} creates {}.", planName(opposite(first.deleter)), count == 1 ? "it" : "them")};
    return callout;
}

/// Why a flip-flop is only possible.
std::string doubtOf(const Suspect& suspect, const std::vector<std::string>& variables) {
    const std::string way = suspect.inputs.local.empty() ? "a local or a dynamic block" : suspect.inputs.local;
    if (!variables.empty()) {
        return fmt::format(" {} {} between the plans, and may explain it by way of {}.", listed(variables, 2),
                           variables.size() == 1 ? "differs" : "differ", way);
    }
    return suspect.inputs.local.empty()
               ? " A plan does not show functions or dynamic blocks, so an edit to one may explain it."
               : fmt::format(" A plan does not show {}, so an edit to it may explain it.", way);
}

Callout flipFlop(const Suspect& suspect, const std::vector<Crossing>& crossings, const std::string& doubt) {
    Callout callout = describeCrossings(suspect, crossings);
    callout.certain = doubt.empty();
    callout.evidence.emplace_back(!callout.certain
                                      ? doubt
                                      : (suspect.hasEqualSources ? " Its code and variables are the same in both."
                                                                 : " Both configurations hold that element."));
    if (std::ranges::none_of(suspect.collection.path, [](const PathStep& step) { return step.index() == 1; })) {
        callout.cause = {callout.certain ? "The provider" : "If nothing was edited, the provider",
                         " plans something other than the configuration on every other run."};
        callout.cure = {"Apply and plan once more. If it flips again, report it to the provider with both plans."};
        return callout;
    }
    callout.cause = {callout.certain ? "It is" : "If nothing was edited, it is",
                     " a provider fault. A known one: in terraform-plugin-framework, a default inside a set element "
                     "changes the element's identity, so its other attributes are reset."};
    const Defaulted defaulted = defaultedAttributes(suspect, crossings.front().deleter);
    callout.cure = {defaulted.names.empty() ? "If the enclosing elements leave an attribute to its default, write it"
                                            : "Write "};
    callout.cure.insert(callout.cure.end(), defaulted.names.begin(), defaulted.names.end());
    callout.cure.emplace_back(defaulted.isSeen ? " in the configuration."
                                               : " in the configuration, if it is left to its default.");
    callout.cure.emplace_back(" In the provider, use a plan modifier instead of the default, or a list.");
    return callout;
}

Callout revert(const Suspect& suspect, const std::vector<Crossing>& crossings, bool certain) {
    Callout callout = describeCrossings(suspect, crossings);
    callout.kind = CalloutKind::Revert;
    callout.certain = certain;
    const std::string input = certain ? "" : suspect.inputs.changed.front().name;
    callout.cause = {input.empty() ? "The configuration was edited between the plans."
                                   : fmt::format("It depends on {}, which differs between the plans.", input)};
    callout.cure = {"Nothing, if that edit was meant."};
    return callout;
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
void consultSources(const SavedDifferences& saved, bool variablesAreEqual, Suspect& suspect) {
    const BlockArgument argument{blockAddressOf(suspect.address), std::string(attributeOf(suspect.collection))};
    bool codeIsEqual = true;
    for (const SourceEdit& edit : saved.sources.edits) {
        codeIsEqual = codeIsEqual && edit.isLayout();
        if (edit.feeds.contains(argument)) {
            suspect.inputs.changed.push_back(
                {Cause::Kind::Configuration, fmt::format("{} ({}:{})", edit.name(), edit.path, edit.line)});
        }
    }
    suspect.hasEqualSources =
        codeIsEqual && variablesAreEqual && saved.sources.selfContained.contains(argument) &&
        std::ranges::count(saved.facts, SavedDifference::Kind::Workspace, &SavedDifference::kind) == 0;
}

void judge(const Suspect& suspect, const std::vector<std::string>& variables, CalloutList& callouts) {
    // One collection can hold both an element that flips and one that the user edited.
    std::map<Reading, std::vector<Crossing>> byReading;
    Reading reading = Reading::Unknowable;
    std::size_t judged = 0;
    for (const Crossing& crossing : suspect.collection.crossings) {
        reading = judged++ < mostElementsJudged ? readConfiguration(suspect, crossing) : reading;
        // To delete what the configuration holds is wrong even if the collection goes on to something new.
        if (crossing.returns || reading == Reading::HeldByBoth) {
            byReading[reading].push_back(crossing);
        }
    }
    // An element that replaces a held one, or an edited one, crosses for the same reason.
    if (byReading.contains(Reading::HeldByBoth) || byReading.contains(Reading::LiteralChanged)) {
        byReading.erase(Reading::Unknowable);
        byReading.erase(Reading::InputChanged);
    }
    for (const auto& [found, crossings] : byReading) {
        const bool flips = found == Reading::HeldByBoth || found == Reading::Unknowable;
        callouts.push_back(
            flips ? flipFlop(suspect, crossings,
                             found == Reading::HeldByBoth || suspect.hasEqualSources ? "" : doubtOf(suspect, variables))
                  : revert(suspect, crossings, found == Reading::LiteralChanged));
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
    InputTracer tracer(evidence.plans);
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
            Suspect suspect{finding.name, {}, collection, tracer.ofAttribute(finding.name, attributeOf(collection))};
            std::erase_if(suspect.inputs.changed, [](const Cause& cause) { return !cause.definite; });
            if (const std::optional<SavedDifferences>& saved = evidence.comparison.saved) {
                consultSources(*saved, variables.empty(), suspect);
            }
            // The rest are still called out, but never as certain.
            if (static_cast<std::size_t>(&collection - all.data()) < mostCollectionsJudged) {
                suspect.blocks =
                    perSide([&](Side side) { return evidence.plans[side]->configuration().find(finding.name); });
                if (mirrorsAnother(suspect, all)) {
                    continue;
                }
            }
            judge(suspect, variables, callouts);
        }
    }
}

} // namespace plandiff
