#include "core/review/order_cells.h"

#include "core/review/value_text.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

/// The elements in the order of each of the four values, as `allOf` lists those.
using Orders = std::array<std::vector<const RowSource*>, 4>;
constexpr PerSide<std::size_t> orderAtStart{0, 2};
constexpr PerSide<std::size_t> orderAtEnd{1, 3};

Orders ordersOf(const RowSource& array, const RowSources& elements) {
    Orders orders;
    for (std::size_t i = 0; i < orders.size(); ++i) {
        const json::Value whole = allOf(array.node.values).at(i).value();
        orders.at(i).resize(whole.isArray() ? whole.size() : 0);
        for (const RowSourcePtr& element : elements) {
            if (const json::Value own = allOf(element->node.values).at(i).value(); own.exists()) {
                orders.at(i).at(own.positionIn(whole)) = element.get();
            }
        }
    }
    return orders;
}

/// It has the same neighbours in every order, so it tells nothing of a move.
bool staysInPlace(const RowSource& element, const RowSource& array, const Orders& orders) {
    std::optional<std::pair<const RowSource*, const RowSource*>> seen;
    for (std::size_t i = 0; i < orders.size(); ++i) {
        const std::vector<const RowSource*>& order = orders.at(i);
        const json::Value own = allOf(element.node.values).at(i).value();
        if (!own.exists() && !order.empty()) {
            return false;
        }
        if (own.exists()) {
            const std::size_t at = own.positionIn(allOf(array.node.values).at(i).value());
            const std::pair neighbours{at > 0 ? order[at - 1] : nullptr,
                                       at + 1 < order.size() ? order[at + 1] : nullptr};
            if (std::exchange(seen, neighbours).value_or(neighbours) != neighbours) {
                return false;
            }
        }
    }
    return true;
}

std::string nameOf(const RowSource& element, const RowSource& array, std::size_t which) {
    const std::string inBrackets = element.name.substr(array.name.size());
    if (element.isNamedElement) {
        return inBrackets.substr(1, inBrackets.size() - 2);
    }
    // A block with no name goes by what it holds. That is not worth its length where order may mean nothing.
    const PlanValue value = allOf(element.node.values).at(which);
    return array.node.mayBeSet && value.isContainer()
               ? inBrackets
               : showValue(value, element.secrecy, &element.masker(), {element.node.isExpression, element.node.known})
                     .shortText();
}

/// Empty unless that value has elements.
std::string namesInOrder(const RowSource& array, const Orders& orders, std::size_t which) {
    constexpr std::ptrdiff_t leastCounted = 3;
    const std::vector<const RowSource*>& order = orders.at(which);
    const auto tells = [&](const RowSource* element) { return !staysInPlace(*element, array, orders); };
    std::vector<std::string> names;
    for (auto next = order.begin(); next != order.end();) {
        const std::ptrdiff_t quiet = std::find_if(next, order.end(), tells) - next;
        names.push_back(quiet >= leastCounted ? fmt::format("({} more)", quiet) : nameOf(**next, array, which));
        next += quiet >= leastCounted ? quiet : 1;
    }
    return names.empty() ? "" : concat("[", join(names, ", "), "]");
}

/// For the window, where a long list does not fit a cell: what stands at each index.
Rows rowsByIndex(const RowSourcePtr& array) {
    const RowSources elements = sourcesInside(array);
    const Orders orders = ordersOf(*array, elements);
    Rows rows(std::ranges::max(orders, {}, std::ranges::size).size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto at = [&](std::size_t which) {
            return index < orders.at(which).size() ? orders.at(which)[index] : nullptr;
        };
        const auto shown = [&](std::size_t which) -> Shared<ShownValue> {
            return at(which) != nullptr ? ShownValue{.text = nameOf(*at(which), *array, which)}
                                        : ShownValue{.kind = ShownValue::Kind::Absent, .text = "(absent)"};
        };
        Row& row = rows[index] = {.name = fmt::format("index {}", index), .path = array->node.path, .isSame = true};
        for (const Side side : bothSides) {
            const Phases& phases = array->phases[side];
            row.cells[side] = {phases.before ? shown(orderAtStart[side]) : Shared<ShownValue>(),
                               phases.after ? shown(orderAtEnd[side]) : Shared<ShownValue>(),
                               at(orderAtStart[side]) != at(orderAtEnd[side])};
        }
    }
    return rows;
}

void setBrief(Shared<ShownValue>& value, std::string brief) {
    if (value) {
        ShownValue abbreviated = *value;
        abbreviated.brief = std::move(brief);
        value = std::move(abbreviated);
    }
}

} // namespace

void abbreviateToNames(const RowSourcePtr& array, Row& row) {
    const RowSources elements = sourcesInside(array);
    if (elements.empty()) {
        return;
    }
    const Orders orders = ordersOf(*array, elements);
    const auto areAlike = [&](std::size_t one, std::size_t other) {
        return !orders.at(one).empty() && orders.at(one) == orders.at(other);
    };
    for (const Side side : bothSides) {
        setBrief(row.cells[side].before, namesInOrder(*array, orders, orderAtStart[side]));
        setBrief(row.cells[side].after, namesInOrder(*array, orders, orderAtEnd[side]));
        row.cells[side].changes = row.cells[side].changes && !areAlike(orderAtStart[side], orderAtEnd[side]);
    }
    row.loadChildren = [array] { return rowsByIndex(array); };
    row.startsDiffer = row.startsDiffer && !areAlike(orderAtStart.left, orderAtStart.right);
    row.endsDiffer = row.endsDiffer && !areAlike(orderAtEnd.left, orderAtEnd.right);
}

} // namespace plandiff
