// Errors and hints, inside the window so that they block nothing.
#pragma once

#include "core/base/error.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

#include <functional>

class QPushButton;

namespace plandiff::ui {

class MessageBar : public Strip {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    /// Each replaces the message before. `afterword` says what has become of the view.
    void showErrors(const std::vector<Error>& errors, const QString& afterword = {});
    void showHint(const QString& title, const QString& body);
    /// Adds a button to the message that is showing.
    void offer(const QString& label, std::function<void()> act);
    void dismiss();

private:
    void present(Look look, const QString& title, const QString& body);

    IconLabel* m_icon;
    QLabel* m_title;
    QLabel* m_body;
    QPushButton* m_offer;
    std::function<void()> m_act;
};

} // namespace plandiff::ui
