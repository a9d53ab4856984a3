#include "ui/panes/verdict_banner.h"

#include "core/report/formats.h"
#include "ui/support/strings.h"

#include <QBoxLayout>
#include <fmt/format.h>

namespace plandiff::ui {

VerdictBanner::VerdictBanner(const ViewedMarks& viewed, QWidget* parent)
    : Strip(parent), m_icon(new IconLabel(26)), m_headline(wrappingLabel()), m_notices(wrappingLabel()) {
    m_headline->setObjectName(toQt("verdict"));
    m_headline->setFont(boldFont(font(), 1.2));
    m_headline->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_notices->setObjectName(toQt("notices"));

    auto* words = new QVBoxLayout;
    words->setSpacing(3);
    words->addWidget(m_headline);
    words->addWidget(m_notices);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 8, 14, 9);
    layout->setSpacing(10);
    layout->addWidget(m_icon);
    layout->addLayout(words, 1);

    QLabel* progress = plainLabel();
    progress->setObjectName(toQt("progress"));
    progress->setToolTip(tr("Space ticks a resource or a repeat as viewed, and F7 goes to the next one"));
    layout->addWidget(progress);
    connect(&viewed, &ViewedMarks::changed, progress, [&viewed, progress] {
        progress->setText(viewed.total() == 0 ? QString()
                                              : toQt(fmt::format("{} of {} viewed", grouped(viewed.viewedCount()),
                                                                 grouped(viewed.total()))));
    });
}

void VerdictBanner::setOpenPair(const OpenPair& openPair) {
    const Report& report = *openPair.report;
    // Green would say "all is well" about plans that are the same and yet never settle.
    const bool onlyCallouts = !differs(verdictToShow(report)) && !report.callouts.empty();
    const Look look = report.isOfOnePlan ? Look{Tone::Muted, "file"}
                      : onlyCallouts     ? lookOf(Group::Callouts)
                                         : lookOf(verdictToShow(report));
    setTone(look.tone);
    m_icon->setLook(look);
    m_headline->setText(toQt(openPair.headlineSoFar.empty() ? headlineOf(report) : openPair.headlineSoFar));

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
    m_notices->setText(toQt(join(notices, "\n")));
    m_notices->setVisible(!notices.empty());
}

} // namespace plandiff::ui
