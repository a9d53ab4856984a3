// Every way to get plans into the window: dialogs, recent pairs, examples, the clipboard and drops.
#pragma once

#include "ui/commands/offered_data.h"
#include "ui/commands/workspace.h"

namespace plandiff::ui {

class OpenCommands : public Commands {
public:
    OpenCommands(const Workspace& workspace, QMenu& fileMenu);

    void addPasteCommands(QMenu& editMenu);
    void browse(Side side);
    void take(const Offer& offer);
    void askForFiles(Side side, const QString& title, bool takesMany, std::function<void(const QStringList&)> chosen);

private:
    void addLibraryMenus(QMenu& fileMenu);
    void addSchemaCommands(QMenu& fileMenu);

    void browseForFolder(Side side, const std::filesystem::path& left = {});
    void fillRecentMenu(QMenu& menu);

    void paste(Side side, const QString& text);
    void pasteAnything();
};

} // namespace plandiff::ui
