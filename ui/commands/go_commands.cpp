#include "ui/commands/go_commands.h"

#include <QLineEdit>
#include <QMenu>

namespace plandiff::ui {

GoCommands::GoCommands(const Workspace& workspace, QLineEdit& search, QMenu& menu) : Commands(workspace) {
    DiffView& view = workspace.page.view();
    addSteps(menu, Stop::Difference, {"nextDifference", "&Next Difference", "Alt+Down", "down"},
             {"previousDifference", "&Previous Difference", "Alt+Up", "up"});
    menu.addSeparator();
    addSteps(menu, Stop::Callout, {"nextCallout", "Next &Callout", "F8", "callout"},
             {"previousCallout", "Previous C&allout", "Shift+F8"});
    QAction* jump =
        add(menu, {"jump", "Go to the Callout's &Element", "Ctrl+J", "jump"}, [&view] { view.jumpToTarget(); });
    jump->setEnabled(false);
    connect(&view, &DiffView::currentRowChanged, jump, [&view, jump] {
        const Row* row = view.currentRow();
        jump->setEnabled(row != nullptr && row->advice && !row->advice->targetId.empty());
    });
    menu.addSeparator();
    QAction* find = needsReport(add(menu, {"find", "&Search", "Ctrl+F", "search"}, [&search] {
        search.setFocus();
        search.selectAll();
    }));
    search.setEnabled(false);
    connect(find, &QAction::enabledChanged, &search, &QWidget::setEnabled);
    addSteps(menu, Stop::Match, {"nextMatch", "Next &Match", "F3"}, {"previousMatch", "Previous Ma&tch", "Shift+F3"});
    connect(&view, &DiffView::stepped, this, [this](const QString& position) { this->workspace().say(position); });
}

void GoCommands::addSteps(QMenu& menu, Stop stop, const CommandText& next, const CommandText& previous) {
    ComparisonPage& page = workspace().page;
    for (const Direction direction : {Direction::Forward, Direction::Backward}) {
        QAction* action = add(menu, direction == Direction::Forward ? next : previous,
                              [&page, stop, direction] { page.view().step(stop, direction); });
        action->setEnabled(false);
        connect(&page.model(), &OutlineModel::modelReset, action,
                [&page, action, stop] { action->setEnabled(!stopsOf(page.model().outline(), stop).empty()); });
    }
}

} // namespace plandiff::ui
