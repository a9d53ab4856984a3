#include "core/present/nesting.h"
#include "core/report/formats.h"
#include "core/report/markdown_text.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostBodyLines = 80; // two screens, so that one row cannot fill a comment
// Kept free for the line that says what was left out.
constexpr std::size_t reservedBytes = 600;

/// How much of a report is written.
struct Extent {
    bool everyRow = false;
    bool isOfOnePlan = false;
};

void addDiffLines(const Row& row, Extent extent, std::vector<std::string>& lines) {
    const bool isAside = row.kind == RowKind::Fold && !hasCells(row);
    lines.push_back(concat("  ", isAside ? fmt::format("({})", row.label) : wholeLabelOf(row),
                           row.note.empty() ? "" : "  # ", row.note));
    const auto& [left, right] = row.cells;
    if (row.lines.empty() && !right.summary.text.empty() &&
        (extent.isOfOnePlan || (left.summary.text == right.summary.text && contains(left.summary.text, " → ")))) {
        lines.push_back("    " + right.summary.text);
        return;
    }
    const auto sign = [](Side side) { return side == Side::Left ? "-   " : "+   "; };
    for (const LinePair& pair : row.lines) {
        if (!pair.changed) {
            lines.push_back("    " + (pair.skipped > 0 ? concat("⋮ ", counted(pair.skipped, "equal line"))
                                                       : pair.lines.right->content.text));
        }
        for (const Side side : bothSides) {
            if (pair.changed && pair.lines[side]) {
                lines.push_back(sign(side) + pair.lines[side]->content.text);
            }
        }
    }
    for (const Side side : bothSides) {
        if (row.lines.empty() && !row.cells[side].summary.text.empty()) {
            lines.push_back(sign(side) + row.cells[side].summary.text);
        }
    }
}

std::string headOf(const Row& row, Extent extent) {
    const bool isName = row.advice ? row.label == row.address : row.kind != RowKind::Fold || !row.path.empty();
    const std::string label = fmt::format("**{}**", isName ? codeSpan(wholeLabelOf(row)) : safeProse(row.label));
    const std::string actions = actionsOf(row, extent.isOfOnePlan);
    std::string words;
    const std::string parts = replaced(actions.empty() ? row.note : actions, " │ ", "\n");
    for (const std::string_view part : split(parts, '\n')) {
        words += concat(words.empty() ? ": " : " │ ", safeProse(part));
    }
    return defuseCommands(fmt::format("- {}{}\n", label, actions.empty() && row.note.empty() ? "" : words));
}

void addChildLines(const Row& parent, Extent extent, std::vector<std::string>& lines) {
    for (const Row& child : parent.children) {
        if (child.kind == RowKind::Branch) {
            addChildLines(child, extent, lines);
        } else if (isShown(child, extent.everyRow)) {
            const std::string actions = actionsOf(child, extent.isOfOnePlan);
            if (child.kind == RowKind::Subject) {
                lines.push_back(concat("@@ ", child.label, actions.empty() && child.note.empty() ? "" : ": ",
                                       actions.empty() ? child.note : actions));
            } else {
                addDiffLines(child, extent, lines);
            }
            if (extent.everyRow) {
                addChildLines(child, extent, lines);
            }
        }
    }
}

std::string bodyOf(const Row& row, Extent extent, bool capped) {
    if (row.advice) {
        const Advice& advice = *row.advice;
        return defuseCommands(fmt::format("  - Seen: {}\n  - Cause: {}\n  - Fix: {}\n{}{}", safeProse(advice.evidence),
                                          safeProse(advice.cause), safeProse(advice.cure),
                                          row.children.empty() || row.children.front().onRequest
                                              ? ""
                                              : fmt::format("  - And {}: {}.\n", safeProse(row.children.front().label),
                                                            safeProse(row.children.front().note)),
                                          advice.snippet.empty() ? "" : codeFence("hcl", advice.snippet)));
    }
    std::vector<std::string> lines;
    if (showsValues(row)) {
        addDiffLines(row, extent, lines);
        lines.erase(lines.begin());
    }
    if (row.kind == RowKind::Subject || row.kind == RowKind::Branch || extent.everyRow) {
        addChildLines(row, extent, lines);
    }
    if (capped && lines.size() > mostBodyLines) {
        const std::size_t dropped = lines.size() - mostBodyLines;
        lines.resize(mostBodyLines);
        lines.push_back(fmt::format("  … {} left out", counted(dropped, "more line")));
    }
    return lines.empty() ? "" : defuseCommands(codeFence("diff", lines));
}

std::string header(const Report& report) {
    std::string text =
        fmt::format("### {}{}\n\n", report.isOfOnePlan ? "" : concat(symbolOf(verdictToShow(report)), " "),
                    safeProse(report.headline));
    for (const auto& [title, words] : answersOf(report)) {
        text += fmt::format("- **{}:** {}\n", title, safeProse(words));
    }
    for (const Side side : sidesOf(report)) {
        const PlanSummary& plan = report.plans[side];
        text += fmt::format("- {}{}, {}; {}{}\n",
                            side == Side::Left ? "Left (`-`): " : (report.isOfOnePlan ? "Plan: " : "Right (`+`): "),
                            codeSpan(plan.name), safeProse(plan.tool), plan.actions.inWords(),
                            plan.stableFingerprint.empty() ? "" : "\\\n  " + codeSpan(plan.stableFingerprint));
    }
    for (const std::string& notice : report.notices) {
        text += fmt::format("\n> {}\n", safeProse(notice));
    }
    return defuseCommands(text);
}

std::string headingOf(const Row& group) {
    return defuseCommands(fmt::format("\n#### {}{}\n\n", safeProse(group.label),
                                      group.note.empty() ? "" : fmt::format(" ({})", safeProse(group.note))));
}

/// The top-level rows, most important first, and as much of each as there is room for.
class Selection {
public:
    struct Entry {
        const Row* group;
        const Row* row;
        std::string head;
        std::string body;
        std::size_t turn = 0; ///< its place within its group
    };

    Selection(const Report& report, bool everyRow) : m_extent{everyRow, report.isOfOnePlan} {
        for (const Row& group : rowsToRead(report)) {
            std::size_t turn = 0;
            for (const Row& row : group.children) {
                if (isShown(row, everyRow)) {
                    entries.push_back({&group, &row, {}, {}, turn++});
                }
            }
        }
        // Of two folders, the overview comes first, and then the units take turns.
        if (!entries.empty() && entries.front().group->isOverview) {
            std::ranges::stable_sort(entries, {},
                                     [](const Entry& entry) { return entry.group->isOverview ? 0 : entry.turn + 1; });
        }
    }

    void takeAll() {
        takeHeads(SIZE_MAX);
        takeBodies(SIZE_MAX, false);
    }

    /// Names get half the room before any details do, so that neither crowds the other out.
    void takeWithin(std::size_t room) {
        m_wholeRoom = room;
        takeHeads(room / 2);
        takeBodies(room, true);
        takeHeads(room);
    }

    std::vector<Entry> entries;
    std::size_t heads = 0;
    std::size_t bodiesTried = 0;
    std::size_t bodiesDropped = 0;
    std::size_t used = 0;

private:
    void takeHeads(std::size_t room) {
        for (; heads < entries.size(); ++heads) {
            std::string head = headOf(*entries[heads].row, m_extent);
            const std::size_t size =
                head.size() + (entries[heads].turn == 0 ? headingOf(*entries[heads].group).size() : 0);
            if (used + size > (entries[heads].group->isOverview ? m_wholeRoom : room)) {
                return;
            }
            used += size;
            entries[heads].head = std::move(head);
        }
    }

    void takeBodies(std::size_t room, bool capped) {
        for (; bodiesTried < heads; ++bodiesTried) {
            std::string body = bodyOf(*entries[bodiesTried].row, m_extent, capped);
            if (used + body.size() > room) {
                ++bodiesDropped;
                continue;
            }
            used += body.size();
            entries[bodiesTried].body = std::move(body);
        }
    }

    Extent m_extent;
    std::size_t m_wholeRoom = SIZE_MAX;
};

std::string assemble(std::string text, const Selection& selection) {
    const Row* group = nullptr;
    std::vector<Selection::Entry> taken(selection.entries.begin(),
                                        selection.entries.begin() + static_cast<std::ptrdiff_t>(selection.heads));
    std::ranges::stable_sort(taken, std::less(), &Selection::Entry::group);
    for (const Selection::Entry& entry : taken) {
        text += std::exchange(group, entry.group) != entry.group ? headingOf(*entry.group) : "";
        text += entry.head + entry.body;
    }
    std::vector<std::string> omitted;
    if (const std::size_t rows = selection.entries.size() - selection.heads; rows > 0) {
        omitted.push_back(
            fmt::format("the {} least important of {}", grouped(rows), counted(selection.entries.size(), "row")));
    }
    if (const std::size_t details = selection.bodiesDropped + selection.heads - selection.bodiesTried; details > 0) {
        omitted.push_back("the details of " + counted(details, "row"));
    }
    return omitted.empty() ? text
                           : fmt::format("{}\n_Left out to fit a comment: {}. The HTML report has everything._\n", text,
                                         join(omitted, ", and "));
}

} // namespace

std::string renderMarkdown(const Report& report, std::size_t sizeLimit, bool everyRow) {
    const std::string start = header(report);
    Selection whole(report, everyRow);
    // Each row takes more than this, so a long report need not be written out to know that it does not fit.
    constexpr std::size_t leastRowBytes = 8;
    if (sizeLimit == 0 || whole.entries.size() * leastRowBytes < sizeLimit) {
        whole.takeAll();
        if (std::string text = assemble(start, whole); sizeLimit == 0 || text.size() <= sizeLimit) {
            return text;
        }
    }
    Selection part(report, everyRow);
    part.takeWithin(sizeLimit - std::min(sizeLimit, start.size() + reservedBytes));
    return assemble(start, part);
}

std::string renderMarkdown(const Report& report, std::size_t sizeLimit) {
    return renderMarkdown(report, sizeLimit, false);
}

std::string rowAsMarkdown(const Row& row) {
    std::string text = headOf(row, {}) + bodyOf(row, {}, false);
    if (row.kind == RowKind::Group || row.kind == RowKind::Fold || row.kind == RowKind::List) {
        for (const Row& child : row.children) {
            text += headOf(child, {}) + bodyOf(child, {}, false);
        }
    }
    return text;
}

} // namespace plandiff
