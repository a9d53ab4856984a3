// The way from a root cause to the selected row, as a line of steps. A click on a step goes to its row.
#pragma once

#include "core/review/report.h"

#include <QListWidget>
#include <QTimer>

namespace plandiff::ui {

class WhyPane : public QListWidget {
    Q_OBJECT

public:
    explicit WhyPane(QWidget* parent = nullptr);

    /// Either may be null. They must live until the next call.
    void setRow(const Report* report, const Row* row);

signals:
    void rowWanted(const std::string& id);

protected:
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    const Report* m_report = nullptr;
    const Row* m_row = nullptr;
    QTimer m_refreshSoon;
};

} // namespace plandiff::ui
