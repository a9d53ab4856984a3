#include "ui/commands/open_commands.h"

#include "ui/dialogs/file_dialog.h"
#include "ui/dialogs/fingerprint_dialog.h"
#include "ui/state/examples.h"
#include "ui/support/strings.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

#include <fmt/format.h>

namespace plandiff::ui {

OpenCommands::OpenCommands(const Workspace& workspace, QMenu& fileMenu) : Commands(workspace) {
    Controller& controller = workspace.controller;
    add(fileMenu, {"openLeft", "Open &Left…", "Ctrl+O", "left"}, [this] {
        browse(Side::Left);
    })->setIconText(tr("Open left"));
    add(fileMenu, {"openRight", "Open &Right…", "Ctrl+Shift+O", "right"}, [this] {
        browse(Side::Right);
    })->setIconText(tr("Open right"));
    add(fileMenu, {"openFolders", "Open Two F&olders…", "Ctrl+Alt+O"}, [this] { browseForFolder(Side::Left); });
    addLibraryMenus(fileMenu);
    fileMenu.addSeparator();
    addSchemaCommands(fileMenu);

    fileMenu.addSeparator();
    needsReport(add(fileMenu, {"swap", "&Swap Sides", "Ctrl+T", "swap"}, [&controller] {
        controller.swap();
    }))->setIconText(tr("Swap"));
    needs(add(fileMenu, {"reload", "Reloa&d", "F5; Ctrl+R", "reload"}, [&controller] { controller.reload(); }),
          [](const OpenPair& openPair) { return !openPair.files().empty() || openPair.folders; });
    addOption(fileMenu, {"reloadOnChange", "Reload &When a File Changes"}, Setting::ReloadOnChange, true,
              [&controller](bool isOn) { controller.setReloadsOnChange(isOn); });
    needsReport(add(fileMenu, {"closePlans", "&Close Plans", "Ctrl+W"}, [&controller] { controller.close(); }));
}

void OpenCommands::addLibraryMenus(QMenu& fileMenu) {
    QMenu* recent = fileMenu.addMenu(tr("Recent &Pairs"));
    recent->setObjectName(toQt("recentMenu"));
    recent->setToolTipsVisible(true);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(*recent); });
    QMenu* exampleMenu = fileMenu.addMenu(tr("E&xamples"));
    for (const Example& example : examples) {
        add(*exampleMenu, {concat("example-", example.id), example.title},
            [this, &example] { take(requestFor(example)); });
    }
}

void OpenCommands::addSchemaCommands(QMenu& fileMenu) {
    const auto use = [this](const std::filesystem::path& path) {
        take(Request{.schema = SchemaInput{.path = path}, .purpose = Purpose::Rearrange});
    };
    add(fileMenu, {"openSchema", "Use a Provider Sc&hema…"}, [this, use] {
        askForFiles(Side::Right, tr("Open the Output of providers schema -json"), false,
                    [use](const QStringList& paths) { use(toPath(paths.front())); });
    });
    needs(add(fileMenu, {"removeSchema", "Stop &Using the Schema"}, [use] { use({}); }),
          [](const OpenPair& openPair) { return openPair.schema.schema != nullptr; });
}

void OpenCommands::addPasteCommands(QMenu& editMenu) {
    add(editMenu, {"paste", "&Paste", "Ctrl+V"}, [this] { pasteAnything(); });
    add(editMenu, {"pasteLeft", "Paste as the Left Plan", "Ctrl+Shift+V"},
        [this] { paste(Side::Left, QGuiApplication::clipboard()->text()); });
    add(editMenu, {"pasteRight", "Paste as the Right Plan", "Ctrl+Alt+V"},
        [this] { paste(Side::Right, QGuiApplication::clipboard()->text()); });
}

void OpenCommands::fillRecentMenu(QMenu& menu) {
    menu.clear();
    const std::vector<PathPair> pairs = workspace().settings.recentPairs();
    for (const PathPair& pair : pairs) {
        QAction* action = menu.addAction(withoutMnemonics(pairTitle(distinctNames(pair))), this,
                                         [this, pair] { take(workspace().settings.requestForRecent(pair)); });
        action->setToolTip(plainToolTip(shownPath(pair.left) + u'\n' + shownPath(pair.right)));
    }
    menu.addSeparator();
    add(menu, {"clearRecent", "&Clear the List"}, [this] {
        workspace().settings.clearRecentPairs();
    })->setEnabled(!pairs.empty());
}

void OpenCommands::browse(Side side) {
    askForFiles(side, side == Side::Left ? tr("Open the Left Plan") : tr("Open the Right Plan"), true,
                [this, side](const QStringList& paths) { take(offerOfFiles(paths, side)); });
}

void OpenCommands::browseForFolder(Side side, const std::filesystem::path& left) {
    askForPaths(workspace().window,
                {.title = toQt(concat("Open the ", capitalized(nameOf(side)), " Folder")),
                 .mode = QFileDialog::Directory,
                 .start = left.empty() ? workspace().startFolder(side) : QFileInfo(left).absolutePath()},
                [this, side, left](const QStringList& paths) {
                    if (side == Side::Left) {
                        browseForFolder(Side::Right, toPath(paths.front()));
                    } else {
                        take(requestFor(PathPair{left, toPath(paths.front())}));
                    }
                });
}

// Saved plans have no fixed suffix, so every file is listed.
void OpenCommands::askForFiles(Side side, const QString& title, bool takesMany,
                               std::function<void(const QStringList&)> chosen) {
    askForPaths(workspace().window,
                {.title = title,
                 .mode = takesMany ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile,
                 .start = workspace().startFolder(side),
                 .nameFilter = tr("All files (*);;JSON (*.json *.json.gz)")},
                [this, chosen = std::move(chosen)](const QStringList& paths) {
                    workspace().settings.set(Setting::Folder, QFileInfo(paths.front()).absolutePath());
                    chosen(paths);
                });
}

void OpenCommands::take(const Offer& offer) {
    if (const auto* declined = std::get_if<Declined>(&offer)) {
        workspace().messages.showHint(declined->reason, declined->advice);
    } else {
        workspace().controller.open(std::get<Request>(offer));
    }
}

void OpenCommands::paste(Side side, const QString& text) {
    const QMimeData nothing;
    const QMimeData* offered = QGuiApplication::clipboard()->mimeData();
    take(offerOf(offered != nullptr ? *offered : nothing, text, side, fmt::format("clipboard ({})", nameOf(side))));
}

void OpenCommands::pasteAnything() {
    const QString text = QGuiApplication::clipboard()->text();
    if (isFingerprint(text)) {
        (new FingerprintDialog(workspace().controller, &workspace().window))->open();
    } else {
        paste(workspace().controller.openPair()->inputs.left.plan ? Side::Right : Side::Left, text);
    }
}

} // namespace plandiff::ui
