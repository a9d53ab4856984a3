#include "ui/commands/filter_commands.h"

#include "ui/models/row_text.h"
#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QMenu>
#include <fmt/format.h>

namespace plandiff::ui {

FilterCommands::FilterCommands(const Workspace& workspace, QMenu& viewMenu) : Commands(workspace) {
    OutlineModel& model = workspace.page.model();
    viewMenu.addSeparator();
    addGroupCommands(*viewMenu.addMenu(tr("&Groups")));

    QMenu& menu = *viewMenu.addMenu(icon("filter"), tr("&Filter"));
    menu.setObjectName(toQt("filterMenu"));
    needsReport(menu.menuAction());
    workspace.page.filterBar().setMenu(menu);
    addFacet(menu, {"onlyDestroyed", "Only What Is &Destroyed", "Ctrl+6"}, {Facet::Kind::Destroyed});
    addFacet(menu, {"onlyLeft", "Only in the &Left Plan", "Ctrl+7"}, {Facet::Kind::OnOneSide, "left"});
    addFacet(menu, {"onlyRight", "Only in the &Right Plan", "Ctrl+8"}, {Facet::Kind::OnOneSide, "right"});
    menu.addSeparator();
    for (const Action action :
         {Action::Create, Action::Update, Action::Replace, Action::Delete, Action::Forget, Action::Read}) {
        addFacet(menu, {concat("only-", nameOf(action)), concat("Only ", capitalized(nameOf(action)))},
                 {Facet::Kind::Action, std::string(nameOf(action))});
    }
    menu.addSeparator();
    addRowFacet(menu, {"onlyType", "Only Resources of This &Type"}, Facet::Kind::Type);
    addRowFacet(menu, {"onlyModule", "Only This &Module"}, Facet::Kind::Module);
    menu.addSeparator();
    addSwitch(menu, {"searchDifferences", "&Search Only Differences", "Ctrl+Shift+F"}, &Filter::searchesOnlyDifferences,
              [&model] {
                  Filter filter = model.filter();
                  filter.searchesOnlyDifferences = !filter.searchesOnlyDifferences;
                  model.setFilter(filter);
              });
    needsReport(add(viewMenu, {"showAll", "Show &All Rows", "Ctrl+0"}, [&model] { model.showAllRows(); }));
}

void FilterCommands::addGroupCommands(QMenu& menu) {
    const std::map<Group, std::string_view> keys{{Group::Callouts, "Ctrl+1"},  {Group::Changes, "Ctrl+2"},
                                                 {Group::Context, "Ctrl+3"},   {Group::Order, "Ctrl+4"},
                                                 {Group::Unchanged, "Ctrl+5"}, {Group::Expected, "Ctrl+9"}};
    for (const Group group : allGroups) {
        addSwitch(
            menu,
            {concat("show-", lookOf(group).icon), concat("Show ", titleOf(group)),
             keys.contains(group) ? keys.at(group) : ""},
            [group](const Filter& filter) { return !filter.hiddenGroups.contains(group); },
            [this, group] { workspace().page.filterBar().toggle(group); });
    }
}

void FilterCommands::addFacet(QMenu& menu, const CommandText& text, const Facet& facet) {
    QAction* action = addSwitch(
        menu, text, [facet](const Filter& filter) { return filter.facet == facet; },
        [this, facet] { workspace().page.model().toggleFacet(facet); });
    if (facet.kind == Facet::Kind::OnOneSide) {
        needs(action, [](const OpenPair& openPair) { return openPair.isPair() || openPair.folders; });
    }
}

void FilterCommands::addRowFacet(QMenu& menu, const CommandText& text, Facet::Kind kind) {
    ComparisonPage& page = workspace().page;
    const auto applies = [](const Row& row) { return isResource(row); };
    needsRow(add(menu, text,
                 [&page, kind] {
                     const Row& row = *page.view().currentRow();
                     page.model().toggleFacet({kind, kind == Facet::Kind::Type ? row.type : row.module});
                 }),
             applies);
}

QAction* FilterCommands::addSwitch(QMenu& menu, const CommandText& text, std::function<bool(const Filter&)> isOn,
                                   std::function<void()> toggle) {
    const OutlineModel& model = workspace().page.model();
    QAction* action = needsReport(add(menu, text, std::move(toggle)));
    action->setCheckable(true);
    action->setChecked(isOn(model.filter()));
    connect(&model, &OutlineModel::filterChanged, action,
            [&model, action, isOn = std::move(isOn)] { action->setChecked(isOn(model.filter())); });
    return action;
}

} // namespace plandiff::ui
