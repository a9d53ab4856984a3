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

// Each look-up reads the whole written collection.
constexpr std::size_t mostElementsJudged = 50;
constexpr std::size_t mostCollectionsJudged = 200;

enum class Reading { HeldByBoth, Unknowable, InputChanged, LiteralChanged };

struct Resource {
    std::string_view address;
    PerSide<const ElementEdits*> edits;
    PerSide<ConfigResource> blocks;
};

Reading readConfiguration(const Resource& resource, Side deleter, const ElementEdit& deleted, bool inputChanged) {
    bool opaque = false;
    const auto literals = perSide([&](Side side) {
        opaque = opaque || !resource.blocks[side].raw.exists();
        std::multiset<std::string> texts;
        const std::vector<ConfigValue> collections =
            writtenCollections(resource.blocks[side], *resource.edits[deleter], deleted);
        for (const ConfigValue& written : writtenElements(collections, deleted.element, deleted.mapKey)) {
            opaque = opaque || written.holdsOpaque();
            texts.insert(json::canonical(written.raw()));
        }
        return texts;
    });
    if (!opaque && literals.left != literals.right) {
        return Reading::LiteralChanged;
    }
    if (!opaque && !literals.left.empty()) {
        return Reading::HeldByBoth;
    }
    return inputChanged ? Reading::InputChanged : Reading::Unknowable;
}

/// The attributes around the element that have a value although the configuration does not write one.
Phrase defaultedAttributes(const Resource& resource, const Crossing& crossing) {
    const ElementEdits& edits = *resource.edits[crossing.deleter];
    Phrase names;
    for (std::optional<std::size_t> parent = crossing.deleted->parent; parent; parent = edits[*parent].parent) {
        const ElementEdit& outer = edits[*parent];
        const std::vector<ConfigValue> written = writtenElements(
            writtenCollections(resource.blocks[crossing.deleter], edits, outer), outer.element, outer.mapKey);
        const SchemaType type = outer.collection.element();
        for (const std::string_view key : outer.element.keys()) {
            const json::Value value = outer.element.member(key).value();
            const bool unwritten = std::ranges::any_of(
                written, [&](const ConfigValue& element) { return !element.member(key).raw().isSet(); });
            const bool unseen = written.empty() || written.front().isOpaque();
            const bool isFlag = value.isTrue() || value.kind() == json::Kind::False;
            const bool plausible =
                type.shape() == SchemaType::Shape::Object ? type.member(key).mayHaveDefault() : unwritten || isFlag;
            if (value.isSet() && !value.isContainer() && plausible && (unwritten || unseen)) {
                names.emplace_back(names.empty() ? "" : " or ");
                Path path(crossing.deleted->path.begin(),
                          crossing.deleted->path.begin() + static_cast<std::ptrdiff_t>(outer.path.size()) + 1);
                names.emplace_back(KeyAt{withStep(std::move(path), std::string(key))});
            }
        }
    }
    return names;
}

Callout describeCrossing(const Resource& resource, const Crossing& crossing) {
    const ElementEdit& deleted = *crossing.deleted;
    const auto count = static_cast<std::size_t>(
        std::ranges::count(crossing.all, crossing.deleter, &std::pair<Side, const ElementEdit*>::first));
    Callout callout{.address = std::string(resource.address), .path = deleted.path};
    callout.cells[crossing.deleter] = count == 1 ? "deletes an element" : "deletes " + counted(count, "element");
    callout.cells[opposite(crossing.deleter)] = count == 1 ? "creates it" : "creates them";
    callout.evidence = {
        fmt::format("The {} deletes ", planName(crossing.deleter)),
        ElementOf{deleted.path, deleted.element, deleted.mapKey},
        count > 1 ? fmt::format(" and {} more", grouped(count - 1)) : "",
        " from ",
        deleted.path,
        fmt::format(", and the {} creates {}", planName(opposite(crossing.deleter)), count == 1 ? "it." : "them.")};
    return callout;
}

Callout flipFlop(const Resource& resource, const Crossing& crossing, bool certain) {
    Callout callout = describeCrossing(resource, crossing);
    callout.kind = CalloutKind::FlipFlop;
    callout.certain = certain;
    callout.evidence.emplace_back(certain ? " Both configurations hold that element."
                                          : " No edit that a plan can show explains it.");
    const std::string unless = "Unless a local, a function call or a dynamic block was edited, ";
    if (!crossing.deleted->parent) {
        callout.cause = {certain ? "The provider" : unless + "the provider",
                         " plans something other than the configuration on every other run."};
        callout.cure = {"Apply and plan once more. If it flips again, report it to the provider with both plans."};
        return callout;
    }
    callout.cause = {certain ? "It is" : unless + "it is",
                     " a provider fault. A known one: in terraform-plugin-framework, a default "
                     "inside a set element changes the element's identity, so its other attributes are reset."};
    const Phrase names = defaultedAttributes(resource, crossing);
    callout.cure = {names.empty() ? "Write every attribute of the enclosing elements that has a default" : "Write "};
    callout.cure.insert(callout.cure.end(), names.begin(), names.end());
    callout.cure.emplace_back(
        " in the configuration. In the provider, use a plan modifier instead of the default, or a list.");
    return callout;
}

Callout revert(const Resource& resource, const Crossing& crossing, bool certain, const std::vector<Cause>& causes) {
    Callout callout = describeCrossing(resource, crossing);
    callout.kind = CalloutKind::Revert;
    callout.certain = certain;
    const bool named = !certain && !causes.front().name.empty();
    callout.cause = {named ? fmt::format("It depends on {}, which differs between the plans.", causes.front().name)
                           : "The configuration was edited between the plans."};
    callout.cure = {"Nothing, if that edit was meant."};
    return callout;
}

/// Whether an attribute that nobody writes merely mirrors another that crosses, as `tags_all` mirrors `tags`.
bool mirrorsAnother(const Resource& resource, const Crossing& crossing, const std::vector<Crossing>& crossings) {
    const auto isWritten = [&](const Crossing& which) {
        const auto& attribute = std::get<std::string>(which.deleted->path.front());
        return resource.blocks.left.expressions()[attribute].exists() ||
               resource.blocks.right.expressions()[attribute].exists();
    };
    return !isWritten(crossing) && std::ranges::any_of(crossings, [&](const Crossing& other) {
        return sameValue(other.deleted->element, crossing.deleted->element) && isWritten(other);
    });
}

void judge(const Resource& resource, const Crossing& crossing, InputTracer& tracer, CalloutList& callouts) {
    std::vector<Cause> causes =
        tracer.changedInputs(resource.address, std::get<std::string>(crossing.deleted->path.front()));
    std::erase_if(causes, [](const Cause& cause) { return !cause.definite; });
    // One collection can hold both an element that flips and one that the user edited.
    std::map<Reading, Crossing> byReading;
    Reading reading = Reading::Unknowable;
    for (std::size_t i = 0; i < crossing.all.size(); ++i) {
        const auto& [deleter, deleted] = crossing.all[i];
        if (i < mostElementsJudged) {
            reading = readConfiguration(resource, deleter, *deleted, !causes.empty());
        }
        byReading.try_emplace(reading, Crossing{deleter, deleted, {}}).first->second.all.push_back(crossing.all[i]);
    }
    // An element that replaces a held one, or an edited one, crosses for the same reason.
    if (byReading.contains(Reading::HeldByBoth) || byReading.contains(Reading::LiteralChanged)) {
        byReading.erase(Reading::Unknowable);
        byReading.erase(Reading::InputChanged);
    }
    for (const auto& [found, part] : byReading) {
        const bool flips = found == Reading::HeldByBoth || found == Reading::Unknowable;
        callouts.push_back(flips ? flipFlop(resource, part, found == Reading::HeldByBoth)
                                 : revert(resource, part, found == Reading::LiteralChanged, causes));
    }
}

} // namespace

void findFlipFlops(const Evidence& evidence, CalloutList& callouts) {
    std::map<std::string_view, PerSide<const ElementEdits*>> byAddress;
    for (const Side side : bothSides) {
        for (const Edited& edited : evidence.edited[side]) {
            byAddress[edited.entry->address][side] = &edited.edits;
        }
    }
    InputTracer tracer(evidence.plans);
    for (auto [address, edits] : byAddress) {
        ElementEdits ofCreate;
        if (edits.left == nullptr || edits.right == nullptr) {
            const Side other = edits.left == nullptr ? Side::Left : Side::Right;
            const ResourceChange* entry = evidence.plans[other]->changes().find(address);
            if (entry == nullptr || entry->change.action() != Action::Create) {
                continue;
            }
            ofCreate = elementEdits(*entry, evidence.schema);
            edits[other] = &ofCreate;
        }
        const std::vector<Crossing> crossings = findCrossings(edits);
        const std::string_view name = address;
        Resource resource{name, edits,
                          perSide([&](Side side) { return evidence.plans[side]->configuration().find(name); })};
        for (const Crossing& crossing : crossings) {
            const bool overBudget = static_cast<std::size_t>(&crossing - crossings.data()) >= mostCollectionsJudged;
            if (overBudget) {
                resource.blocks = {}; // the rest are still called out, but never as certain
            }
            if (overBudget || !mirrorsAnother(resource, crossing, crossings)) {
                judge(resource, crossing, tracer, callouts);
            }
        }
    }
}

} // namespace plandiff
