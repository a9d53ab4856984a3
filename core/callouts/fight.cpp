// `flip-flop` between two resources that manage the same remote collection.
#include "core/base/text.h"
#include "core/callouts/evidence.h"
#include "core/plan/likeness.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace plandiff {
namespace {

using Texts = std::set<std::string_view>;

/// An inline rule and a rule resource spell their keys differently, so only the values are compared.
void collectTexts(const PlanValue& item, const KnownPlace& known, Texts& texts) {
    if (!item.value().text().empty() && !known.is(Role::Identifies)) {
        texts.insert(item.value().text());
    }
    for (const std::string_view key : item.keys()) {
        collectTexts(item.member(key), known.member(key), texts);
    }
    for (const PlanValue& element : item.elements()) {
        collectTexts(element, known, texts);
    }
}

/// An element or a map's entry that a change deletes or creates. An edited element counts as both, as it does in a set.
struct Turnover {
    Path collection;
    ElementOf element;
    KnownPlace known;
    /// The collection's keys and the names of the elements around it, but no index: an emptied element sorts to
    /// another position.
    std::uint64_t place = 0;
    bool comesWithOwner = false;

    std::uint64_t hash() const { return mixHash(place, element.value.hash()); }
};

void collectTurnover(const Edit& parent, PlanValue Transition::* moment, const Turnover& outer,
                     std::vector<Turnover>& all) {
    for (const Edit& edit : parent.children) {
        Turnover own{parent.path, {edit.values.*moment}, edit.known, outer.place, outer.comesWithOwner};
        const bool isElement = edit.step == Edit::Step::Element;
        const bool comesOrGoes = edit.adds() || edit.removes();
        if (own.element.value.exists() && !parent.path.empty() && (isElement || comesOrGoes)) {
            own.element.mapKey = isElement ? std::nullopt : std::optional(edit.key);
            all.push_back(own);
        }
        const std::optional<Identity> name = isElement ? identityOf(own.element.value, edit.known) : std::nullopt;
        own.place = isElement ? (name ? mixHash(own.place, name->hash()) : own.place) : placeOfKey(own.place, edit.key);
        own.comesWithOwner = own.comesWithOwner || comesOrGoes;
        collectTurnover(edit, moment, own, all);
    }
}

/// The plan's own edits that undo what its drift shows: deletions of what arrived, or creations of what left.
std::vector<Turnover> undoingDrift(const Evidence& evidence, const Plan& plan, const ResourceChange& drift,
                                   bool created) {
    const ResourceChange* entry = plan.changes().find(drift.address);
    if (entry == nullptr || !entry->change.alters()) {
        return {};
    }
    std::vector<Turnover> drifted;
    std::vector<Turnover> planned;
    collectTurnover(evidence.editsOf(drift, true), created ? &Transition::before : &Transition::after, {}, drifted);
    collectTurnover(evidence.editsOf(*entry, true), created ? &Transition::after : &Transition::before, {}, planned);
    std::unordered_set<std::uint64_t> hashes;
    std::ranges::transform(drifted, std::inserter(hashes, hashes.end()), &Turnover::hash);
    std::erase_if(planned, [&](const Turnover& one) { return one.comesWithOwner || !hashes.contains(one.hash()); });
    return planned;
}

/// What one plan puts back after finding it gone.
class Restorations {
public:
    Restorations(const Evidence& evidence, const Plan& plan) {
        for (const ResourceChange& drift : plan.drift()) {
            for (const Turnover& restored : undoingDrift(evidence, plan, drift, true)) {
                add(drift.address, restored.element.value);
            }
            const ResourceChange* entry = plan.changes().find(drift.address);
            if (drift.change.action() == Action::Delete && entry != nullptr &&
                entry->change.action() == Action::Create) {
                add(entry->address, entry->change.after());
            }
        }
    }

    /// The address of a resource other than `owner` that restores `element`, or empty.
    std::string_view restorerOf(const Turnover& deleted, std::string_view owner) {
        Texts wanted;
        collectTexts(deleted.element.value, deleted.known, wanted);
        const auto rarest =
            std::ranges::min_element(wanted, {}, [&](std::string_view text) { return m_byText[text].size(); });
        if (rarest == wanted.end()) {
            return {};
        }
        for (const std::size_t index : m_byText[*rarest]) {
            if (const auto& [address, texts] = m_all[index]; address != owner && std::ranges::includes(texts, wanted)) {
                return address;
            }
        }
        return {};
    }

private:
    void add(std::string_view address, const PlanValue& restored) {
        Texts texts;
        collectTexts(restored, {}, texts);
        for (const std::string_view text : texts) {
            m_byText[text].push_back(m_all.size());
        }
        m_all.emplace_back(address, std::move(texts));
    }

    std::vector<std::pair<std::string_view, Texts>> m_all;
    std::unordered_map<std::string_view, std::vector<std::size_t>> m_byText;
};

} // namespace

void findFights(const Evidence& evidence, CalloutList& callouts) {
    const PlanPair& plans = evidence.plans;
    if (evidence.comparison.relation.kind == Relation::Kind::TwoStates || plans.left->drift().size() == 0 ||
        plans.right->drift().size() == 0) {
        return;
    }
    const auto same = [&](std::string_view key) { return !differ(sectionOf(plans, key)); };
    const bool certain = plans.left->configuration().raw().isSet() && same("configuration") && same("variables");
    for (const Side deleter : bothSides) {
        Restorations restorations(evidence, *plans[opposite(deleter)]);
        for (const ResourceChange& drift : plans[deleter]->drift()) {
            std::set<std::uint64_t> reported;
            for (const Turnover& deleted : undoingDrift(evidence, *plans[deleter], drift, false)) {
                const std::string_view rival = restorations.restorerOf(deleted, drift.address);
                // A rival that acts in this plan too is only repairing its own drift.
                const auto rivals = each(plans, [&](const Plan* plan) { return plan->changes().find(rival); });
                const bool actsAlike = rivals.left != nullptr && rivals.right != nullptr &&
                                       json::equal(rivals.left->raw, rivals.right->raw);
                if (!rival.empty() && !actsAlike && reported.insert(deleted.place).second) {
                    callouts.push_back({.kind = CalloutKind::FlipFlop,
                                        .certain = certain,
                                        .address = std::string(drift.address),
                                        .path = deleted.collection,
                                        .facts = ResourcesFight{deleter, std::string(rival)},
                                        .element = deleted.element});
                }
            }
        }
    }
}

} // namespace plandiff
