#include "core/report/formats.h"
#include "core/report/markdown_text.h"
#include "core/report/row_lines.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostBodyLines = 80; // two screens, so that one row cannot fill a comment
// Kept free for the line that says what was left out.
constexpr std::size_t reservedBytes = 600;

std::string headOf(const Row& row) {
    const std::string label = labelOf(row);
    std::vector<std::string> parts;
    const std::string actions = actionsOf(row);
    if (const bool isSplit = row.cells.left.action && row.cells.right.action &&
                             actionInWords(row, Side::Left) != actionInWords(row, Side::Right);
        !actions.empty()) {
        parts.push_back(isSplit ? concat(safeProse(actionInWords(row, Side::Left)), " │ ",
                                         safeProse(actionInWords(row, Side::Right)))
                                : safeProse(actions));
    }
    if (const std::string remarks = remarksOn(row); !remarks.empty()) {
        parts.push_back(safeProse(remarks));
    }
    const std::string_view weight = row.kind == RowKind::Statement ? "" : "**";
    return defuseCommands(concat("- ", weight, isLabelAName(row) ? codeSpan(label) : safeProse(label), weight,
                                 parts.empty() ? "" : ": ", join(parts, "; "), "\n"));
}

std::string adviceBodyOf(const Row& row) {
    const AdviceText text = inWords(*row.advice);
    const bool hasMore = !row.children.empty() && !row.children.front().onRequest;
    return fmt::format("  - Seen: {}\n  - Cause: {}\n  - Fix: {}\n{}{}", safeProse(text.evidence),
                       safeProse(text.cause), safeProse(text.cure),
                       hasMore ? fmt::format("  - And {}: {}.\n", safeProse(labelOf(row.children.front())),
                                             safeProse(noteOf(row.children.front())))
                               : "",
                       row.advice->snippet.empty() ? "" : codeFence("hcl", row.advice->snippet));
}

std::string bodyOf(const Row& row, bool everyRow, bool capped) {
    if (row.kind == RowKind::Callout) {
        return defuseCommands(adviceBodyOf(row));
    }
    RowLines laid(RowLines::Style::Signs, everyRow);
    laid.addBody(row, 2);
    const std::size_t count = capped ? std::min(laid.lines.size(), mostBodyLines) : laid.lines.size();
    std::vector<std::string> lines;
    for (const LaidLine& line : std::span(laid.lines).first(count)) {
        lines.push_back(concat(std::string(1, line.sign), std::string(std::max<std::size_t>(line.indent, 2) - 1, ' '),
                               line.line.text()));
    }
    if (count < laid.lines.size()) {
        lines.push_back(fmt::format("  … {} left out", counted(laid.lines.size() - count, "more line")));
    }
    return lines.empty() ? "" : defuseCommands(codeFence("diff", lines));
}

std::string header(const Report& report, bool namesAll) {
    std::string text = fmt::format("### {}{}\n\n", report.isOfOnePlan ? "" : concat(symbolOf(signalOf(report)), " "),
                                   safeProse(headlineOf(report)));
    for (const auto& [title, words] : answersOf(report)) {
        text += fmt::format("- **{}:** {}\n", title, safeProse(words));
    }
    for (const Side side : sidesOf(report)) {
        const PlanSummary& plan = report.plans[side];
        text += fmt::format("- {}{}, {}; {}{}\n",
                            side == Side::Left ? "Left (`-`): " : (report.isOfOnePlan ? "Plan: " : "Right (`+`): "),
                            codeSpan(plan.name), safeProse(originOf(plan)), plan.actions.inWords(),
                            plan.stableFingerprint.empty() ? "" : "\\\n  " + codeSpan(plan.stableFingerprint));
    }
    for (const std::string& notice : noticesOf(report, namesAll)) {
        text += fmt::format("\n> {}\n", safeProse(notice));
    }
    return defuseCommands(text);
}

std::string headingOf(const Row& group) {
    const std::string note = noteOf(group);
    return defuseCommands(fmt::format("\n#### {}{}\n\n", safeProse(labelOf(group)),
                                      note.empty() ? "" : fmt::format(" ({})", safeProse(note))));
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

    Selection(const Report& report, bool everyRow) : m_everyRow(everyRow) {
        for (const Row& group : report.review) {
            std::size_t turn = 0;
            for (const Row& row : group.children) {
                if (isProminent(row) || (everyRow && !row.isSame)) {
                    entries.push_back({&group, &row, {}, {}, turn++});
                }
            }
        }
        // Of two folders, the overview comes first, and then the units take turns.
        if (!entries.empty() && entries.front().group->group == Group::Units) {
            std::ranges::stable_sort(entries, {}, [](const Entry& entry) {
                return entry.group->group == Group::Units ? 0 : entry.turn + 1;
            });
        }
    }

    /// False as soon as that takes more than `room`.
    bool takeAll(std::size_t room) {
        m_wholeRoom = room;
        takeHeads(room);
        for (; bodiesTried < heads && used <= room; ++bodiesTried) {
            entries[bodiesTried].body = bodyOf(*entries[bodiesTried].row, m_everyRow, false);
            used += entries[bodiesTried].body.size();
        }
        return heads == entries.size() && used <= room;
    }

    /// Names get half the room before any details do, so that neither crowds the other out.
    void takeWithin(std::size_t room) {
        m_wholeRoom = room;
        takeHeads(room / 2);
        takeBodies(room);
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
            const std::size_t size =
                head.size() + (entries[heads].turn == 0 ? headingOf(*entries[heads].group).size() : 0);
            if (used + size > (entries[heads].group->group == Group::Units ? m_wholeRoom : room)) {
                return;
            }
            used += size;
            entries[heads].head = std::move(head);
        }
    }

    void takeBodies(std::size_t room) {
        constexpr std::size_t mostTriesInVain = 100;
        for (; bodiesTried < heads && bodiesDropped < mostTriesInVain; ++bodiesTried) {
            std::string body = bodyOf(*entries[bodiesTried].row, m_everyRow, true);
            if (used + body.size() > room) {
                ++bodiesDropped;
                continue;
            }
            used += body.size();
            entries[bodiesTried].body = std::move(body);
        }
    }

    bool m_everyRow;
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
    return omitted.empty()
               ? text
               : fmt::format("{}\n_Left out to fit a comment: {}. The HTML report, or --all, has everything._\n", text,
                             join(omitted, ", and "));
}

} // namespace

std::string renderMarkdown(const Report& report, const RenderOptions& options) {
    const std::string start = header(report, options.everyRow);
    const std::size_t limit = options.sizeLimit == 0 ? SIZE_MAX : options.sizeLimit;
    if (Selection whole(report, options.everyRow); whole.takeAll(limit - std::min(limit, start.size()))) {
        return assemble(start, whole);
    }
    Selection part(report, options.everyRow);
    part.takeWithin(limit - std::min(limit, start.size() + reservedBytes));
    return assemble(start, part);
}

std::string rowAsMarkdown(const Row& row) {
    const bool isInResource =
        !row.topic && !row.address.empty() && row.kind != RowKind::Callout && row.fold != Fold::Renamed;
    Row owner{.kind = RowKind::Subject, .name = row.address};
    if (isInResource) {
        owner.children.emplace_back(row).isSame = false;
        owner.children.front().onRequest = false;
    }
    const Row& top = isInResource ? owner : row;
    std::string text = headOf(top) + (top.kind == RowKind::Group ? "" : bodyOf(top, top.kind == RowKind::Fold, false));
    for (const Row& child : row.kind == RowKind::Group ? std::span(row.children) : std::span<const Row>()) {
        text += headOf(child) + bodyOf(child, false, false);
    }
    return text;
}

} // namespace plandiff
