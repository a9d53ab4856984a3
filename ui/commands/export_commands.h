// The Export menu.
#pragma once

#include "ui/commands/workspace.h"
#include "ui/export/exporter.h"

namespace plandiff::ui {

class ExportCommands : public Commands {
public:
    ExportCommands(const Workspace& workspace, QMenu& fileMenu);

    JobRunner& jobs() { return m_exporter.jobs(); }

private:
    bool isFree();
    ExportChoices choices() const;
    void askWhere(const ExportFormat& format);

    bool m_hidesValues = false;
    bool m_hasRemarks = false;
    Exporter m_exporter;
};

} // namespace plandiff::ui
