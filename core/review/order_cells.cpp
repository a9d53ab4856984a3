#include "core/review/order_cells.h"

#include <algorithm>

namespace plandiff {
namespace {

/// Of one of the array's four values. Empty unless that has elements.
std::string namesInOrder(const RowSource& array, const RowSources& elements, Side side, PlanValue Transition::* phase) {
    const json::Value whole = (array.node.values[side].*phase).value();
    std::vector<std::string> names(whole.isArray() ? whole.size() : 0);
    for (const RowSourcePtr& element : elements) {
        if (const json::Value own = (element->node.values[side].*phase).value(); own.exists()) {
            const std::string inBrackets = element->name.substr(array.name.size());
            names.at(own.positionIn(whole)) =
                element->isNamedElement ? inBrackets.substr(1, inBrackets.size() - 2) : inBrackets;
        }
    }
    return names.empty() ? "" : concat("[", join(names, ", "), "]");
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
    const auto holdsObjects = [](const PlanValue& value) { return value.element(0).isObject(); };
    const RowSources elements =
        std::ranges::any_of(allOf(array->node.values), holdsObjects) ? sourcesInside(array) : RowSources();
    // Blocks with no name are told apart by what they hold. That is not worth its length where order may mean nothing.
    if (elements.empty() || (!array->node.mayBeSet && !std::ranges::all_of(elements, &RowSource::isNamedElement))) {
        return;
    }
    const auto starts = perSide([&](Side side) { return namesInOrder(*array, elements, side, &Transition::before); });
    const auto ends = perSide([&](Side side) { return namesInOrder(*array, elements, side, &Transition::after); });
    const auto readAlike = [](const std::string& one, const std::string& other) {
        return !one.empty() && one == other;
    };
    for (const Side side : bothSides) {
        setBrief(row.cells[side].before, starts[side]);
        setBrief(row.cells[side].after, ends[side]);
        row.cells[side].changes = row.cells[side].changes && !readAlike(starts[side], ends[side]);
    }
    row.startsDiffer = row.startsDiffer && !readAlike(starts.left, starts.right);
    row.endsDiffer = row.endsDiffer && !readAlike(ends.left, ends.right);
}

} // namespace plandiff
