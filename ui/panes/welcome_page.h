// The window until it has a plan: where to drop plans, how to make them, and examples.
#pragma once

#include "ui/state/examples.h"
#include "ui/state/settings.h"
#include "ui/widgets/card.h"

class QBoxLayout;

namespace plandiff::ui {

class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

    void setRecentPairs(const std::vector<PathPair>& pairs);

signals:
    void fileWanted(plandiff::Side side);
    void recentWanted(const plandiff::ui::PathPair& pair);
    void requested(const plandiff::ui::Request& request);

private:
    void addZones(QBoxLayout& column);
    void addExamples(QBoxLayout& column);
    void addRecentPairs(QBoxLayout& column);

    QWidget* m_recentTitle = nullptr;
    std::array<Card*, 4> m_recentCards{};
    std::vector<PathPair> m_recentPairs;
};

} // namespace plandiff::ui
