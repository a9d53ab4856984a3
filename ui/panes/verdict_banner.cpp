#include "ui/panes/verdict_banner.h"

#include "core/report/formats.h"
#include "ui/support/strings.h"

#include <QBoxLayout>
#include <QPushButton>
#include <fmt/format.h>

namespace plandiff::ui {

VerdictBanner::VerdictBanner(const ReviewMarks& marks, QWidget* parent)
    : Strip(parent), m_icon(new IconLabel(26)), m_headline(wrappingLabel()), m_notices(wrappingLabel()),
      m_finish(new QPushButton(tr("Finish Review…"))), m_words(new QVBoxLayout), m_line(new QHBoxLayout(this)) {
    m_finish->setObjectName(toQt("finishButton"));
    m_stakes->setObjectName(toQt("stakes"));
    m_stakes->setToolTip(tr("Click to go to the next resource that is at stake"));
    m_headline->setObjectName(toQt("verdict"));
    m_headline->setFont(boldFont(font(), 1.2));
    m_headline->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_notices->setObjectName(toQt("notices"));

    m_words->setSpacing(3);
    m_words->addWidget(m_headline);
    m_words->addWidget(m_notices);
    m_line->setContentsMargins(14, 6, 14, 7);
    m_line->setSpacing(10);
    m_line->addWidget(m_icon);
    m_line->addLayout(m_words, 1);
    m_line->addWidget(m_stakes);

    QLabel* progress = plainLabel();
    progress->setObjectName(toQt("progress"));
    progress->setToolTip(tr("Space ticks a resource or a repeat as viewed, and F7 goes to the next one"));
    m_line->addWidget(progress);
    m_line->addWidget(m_finish);
    connect(&marks, &ReviewMarks::changed, progress, [this, &marks, progress] {
        const ReviewOutcome outcome = marks.outcome();
        const auto flagged = static_cast<std::size_t>(std::ranges::count(outcome.remarks, true, &RowRemark::isFlagged));
        std::vector<std::string> parts{
            outcome.total == 0 ? "" : fmt::format("{} of {} viewed", grouped(outcome.viewed), grouped(outcome.total)),
            flagged == 0 ? "" : grouped(flagged) + " flagged"};
        std::erase(parts, "");
        progress->setText(toQt(join(parts, ", ")));
        const bool isDone = outcome.total > 0 && outcome.viewed == outcome.total;
        QPalette lit;
        lit.setColor(QPalette::Button, colour(Tone::Accent, Shade::Light));
        lit.setColor(QPalette::ButtonText, Qt::white);
        m_finish->setPalette(isDone ? lit : QPalette());
    });
}

void VerdictBanner::resizeEvent(QResizeEvent* event) {
    Strip::resizeEvent(event);
    placeStakes();
}

void VerdictBanner::placeStakes() {
    const bool goesBelow = 4 * m_stakes->sizeHint().width() > width();
    if (goesBelow == (m_words->indexOf(m_stakes) >= 0)) {
        return;
    }
    (goesBelow ? m_line : m_words)->removeWidget(m_stakes);
    (goesBelow ? m_words : m_line)
        ->insertWidget(goesBelow ? 1 : m_line->indexOf(m_words) + 1, m_stakes, 0, Qt::AlignLeft);
}

void VerdictBanner::setOpenPair(const OpenPair& openPair) {
    const Report& report = *openPair.report;
    // Green would say "all is well" about plans that are the same and yet never settle.
    const bool onlyCallouts = !differs(signalOf(report)) && !report.callouts.empty();
    const Look look = report.isOfOnePlan ? Look{Tone::Muted, "file"}
                      : onlyCallouts     ? lookOf(Group::Callouts)
                                         : lookOf(signalOf(report));
    setTone(look.tone);
    m_icon->setLook(look);
    m_headline->setText(toQt(openPair.headlineSoFar.empty() ? headlineOf(report) : openPair.headlineSoFar));

    const std::string stakes = stakesInFewWords(report);
    m_stakes->setText(toQt(stakes));
    m_stakes->updateGeometry();
    m_stakes->setVisible(!stakes.empty());
    placeStakes();

    std::vector<std::string> notices;
    if (openPair.overview && !openPair.inputs.right.plan) {
        notices.push_back(
            inWords(*std::ranges::find(openPair.openFolders()->report.units, openPair.unit, &Unit::name)));
    }
    for (const auto& [title, words] : answersOf(report)) {
        notices.push_back(concat(title, ": ", words));
    }
    std::ranges::move(noticesOf(report), std::back_inserter(notices));
    for (const Side side : bothSides) {
        const PlanPtr& plan = openPair.inputs[side].plan;
        for (const std::string& notice : plan ? plan->notices() : std::vector<std::string>()) {
            notices.push_back(concat(side == Side::Left ? "Left plan: " : "Right plan: ", notice));
        }
    }
    m_notices->setText(forWindow(toQt(join(notices, "\n"))));
    m_notices->setVisible(!notices.empty());
}

} // namespace plandiff::ui
