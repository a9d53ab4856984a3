#include "ui/panes/progress_pane.h"

#include "ui/support/strings.h"
#include "ui/widgets/labels.h"

#include <QAction>
#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace plandiff::ui {

ProgressPane::ProgressPane(const JobRunner& jobs, const QString& activity, QAction& cancel) {
    setObjectName(activity.toLower());
    auto* stage = new ElidedLabel(Qt::ElideMiddle);
    stage->setMaximumWidth(400);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(activity);
    bar->setRange(0, 0);
    bar->setFixedSize(140, 12);
    auto* button = new QPushButton(tr("Cancel"));
    button->setMaximumHeight(fontMetrics().height() + 6);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 6, 0);
    layout->addWidget(stage);
    layout->addWidget(bar);
    layout->addWidget(button);

    // A job that ends at once should not flash.
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(120));
    connect(&m_delay, &QTimer::timeout, this, &QWidget::show);
    connect(button, &QPushButton::clicked, &cancel, &QAction::trigger);
    connect(&jobs, &JobRunner::stageChanged, stage,
            [stage](const QString& name) { stage->setText(toQt(capitalized(name.toStdString())) + u'…'); });
    connect(&jobs, &JobRunner::busyChanged, this, [this, stage, activity](bool busy) {
        stage->setText(activity + u'…');
        if (busy) {
            m_delay.start();
        } else {
            m_delay.stop();
            hide();
        }
    });
    hide();
}

} // namespace plandiff::ui
