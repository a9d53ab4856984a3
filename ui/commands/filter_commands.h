// The commands that narrow the tree: by group, by what happens to a resource, and by what a search looks at.
#pragma once

#include "ui/commands/workspace.h"

namespace plandiff::ui {

class FilterCommands : public Commands {
public:
    FilterCommands(const Workspace& workspace, QMenu& viewMenu);

private:
    void addGroupCommands(QMenu& menu);
    void addFacet(QMenu& menu, const CommandText& text, const Facet& facet);
    void addRowFacet(QMenu& menu, const CommandText& text, Facet::Kind kind);
    /// A checkable command that shows, and changes, the model's filter.
    QAction* addSwitch(QMenu& menu, const CommandText& text, std::function<bool(const Filter&)> isOn,
                       std::function<void()> toggle);
};

} // namespace plandiff::ui
