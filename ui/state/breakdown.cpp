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
            if (const auto causes = m_causes.find(keyOf(row)); causes != m_causes.end() && row.group != Group::Both) {
                for (Share* cause : causes->second) {
                    add(row, ticked, *cause);
                }
            }
            if (!row.unit.empty()) {
                add(row, ticked, m_shares[Grouping::Unit][row.unit]);
            }
            return;
        }
        for (const Row& child : row.children) {
            count(child, takesTick(child, row) ? &child : ticked);
        }
    }

    void noteCauses(const Rows& groups) {
        for (const Row& group : groups) {
            for (const Row& root : group.group == Group::Causes ? std::span(group.children) : std::span<const Row>()) {
                Share& share =
                    m_shares[Grouping::Cause].try_emplace(labelOf(root), Share{.isBystander = true}).first->second;
                share.isBystander = share.isBystander && !startsChain(root);
                for (const std::string& address : addressesCausedBy(root)) {
                    m_causes[{root.unit, address}].push_back(&share);
                }
            }
        }
    }

    Breakdown take() {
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
    std::map<ResourceKey, std::vector<Share*>> m_causes;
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
