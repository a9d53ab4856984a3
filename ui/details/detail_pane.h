// The selected row in full, with what can be done about it.
#pragma once

#include "core/present/row.h"
#include "ui/widgets/chip.h"

#include <QTimer>

class QStackedLayout;
class QTextEdit;

namespace plandiff::ui {

class SecretView;

class DetailPane : public QWidget {
    Q_OBJECT

public:
    explicit DetailPane(QWidget* parent = nullptr);

    /// `row` must live until the next call. A revealed value is hidden again.
    void setRow(const Row* row);
    void toggleRevealed();
    /// Copies the selected text, if the keyboard is here and there is some.
    bool copySelection();
    /// For the owner to place beside the pane's tab.
    QWidget* buttons() const { return m_buttons; }

signals:
    void jumpWanted();

protected:
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const Row* m_row = nullptr;
    bool m_isRevealed = false;
    bool m_isComplete = false;
    QTimer m_refreshSoon; ///< so that a held key writes only the row that it stops on
    QTextEdit* m_text;
    SecretView* m_secret;
    QStackedLayout* m_pages;
    QWidget* m_buttons;
    Chip* m_reveal;
    Chip* m_jump;
    Chip* m_complete;
};

} // namespace plandiff::ui
