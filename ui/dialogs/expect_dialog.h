// Asks for the reason and the scope of a rule, and shows what it would cover.
#pragma once

#include "ui/state/open_pair.h"
#include "ui/support/job_runner.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace plandiff::ui {

class ExpectDialog : public QDialog {
    Q_OBJECT

public:
    /// `file` is where the rule goes, unless the user names another. With `isStored`, it takes the place of `draft`
    /// there.
    ExpectDialog(OpenPairPtr openPair, const Rule& draft, bool isStored, const std::filesystem::path& file,
                 QWidget* parent);

    /// Closes only if the rule could be written.
    void accept() override;

signals:
    void added(const std::filesystem::path& file);

private:
    Rule rule() const;
    void preview();
    void enableAdding();

    OpenPairPtr m_openPair;
    std::optional<Rule> m_stored;
    QComboBox* m_address;
    QLineEdit* m_path;
    QLineEdit* m_like;
    QLineEdit* m_until;
    QLineEdit* m_reason;
    QLineEdit* m_file;
    QLabel* m_summary;
    QListWidget* m_covered;
    QPushButton* m_add = nullptr;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
