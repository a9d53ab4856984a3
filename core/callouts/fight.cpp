// `flip-flop` between two resources that manage the same remote collection.
#include "core/base/text.h"
#include "core/callouts/detectors.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

namespace plandiff {
namespace {

using Texts = std::set<std::string_view>;

/// An inline rule and a rule resource spell their keys differently, so only the values are compared.
void collectTexts(const PlanValue& item, Texts& texts) {
    if (!item.value().text().empty()) {
        texts.insert(item.value().text());
    }
    for (const std::string_view key : item.keys()) {
        if (key != "id") {
            collectTexts(item.member(key), texts);
        }
    }
    for (const PlanValue& element : item.elements()) {
        collectTexts(element, texts);
    }
}

/// The plan's own edits that undo what its drift shows: deletions of what arrived, or creations of what left.
std::vector<const ElementEdit*> undoingDrift(const Plan& plan, const Edited& edited, bool created) {
    std::vector<const ElementEdit*> undoing;
    const ResourceChange* drift = plan.drift().find(edited.entry->address);
    if (drift == nullptr) {
        return undoing;
    }
    std::unordered_set<std::uint64_t> drifted;
    for (const ElementEdit& edit : elementEdits(*drift, nullptr)) {
        if (edit.created != created) {
            drifted.insert(mixHash(edit.place, edit.element.hash()));
        }
    }
    for (const ElementEdit& edit : edited.edits) {
        if (edit.created == created && edit.direct && drifted.contains(mixHash(edit.place, edit.element.hash()))) {
            undoing.push_back(&edit);
        }
    }
    return undoing;
}

/// What one plan puts back after finding it gone.
class Restorations {
public:
    Restorations(const Plan& plan, const std::vector<Edited>& allEdited) {
        for (const Edited& edited : allEdited) {
            for (const ElementEdit* edit : undoingDrift(plan, edited, true)) {
                add(edited.entry->address, edit->element);
            }
        }
        for (const ResourceChange& drift : plan.drift()) {
            const ResourceChange* entry = plan.changes().find(drift.address);
            if (drift.change.action() == Action::Delete && entry != nullptr &&
                entry->change.action() == Action::Create) {
                add(entry->address, entry->change.after());
            }
        }
    }

    /// The address of a resource other than `owner` that restores `element`, or empty.
    std::string_view restorerOf(const PlanValue& element, std::string_view owner) {
        Texts wanted;
        collectTexts(element, wanted);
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
        collectTexts(restored, texts);
        for (const std::string_view text : texts) {
            m_byText[text].push_back(m_all.size());
        }
        m_all.emplace_back(address, std::move(texts));
    }

    std::vector<std::pair<std::string_view, Texts>> m_all;
    std::unordered_map<std::string_view, std::vector<std::size_t>> m_byText;
};

Callout fight(Side deleter, std::string_view address, const ElementEdit& deleted, std::string_view rival,
              bool certain) {
    Callout callout{
        .kind = CalloutKind::FlipFlop, .certain = certain, .address = std::string(address), .path = deleted.path};
    callout.cells[deleter] = "deletes an element";
    callout.cells[opposite(deleter)] = concat("restores it through ", rival);
    callout.evidence = {
        fmt::format("The {} deletes ", planName(deleter)), ElementOf{deleted.path, deleted.element, deleted.mapKey},
        " from ", deleted.path,
        fmt::format(", where it arrived as drift. The {} restores it through {}.{}", planName(opposite(deleter)), rival,
                    certain ? "" : " The configuration or the variables differ, so an edit may explain it.")};
    callout.cause = {"Two resources manage the same remote collection, and each apply undoes the other's."};
    callout.cure = {"Manage it in one place: inline, or in separate resources, but not both."};
    return callout;
}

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
        Restorations restorations(*plans[opposite(deleter)], evidence.edited[opposite(deleter)]);
        for (const Edited& edited : evidence.edited[deleter]) {
            std::set<std::uint64_t> reported;
            for (const ElementEdit* deleted : undoingDrift(*plans[deleter], edited, false)) {
                const std::string_view rival = restorations.restorerOf(deleted->element, edited.entry->address);
                // A rival that acts in this plan too is only repairing its own drift.
                const ResourceChange* here = rival.empty() ? nullptr : plans[deleter]->changes().find(rival);
                const ResourceChange* there = rival.empty() ? nullptr : plans[opposite(deleter)]->changes().find(rival);
                const bool actsAlike = here != nullptr && there != nullptr && json::equal(here->raw, there->raw);
                if (!rival.empty() && !actsAlike && reported.insert(deleted->place).second) {
                    callouts.push_back(fight(deleter, edited.entry->address, *deleted, rival, certain));
                }
            }
        }
    }
}

} // namespace plandiff
