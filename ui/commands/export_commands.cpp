#include "ui/commands/export_commands.h"

#include "ui/dialogs/file_dialog.h"
#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QMenu>

#include <QClipboard>
#include <QGuiApplication>
#include <fmt/format.h>

namespace plandiff::ui {

ExportCommands::ExportCommands(const Workspace& workspace, QMenu& fileMenu) : Commands(workspace) {
    QMenu* menu = fileMenu.addMenu(icon("export"), tr("&Export"));
    needsReport(menu->menuAction())->setObjectName(toQt("export"));
    for (const ExportFormat& format : exportFormats) {
        const std::string_view otherKeys = format.format ? "" : "Ctrl+P";
        QAction* action = add(*menu,
                              {concat("export-", format.suffix), fmt::format("&{}…", format.name),
                               format.format == Format::Html ? "Ctrl+E" : otherKeys},
                              [this, &format] { askWhere(format); });
        needsReport(action);
    }
    needsReport(add(*menu, {"copyReport", "&Copy the Report as Markdown", "Ctrl+Shift+M", "copy"}, [this] {
        if (isFree()) {
            m_exporter.renderMarkdown(this->workspace().controller.openPair(), choices());
        }
    }));
    connect(&m_exporter, &Exporter::rendered, this, [this](const QString& text) {
        QGuiApplication::clipboard()->setText(text);
        this->workspace().say(tr("Copied the report as Markdown"));
    });
    menu->addSeparator();
    addOption(*menu, {"withoutValues", "Leave Out All &Values"}, Setting::ExportWithoutValues, false,
              [this](bool isOn) { m_hidesValues = isOn; });

    addOption(*menu, {"withNotes", "Include My Decision, Flags and &Notes"}, Setting::ExportRemarks, false,
              [this](bool isOn) { m_hasRemarks = isOn; });

    connect(&m_exporter, &Exporter::written, this, [this](const std::filesystem::path& target) {
        this->workspace().say(tr("Exported to ") + shownPath(target));
    });
    connect(&jobs(), &JobRunner::failed, this, [this](const Error& error) {
        this->workspace().messages.showErrors({error}, tr("No report was written."));
    });
}

ExportChoices ExportCommands::choices() const {
    workspace().page.noteBar().commit();
    return {m_hidesValues, m_hasRemarks ? asNotices(workspace().page.model().marks().outcome()) : Notes()};
}

bool ExportCommands::isFree() {
    // A second export would cancel the first.
    if (jobs().isBusy()) {
        workspace().say(tr("Wait for the export that is running, or cancel it"));
    }
    return !jobs().isBusy();
}

void ExportCommands::askWhere(const ExportFormat& format) {
    if (!isFree()) {
        return;
    }
    askForPaths(workspace().window,
                {.title = toQt(concat("Export as ", format.name, m_hidesValues ? " Without Values" : "")),
                 .mode = QFileDialog::AnyFile,
                 .start = workspace().startFolder(Side::Right),
                 .nameFilter = toQt(fmt::format("{} (*.{})", format.name, format.suffix)),
                 .suggestedName = toQt(concat("plandiff-report.", format.suffix))},
                [this, &format](const QStringList& paths) {
                    m_exporter.write(workspace().controller.openPair(), format.format, choices(),
                                     toPath(paths.front()));
                });
}

} // namespace plandiff::ui
