#include "ui/models/row_text.h"
#include "core/present/nesting.h"

namespace plandiff::ui {

std::string_view titleOf(Group group, bool isOfOnePlan) {
    if (isOfOnePlan && group == Group::Unchanged) {
        return "Unchanged";
    }
    constexpr std::array titles{"Callouts", "Changes", "Context", "Order only", "Same in both", "Expected", "Sources"};
    return titles.at(static_cast<std::size_t>(group));
}

std::string_view meaningOf(Group group, bool isOfOnePlan) {
    if (isOfOnePlan && group != Group::Callouts) {
        return group == Group::Changes ? "What the plan would do."
                                       : (group == Group::Context ? "What the plan found while it refreshed."
                                                                  : "What the plan leaves as it is.");
    }
    constexpr std::array meanings{
        "Patterns that deserve a look, such as a diff that will never settle. Each has a likely cause and a cure.",
        "What one plan would do and the other would not.",
        "Differences outside the planned changes: variables, configuration, prior state, drift and versions. They "
        "change the fingerprint, and can change what an apply does.",
        "Lists that hold the same members in another order. The order means nothing, and the fingerprint ignores it.",
        "What is the same in both plans.",
        "Differences that a rules file expects, under their reasons. With those rules, the gate lets them pass.",
        "What only saved plans hold: their source files, provider versions, workspace, backend and flags."};
    return meanings.at(static_cast<std::size_t>(group));
}

std::string describeRow(const Row& row, std::string_view separator, bool isOfOnePlan) {
    std::vector<std::string> parts{wholeLabelOf(row), row.badge,
                                   std::string(row.forcesReplacement ? forcesReplacement : ""), row.note};
    std::erase(parts, "");
    if (row.destroys && !isOfOnePlan) {
        parts.emplace_back("Only one plan destroys it");
    }
    for (const Side side : bothSides) {
        if (const std::string& text = row.cells[side].summary.text; !text.empty()) {
            parts.push_back(isOfOnePlan ? text : concat(side == Side::Left ? "Left: " : "Right: ", text));
        }
    }
    return join(parts, separator);
}

std::string rowAsLine(const Row& row) {
    const std::string label = wholeLabelOf(row);
    const std::string name =
        row.address.empty() || contains(label, row.address) ? label : concat(row.address, " ", label);
    return hasCells(row) ? join({name, row.cells.left.summary.text, row.cells.right.summary.text}, "\t") : name;
}

std::string valueOf(const Row& row, Side side) {
    const Cell& cell = row.cells[side];
    return cell.after ? *cell.after : cell.before.value_or(cell.summary.text);
}

} // namespace plandiff::ui
