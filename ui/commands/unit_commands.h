// Going into the units of two folders, between them, and back.
#pragma once

#include "ui/commands/workspace.h"

namespace plandiff::ui {

class UnitCommands : public Commands {
public:
    UnitCommands(const Workspace& workspace, QMenu& goMenu);

private:
    void step(Direction direction, bool wantsUnviewed);
};

} // namespace plandiff::ui
