// Asks before a saved plan is converted, since `show -json` starts the folder's provider programs.
#pragma once

#include "ui/state/services.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace plandiff::ui {

class ConversionDialog : public QDialog {
    Q_OBJECT

public:
    /// One or two plans. `secondFolder` is suggested for the second.
    ConversionDialog(const std::vector<Source>& plans, const Conversion& suggested,
                     const std::filesystem::path& secondFolder, const std::vector<std::string>& installedTools,
                     QWidget* parent);

    Conversion conversion(std::size_t plan) const;

private:
    struct PlanFields {
        QString path;
        std::filesystem::path suggestedFolder;
        QLineEdit* folder = nullptr;
    };

    QLayout* addFolderField(const Source& plan, const std::filesystem::path& suggested);
    void refresh();

    std::vector<PlanFields> m_plans;
    QComboBox* m_tool;

    QLabel* m_command;
    QLabel* m_problem;
    QPushButton* m_run = nullptr;
    bool m_hasInstalledTool;
};

} // namespace plandiff::ui
