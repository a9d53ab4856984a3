// Labels that never take their text for markup.
#pragma once

#include "ui/theme/colours.h"

#include <QLabel>

class QToolButton;

namespace plandiff::ui {

QLabel* plainLabel(const QString& text = {}, QPalette::ColorRole role = QPalette::WindowText);
/// Wraps, and never forces its window to be wider.
QLabel* wrappingLabel(const QString& text = {}, QPalette::ColorRole role = QPalette::WindowText);
/// A flat button with an icon alone; `name` is its tooltip and accessible name.
QToolButton* iconButton(std::string_view iconName, const QString& name);

/// One line that elides to its width.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Qt::TextElideMode mode, QPalette::ColorRole role = QPalette::WindowText);

    /// Shown instead of the text where that does not fit.
    void setShortText(const QString& text) { m_shortText = text; }
    /// Makes it shorten whenever `other` does, so that the two read alike.
    void shortenWith(const ElidedLabel& other) { m_peer = &other; }
    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool fits() const { return isHidden() || fontMetrics().horizontalAdvance(text()) <= width(); }

    Qt::TextElideMode m_mode;
    const ElidedLabel* m_peer = this;
    QString m_shortText;
};

/// A plan's action counts, each in its colour.
class CountsLabel : public QLabel {
public:
    void setCounts(const ActionCounts& counts);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ActionCounts m_counts;
};

class IconLabel : public QWidget {
public:
    explicit IconLabel(int side, Look look = {Tone::Muted, "info"});

    void setLook(Look look);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Look m_look;
};

} // namespace plandiff::ui
