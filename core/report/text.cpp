#include "core/base/unicode.h"
#include "core/report/formats.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t pageWidth = 110;  // fits the log pane of GitHub and GitLab
constexpr std::size_t widestLabel = 44; // two fifths of the page
// What a reader can take in; --all lifts these.
constexpr std::size_t mostSubjects = 100;
constexpr std::size_t mostAttributes = 30;
constexpr std::size_t mostLines = 60;

enum class Ink : std::uint8_t {
    Plain = 0,
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Magenta = 35,
    Cyan = 36
};

class TextWriter {
public:
    explicit TextWriter(const RenderOptions& options) : m_options(options) {}

    std::string write(const Report& report) {
        const Ink ink =
            report.verdict == Verdict::ChangesDiffer ? Ink::Red : (differs(report.verdict) ? Ink::Yellow : Ink::Green);
        line(0, paint(ink, symbolOf(report.verdict)) + " " + paint(Ink::Bold, report.headline));
        for (const Side side : bothSides) {
            const PlanSummary& plan = report.plans[side];
            line(2, concat(sideLabel(side), plan.name,
                           paint(Ink::Dim, fmt::format("  ({}; {})", plan.tool, plan.actions.inWords()))));
            line(9, paint(Ink::Dim, plan.stableFingerprint));
        }
        for (const std::string& notice : report.notices) {
            paragraph(2, "Note: ", notice);
        }
        for (const Row& group : report.groups) {
            if (group.group != Group::Unchanged) {
                writeGroup(group);
            }
        }
        return std::move(m_text);
    }

private:
    std::string paint(Ink ink, std::string_view text) const {
        if (!m_options.colour || text.empty()) {
            return std::string(text);
        }
        return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text);
    }

    std::string paint(Side side, const MarkedText& marked) const {
        std::string text;
        std::size_t done = 0;
        for (const Span& mark : marked.marks) {
            text += marked.text.substr(done, mark.begin - done);
            text += paint(side == Side::Left ? Ink::Red : Ink::Green,
                          std::string_view(marked.text).substr(mark.begin, mark.end - mark.begin));
            done = mark.end;
        }
        return text + marked.text.substr(done);
    }

    std::string sideLabel(Side side) const { return paint(Ink::Dim, side == Side::Left ? "left   " : "right  "); }
    std::string aside(const std::string& note) const {
        return note.empty() ? "" : paint(Ink::Cyan, concat("  # ", note));
    }
    std::size_t limited(std::size_t count, std::size_t most) const {
        return m_options.everyRow || count <= most + 1 ? count : most;
    }

    void line(std::size_t indent, std::string_view text) { m_text.append(indent, ' ').append(text).append("\n"); }

    void more(std::size_t indent, std::size_t count, std::string_view noun) {
        if (count > 0) {
            line(indent, paint(Ink::Dim, fmt::format("… {}; --all shows them", counted(count, concat("more ", noun)))));
        }
    }

    void paragraph(std::size_t indent, std::string_view lead, std::string_view text) {
        std::string current = paint(Ink::Dim, lead);
        std::size_t width = indent + lead.size();
        bool empty = true;
        for (const std::string_view word : split(text, ' ')) {
            if (!empty && width + 1 + characterCount(word) > pageWidth) {
                line(indent, std::exchange(current, std::string(lead.size(), ' ')));
                width = indent + lead.size();
                empty = true;
            }
            current.append(empty ? "" : " ").append(word);
            width += characterCount(word) + (std::exchange(empty, false) ? 0 : 1);
        }
        line(indent, current);
    }

    void writeGroup(const Row& group) {
        constexpr std::array inks{Ink::Magenta, Ink::Red, Ink::Yellow, Ink::Cyan};
        const bool compares = group.group == Group::Changes || group.group == Group::Context;
        const std::string note = compares ? "left │ right" : group.note;
        line(0, "");
        line(0, paint(inks.at(static_cast<std::size_t>(group.group)), group.label) +
                    paint(Ink::Dim, note.empty() ? "" : fmt::format(" ({})", note)));
        writeRows(group.children, 2, mostSubjects);
    }

    void writeRows(const std::vector<Row>& rows, std::size_t indent, std::size_t most) {
        const std::span<const Row> shown(rows.data(), limited(rows.size(), most));
        std::size_t labelWidth = 0;
        for (const Row& row : shown) {
            const std::size_t width = row.kind == RowKind::Attribute ? characterCount(row.label) : 0;
            labelWidth = width <= widestLabel ? std::max(labelWidth, width) : labelWidth;
        }
        std::vector<std::string> folded;
        for (const Row& row : shown) {
            const bool isCount =
                row.kind == RowKind::Fold && row.note.empty() && (!m_options.everyRow || isUnchanged(row));
            if (row.kind == RowKind::Attribute) {
                writeAttribute(row, indent, labelWidth);
            } else if (row.kind == RowKind::Callout) {
                writeCallout(row, indent);
            } else if (!isCount) {
                writeSubject(row, indent);
            } else if (!isUnchanged(row)) {
                folded.push_back(row.label);
            }
        }
        if (!folded.empty()) {
            line(indent, paint(Ink::Dim, fmt::format("({})", join(folded, "; "))));
        }
        more(indent, rows.size() - shown.size(), "row");
    }

    void writeSubject(const Row& row, std::size_t indent) {
        const std::optional<Action> action = row.cells.right.action ? row.cells.right.action : row.cells.left.action;
        const std::string symbol = action && row.group != Group::Context ? concat(symbolOf(*action), " ") : "";
        const std::string head = paint(row.destroys ? Ink::Red : Ink::Yellow, symbol) + paint(Ink::Bold, row.label);
        if (indent + characterCount(row.label) + characterCount(row.note) + 4 <= pageWidth || row.note.empty()) {
            line(indent, concat(head, row.note.empty() ? "" : ": ", row.note));
        } else {
            line(indent, head + ":");
            paragraph(indent + 2, "", row.note);
        }
        if (row.kind == RowKind::Subject || m_options.everyRow) {
            writeRows(row.children, indent + 4, mostAttributes);
        }
    }

    void writeCallout(const Row& row, std::size_t indent) {
        line(indent, concat(paint(Ink::Magenta, "! "), paint(Ink::Bold, row.label), ": ", row.note));
        paragraph(indent + 4, "Seen:  ", row.advice->evidence);
        paragraph(indent + 4, "Cause: ", row.advice->cause);
        paragraph(indent + 4, "Fix:   ", row.advice->cure);
        for (const std::string& code : row.advice->snippet) {
            line(indent + 13, code);
        }
        writeRows(row.children, indent + 4, mostAttributes);
    }

    void writeAttribute(const Row& row, std::size_t indent, std::size_t labelWidth) {
        if (!row.lines.empty()) {
            line(indent, row.label + aside(row.note));
            writeLines(row, indent + 2);
            return;
        }
        const auto cells = perSide([&](Side side) {
            return row.cells[side].summary.text.empty() ? "-" : paint(side, row.cells[side].summary);
        });
        const std::size_t ownWidth = characterCount(row.label);
        const std::size_t valuesWidth =
            characterCount(row.cells.left.summary.text) + characterCount(row.cells.right.summary.text) + 7;
        const std::size_t width = indent + std::max(labelWidth, ownWidth) + valuesWidth;
        if (width <= pageWidth) {
            const std::string padding(std::max(labelWidth, ownWidth) - ownWidth + 2, ' ');
            const std::string values = concat(cells.left, paint(Ink::Dim, "  │  "), cells.right);
            if (row.note.empty() || width + characterCount(row.note) + 4 <= pageWidth + 10) {
                line(indent, concat(row.label, padding, values, aside(row.note)));
            } else {
                line(indent, row.label + aside(row.note));
                line(indent + 2, values);
            }
            return;
        }
        line(indent, row.label + aside(row.note));
        for (const Side side : bothSides) {
            if (!row.cells[side].summary.text.empty()) {
                line(indent + 2, sideLabel(side) + cells[side]);
            }
        }
    }

    void writeLines(const Row& row, std::size_t indent) {
        const std::vector<LinePair>& pairs = row.lines;
        const auto names = row.linesWithinPlan ? PerSide<std::string_view>{"from ", "to   "}
                                               : PerSide<std::string_view>{"left ", "right"};
        const std::span<const LinePair> shown(pairs.data(), limited(pairs.size(), mostLines));
        const auto write = [&](std::string_view label, const DiffLine& text, const std::string& content) {
            const std::string number = std::to_string(text.number);
            line(indent, concat(label, std::string(5 - std::min<std::size_t>(5, number.size()), ' '),
                                paint(Ink::Dim, number + " │ "), content));
        };
        for (auto pair = shown.begin(); pair != shown.end();) {
            if (!pair->changed) {
                if (pair->skipped == 0) {
                    write("     ", *pair->lines.right, paint(Ink::Dim, pair->lines.right->content.text));
                } else if (pair != shown.begin() && pair + 1 != shown.end()) {
                    line(indent + 11, paint(Ink::Dim, concat("┆ ", counted(pair->skipped, "equal line"))));
                }
                ++pair;
                continue;
            }
            const auto end = std::find_if_not(pair, shown.end(), [](const LinePair& next) { return next.changed; });
            for (const Side side : bothSides) {
                const std::string label = paint(side == Side::Left ? Ink::Red : Ink::Green, names[side]);
                for (const LinePair& changed : std::span(pair, end)) {
                    if (const std::optional<DiffLine>& text = changed.lines[side]) {
                        write(label, *text, paint(side, text->content));
                    }
                }
            }
            pair = end;
        }
        more(indent, pairs.size() - shown.size(), "line");
    }

    const RenderOptions& m_options;
    std::string m_text;
};

} // namespace

std::string renderText(const Report& report, const RenderOptions& options) {
    return TextWriter(options).write(report);
}

} // namespace plandiff
