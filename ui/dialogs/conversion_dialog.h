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
    ConversionDialog(const Source& plan, const Conversion& suggested, const std::vector<std::string>& installedTools,
                     QWidget* parent);

    Conversion conversion() const;

private:
    void browse();
    void refresh();

    QString m_planPath;
    std::filesystem::path m_suggestedFolder;
    QComboBox* m_tool;
    QLineEdit* m_folder;
    QLabel* m_command;
    QLabel* m_problem;
    QPushButton* m_run = nullptr;
    bool m_hasInstalledTool;
};

} // namespace plandiff::ui
