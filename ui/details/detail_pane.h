// The selected row in full, with what can be done about it.
#pragma once

#include "core/review/links.h"
#include "core/review/row.h"
#include "ui/support/job_runner.h"
#include "ui/widgets/chip.h"

#include <QTimer>

class QLabel;
class QStackedLayout;
class QTextEdit;

namespace plandiff::ui {

class LinesView;
class SecretView;

class DetailPane : public QWidget {
    Q_OBJECT

public:
    explicit DetailPane(QWidget* parent = nullptr);

    /// `row` must live until the next call. A revealed value is hidden again.
    void setRow(const Row* row, bool isOfOnePlan);
    void toggleRevealed();
    /// Copies the selected text, if the keyboard is here and there is some.
    bool copySelection();
    const JobRunner& jobs() const { return m_jobs; }
    /// For the owner to place beside the pane's tab.
    QWidget* buttons() const { return m_buttons; }

signals:
    void jumpWanted();
    void linkClicked(const plandiff::Link& link);

protected:
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void refreshChips();
    void showProse();
    void showLines(bool isOfValue);
    void showPage(QWidget* page);

    const Row* m_row = nullptr;
    bool m_isRevealed = false;
    bool m_isOfOnePlan = false;
    std::optional<bool> m_wantsValue; ///< rather than the whole resource
    QTimer m_refreshSoon;             ///< so that a held key writes only the row that it stops on
    QTextEdit* m_text;
    QLabel* m_caption;
    LinesView* m_lines;
    SecretView* m_secret;
    QStackedLayout* m_pages;
    QWidget* m_buttons;
    Chip* m_reveal;
    Chip* m_jump;
    Chip* m_extent;
    Chip* m_snippet = new Chip({Tone::Accent, "copy"});
    std::array<Chip*, 2> m_links{};
    JobRunner m_jobs;
};

} // namespace plandiff::ui
