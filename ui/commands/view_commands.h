// The View menu: how the tree is arranged, the pane under it, the size of text, and the theme.
#pragma once

#include "ui/commands/workspace.h"
#include "ui/theme/theme.h"

namespace plandiff::ui {

class ViewCommands : public Commands {
public:
    ViewCommands(const Workspace& workspace, Theme& theme, QMenu& menu);

private:
    void addViewSwitch(QMenu& menu);
    void addZoomCommands(QMenu& menu);
    void zoomTo(int step);
    void addPaneCommands(QMenu& menu);
    void addThemeMenu(QMenu& menu, Theme& theme);
};

} // namespace plandiff::ui
