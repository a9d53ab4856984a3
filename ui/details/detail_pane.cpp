#include "ui/details/detail_pane.h"

#include "ui/details/row_details.h"
#include "ui/details/secret_view.h"
#include "ui/support/strings.h"

#include <QBoxLayout>
#include <QEvent>
#include <QStackedLayout>
#include <QTextEdit>

namespace plandiff::ui {

DetailPane::DetailPane(QWidget* parent)
    : QWidget(parent), m_text(new QTextEdit), m_secret(new SecretView), m_pages(new QStackedLayout(this)),
      m_buttons(new QWidget(this)), m_reveal(new Chip({Tone::Amber, "reveal"})),
      m_jump(new Chip({Tone::Purple, "jump"})), m_complete(new Chip({Tone::Accent, "down"})) {
    m_text->setObjectName(toQt("details"));
    m_text->setAccessibleName(tr("Details of the selected row"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setAcceptDrops(false);
    m_text->setTabChangesFocus(true);
    m_pages->addWidget(m_text);
    m_pages->addWidget(m_secret);
    setFocusProxy(m_text);

    m_reveal->setObjectName(toQt("revealChip"));
    m_jump->setObjectName(toQt("jumpChip"));
    m_jump->setText(tr("Go to the element"));
    m_complete->setObjectName(toQt("completeChip"));
    m_complete->setText(tr("Shortened: show all"));
    auto* buttons = new QHBoxLayout(m_buttons);
    buttons->setContentsMargins(0, 2, 10, 3);
    buttons->addStrut(m_jump->sizeHint().height());
    for (Chip* chip : {m_complete, m_jump, m_reveal}) {
        buttons->addWidget(chip);
    }

    m_refreshSoon.setSingleShot(true);
    connect(&m_refreshSoon, &QTimer::timeout, this, &DetailPane::refresh);
    connect(m_reveal, &Chip::clicked, this, &DetailPane::toggleRevealed);
    connect(m_jump, &Chip::clicked, this, &DetailPane::jumpWanted);
    connect(m_complete, &Chip::clicked, this, [this] {
        m_isComplete = true;
        refresh();
    });
}

void DetailPane::setRow(const Row* row) {
    m_row = row;
    m_isRevealed = false;
    m_isComplete = false;
    m_secret->setDocument(nullptr);
    m_refreshSoon.start();
}

void DetailPane::toggleRevealed() {
    m_isRevealed = !m_isRevealed && m_row != nullptr && m_row->reveal;
    refresh();
}

bool DetailPane::copySelection() {
    const bool hasSelection = m_text->hasFocus() && m_text->textCursor().hasSelection();
    if (hasSelection) {
        m_text->copy();
    }
    return hasSelection;
}

void DetailPane::refresh() {
    if (!isVisible()) {
        return;
    }
    auto document = std::make_unique<QTextDocument>();
    document->setDefaultFont(font());
    DocumentWriter writer(*document, m_isComplete);
    if (m_row == nullptr) {
        writer.text("Select a row to see it in full.", DocumentWriter::Style::Muted);
    } else {
        writeDetails(writer, *m_row, m_isRevealed ? m_row->reveal() : m_row->cells);
    }
    m_complete->setVisible(writer.hasCut());
    m_jump->setVisible(m_row != nullptr && m_row->advice && !m_row->advice->targetId.empty());
    m_reveal->setVisible(m_row != nullptr && m_row->reveal);
    m_reveal->setText(m_isRevealed ? tr("Hide the secret") : tr("Reveal on screen"));
    m_reveal->updateGeometry();

    if (m_isRevealed) {
        m_secret->setDocument(std::move(document));
        m_pages->setCurrentWidget(m_secret);
        return;
    }
    m_secret->setDocument(nullptr);
    m_pages->setCurrentWidget(m_text);
    // The editor frees only the document that it made itself.
    const std::unique_ptr<QTextDocument> previous(
        m_text->findChild<QTextDocument*>(QString(), Qt::FindDirectChildrenOnly));
    document->setParent(m_text);
    m_text->setDocument(document.release());
}

void DetailPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        m_refreshSoon.start();
    }
}

void DetailPane::showEvent(QShowEvent* /*event*/) {
    m_refreshSoon.start();
}

void DetailPane::hideEvent(QHideEvent* /*event*/) {
    setRow(m_row);
    for (Chip* chip : {m_complete, m_jump, m_reveal}) {
        chip->hide();
    }
}

} // namespace plandiff::ui
