#include "core/present/nesting.h"
#include "core/report/formats.h"
#include "report_style.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {
namespace {

// Past this many, subjects start closed, so that a browser opens the page at once.
constexpr std::size_t mostOpenRows = 200;

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : text) {
        constexpr std::array<std::string_view, 6> entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;", "&#35;"};
        const std::size_t which = std::string_view("&<>\"'#").find(c);
        html += which == std::string_view::npos ? std::string_view(&c, 1) : entities.at(which);
    }
    return html;
}

std::string marked(const MarkedText& content) {
    const std::string_view text = content.text;
    std::string html;
    std::size_t done = 0;
    for (const Span& mark : content.marks) {
        html += fmt::format("{}<mark>{}</mark>", escaped(text.substr(done, mark.begin - done)),
                            escaped(text.substr(mark.begin, mark.end - mark.begin)));
        done = mark.end;
    }
    return html + escaped(text.substr(done));
}

/// `content` is HTML already.
std::string element(std::string_view tag, std::string_view classes, std::string_view content) {
    return fmt::format("<{}{}>{}</{}>", tag, classes.empty() ? "" : fmt::format(" class=\"{}\"", classes), content,
                       tag);
}

std::string columnsOf(const Row& row) {
    // In the flat groups, the note of a resource repeats its cells.
    const std::string note = row.note.empty() || isResource(row) ? "" : element("small", "", escaped(row.note));
    std::string html =
        element("span", "label",
                concat(escaped(row.label), row.destroys ? element("b", "badge", "destroys") : "",
                       row.forcesReplacement ? element("b", "badge", "forces replacement") : "",
                       row.badge.empty() ? "" : element("b", "badge callout", escaped(row.badge)), note));
    for (const Side side : bothSides) {
        const Cell& cell = row.cells[side];
        const std::string symbol =
            cell.action ? element("b", concat("action ", nameOf(*cell.action)), symbolOf(*cell.action)) : "";
        html += element("span", concat(nameOf(side), cell.effect ? concat(" ", nameOf(*cell.effect)) : ""),
                        row.lines.empty() || row.kind == RowKind::Fold ? symbol + marked(cell.summary) : "");
    }
    return html;
}

std::string linesOf(const Row& row) {
    std::string html;
    if (row.linesWithinPlan && !row.lines.empty()) {
        html = element("div", "row line",
                       element("span", "label", "") + element("span", "left", element("em", "", "Before")) +
                           element("span", "right", element("em", "", "After")));
    }
    for (const LinePair& pair : row.lines) {
        std::string columns = element("span", "label", "");
        for (const Side side : bothSides) {
            const std::optional<DiffLine>& line = pair.lines[side];
            const std::string_view sign = !row.linesWithinPlan ? " •" : (side == Side::Left ? " −" : " +");
            const std::string content =
                line ? element("i", "", fmt::format("{}{}", line->number, pair.changed ? sign : "  ")) +
                           marked(line->content)
                     : "";
            columns += element("span", nameOf(side),
                               pair.skipped > 0
                                   ? element("i", "", "⋮  ") + element("em", "", counted(pair.skipped, "equal line"))
                                   : content);
        }
        html += element("div", pair.changed ? "row line changed" : "row line", columns) + "\n";
    }
    return html;
}

std::string adviceOf(const Advice& advice) {
    const auto item = [](std::string_view term, const std::string& content) {
        return element("dt", "", term) + element("dd", "", content);
    };
    const std::string snippet = advice.snippet.empty() ? "" : element("pre", "", escaped(join(advice.snippet, "\n")));
    return element("dl", "",
                   item("Seen", escaped(advice.evidence)) + item("Cause", escaped(advice.cause)) +
                       item("Fix", escaped(advice.cure) + snippet));
}

/// The rows that are made on request would make a report as large as its plans, so it holds only those beside a
/// change: an element's equal members and siblings, and the members of an element that comes or goes.
std::vector<Row> loadedChildren(const Row& row, bool isNearTheTop) {
    constexpr std::size_t mostLoaded = 100;
    const bool isBeside = row.kind == RowKind::Fold ? row.isSame : row.kind == RowKind::Attribute && !row.isSame;
    std::vector<Row> rows = row.loadChildren && (row.kind == RowKind::List || (isBeside && isNearTheTop))
                                ? row.loadChildren()
                                : std::vector<Row>();
    if (rows.size() > mostLoaded + 1) {
        rows[mostLoaded] = {.kind = RowKind::Fold,
                            .label = grouped(rows.size() - mostLoaded) + " more, which the window shows"};
        rows.resize(mostLoaded + 1);
    }
    return rows;
}

void writeRow(std::string& html, const Row& row, bool isNearTheTop, std::size_t depth) {
    constexpr std::array<std::string_view, 7> classes{"row",      "row subject", "row subject", "row value",
                                                      "row fold", "row subject", "row value"};
    if (isUnchanged(row) && row.kind == RowKind::Fold && row.onRequest) {
        return;
    }
    const std::string rowClass =
        concat(row.kind == RowKind::Fold && hasCells(row) ? "row value repeat"
                                                          : classes.at(static_cast<std::size_t>(row.kind)),
               row.isSame ? " same" : "");
    const std::vector<Row> loaded = loadedChildren(row, isNearTheTop);
    if (row.children.empty() && loaded.empty() && !row.advice) {
        html += element("div", rowClass, columnsOf(row)) + "\n" + linesOf(row);
        return;
    }
    const bool opens =
        isNearTheTop && (row.kind == RowKind::Subject || row.kind == RowKind::Callout || row.kind == RowKind::Branch);
    html +=
        concat(opens ? "<details open>" : "<details>", element("summary", rowClass, columnsOf(row)), "\n",
               row.advice ? adviceOf(*row.advice) : linesOf(row), fmt::format("<div style=\"--depth:{}\">", depth + 1));
    for (const Row& child : loaded.empty() ? row.children : loaded) {
        writeRow(html, child, isNearTheTop && (row.kind != RowKind::Fold || row.isSame), depth + 1);
    }
    html += "</div></details>\n";
}

/// No-ops are given as a number: their bars would flatten the others.
std::string chartOf(const PerSide<PlanSummary>& plans) {
    std::size_t most = 1;
    for (const Action action : allActions) {
        most =
            action == Action::NoOp ? most : std::max({most, plans.left.actions[action], plans.right.actions[action]});
    }
    std::string html;
    for (const Action action : allActions) {
        if (plans.left.actions[action] + plans.right.actions[action] == 0) {
            continue;
        }
        std::string columns =
            element("span", "label",
                    element("b", concat("action ", nameOf(action)), symbolOf(action)) + std::string(nameOf(action)));
        for (const Side side : bothSides) {
            const std::size_t count = plans[side].actions[action];
            const std::string width = std::to_string(std::max<std::size_t>(1, count * 80 / most));
            const std::string bar =
                action == Action::NoOp || count == 0
                    ? ""
                    : fmt::format("<span class=\"bar {}\" style=\"width:{}%\"></span>", nameOf(action), width);
            columns += element("span", nameOf(side), bar + grouped(count));
        }
        html += element("div", "row chart", columns) + "\n";
    }
    return html;
}

std::string plansOf(const Report& report) {
    const PerSide<PlanSummary>& plans = report.plans;
    std::string columns = element("span", "label", "");
    for (const Side side : bothSides) {
        const PlanSummary& plan = plans[side];
        columns += element("span", nameOf(side),
                           element("small", "",
                                   concat(report.isOfOnePlan ? "" : (side == Side::Left ? "Left · " : "Right · "),
                                          escaped(plan.tool))) +
                               element("strong", "", escaped(plan.name)) + element("code", "", plan.stableFingerprint));
    }
    return element("section", "plans", element("div", "row", columns) + "\n" + chartOf(plans)) + "\n";
}

} // namespace

std::string renderHtml(const Report& report) {
    std::string html = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<meta "
        "http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<meta "
        "name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n{}\n{}\n</head>\n<body{}>\n{}\n",
        element("title", "",
                escaped(concat(report.plans.left.name, report.isOfOnePlan ? "" : " against ", report.plans.right.name,
                               " – plandiff"))),
        element("style", "", reportStyle), report.isOfOnePlan ? " class=\"one\"" : "",
        element("h1", nameOf(verdictToShow(report)),
                concat(report.isOfOnePlan ? "" : element("b", "", symbolOf(verdictToShow(report))) + " ",
                       escaped(report.headline))));
    for (const auto& [title, words] : answersOf(report)) {
        html += element("p", "answer", element("span", "", title) + escaped(words)) + "\n";
    }
    for (const std::string& notice : report.notices) {
        html += element("p", "notice", escaped(notice)) + "\n";
    }
    html += plansOf(report);
    std::vector<Row> groups = rowsToRead(report);
    nest(groups);
    for (const Row& group : groups) {
        const std::string title = concat(escaped(group.label), element("span", "count", grouped(group.count)),
                                         element("small", "", escaped(group.note)));
        if (isUnchanged(group)) {
            html += element("p", "rest",
                            report.isOfOnePlan
                                ? counted(group.count, "resource") + " untouched."
                                : fmt::format("The same in both plans: {}.",
                                              group.note.empty() ? counted(group.count, "resource") : group.note)) +
                    "\n";
            continue;
        }
        html +=
            fmt::format("<details open class=\"group {}\">{}\n", group.isOverview ? "units" : keywordOf(group.group),
                        element("summary", "", element("h2", "", title)));
        for (std::size_t i = 0; i < group.children.size(); ++i) {
            writeRow(html, group.children[i], i < mostOpenRows, 0);
        }
        html += "</details>\n";
    }
    return html + "</body>\n</html>\n";
}

} // namespace plandiff
