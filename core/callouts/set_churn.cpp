// `set-churn`: an update deletes an element and creates one that differs from it in nothing that the user wrote.
#include "core/base/text.h"
#include "core/callouts/evidence.h"
#include "core/callouts/written_elements.h"
#include "core/compare/upgrade.h"
#include "core/plan/element_order.h"
#include "core/plan/likeness.h"

#include <algorithm>
#include <map>
#include <span>

namespace plandiff {
namespace {

using Noise = ElementsChurn::Noise;

constexpr std::size_t mostLookUps = 50; // each reads the whole written collection

/// Nothing if it is a real edit.
std::optional<Noise> noiseOf(const Edit& leaf) {
    const auto& [before, after] = leaf.values;
    if (leaf.isReordered || !before.exists() || !after.exists()) {
        return std::nullopt;
    }
    if (after.isUnknown()) {
        return Noise::Unknown;
    }
    if (before.isEmpty() && after.isEmpty()) {
        return Noise::NullOrEmpty;
    }
    return before.value().isNull() || after.value().isNull() ? std::optional(Noise::Unwritten) : std::nullopt;
}

bool mayWrite(const ConfigValue& written, std::span<const PathStep> path) {
    if (path.empty() || written.isOpaque() || !written.raw().isSet()) {
        return written.raw().isSet();
    }
    if (const auto* key = std::get_if<std::string>(&path.front())) {
        return mayWrite(written.member(*key), path.subspan(1));
    }
    return std::ranges::any_of(written.children(),
                               [&](const auto& child) { return mayWrite(child.second, path.subspan(1)); });
}

struct Churn {
    const Edit* collection = nullptr;
    const Edit* leaf = nullptr; ///< the most telling of what an element differs in
    ElementsChurn facts;
};

class ChurnFinder {
public:
    ChurnFinder(const Evidence& evidence, Side side, const ResourceChange& entry)
        : m_side(side), m_entry(entry), m_origins(*evidence.origins[side]),
          m_blocks(each(evidence.plans, [&](const Plan* plan) { return plan->configuration().find(entry.address); })) {}

    /// What lies at and below an edit.
    struct Below {
        std::vector<const Edit*> noise;
        bool hasRealEdit = false;
        bool setsValue = false; ///< it does more than swap null and empty, or leave a value unknown
        bool churns = false;
    };

    /// Finds only the innermost: an element that churns makes the set elements around it churn too.
    Below visit(const Edit& edit) {
        Below all;
        if (edit.children.empty()) {
            // An attribute that turns unknown need not have been there.
            all.hasRealEdit = !noiseOf(edit) && !(edit.step == Edit::Step::Member && edit.values.after.isUnknown());
            all.setsValue = all.hasRealEdit || !looksAlike(edit.values.before, edit.values.after);
            all.noise.assign(all.hasRealEdit ? 0 : 1, &edit);
            return all;
        }
        std::vector<Below> children;
        for (const Edit& child : edit.children) {
            m_owners.push_back(child.values.latest());
            const Below& below = children.emplace_back(visit(child));
            m_owners.pop_back();
            all.hasRealEdit = all.hasRealEdit || below.hasRealEdit;
            all.setsValue = all.setsValue || below.setsValue;
            all.churns = all.churns || below.churns;
            all.noise.insert(all.noise.end(), below.noise.begin(), below.noise.end());
        }
        all.noise.resize(all.hasRealEdit || all.churns ? 0 : all.noise.size());
        if (edit.values.after.isArray() && addIfChurning(edit, children, all.setsValue)) {
            all.churns = true;
        }
        return all;
    }

    std::vector<Churn> found;

private:
    bool addIfChurning(const Edit& collection, const std::vector<Below>& elements, bool setsValue) {
        const bool isKnownSet = collection.schema.shape() == SchemaType::Shape::Set;
        const bool isResized = std::ranges::any_of(
            collection.children, [](const Edit& element) { return element.adds() || element.removes(); });
        std::optional<bool> isSet;
        for (std::size_t i = 0; i < elements.size(); ++i) {
            const Edit& element = collection.children[i];
            const std::vector<const Edit*>& noise = elements[i].noise;
            if (noise.empty() || element.children.empty() || !element.values.after.isObject()) {
                continue;
            }
            const auto kindOf = [](const Edit* leaf) { return noiseOf(*leaf).value_or(Noise::Unknown); };
            const Edit* cause = *std::ranges::max_element(noise, {}, kindOf);
            // Beside a real edit, old providers always swap null and empty, and a list's ids shift. Neither is a fault.
            if (kindOf(cause) == Noise::NullOrEmpty ? setsValue : isResized && !isKnownSet) {
                continue;
            }
            isSet = isSet ? isSet : mayBeSet(collection);
            const auto isOwnDoing = [&](const Edit* leaf) {
                return isProvidersDoing(collection, element, *leaf, kindOf(leaf));
            };
            if (*isSet && Features(element.values.before).likeness(Features(element.values.after)) > 0 &&
                std::ranges::all_of(noise, isOwnDoing)) {
                found.push_back(
                    {&collection, cause, {kindOf(cause), isKnownSet, isWritten(collection, element, *cause)}});
                return true;
            }
        }
        return false;
    }

    std::vector<ConfigValue> writtenFor(const Edit& collection, Side side) const {
        return writtenCollections(m_blocks[side], collection.path, m_owners);
    }

    static std::span<const PathStep> within(const Edit& element, const Edit& leaf) {
        return std::span(leaf.path).subspan(element.path.size());
    }

    /// Whether the configuration is known to write that member of the element already.
    bool isWritten(const Edit& collection, const Edit& element, const Edit& leaf) {
        return ++m_lookUps <= mostLookUps &&
               std::ranges::any_of(writtenElements(writtenFor(collection, m_side), element.values.after),
                                   [&](const ConfigValue& written) {
                                       return !written.isOpaque() && mayWrite(written, within(element, leaf));
                                   });
    }

    bool mayBeSet(const Edit& collection) {
        if (collection.schema.shape() != SchemaType::Shape::Unknown) {
            return collection.schema.shape() == SchemaType::Shape::Set;
        }
        if (std::max(collection.values.before.value().size(), collection.values.after.value().size()) > 1) {
            return !collection.isReordered &&
                   orderingOf({collection.values.before, {}}, collection.ordering()) != Ordering::List;
        }
        // A lone block, such as `metadata`, is nearly always a list of at most one.
        const auto [answer, isNew] = m_isWrittenAsValue.try_emplace(placeOf(collection.path));
        if (isNew) {
            const std::vector<ConfigValue> written = writtenFor(collection, m_side);
            answer->second = !written.empty() && !written.front().isBlock();
        }
        return answer->second;
    }

    /// False for a value that the user wrote, or that is unknown because its source is replaced.
    bool isProvidersDoing(const Edit& collection, const Edit& element, const Edit& leaf, Noise noise) {
        if (noise != Noise::Unwritten) {
            return noise != Noise::Unknown || leaf.known.is(Role::Identifies) || !m_origins.of(m_entry, leaf);
        }
        if (++m_lookUps > mostLookUps) {
            return false;
        }
        // The other plan's configuration counts too: if it wrote the value, the user has removed it.
        bool seen = false;
        for (const Side side : bothSides) {
            const std::vector<ConfigValue> collections = writtenFor(collection, side);
            for (const PlanValue& version : {element.values.before, element.values.after}) {
                for (const ConfigValue& written : writtenElements(collections, version)) {
                    seen = seen || side == m_side;
                    if (mayWrite(written, within(element, leaf))) {
                        return false;
                    }
                }
            }
        }
        return seen;
    }

    Side m_side;
    const ResourceChange& m_entry;
    Origins& m_origins;
    PerSide<ConfigResource> m_blocks;
    std::vector<PlanValue> m_owners; ///< one for each step of the current path
    std::unordered_map<std::uint64_t, bool> m_isWrittenAsValue;
    std::size_t m_lookUps = 0;
};

bool holdsArray(json::Value value) {
    return value.isArray() || std::ranges::any_of(value, holdsArray);
}

Callout setChurn(const ResourceChange& entry, const Churn& churn) {
    Path key = churn.leaf->path;
    while (std::holds_alternative<std::size_t>(key.back())) {
        key.pop_back();
    }
    return {.kind = CalloutKind::SetChurn,
            .certain = true,
            .address = std::string(entry.address),
            .path = churn.collection->path,
            .facts = churn.facts,
            .isIn = {},
            .keys = {key},
            .topic = concat(entry.type(), " ", std::to_string(placeOf(key)))};
}

} // namespace

void findSetChurn(const Evidence& evidence, CalloutList& callouts) {
    std::map<std::pair<std::string_view, std::uint64_t>, std::size_t> positions;
    for (const Side side : evidence.sides()) {
        for (const ResourceChange& entry : evidence.plans[side]->changes()) {
            // The values of terraform_data are the user's own, and no provider plans them.
            if (entry.change.action() != Action::Update || !entry.deposed.empty() || entry.type() == "terraform_data") {
                continue;
            }
            const auto mayHoldSet = [&](std::string_view attribute) {
                return holdsArray(entry.change.before().value()[attribute]);
            };
            const Edit edits =
                std::ranges::any_of(entry.editedAttributes(), mayHoldSet) ? evidence.editsOf(entry) : Edit();
            if (std::ranges::none_of(edits.children,
                                     [](const Edit& attribute) { return !attribute.children.empty(); }) ||
                !edits.values.after.isObject()) {
                continue;
            }
            ChurnFinder finder(evidence, side, entry);
            finder.visit(edits);
            // A new version of a provider fills in what it has added, once.
            if (finder.found.empty() ||
                upgradeOf(each(evidence.plans, [&](const Plan* plan) { return plan->changes().find(entry.address); }),
                          evidence.plans)) {
                continue;
            }
            for (const Churn& churn : finder.found) {
                const auto [position, isNew] =
                    positions.try_emplace({entry.address, placeOf(churn.collection->path)}, callouts.size());
                if (isNew) {
                    callouts.push_back(setChurn(entry, churn));
                }
                callouts[position->second].isIn[side] = true;
            }
        }
    }
}

} // namespace plandiff
