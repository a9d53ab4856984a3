// Paints pieces one after another on one line, eliding each to the room that is left.
#pragma once

#include "core/plan/action.h"
#include "ui/support/marked_string.h"
#include "ui/theme/colours.h"

#include <QPainter>

namespace plandiff::ui {

class CellWriter {
public:
    static constexpr int gap = 8;

    /// `searchWords` are highlighted.
    CellWriter(QPainter& painter, const QRectF& area, QStringList searchWords = {})
        : m_painter(painter), m_area(area), m_searchWords(std::move(searchWords)) {}

    static int iconSize(const QFont& font);
    static qreal widthOfPill(std::string_view words, const QFont& font);
    static qreal widthOfSymbols(const ActionCounts& counts, const QFont& font);

    qreal room() const { return m_area.width(); }
    /// Gives up the last `width` of the room, for another writer.
    CellWriter takeEnd(qreal width);
    /// Holds `width` back for what follows, or gives it again if it is negative.
    void reserve(qreal width) { m_area.adjust(0, 0, -width, 0); }

    /// Lets the next piece touch the last.
    void closeGap() { m_area.adjust(-gap, 0, 0, 0); }

    void icon(std::string_view name, const QFont& font, Tone tone);
    void text(MarkedString source, const QFont& font, Tone tone);
    /// A sentence reads from its start, so it loses its end.
    void note(std::string_view words, const QFont& font, Tone tone);
    /// A note in which each of `links` is underlined. Returns where each stands; empty if it did not fit.
    std::vector<QRectF> linkedNote(std::string_view words, const QStringList& links, const QFont& font);
    void pill(std::string_view words, const QFont& font, Tone tone);
    /// Each in its colour: "1 create 2 update" if that fits, or else "+1 ~2".
    void actionCounts(const ActionCounts& counts, const QFont& font);

private:
    std::vector<Range> hitsIn(const QString& text) const;

    QPainter& m_painter;
    QRectF m_area;
    QStringList m_searchWords;
};

} // namespace plandiff::ui
