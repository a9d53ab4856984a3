// The tree's header: each plan's name, tool, time, fingerprint and action counts. Its dividers size the columns.
#pragma once

#include "ui/state/open_pair.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

class QSplitter;

namespace plandiff::ui {

class PlanHeader : public Strip {
    Q_OBJECT

public:
    explicit PlanHeader(QWidget* parent = nullptr);

    /// `openPair` has a report. With `only`, the one column is that plan's.
    void setOpenPair(const OpenPair& openPair, std::optional<Side> only);
    /// Where each plan's column starts.
    PerSide<int> columns() const;

signals:
    void columnsChanged();
    void fingerprintWanted(plandiff::Side side);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Column {
        QWidget* widget = nullptr;
        ElidedLabel* name = nullptr;
        ElidedLabel* made = nullptr; ///< with which tool, and when
        ElidedLabel* fingerprint = nullptr;
        CountsLabel* actions = nullptr;
        QToolButton* copy = nullptr;
    };

    Column makeColumn(Side side);
    void shareWidth();

    QSplitter* m_splitter;
    ElidedLabel* m_title = new ElidedLabel(Qt::ElideRight);
    ElidedLabel* m_agreement;
    PerSide<Column> m_columns;
    std::optional<Side> m_only;
    bool m_isSizedByUser = false;
};

} // namespace plandiff::ui
