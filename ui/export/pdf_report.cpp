#include "ui/export/pdf_report.h"

#include "core/report/formats.h"
#include "core/report/row_lines.h"
#include "ui/export/pdf_pages.h"
#include "ui/models/row_text.h"
#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <QBuffer>
#include <QPdfWriter>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

constexpr PerSide<qreal> columnStart{0.32, 0.66};
constexpr qreal columnWidth = 0.34;
constexpr qreal labelWidth = 0.11;
constexpr qreal indentStep = 0.012;
constexpr int deepestIndent = 8;

QColor onPaper(Tone tone) {
    return colour(tone, Shade::Light);
}

class PdfReport {
public:
    PdfReport(QPdfWriter& writer, const PdfFonts& fonts, const Job& job)
        : m_pages(writer, fonts.text), m_text(fonts.text), m_code(fonts.code), m_job(job) {}

    void write(const Report& report) {
        const Tone tone = report.isOfOnePlan ? Tone::Muted : lookOf(signalOf(report)).tone;
        m_pages.add({{cell(headlineOf(report), 0, 1, boldFont(m_text, 1.6), tone)}, tint(tone, 0.1F, Shade::Light)});
        for (const auto& [title, words] : answersOf(report)) {
            labelled(title, words, m_text, 0);
        }
        for (const std::string& notice : noticesOf(report)) {
            m_pages.add({{cell(notice, 0, 1, m_text)}});
        }
        for (const Side side : sidesOf(report)) {
            const PlanSummary& plan = report.plans[side];
            m_pages.skip(4);
            labelled(report.isOfOnePlan ? "Plan" : concat(capitalized(nameOf(side)), " plan"),
                     fmt::format("{} · {} · {}", plan.name, originOf(plan), plan.actions.inWords()), m_text, 0);
            if (!plan.stableFingerprint.empty()) {
                labelled({}, plan.stableFingerprint, m_code, 0);
            }
        }
        m_pages.skip(8);
        m_pages.beginTable(
            {{sideCell({toQt(report.isOfOnePlan ? "" : "Left plan")}, Side::Left, boldFont(m_text)),
              sideCell({toQt(report.isOfOnePlan ? "The plan" : "Right plan")}, Side::Right, boldFont(m_text))},
             onPaper(Tone::Window)});
        for (const Row& group : report.review) {
            if (!group.isSame && std::ranges::any_of(group.children, isProminent)) {
                writeGroup(group);
            }
        }
        for (const Row* callout : m_longSnippets) {
            m_pages.skip(4);
            m_pages.add({.cells = {cell("To paste, for " + labelOf(*callout), 0, 1, boldFont(m_text, 1.1))},
                         .background = onPaper(Tone::Window),
                         .headingLevels = 1});
            writeSnippet(*callout->advice, 0);
        }
    }

private:
    static PdfCell cell(std::string_view text, qreal left, qreal right, const QFont& font, Tone tone = Tone::Text) {
        return {{toQt(text)}, left, right, font, onPaper(tone)};
    }

    static PdfCell sideCell(MarkedString text, Side side, const QFont& font, Tone tone = Tone::Text) {
        return {std::move(text), columnStart[side],     columnStart[side] + columnWidth, font,
                onPaper(tone),   markTint(Shade::Light)};
    }

    void labelled(std::string_view label, std::string_view text, const QFont& font, qreal indent) {
        const qreal start = indent + labelWidth;
        m_pages.add({{cell(label, indent, start, m_text, Tone::Muted), cell(text, start, 1, font)}});
    }

    void writeGroup(const Row& group) {
        const Tone tone = lookOf(group.group).tone;
        const std::string note = noteOf(group);
        m_pages.skip(4);
        m_pages.add(
            {.cells = {cell(concat(labelOf(group), note.empty() ? "" : ": ", note), 0, 1, boldFont(m_text, 1.1), tone)},
             .background = tint(tone, 0.1F, Shade::Light),
             .headingLevels = 2});
        for (const Row& row : group.children) {
            writeRow(row, 0);
        }
    }

    void writeRow(const Row& row, int depth) {
        m_job.throwIfCancelled();
        if (!isProminent(row)) {
            return;
        }
        const qreal indent = std::min(depth, deepestIndent) * indentStep;
        const bool isSubject = row.kind == RowKind::Subject || row.kind == RowKind::Callout;
        PdfRow line{.cells = {cell(shortLabelOf(row), indent,
                                   hasCells(row) || row.kind == RowKind::Callout ? columnStart.left : 1,
                                   isSubject ? boldFont(m_text) : m_text,
                                   row.kind == RowKind::Fold && !hasCells(row) ? Tone::Muted : Tone::Text)},
                    .isRuled = isSubject || depth == 0,
                    .headingLevels = isSubject && (row.advice || row.loadChildren || !row.children.empty()) ? 1 : 0};
        const PerSide<MarkedText> summaries = columnsOf(row);
        for (const Side side : bothSides) {
            const Cell& content = cellOf(row, side);
            line.cells.push_back(sideCell(
                toMarked(summaries[side]), side,
                row.kind == RowKind::Attribute || (row.kind == RowKind::Fold && !content.action) ? m_code : m_text,
                content.action ? toneOf(*content.action) : Tone::Text));
        }
        m_pages.add(line);
        if (const std::string note =
                concat(remarksOn(row), remarksOn(row).empty() || row.identity.empty() ? "" : "; ", identityOf(row));
            !note.empty()) {
            m_pages.add({{cell(note, indent + indentStep, 1, m_text, Tone::Muted)}});
        }
        if (row.kind == RowKind::Callout) {
            writeAdvice(row, indent + indentStep);
        }
        if (row.linesOf == LinesOf::OnePlan && !row.lines.empty()) {
            m_pages.add({{sideCell({toQt("Before")}, Side::Left, m_text, Tone::Muted),
                          sideCell({toQt("After")}, Side::Right, m_text, Tone::Muted)}});
        }
        for (const LinePair& pair : row.lines) {
            LinePair once = pair;
            once.lines.left = row.linesOf == LinesOf::Whole ? std::nullopt : pair.lines.left;
            writeLine(once, row.linesOf == LinesOf::OnePlan);
        }
        // Paper cannot be unfolded, and what a fold stands for would bury what matters.
        const bool isClosed = (row.kind == RowKind::Fold && row.fold != Fold::Renamed &&
                               row.fold != Fold::NewInstances && row.fold != Fold::Shared) ||
                              row.kind == RowKind::List ||
                              (row.kind == RowKind::Attribute && (row.loadChildren || row.hasParts));
        if (!isClosed) {
            forEachChild(row, [&](const Row& child) { writeRow(child, depth + 1); });
        }
    }

    void writeAdvice(const Row& callout, qreal indent) {
        const Advice& advice = *callout.advice;
        const AdviceText text = inWords(advice);
        labelled("Evidence", text.evidence, m_text, indent);
        labelled("Likely cause", text.cause, m_text, indent);
        labelled("What to do", text.cure, m_text, indent);
        constexpr std::size_t mostLinesInPlace = 12; // more would push the destroys off the first page
        if (advice.snippet.size() > mostLinesInPlace) {
            labelled({}, "The lines to paste are at the end of this report.", m_text, indent);
            m_longSnippets.push_back(&callout);
        } else {
            writeSnippet(advice, indent);
        }
    }

    void writeSnippet(const Advice& advice, qreal indent) {
        for (const std::string& line : advice.snippet) {
            labelled({}, line, m_code, indent);
        }
    }

    void writeLine(const LinePair& pair, bool isWithinPlan) {
        constexpr qreal numberWidth = 0.05;
        PdfRow line;
        for (const Side side : bothSides) {
            if (const std::optional<DiffLine>& text = pair.lines[side]) {
                const std::string_view sign = !isWithinPlan ? " •" : (side == Side::Left ? " −" : " +");
                line.cells.push_back(cell(fmt::format("{}{}", text->number, pair.changed ? sign : ""),
                                          columnStart[side], columnStart[side] + numberWidth, m_text, Tone::Muted));
                line.cells.push_back(
                    sideCell(toMarked({concat(text->content.text, remarkOnLine(pair, side)), text->content.marks}),
                             side, m_code, pair.changed ? Tone::Text : Tone::Muted));
                line.cells.back().left += numberWidth;
            } else if (pair.skipped > 0) {
                line.cells.push_back(
                    sideCell({toQt(concat("… ", counted(pair.skipped, "equal line")))}, side, m_text, Tone::Muted));
            }
        }
        m_pages.add(line);
    }

    PdfPages m_pages;
    QFont m_text;
    QFont m_code;
    const Job& m_job;
    std::vector<const Row*> m_longSnippets;
};

} // namespace

std::string renderPdf(const Report& report, PdfFonts fonts, const Job& job) {
    fonts.text.setPointSizeF(8.5);
    fonts.code.setPointSizeF(8);
    // With ligatures, a reader's search would not find "office".
    fonts.text.setStyleStrategy(QFont::PreferNoShaping);
    fonts.code.setStyleStrategy(QFont::PreferNoShaping);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter writer(&buffer);
        writer.setTitle(toQt(headlineOf(report)));
        writer.setCreator(toQt("plandiff " PLANDIFF_VERSION));
        writer.setPageLayout(
            {QPageSize(QPageSize::A4), QPageLayout::Landscape, {14, 14, 14, 10}, QPageLayout::Millimeter});
        PdfReport(writer, fonts, job).write(report);
    }
    return buffer.data().toStdString();
}

} // namespace plandiff::ui
