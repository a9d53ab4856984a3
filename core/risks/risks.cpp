#include "core/risks/risks.h"

#include "core/base/text.h"
#include "core/risks/finders.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace plandiff {
namespace {

bool mayBeAtRisk(const ResourceChange& entry) {
    const Change& change = entry.change;
    if (entry.isData() || (!change.alters() && !change.makesAnew() && !change.destroys())) {
        return false;
    }
    const Stakes& stakes = Stakes::of(entry.type());
    return (!stakes.data.empty() || !stakes.switches.empty() || !stakes.retentions.empty() || !stakes.grants.empty()) &&
           !editsOnlyTags(entry);
}

/// By the type of each resource that is destroyed and each text that may refer to it, hashed: what takes the place of
/// that text, if it is replaced.
using Successors = std::unordered_map<std::uint64_t, std::string_view>;

Successors destroyedNames(const Plan& plan) {
    Successors names;
    for (const ResourceChange& entry : plan.changes()) {
        if (!entry.change.destroys()) {
            continue;
        }
        const KnownPlace known = KnownPlace::ofResource(entry.type());
        const json::Value before = entry.change.before().value();
        for (const json::Value value : before) {
            const KnownPlace attribute = known.member(value.key());
            if (attribute.is(Role::Identifies) || attribute.is(Role::Names)) {
                std::string_view& successor = names[mixHash(hashText(entry.type()), hashText(value.text()))];
                successor = std::max(successor, entry.change.after().value()[value.key()].text());
            }
        }
    }
    return names;
}

void findFatesOfWholes(const Plan& plan, std::span<RiskSubject> subjects) {
    std::optional<Successors> destroyed;
    for (RiskSubject& subject : subjects) {
        ResourceReader& reader = subject.reader;
        const std::optional<Whole>& whole = reader.stakes().whole;
        const bool isDeleted = subject.action() == Action::Delete;
        if (!whole || subject.action() == Action::Create || (isDeleted && isAbandoned(reader))) {
            continue;
        }
        if (!destroyed) {
            destroyed = destroyedNames(plan);
        }
        subject.leavesItsWhole = isDeleted;
        for (const ReadPlace& reference : reader.subjectsOf({.subjects = whole->references}, reader.root())) {
            const std::string_view after = reference.values.after.value().text();
            for (const std::string_view type : whole->types) {
                const auto gone =
                    destroyed->find(mixHash(hashText(type), hashText(reference.values.before.value().text())));
                if (gone != destroyed->end()) {
                    subject.leavesItsWhole = false;
                    subject.followsItsWhole = subject.followsItsWhole || (!after.empty() && gone->second == after);
                }
            }
        }
    }
}

/// Equal for the same risk in two plans, wherever in its lists each has it.
std::uint64_t signatureOf(const Risk& risk) {
    std::uint64_t signature = mixHash(hashText(risk.resource->address), placeOf(risk.path));
    for (const std::uint64_t part :
         {static_cast<std::uint64_t>(risk.event), static_cast<std::uint64_t>(risk.aftermath),
          static_cast<std::uint64_t>(risk.isUndecided), risk.after.hash(), risk.limit ? placeOf(*risk.limit) : 0}) {
        signature = mixHash(signature, part);
    }
    for (const Extent* extent : {&risk.who, &risk.what, &risk.on, &risk.ports}) {
        std::uint64_t sum = extent->isEverything ? 1 : 0;
        for (const RiskValue& value : extent->values) {
            sum += mixHash(value.value.hash(), value.upTo.hash());
        }
        for (const RiskValue& value : extent->exceptions) {
            sum -= value.value.hash();
        }
        signature = mixHash(signature, sum);
    }
    return signature;
}

} // namespace

std::string_view nameOf(RiskKind kind) {
    constexpr std::array<std::string_view, 4> names{"data", "protection", "access", "blocked"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Risk> findRisks(const Plan& plan) {
    std::vector<RiskSubject> subjects;
    for (const ResourceChange& entry : plan.changes()) {
        if (mayBeAtRisk(entry)) {
            subjects.push_back({ResourceReader(entry)});
        }
    }
    findFatesOfWholes(plan, subjects);
    for (RiskSubject& subject : subjects) {
        findDestruction(subject);
        findWeakerSettings(subject);
    }
    findWiderGrants(subjects);
    std::vector<Risk> risks;
    for (RiskSubject& subject : subjects) {
        const auto documents =
            subject.risks.empty() ? nullptr : std::make_shared<const Documents>(subject.reader.documents());
        for (Risk& risk : subject.risks) {
            risk.resource = &subject.reader.entry();
            risk.documents = documents;
            risks.push_back(std::move(risk));
        }
    }
    return risks;
}

std::vector<Risk> findRisks(const PlanPair& plans) {
    std::vector<Risk> risks = findRisks(*plans.right);
    std::unordered_set<std::uint64_t> left;
    for (const Risk& risk : risks.empty() ? std::vector<Risk>() : findRisks(*plans.left)) {
        left.insert(signatureOf(risk));
    }
    for (Risk& risk : risks) {
        risk.isNew = !left.contains(signatureOf(risk));
    }
    std::ranges::move(findDroppedPreventDestroy(plans), std::back_inserter(risks));
    std::ranges::stable_sort(risks, {}, &Risk::resource);
    return risks;
}

} // namespace plandiff
