// Copying from the selected rows and the fingerprints. The text comes from masked rows, revealed or not.
#pragma once

#include "ui/commands/workspace.h"

namespace plandiff::ui {

class CopyCommands : public Commands {
public:
    CopyCommands(const Workspace& workspace, QMenu& editMenu);

private:
    using RowText = std::function<std::string(const Row&)>;

    void addRowCommand(QMenu& menu, const CommandText& text, std::string_view what, const RowText& textOf,
                       const RowText& textAmongMany);
    void copyRows(std::vector<int> nodes, const RowText& textOf, bool holdsChildren);
    void copyTargets();
    void addFingerprintCommands(QMenu& menu);
    void copyFingerprint(Side side);
    void copy(std::string_view text, std::string_view what);

    JobRunner m_jobs;
};

} // namespace plandiff::ui
