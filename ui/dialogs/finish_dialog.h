// The end of a review: what is at stake, flagged and not viewed, the decision, and a summary to paste.
#pragma once

#include "ui/state/gate.h"
#include "ui/state/review_marks.h"
#include "ui/state/settings.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QStackedLayout;
class QTreeWidget;

namespace plandiff::ui {

class KeyField;

class FinishDialog : public QDialog {
    Q_OBJECT

public:
    /// `folder` is where a receipt is suggested to go.
    FinishDialog(OpenPairPtr openPair, ReviewMarks& marks, Settings& settings, QString folder, QWidget* parent);

    /// The plans were read again, so what this shows is no longer what the window does.
    void outdate();

signals:
    void rowWanted(const std::string& id);

private:
    QWidget* makeQuestion();
    QWidget* makeSummary();
    void fillList();
    bool canApprove() const;
    void enableButtons();
    GateChoices choices() const;
    void approve();
    void save(const GateResult& result, const std::filesystem::path& target);
    void conclude(ReviewOutcome::Decision decision, const QString& remark);

    OpenPairPtr m_openPair;
    ReviewMarks& m_marks;
    Settings& m_settings;
    QString m_folder;
    bool m_isOutdated = false;
    QStackedLayout* m_pages;
    QTreeWidget* m_list;
    QPlainTextEdit* m_comment;
    QLineEdit* m_source;
    QComboBox* m_scheme;
    KeyField* m_key;
    QLabel* m_problem;
    QPushButton* m_approve = nullptr;
    QPushButton* m_decline = nullptr;
    QLabel* m_result;
    QPlainTextEdit* m_summary;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
