#include "ui/commands/unit_commands.h"

#include "ui/state/folder_overview.h"

#include <QMenu>

namespace plandiff::ui {

UnitCommands::UnitCommands(const Workspace& workspace, QMenu& goMenu) : Commands(workspace) {
    const auto isUnit = [](const OpenPair& openPair) { return openPair.overview != nullptr; };
    Controller& controller = workspace.controller;
    goMenu.addSeparator();
    QAction* back = needs(
        add(goMenu, {"back", "&Back to All Units", "Alt+Left"}, [&controller] { controller.showOverview(); }), isUnit);
    needs(add(goMenu, {"nextUnit", "Next Un&it", "Ctrl+PgDown"}, [this] { step(Direction::Forward, false); }), isUnit);
    needs(add(goMenu, {"previousUnit", "Previ&ous Unit", "Ctrl+PgUp"}, [this] { step(Direction::Backward, false); }),
          isUnit);
    connect(&workspace.page.offerBar().back(), &Chip::clicked, back, &QAction::trigger);
    connect(&workspace.page.view(), &DiffView::ranOut, this, &UnitCommands::step);
    connect(&workspace.page, &ComparisonPage::unitWanted, this, [this, &controller](const std::string& name) {
        if (const OpenFolders* folders = controller.openPair()->openFolders();
            folders != nullptr && !folders->isComplete) {
            this->workspace().say(tr("A unit opens once all are compared, since another may know a secret in it"));
        }
        controller.openUnit(name);
    });
}

void UnitCommands::step(Direction direction, bool wantsUnviewed) {
    const OpenPairPtr openPair = workspace().controller.openPair();
    std::vector<std::string> names =
        openPair->overview ? unitsToReview(*openPair->overview) : std::vector<std::string>();
    if (direction == Direction::Backward) {
        std::ranges::reverse(names);
    }
    if (const auto own = std::ranges::find(names, openPair->unit); own != names.end()) {
        std::ranges::rotate(names, own + 1);
    }
    const auto next = std::ranges::find_if(names, [&](const std::string& name) {
        return !wantsUnviewed || !workspace().page.model().marks().isViewed(*openPair->openFolders(), name);
    });
    if (next == names.end()) {
        workspace().say(wantsUnviewed ? tr("Every unit is viewed") : tr("No unit differs"));
    } else {
        workspace().controller.openUnit(*next);
    }
}

} // namespace plandiff::ui
