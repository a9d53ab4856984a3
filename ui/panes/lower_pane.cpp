#include "ui/panes/lower_pane.h"

#include "ui/support/strings.h"
#include "ui/theme/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace plandiff::ui {

LowerPane::LowerPane(QWidget* parent)
    : QWidget(parent), m_details(new DetailPane), m_charts(new ChartsPane), m_bar(new Strip), m_tabs(new QTabBar),
      m_toggle(iconButton("down", tr("Show or hide this pane"))), m_pages(new QStackedWidget) {
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setAccessibleName(tr("What to show of the selected row"));
    for (const auto& [title, page] : {std::pair<QString, QWidget*>{tr("Details"), m_details},
                                      {tr("Why"), m_why},
                                      {tr("Source"), m_source},
                                      {tr("Chart"), m_charts}}) {
        m_tabs->addTab(title);
        m_pages->addWidget(page);
    }
    m_dock = iconButton("dock", tr("Move this pane beside the tree, or under it"));
    m_dock->setObjectName(toQt("dockButton"));
    m_toggle->setObjectName(toQt("lowerToggle"));

    auto* bar = new QHBoxLayout(m_bar);
    bar->setContentsMargins(0, 0, 6, 0);
    bar->addWidget(m_tabs, 0, Qt::AlignBottom);
    bar->addStretch();
    bar->addWidget(m_details->buttons());
    bar->addWidget(m_dock);
    bar->addWidget(m_toggle);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_pages, 1);

    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::tabBarClicked, this,
            [this](int tab) { setOpen(!isOpen() || tab != m_tabs->currentIndex()); });
    connect(m_toggle, &QToolButton::clicked, this, [this] { setOpen(!isOpen()); });
}

void LowerPane::setBeside(bool isBeside) {
    if (isBeside) {
        static_cast<QBoxLayout*>(layout())->insertWidget(1, m_details->buttons(), 0, Qt::AlignRight);
    } else {
        static_cast<QBoxLayout*>(m_bar->layout())->insertWidget(2, m_details->buttons());
    }
}

bool LowerPane::isOpen() const {
    return !m_pages->isHidden();
}

void LowerPane::setOpen(bool open) {
    if (open == isOpen()) {
        return;
    }
    m_pages->setHidden(!open);
    m_toggle->setIcon(icon(open ? "down" : "up", Tone::Muted));
    setMaximumHeight(open ? QWIDGETSIZE_MAX : m_bar->sizeHint().height());
    emit openChanged(open);
}

void LowerPane::present(QWidget& page) {
    m_tabs->setCurrentIndex(m_pages->indexOf(&page));
    setOpen(true);
}

} // namespace plandiff::ui
