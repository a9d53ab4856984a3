#include "ui/commands/view_commands.h"

#include "ui/models/row_text.h"
#include "ui/support/strings.h"

#include <QActionGroup>
#include <QMenu>

#include <fmt/format.h>

namespace plandiff::ui {

ViewCommands::ViewCommands(const Workspace& workspace, Theme& theme, QMenu& menu) : Commands(workspace) {
    OutlineModel& model = workspace.page.model();
    addFilterCommands(menu);
    menu.addSeparator();
    addOption(menu, {"byModule", "Group by &Module", "Ctrl+G"}, Setting::GroupByModule, false,
              [&model](bool isOn) { model.setByModule(isOn); });
    needsReport(
        add(menu, {"expandAll", "&Expand All Differences", "Ctrl++; Ctrl+="}, [&model] { model.setAllOpen(true); }));
    needsReport(add(menu, {"collapseAll", "&Collapse All", "Ctrl+-"}, [&model] { model.setAllOpen(false); }));
    menu.addSeparator();
    addPaneCommands(menu);
    menu.addSeparator();
    addThemeMenu(menu, theme);
}

void ViewCommands::addFilterCommands(QMenu& menu) {
    ComparisonPage& page = workspace().page;
    for (int number = 1; const Group group : allGroups) {
        QAction* action =
            add(menu, {concat("show-", lookOf(group).icon), titleOf(group), fmt::format("Ctrl+{}", number++)},
                [&page, group] { page.filterBar().toggle(group); });
        action->setCheckable(true);
        action->setChecked(true);
        connect(&page.model(), &OutlineModel::filterChanged, needsReport(action),
                [&page, action, group] { action->setChecked(!page.model().filter().hiddenGroups.contains(group)); });
    }
    needsReport(add(menu, {"showAll", "Show &All Rows", "Ctrl+0"}, [&page] { page.model().setFilter({}); }));
}

void ViewCommands::addPaneCommands(QMenu& menu) {
    ComparisonPage& page = workspace().page;
    needsReport(add(menu, {"showTree", "T&ree", "Alt+1"}, [&page] { page.view().setFocus(); }));
    needsReport(add(menu, {"showDetails", "&Details", "Alt+2"}, [&page] { page.showPane(page.details()); }));
    needsReport(add(menu, {"showCharts", "C&harts", "Alt+3"}, [&page] { page.showPane(page.charts()); }));
    QAction* reveal = add(menu, {"reveal", "Re&veal or Hide the Secret", "Ctrl+Shift+R", "reveal"}, [&page] {
        page.showPane(page.details());
        page.view().setFocus();
        page.details().toggleRevealed();
    });
    reveal->setEnabled(false);
    page.view().addAction(reveal);
    connect(&page.view(), &DiffView::currentRowChanged, reveal, [&page, reveal] {
        const Row* row = page.view().currentRow();
        reveal->setEnabled(row != nullptr && row->reveal);
    });
}

void ViewCommands::addThemeMenu(QMenu& menu, Theme& theme) {
    // In the order of ThemeChoice.
    constexpr std::array<CommandText, 3> texts{
        {{"themeSystem", "Follow the &System"}, {"themeLight", "&Light"}, {"themeDark", "&Dark"}}};
    QMenu* themes = menu.addMenu(tr("&Theme"));
    auto* group = new QActionGroup(themes);
    for (int choice = 0; choice < static_cast<int>(texts.size()); ++choice) {
        QAction* action = add(*themes, texts.at(choice), [this, &theme, choice] {
            workspace().settings.set(Setting::Theme, choice);
            theme.choose(static_cast<ThemeChoice>(choice));
        });
        action->setCheckable(true);
        action->setChecked(choice == workspace().settings.value(Setting::Theme).toInt());
        group->addAction(action);
    }
}

} // namespace plandiff::ui
