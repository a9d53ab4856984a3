#include "ui/widgets/cell_writer.h"

#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QTextLayout>

#include <cmath>

namespace plandiff::ui {
namespace {

constexpr qreal pillScale = 0.88;
constexpr qreal pillPadding = 7;

using CountTexts = std::vector<std::pair<Action, QString>>;

CountTexts textsOf(const ActionCounts& counts, bool inWords) {
    CountTexts texts;
    for (const Action action : allActions) {
        if (const std::string number = grouped(counts[action]); action != Action::NoOp && counts[action] > 0) {
            texts.emplace_back(action,
                               toQt(inWords ? concat(number, " ", nameOf(action)) : concat(symbolOf(action), number)));
        }
    }
    return texts;
}

qreal widthOf(const CountTexts& texts, const QFont& font) {
    qreal width = 0;
    for (const auto& [action, text] : texts) {
        width += std::ceil(QFontMetricsF(boldFont(font)).horizontalAdvance(text)) + CellWriter::gap;
    }
    return width;
}

} // namespace

int CellWriter::iconSize(const QFont& font) {
    return std::max(16, QFontMetrics(font).height());
}

qreal CellWriter::widthOfPill(std::string_view words, const QFont& font) {
    return words.empty() ? 0
                         : std::ceil(QFontMetricsF(boldFont(font, pillScale)).horizontalAdvance(toQt(words))) +
                               (2 * pillPadding) + gap;
}

qreal CellWriter::widthOfSymbols(const ActionCounts& counts, const QFont& font) {
    return widthOf(textsOf(counts, false), font);
}

CellWriter CellWriter::takeEnd(qreal width) {
    reserve(width);
    return {m_painter, {m_area.right() + gap, m_area.top(), width, m_area.height()}};
}

void CellWriter::icon(std::string_view name, const QFont& font, Tone tone) {
    if (const qreal size = iconSize(font); room() >= size) {
        paintIcon(m_painter, {m_area.left(), m_area.center().y() - (size / 2), size, size}, name, colour(tone));
        m_area.adjust(size + 6, 0, 0, 0);
    }
}

void CellWriter::text(MarkedString source, const QFont& font, Tone tone) {
    const QFontMetricsF metrics(font);
    constexpr qsizetype fewCharacters = 5;
    if (source.text.isEmpty() || room() < metrics.horizontalAdvance(source.text.left(fewCharacters))) {
        return;
    }
    // Where nothing differs, what was searched for is the part to keep in view.
    const bool isMarked = !source.marks.empty();
    if (!isMarked) {
        source.marks = hitsIn(source.text);
    }
    if (isMarked || source.marks.empty()) {
        anchorEdit(source);
    }
    const MarkedString shown = elided(source, metrics, room());

    QTextCharFormat hit;
    hit.setBackground(colour(Tone::Accent));
    hit.setForeground(colour(Tone::Base));
    QTextLayout layout(shown.text, font);
    QTextOption option;
    option.setTextDirection(Qt::LeftToRight);
    option.setWrapMode(QTextOption::NoWrap);
    layout.setTextOption(option);
    layout.setFormats(formatRanges(isMarked ? shown.marks : std::vector<Range>(), markFormat(markTint())) +
                      formatRanges(hitsIn(shown.text), hit));
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();

    m_painter.setPen(colour(tone));
    const qreal baseline = std::round(m_area.center().y() + (metrics.capHeight() / 2));
    layout.draw(&m_painter, {m_area.left(), baseline - line.ascent()});
    m_area.adjust(std::ceil(line.naturalTextWidth()) + gap, 0, 0, 0);
}

void CellWriter::note(std::string_view words, const QFont& font, Tone tone) {
    text({QFontMetricsF(font).elidedText(toQt(words), Qt::ElideRight, room() - 1)}, font, tone);
}

std::vector<QRectF> CellWriter::linkedNote(std::string_view words, const QStringList& links, const QFont& font) {
    const QFontMetricsF metrics(font);
    const QString shown = metrics.elidedText(toQt(words), Qt::ElideRight, room() - 1);
    std::vector<QRectF> areas(links.size());
    QFont underlined = font;
    underlined.setUnderline(true);
    const auto write = [&](const QString& part, const QFont& partFont, Tone tone) {
        const QRectF area(m_area.topLeft(), QSizeF(metrics.horizontalAdvance(part), m_area.height()));
        m_area.adjust(0, 0, 2, 0); // the whole fits, so rounding must not shorten a part
        text({part}, partFont, tone);
        m_area.setLeft(area.right());
        return area;
    };
    qsizetype done = 0;
    for (qsizetype i = 0; i < links.size(); ++i) {
        // A link that is cut short is a link still.
        if (const qsizetype at = toQt(words).indexOf(links[i], done); at >= 0 && at + 1 < shown.size()) {
            write(shown.mid(done, at - done), font, Tone::Muted);
            areas[i] = write(shown.mid(at, links[i].size()), underlined, Tone::Accent);
            done = std::min(at + links[i].size(), shown.size());
        }
    }
    text({shown.mid(done)}, font, Tone::Muted);
    return areas;
}

void CellWriter::pill(std::string_view words, const QFont& font, Tone tone) {
    const qreal width = std::min(widthOfPill(words, font) - gap, room());
    if (width < 4 * pillPadding) {
        return;
    }
    const qreal height = QFontMetricsF(font).height() + 1;
    const QRectF area(m_area.left(), m_area.center().y() - (height / 2), width, height);
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour(tone));
    m_painter.drawRoundedRect(area, height / 2, height / 2);
    m_painter.setPen(colour(Tone::Base));
    m_painter.setFont(boldFont(font, pillScale));
    m_painter.drawText(area, Qt::AlignCenter,
                       QFontMetricsF(m_painter.font()).elidedText(toQt(words), Qt::ElideRight, width - pillPadding));
    m_painter.restore();
    m_area.adjust(width + gap, 0, 0, 0);
}

void CellWriter::actionCounts(const ActionCounts& counts, const QFont& font) {
    const CountTexts words = textsOf(counts, true);
    for (const auto& [action, count] : widthOf(words, font) <= room() ? words : textsOf(counts, false)) {
        text({count}, boldFont(font), toneOf(action));
    }
    if (words.empty() && counts[Action::NoOp] > 0) {
        note(counts.relocated > 0 ? grouped(counts.relocated) + " to move or import" : "no change", font, Tone::Muted);
    }
}

std::vector<Range> CellWriter::hitsIn(const QString& text) const {
    std::vector<Range> hits;
    for (const QString& word : m_searchWords) {
        if (const qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive); at >= 0) {
            hits.push_back({at, at + word.size()});
        }
    }
    return hits;
}

} // namespace plandiff::ui
