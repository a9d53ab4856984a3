// Checks the open plans or folders against a receipt, and again whenever others are opened.
#pragma once

#include "core/gate/receipt_needs.h"
#include "ui/state/controller.h"
#include "ui/widgets/labels.h"

#include <QDialog>

class QLineEdit;

namespace plandiff::ui {

class KeyField;

class ReceiptDialog : public QDialog {
    Q_OBJECT

public:
    ReceiptDialog(const Controller& controller, Source receipt, QWidget* parent);

private:
    struct Line {
        IconLabel* icon = nullptr;
        QLabel* text = nullptr;
    };

    /// What the user has yet to give. Empty if the check can run.
    QString whatIsMissing() const;
    void check();

    const Controller& m_controller;
    Source m_receipt;
    ReceiptNeeds m_needs;
    QLineEdit* m_source;
    KeyField* m_key;
    PerSide<Line> m_lines;
    QLabel* m_remark;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
