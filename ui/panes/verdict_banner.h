// The answer in one sentence, and whatever qualifies it.
#pragma once

#include "ui/state/open_pair.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

namespace plandiff::ui {

class VerdictBanner : public Strip {
public:
    explicit VerdictBanner(QWidget* parent = nullptr);

    /// `comparison` has a report.
    void setOpenPair(const OpenPair& openPair);

private:
    IconLabel* m_icon;
    QLabel* m_headline;
    QLabel* m_notices;
};

} // namespace plandiff::ui
