#include "ui/commands/view_commands.h"

#include "ui/models/row_text.h"
#include "ui/support/resize_watch.h"
#include "ui/support/strings.h"

#include <QActionGroup>
#include <QListView>
#include <QMenu>
#include <QToolButton>

#include <fmt/format.h>

namespace plandiff::ui {

ViewCommands::ViewCommands(const Workspace& workspace, Theme& theme, QMenu& menu) : Commands(workspace) {
    OutlineModel& model = workspace.page.model();
    DiffView& view = workspace.page.view();
    addViewSwitch(menu);

    menu.addSeparator();
    addOption(menu, {"byModule", "Group by &Module", "Ctrl+G"}, Setting::GroupByModule, false,
              [&model](bool isOn) { model.setByModule(isOn); });
    needsRow(add(menu, {"toggleUnchanged", "Show or Hide Its &Other Values", "Ctrl+.", "more"},
                 [&view] { view.toggleUnchanged(); }),
             [&view](const Row&) { return view.canToggleUnchanged(); });
    needsReport(
        add(menu, {"expandAll", "&Expand All Differences", "Ctrl+Right"}, [&model] { model.setAllOpen(true); }));
    needsReport(add(menu, {"collapseAll", "&Collapse All", "Ctrl+Left"}, [&model] { model.setAllOpen(false); }));
    menu.addSeparator();
    addPaneCommands(menu);
    menu.addSeparator();
    addZoomCommands(menu);
    addThemeMenu(menu, theme);
}

void ViewCommands::addViewSwitch(QMenu& menu) {
    OutlineModel& model = workspace().page.model();
    auto* group = new QActionGroup(&menu);
    for (const auto& [text, view] :
         {std::pair<CommandText, View>{{"viewDifferences", "Differences", "Alt+D"}, std::nullopt},
          {{"viewLeft", "Left plan", "Alt+A"}, Side::Left},
          {{"viewRight", "Right plan", "Alt+B"}, Side::Right}}) {
        QAction* action = group->addAction(add(menu, text, [&model, own = view] { model.setView(own); }));
        action->setCheckable(true);
        needs(action, [](const OpenPair& openPair) { return openPair.isPair(); });
        connect(&model, &OutlineModel::modelReset, action,
                [&model, action, own = view] { action->setChecked(model.view() == own); });
    }
}

void ViewCommands::addZoomCommands(QMenu& menu) {
    const auto current = [this] { return workspace().settings.value(Setting::Zoom).toInt(); };
    add(menu, {"zoomIn", "Zoom &In", "Ctrl++; Ctrl+="}, [this, current] { zoomTo(current() + 1); });
    add(menu, {"zoomOut", "Zoom &Out", "Ctrl+-"}, [this, current] { zoomTo(current() - 1); });
    add(menu, {"zoomReset", "&Normal Text Size", "Ctrl+Alt+0"}, [this] { zoomTo(0); });
    zoomTo(current());
}

void ViewCommands::zoomTo(int step) {
    step = std::clamp(step, -3, 10);
    workspace().settings.set(Setting::Zoom, step);
    const QFont font = scaledFont(workspace().window.font(), 1 + (0.1 * step));
    workspace().page.view().setFont(font);
    workspace().page.details().setFont(font);
    workspace().page.lowerPane().source().setFont(font);
    workspace().page.lowerPane().why().setFont(font);
}

void ViewCommands::addPaneCommands(QMenu& menu) {
    ComparisonPage& page = workspace().page;
    needsReport(add(menu, {"showTree", "T&ree", "Alt+1"}, [&page] { page.view().setFocus(); }));
    needsReport(add(menu, {"showDetails", "&Details", "Alt+2"}, [&page] { page.showPane(page.details()); }));
    needsReport(add(menu, {"showCharts", "C&hart", "Alt+3"}, [&page] { page.showPane(page.charts()); }));
    needsReport(add(menu, {"showWhy", "&Why", "Alt+4"}, [&page] { page.showPane(page.lowerPane().why()); }));
    needsReport(add(menu, {"showSource", "&Source", "Alt+5"}, [&page] { page.showPane(page.lowerPane().source()); }));
    QAction* sidebar = add(menu, {"sidebar", "Side&bar", "F9"}, nullptr);
    sidebar->setCheckable(true);
    page.sidebar().hide();
    connect(sidebar, &QAction::toggled, &page.sidebar(), &QWidget::setVisible);
    connect(sidebar, &QAction::triggered, this,
            [this](bool isOn) { workspace().settings.set(Setting::Sidebar, isOn); });
    const auto placeSidebar = [this, sidebar] {
        constexpr int leastWidth = 1200; // until the user chooses; in less, the tree needs the room
        const Breakdown& parts = workspace().controller.openPair()->breakdown;
        const bool isOfUse = workspace().window.width() >= leastWidth && parts.contains(Grouping::Type) &&
                             parts.at(Grouping::Type).front().differing > 0;
        sidebar->setChecked(workspace().settings.value(Setting::Sidebar, isOfUse).toBool());
    };
    connect(&workspace().controller, &Controller::changed, sidebar, placeSidebar);
    new ResizeWatch(workspace().window, *this, placeSidebar);
    QAction* dock = addOption(menu, {"docksRight", "Details on the Ri&ght", "Ctrl+Shift+D"}, Setting::DocksRight, false,
                              [&page](bool isOn) { page.setDocksRight(isOn); });
    connect(&page.lowerPane().dockButton(), &QToolButton::clicked, dock, [&page, dock] {
        dock->toggle();
        page.lowerPane().setOpen(true);
    });
    needsReport(add(menu, {"toggleLower", "Show or Hide the Detai&ls", "Ctrl+D"},
                    [&page] { page.lowerPane().setOpen(!page.lowerPane().isOpen()); }));
    QAction* reveal = add(menu, {"reveal", "Re&veal or Hide the Secret", "Ctrl+Shift+R", "reveal"}, [&page] {
        page.showPane(page.details());
        page.view().setFocus();
        page.details().toggleRevealed();
    });
    needsRow(reveal, [](const Row& row) { return static_cast<bool>(row.reveal); });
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
