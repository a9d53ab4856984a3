// In the status bar while a job runs: what it is doing, and a way to stop it.
#pragma once

#include "ui/support/job_runner.h"

#include <QTimer>
#include <QWidget>

namespace plandiff::ui {

class ProgressPane : public QWidget {
    Q_OBJECT

public:
    /// `activity` shows until the job names a stage.
    ProgressPane(const JobRunner& jobs, const QString& activity, QAction& cancel);

private:
    QTimer m_delay;
};

} // namespace plandiff::ui
