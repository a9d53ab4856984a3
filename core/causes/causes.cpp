#include "core/causes/causes.h"

#include "core/causes/chains.h"
#include "core/causes/inquiry.h"

#include <algorithm>
#include <utility>

namespace plandiff {
namespace {

void sortAndDropRepeats(std::vector<std::size_t>& indexes) {
    std::ranges::sort(indexes);
    indexes.erase(std::ranges::unique(indexes).begin(), indexes.end());
}

PerSide<const Symbol*> blocksOf(const Finding& finding, const PlanPair& plans) {
    return perSide([&](Side side) {
        const ReferenceGraph& graph = plans[side]->references();
        if (finding.topic == Topic::Output) {
            return graph.root().find(Symbol::Kind::Output,
                                     std::string_view(finding.name).substr(finding.name.find('.') + 1));
        }
        return graph.resource(finding.entries[side] != nullptr ? finding.address(side) : finding.name);
    });
}

/// Whether there are two values to compare. Those of an object that comes or goes differ for that very reason.
bool hasValuesToExplain(const Finding& finding, bool isWithinOnePlan) {
    const Detail* values = finding.mainDetail();
    if (values == nullptr) {
        return false;
    }
    if (isWithinOnePlan) {
        return finding.changes.right.alters();
    }
    return finding.isInBoth() && (finding.isDataSource || (values->phases.left.after && values->phases.right.after) ||
                                  values->phases.left.after == values->phases.right.after);
}

void explainSubject(Inquiry& inquiry, CauseSubject& subject) {
    const Finding& finding = *subject.finding;
    const PerSide<const Symbol*> blocks = blocksOf(finding, inquiry.contrast.plans());
    if (hasValuesToExplain(finding, inquiry.contrast.isWithinOnePlan())) {
        explainValues(inquiry, subject, blocks);
    }
    Account action = explainAction(inquiry, subject, blocks);
    subject.own.add(action);
    inquiry.accounts[subject.whole] = subject.own;
    // A replacement comes of what forces it, and not of what else is edited.
    for (const Side side : bothSides) {
        for (const Path& path : finding.changes[side].replacePaths()) {
            const auto* name = firstKeyOf(path);
            const auto forcing = name != nullptr ? subject.attributes.find(*name) : subject.attributes.end();
            if (forcing != subject.attributes.end() && !inquiry.accounts[forcing->second].empty()) {
                action.from.push_back(forcing->second);
            }
        }
    }
    sortAndDropRepeats(action.from);
    inquiry.accounts[subject.action] = action.empty() ? Account{.from = {subject.whole}} : std::move(action);
}

bool isReplacedByOne(const Finding& finding) {
    return (finding.actions().left == Action::Replace) != (finding.actions().right == Action::Replace);
}

class CauseCollector {
public:
    explicit CauseCollector(Inquiry& inquiry) : m_inquiry(inquiry), m_findings(inquiry.subjects.size()) {}

    Causes run(const Job& job) {
        // NOLINTNEXTLINE(modernize-loop-convert): the loop appends the data sources that it meets
        for (std::size_t i = 0; i < m_inquiry.subjects.size(); ++i) {
            job.throwIfCancelled();
            explainSubject(m_inquiry, m_inquiry.subjects[i]);
        }
        std::vector<AccountIndex> wholes;
        for (const CauseSubject& subject : m_inquiry.subjects) {
            wholes.push_back(subject.whole);
            for (const auto& [name, attribute] : subject.attributes) {
                if (m_inquiry.accounts[attribute].empty()) {
                    m_inquiry.accounts[attribute].from = {subject.action};
                }
            }
        }
        m_roots = rootsOfAll(m_inquiry.accounts, wholes, [&] { return m_inquiry.unexplained({}, nullptr); });
        m_causes.roots = m_inquiry.roots.take();
        for (std::size_t i = 0; i < m_findings; ++i) {
            collect(m_inquiry.subjects[i]);
        }
        for (const Side side : bothSides) {
            addChains(side, job);
        }
        dropIdleRoots();
        return std::move(m_causes);
    }

private:
    std::size_t addAttribution(AccountIndex index) {
        const Account& account = m_inquiry.accounts[index];
        Attribution& added = m_causes.attributions.emplace_back(
            Attribution{m_roots[index], account.roots, account.upstream, account.isUnknown});
        sortAndDropRepeats(added.ownRoots);
        added.followsReplacementOf = added.onlyFollows() ? replacedAtOrAbove(account.upstream) : nullptr;
        return m_causes.attributions.size() - 1;
    }

    const Finding* replacedAtOrAbove(std::string_view address) {
        constexpr int farthest = 8; // through data sources and updates. It also ends a cycle
        for (int step = 0; step < farthest && !address.empty(); ++step) {
            const CauseSubject& subject = m_inquiry.subjectAt(address);
            if (isReplacedByOne(*subject.finding) && m_causes.positions.contains(subject.finding)) {
                return subject.finding;
            }
            address = subject.own.roots.empty() ? subject.own.upstream : "";
        }
        return nullptr;
    }

    void collect(const CauseSubject& subject) {
        if (m_causes.positions.empty()) {
            for (std::size_t i = 0; i < m_findings; ++i) {
                m_causes.positions.emplace(m_inquiry.subjects[i].finding, 0);
            }
        }
        m_causes.positions[subject.finding] = addAttribution(subject.whole);
        for (const RootIndex root : m_roots[subject.whole]) {
            m_causes.roots[root].findings.push_back(subject.finding);
        }
        std::optional<AccountIndex> previous;
        for (const auto& [leaf, account] : subject.leaves) {
            const bool isRepeat = std::exchange(previous, account) == account;
            m_causes.positions.emplace(leaf, isRepeat ? m_causes.attributions.size() - 1 : addAttribution(account));
        }
    }

    void addChains(Side side, const Job& job) {
        const Contrast& contrast = m_inquiry.contrast;
        // What an applied plan destroyed is done, and no news.
        if (m_inquiry.comparison.relation.kind == Relation::Kind::Applied &&
            m_inquiry.comparison.relation.earlier == side) {
            return;
        }
        std::vector<const ResourceChange*> ends;
        std::unordered_map<const ResourceChange*, const CauseSubject*> subjects;
        for (std::size_t i = 0; i < m_findings; ++i) {
            const Finding& finding = *m_inquiry.subjects[i].finding;
            subjects.emplace(finding.entries[side], &m_inquiry.subjects[i]);
            const bool defers = finding.actions()[side] == Action::Read && !finding.present[opposite(side)];
            if (finding.topic == Topic::Resource && (finding.soleDestroyer() == side || defers)) {
                ends.push_back(finding.entries[side]);
            }
        }
        const Plan* other = contrast.isWithinOnePlan() ? nullptr : contrast.plans()[opposite(side)];
        for (Chain& chain : chainsTo(ends, *contrast.plans()[side], other, job)) {
            // Both plans may make the first change, and differ only further on.
            const auto first =
                std::ranges::find_if(chain.steps, [&](const ChainStep& step) { return subjects.contains(step.entry); });
            const CauseSubject& subject = *subjects.at(first->entry);
            const auto* name = firstKeyOf(first->path);
            const auto attribute = name != nullptr ? subject.attributes.find(*name) : subject.attributes.end();
            chain.roots = m_roots[attribute != subject.attributes.end() ? attribute->second : subject.action];
            chain.roots = chain.roots.empty() ? m_roots[subject.whole] : chain.roots;
            chain.side = side;
            m_causes.chains.push_back(std::move(chain));
        }
    }

    /// A root may have been made for a guess that came to nothing, as an upgrade is for each resource of a provider.
    void dropIdleRoots() {
        std::vector<std::optional<RootIndex>> renumbered;
        std::vector<RootCause> kept;
        for (RootCause& root : m_causes.roots) {
            renumbered.push_back(root.findings.empty() ? std::nullopt : std::optional(kept.size()));
            if (renumbered.back()) {
                kept.push_back(std::move(root));
            }
        }
        m_causes.roots = std::move(kept);
        const auto renumber = [&](std::vector<RootIndex>& roots) {
            std::erase_if(roots, [&](RootIndex root) { return !renumbered[root]; });
            std::ranges::transform(roots, roots.begin(), [&](RootIndex root) { return *renumbered[root]; });
        };
        for (Attribution& attribution : m_causes.attributions) {
            renumber(attribution.roots);
            renumber(attribution.ownRoots);
        }
        std::ranges::for_each(m_causes.chains, renumber, &Chain::roots);
    }

    Inquiry& m_inquiry;
    std::size_t m_findings; ///< how many of the subjects, which come first, are findings of the comparison
    std::vector<std::vector<RootIndex>> m_roots; ///< of each account
    Causes m_causes;
};

void addLeaves(const Causes& causes, const ValueDiff& node, std::vector<std::size_t>& positions) {
    if (const auto found = causes.positions.find(&node); found != causes.positions.end()) {
        positions.push_back(found->second);
    }
    for (const ValueDiff& child : node.children) {
        addLeaves(causes, child, positions);
    }
}

Causes causesIn(Contrast contrast, const Comparison& comparison, const Job& job) {
    Inquiry inquiry(contrast, comparison);
    return CauseCollector(inquiry).run(job);
}

} // namespace

bool Causes::has(const ValueDiff& node, CauseKind kind, std::optional<CauseBasis> basis) const {
    return std::ranges::any_of(of(node).roots, [&](std::size_t root) {
        return roots[root].kind == kind && roots[root].basis == basis.value_or(roots[root].basis);
    });
}

const Attribution& Causes::of(const Finding& finding) const {
    static const Attribution none;
    const auto found = positions.find(&finding);
    return found != positions.end() ? attributions[found->second] : none;
}

Attribution Causes::of(const ValueDiff& node) const {
    std::vector<std::size_t> leaves;
    addLeaves(*this, node, leaves);
    sortAndDropRepeats(leaves);
    Attribution all;
    for (const std::size_t position : leaves) {
        const Attribution& leaf = attributions[position];
        all.roots.insert(all.roots.end(), leaf.roots.begin(), leaf.roots.end());
        all.ownRoots.insert(all.ownRoots.end(), leaf.ownRoots.begin(), leaf.ownRoots.end());
        if (all.upstream.empty()) {
            all.upstream = leaf.upstream;
            all.isUnknown = leaf.isUnknown;
            all.followsReplacementOf = leaf.followsReplacementOf;
        }
    }
    sortAndDropRepeats(all.roots);
    sortAndDropRepeats(all.ownRoots);
    all.followsReplacementOf = all.onlyFollows() ? all.followsReplacementOf : nullptr;
    return all;
}

Causes findCauses(const PlanPair& plans, const Comparison& comparison, const Job& job) {
    return causesIn(Contrast(plans, comparison.sameInBoth), comparison, job);
}

Causes findCauses(const Plan& plan, const Comparison& comparison, const Job& job) {
    return causesIn(Contrast(plan), comparison, job);
}

} // namespace plandiff
