#include "ui/models/outline.h"

#include "core/report/formats.h"
#include "core/report/review_summary.h"
#include "ui/models/row_text.h"
#include "ui/models/stops.h"
#include "ui/state/review_index.h"

#include <algorithm>

namespace plandiff::ui {
namespace {

/// A one-letter search matches nearly every unchanged value. Past this many, their branches stay closed.
constexpr int mostBranchesOpenedBySearch = 100;

/// What the rows above have left for this one to satisfy.
struct Wanted {
    WordMatcher::Missing words = 0;
    bool facet = false;

    bool any() const { return words != 0 || facet; }
};

class OutlineBuilder {
public:
    OutlineBuilder(Outline& outline, const OutlineOptions& options, const Job& job)
        : m_outline(outline), m_options(options), m_job(job), m_matcher(options.filter.search),
          m_plansDiffer(differs(verdictToShow(*outline.report))) {}

    void addGroups() {
        for (const Row& group : m_outline.report->review) {
            if (!m_options.filter.hiddenGroups.contains(group.group)) {
                // What is at stake stays in view, whichever part of the review is being looked at.
                const std::optional<Facet>& facet = m_options.filter.facet;
                const bool wantsFacet = facet && !(group.group == Group::Risks && facet->isPartOfReview());
                m_outline.shown[group.group] = add(group, noNode, {m_matcher.all(), wantsFacet});
            }
        }
    }

private:
    Node& node(int index) { return m_outline.nodes[index]; }
    int nodeCount() const { return static_cast<int>(m_outline.nodes.size()); }

    int begin(const Row& row, int parent) {
        m_outline.nodes.push_back(
            {.row = &row, .parent = parent, .depth = parent == noNode ? 0 : node(parent).depth + 1});
        return nodeCount() - 1;
    }

    /// Takes the node back if nothing under it was kept.
    std::size_t finish(int index, std::size_t kept) {
        if (kept == 0) {
            m_outline.nodes.resize(index);
        } else {
            node(index).end = nodeCount();
        }
        return kept;
    }

    bool isInFacet(const Row& row) const {
        const Facet& facet = *m_options.filter.facet;
        if (row.summary) {
            const UnitKind ofThatSide = facet.name == nameOf(Side::Left) ? UnitKind::LeftOnly : UnitKind::RightOnly;
            return facet.kind == Facet::Kind::Unit
                       ? facet.name == row.unit
                       : facet.kind == Facet::Kind::OnOneSide && row.summary->kind == ofThatSide;
        }
        return isResource(row) && facet.admits(row, m_outline.openPair->breakdown);
    }

    bool hasBox(const Row& row, int parent) {
        if (parent == noNode || m_options.view) {
            return false;
        }
        return row.summary ? row.count > 0
                           : takesTick(row, *node(node(parent).isModule ? node(parent).parent : parent).row);
    }

    bool isOutOfSearch(const Row& row, Wanted wanted) const {
        return wanted.words != 0 && m_options.filter.searchesOnlyDifferences &&
               (row.isSame || row.group == Group::Unchanged || row.group == Group::Order);
    }

    /// How many things were kept: one for a row, or for a heading those under it.
    std::size_t add(const Row& row, int parent, Wanted above) {
        m_job.throwIfCancelled();
        if (m_matcher.excludes(row)) {
            m_exclusions += row.isSame ? 0 : 1;
            return 0;
        }
        const bool holdsOthers = isHeading(row) || isOverview(row);
        const bool lacksFacet = above.facet && !isInFacet(row);
        const Wanted wanted{wordsLeftFor(row, above.words), lacksFacet};
        if (isOutOfSearch(row, above) || (lacksFacet && !holdsOthers)) {
            return 0;
        }
        const int index = begin(row, parent);
        node(index).isMatch = above.any() && !wanted.any();
        node(index).takesTick = hasBox(row, parent);
        addLines(index);
        const std::size_t exclusionsBefore = m_exclusions;
        std::size_t kept = 0;
        if (const std::vector<Row>* children = childrenOf(index, wanted)) {
            kept = addChildren(*children, index, wanted);
            node(index).startsOpen = wanted.any() || startsOpen(row) || node(index).startsOpen;
        }
        const bool isAlarming = row.destroys && !showsValues(*node(parent).row); // under a repeat it is only listed
        if (m_exclusions > exclusionsBefore && !isAlarming && !holdsDifference(index)) {
            return finish(index, 0);
        }
        if (!wanted.any() || node(index).isMatch) {
            kept = std::max<std::size_t>(kept, 1);
        }
        return finish(index, holdsOthers && !row.summary ? kept : std::min<std::size_t>(kept, 1));
    }

    void addLines(int index) {
        constexpr std::ptrdiff_t mostOpenLines = 16;
        const Row& row = *node(index).row;
        for (const LinePair& pair : row.lines) {
            // Details has the lines around an edit.
            if (pair.changed || row.linesOf == LinesOf::Whole) {
                const int line = begin(row, index);
                node(line).line = &pair;
                node(line).end = line + 1;
            }
        }
        node(index).startsOpen =
            !row.lines.empty() && !row.isSame && row.linesOf != LinesOf::Whole && nodeCount() - index <= mostOpenLines;
    }

    /// A match inside a block is shown on its own row, if there is one, and not on the block's.
    WordMatcher::Missing wordsLeftFor(const Row& row, WordMatcher::Missing words) const {
        const WordMatcher::Missing left = m_matcher.missingAfter(row, words);
        if (left == words || row.kind != RowKind::Attribute || !row.loadChildren ||
            m_branchesOpened >= mostBranchesOpenedBySearch) {
            return left;
        }
        const WordMatcher::Missing byName = m_matcher.missingAfterName(row, words);
        return byName != left && m_options.searchesUnchangedValues && holdsMatch(row.loadChildren(), byName) ? byName
                                                                                                             : left;
    }

    bool holdsDifference(int index) {
        for (int child = index + 1; child < nodeCount(); child = node(child).end) {
            const Row& row = *node(child).row;
            if (row.group == Group::Unchanged || !(row.isSame || row.onRequest)) {
                return true;
            }
        }
        return false;
    }

    std::size_t addChildren(const std::vector<Row>& rows, int parent, Wanted wanted) {
        std::vector<std::vector<const Row*>> runs;
        std::unordered_map<std::string_view, std::size_t> runOfModule;
        std::size_t kept = 0;
        for (const Row& row : rows) {
            if (row.fold == Fold::Unchanged) {
                node(parent).unchanged = &row;
                if (wanted.words == 0 && !m_options.openedIds.contains(row.id)) {
                    continue;
                }
            }
            if (!m_options.byModule || row.module.empty() || row.kind != RowKind::Subject || isOverview(row)) {
                kept += add(row, parent, wanted);
                continue;
            }
            const auto [entry, isFirst] = runOfModule.try_emplace(row.module, runs.size());
            (isFirst ? runs.emplace_back() : runs[entry->second]).push_back(&row);
        }
        for (const std::vector<const Row*>& run : runs) {
            kept += addModule(run, parent, wanted);
        }
        return kept;
    }

    std::size_t addModule(const std::vector<const Row*>& resources, int parent, Wanted wanted) {
        const Row& first = *resources.front();
        Row heading{.kind = RowKind::Fold,
                    .group = first.group,
                    .id = concat(node(parent).row->id, "\n", first.module),
                    .name = first.module,
                    .address = first.module,
                    .count = resources.size()};
        const int index = begin(keep(std::make_shared<std::vector<Row>>(1, heading))->front(), parent);
        node(index).isModule = true;
        node(index).startsOpen = wanted.any() || first.group != Group::Unchanged;
        std::size_t kept = 0;
        for (const Row* resource : resources) {
            kept += add(*resource, index, wanted);
        }
        return finish(index, kept);
    }

    bool startsOpen(const Row& row) const {
        if (row.group == Group::Risks) {
            return row.stake && row.stake->headsCause();
        }
        if (row.summary || !row.lines.empty() || (row.group == Group::Causes && row.kind == RowKind::Group)) {
            return false;
        }
        if (row.kind == RowKind::Group && row.group == Group::Both) {
            return !m_plansDiffer;
        }
        if ((isNew(row) && row.group != Group::Both) || (row.fold == Fold::Renamed && row.children.size() > 1)) {
            return true;
        }
        if (row.loadChildren || row.group == Group::Unchanged || row.kind == RowKind::Fold) {
            return false;
        }
        if (row.group == Group::Order || (row.group == Group::Expected && row.kind == RowKind::Group)) {
            return !m_plansDiffer;
        }
        return row.kind != RowKind::List;
    }

    static bool isNew(const Row& row) { return row.kind == RowKind::Subject && row.loadChildren && !row.isSame; }

    /// Null where unchanged rows are not needed yet.
    const std::vector<Row>* childrenOf(int index, Wanted wanted) {
        const Row& row = *node(index).row;
        if (!row.loadChildren) {
            return &row.children;
        }
        const bool holdsSubjects = row.address.empty() && row.group == Group::Unchanged;
        if (m_options.openedIds.contains(row.id) || (holdsSubjects && wanted.any()) ||
            (isNew(row) && node(index).depth == 1)) {
            return keep(m_outline.cache->childrenOf(row, m_options.view));
        }
        node(index).isUnloaded = true;
        if (wanted.words == 0) {
            // The next build may find a row for this match further in.
            m_outline.hasUnsearchedValues |=
                node(index).isMatch && row.kind == RowKind::Attribute && !m_options.searchesUnchangedValues;
            return nullptr;
        }
        if (!m_options.searchesUnchangedValues) {
            m_outline.hasUnsearchedValues = true;
            return nullptr;
        }
        const Row& resource = row.fold == Fold::Unchanged ? *node(node(index).parent).row : row;
        if (isResource(resource) && !m_matcher.mayBeIn(resource, wanted.words)) {
            return nullptr;
        }
        // Making all rows of a resource is most of what a search costs, and few of those that match are opened.
        const bool holdsUnchanged = isResource(resource) && row.isSame;
        std::vector<Row> children =
            holdsUnchanged ? m_matcher.candidatesIn(resource, wanted.words) : row.loadChildren();
        if (!holdsMatch(children, wanted.words)) {
            return nullptr;
        }
        if (++m_branchesOpened > mostBranchesOpenedBySearch) {
            node(index).isMatch = true;
            return nullptr;
        }
        node(index).isUnloaded = false;
        return keep(std::make_shared<std::vector<Row>>(holdsUnchanged ? row.loadChildren() : std::move(children)));
    }

    bool holdsMatch(const std::vector<Row>& rows, WordMatcher::Missing words) const {
        return std::ranges::any_of(rows, [&](const Row& row) {
            m_job.throwIfCancelled();
            if (isOutOfSearch(row, {words})) {
                return false;
            }
            const WordMatcher::Missing missing = m_matcher.missingAfter(row, words);
            return missing == 0 || holdsMatch(row.children, missing) ||
                   (row.loadChildren && holdsMatch(row.loadChildren(), missing));
        });
    }

    const std::vector<Row>* keep(SharedRows rows) { return m_outline.extraRows.emplace_back(std::move(rows)).get(); }

    Outline& m_outline;
    const OutlineOptions& m_options;
    const Job& m_job;
    WordMatcher m_matcher;
    bool m_plansDiffer;
    int m_branchesOpened = 0;
    std::size_t m_exclusions = 0;
};

void markSharedStarts(Outline& outline) {
    for (Node& node : outline.nodes) {
        if (static_cast<std::size_t>(node.end) == outline.nodes.size() || !isResource(*node.row)) {
            continue;
        }
        if (Node& next = outline.nodes[node.end]; next.parent == node.parent && isResource(*next.row)) {
            const std::string_view name = node.row->name;
            const auto common =
                static_cast<std::size_t>(std::ranges::mismatch(name, next.row->name).in1 - name.begin());
            next.sharedStart = static_cast<std::uint32_t>(
                name.substr(0, std::min(common, node.row->module.size() + 1)).rfind('.') + 1);
            node.sharedStart = std::max(node.sharedStart, next.sharedStart);
        }
    }
}

void findResources(const Rows& rows, std::map<ResourceKey, const Row*>& differing) {
    for (const Row& row : rows) {
        if (isResource(row) && isDifference(row.group)) {
            differing.try_emplace(keyOf(row), &row);
        } else if (!row.topic) {
            findResources(row.children, differing);
        }
    }
}

void findActionsOfBoth(Outline& outline) {
    std::map<ResourceKey, const Row*> differing;
    findResources(outline.report->review, differing);
    for (Node& node : outline.nodes) {
        if (const Row& row = *node.row; row.group == Group::Both && showsActions(row)) {
            const auto own = differing.find(keyOf(row));
            node.actions = perSide(
                [&](Side side) { return own == differing.end() ? &row.cells.right : &own->second->cells[side]; });
        }
    }
}

/// Its target, or the branch above where the risk is about several of the values there.
int nodeToMark(const Outline& outline, const Row& risk) {
    const int target = outline.find(risk.targetId);
    const int parent = target != noNode ? outline.nodes[target].parent : noNode;
    const auto isWithin = [&](const Row& value) {
        return std::ranges::mismatch(risk.path, value.path).in1 == risk.path.end();
    };
    return parent != noNode && outline.nodes[parent].row->kind == RowKind::Branch &&
                   std::ranges::count_if(outline.nodes[parent].row->children, isWithin) > 1
               ? parent
               : target;
}

void markStake(Outline& outline, const Row& row) {
    if (const int target = nodeToMark(outline, row);
        row.stake && target != noNode && outline.nodes[target].risk == nullptr) {
        outline.nodes[target].risk = &row;
    }
    for (int at = outline.find(row.targetId.empty() ? row.id : row.targetId); at != noNode;
         at = outline.nodes[at].parent) {
        outline.nodes[at].isAtStake = outline.nodes[at].row->kind != RowKind::Group;
    }
}

void markStakes(Outline& outline) {
    for (const Row* row : rowsAtStake(*outline.report)) {
        markStake(outline, *row);
        for (const Row& happening : row->stake ? std::span(row->children) : std::span<const Row>()) {
            markStake(outline, happening);
        }
    }
}

void rollUp(Outline& outline) {
    const auto isResourceNode = [](const Node& node) { return isResource(*node.row); };
    for (const Node& node : outline.nodes) {
        if (isOverview(*node.row)) {
            outline.rollups[static_cast<int>(&node - outline.nodes.data())] = {
                outline.openPair->actionsByRow.at(node.row->id)};
        }
        if (!isResourceNode(node) || outline.nearest(node.parent, isResourceNode) != noNode) {
            continue;
        }
        const PerSide<Cell>& cells = node.row->cells;
        for (int above = node.parent; above != noNode; above = outline.nodes[above].parent) {
            if (const Row& row = *outline.nodes[above].row;
                isOverview(row) || (row.kind == RowKind::Group && row.group == Group::Both)) {
                break;
            }
            Rollup& rollup = outline.rollups[above];
            rollup.destroyed += cells.left.destroys || cells.right.destroys ? 1 : 0;
            for (const Side side : bothSides) {
                if (const std::optional<Action> action = node.cell(side).action) {
                    ++rollup.actions[side][*action];
                }
            }
        }
    }
}

} // namespace

const Cell& Node::cell(Side side) const {
    return actions[side] != nullptr ? *actions[side] : cellOf(*row, side);
}

const Report& RowCache::reportOf(const OpenPair& openPair, View view, const Job& job) {
    const std::lock_guard lock(m_mutex);
    if (view && !m_plans[*view]) {
        m_plans[*view] = openPair.describeSide(*view, job);
    }
    return view ? *m_plans[*view] : *openPair.report;
}

SharedRows RowCache::childrenOf(const Row& row, View view) {
    const std::lock_guard lock(m_mutex);
    SharedRows& rows = m_rows[view][row.id];
    if (!rows) {
        rows = std::make_shared<std::vector<Row>>(row.loadChildren());
    }
    return rows;
}

int Outline::find(std::string_view id) const {
    const auto found = nodeById.find(id);
    return found == nodeById.end() ? noNode : found->second;
}

Outline buildOutline(OpenPairPtr openPair, std::shared_ptr<RowCache> cache, const OutlineOptions& options,
                     const Job& job) {
    Outline outline{.view = options.view, .openPair = std::move(openPair), .cache = std::move(cache)};
    if (outline.openPair->report) {
        outline.report = &outline.cache->reportOf(*outline.openPair, options.view, job);
        OutlineBuilder(outline, options, job).addGroups();
    }
    outline.nodeById.reserve(outline.nodes.size());
    for (int index = 0; const Node& node : outline.nodes) {
        outline.nodeById.emplace(node.row->id, index++);
    }
    if (outline.report != nullptr) {
        markStakes(outline);
        findActionsOfBoth(outline);
    }
    markSharedStarts(outline);
    findStops(outline);
    rollUp(outline);
    return outline;
}

} // namespace plandiff::ui
