// Puts the commands into the menu bar, the tool bar and the status bar.
#pragma once

#include "ui/commands/copy_commands.h"
#include "ui/commands/export_commands.h"
#include "ui/commands/filter_commands.h"
#include "ui/commands/go_commands.h"
#include "ui/commands/open_commands.h"
#include "ui/commands/review_commands.h"
#include "ui/commands/unit_commands.h"
#include "ui/commands/view_commands.h"

namespace plandiff::ui {

class Menus : public Commands {
public:
    Menus(const Workspace& workspace, Theme& theme);

    OpenCommands& openCommands() { return m_open; }

private:
    void addCancelCommand();
    void addToolBar();

    QMenu& m_fileMenu;
    QMenu& m_editMenu;
    QMenu& m_viewMenu;
    QMenu& m_goMenu;
    QMenu& m_reviewMenu;
    QLineEdit* m_search;
    OpenCommands m_open;
    ExportCommands m_export;
    CopyCommands m_copy;
    ViewCommands m_view;
    FilterCommands m_filter;

    GoCommands m_go;
    UnitCommands m_units;
    ReviewCommands m_review;
};

} // namespace plandiff::ui
