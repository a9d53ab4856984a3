#include "ui/dialogs/conversion_dialog.h"

#include "ui/dialogs/file_dialog.h"
#include "ui/support/strings.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace plandiff::ui {

ConversionDialog::ConversionDialog(const Source& plan, const Conversion& suggested,
                                   const std::vector<std::string>& installedTools, QWidget* parent)
    : QDialog(parent), m_planPath(shownPath(plan.path.empty() ? plan.name : plan.path.string())),
      m_suggestedFolder(suggested.folder), m_tool(new QComboBox), m_folder(new QLineEdit(shownPath(suggested.folder))),
      m_command(wrappingLabel()), m_problem(wrappingLabel()), m_hasInstalledTool(!installedTools.empty()) {
    setWindowTitle(tr("Convert a Saved Plan"));
    setAttribute(Qt::WA_DeleteOnClose);
    QLabel* title = wrappingLabel(shownPath(std::filesystem::path(plan.name).filename()) + tr(" is a saved plan"));
    title->setFont(boldFont(font(), 1.2));
    m_tool->setObjectName(toQt("tool"));
    m_tool->setEditable(true);
    m_tool->setCompleter(nullptr);
    for (const std::string& tool : installedTools) {
        m_tool->addItem(toQt(tool));
    }
    m_tool->setCurrentText(toQt(suggested.tool));
    m_folder->setObjectName(toQt("folder"));
    m_folder->setAccessibleName(tr("Folder"));
    m_command->setObjectName(toQt("command"));
    m_command->setFont(codeFont(font()));
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* browseButton = new QPushButton(tr("&Browse…"));
    browseButton->setAutoDefault(false);
    auto* folderRow = new QHBoxLayout;
    folderRow->addWidget(m_folder);
    folderRow->addWidget(browseButton);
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
    form->addRow(tr("Folder:"), folderRow);
    form->addRow(tr("Command:"), m_command);
    form->addRow(m_problem);
    form->addRow(buttons);
    m_run->setDefault(true);

    connect(m_tool, &QComboBox::currentTextChanged, this, &ConversionDialog::refresh);
    connect(m_folder, &QLineEdit::textChanged, this, &ConversionDialog::refresh);
    connect(browseButton, &QPushButton::clicked, this, &ConversionDialog::browse);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
    resize(600, heightForWidth(600));
}

Conversion ConversionDialog::conversion() const {
    // Untouched, the folder keeps its bytes even if they are not UTF-8.
    const bool isUntouched = m_folder->text() == shownPath(m_suggestedFolder);
    return {m_tool->currentText().trimmed().toStdString(), isUntouched ? m_suggestedFolder : toPath(m_folder->text())};
}

void ConversionDialog::browse() {
    askForPaths(*this,
                {.title = tr("The Initialised Folder"), .mode = QFileDialog::Directory, .start = m_folder->text()},
                [this](const QStringList& paths) { m_folder->setText(paths.front()); });
}

void ConversionDialog::refresh() {
    const Conversion chosen = conversion();
    std::error_code ignored;
    const bool hasFolder = is_directory(chosen.folder, ignored);
    m_command->setText(toQt(concat(chosen.tool, " show -json ")) + m_planPath);
    m_run->setEnabled(hasFolder && !chosen.tool.empty());
    if (!hasFolder) {
        m_problem->setText(tr("There is no such folder."));
    } else if (!m_hasInstalledTool) {
        m_problem->setText(tr("Neither terraform nor tofu is on PATH. Enter the full path of one."));
    } else {
        m_problem->clear();
    }
}

} // namespace plandiff::ui
