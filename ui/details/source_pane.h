// The configuration file that the selected row comes from, as each saved plan holds it.
#pragma once

#include "ui/state/open_pair.h"
#include "ui/support/job_runner.h"

#include <QWidget>

class QLabel;

namespace plandiff::ui {

class LinesView;

class SourcePane : public QWidget {
    Q_OBJECT

public:
    explicit SourcePane(QWidget* parent = nullptr);

    /// `place` is as `sourcePlaceOf` gives it. Nothing is read until the pane is in view.
    void setPlace(OpenPairPtr openPair, std::string place);
    const JobRunner& jobs() const { return m_jobs; }
    LinesView& lines() { return *m_lines; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void say(const QString& words);

    OpenPairPtr m_openPair;
    std::string m_place;
    QLabel* m_caption;
    LinesView* m_lines;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
