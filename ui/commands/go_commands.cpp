#include "ui/commands/go_commands.h"

#include <QLineEdit>
#include <QMenu>

namespace plandiff::ui {

GoCommands::GoCommands(const Workspace& workspace, QLineEdit& search, QMenu& menu) : Commands(workspace) {
    DiffView& view = workspace.page.view();
    addSteps(menu, Stop::Difference, {"nextDifference", "&Next Difference", "Alt+Down", "down"},
             {"previousDifference", "&Previous Difference", "Alt+Up", "up"});
    menu.addSeparator();
    needsReport(
        add(menu, {"nextUnviewed", "Next &Unviewed", "F7"}, [&view] { view.stepToUnviewed(Direction::Forward); }));
    needsReport(add(menu, {"previousUnviewed", "Previous Unvie&wed", "Shift+F7"},
                    [&view] { view.stepToUnviewed(Direction::Backward); }));
    addSteps(menu, Stop::Risk, {"nextRisk", "Next at Sta&ke", "F6", "risk"},
             {"previousRisk", "Previous at Stake", "Shift+F6"});
    connect(&workspace.page.banner().stakes(), &Chip::clicked, &view, [&view] {
        view.step(Stop::Risk, Direction::Forward);
        view.setFocus();
    });
    menu.addSeparator();
    addSteps(menu, Stop::Callout, {"nextCallout", "Next &Callout", "F8", "callout"},
             {"previousCallout", "Previous C&allout", "Shift+F8"});
    ComparisonPage& page = workspace.page;
    QAction* jump = add(menu, {"jump", "Follow the &Link", "Ctrl+J", "jump"}, [&page, &view] {
        view.currentRow()->targetId.empty() ? page.follow(linksOf(*view.currentRow()).front()) : view.jumpToTarget();
    });
    needsRow(jump, [](const Row& row) { return !row.targetId.empty() || !linksOf(row).empty(); });
    connect(&page, &ComparisonPage::linkFailed, this,
            [this](const QString& name) { this->workspace().say(name + tr(" has no row in this view")); });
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
        QAction* action = add(menu, direction == Direction::Forward ? next : previous, [&page, stop, direction] {
            if (stop == Stop::Callout) {
                page.lowerPane().present(page.details()); // its advice is there
            }
            page.view().step(stop, direction);
        });
        action->setEnabled(false);
        connect(&page.model(), &OutlineModel::modelReset, action, [&page, action, stop] {
            const Outline& outline = page.model().outline();
            action->setEnabled(!stopsOf(outline, stop).empty() ||
                               (stop == Stop::Difference && outline.openPair && outline.openPair->overview));
        });
    }
}

} // namespace plandiff::ui
