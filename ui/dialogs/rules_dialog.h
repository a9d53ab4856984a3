// The expected differences of the rules file in use, to edit or remove, and drafts of further ones.
#pragma once

#include "ui/state/controller.h"

#include <QDialog>

class QLabel;
class QTreeWidget;

namespace plandiff::ui {

class RulesDialog : public QDialog {
    Q_OBJECT

public:
    /// `newFile` is suggested for the first rule, while no rules file is in use.
    RulesDialog(Controller& controller, std::filesystem::path newFile, QWidget* parent);

private:
    void fill();
    void enableButtons();
    void draft();
    void edit();
    void remove();
    void use(const std::filesystem::path& file);
    /// Into `m_rules`, or -1.
    int current() const;

    Controller& m_controller;
    std::filesystem::path m_newFile;
    std::vector<Rule> m_drafts;
    std::vector<Rule> m_rules; ///< those of the file, and then the drafts that it lacks
    int m_storedCount = 0;
    QTreeWidget* m_list;
    QLabel* m_file;
    QLabel* m_remark;
    QPushButton* m_edit = nullptr;
    QPushButton* m_remove = nullptr;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
