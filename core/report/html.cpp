#include "core/report/formats.h"
#include "core/report/row_lines.h"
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
                            escaped(textAt(text, mark)));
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
    std::vector<std::string> remarks{identityOf(row), noteOf(row)};
    std::erase(remarks, "");
    const std::string badge = badgeOf(row);
    std::string html = element("span", "label",
                               concat(escaped(shortLabelOf(row)), row.destroys ? element("b", "badge", "destroys") : "",
                                      row.forcesReplacement ? element("b", "badge", forcesReplacement) : "",
                                      badge.empty() ? "" : element("b", "badge callout", escaped(badge)),
                                      remarks.empty() ? "" : element("small", "", escaped(join(remarks, "; ")))));
    const bool isLaidOut = row.linesOf == LinesOf::Whole || opensToParts(row);
    const PerSide<MarkedText> summaries =
        isLaidOut ? outlinesOf(row) : (row.lines.empty() ? summariesOf(row) : PerSide<MarkedText>());
    for (const Side side : bothSides) {
        const Cell& cell = row.cells[side];
        const std::string symbol =
            cell.action ? element("b", concat("action ", nameOf(*cell.action)), symbolOf(*cell.action)) : "";
        html += element("span", concat(nameOf(side), cell.effect ? concat(" ", nameOf(*cell.effect)) : ""),
                        symbol + marked(summaries[side]));
    }
    return html;
}

std::string lineRow(std::string_view classes, std::string_view label, const PerSide<std::string>& contents) {
    return element("div", classes,
                   element("span", "label", label) + element("span", "left", contents.left) +
                       element("span", "right", contents.right)) +
           "\n";
}

std::string linesOf(const Row& row) {
    const bool isWithinPlan = row.linesOf == LinesOf::OnePlan;
    std::string html = isWithinPlan && !row.lines.empty()
                           ? lineRow("row line", "", {element("em", "", "Before"), element("em", "", "After")})
                           : "";
    for (const LinePair& pair : row.lines) {
        const auto contents = perSide([&](Side side) {
            if (pair.skipped > 0) {
                return element("i", "", "⋮  ") + element("em", "", counted(pair.skipped, "line"));
            }
            const Cell& cell = row.cells[side];
            const bool lacksText = row.linesOf == LinesOf::Whole && !(cell.before && cell.before->isSet()) &&
                                   !(cell.after && cell.after->isSet());
            const std::string_view sign =
                !pair.changed ? "  " : (!isWithinPlan ? " •" : (side == Side::Left ? " −" : " +"));
            return pair.lines[side] && !lacksText
                       ? element("i", "", concat(std::to_string(pair.lines[side]->number), sign)) +
                             marked(lineText(pair, side))
                       : "";
        });
        html +=
            lineRow(concat("row line", pair.changed ? " changed" : "", row.linesOf == LinesOf::Whole ? " whole" : ""),
                    pair.heading.empty() ? "" : element("em", "", escaped(pair.heading)), contents);
    }
    return html;
}

std::string adviceOf(const Advice& advice) {
    const auto item = [](std::string_view term, const std::string& content) {
        return element("dt", "", term) + element("dd", "", content);
    };
    const AdviceText text = inWords(advice);
    const std::string snippet = advice.snippet.empty() ? "" : element("pre", "", escaped(join(advice.snippet, "\n")));
    return element("dl", "",
                   item("Seen", escaped(text.evidence)) + item("Cause", escaped(text.cause)) +
                       item("Fix", escaped(text.cure) + snippet));
}

std::string classesOf(const Row& row) {
    if (showsValues(row) || row.kind == RowKind::Branch || row.kind == RowKind::Attribute) {
        return concat("row value", row.kind == RowKind::Fold ? " repeat" : "", row.isSame ? " same" : "");
    }
    if (row.kind == RowKind::Statement) {
        return "row statement";
    }
    return row.kind == RowKind::Fold && !showsActions(row) ? "row fold" : "row subject";
}

void writeRow(std::string& html, const Row& row, bool isNearTheTop, std::size_t depth) {
    constexpr std::size_t mostOfList = 100; // their order means nothing, and the window has them all
    const bool opens = isNearTheTop && row.kind != RowKind::List &&
                       (row.kind != RowKind::Fold || row.fold == Fold::NewInstances || row.fold == Fold::Shared ||
                        row.fold == Fold::Renamed);
    std::string inner;
    std::size_t count = 0;
    if (row.kind != RowKind::Attribute || opensToParts(row) || (!row.hasParts && !row.loadChildren)) {
        forEachChild(row, [&](const Row& child) {
            if (row.kind == RowKind::List ? ++count <= mostOfList : !child.isSame) {
                writeRow(inner, child, opens, depth + 1);
            }
        });
    }
    if (inner.empty() && row.kind != RowKind::Callout) {
        html += element("div", classesOf(row), columnsOf(row)) + "\n" + linesOf(row);
        return;
    }
    html += concat(opens ? "<details open>" : "<details>", element("summary", classesOf(row), columnsOf(row)), "\n",
                   row.kind == RowKind::Callout ? adviceOf(*row.advice) : linesOf(row),
                   fmt::format("<div style=\"--depth:{}\">", depth + 1), inner, "</div></details>\n");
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
                                          escaped(originOf(plan)))) +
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
        element("h1", nameOf(signalOf(report)),
                concat(report.isOfOnePlan ? "" : element("b", "", symbolOf(signalOf(report))) + " ",
                       escaped(headlineOf(report)))));
    for (const auto& [title, words] : answersOf(report)) {
        html += element("p", "answer", element("span", "", title) + escaped(words)) + "\n";
    }
    for (const std::string& notice : noticesOf(report)) {
        html += element("p", "notice", escaped(notice)) + "\n";
    }
    html += plansOf(report);
    for (const Row& group : report.review) {
        if (group.isSame) {
            html += element("p", "rest", concat(counted(group.count, "resource"), " untouched.")) + "\n";
            continue;
        }
        const std::string title = concat(escaped(labelOf(group)), element("span", "count", grouped(group.count)),
                                         element("small", "", escaped(noteOf(group))));
        html += fmt::format("<details open class=\"group {}\">{}\n", keywordOf(group.group),
                            element("summary", "", element("h2", "", title)));
        for (std::size_t i = 0; i < group.children.size(); ++i) {
            writeRow(html, group.children[i], i < mostOpenRows, 0);
        }
        html += "</details>\n";
    }
    return html + "</body>\n</html>\n";
}

} // namespace plandiff
