// The answer in one sentence, whatever qualifies it, and how far the review has come.
#pragma once

#include "ui/state/open_pair.h"
#include "ui/state/review_marks.h"
#include "ui/widgets/chip.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

class QBoxLayout;
class QPushButton;

namespace plandiff::ui {

class VerdictBanner : public Strip {
public:
    explicit VerdictBanner(const ReviewMarks& marks, QWidget* parent = nullptr);

    /// `comparison` has a report.
    void setOpenPair(const OpenPair& openPair);

    QPushButton& finishButton() { return *m_finish; }
    Chip& stakes() { return *m_stakes; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Moves the chip below the verdict in a narrow window, where it would squeeze the verdict into many short lines.
    void placeStakes();

    IconLabel* m_icon;
    QLabel* m_headline;
    QLabel* m_notices;
    Chip* m_stakes = new Chip({Tone::Red, "risk"});
    QPushButton* m_finish;
    QBoxLayout* m_words;
    QBoxLayout* m_line;
};

} // namespace plandiff::ui
