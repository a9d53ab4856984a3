#include "ui/details/secret_view.h"

#include "ui/theme/colours.h"

#include <QPainter>
#include <QScrollBar>

namespace plandiff::ui {

SecretView::SecretView(QWidget* parent) : QAbstractScrollArea(parent) {
    setAccessibleName(tr("A revealed secret, on screen only"));
    setFrameShape(QFrame::NoFrame);
    verticalScrollBar()->setSingleStep(fontMetrics().height());
}

void SecretView::setDocument(std::unique_ptr<QTextDocument> document) {
    m_document = std::move(document);
    layOut();
    viewport()->update();
}

void SecretView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), tint(Tone::Amber, 0.08F));
    if (m_document) {
        const int top = verticalScrollBar()->value();
        painter.translate(0, -top);
        m_document->drawContents(&painter, viewport()->rect().translated(0, top));
    }
}

void SecretView::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void SecretView::layOut() {
    if (m_document) {
        m_document->setTextWidth(viewport()->width());
        verticalScrollBar()->setPageStep(viewport()->height());
        verticalScrollBar()->setRange(0, static_cast<int>(m_document->size().height()) - viewport()->height());
    }
}

} // namespace plandiff::ui
