// The window until it has two plans: where to drop them, how to make them, and examples.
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

    void setOpenPair(const OpenPair& openPair);
    void setRecentPairs(const std::vector<PathPair>& pairs);

signals:
    void fileWanted(plandiff::Side side);
    void requested(const plandiff::ui::Request& request);

private:
    void addZones(QBoxLayout& column);
    void addExamples(QBoxLayout& column);
    void addRecentPairs(QBoxLayout& column);

    PerSide<Card*> m_zones;
    QWidget* m_recentTitle = nullptr;
    std::array<Card*, 3> m_recentCards{};
    std::vector<PathPair> m_recentPairs;
};

} // namespace plandiff::ui
