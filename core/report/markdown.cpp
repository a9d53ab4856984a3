#include "core/report/formats.h"
#include "core/report/markdown_text.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostBodyLines = 80; // two screens, so that one row cannot fill a comment
// Kept free for the group headings and the line that says what was left out.
constexpr std::size_t reservedBytes = 600;

void addDiffLines(const Row& row, std::vector<std::string>& lines) {
    if (isUnchanged(row)) {
        return;
    }
    lines.push_back(concat("  ", row.kind == RowKind::Fold ? fmt::format("({})", row.label) : row.label,
                           row.note.empty() ? "" : "  # ", row.note));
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

std::string headOf(const Row& row) {
    const std::string label =
        row.kind == RowKind::Fold ? safeProse(row.label) : fmt::format("**{}**", codeSpan(row.label));
    return defuseCommands(fmt::format("- {}{}{}\n", label, row.note.empty() ? "" : ": ", safeProse(row.note)));
}

std::string bodyOf(const Row& row, bool capped) {
    if (row.advice) {
        const Advice& advice = *row.advice;
        return defuseCommands(
            fmt::format("  - Seen: {}\n  - Cause: {}\n  - Fix: {}\n{}{}", safeProse(advice.evidence),
                        safeProse(advice.cause), safeProse(advice.cure),
                        row.children.empty() ? "" : fmt::format("  - And {}.\n", safeProse(row.children.front().label)),
                        advice.snippet.empty() ? "" : codeFence("hcl", advice.snippet)));
    }
    std::vector<std::string> lines;
    if (row.kind == RowKind::Attribute) {
        addDiffLines(row, lines);
        lines.erase(lines.begin());
    } else if (row.kind == RowKind::Subject) {
        for (const Row& child : row.children) {
            addDiffLines(child, lines);
        }
    }
    if (capped && lines.size() > mostBodyLines) {
        const std::size_t dropped = lines.size() - mostBodyLines;
        lines.resize(mostBodyLines);
        lines.push_back(fmt::format("  … {} left out", counted(dropped, "more line")));
    }
    return lines.empty() ? "" : defuseCommands(codeFence("diff", lines));
}

std::string header(const Report& report) {
    std::string text = fmt::format("### {} {}\n\n", symbolOf(report.verdict), safeProse(report.headline));
    for (const Side side : bothSides) {
        const PlanSummary& plan = report.plans[side];
        text += fmt::format("- {}{}, {}; {}\\\n  {}\n",
                            side == Side::Left ? "Left (`-`): " : "Right (`+`): ", codeSpan(plan.name),
                            safeProse(plan.tool), plan.actions.inWords(), codeSpan(plan.stableFingerprint));
    }
    for (const std::string& notice : report.notices) {
        text += fmt::format("\n> {}\n", safeProse(notice));
    }
    return defuseCommands(text);
}

/// The top-level rows, most important first, and as much of each as there is room for.
class Selection {
public:
    struct Entry {
        const Row* group;
        const Row* row;
        std::string head;
        std::string body;
    };

    explicit Selection(const Report& report) {
        for (const Row& group : report.groups) {
            for (const Row& row : group.children) {
                entries.push_back({&group, &row, {}, {}});
            }
        }
    }

    void takeAll() {
        takeHeads(SIZE_MAX);
        takeBodies(SIZE_MAX, false);
    }

    /// Names get half the room before any details do, so that neither crowds the other out.
    void takeWithin(std::size_t room) {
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
            std::string head = headOf(*entries[heads].row);
            if (used + head.size() > room) {
                return;
            }
            used += head.size();
            entries[heads].head = std::move(head);
        }
    }

    void takeBodies(std::size_t room, bool capped) {
        for (; bodiesTried < heads; ++bodiesTried) {
            std::string body = bodyOf(*entries[bodiesTried].row, capped);
            if (used + body.size() > room) {
                ++bodiesDropped;
                continue;
            }
            used += body.size();
            entries[bodiesTried].body = std::move(body);
        }
    }
};

std::string assemble(std::string text, const Selection& selection) {
    const Row* group = nullptr;
    for (const Selection::Entry& entry : std::span(selection.entries).first(selection.heads)) {
        if (std::exchange(group, entry.group) != entry.group) {
            text += fmt::format("\n#### {}{}\n\n", group->label,
                                group->note.empty() ? "" : fmt::format(" ({})", group->note));
        }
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

std::string renderMarkdown(const Report& report, std::size_t sizeLimit) {
    const std::string start = header(report);
    Selection whole(report);
    // Each row takes more than this, so a long report need not be written out to know that it does not fit.
    constexpr std::size_t leastRowBytes = 8;
    if (sizeLimit == 0 || whole.entries.size() * leastRowBytes < sizeLimit) {
        whole.takeAll();
        if (std::string text = assemble(start, whole); sizeLimit == 0 || text.size() <= sizeLimit) {
            return text;
        }
    }
    Selection part(report);
    part.takeWithin(sizeLimit - std::min(sizeLimit, start.size() + reservedBytes));
    return assemble(start, part);
}

std::string rowAsMarkdown(const Row& row) {
    std::string text = headOf(row) + bodyOf(row, false);
    if (row.kind == RowKind::Group || row.kind == RowKind::Fold || row.kind == RowKind::List) {
        for (const Row& child : row.children) {
            text += headOf(child) + bodyOf(child, false);
        }
    }
    return text;
}

} // namespace plandiff
