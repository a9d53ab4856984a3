#include "ui/panes/plan_header.h"

#include "core/wording/wording.h"
#include "ui/support/strings.h"
#include "ui/widgets/ruled_splitter.h"

#include <QBoxLayout>
#include <QEvent>
#include <QToolButton>

#include <QDateTime>
#include <fmt/format.h>

namespace plandiff::ui {

PlanHeader::PlanHeader(QWidget* parent)
    : Strip(parent), m_splitter(new RuledSplitter(Qt::Horizontal)),
      m_agreement(new ElidedLabel(Qt::ElideRight, QPalette::PlaceholderText)),
      m_columns(perSide([this](Side side) { return makeColumn(side); })) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* corner = new QWidget;
    corner->setMinimumWidth(140);
    auto* cornerLayout = new QVBoxLayout(corner);
    cornerLayout->setContentsMargins(14, 5, 10, 3);
    cornerLayout->setSpacing(2);
    m_title->setFont(boldFont(font()));
    cornerLayout->addWidget(m_title);
    cornerLayout->addWidget(m_agreement, 1);

    for (QWidget* column : {corner, m_columns.left.widget, m_columns.right.widget}) {
        m_splitter->addWidget(column);
        column->installEventFilter(this);
    }
    m_splitter->setChildrenCollapsible(false);
    for (const Side side : bothSides) {
        m_columns[side].made->shortenWith(*m_columns[opposite(side)].made);
    }
    connect(m_splitter, &QSplitter::splitterMoved, this, [this] { m_isSizedByUser = true; });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 1);
    layout->addWidget(m_splitter);
}

PlanHeader::Column PlanHeader::makeColumn(Side side) {
    Column column{new QWidget, new ElidedLabel(Qt::ElideMiddle),
                  new ElidedLabel(Qt::ElideRight, QPalette::PlaceholderText),
                  new ElidedLabel(Qt::ElideRight, QPalette::PlaceholderText), new CountsLabel};
    column.widget->setMinimumWidth(150);
    column.name->setFont(boldFont(font()));
    column.fingerprint->setObjectName(toQt(concat(nameOf(side), "Fingerprint")));
    column.fingerprint->setFont(codeFont(font()));
    column.fingerprint->setFixedWidth(column.fingerprint->fontMetrics().horizontalAdvance(QString(8, u'0')) + 1);
    column.made->setObjectName(toQt(concat(nameOf(side), "Made")));
    column.made->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    column.made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column.made->setMinimumWidth(fontMetrics().horizontalAdvance(toQt("00 May 00:00:00")));
    column.actions->setObjectName(toQt(concat(nameOf(side), "Actions")));
    QToolButton* copy = column.copy = iconButton("copy", toQt(fmt::format("Copy the {} fingerprint", nameOf(side))));
    copy->setObjectName(toQt(concat(nameOf(side), "Copy")));
    copy->setIconSize({14, 14});
    connect(copy, &QToolButton::clicked, this, [this, side] { emit fingerprintWanted(m_only.value_or(side)); });

    auto* upper = new QHBoxLayout;
    upper->setSpacing(10);
    upper->addWidget(column.name);
    upper->addWidget(column.made, 1);
    auto* lower = new QHBoxLayout;
    lower->setSpacing(2);
    lower->addWidget(column.actions, 1);
    lower->addWidget(column.fingerprint);
    lower->addWidget(copy);
    auto* layout = new QVBoxLayout(column.widget);
    layout->setContentsMargins(10, 5, 12, 3);
    layout->setSpacing(2);
    layout->addLayout(upper);
    layout->addLayout(lower);
    return column;
}

void PlanHeader::setOpenPair(const OpenPair& openPair, std::optional<Side> only) {
    m_only = only;
    const PerSide<QString> titles = openPair.titles();
    const bool hasTwo = !openPair.report->isOfOnePlan && !only;
    m_title->setText(openPair.folders ? tr("Unit, resource or attribute") : tr("Resource or attribute"));
    for (const Side side : bothSides) {
        const PlanSummary& plan = openPair.report->plans[only.value_or(side)];
        const Column& column = m_columns[side];
        column.name->setText(titles[hasTwo ? side : only.value_or(openPair.latestSide())]);
        column.name->setToolTip(plainToolTip(toQt(plan.name)));
        const QDateTime made = QDateTime::fromString(toQt(plan.timestamp), Qt::ISODate).toLocalTime();
        const QString time =
            made.toString(toQt(made.date().year() == QDate::currentDate().year() ? "d MMM hh:mm:ss" : "d MMM yyyy"));
        column.made->setText(toQt(originOf(plan)) + (time.isEmpty() ? time : toQt(" · ") + time));
        column.made->setShortText(time);
        column.made->setToolTip(
            plainToolTip(toQt(concat(originOf(plan), plan.timestamp.empty() ? "" : ", planned at ", plan.timestamp))));
        column.fingerprint->setText(toQt(plan.stableFingerprint));
        column.fingerprint->setShortText(column.fingerprint->text().section(u':', 1).left(8));
        column.fingerprint->setToolTip(plainToolTip(toQt(plan.stableFingerprint)));
        column.actions->setCounts(plan.actions);
        column.copy->setVisible(!plan.stableFingerprint.empty());
    }
    m_agreement->setText(differs(openPair.report->verdict) ? tr("The fingerprints differ")
                                                           : tr("The fingerprints match"));
    if (openPair.folders) {
        m_agreement->setText(tr("Enter opens one in full"));
    }
    m_agreement->setVisible(hasTwo && !openPair.holdsDirectPlan());
    if (m_columns.left.widget->isHidden() == hasTwo) {
        m_columns.left.widget->setHidden(!hasTwo);
        m_isSizedByUser = false;
        shareWidth();
        emit columnsChanged();
    }
}

PerSide<int> PlanHeader::columns() const {
    return perSide(
        [this](Side side) { return m_columns[m_columns.left.widget->isHidden() ? Side::Right : side].widget->x(); });
}

bool PlanHeader::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Move || event->type() == QEvent::Resize) {
        update();
        emit columnsChanged();
    }
    return Strip::eventFilter(watched, event);
}

void PlanHeader::resizeEvent(QResizeEvent* /*event*/) {
    shareWidth();
}

void PlanHeader::shareWidth() {
    if (!m_isSizedByUser) {
        // The right column also spans the scroll bar and the overview.
        m_splitter->setSizes(
            {width() * 43 / 100, width() * 25 / 100, width() * (m_columns.left.widget->isHidden() ? 57 : 32) / 100});
    }
}

} // namespace plandiff::ui
