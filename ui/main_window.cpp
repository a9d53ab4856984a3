#include "ui/main_window.h"

#include "ui/commands/finder_files.h"
#include "ui/commands/load_feedback.h"
#include "ui/commands/menus.h"
#include "ui/panes/drop_target.h"
#include "ui/panes/welcome_page.h"
#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QBoxLayout>
#include <QDialog>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>

#include <QMimeData>
#include <fmt/format.h>

namespace plandiff::ui {

MainWindow::MainWindow(Services services)
    : m_theme(static_cast<ThemeChoice>(std::clamp(m_settings.value(Setting::Theme).toInt(), 0, 2))),
      m_controller(std::move(services)), m_pages(new QStackedWidget), m_welcome(new WelcomePage),
      m_openPair(new ComparisonPage(Settings::folder())), m_schema(plainLabel({}, QPalette::PlaceholderText)) {
    setWindowIcon(applicationIcon());
    auto* messages = new MessageBar;
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_openPair);
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(messages);
    layout->addWidget(m_pages, 1);

    const Workspace workspace{*this, m_controller, m_settings, *m_openPair, *messages};
    m_feedback = std::make_unique<LoadFeedback>(workspace);
    m_menus = std::make_unique<Menus>(workspace, m_theme);
    m_schema->setObjectName(toQt("schema"));
    statusBar()->addPermanentWidget(m_schema);
    statusBar()->setMinimumHeight(fontMetrics().height() + 12); // so that progress does not move the panes
    takeDrops();
    connect(&m_controller, &Controller::changed, this, &MainWindow::showComparison);
    connect(&m_settings, &Settings::recentPairsCleared, m_welcome, [this] { m_welcome->setRecentPairs({}); });
    connect(m_welcome, &WelcomePage::requested, &m_controller, &Controller::open);
    connect(m_welcome, &WelcomePage::recentWanted, this,
            [this](const PathPair& pair) { m_controller.open(m_settings.requestForRecent(pair)); });
    connect(m_welcome, &WelcomePage::fileWanted, &m_menus->openCommands(), &OpenCommands::browse);

    connect(m_openPair, &ComparisonPage::fileWanted, &m_menus->openCommands(), &OpenCommands::browse);

    if (!restoreGeometry(m_settings.value(Setting::Geometry).toByteArray())) {
        resize(QSize(1280, 820).boundedTo(screen()->availableSize()));
    }
    // The state has the direction that the pane had, which depends on whether it was open.
    const Qt::Orientation direction = m_openPair->splitter().orientation();
    m_openPair->splitter().restoreState(m_settings.value(Setting::Panes).toByteArray());
    m_openPair->splitter().setOrientation(direction);
    connect(&m_openPair->lowerPane(), &LowerPane::openChanged, this, [this](bool open) {
        if (m_openPair->isVisible()) {
            m_settings.set(Setting::LowerPane, open);
        }
    });
    showComparison(Purpose::Open);
}

MainWindow::~MainWindow() {
    // An open dialog refers to the controller.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::takeDrops() {
    connect(new FinderFiles(this), &FinderFiles::opened, this, [this](const QStringList& paths) {
        m_menus->openCommands().take(
            offerOfFiles(paths, m_controller.openPair()->inputs.left.plan ? Side::Right : Side::Left));
    });
    auto* target = new DropTarget(*centralWidget(),
                                  [this] { return m_openPair->isVisible() ? m_openPair->boundary() : width() / 2; });
    connect(target, &DropTarget::dropped, this, [this](const QMimeData& offered, Side side) {
        m_menus->openCommands().take(
            offerOf(offered, offered.text(), side, fmt::format("dropped text ({})", nameOf(side))));
    });
}

void MainWindow::showComparison(Purpose purpose) {
    const OpenPairPtr& openPair = m_controller.openPair();
    m_openPair->setOpenPair(openPair, purpose != Purpose::Open);
    if (openPair->report) {
        constexpr int leastHeightForBothPanes = 780;
        m_openPair->lowerPane().setOpen(m_settings
                                            .value(Setting::LowerPane, m_openPair->isVisible()
                                                                           ? m_openPair->lowerPane().isOpen()
                                                                           : height() >= leastHeightForBothPanes)
                                            .toBool());
        m_pages->setCurrentWidget(m_openPair);
    } else {

        m_welcome->setRecentPairs(m_settings.recentPairs());
        m_pages->setCurrentWidget(m_welcome);
    }
    if (openPair->report && (purpose == Purpose::Open || purpose == Purpose::Return)) {
        m_openPair->view().setFocus();
    }
    const SchemaPtr& schema = openPair->schema.schema;
    QStringList inUse;
    if (schema) {
        inUse << tr("Schema: ") + shownFileName(schema->name());
    }
    if (const RulesPtr& rules = openPair->rules.rules) {
        inUse << tr("Rules: ") + shownFileName(rules->name);
    }
    m_schema->setText(inUse.join(toQt("    ")));

    const PerSide<QString> titles = openPair->titles();
    QString title = titles == PerSide<QString>() ? toQt("plandiff") : pairTitle(titles) + toQt(" — plandiff");
    setWindowTitle(title.replace(toQt("[*]"), toQt("[*][*]"))); // one alone is Qt's placeholder for "modified"
}

void MainWindow::closeEvent(QCloseEvent* event) {
    m_controller.cancel();
    m_openPair->noteBar().commit();
    m_settings.set(Setting::Geometry, saveGeometry());
    m_settings.set(Setting::Panes, m_openPair->splitter().saveState());
    QMainWindow::closeEvent(event);
}

} // namespace plandiff::ui
