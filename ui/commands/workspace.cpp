#include "ui/commands/workspace.h"

#include "ui/commands/shortcuts.h"
#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QFileInfo>
#include <QMenu>
#include <QStatusBar>

namespace plandiff::ui {

void Workspace::say(const QString& text) const {
    constexpr int milliseconds = 6000;
    window.statusBar()->showMessage(text, milliseconds);
}

QString Workspace::startFolder(Side side) const {
    if (const OpenFolders* folders = controller.openPair()->openFolders()) {
        return QFileInfo((folders->paths[side] / "").parent_path()).absolutePath();
    }
    for (const Side each : {side, opposite(side)}) {
        if (const std::filesystem::path& path = controller.openPair()->inputs[each].path; !path.empty()) {
            return QFileInfo(path).absolutePath();
        }
    }
    return settings.value(Setting::Folder).toString();
}

QAction* Commands::add(QMenu& menu, const CommandText& text, std::function<void()> run) {
    QAction* action = menu.addAction(toQt(text.text));
    action->setObjectName(toQt(text.name));
    if (!text.keys.empty()) {
        action->setShortcuts(shortcutsOn(QOperatingSystemVersion::currentType(), text.name,
                                         QKeySequence::listFromString(toQt(text.keys))));
        action->setToolTip(
            toQt("%1 (%2)").arg(action->toolTip().remove(u'…'), action->shortcut().toString(QKeySequence::NativeText)));
    }
    if (!text.icon.empty()) {
        action->setIcon(icon(text.icon));
    }
    if (run) {
        connect(action, &QAction::triggered, this, std::move(run));
    }
    return action;
}

QAction* Commands::addOption(QMenu& menu, const CommandText& text, Setting setting, bool fallback,
                             const std::function<void(bool)>& apply) {
    QAction* action = add(menu, text, nullptr);
    action->setCheckable(true);
    action->setChecked(m_workspace.settings.value(setting, fallback).toBool());
    apply(action->isChecked());
    connect(action, &QAction::toggled, this, [this, setting, apply](bool isOn) {
        m_workspace.settings.set(setting, isOn);
        apply(isOn);
    });
    return action;
}

QAction* Commands::needsReport(QAction* action) {
    return needs(action, [](const OpenPair& openPair) { return openPair.report.has_value(); });
}

QAction* Commands::needsRow(QAction* action, const std::function<bool(const Row&)>& applies) {
    DiffView& view = m_workspace.page.view();
    action->setEnabled(false);
    connect(&view, &DiffView::currentRowChanged, action, [&view, action, applies] {
        action->setEnabled(view.currentRow() != nullptr && applies(*view.currentRow()));
    });
    view.addRowAction(action, applies);
    return action;
}

QAction* Commands::needs(QAction* action, std::function<bool(const OpenPair&)> condition) {
    const auto refresh = [this, action, condition = std::move(condition)] {
        action->setEnabled(condition(*m_workspace.controller.openPair()));
    };
    refresh();
    connect(&m_workspace.controller, &Controller::changed, this, refresh);
    return action;
}

} // namespace plandiff::ui
