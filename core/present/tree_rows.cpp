#include "core/present/tree_rows.h"

#include "core/present/cells.h"
#include "core/present/value_rows.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {

namespace {

using Sources = std::vector<RowSourcePtr>;

bool isEqual(const RowSourcePtr& source) {
    return source->node.kind == ValueDiff::Kind::Equal;
}

/// A block is a list of one object, which needs no row for the list.
RowSourcePtr pastOnlyChildren(RowSourcePtr source) {
    const auto isBlockList = [](const PlanValue& item) {
        return !item.value().isSet() || (item.isArray() && item.value().size() == 1 && item.element(0).isObject());
    };
    const bool holdsString =
        std::ranges::any_of(allOf(source->node.values), [](const PlanValue& item) { return item.value().isString(); });
    if (holdsString || std::ranges::all_of(allOf(source->node.values), isBlockList)) {
        if (const Sources inside = sourcesInside(source); inside.size() == 1) {
            return pastOnlyChildren(inside.front());
        }
    }
    return source;
}

std::vector<Row> rowsOf(const Sources& sources, std::size_t labelLength) {
    std::vector<Row> rows;
    rows.reserve(sources.size());
    for (const RowSourcePtr& source : sources) {
        const RowSourcePtr shown = pastOnlyChildren(source);
        Row& row = rows.emplace_back(valueRow(shown));
        row.label = labelBelow(*shown, labelLength);
        row.isSame = isEqual(source);
        prepareForTree(row);
    }
    return rows;
}

/// Aligned, the elements would all be equal.
Sources byPosition(const RowSourcePtr& array) {
    const auto ends = each(array->node.values, [&](const Transition& own) {
        return sameValue(array->node.values.left.after, array->node.values.right.after) ? own.before : own.after;
    });
    Sources sources;
    for (std::size_t i = 0; i < std::max(ends.left.value().size(), ends.right.value().size()); ++i) {
        ValueDiff element = array->node;
        element.step = ValueDiff::Step::Element;
        element.path.emplace_back(i);
        element.schema = array->node.schema.element();
        element.values = each(ends, [i](const PlanValue& end) { return Transition{end.element(i), end.element(i)}; });
        element.kind = sameValue(element.values.left.after, element.values.right.after) ? ValueDiff::Kind::Equal
                                                                                        : ValueDiff::Kind::Value;
        ValueSite site = array->site;
        site.label += fmt::format("[{}]", i);
        site.secrecy = site.secrecy.element(std::array{i});
        site.collection = SchemaType::Shape::Unknown;
        sources.push_back(sourceBelow(array, element, std::move(site)));
    }
    return sources;
}

std::vector<Row> rowsInside(const RowSourcePtr& source) {
    const RowSourcePtr inner = pastOnlyChildren(source);
    const Sources inside = inner->node.kind == ValueDiff::Kind::Reordered ? byPosition(inner) : sourcesInside(inner);
    return rowsOf(inside.empty() && inner != source ? Sources{inner} : inside, source->site.label.size());
}

} // namespace

std::string labelBelow(const RowSource& source, std::size_t length) {
    const std::string_view rest = trimmed(std::string_view(source.site.label).substr(length));
    return std::string(rest.substr(rest.starts_with('.') ? 1 : 0));
}

void prepareForTree(Row& row) {
    const RowSourcePtr& source = row.source;
    // The branch above it says so.
    if (isOneOf(row.note, {"in a set", "in a list"})) {
        row.note.clear();
    }
    for (const Side side : bothSides) {
        if (source->phases[side].isDeleted && !source->node.values[side].before.isEmpty()) {
            summarizeRemoval(row.cells[side]);
            row.isSame = false;
        }
    }
    // Its line diff shows a text better than its structure would.
    if (row.lines.empty() && mayOpen(*source)) {
        row.loadChildren = [source] { return rowsInside(source); };
    }
}

std::optional<Row> equalSiblings(const RowSourcePtr& container) {
    const auto count = static_cast<std::size_t>(std::ranges::count_if(sourcesInside(container), isEqual));
    if (count == 0) {
        return std::nullopt;
    }
    const bool isArray = std::ranges::any_of(allOf(container->node.values), &PlanValue::isArray);
    const bool isInBoth =
        !onEitherSide([&](Side side) { return !container->phases[side].before && !container->phases[side].after; });
    return Row{.kind = RowKind::Fold,
               .label = counted(count, concat(isInBoth ? "equal " : "other ", isArray ? "element" : "value")),
               .count = count,
               .loadChildren =
                   [container] {
                       Sources equal = sourcesInside(container);
                       std::erase_if(equal, std::not_fn(isEqual));
                       return rowsOf(equal, container->site.label.size());
                   },
               .isSame = true};
}

std::vector<Row> attributeRows(const RowSourcePtr& resource, const std::vector<std::string_view>& except) {
    Sources attributes = sourcesInside(resource);
    std::erase_if(attributes, [&](const RowSourcePtr& attribute) {
        return std::ranges::binary_search(except, attribute->node.key);
    });
    return rowsOf(attributes, 0);
}

} // namespace plandiff
