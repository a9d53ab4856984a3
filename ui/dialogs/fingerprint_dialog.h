// Checks the open plans against a fingerprint that someone stored.
#pragma once

#include "ui/state/controller.h"
#include "ui/widgets/labels.h"

#include <QDialog>

class QLineEdit;

namespace plandiff::ui {

bool isFingerprint(const QString& text);

class FingerprintDialog : public QDialog {
    Q_OBJECT

public:
    /// Starts with the clipboard's text, if that is a fingerprint.
    FingerprintDialog(const Controller& controller, QWidget* parent);

private:
    struct Line {
        IconLabel* icon = nullptr;
        QLabel* text = nullptr;
    };

    void check();
    void showSide(Side side, Look look, const QString& words);

    const Controller& m_controller;
    QLineEdit* m_input;
    PerSide<Line> m_lines;
    QLabel* m_remark;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
