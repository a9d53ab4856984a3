// Composes the panes and the commands around one controller.
#pragma once

#include "ui/state/controller.h"
#include "ui/state/settings.h"
#include "ui/theme/theme.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;

namespace plandiff::ui {

class ComparisonPage;
class LoadFeedback;
class Menus;
class WelcomePage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Services services);
    ~MainWindow() override;

    Controller& controller() { return m_controller; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void showComparison(Purpose purpose);
    void takeDrops();

    Settings m_settings;
    Theme m_theme;
    Controller m_controller;
    QStackedWidget* m_pages;
    WelcomePage* m_welcome;
    ComparisonPage* m_openPair;
    QLabel* m_schema;
    std::unique_ptr<LoadFeedback> m_feedback;
    std::unique_ptr<Menus> m_menus;
};

} // namespace plandiff::ui
