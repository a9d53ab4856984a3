#include "ui/widgets/grouping_box.h"

#include "ui/support/strings.h"

namespace plandiff::ui {

GroupingBox::GroupingBox() {
    setAccessibleName(tr("Group by"));
    setSizeAdjustPolicy(AdjustToContents);
    connect(this, &QComboBox::activated, this, [this] { m_chosen = grouping(); });
}

void GroupingBox::offer(const Breakdown& breakdown) {
    clear();
    for (const auto& [own, shares] : breakdown) {
        addItem(toQt(concat("By ", nameOf(own))), static_cast<int>(own));
    }
    const auto divides = std::ranges::find_if(breakdown, [](const auto& entry) { return entry.second.size() > 1; });
    const auto taken = m_chosen && breakdown.contains(*m_chosen) ? breakdown.find(*m_chosen) : divides;
    setCurrentIndex(taken == breakdown.end() ? 0 : findData(static_cast<int>(taken->first)));
    setEnabled(!breakdown.empty());
}

} // namespace plandiff::ui
