#include "ui/commands/go_commands.h"

#include <QLineEdit>
#include <QMenu>

namespace plandiff::ui {

GoCommands::GoCommands(const Workspace& workspace, QLineEdit& search, QMenu& menu) : Commands(workspace) {
    DiffView& view = workspace.page.view();
    addSteps(menu, Stop::Difference, {"nextDifference", "&Next Difference", "Alt+Down", "down"},
             {"previousDifference", "&Previous Difference", "Alt+Up", "up"});
    menu.addSeparator();
    addViewedCommands(menu);
    menu.addSeparator();
    addSteps(menu, Stop::Callout, {"nextCallout", "Next &Callout", "F8", "callout"},
             {"previousCallout", "Previous C&allout", "Shift+F8"});
    QAction* jump =
        add(menu, {"jump", "Go to the Callout's &Element", "Ctrl+J", "jump"}, [&view] { view.jumpToTarget(); });
    needsRow(jump, [](const Row& row) { return !row.targetId.empty(); });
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

void GoCommands::addViewedCommands(QMenu& menu) {
    DiffView& view = workspace().page.view();
    ViewedMarks& viewed = workspace().page.model().viewed();
    // The tree takes the key itself: as a shortcut it would not reach the buttons.
    needsRow(
        add(menu, {"toggleViewed", "Tick or Untick as &Viewed\tSpace", {}, "viewed"}, [&view] { view.toggleViewed(); }),
        [&view](const Row&) { return view.canTickCurrent(); });
    needsReport(
        add(menu, {"nextUnviewed", "Next &Unviewed", "F7"}, [&view] { view.stepToUnviewed(Direction::Forward); }));
    needsReport(add(menu, {"previousUnviewed", "Previous Unvie&wed", "Shift+F7"},
                    [&view] { view.stepToUnviewed(Direction::Backward); }));
    add(menu, {"forgetViewed", "&Forget All Viewed Ticks"}, [this, &viewed] {
        viewed.forgetAll();
        workspace().say(tr("Forgot what was viewed, in every pair"));
    });
    connect(&viewed, &ViewedMarks::notSaved, this, [this] {
        workspace().messages.showHint(tr("The viewed ticks could not be saved."),
                                      tr("Check that you can write to ") + Settings::folder());
    });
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
