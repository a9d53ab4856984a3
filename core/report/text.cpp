#include "core/report/formats.h"
#include "core/report/row_lines.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t proseColumns = 130;

// What a CI log can take; --all lifts these.
constexpr std::size_t mostLinesOfGroup = 2000;
constexpr std::size_t mostLinesOfRow = 1000;

Ink inkOf(Group group) {
    switch (group) {
    case Group::Risks:
    case Group::Changes:
        return Ink::Red;
    case Group::Callouts:
        return Ink::Magenta;
    case Group::Context:
    case Group::Saved:
        return Ink::Yellow;
    case Group::Expected:
    case Group::Order:
        return Ink::Cyan;
    default:
        return Ink::Bold;
    }
}

class TextWriter {
public:
    TextWriter(const Report& report, const RenderOptions& options)
        : m_report(report), m_everyRow(options.everyRow), m_out(options.colour) {}

    std::string write() {
        writeTop();
        for (const Row& group : m_report.review) {
            writeGroup(group);
        }
        if (m_closedAny) {
            m_out.write(0,
                        {"(--all opens the folds, and adds what only repeats or follows from these rows.)", Ink::Dim});
        }
        return m_out.finish();
    }

private:
    void writeTop() {
        const Verdict verdict = signalOf(m_report);
        const Ink ink = verdict == Verdict::ChangesDiffer ? Ink::Red : (differs(verdict) ? Ink::Yellow : Ink::Green);
        m_out.write(
            0,
            Line(m_report.isOfOnePlan ? "" : concat(symbolOf(verdict), " "), ink).add(headlineOf(m_report), Ink::Bold),
            2);
        for (const auto& [title, words] : answersOf(m_report)) {
            m_out.write(2, Line(concat(title, ": "), Ink::Dim).add(words), 2);
        }
        for (const Side side : sidesOf(m_report)) {
            const PlanSummary& plan = m_report.plans[side];
            const std::string_view lead = m_report.isOfOnePlan ? "" : (side == Side::Left ? "left   " : "right  ");
            m_out.writeUnbroken(2,
                                Line(lead, Ink::Dim)
                                    .add(plan.name)
                                    .add(fmt::format("  ({}; {})", originOf(plan), plan.actions.inWords()), Ink::Dim));
            if (!plan.stableFingerprint.empty()) {
                m_out.write(2 + lead.size(), {plan.stableFingerprint, Ink::Dim});
            }
        }
        for (const std::string& notice : noticesOf(m_report, m_everyRow)) {
            constexpr std::string_view lead = "Note: ";
            m_out.write(2, Line(lead, Ink::Dim).add(notice), lead.size(), proseColumns);
        }
    }

    void writeRest(std::size_t indent, std::size_t count, std::string_view noun) {
        if (count > 0) {
            m_out.write(indent, {fmt::format("… {} left out for length; --all shows them",
                                             counted(count, concat("more ", noun))),
                                 Ink::Dim});
        }
    }

    void writeHeading(const Row& group) {
        const bool compares = !m_report.isOfOnePlan && group.notes.empty() &&
                              (group.group == Group::Changes || group.group == Group::Context ||
                               group.group == Group::Saved || group.group == Group::SharedByUnits);
        const std::string note = compares ? "left │ right" : noteOf(group);
        m_out.write(0, {});
        m_out.write(
            0, Line(labelOf(group), inkOf(group.group)).add(note.empty() ? "" : fmt::format(" ({})", note), Ink::Dim));
    }

    /// The rows are ranked, so the least important are dropped first. A fold stands for many, and has room of its own.
    void writeGroup(const Row& group) {
        const bool isLimited = !m_everyRow && group.group != Group::Units;
        std::size_t written = 0;
        std::size_t dropped = 0;
        for (const Row& row : group.children) {
            RowLines laid(RowLines::Style::Columns, m_everyRow);
            if (!laid.shows(row)) {
                m_closedAny = m_closedAny || !row.isSame;
                continue;
            }
            const bool standsForMany =
                row.kind == RowKind::Fold && row.fold != Fold::NewInstances && row.fold != Fold::Renamed;
            if (isLimited && written > mostLinesOfGroup * (standsForMany ? 2 : 1)) {
                ++dropped;
                continue;
            }
            if (written == 0) {
                writeHeading(group);
            }
            laid.addRow(row, 2);
            const std::size_t count = isLimited && row.kind != RowKind::Callout
                                          ? std::min(laid.lines.size(), mostLinesOfRow)
                                          : laid.lines.size();
            for (const LaidLine& line : std::span(laid.lines).first(count)) {
                line.columns == 0 ? m_out.writeUnbroken(line.indent, line.line)
                                  : m_out.write(line.indent, line.line, line.hanging, line.columns);
            }
            writeRest(6, laid.lines.size() - count, "line");
            written += count;
            m_closedAny = m_closedAny || laid.closedAny;
        }
        writeRest(2, dropped, "row");
    }

    const Report& m_report;
    bool m_everyRow;
    bool m_closedAny = false;
    Terminal m_out;
};

} // namespace

std::string renderText(const Report& report, const RenderOptions& options) {
    return TextWriter(report, options).write();
}

} // namespace plandiff
