// The parts of a window that its commands act on.
#pragma once

#include "ui/panes/comparison_page.h"
#include "ui/panes/message_bar.h"
#include "ui/state/controller.h"
#include "ui/state/settings.h"

#include <QMainWindow>

namespace plandiff::ui {

/// All of these outlive the commands.
struct Workspace {
    QMainWindow& window;
    Controller& controller;
    Settings& settings;
    ComparisonPage& page;
    MessageBar& messages;

    /// In the status bar, for a few seconds.
    void say(const QString& text) const;
    /// For a file dialog: beside that side's plan, or else the other's, or else the last file chosen.
    QString startFolder(Side side) const;
};

struct CommandText {
    std::string_view name; ///< the action's object name
    std::string_view text;
    std::string_view keys; ///< shortcuts, apart by "; "
    std::string_view icon;
};

/// A set of related menu commands.
class Commands : public QObject {
public:
    explicit Commands(const Workspace& workspace) : m_workspace(workspace) {}

protected:
    const Workspace& workspace() const { return m_workspace; }

    QAction* add(QMenu& menu, const CommandText& text, std::function<void()> run);
    /// A checkable command that is remembered. `apply` is called at once, and on each change.
    QAction* addOption(QMenu& menu, const CommandText& text, Setting setting, bool fallback,
                       const std::function<void(bool)>& apply);
    /// Enables `action` only while a plan is open.
    QAction* needsReport(QAction* action);
    /// Enables it only on a row for which it applies, and offers it in that row's context menu.
    QAction* needsRow(QAction* action, const std::function<bool(const Row&)>& applies);
    QAction* needs(QAction* action, std::function<bool(const OpenPair&)> condition);

private:
    Workspace m_workspace;
};

} // namespace plandiff::ui
