// The Go menu: searching, stepping through the tree, and ticking what is viewed.
#pragma once

#include "ui/commands/workspace.h"

class QLineEdit;

namespace plandiff::ui {

class GoCommands : public Commands {
public:
    GoCommands(const Workspace& workspace, QLineEdit& search, QMenu& menu);

private:
    void addViewedCommands(QMenu& menu);
    void addSteps(QMenu& menu, Stop stop, const CommandText& next, const CommandText& previous);
};

} // namespace plandiff::ui
