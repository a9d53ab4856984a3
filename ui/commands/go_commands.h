// The Go menu: searching, and stepping through the tree.
#pragma once

#include "ui/commands/workspace.h"

class QLineEdit;

namespace plandiff::ui {

class GoCommands : public Commands {
public:
    GoCommands(const Workspace& workspace, QLineEdit& search, QMenu& menu);

private:
    void addSteps(QMenu& menu, Stop stop, const CommandText& next, const CommandText& previous);
};

} // namespace plandiff::ui
