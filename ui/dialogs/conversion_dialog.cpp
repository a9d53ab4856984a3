#include "ui/dialogs/conversion_dialog.h"

#include "core/platform/files.h"
#include "ui/dialogs/file_dialog.h"
#include "ui/support/strings.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace plandiff::ui {

ConversionDialog::ConversionDialog(const std::vector<Source>& plans, const Conversion& suggested,
                                   const std::filesystem::path& secondFolder,
                                   const std::vector<std::string>& installedTools, QWidget* parent)
    : QDialog(parent), m_tool(new QComboBox), m_command(wrappingLabel()), m_problem(wrappingLabel()),
      m_hasInstalledTool(!installedTools.empty()) {
    setWindowTitle(tr("Convert a Saved Plan"));
    setAttribute(Qt::WA_DeleteOnClose);
    QLabel* title = wrappingLabel(plans.size() > 1 ? tr("Convert both saved plans")
                                                   : tr("Convert ") + shownFileName(plans.front().name));
    title->setFont(boldFont(font(), 1.2));
    m_tool->setObjectName(toQt("tool"));
    m_tool->setEditable(true);
    m_tool->setCompleter(nullptr);
    for (const std::string& tool : installedTools) {
        m_tool->addItem(toQt(tool));
    }
    m_tool->setCurrentText(toQt(suggested.tool));

    m_command->setObjectName(toQt("command"));
    m_command->setFont(codeFont(font()));
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_run = buttons->addButton(tr("&Run the Command"), QDialogButtonBox::AcceptRole);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(18, 16, 18, 14);
    form->setVerticalSpacing(10);
    form->addRow(title);
    form->addRow(wrappingLabel(tr("Only the tool and version that wrote it can read it, in the initialised folder. "
                                  "The command starts that folder's provider programs, so run it only in a folder "
                                  "that you trust. Its output is not written to disk.")));
    form->addRow(tr("&Tool:"), m_tool);
    form->addRow(plans.size() > 1 ? tr("Left folder:") : tr("Folder:"),
                 addFolderField(plans.front(), suggested.folder));
    if (plans.size() > 1) {
        form->addRow(tr("Right folder:"), addFolderField(plans.back(), secondFolder));
    }
    form->addRow(tr("Command:"), m_command);
    form->addRow(m_problem);
    form->addRow(buttons);
    m_run->setDefault(true);

    connect(m_tool, &QComboBox::currentTextChanged, this, &ConversionDialog::refresh);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
    resize(600, heightForWidth(600));
}

QLayout* ConversionDialog::addFolderField(const Source& plan, const std::filesystem::path& suggested) {
    auto* folder = new QLineEdit(shownPath(suggested));
    folder->setObjectName(toQt(m_plans.empty() ? "folder" : "secondFolder"));
    folder->setAccessibleName(tr("Folder"));
    std::error_code ignored;
    m_plans.push_back({shownPath(plan.path.empty() ? platform::pathFrom(plan.name) : absolute(plan.path, ignored)),
                       suggested, folder});
    auto* browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    connect(folder, &QLineEdit::textChanged, this, &ConversionDialog::refresh);
    connect(browse, &QPushButton::clicked, this, [this, folder] {
        askForPaths(*this,
                    {.title = tr("The Initialised Folder"), .mode = QFileDialog::Directory, .start = folder->text()},
                    [folder](const QStringList& paths) { folder->setText(paths.front()); });
    });
    auto* row = new QHBoxLayout;
    row->addWidget(folder);
    row->addWidget(browse);
    return row;
}

Conversion ConversionDialog::conversion(std::size_t plan) const {
    const auto& [path, suggested, folder] = m_plans.at(plan);
    // Untouched, the folder keeps its bytes even if they are not UTF-8.
    return {m_tool->currentText().trimmed().toStdString(),
            folder->text() == shownPath(suggested) ? suggested : toPath(folder->text())};
}

void ConversionDialog::refresh() {
    bool hasFolder = true;
    QStringList commands;
    for (std::size_t i = 0; i < m_plans.size(); ++i) {
        std::error_code ignored;
        hasFolder = hasFolder && is_directory(conversion(i).folder, ignored);
        commands << toQt(concat(conversion(i).tool, " show -json ")) + m_plans[i].path;
    }
    m_command->setText(commands.join(u'\n'));
    m_run->setEnabled(hasFolder && !conversion(0).tool.empty());
    if (!hasFolder) {
        m_problem->setText(tr("There is no such folder."));
    } else if (!m_hasInstalledTool) {
        m_problem->setText(tr("Neither terraform nor tofu is on PATH. Enter the full path of one."));
    } else {
        m_problem->clear();
    }
}

} // namespace plandiff::ui
