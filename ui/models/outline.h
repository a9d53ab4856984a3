// A report's rows as the tree lists them: filtered, grouped, and flattened in reading order. Built off the GUI
// thread and immutable afterwards.
#pragma once

#include "ui/models/filter.h"
#include "ui/state/open_pair.h"

#include <map>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace plandiff::ui {

inline constexpr int noNode = -1;

struct Node {
    const Row* row = nullptr;
    const LinePair* line = nullptr; ///< set where it is one line of that row's value
    const Row* unchanged =
        nullptr; ///< of a resource: its fold of the rest, which has a node only while it is asked for
    /// Of a resource under "Both plans": what each plan does to it, since they can share an edit and not the action.
    PerSide<const Cell*> actions;
    const Row* risk = nullptr; ///< the first row of "At stake" that is about this very row
    int parent = noNode;
    int end = 0; ///< the nodes under this one are those up to here
    int depth = 0;
    bool startsOpen = false;
    bool isUnloaded = false; ///< it has children that only another build can supply
    bool isModule = false;   ///< a heading made for grouping by module
    bool isMatch = false;
    bool takesTick = false;
    bool isAtStake = false;        ///< it or a row in it is destroyed, or has a risk
    std::uint32_t sharedStart = 0; ///< how much of its address, up to a dot, a neighbour has too

    const Cell& cell(Side side) const;
};

/// What the plans do to the resources under a heading.
struct Rollup {
    PerSide<ActionCounts> actions;
    std::size_t destroyed = 0;
};

using SharedRows = std::shared_ptr<const std::vector<Row>>;

/// The one plan of a pair that the tree shows; nothing for their differences.
using View = std::optional<Side>;

/// Keeps what is made on request from one build to the next. Thread-safe.
class RowCache {
public:
    SharedRows childrenOf(const Row& row, View view);
    /// Throws Cancelled.
    const Report& reportOf(const OpenPair& openPair, View view, const Job& job);

private:
    std::mutex m_mutex;
    std::map<View, std::unordered_map<std::string, SharedRows>> m_rows;
    PerSide<std::optional<Report>> m_plans;
};

struct OutlineOptions {
    Filter filter;
    View view;
    bool byModule = false;
    /// Unchanged values take longest to search, so a first build leaves them out.
    bool searchesUnchangedValues = false;
    std::unordered_set<std::string> openedIds;
};

struct Outline {
    std::vector<Node> nodes;
    std::unordered_map<std::string_view, int> nodeById;
    /// Where stepping stops, ascending.
    std::vector<int> differences;
    std::vector<int> callouts;
    std::vector<int> risks;
    std::vector<int> matches;
    std::vector<int> tickable;
    std::unordered_map<int, Rollup> rollups; ///< by node
    /// How many things in each group pass the filter.
    std::map<Group, std::size_t> shown;
    bool hasUnsearchedValues = false;

    View view;
    const Report* report = nullptr; ///< null while nothing is open

    /// What the nodes point into.
    OpenPairPtr openPair;
    std::shared_ptr<RowCache> cache;
    std::vector<SharedRows> extraRows;

    int find(std::string_view id) const;
    bool isOfOnePlan() const { return report != nullptr && report->isOfOnePlan; }
    /// The nearest node at or above `index` for which `holds(node)` is true, or noNode.
    template <typename Holds>
    int nearest(int index, const Holds& holds) const {
        while (index != noNode && !holds(nodes[index])) {
            index = nodes[index].parent;
        }
        return index;
    }
};

/// Throws Cancelled.
Outline buildOutline(OpenPairPtr openPair, std::shared_ptr<RowCache> cache, const OutlineOptions& options,
                     const Job& job = {});

} // namespace plandiff::ui
