#include "ui/models/row_text.h"

namespace plandiff::ui {

std::string_view titleOf(Group group) {
    constexpr std::array titles{"Callouts", "Changes", "Context", "Order only", "Same in both"};
    return titles.at(static_cast<std::size_t>(group));
}

std::string_view meaningOf(Group group) {
    constexpr std::array meanings{
        "Patterns that deserve a look, such as a diff that will never settle. Each has a likely cause and a cure.",
        "What one plan would do and the other would not.",
        "Differences outside the planned changes: variables, configuration, prior state, drift and versions. They "
        "change the fingerprint, and can change what an apply does.",
        "Lists that hold the same members in another order. The order means nothing, and the fingerprint ignores it.",
        "What is the same in both plans."};
    return meanings.at(static_cast<std::size_t>(group));
}

std::string describeRow(const Row& row, std::string_view separator) {
    std::vector<std::string> parts{row.label};
    if (!row.note.empty()) {
        parts.push_back(row.note);
    }
    if (row.destroys) {
        parts.emplace_back("Only one plan destroys it");
    }
    for (const Side side : bothSides) {
        if (const std::string& text = row.cells[side].summary.text; !text.empty()) {
            parts.push_back(concat(side == Side::Left ? "Left: " : "Right: ", text));
        }
    }
    return join(parts, separator);
}

std::string valueOf(const Row& row, Side side) {
    const Cell& cell = row.cells[side];
    return cell.after ? *cell.after : cell.before.value_or(cell.summary.text);
}

} // namespace plandiff::ui
