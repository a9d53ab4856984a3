#include "ui/panes/filter_bar.h"

#include "ui/models/row_text.h"
#include "ui/support/strings.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QMenu>

namespace plandiff::ui {
namespace {

std::size_t sizeOf(Group group, const Outline& outline) {
    for (const Row& heading : outline.report != nullptr ? std::span(outline.report->review) : std::span<const Row>()) {
        if (heading.group == group) {
            return std::max<std::size_t>(heading.count, 1);
        }
    }
    return 0;
}

} // namespace

FilterBar::FilterBar(OutlineModel& model, QWidget* parent)
    : Strip(parent), m_model(model), m_summary(new ElidedLabel(Qt::ElideMiddle)),
      m_more(new Chip({Tone::Muted, "filter"})), m_clear(new Chip({Tone::Accent, "close"})) {
    setTone(Tone::Base);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 3, 12, 4);
    for (const Group group : allGroups) {
        auto* chip = new Chip(lookOf(group));
        chip->setObjectName(toQt(concat("chip-", lookOf(group).icon)));
        chip->setCheckable(true);
        connect(chip, &Chip::clicked, this, [this, group] {
            if (QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier)) {
                toggle(group);
            } else {
                showOnly(group);
            }
        });
        layout->addWidget(m_chips[group] = chip);
    }
    m_summary->setObjectName(toQt("filterSummary"));
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_clear->setObjectName(toQt("clearFilter"));
    m_clear->setText(tr("Show all"));
    m_more->setObjectName(toQt("filterChip"));
    m_more->setText(tr("Filter"));
    layout->addWidget(m_more);
    layout->addSpacing(8);
    layout->addWidget(m_summary, 1);
    layout->addWidget(m_clear);

    connect(m_clear, &Chip::clicked, this, [this] { m_model.showAllRows(); });
    connect(&model, &OutlineModel::modelReset, this, &FilterBar::refresh);
    connect(&model, &OutlineModel::filterChanged, this, &FilterBar::refresh);
    refresh();
}

void FilterBar::toggle(Group group) {
    Filter filter = m_model.filter();
    if (filter.hiddenGroups.erase(group) == 0) {
        filter.hiddenGroups.insert(group);
    }
    m_model.setFilter(filter);
}

void FilterBar::setMenu(QMenu& menu) {
    connect(m_more, &Chip::clicked, &menu,
            [this, &menu] { menu.popup(m_more->mapToGlobal(m_more->rect().bottomLeft())); });
}

void FilterBar::showOnly(Group group) {
    std::set<Group> others;
    std::ranges::copy_if(allGroups, std::inserter(others, others.end()),
                         [&](Group other) { return other != group && sizeOf(other, m_model.outline()) > 0; });
    Filter filter = m_model.filter();
    filter.hiddenGroups = filter.hiddenGroups == others ? std::set<Group>() : others;
    m_model.setFilter(filter);
    refresh(); // the click has toggled the chip, even if the filter stays
}

void FilterBar::refresh() {
    constexpr int roomForTheRest = 330;
    int needed = roomForTheRest;
    for (const auto& [group, chip] : m_chips) {
        refreshChip(group, *chip, true);
        needed += chip->isHidden() ? 0 : chip->sizeHint().width() + layout()->spacing();
    }
    for (const auto& [group, chip] : m_chips) {
        refreshChip(group, *chip, needed <= width() || group == Group::Changes);
    }
    const QString text = summary();
    m_summary->setText(text);
    m_summary->setToolTip(plainToolTip(text));
    m_clear->setVisible(!text.isEmpty());
}

void FilterBar::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

void FilterBar::refreshChip(Group group, Chip& chip, bool hasTitle) {
    chip.setAccessibleName(toQt(titleOf(group)));
    const Outline& outline = m_model.outline();
    const std::size_t size = sizeOf(group, outline);
    const auto shown = outline.shown.find(group);
    const bool isCut = m_model.filter().narrows() && shown != outline.shown.end() && shown->second < size;
    chip.setText(toQt(concat(hasTitle ? concat(titleOf(group), "  ") : "", isCut ? grouped(shown->second) + " of " : "",
                             grouped(size))));
    chip.setChecked(!m_model.filter().hiddenGroups.contains(group));
    chip.setToolTip(plainToolTip(toQt(concat(meaningOf(group, outline.isOfOnePlan()),
                                             " Click to show only these rows, or Ctrl+click to hide them."))));
    chip.setVisible(size > 0);
    chip.updateGeometry();
}

QString FilterBar::summary() const {
    const Filter& filter = m_model.filter();
    std::vector<std::string> parts;
    const SearchWords words = searchWords(filter.search);
    if (filter.facet || !words.wanted.empty()) {
        const std::size_t matches = m_model.outline().matches.size();
        std::string found = concat(grouped(matches), matches == 1 ? " match" : " matches");
        if (m_model.outline().hasUnsearchedValues) {
            found += " so far";
        }
        found += filter.searchesOnlyDifferences && !words.wanted.empty() ? " among the differences" : "";
        parts.push_back(filter.facet ? concat(found, " ", filter.facet->inWords()) : found);
    }
    if (!words.excluded.empty()) {
        parts.push_back("without " + words.excluded.join(toQt(", ")).toStdString());
    }
    std::vector<std::string> hidden;
    hidden.reserve(filter.hiddenGroups.size());
    for (const Group group : filter.hiddenGroups) {
        hidden.emplace_back(titleOf(group));
    }
    if (!hidden.empty()) {
        parts.push_back(concat(listed(hidden, allGroups.size()), " hidden"));
    }
    return toQt(join(parts, "; "));
}

} // namespace plandiff::ui
