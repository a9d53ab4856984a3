// The answer in one sentence, whatever qualifies it, and how far the review has come.
#pragma once

#include "ui/state/open_pair.h"
#include "ui/state/viewed_marks.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

namespace plandiff::ui {

class VerdictBanner : public Strip {
public:
    explicit VerdictBanner(const ViewedMarks& viewed, QWidget* parent = nullptr);

    /// `comparison` has a report.
    void setOpenPair(const OpenPair& openPair);

private:
    IconLabel* m_icon;
    QLabel* m_headline;
    QLabel* m_notices;
};

} // namespace plandiff::ui
