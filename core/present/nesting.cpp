#include "core/present/nesting.h"

#include "core/present/cells.h"
#include "core/present/row_ids.h"
#include "core/present/tree_rows.h"
#include "core/present/value_rows.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace plandiff {

namespace {

/// A row, and the places that lead to it and have a name of their own, its own last.
struct PlacedRow {
    Row row;
    std::vector<RowSourcePtr> way;
};

std::vector<RowSourcePtr> wayTo(const Row& row) {
    std::vector<RowSourcePtr> way;
    for (RowSourcePtr at = row.kind == RowKind::Attribute ? row.source : nullptr; at && !at->site.label.empty();
         at = at->parent) {
        if (way.empty() || way.back()->site.label != at->site.label) {
            way.push_back(at);
        }
    }
    std::ranges::reverse(way);
    return way;
}

std::string shapeOf(const RowSource& container) {
    const SchemaType::Shape shape = container.node.schema.shape();
    return shape == SchemaType::Shape::Set ? "set" : (shape == SchemaType::Shape::List ? "list" : "");
}

std::vector<Row> treeOf(std::vector<PlacedRow> rows, std::size_t depth, std::size_t labelLength);

/// `rows` all lie at or below their place at `depth`.
void addPlace(std::vector<Row>& tree, std::vector<PlacedRow> rows, std::size_t depth, std::size_t labelLength) {
    const RowSourcePtr place = rows.front().way[depth];
    const auto endsHere = [&](const PlacedRow& placed) { return placed.way.size() == depth + 1; };
    if (std::ranges::all_of(rows, endsHere)) {
        for (PlacedRow& placed : rows) {
            tree.emplace_back(std::move(placed.row)).label = labelBelow(*place, labelLength);
        }
        return;
    }
    std::optional<Row> equal = equalSiblings(place);
    const auto takesOneWay = [&](const PlacedRow& placed) {
        return !endsHere(placed) && placed.way[depth + 1] == rows.front().way[depth + 1];
    };
    if (!equal && std::ranges::all_of(rows, takesOneWay)) {
        addPlace(tree, std::move(rows), depth + 1, labelLength);
        return;
    }
    for (PlacedRow& placed : rows) {
        if (endsHere(placed)) {
            placed.row.label = place->node.kind == ValueDiff::Kind::Reordered ? "(its order)" : "(as a whole)";
        }
    }
    Row branch{.kind = RowKind::Branch,
               .label = labelBelow(*place, labelLength),
               .note = shapeOf(*place),
               .path = place->node.path,
               .children = treeOf(std::move(rows), depth + 1, place->site.label.size()),
               .source = place};
    if (equal) {
        branch.children.push_back(std::move(*equal));
    }
    tree.push_back(std::move(branch));
}

/// Each place stands where its first row stood, so the ranking holds.
std::vector<Row> treeOf(std::vector<PlacedRow> rows, std::size_t depth, std::size_t labelLength) {
    std::vector<std::vector<PlacedRow>> places;
    std::unordered_map<const RowSource*, std::size_t> positions;
    for (PlacedRow& placed : rows) {
        const std::size_t position = placed.way.size() > depth
                                         ? positions.try_emplace(placed.way[depth].get(), places.size()).first->second
                                         : places.size();
        (position == places.size() ? places.emplace_back() : places[position]).push_back(std::move(placed));
    }
    std::vector<Row> tree;
    for (std::vector<PlacedRow>& place : places) {
        if (place.front().way.size() > depth) {
            addPlace(tree, std::move(place), depth, labelLength);
        } else {
            tree.push_back(std::move(place.front().row));
        }
    }
    return tree;
}

/// The plan that deletes the element which the other creates.
std::optional<Side> deleterOf(const RowSource& element) {
    for (const Side side : bothSides) {
        const Transition& own = element.node.values[side];
        const Transition& other = element.node.values[opposite(side)];
        if (own.before.exists() && !own.after.exists() && other.after.exists() &&
            (!other.before.exists() || !element.phases[opposite(side)].before)) {
            return side;
        }
    }
    return std::nullopt;
}

class Nester {
public:
    void takeCallouts(const Row& parent) {
        for (const Row& row : parent.children) {
            if (row.advice) {
                m_callouts.emplace(row.address, &row);
            }
            takeCallouts(row);
        }
    }

    /// Under a repeat, one short path reads better than the same branches on each resource.
    void visit(Row& row, bool isUnderRepeat) const {
        if (row.kind == RowKind::List && row.source) {
            row.children.clear();
            row.loadChildren = row.source->wholeList;
            row.note += ". Harmless: Terraform writes this list in no fixed order";
            adoptChildren(row);
            return;
        }
        if (row.kind == RowKind::Subject) {
            addBadges(row);
        }
        for (Row& child : row.children) {
            visit(child, isUnderRepeat || (row.kind == RowKind::Fold && hasCells(row) && !row.cells.right.action));
        }
        if (row.kind == RowKind::Attribute && row.source) {
            row.note = row.forcesReplacement ? withoutNote(row.note, "forces replacement") : row.note;
            prepareForTree(row);
            adoptChildren(row);
        } else if (row.kind == RowKind::Subject && !isUnderRepeat && !row.children.empty()) {
            std::vector<PlacedRow> placed;
            for (Row& child : row.children) {
                std::vector<RowSourcePtr> way = wayTo(child);
                placed.push_back({std::move(child), std::move(way)});
            }
            row.children = treeOf(std::move(placed), 0, 0);
            adoptChildren(row, true);
        }
    }

private:
    static std::string withoutNote(const std::string& notes, std::string_view note) {
        return replaced(replaced(replaced(notes, concat(note, "; "), ""), concat("; ", note), ""), note, "");
    }

    void addBadges(Row& resource) const {
        for (auto [at, end] = m_callouts.equal_range(resource.address); at != end; ++at) {
            const Row& callout = *at->second;
            const Advice& advice = *callout.advice;
            const std::string badge =
                concat(advice.certain ? "" : "possible ",
                       advice.callout == CalloutKind::FlipFlop ? advice.kind : replaced(advice.kind, "-", " "));
            const bool crosses = advice.callout == CalloutKind::FlipFlop || advice.callout == CalloutKind::Revert;
            if (crosses && markCrossings(resource, callout.path, badge)) {
                continue;
            }
            const auto target = std::ranges::find(resource.children, advice.targetId, &Row::id);
            if (target != resource.children.end() && target->badge.empty() &&
                advice.callout != CalloutKind::LikelyRename) {
                target->badge = badge;
            }
        }
    }

    static bool markCrossings(Row& resource, const Path& collection, const std::string& badge) {
        constexpr std::size_t mostNoteBytes = 80;
        bool found = false;
        for (Row& row : resource.children) {
            const bool isInIt = row.source && row.kind == RowKind::Attribute &&
                                row.path.size() == collection.size() + 1 &&
                                std::equal(collection.begin(), collection.end(), row.path.begin());
            const std::optional<Side> deleter = isInIt ? deleterOf(*row.source) : std::nullopt;
            if (!deleter) {
                continue;
            }
            // An index does not say which element it is.
            if (!row.sensitive && row.path.back().index() == 1 && isDigit(row.label[row.label.rfind('[') + 1])) {
                row.note = excerpt(row.cells[*deleter].before.value_or(""), {}, mostNoteBytes).text;
            }
            row.badge = badge;
            row.cells[*deleter].summary = {"deletes it"};
            row.cells[*deleter].effect = Action::Delete;
            row.cells[opposite(*deleter)].summary = {"creates it"};
            row.cells[opposite(*deleter)].effect = Action::Create;
            found = true;
        }
        return found;
    }

    std::unordered_multimap<std::string_view, const Row*> m_callouts; ///< by address
};

} // namespace

void nest(std::vector<Row>& groups) {
    Nester nester;
    for (Row& group : groups) {
        if (group.group == Group::Callouts) {
            nester.takeCallouts(group);
        } else {
            nester.visit(group, group.group == Group::Expected);
        }
    }
}

std::string wholeLabelOf(const Row& row) {
    const bool isValue = (row.kind == RowKind::Attribute || row.kind == RowKind::Branch) && !row.topic;
    return isValue && row.source && !row.source->site.label.empty() ? labelBelow(*row.source, 0) : row.label;
}

} // namespace plandiff
