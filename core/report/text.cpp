#include "core/base/unicode.h"
#include "core/report/formats.h"
#include "core/report/terminal.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t proseWidth = 110; // fits the log pane of GitHub and GitLab
constexpr std::size_t rowWidth = 130;   // up to which a label, both values and a note share a line
constexpr std::size_t widestLabel = 44; // two fifths of the page
// What a reader can take in; --all lifts these.
constexpr std::size_t mostSubjects = 100;
constexpr std::size_t mostAttributes = 30;
constexpr std::size_t mostLines = 60;

// Red and green would read as delete and create.
constexpr Ink inkOfMarks = Ink::Yellow;

std::string_view sideLabel(Side side) {
    return side == Side::Left ? "left   " : "right  ";
}

Line aside(const std::string& note) {
    return note.empty() ? Line() : Line("  # " + note, Ink::Cyan);
}

class TextWriter {
public:
    TextWriter(const Report& report, const RenderOptions& options)
        : m_report(report), m_everyRow(options.everyRow), m_out(options.colour) {}

    std::string write() {
        writeTop();
        for (const Row& group : rowsToRead(m_report)) {
            writeGroup(group);
        }
        if (m_leftOut) {
            m_out.write(0,
                        {"(--all opens the folds, and adds what only repeats or follows from these rows.)", Ink::Dim});
        }
        return m_out.finish();
    }

private:
    void writeTop() {
        const Verdict verdict = verdictToShow(m_report);
        const Ink ink = verdict == Verdict::ChangesDiffer ? Ink::Red : (differs(verdict) ? Ink::Yellow : Ink::Green);
        m_out.write(
            0, Line(m_report.isOfOnePlan ? "" : concat(symbolOf(verdict), " "), ink).add(m_report.headline, Ink::Bold),
            2);
        for (const auto& [title, words] : answersOf(m_report)) {
            m_out.write(2, Line(concat(title, ": "), Ink::Dim).add(words), 2);
        }
        for (const Side side : sidesOf(m_report)) {
            const PlanSummary& plan = m_report.plans[side];
            const std::string_view lead = m_report.isOfOnePlan ? "" : sideLabel(side);
            m_out.writeUnbroken(2, Line(lead, Ink::Dim)
                                       .add(plan.name)
                                       .add(fmt::format("  ({}; {})", plan.tool, plan.actions.inWords()), Ink::Dim));
            if (!plan.stableFingerprint.empty()) {
                m_out.write(2 + lead.size(), {plan.stableFingerprint, Ink::Dim});
            }
        }
        for (const std::string& notice : m_report.notices) {
            paragraph(2, "Note: ", notice);
        }
    }

    std::size_t limited(std::size_t count, std::size_t most) const {
        return m_everyRow || count <= most + 1 ? count : most;
    }

    void more(std::size_t indent, std::size_t count, std::string_view noun) {
        if (count > 0) {
            m_out.write(indent,
                        {fmt::format("… {}; --all shows them", counted(count, concat("more ", noun))), Ink::Dim});
        }
    }

    void paragraph(std::size_t indent, std::string_view lead, std::string_view text) {
        m_out.write(indent, Line(lead, Ink::Dim).add(text), lead.size(), proseWidth);
    }

    std::vector<const Row*> shownOf(const Row& parent) {
        std::vector<const Row*> shown;
        for (const Row& row : parent.children) {
            if (isShown(row, m_everyRow)) {
                shown.push_back(&row);
            }
            m_leftOut = m_leftOut || (!m_everyRow && row.kind == RowKind::Fold && !isUnchanged(row));
        }
        return shown;
    }

    void writeGroup(const Row& group) {
        const std::vector<const Row*> rows = shownOf(group);
        if (rows.empty()) {
            return;
        }
        constexpr std::array inks{Ink::Magenta, Ink::Red, Ink::Yellow, Ink::Cyan, Ink::Bold, Ink::Cyan, Ink::Yellow};
        const bool compares =
            !m_report.isOfOnePlan &&
            (group.group == Group::Changes || group.group == Group::Context || group.group == Group::Saved) &&
            group.note.empty();
        const std::string note = compares ? "left │ right" : group.note;
        m_out.write(0, {});
        m_out.write(0, Line(group.label, inks.at(static_cast<std::size_t>(group.group)))
                           .add(note.empty() ? "" : fmt::format(" ({})", note), Ink::Dim));
        writeRows(rows, 2, group.isOverview ? rows.size() : mostSubjects);
    }

    void writeRows(const std::vector<const Row*>& rows, std::size_t indent, std::size_t most) {
        // A fold stands for many rows, so it is not cut with the last of those.
        std::vector<const Row*> shown;
        const std::size_t room = limited(rows.size(), most);
        std::ranges::copy_if(rows, std::back_inserter(shown), [&](const Row* row) {
            return shown.size() < (row->kind == RowKind::Fold ? room + most : room);
        });
        std::size_t labelWidth = 0;
        for (const Row* row : shown) {
            const std::size_t width = showsValues(*row) ? characterCount(row->label) : 0;
            labelWidth = width <= widestLabel ? std::max(labelWidth, width) : labelWidth;
        }
        for (const Row* row : shown) {
            if (showsValues(*row)) {
                writeValues(*row, indent, labelWidth);
            } else if (row->kind == RowKind::Callout) {
                writeCallout(*row, indent);
            } else {
                writeSubject(*row, indent);
            }
            if (row->kind == RowKind::Subject || row->kind == RowKind::Callout || m_everyRow) {
                writeRows(shownOf(*row), indent + 4, mostAttributes);
            }
        }
        more(indent, rows.size() - shown.size(), "row");
    }

    void writeSubject(const Row& row, std::size_t indent) {
        const std::optional<Action> action = row.cells.right.action ? row.cells.right.action : row.cells.left.action;
        const bool isAside = row.kind == RowKind::Fold && !row.address.empty();
        const std::string actions = actionsOf(row, m_report.isOfOnePlan);
        Line line(action && row.group != Group::Context ? concat(symbolOf(*action), " ") : "",
                  row.destroys ? Ink::Red : Ink::Yellow);
        const std::string words = actions.empty() ? row.note : actions;
        if (isAside) {
            line.add(fmt::format("({}{}{})", row.label, words.empty() ? "" : ": ", words), Ink::Dim);
        } else {
            line.add(row.label, Ink::Bold).add(words.empty() ? "" : ": " + words);
        }
        m_out.write(indent, line);
    }

    void writeCallout(const Row& row, std::size_t indent) {
        m_out.write(indent, Line("! ", Ink::Magenta).add(row.label, Ink::Bold).add(": " + row.note));
        paragraph(indent + 4, "Seen:  ", row.advice->evidence);
        paragraph(indent + 4, "Cause: ", row.advice->cause);
        paragraph(indent + 4, "Fix:   ", row.advice->cure);
        for (const std::string& code : row.advice->snippet) {
            m_out.writeUnbroken(indent + 6, {code});
        }
    }

    void writeValues(const Row& row, std::size_t indent, std::size_t labelWidth) {
        const Line label(row.label, row.kind == RowKind::Fold ? Ink::Bold : Ink::Plain);
        if (!row.lines.empty()) {
            m_out.write(indent, Line(label).add(aside(row.note)));
            writeLines(row, indent + 2);
            return;
        }
        const auto& [left, right] = row.cells;
        // An empty cell is that of a plan which lacks the resource, as the row above has said.
        const bool isOne = left.summary.text.empty() || right.summary.text.empty() ||
                           (left.summary.text == right.summary.text && contains(left.summary.text, " → "));
        const Side only = right.summary.text.empty() ? Side::Left : Side::Right;
        const Line values =
            isOne ? Line().add(row.cells[only].summary, inkOfMarks)
                  : Line().add(left.summary, inkOfMarks).add("  │  ", Ink::Dim).add(right.summary, inkOfMarks);
        const std::string padding(std::max(labelWidth, label.width()) - label.width() + 2, ' ');
        if (const Line whole = Line(label).add(padding).add(values).add(aside(row.note));
            indent + whole.width() <= rowWidth) {
            m_out.write(indent, whole);
            return;
        }
        if (const Line tight = Line(label).add("  ").add(values).add(aside(row.note));
            indent + tight.width() <= Terminal::mostColumns && values.width() <= widestLabel) {
            m_out.write(indent, tight);
            return;
        }
        m_out.write(indent, Line(label).add(aside(row.note)));
        if (isOne || indent + 2 + values.width() <= proseWidth) {
            m_out.write(indent + 2, values, 2);
            return;
        }
        for (const Side side : bothSides) {
            m_out.write(indent + 2, Line(sideLabel(side), Ink::Dim).add(row.cells[side].summary, inkOfMarks),
                        sideLabel(side).size() + 2);
        }
    }

    /// With one equal line on either side of a change.
    void writeLines(const Row& row, std::size_t indent) {
        const std::vector<LinePair>& pairs = row.lines;
        const auto names = row.linesWithinPlan ? PerSide<std::string_view>{"from ", "to   "}
                                               : PerSide<std::string_view>{"left ", "right"};
        const std::span<const LinePair> shown(pairs.data(), limited(pairs.size(), mostLines));
        constexpr std::size_t leadWidth = 13;
        const auto write = [&](Line lead, const DiffLine& text, const Line& content) {
            m_out.write(indent, lead.add(fmt::format("{:5} │ ", text.number), Ink::Dim).add(content), leadWidth);
        };
        for (auto pair = shown.begin(); pair != shown.end();) {
            if (!pair->changed) {
                const bool touchesChange =
                    (pair != shown.begin() && (pair - 1)->changed) || (pair + 1 != shown.end() && (pair + 1)->changed);
                if (pair->skipped == 0 && (touchesChange || m_everyRow)) {
                    write({"     "}, *pair->lines.right, {pair->lines.right->content.text, Ink::Dim});
                } else if (pair->skipped > 0 && pair != shown.begin() && pair + 1 != shown.end()) {
                    m_out.write(indent + leadWidth - 2, {"┆", Ink::Dim});
                }
                ++pair;
                continue;
            }
            const auto end = std::find_if_not(pair, shown.end(), [](const LinePair& next) { return next.changed; });
            for (const Side side : bothSides) {
                for (const LinePair& changed : std::span(pair, end)) {
                    if (const std::optional<DiffLine>& text = changed.lines[side]) {
                        write({names[side], inkOfMarks}, *text, Line().add(text->content, inkOfMarks));
                    }
                }
            }
            pair = end;
        }
        more(indent, pairs.size() - shown.size(), "line");
    }

    const Report& m_report;
    bool m_everyRow;
    bool m_leftOut = false;
    Terminal m_out;
};

} // namespace

std::string renderText(const Report& report, const RenderOptions& options) {
    return TextWriter(report, options).write();
}

} // namespace plandiff
