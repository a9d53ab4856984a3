#include "core/causes/inquiry.h"

#include "core/base/text.h"
#include "core/compare/changes.h"

#include <algorithm>

namespace plandiff {

Inquiry::Inquiry(Contrast& values, const Comparison& compared)
    : contrast(values), comparison(compared), accountant(values), roots(values, compared) {
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource || finding.topic == Topic::Output) {
            addSubject(finding);
        }
    }
    for (CauseSubject& subject : subjects) {
        if (const ResourceChange* left = subject.finding->entries.left; left != nullptr && left->deposed.empty()) {
            m_subjects.emplace(left->address, &subject);
        }
    }
}

AccountIndex Inquiry::open(Account account) {
    accounts.push_back(std::move(account));
    return accounts.size() - 1;
}

CauseSubject& Inquiry::addSubject(const Finding& finding) {
    CauseSubject& subject = subjects.emplace_back(CauseSubject{&finding, open(), open()});
    if (finding.isDataSource || (finding.entries.right != nullptr && finding.entries.right->deposed.empty())) {
        m_subjects.emplace(finding.name, &subject);
    }
    return subject;
}

CauseSubject& Inquiry::subjectAt(std::string_view address) {
    if (const auto known = m_subjects.find(address); known != m_subjects.end()) {
        return *known->second;
    }
    // A data source that was read while planning, or a resource whose differences the rules expect.
    const PlanPair& plans = contrast.plans();
    Finding& finding = m_madeUp.emplace_back(Finding{.topic = Topic::Resource, .name = std::string(address)});
    ComparableChanges comparable;
    for (const Side side : bothSides) {
        finding.entries[side] = plans[side]->changes().find(address);
        finding.changes[side] = finding.entries[side] != nullptr ? finding.entries[side]->change : Change();
        finding.present[side] = finding.entries[side] != nullptr || plans[side]->dataSources().contains(address);
    }
    finding.isDataSource = finding.entries == PerSide<const ResourceChange*>();
    comparable = makeComparable(finding.changes);
    if (finding.isDataSource) {
        comparable = {
            each(contrast.valuesOf(address), [](const PlanValue& value) { return Transition{value, value}; })};
    }
    const auto outlines =
        each(plans, [&](const Plan* plan) { return ConfigOutline(plan->configuration().find(address)); });
    if (std::optional<ValueDiff> diff = diffValues(
            comparable.values, {.known = KnownPlace::ofResource(parseAddress(address).value_or(Address()).type),
                                .attributes = true,
                                .configuration = outlines})) {
        finding.details.push_back({.diff = std::move(*diff), .phases = comparable.phases});
    }
    CauseSubject& subject = addSubject(finding);
    m_subjects.emplace(finding.name, &subject);
    return subject;
}

AccountIndex Inquiry::accountOf(CauseSubject& subject, std::string_view attribute) {
    const auto known = subject.attributes.find(attribute);
    return known != subject.attributes.end() ? known->second
                                             : subject.attributes.emplace(attribute, open()).first->second;
}

Account Inquiry::following(std::string_view address, bool isUnknown) {
    return {.from = {subjectAt(address).whole}, .upstream = address, .isUnknown = isUnknown};
}

Account Inquiry::accountOf(std::span<const Blame> blames) {
    Account account;
    for (const Blame& blame : blames) {
        const Influence& influence = blame.influence;
        if (influence.kind == Influence::Kind::Variable) {
            account.roots.push_back(roots.variable(influence));
        } else if (influence.kind != Influence::Kind::Resource) {
            account.roots.push_back(roots.code(*influence.symbol));
        } else if (const auto* attribute = firstKeyOf(influence.path)) {
            account.add({{}, {accountOf(subjectAt(blame.address), *attribute)}, blame.address, blame.isUnknown});
        } else {
            account.add(following(blame.address, blame.isUnknown));
        }
    }
    return account;
}

RootIndex Inquiry::unexplained(const Writing& writing, const Symbol* block) {
    std::vector<std::string> suspects;
    for (const Symbol* hidden : writing.influences.hidden) {
        if (hidden->kind == Symbol::Kind::Builtin && comparison.relation.kind == Relation::Kind::TwoStates) {
            return roots.add({CauseKind::TwoStates});
        }
        if (const std::optional<RootIndex> version = roots.moduleVersion(*hidden)) {
            return *version;
        }
        if (!hidden->name.empty()) {
            suspects.push_back(concat(hidden->address(), hidden->kind == Symbol::Kind::Function ? "()" : ""));
        }
    }
    if (const std::optional<RootIndex> version = block != nullptr ? roots.moduleVersion(*block) : std::nullopt) {
        return *version;
    }
    for (const Influence& influence : writing.influences.found) {
        if (influence.kind == Influence::Kind::Variable) {
            suspects.push_back(concat("var.", influence.name));
        }
    }
    return roots.unexplained(contrast.seesSources() ? CauseBasis::HiddenInput : CauseBasis::HiddenCode, suspects,
                             writing.user);
}

const PendingChanges& Inquiry::pendingIn(Side side) {
    if (!m_pending[side]) {
        m_pending[side].emplace(*contrast.plans()[side],
                                contrast.isWithinOnePlan() ? nullptr : contrast.plans()[opposite(side)]);
    }
    return *m_pending[side];
}

} // namespace plandiff
