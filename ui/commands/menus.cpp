#include "ui/commands/menus.h"

#include "ui/dialogs/about.h"
#include "ui/dialogs/help.h"
#include "ui/panes/progress_pane.h"
#include "ui/panes/search_box.h"
#include "ui/support/resize_watch.h"
#include "ui/support/strings.h"

#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace plandiff::ui {
namespace {

QMenu& addMenu(const Workspace& workspace, std::string_view title) {
    return *workspace.window.menuBar()->addMenu(toQt(title));
}

} // namespace

Menus::Menus(const Workspace& workspace, Theme& theme)
    : Commands(workspace), m_fileMenu(addMenu(workspace, "&File")), m_editMenu(addMenu(workspace, "&Edit")),
      m_viewMenu(addMenu(workspace, "&View")), m_goMenu(addMenu(workspace, "&Go")),
      m_reviewMenu(addMenu(workspace, "&Review")),
      m_search(new SearchBox(workspace.page.model(), workspace.page.view())), m_open(workspace, m_fileMenu),
      m_export(workspace, m_fileMenu), m_copy(workspace, m_editMenu), m_view(workspace, theme, m_viewMenu),
      m_filter(workspace, m_viewMenu), m_go(workspace, *m_search, m_goMenu), m_units(workspace, m_goMenu),
      m_review(workspace, m_open, m_reviewMenu) {
    QMainWindow& window = workspace.window;
    m_fileMenu.addSeparator();
    addCancelCommand();
    add(m_fileMenu, {"quit", "&Quit", "Ctrl+Q"}, [&window] { window.close(); });
    m_editMenu.addSeparator();
    m_open.addPasteCommands(m_editMenu);
    QMenu& help = addMenu(workspace, "&Help");
    add(help, {"help", "&Keys and Legend", "F1"}, [&window] { showHelp(window); });
    add(help, {"about", "&About plandiff"}, [&window] { showAbout(window); });
    addToolBar();
}

void Menus::addCancelCommand() {
    Controller& controller = workspace().controller;
    QAction* cancel = add(m_fileMenu, {"cancel", "C&ancel Loading or Exporting", "Esc"}, [this, &controller] {
        controller.cancel();
        m_export.jobs().cancel();
        workspace().say(tr("Cancelled"));
    });
    cancel->setEnabled(false);
    const auto addProgress = [&](const JobRunner& jobs, const QString& activity) {
        workspace().window.statusBar()->addPermanentWidget(new ProgressPane(jobs, activity, *cancel));
        connect(&jobs, &JobRunner::busyChanged, this, [this, cancel, &controller] {
            cancel->setEnabled(controller.jobs().isBusy() || m_export.jobs().isBusy());
        });
    };
    addProgress(controller.jobs(), tr("Loading"));
    addProgress(m_export.jobs(), tr("Exporting"));
}

void Menus::addToolBar() {
    QMainWindow& window = workspace().window;
    QToolBar* bar = window.addToolBar(tr("Tool bar"));
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setContentsMargins(4, 1, 4, 1);
    bar->toggleViewAction()->setVisible(false);
    const auto addButton = [&](std::string_view name, Qt::ToolButtonStyle style) {
        auto* action = window.findChild<QAction*>(toQt(name));
        bar->addAction(action);
        auto* button = qobject_cast<QToolButton*>(bar->widgetForAction(action));
        button->setToolButtonStyle(style);
        return button;
    };
    std::vector<QToolButton*> labelled;
    for (const std::string_view name : {"openLeft", "openRight", "swap", "reload"}) {
        labelled.push_back(addButton(name, Qt::ToolButtonTextBesideIcon));
    }
    bar->addSeparator();
    for (const std::string_view name : {"viewDifferences", "viewLeft", "viewRight"}) {
        addButton(name, Qt::ToolButtonTextOnly)->setObjectName(toQt(concat(name, "Button")));
    }
    bar->addSeparator();
    for (const std::string_view name : {"previousDifference", "nextDifference", "nextCallout"}) {
        addButton(name, Qt::ToolButtonIconOnly);
    }
    bar->addSeparator();
    bar->addWidget(m_search);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    QToolButton* exportButton = addButton("export", Qt::ToolButtonTextBesideIcon);
    connect(exportButton, &QToolButton::clicked, exportButton, &QToolButton::showMenu);
    labelled.push_back(exportButton);
    // In a narrow window the labels would push the search box out of sight.
    new ResizeWatch(window, *bar, [&window, labelled] {
        constexpr int lettersOfFullBar = 150;
        const bool hasRoom = window.width() >= lettersOfFullBar * window.fontMetrics().averageCharWidth();
        for (QToolButton* button : labelled) {
            button->setToolButtonStyle(hasRoom ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        }
    });
}

} // namespace plandiff::ui
