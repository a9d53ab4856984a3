#include "ui/models/row_text.h"

#include "core/units/folder_report.h"
#include "core/wording/hidden.h"

namespace plandiff::ui {

std::string asideOf(const Row& row) {
    if (isOverview(row)) {
        return row.summary ? inFewWords(*row.summary) : counted(row.count, "unit");
    }
    // A cell that is too narrow can cut a list so that it reads as one element.
    std::size_t elements = 0;
    for (const Cell* cell : {&row.cells.left, &row.cells.right}) {
        for (const Shared<ShownValue>* value : {&cell->before, &cell->after}) {
            elements = row.hasParts && *value ? std::max<std::size_t>(elements, (*value)->elements) : elements;
        }
    }
    std::vector<std::string> parts{elements > 1 ? counted(elements, "element") : "", noteOf(row), identityOf(row)};
    std::erase(parts, "");
    return join(parts, "; ");
}

std::string pillOf(const Row& row) {
    if (row.summary) {
        return row.summary->callouts() > 0 ? counted(row.summary->callouts(), "callout") : "";
    }
    return badgeOf(row);
}

const Cell& cellOf(const Row& row, Side side) {
    return row.cells[row.group == Group::Both && showsValues(row) ? Side::Right : side];
}

PerSide<MarkedText> columnsOf(const Row& row) {
    PerSide<MarkedText> texts = row.lines.empty() ? summariesOf(row) : outlinesOf(row);
    for (const Side side : bothSides) {
        const Cell& cell = row.cells[side];
        const auto isText = [](const Shared<ShownValue>& value) {
            return value && value->kind == ShownValue::Kind::String;
        };
        if (!row.lines.empty() && isText(cell.after) && (!cell.before || isText(cell.before))) {
            texts[side] = {!cell.before ? "several lines" : (cell.changes ? "edits the text" : "leaves the text")};
        }
    }
    return row.group == Group::Both && showsValues(row) ? PerSide<MarkedText>{texts.right, texts.right} : texts;
}

std::string lineInWords(const LinePair& pair) {
    if (pair.skipped > 0) {
        return counted(pair.skipped, "equal line");
    }
    return concat("line ", grouped((pair.lines.right ? pair.lines.right : pair.lines.left)->number),
                  pair.heading.empty() ? "" : " in ", pair.heading);
}

std::string_view titleOf(Group group) {
    constexpr std::array titles{"Units",   "At stake", "Why",        "Callouts", "In several units", "Changes",
                                "Context", "Sources",  "Both plans", "Expected", "Order only",       "Unchanged"};
    return titles.at(static_cast<std::size_t>(group));
}

std::string_view meaningOf(Group group, bool isOfOnePlan) {
    if (isOfOnePlan && (group == Group::Changes || group == Group::Context || group == Group::Unchanged)) {
        return group == Group::Changes ? "What the plan would do."
                                       : (group == Group::Context ? "What the plan found while it refreshed."
                                                                  : "What the plan leaves as it is.");
    }
    constexpr std::array meanings{
        "The plans of the two folders, worst first.",
        "What an apply could lose, open up or interrupt.",
        "What the differences start from.",
        "Patterns that deserve a look, such as a diff that will never settle. Each has a likely cause and a cure.",
        "Differences that several units have in common.",
        "What one plan would do and the other would not.",
        "Differences outside the planned changes: variables, configuration, prior state, drift and versions. They "
        "change the fingerprint, and can change what an apply does.",
        "What only saved plans hold: their source files, provider versions, workspace, backend and flags.",
        "The edits that both plans make.",
        "Differences that a rules file expects, under their reasons. With those rules, the gate lets them pass.",
        "Lists that hold the same members in another order. The order means nothing, and the fingerprint ignores it.",
        "The resources that neither plan touches."};
    return meanings.at(static_cast<std::size_t>(group));
}

std::string describeRow(const Row& row, std::string_view separator, bool isOfOnePlan) {
    std::vector<std::string> parts{labelOf(row), pillOf(row),
                                   std::string(row.forcesReplacement ? forcesReplacement : ""), asideOf(row),
                                   whyHiddenInWords(row)};
    std::erase(parts, "");
    if (row.destroys && !isOfOnePlan) {
        parts.emplace_back("Only one plan destroys it");
    }
    const PerSide<MarkedText> summaries = summariesOf(row);
    for (const Side side : bothSides) {
        if (const std::string& text = summaries[side].text; !text.empty()) {
            parts.push_back(isOfOnePlan || row.group == Group::Both
                                ? text
                                : concat(side == Side::Left ? "Left: " : "Right: ", text));
        }
    }
    return join(parts, separator);
}

std::string rowAsLine(const Row& row) {
    const std::string label = labelOf(row);
    const std::string name =
        row.address.empty() || contains(label, row.address) ? label : concat(row.address, " ", label);
    const PerSide<MarkedText> summaries = summariesOf(row);
    return hasCells(row) ? join({name, summaries.left.text, summaries.right.text}, "\t") : name;
}

std::string valueOf(const Row& row, Side side) {
    const Cell& cell = cellOf(row, side);
    return cell.hasValue() ? cell.latest().text : columnsOf(row)[side].text;
}

} // namespace plandiff::ui
