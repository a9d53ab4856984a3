#include "ui/panes/plan_header.h"

#include "ui/support/strings.h"
#include "ui/widgets/ruled_splitter.h"

#include <QBoxLayout>
#include <QEvent>
#include <QToolButton>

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
    cornerLayout->setContentsMargins(14, 7, 10, 7);
    cornerLayout->setSpacing(2);
    auto* title = new ElidedLabel(Qt::ElideRight);
    title->setText(tr("Resource or attribute"));
    title->setFont(boldFont(font()));
    cornerLayout->addWidget(title);
    cornerLayout->addWidget(m_agreement, 1);

    for (QWidget* column : {corner, m_columns.left.widget, m_columns.right.widget}) {
        m_splitter->addWidget(column);
        column->installEventFilter(this);
    }
    m_splitter->setChildrenCollapsible(false);
    connect(m_splitter, &QSplitter::splitterMoved, this, [this] { m_isSizedByUser = true; });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 1);
    layout->addWidget(m_splitter);
}

PlanHeader::Column PlanHeader::makeColumn(Side side) {
    const Column column{new QWidget, new ElidedLabel(Qt::ElideMiddle), plainLabel({}, QPalette::PlaceholderText),
                        new ElidedLabel(Qt::ElideRight, QPalette::PlaceholderText), plainLabel()};
    column.widget->setMinimumWidth(200);
    column.name->setFont(boldFont(font()));
    column.fingerprint->setObjectName(toQt(concat(nameOf(side), "Fingerprint")));
    column.fingerprint->setFont(codeFont(font()));
    column.fingerprint->setMaximumWidth(column.fingerprint->fontMetrics().horizontalAdvance(QString(21, u'0')));
    column.actions->setObjectName(toQt(concat(nameOf(side), "Actions")));
    QToolButton* copy = iconButton("copy", toQt(fmt::format("Copy the {} fingerprint", nameOf(side))));
    copy->setObjectName(toQt(concat(nameOf(side), "Copy")));
    copy->setIconSize({14, 14});
    connect(copy, &QToolButton::clicked, this, [this, side] { emit fingerprintWanted(side); });

    auto* upper = new QHBoxLayout;
    upper->setSpacing(10);
    upper->addWidget(column.name, 1);
    upper->addWidget(column.tool);
    auto* lower = new QHBoxLayout;
    lower->addWidget(column.fingerprint);
    lower->addWidget(copy);
    lower->addStretch();
    lower->addWidget(column.actions);
    auto* layout = new QVBoxLayout(column.widget);
    layout->setContentsMargins(10, 7, 12, 7);
    layout->setSpacing(2);
    layout->addLayout(upper);
    layout->addLayout(lower);
    return column;
}

void PlanHeader::setOpenPair(const OpenPair& openPair) {
    const PerSide<QString> titles = openPair.titles();
    for (const Side side : bothSides) {
        const PlanSummary& plan = openPair.report->plans[side];
        const Column& column = m_columns[side];
        column.name->setText(titles[side]);
        column.name->setToolTip(plainToolTip(toQt(plan.name)));
        column.tool->setText(toQt(plan.tool).left(30));
        column.fingerprint->setText(toQt(plan.stableFingerprint));
        column.fingerprint->setToolTip(plainToolTip(toQt(plan.stableFingerprint)));
        column.actions->setText(toQt(plan.actions.inSymbols()));
        column.actions->setToolTip(plainToolTip(toQt(plan.actions.inWords())));
        column.actions->setAccessibleName(toQt(plan.actions.inWords()));
    }
    m_agreement->setText(differs(openPair.report->verdict) ? tr("The fingerprints differ")
                                                           : tr("The fingerprints match"));
}

PerSide<int> PlanHeader::columns() const {
    return perSide([this](Side side) { return m_columns[side].widget->x(); });
}

bool PlanHeader::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Move || event->type() == QEvent::Resize) {
        emit columnsChanged();
    }
    return Strip::eventFilter(watched, event);
}

void PlanHeader::resizeEvent(QResizeEvent* /*event*/) {
    if (!m_isSizedByUser) {
        // The right column also spans the scroll bar and the overview.
        m_splitter->setSizes({width() * 34 / 100, width() * 32 / 100, width() * 34 / 100});
    }
}

} // namespace plandiff::ui
