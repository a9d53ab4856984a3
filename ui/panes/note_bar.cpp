#include "ui/panes/note_bar.h"

#include "ui/support/strings.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace plandiff::ui {

NoteBar::NoteBar(ReviewMarks& marks)
    : m_marks(marks), m_flag(new Chip({Tone::Purple, "flag"})), m_place(new ElidedLabel(Qt::ElideMiddle)),
      m_text(new QLineEdit), m_stale(plainLabel(tr("The difference has changed since"))) {
    setObjectName(toQt("noteBar"));
    setTone(Tone::Purple);
    m_flag->setObjectName(toQt("flagChip"));
    m_place->setMaximumWidth(340);
    m_text->setObjectName(toQt("noteText"));
    m_text->setAccessibleName(tr("Note"));
    m_text->setPlaceholderText(tr("A note for the summary of your review"));
    m_text->setAcceptDrops(false);
    m_text->setMinimumWidth(120);
    m_text->installEventFilter(this);
    m_stale->setObjectName(toQt("staleNote"));
    m_stale->setFont(boldFont(font()));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 10, 5);
    layout->addWidget(m_flag);
    layout->addWidget(m_place);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_stale);
    m_commitSoon.setSingleShot(true);
    m_commitSoon.setInterval(std::chrono::milliseconds(500));
    connect(&m_commitSoon, &QTimer::timeout, this, [this] { m_marks.store(StoredRemark(*m_draft)); });
    connect(m_text, &QLineEdit::textEdited, this, [this](const QString& text) {
        if (m_draft) {
            m_draft->text = text.trimmed().toStdString();
            m_commitSoon.start();
        }
    });
    connect(m_flag, &Chip::clicked, this, &NoteBar::toggleFlag);
    connect(&marks, &ReviewMarks::changed, this, &NoteBar::refresh);
    hide();
}

void NoteBar::commit() {
    if (m_commitSoon.isActive()) {
        m_commitSoon.stop();
        m_marks.store(StoredRemark(*m_draft));
    }
}

void NoteBar::setRow(const Row* row) {
    m_row = row;
    commit();
    refresh();
}

void NoteBar::refresh() {
    if (m_commitSoon.isActive()) {
        return;
    }
    m_draft = m_row != nullptr ? m_marks.draftFor(*m_row) : std::nullopt;
    emit rowChanged();
    // While the plans are read again there is no row for a moment, and whoever is typing keeps the keyboard.
    if (!m_draft) {
        setVisible(m_text->hasFocus());
        return;
    }
    const Row& holder = *m_marks.index().holderOf(*m_row);
    const std::optional<RowRemark> remark = m_marks.remarkOn(holder);
    m_flag->setText(m_draft->isFlagged ? tr("Flagged") : tr("Flag"));
    m_flag->updateGeometry();
    m_place->setText(toQt(placeInWords(holder)));
    if (m_text->text().trimmed() != toQt(m_draft->text)) {
        m_text->setText(toQt(m_draft->text));
    }
    m_stale->setVisible(remark && remark->isStale);
    setVisible(remark || m_text->hasFocus());
}

void NoteBar::toggleFlag() {
    if (m_draft) {
        m_draft->isFlagged = !m_draft->isFlagged;
        m_commitSoon.stop();
        m_marks.store(StoredRemark(*m_draft));
    }
}

void NoteBar::edit() {
    show();
    m_text->setFocus();
}

bool NoteBar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        commit();
    } else if (event->type() == QEvent::KeyPress) {
        if (const int key = static_cast<QKeyEvent*>(event)->key();
            key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape) {
            emit finished();
            refresh();
            return true;
        }
    }
    return Strip::eventFilter(watched, event);
}

} // namespace plandiff::ui
