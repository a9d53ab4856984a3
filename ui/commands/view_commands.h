// The View menu: what the tree shows, the pane under it, and the theme.
#pragma once

#include "ui/commands/workspace.h"
#include "ui/theme/theme.h"

namespace plandiff::ui {

class ViewCommands : public Commands {
public:
    ViewCommands(const Workspace& workspace, Theme& theme, QMenu& menu);

private:
    void addFilterCommands(QMenu& menu);
    void addPaneCommands(QMenu& menu);
    void addThemeMenu(QMenu& menu, Theme& theme);
};

} // namespace plandiff::ui
