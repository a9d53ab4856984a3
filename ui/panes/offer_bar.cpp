#include "ui/panes/offer_bar.h"

#include "ui/support/strings.h"

#include <QBoxLayout>

namespace plandiff::ui {

OfferBar::OfferBar(QWidget* parent)
    : Strip(parent), m_back(new Chip({Tone::Accent, "up"})), m_unit(new ElidedLabel(Qt::ElideMiddle)),
      m_convert(new Chip({Tone::Accent, "reload"})), m_trust(new Chip({Tone::Amber, "reveal"})) {
    m_back->setObjectName(toQt("backChip"));
    m_back->setText(tr("All units"));
    m_unit->setObjectName(toQt("unit"));
    m_unit->setFont(boldFont(font()));
    m_convert->setObjectName(toQt("convertChip"));
    m_convert->setText(tr("Convert, for fingerprints and all values…"));
    m_trust->setObjectName(toQt("trustChip"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 5, 12, 6);
    layout->addWidget(m_back);
    layout->addWidget(m_unit, 1);
    layout->addWidget(m_convert);
    layout->addWidget(m_trust);
}

void OfferBar::setOpenPair(const OpenPair& openPair) {
    m_back->setVisible(openPair.overview != nullptr);
    m_unit->setText(shownName(openPair.unit));
    m_convert->setVisible(openPair.holdsDirectPlan());
    m_trust->setVisible(openPair.holdsDirectPlan());
    m_trust->setText(openPair.trustsMarks ? tr("Hide the values that may be secret")
                                          : tr("Show more values, though one may be a secret"));
    m_trust->updateGeometry();
    setVisible(openPair.overview || openPair.holdsDirectPlan());
}

} // namespace plandiff::ui
