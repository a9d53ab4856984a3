#include "ui/state/breakdown.h"

#include "core/report/why_steps.h"
#include "core/wording/wording.h"
#include "ui/state/review_index.h"

#include <algorithm>

namespace plandiff::ui {
namespace {

class ShareCounter {
public:
    void count(const Row& row, const Row* ticked) {
        // The causes of a review or a unit must be known before its resources are counted.
        if (row.summary) {
            noteCauses(row.children);
        }
        if (isResource(row) && (isDifference(row.group) || row.group == Group::Both)) {
            add(row, ticked, m_shares[Grouping::Module][row.module]);
            add(row, ticked, m_shares[Grouping::Type][row.type]);
            if (const auto roots = m_causes.find(keyOf(row)); roots != m_causes.end() && row.group != Group::Both) {
                for (const Row* root : roots->second) {
                    add(row, nullptr, *m_shareOfCause.at(root));
                }
                noteCauseOfTick(ticked, soleCauseOf(row, roots->second));
            } else {
                noteCauseOfTick(ticked, nullptr);
            }
            if (!row.unit.empty()) {
                add(row, ticked, m_shares[Grouping::Unit][row.unit]);
            }
            return;
        }
        if (row.topic == Topic::Variable && &row == ticked) {
            const std::vector<const Row*>& roots = m_rootsOfUnit[row.unit];
            const auto own =
                std::ranges::find_if(roots, [&](const Row* root) { return isCauseNamed(*root, row.name); });
            noteCauseOfTick(ticked, own != roots.end() ? *own : nullptr);
        }
        for (const Row& child : row.children) {
            count(child, takesTick(child, row) ? &child : ticked);
        }
    }

    void noteCauses(const Rows& groups) {
        for (const Row& group : groups) {
            for (const Row& root : group.group == Group::Causes ? std::span(group.children) : std::span<const Row>()) {
                Share& share = m_shares[Grouping::Cause]
                                   .try_emplace(briefLabelOf(*root.reason), Share{.isBystander = true})
                                   .first->second;
                share.isBystander = share.isBystander && !startsChain(root);
                m_shareOfCause[&root] = &share;
                m_rootsOfUnit[root.unit].push_back(&root);
                for (const std::string& address : addressesCausedBy(root)) {
                    m_causes[{root.unit, address}].push_back(&root);
                }
            }
        }
    }

    Breakdown take() {
        for (const auto& [ticked, cause] : m_causeOfTick) {
            if (cause != nullptr) {
                cause->tickIds.insert(ticked->id);
            }
        }
        Breakdown breakdown;
        for (auto& [grouping, byName] : m_shares) {
            std::vector<Share>& shares = breakdown[grouping];
            for (auto& [name, share] : byName) {
                shares.emplace_back(std::move(share)).name = name;
            }
            std::ranges::stable_sort(shares, std::greater(), [](const Share& share) {
                return std::pair(share.differing, share.resources.size());
            });
        }
        return breakdown;
    }

private:
    /// Ticking a new tag must not tick the firewall that is opened beside it, so a row of several causes goes with
    /// none.
    void noteCauseOfTick(const Row* ticked, const Row* root) {
        Share* cause = root != nullptr ? m_shareOfCause.at(root) : nullptr;
        if (ticked != nullptr) {
            Share*& known = m_causeOfTick.try_emplace(ticked, cause).first->second;
            known = known == cause ? cause : nullptr;
        }
    }

    static void add(const Row& resource, const Row* ticked, Share& share) {
        if (ticked != nullptr) {
            share.tickIds.insert(ticked->id);
        }
        // A resource stands under each repeat that it has, and again for what both plans do to it.
        if (!share.resources.insert(keyOf(resource)).second) {
            return;
        }
        share.differing += resource.group == Group::Both ? 0 : 1;
        for (const Side side : bothSides) {
            if (const std::optional<Action> action =
                    resource.cells[resource.group == Group::Both ? Side::Right : side].action) {
                ++share.actions[side][*action];
            }
        }
    }

    std::map<Grouping, std::map<std::string, Share>> m_shares;
    std::map<ResourceKey, std::vector<const Row*>> m_causes;
    std::map<std::string, std::vector<const Row*>> m_rootsOfUnit;
    std::map<const Row*, Share*> m_shareOfCause;
    std::map<const Row*, Share*> m_causeOfTick;
};

} // namespace

Breakdown breakdownOf(const Report& report) {
    ShareCounter counter;
    counter.noteCauses(report.review);
    for (const Row& group : report.review) {
        counter.count(group, nullptr);
    }
    return counter.take();
}

std::string_view nameOf(Grouping grouping) {
    constexpr std::array names{"cause", "unit", "module", "type"};
    return names.at(static_cast<std::size_t>(grouping));
}

} // namespace plandiff::ui
