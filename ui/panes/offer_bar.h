// What can be done about the open pair itself: going back from a unit, and getting more out of saved plans.
#pragma once

#include "ui/state/open_pair.h"
#include "ui/widgets/chip.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

namespace plandiff::ui {

class OfferBar : public Strip {
public:
    explicit OfferBar(QWidget* parent = nullptr);

    /// It hides itself where nothing applies.
    void setOpenPair(const OpenPair& openPair);

    Chip& back() { return *m_back; }
    Chip& convert() { return *m_convert; }
    Chip& trust() { return *m_trust; }

private:
    Chip* m_back;
    ElidedLabel* m_unit;
    Chip* m_convert;
    Chip* m_trust;
};

} // namespace plandiff::ui
