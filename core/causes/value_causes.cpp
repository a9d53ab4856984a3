// Why the values of one subject differ. What the plans end with comes of the code and its inputs; what they start from
// comes of the state.
#include "core/base/text.h"
#include "core/causes/inquiry.h"
#include "core/text/respelling.h"

#include <algorithm>

namespace plandiff {
namespace {

struct WrittenScalars {
    bool onlyOneWrites = false; ///< some scalar is a constant in one configuration alone
    std::size_t all = 0;
    std::size_t written = 0;
    std::size_t recounted = 0; ///< of those, how many the two write a different number of times

    void add(const PlanValue& value, const PerSide<ConfigOutline>& outlines) {
        for (const std::string_view key : value.keys()) {
            add(value.member(key), perSide([&](Side side) { return outlines[side].member(key); }));
        }
        for (const PlanValue& element : value.elements()) {
            add(element, outlines);
        }
        if (value.value().isSet() && !value.isContainer()) {
            const auto times = perSide([&](Side side) { return outlines[side].timesWritten(value.value()); });
            onlyOneWrites = onlyOneWrites || (times.left == 0) != (times.right == 0);
            ++all;
            written += times.left + times.right > 0 ? 1 : 0;
            recounted += times.left != times.right ? 1 : 0;
        }
    }
};

/// Whether this very value was edited, and not only a sibling.
bool isEditedConstant(const ValueDiff& leaf) {
    if (onEitherSide([&](Side side) { return leaf.written(side) == Writes::NotKnown; })) {
        return false;
    }
    const auto edits = perSide([&](Side side) {
        WrittenScalars found;
        found.add(leaf.values[side].after, leaf.configuration);
        return found;
    });
    // The provider may have respelt what was written, as it does with a policy.
    if (edits.left.written + edits.right.written == 0) {
        return !passesElement(leaf.path) && !leaf.configuration.left.hasSameLiterals(leaf.configuration.right);
    }
    return onEitherSide([&](Side side) {
        return edits[side].onlyOneWrites || (edits[side].written > 0 && edits[side].recounted == edits[side].written);
    });
}

/// Both configurations spell all of it out, so a plan that ends without it does not follow its code.
bool isElementThatBothWrite(const ValueDiff& leaf) {
    WrittenScalars found;
    for (const Side side : bothSides) {
        found.add(leaf.values[side].after, leaf.configuration);
    }
    return leaf.step == ValueDiff::Step::Element &&
           leaf.values.left.after.exists() != leaf.values.right.after.exists() && found.all > 0 &&
           found.written == found.all && found.recounted == 0;
}

bool holdsBlocks(const ValueDiff& attribute) {
    return std::ranges::any_of(allOf(attribute.values),
                               [](const PlanValue& value) { return value.element(0).isObject(); });
}

bool holdsText(const PlanValue& value, std::string_view text) {
    bool found = false;
    forEachScalar(value, 0, [&](json::Value scalar, std::uint64_t) { found = found || contains(scalar.text(), text); });
    return found;
}

/// Each plan's value holds that plan's own time, and not the other's.
bool holdsOwnTime(const ValueDiff& leaf, const PlanPair& plans) {
    return !onEitherSide([&](Side side) {
        const std::string_view time = plans[side]->timestamp();
        return time.empty() || !holdsText(leaf.values[side].after, time) ||
               holdsText(leaf.values[opposite(side)].after, time);
    });
}

struct Leaf {
    const ValueDiff* node = nullptr;

    bool isConsequence = false;
    bool isEdited = false; ///< a constant of the configuration
    Account account;

    PerSide<PlanValue> ends() const { return each(node->values, &Transition::after); }
    /// Nothing but null against empty, another spelling, or a value that the provider has yet to compute.
    bool isNoise() const {
        const auto [left, right] = ends();
        const std::optional<Respelling> respelling =
            respellingOf(left.value().text(), right.value().text(), node->known.spelling());
        const bool isAlike = !left.holdsUnknown() && !right.holdsUnknown() && left.exists() && right.exists() &&
                             (looksAlike(left, right) || (respelling && isSameValue(*respelling)));
        return isConsequence || (isAlike && !node->forcesReplacement && node->kind != ValueDiff::Kind::Marks);
    }
};

class ValueExplainer {
public:
    ValueExplainer(Inquiry& inquiry, CauseSubject& subject, const PerSide<const Symbol*>& blocks)
        : m_inquiry(inquiry), m_contrast(inquiry.contrast), m_subject(subject), m_finding(*subject.finding),
          m_blocks(blocks), m_block(blocks.right != nullptr ? blocks.right : blocks.left),
          m_upgrade(inquiry.roots.upgrade(m_finding)), m_states(inquiry.statesOf(m_finding)) {}

    void run(const ValueDiff& root) {
        if (m_finding.topic == Topic::Output) {
            explainAttribute(root, m_block);
            return;
        }

        std::vector<const ValueDiff*> unwritten;
        for (const ValueDiff& attribute : root.children) {
            if (const Symbol* argument = argumentFor(attribute.key)) {
                explainAttribute(attribute, argument);
                m_written.push_back(attribute.key);
            } else {
                unwritten.push_back(&attribute);
            }
        }
        m_hasWrittenCause = m_hasCause;
        for (const ValueDiff* attribute : unwritten) {
            explainAttribute(*attribute, nullptr);
        }
    }

private:
    const Symbol* argumentFor(std::string_view attribute) const {
        for (const Symbol* block : {m_blocks.right, m_blocks.left}) {
            const Symbol* part = block != nullptr ? block->part(attribute) : nullptr;
            if (part != nullptr && part->kind == Symbol::Kind::Argument) {
                return part;
            }
        }
        return nullptr;
    }

    /// The leaves that one expression writes, or that none does, and those expressions.
    struct Group {
        const ValueDiff* node = nullptr;
        std::vector<Leaf*> leaves;
    };

    /// A JSON plan does not say which part of a value an expression's references feed, so a group is all below one.
    void collect(const ValueDiff& node, Leaf above, std::size_t group) {
        if (group == 0 && !m_contrast.seesSources() &&
            onEitherSide([&](Side side) { return node.written(side) == Writes::Expression; })) {
            group = m_groups.size();
            m_groups.push_back({&node});
        }
        above.isConsequence = above.isConsequence || node.isConsequence;
        if (node.isLeaf() && !node.isInDocument() && !sameValue(node.values.left.after, node.values.right.after)) {
            above.isEdited =
                m_contrast.isWithinOnePlan() ? node.written(Side::Right) == Writes::Literal : isEditedConstant(node);
        }
        for (const ValueDiff& child : node.children) {
            collect(child, above, group);
        }
        if (node.differsItself()) {
            Leaf& leaf = m_leaves.emplace_back(Leaf{&node, above.isConsequence, above.isEdited});
            if (node.kind == ValueDiff::Kind::Marks || !sameValue(leaf.ends().left, leaf.ends().right)) {
                m_groups[group].leaves.push_back(&leaf);
            }
        }
    }

    void explainAttribute(const ValueDiff& attribute, const Symbol* argument) {
        m_attribute = &attribute;
        m_argument = argument;
        m_leaves.clear();
        m_groups = {{&attribute}};
        collect(attribute, {}, 0);
        const auto& phases = m_finding.mainDetail()->phases;
        const auto starts = each(attribute.values, &Transition::before);
        m_startsDiffer = m_finding.isInBoth() && !m_finding.isDataSource &&
                         (phases.left.before || phases.right.before) &&
                         (phases.left.before != phases.right.before || !sameValue(starts.left, starts.right));
        const std::optional<RootIndex> drift = m_contrast.isWithinOnePlan() && m_finding.topic == Topic::Resource
                                                   ? m_states.ofDrift(attribute.key)
                                                   : std::nullopt;
        for (const Group& group : m_groups) {
            if (!group.leaves.empty()) {
                explainEnds(group, drift);
            }
        }
        const AccountIndex all = m_inquiry.accountOf(m_subject, attribute.key);
        std::optional<AccountIndex> previous;
        explainStarts();
        for (Leaf& leaf : m_leaves) {
            if (leaf.account.empty()) {
                continue;
            }
            if (!previous || m_inquiry.accounts[*previous] != leaf.account) {
                previous = m_inquiry.open(leaf.account);
                m_inquiry.accounts[all].from.push_back(*previous);
                m_subject.own.add(leaf.account);
            }
            m_subject.leaves.emplace_back(leaf.node, *previous);
        }
    }

    void explainStarts() {
        const auto& phases = m_finding.mainDetail()->phases;
        if (!m_startsDiffer || m_finding.topic != Topic::Resource || phases.left.before != phases.right.before) {
            return;
        }
        const std::optional<RootIndex> drift = m_states.ofDrift(m_attribute->key);
        const std::optional<RootIndex> root = m_states.ofAttribute(m_attribute->key);
        for (Leaf& leaf : m_leaves) {
            if (sameValue(leaf.node->values.left.before, leaf.node->values.right.before)) {
                continue;
            }
            if (leaf.node->known.is(Role::Moves)) {
                leaf.account.roots.push_back(m_states.ofMovingValue());
            } else if (drift && m_states.driftsAt(leaf.node->path)) {
                leaf.account.roots.push_back(*drift);
            } else if (root) {
                leaf.account.roots.push_back(*root);
            }
        }
    }

    Writing writingOf(const Group& group) {
        InfluenceTracer& tracer = m_inquiry.accountant.tracer();
        Writing writing{m_finding.name};
        const bool isInBlocks = m_argument == nullptr || isBlock(m_argument->raw) || group.node != m_attribute;
        if (!m_contrast.seesSources() && (m_block == nullptr || (isInBlocks && holdsBlocks(*m_attribute)))) {
            writing.unseenIn = m_block != nullptr ? m_block->module : &m_contrast.plans().right->references().root();
        }
        if (m_argument == nullptr) {
            addProviderAndSiblings(writing);
        } else if (m_contrast.seesSources() || m_finding.topic == Topic::Output) {
            writing.influences = tracer.of(*m_argument);
        } else if (&group != &m_groups.front()) {
            const auto& [left, right] = group.node->configuration;
            const bool isInRight = m_blocks.right != nullptr && m_argument->owner == m_blocks.right;
            for (const json::Value expression : isInRight ? right.expressions() : std::span<const json::Value>()) {
                writing.influences.add(tracer.of(*m_argument, expression));
            }
            if (!m_contrast.isWithinOnePlan() && m_blocks.left != nullptr && m_blocks.right != nullptr &&
                !left.hasSameExpressions(right)) {
                writing.influences.add({.symbol = m_argument});
            }
        }
        return writing;
    }

    /// What nobody writes may repeat an argument, or come from the provider's block, as default tags do.
    void addProviderAndSiblings(Writing& writing) {
        constexpr std::size_t mostSiblings = 16; // each is tried for each value
        for (const std::string_view sibling : std::span(m_written).first(std::min(m_written.size(), mostSiblings))) {
            writing.ifProven.add(
                {.kind = Influence::Kind::Resource, .symbol = m_block, .path = {std::string(sibling)}});
        }
        const Symbol* last = m_block == nullptr || m_block->inputs.empty() ? nullptr : m_block->inputs.back().target;
        if (last != nullptr && last->kind == Symbol::Kind::Provider) {
            writing.ifProven.add(m_inquiry.accountant.tracer().of(*last));
        }
    }

    void explainEnds(const Group& group, std::optional<RootIndex> drift) {
        std::vector<Leaf*> claimed;
        std::vector<Claim> claims;
        for (Leaf* leaf : group.leaves) {
            const auto [left, right] = leaf->ends();
            const bool isUnknown = left.holdsUnknown() != right.holdsUnknown();
            if (drift && !leaf->isConsequence && m_states.driftsAt(leaf->node->path) && undoesDrift(*leaf)) {
                leaf->account.roots.push_back(*drift);
            } else if (leaf->isEdited && m_argument != nullptr && !leaf->isConsequence) {
                leaf->account.roots.push_back(m_inquiry.roots.code(*m_argument));
            } else if (holdsOwnTime(*leaf->node, m_contrast.plans())) {
                leaf->account.roots.push_back(m_inquiry.roots.add({CauseKind::Outside, CauseBasis::Clock}));
            } else if (const std::optional<AccountIndex> original = accountOfOriginal(*leaf)) {
                leaf->account = m_inquiry.accounts[*original];
            } else if (!leaf->isNoise() || (m_argument != nullptr && (isUnknown || !leaf->isConsequence))) {
                claimed.push_back(leaf);
                // With no configuration, all that is unknown counts as a consequence.
                const bool isComputed =
                    leaf->isNoise() && !(isUnknown && leaf->node == m_attribute && m_contrast.seesSources());
                claims.push_back({leaf->ends(), leaf->node->key, isComputed || isLeftAlone(*leaf)});
            } else if (m_upgrade && !leaf->isConsequence) {
                leaf->account.roots.push_back(*m_upgrade);
            }
        }
        const Writing writing = claims.empty() ? Writing() : writingOf(group);
        // An input that shows in what a rule has set aside is spent, and no cause of the rest.
        if (m_finding.isPartlyExpected && !claims.empty()) {
            claims.push_back({.values = each(group.node->values, &Transition::after), .needsProof = true});
        }
        m_inquiry.accountant.settle(writing, claims);
        for (std::size_t i = 0; i < claimed.size(); ++i) {
            Account& account = claimed[i]->account;
            account = m_inquiry.accountOf(claims[i].blames);
            account.upstream = account.upstream == m_finding.name ? "" : account.upstream;
            if (const std::optional<RootIndex> rest =
                    claims[i].isSettled ? std::nullopt : restOf(*claimed[i], writing)) {
                account.roots.push_back(*rest);
            }
        }
        m_hasCause =
            m_hasCause || std::ranges::any_of(group.leaves, [](const Leaf* leaf) { return !leaf->account.empty(); });
    }

    /// The account of the written value that this one only mirrors, as `tags_all.Team` does `tags.Team`.
    std::optional<AccountIndex> accountOfOriginal(const Leaf& leaf) const {
        constexpr std::size_t mostTried = 16; // for each value. The accountant finds the others too
        const ValueDiff& node = *leaf.node;
        if (m_argument != nullptr || node.path.empty() || !node.known.is(Role::Mirror) || leaf.isNoise()) {
            return std::nullopt;
        }
        const std::vector<std::string_view> originals = node.known.mirrored();
        for (const auto& [other, account] :
             std::span(m_subject.leaves).first(std::min(m_subject.leaves.size(), mostTried))) {
            if (std::ranges::count(originals, std::get<std::string>(other->path.front())) > 0 &&
                std::ranges::equal(std::span(other->path).subspan(1), std::span(node.path).subspan(1)) &&
                std::ranges::equal(allOf(other->values), allOf(node.values), sameValue)) {
                return account;
            }
        }
        return std::nullopt;
    }

    /// Within one plan: the state held what the plan ends with, until the refresh. Elements need not keep their order.
    bool undoesDrift(const Leaf& leaf) const {
        Transition values{m_contrast.plans().right->storedValues(m_finding.entry()), m_finding.changes.right.after()};
        for (const PathStep& step : leaf.node->path) {
            if (!values.before.isObject() || !values.after.isObject()) {
                break;
            }
            values = values.at(step);
        }
        return !values.after.isUnknown() && (values.after.isArray() || looksAlike(values.before, values.after));
    }

    /// Neither plan touches it, so it differs only as the states do. That may be for `ignore_changes`.
    bool isLeftAlone(const Leaf& leaf) const {
        return m_startsDiffer && !leaf.node->values.left.changes() && !leaf.node->values.right.changes() &&
               (m_argument == nullptr || leaf.ends().left.holdsUnknown() == leaf.ends().right.holdsUnknown());
    }

    /// The root of what no influence accounts for. Nothing if it follows from the state, or from the other values.
    std::optional<RootIndex> restOf(const Leaf& leaf, const Writing& writing) {
        if (leaf.node->kind == ValueDiff::Kind::Marks) {
            const auto marking =
                std::ranges::find(writing.influences.found, Influence::Kind::Marking, &Influence::kind);
            return marking != writing.influences.found.end() ? m_inquiry.roots.code(*marking->symbol) : m_upgrade;
        }
        const bool followsState = m_startsDiffer && !m_contrast.isWithinOnePlan() && writing.influences.found.empty() &&
                                  isElementThatBothWrite(*leaf.node);
        if (isLeftAlone(leaf) || leaf.isConsequence || followsState) {
            return std::nullopt;
        }
        const bool mayBeCode = !writing.influences.hidden.empty() || !writing.influences.found.empty();
        if (m_upgrade && (!mayBeCode || leaf.isNoise())) {
            return m_upgrade;
        }
        // A new object's computed values are unknown, also where a block around them is written.
        const bool isComputed =
            !leaf.node->forcesReplacement && writing.influences.hidden.empty() && onEitherSide([&](Side side) {
                return m_finding.changes[side].makesAnew() && leaf.ends()[side].isUnknown() &&
                       leaf.node->written(side) == Writes::Nothing;
            });
        if (leaf.isNoise() || isComputed || followsTheRest(leaf, writing)) {
            return std::nullopt;
        }
        // An element that both configurations write was not edited, whatever its siblings were.
        const bool isElement = leaf.node->step == ValueDiff::Step::Element &&
                               (leaf.ends().left.isObject() || leaf.ends().right.isObject());
        if (m_argument != nullptr && !mayBeCode && !isElement &&
            leaf.node->written(Side::Right) != Writes::Expression &&
            m_inquiry.accountant.tracer().isEdited(*m_argument)) {
            return m_inquiry.roots.code(*m_argument);
        }
        const bool namesVariable =
            std::ranges::count(writing.influences.found, Influence::Kind::Variable, &Influence::kind) > 0;
        if (m_contrast.isWithinOnePlan() && !namesVariable && m_block != nullptr && !leaf.ends().right.holdsUnknown()) {
            return m_inquiry.roots.code(m_argument != nullptr ? *m_argument : *m_block);
        }
        return m_inquiry.unexplained(writing, m_block);
    }

    /// Whether a value that the block does not write is the provider's answer to what else differs.
    bool followsTheRest(const Leaf& leaf, const Writing& writing) const {
        const bool isWritten = m_argument != nullptr &&
                               onEitherSide([&](Side side) { return leaf.node->written(side) != Writes::Nothing; });
        if (isWritten || m_block == nullptr) {
            return false;
        }
        if (m_finding.isDataSource) {
            return m_hasWrittenCause || writing.unseenIn == nullptr;
        }
        // A provider fills in and resets single values. It takes a `dynamic` block to add one, or set another value.
        const auto [left, right] = leaf.ends();
        const bool isReset = (left.isDefaultLike() || right.isDefaultLike()) && left.exists() && right.exists() &&
                             !left.isArray() && !right.isArray();
        const bool isComputed = left.isUnknown() || right.isUnknown() || leaf.node->known.is(Role::Given) ||
                                leaf.node->known.is(Role::Moves) || leaf.node->known.is(Role::Identifies);
        const bool mayBeWritten = leaf.node->known.is(Role::Mirror)
                                      ? leaf.node->known.is(Role::Labels) && !writing.ifProven.hidden.empty()
                                      : writing.unseenIn != nullptr && !isReset;
        return (isComputed || !mayBeWritten) &&
               (m_hasCause || m_startsDiffer || (isComputed && !leaf.node->forcesReplacement));
    }

    Inquiry& m_inquiry;
    Contrast& m_contrast;
    CauseSubject& m_subject;
    const Finding& m_finding;
    PerSide<const Symbol*> m_blocks;
    const Symbol* m_block;
    std::optional<RootIndex> m_upgrade;
    StateCauses m_states;
    std::vector<std::string_view> m_written; ///< the attributes that differ and that the block writes
    bool m_hasCause = false;
    bool m_hasWrittenCause = false;

    // Of the current attribute.
    const ValueDiff* m_attribute = nullptr;
    const Symbol* m_argument = nullptr;
    bool m_startsDiffer = false;
    std::deque<Leaf> m_leaves;
    std::vector<Group> m_groups; ///< the first has what no expression of a JSON plan writes
};

} // namespace

void explainValues(Inquiry& inquiry, CauseSubject& subject, const PerSide<const Symbol*>& blocks) {
    ValueExplainer(inquiry, subject, blocks).run(subject.finding->mainDetail()->diff);
}

} // namespace plandiff
