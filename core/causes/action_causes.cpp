// Why the plans act differently on one subject where its values do not say: it comes or goes, moves, is tainted, is
// triggered, or is a data source that is not read until apply.
#include "core/base/text.h"
#include "core/causes/inquiry.h"
#include "core/compare/source_edits.h"

#include <algorithm>

namespace plandiff {
namespace {

bool isGoing(const Change& change) {
    return change.action() == Action::Delete || change.action() == Action::Forget;
}

class ActionExplainer {
public:
    ActionExplainer(Inquiry& inquiry, const CauseSubject& subject, const PerSide<const Symbol*>& blocks)
        : m_inquiry(inquiry), m_contrast(inquiry.contrast), m_tracer(inquiry.accountant.tracer()), m_subject(subject),
          m_finding(*subject.finding), m_blocks(blocks), m_block(blocks.right != nullptr ? blocks.right : blocks.left) {
    }

    Account run() {
        if (followsFromDestroyMode()) {
            add(m_inquiry.roots.unexplained(CauseBasis::DestroyMode));
        } else if (m_finding.topic == Topic::Resource && !m_finding.isDataSource) {
            const bool isRefactored = explainRefactoring();
            for (const Side side : bothSides) {
                if (m_finding.entries[side] != nullptr) {
                    explainReason(side);
                }
            }
            if (!isRefactored && !isDeferredOnOneSide()) {
                explainPresence();
            }
        } else if (isOutputThatBothDeclareAndOneLacks()) {
            if (m_contrast.plans()[opposite(m_finding.onlySide())]->leavesSomeOut()) {
                add(m_inquiry.roots.unexplained(CauseBasis::PartialPlan));
            }
        } else if (!m_finding.isInBoth() && m_block != nullptr) {
            explainConfigured(m_finding.onlySide());
        } else if (m_finding.topic == Topic::Output &&
                   m_finding.changes.left.destroys() != m_finding.changes.right.destroys()) {
            add(m_inquiry.roots.add({CauseKind::Code,
                                     m_finding.changes.right.destroys() ? CauseBasis::Removed : CauseBasis::Added,
                                     m_finding.name}));
        }
        if (m_account.empty() && m_subject.own.empty()) {
            explainAnyhow();
        }
        return std::move(m_account);
    }

private:
    void add(RootIndex root) { m_account.roots.push_back(root); }
    void add(CauseKind kind, CauseBasis basis) { add(m_inquiry.roots.add({kind, basis})); }

    /// Just one plan was made with `-destroy`, and it deletes the subject, or lacks what the other plan creates.
    bool followsFromDestroyMode() const {
        const auto hasMode = each(m_contrast.plans(), &Plan::destroysAll);
        if (!m_contrast.isWithinOnePlan() && hasMode.left == hasMode.right) {
            return false;
        }
        const Side side = hasMode.right ? Side::Right : Side::Left;
        const bool otherMakesIt = !m_finding.present[side] && m_finding.actions()[opposite(side)] == Action::Create;
        return hasMode[side] && (m_finding.changes[side].destroys() || otherMakesIt);
    }

    bool isOutputThatBothDeclareAndOneLacks() const {
        return m_finding.topic == Topic::Output && !m_contrast.isWithinOnePlan() && !m_finding.isInBoth() &&
               m_blocks.left != nullptr && m_blocks.right != nullptr;
    }

    bool isStored(Side side) const {
        return m_finding.entries[side] != nullptr && m_finding.changes[side].before().isObject() &&
               !m_finding.changes[side].imports();
    }

    bool isConfigured(Side side) const { return m_finding.present[side] && !isGoing(m_finding.changes[side]); }

    bool isDeferredOnOneSide() const {
        return !m_finding.isInBoth() && m_finding.entry().change.action() == Action::Read &&
               (m_contrast.isWithinOnePlan() ||
                m_contrast.plans()[opposite(m_finding.onlySide())]->dataSources().contains(m_finding.name));
    }

    /// A move or an import that one plan has is in the code, unless the other plan's state shows it done.
    bool explainRefactoring() {
        const std::size_t before = m_account.roots.size();
        for (const Side side : bothSides) {
            const ResourceChange* entry = m_finding.entries[side];
            if (entry == nullptr) {
                continue;
            }
            const Side other = opposite(side);
            const bool isDone = isStored(other) && m_finding.address(other) == entry->address;
            const bool moves = m_finding.movesDifferently() && !entry->previousAddress().empty();
            const bool imports = entry->change.imports() && !m_finding.changes[other].imports();
            const ResourceChange* twin = m_finding.present[other] || m_contrast.isWithinOnePlan()
                                             ? nullptr
                                             : m_contrast.plans()[other]->changes().find(entry->address);
            if ((moves || imports) && isDone) {
                add(m_inquiry.statesOf(m_finding).ofObject());
            } else if (moves || (twin != nullptr && !twin->previousAddress().empty())) {
                add(CauseKind::Code, CauseBasis::Moved);
                if (twin != nullptr) {
                    explainEditsBesideMove(entry->change.after(), twin->change.after());
                }
            } else if (imports) {
                add(CauseKind::Code, CauseBasis::Imported);
            } else if (entry->change.action() == Action::Forget && m_finding.actions()[other] != Action::Forget &&
                       (m_finding.isInBoth() || m_contrast.isWithinOnePlan())) {
                add(CauseKind::Code, CauseBasis::Forgotten);
            }
        }
        return m_account.roots.size() > before;
    }

    /// One plan creates what the other moves here, so no tree compares the values that they end with.
    void explainEditsBesideMove(const PlanValue& created, const PlanValue& moved) {
        for (const Symbol* part : m_block != nullptr ? m_block->parts : std::vector<const Symbol*>()) {
            if (part->kind != Symbol::Kind::Argument ||
                looksAlike(created.member(part->name), moved.member(part->name))) {
                continue;
            }
            const ArgumentInputs inputs = m_inquiry.accountant.inputsOf(m_finding.name, part->name);
            std::vector<Blame> known;
            std::ranges::copy_if(inputs.changed, std::back_inserter(known),
                                 [](const Blame& input) { return input.address.empty(); });
            m_account.add(m_inquiry.accountOf(known));
            if (known.empty()) {
                add(m_inquiry.unexplained({.influences = {.hidden = inputs.hidden}}, m_block));
            }
        }
    }

    void explainReason(Side side) {
        const ResourceChange& entry = *m_finding.entries[side];
        const ResourceChange* other = m_finding.entries[opposite(side)];
        const std::string_view reason = entry.actionReason();
        if (other != nullptr && other->actionReason() == reason) {
            return;
        }
        if (reason == "replace_because_tainted") {
            const bool isAnother = m_inquiry.comparison.relation.kind == Relation::Kind::TwoStates;
            add(isAnother ? CauseKind::TwoStates : CauseKind::Applied,
                isAnother ? CauseBasis::None : CauseBasis::Tainted);
        } else if (reason == "replace_by_request") {
            add(m_inquiry.roots.unexplained(CauseBasis::Requested));
        } else if (reason == "replace_by_triggers") {
            explainTrigger(side);
        } else if (entry.change.action() == Action::Read && isDeferredOnOneSide()) {
            explainDeferral(side);
        }
    }

    void explainTrigger(Side side) {
        const Symbol* trigger =
            m_blocks[side] != nullptr ? m_blocks[side]->part("lifecycle.replace_triggered_by") : nullptr;
        if (trigger != nullptr && m_tracer.isEdited(*trigger)) {
            add(m_inquiry.roots.code(*trigger));
        }
        for (const Awaited& awaited : m_inquiry.pendingIn(side).triggersOf(*m_finding.entries[side], m_contrast)) {
            m_account.add(m_inquiry.following(awaited.entry->address));
        }
    }

    void explainDeferral(Side side) {
        const ResourceChange& read = *m_finding.entries[side];
        if (m_blocks[side] == nullptr) {
            return;
        }
        const PerSide<PlanValue> values = m_contrast.valuesOf(read.address);
        for (const Symbol* argument : m_blocks[side]->parts) {
            std::array claims{Claim{each(values, [&](const PlanValue& all) { return all.member(argument->name); })}};
            if (argument->kind == Symbol::Kind::Argument && claims[0].values[side].holdsUnknown()) {
                m_inquiry.accountant.settle({read.address, m_tracer.of(*argument)}, claims);
                m_account.add(m_inquiry.accountOf(claims[0].blames));
            }
        }
        if (!m_account.empty() && read.actionReason() != "read_because_dependency_pending") {
            return;
        }
        // A `depends_on` that is new is the cause whatever it waits for, if both plans have those changes.
        for (const Symbol* dependsOn : dependsOnAround(*m_blocks[side])) {
            if (m_tracer.isEdited(*dependsOn)) {
                add(m_inquiry.roots.code(*dependsOn));
            }
        }
        for (const Awaited& awaited : m_inquiry.pendingIn(side).awaitedBy(read)) {
            m_account.add(m_inquiry.following(awaited.entry->address));
        }
    }

    void explainPresence() {
        if (m_contrast.isWithinOnePlan()) {
            explainWithinOnePlan();
            return;
        }
        const Side lacking = opposite(m_finding.onlySide());
        const bool hasNoBlock = m_blocks[lacking] == nullptr && m_block != nullptr;
        if (!m_finding.isInBoth() && m_contrast.plans()[lacking]->leavesSomeOut() && !hasNoBlock) {
            add(m_inquiry.roots.unexplained(CauseBasis::PartialPlan));
            return;
        }
        if (isStored(Side::Left) != isStored(Side::Right)) {
            add(m_inquiry.statesOf(m_finding).ofObject());
        }
        if (isConfigured(Side::Left) != isConfigured(Side::Right)) {
            explainConfigured(isConfigured(Side::Left) ? Side::Left : Side::Right);
        }
    }

    void explainWithinOnePlan() {
        const ResourceChange& entry = m_finding.entry();
        if (!entry.deposed.empty()) {
            add(CauseKind::Applied, CauseBasis::Tainted);
        } else if (entry.change.action() == Action::Create &&
                   m_contrast.plans().right->storedValues(entry).isObject()) {
            add(m_inquiry.statesOf(m_finding).ofObject());
        } else if (entry.change.action() == Action::Create && m_block != nullptr) {
            add(m_inquiry.roots.code(*m_block));
        } else if (isGoing(entry.change) && m_block != nullptr) {
            explainConfigured(Side::Left);
        } else if (isGoing(entry.change) && m_contrast.plans().right->references().symbols().size() > 0) {
            add(m_inquiry.roots.add({CauseKind::Code, CauseBasis::Removed, blockAddressOf(entry.address)}));
        }
    }

    /// What differs in the block's other instances by way of `each.value`. A variable that shows there is in the
    /// `for_each` for its values, which is no reason to blame it for a key.
    std::vector<Claim> valuesTakenFromEach() {
        constexpr std::size_t mostInstances = 8;
        std::vector<Claim> claims;
        for (const Symbol* argument :
             m_contrast.seesSources() || m_contrast.isWithinOnePlan() ? std::vector<const Symbol*>() : m_block->parts) {
            const auto isFromEach = [](const Influence& influence) { return influence.inEach.has_value(); };
            if (argument->kind != Symbol::Kind::Argument || m_tracer.of(*argument).found.empty() ||
                !std::ranges::all_of(m_tracer.of(*argument).found, isFromEach)) {
                continue;
            }
            const auto instances = m_contrast.differingInstances(m_block->address());
            for (const std::string_view instance : instances.first(std::min(instances.size(), mostInstances))) {
                const auto own = each(m_contrast.valuesOf(instance),
                                      [&](const PlanValue& all) { return all.member(argument->name); });
                if (own.left.exists() && own.right.exists() && !sameValue(own.left, own.right)) {
                    claims.push_back({.values = own, .needsProof = true});
                }
            }
        }
        return claims;
    }

    /// Why only one plan's configuration has the instance.
    void explainConfigured(Side side) {
        if (m_block == nullptr) {
            return;
        }
        if (m_blocks.left == nullptr || m_blocks.right == nullptr || m_finding.topic == Topic::Output) {
            add(m_inquiry.roots.code(*m_block));
            return;
        }
        const PlanValue values = m_finding.isDataSource ? m_contrast.valuesOf(m_finding.name)[side]
                                                        : m_finding.entry().change.values().latest();
        const Writing writing = m_inquiry.accountant.repetitionOf(*m_block, m_finding.name);
        std::vector<Claim> claims = valuesTakenFromEach();
        Claim& claim = claims.emplace_back(Claim{.key = m_finding.name});
        claim.values[side] = values;
        m_inquiry.accountant.settle(writing, claims);
        // One plan cannot show what a variable was, but the instance would be there if it said so.
        for (const Influence& influence : m_contrast.isWithinOnePlan() && claim.blames.empty()
                                              ? writing.influences.found
                                              : std::vector<Influence>()) {
            if (influence.kind == Influence::Kind::Variable) {
                claim.blames.push_back({influence});
            }
        }
        m_account.add(m_inquiry.accountOf(claim.blames));
        if (claim.blames.empty()) {
            const Symbol* own = m_block->repetition();
            add(m_contrast.isWithinOnePlan() ? m_inquiry.roots.code(own != nullptr ? *own : *m_block)
                                             : m_inquiry.unexplained(writing, m_block));
        }
    }

    /// Nothing in its values or its action has a cause of its own.
    void explainAnyhow() {
        for (const Symbol* block : {m_blocks.right, m_blocks.left}) {
            for (const Symbol* part : block != nullptr ? block->parts : std::vector<const Symbol*>()) {
                if (m_tracer.isEdited(*part)) {
                    add(m_inquiry.roots.code(*part));
                }
            }
        }
        if (m_account.empty() && m_finding.isDataSource) {
            explainReading();
        }
        if (!m_account.empty()) {
            return;
        }
        const auto starts = each(m_finding.changes, &Change::before);
        if (const std::optional<RootIndex> upgrade = m_inquiry.roots.upgrade(m_finding)) {
            add(*upgrade);
        } else if (m_finding.isInBoth() && !sameValue(starts.left, starts.right)) {
            add(m_inquiry.statesOf(m_finding).ofObject());
        } else {
            add(m_inquiry.unexplained({}, m_block));
        }
    }

    /// A data source need not repeat its arguments among its values.
    void explainReading() {
        for (const Symbol* part : m_block != nullptr ? m_block->parts : std::vector<const Symbol*>()) {
            for (const Influence& influence :
                 part->kind == Symbol::Kind::Argument ? m_tracer.of(*part).found : std::vector<Influence>()) {
                m_account.add(m_inquiry.accountOf(m_inquiry.accountant.blamesFor(influence, m_finding.name)));
            }
        }
        if (m_account.empty()) {
            add(m_inquiry.comparison.relation.kind == Relation::Kind::TwoStates
                    ? m_inquiry.roots.add({CauseKind::TwoStates})
                    : m_inquiry.roots.add({CauseKind::Outside, CauseBasis::Read, m_finding.name}));
        }
    }

    Inquiry& m_inquiry;
    Contrast& m_contrast;
    InfluenceTracer& m_tracer;
    const CauseSubject& m_subject;
    const Finding& m_finding;
    PerSide<const Symbol*> m_blocks;
    const Symbol* m_block;
    Account m_account;
};

} // namespace

Account explainAction(Inquiry& inquiry, const CauseSubject& subject, const PerSide<const Symbol*>& blocks) {
    return ActionExplainer(inquiry, subject, blocks).run();
}

} // namespace plandiff
