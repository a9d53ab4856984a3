#include "ui/models/outline_model.h"

#include "ui/models/row_text.h"
#include "ui/support/release.h"
#include "ui/support/strings.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace plandiff::ui {

OutlineModel::OutlineModel(const QString& folder) : m_marks(folder) {
    connect(&m_marks, &ReviewMarks::loaded, this, &OutlineModel::openChangedRows);
}

void OutlineModel::openChangedRows() {
    for (const auto& [row, digests] : m_marks.index().ticks) {
        if (m_marks.hasChanged(row->id)) {
            if (const int found = m_outline->find(row->id); found != noNode) {
                setOpen(found, true);
            }
            choices().byId[row->id] = true; // for an outline that is still being built
        }
    }
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_visible.size());
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const int at = nodeAt(index.row());
    const Row& row = *node(at).row;
    if (const LinePair* line = node(at).line) {
        const auto texts = perSide([&](Side side) { return line->lines[side] ? lineText(*line, side).text : ""; });
        if (role == Qt::ToolTipRole) {
            return plainToolTip(toQt(concat(texts.left, "\n", texts.right)));
        }
        if (role == Qt::DisplayRole || role == Qt::AccessibleTextRole) {
            return toQt(role == Qt::DisplayRole ? lineInWords(*line)
                                                : join({lineInWords(*line), texts.left, texts.right}, "; "));
        }
    }
    switch (role) {
    case Qt::DisplayRole:
        return toQt(shortLabelOf(row));
    case Qt::ToolTipRole:
        return plainToolTip(toQt(concat(node(at).risk != nullptr ? stakeInWords(*node(at).risk) + "\n" : "",
                                        describeRow(row, "\n", m_outline->isOfOnePlan()))));
    case Qt::CheckStateRole:
        return node(at).takesTick ? QVariant(m_marks.isViewed(row.id) ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::AccessibleTextRole:
        return toQt(describeRow(row, "; ", m_outline->isOfOnePlan()));
    case Qt::AccessibleDescriptionRole: {
        const std::string_view state = isOpen(at) ? ", expanded" : ", collapsed";
        const std::optional<RowRemark> remark = m_marks.remarkOn(row);
        return toQt(fmt::format("{}, level {}{}{}{}{}{}", titleOf(row.group), node(at).depth + 1,
                                canOpen(at) ? state : "", node(at).isAtStake ? ", at stake" : "",
                                node(at).takesTick && m_marks.hasChanged(row.id) ? ", changed since viewed" : "",
                                remark && remark->isFlagged ? ", flagged" : "",
                                remark && !remark->text.empty() ? ", has a note" : ""));
    }
    default:
        return {};
    }
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemNeverHasChildren : Qt::NoItemFlags;
}

void OutlineModel::setOpenPair(OpenPairPtr openPair, bool keepsPlace) {
    m_marks.setOpenPair(openPair);
    const bool returns = openPair->folders && m_openPair->overview;
    if (m_openPair->folders) {
        m_inOverview = {m_choices, m_filteredChoices, filter()};
    }
    m_openPair = std::move(openPair);
    m_cache = std::make_shared<RowCache>();
    m_options.view = m_openPair->isPair() ? m_options.view : std::nullopt;
    if (!keepsPlace || returns) {
        m_choices = {};
        m_options = {.filter = {.searchesOnlyDifferences = filter().searchesOnlyDifferences},
                     .byModule = m_options.byModule};
        if (returns) {
            m_choices = m_inOverview.choices;
            m_filteredChoices = m_inOverview.filteredChoices;
            m_options.filter = m_inOverview.filter;
        }
        adopt(std::make_shared<const Outline>());
        emit filterChanged();
    }
    rebuild();
}

void OutlineModel::setFilter(const Filter& filter) {
    if (filter == m_options.filter) {
        return;
    }
    m_options.filter = filter;
    m_options.searchesUnchangedValues = false;
    m_filteredChoices = {};
    rebuild();
    emit filterChanged();
}

void OutlineModel::showAllRows() {
    setFilter({.searchesOnlyDifferences = filter().searchesOnlyDifferences});
}

void OutlineModel::toggleFacet(const Facet& facet) {
    Filter next = filter();
    next.facet = next.facet == facet ? std::nullopt : std::optional(facet);
    setFilter(next);
}

void OutlineModel::setByModule(bool byModule) {
    m_options.byModule = byModule;
    rebuild();
}

void OutlineModel::setView(View view) {
    if (std::exchange(m_options.view, view) != view) {
        rebuild();
    }
}

bool OutlineModel::showsUnchanged(int resource) const {
    const int fold = node(resource).unchanged != nullptr ? m_outline->find(node(resource).unchanged->id) : noNode;
    return fold != noNode && isOpen(resource) && isOpen(fold);
}

void OutlineModel::toggleUnchanged(int resource) {
    choices().byId[node(resource).unchanged->id] = !showsUnchanged(resource);
    choices().byId[node(resource).row->id] = true;
    rebuild();
}

void OutlineModel::rebuild() {
    m_options.openedIds.clear();
    for (const auto& [id, open] : choices().byId) {
        if (open) {
            m_options.openedIds.insert(id);
        }
    }
    m_jobs.run(
        [openPair = m_openPair, cache = m_cache, options = m_options](const Job& job) {
            return sharedAndReleasedOffGuiThread(buildOutline(openPair, cache, options, job));
        },
        [this](std::shared_ptr<const Outline> outline) {
            if (outline->hasUnsearchedValues) {
                m_options.searchesUnchangedValues = true;
                rebuild();
            }
            adopt(std::move(outline));
        });
}

void OutlineModel::adopt(std::shared_ptr<const Outline> outline) {
    beginResetModel();
    m_outline = std::move(outline);
    m_open.clear();
    const std::optional<bool> all = choices().all;
    for (const Node& each : m_outline->nodes) {
        const bool followsAll = all && (*all ? !each.row->loadChildren : each.parent != noNode);
        m_open.push_back(followsAll ? *all : each.startsOpen);
    }
    for (const auto& [id, open] : choices().byId) {
        if (const int found = m_outline->find(id); found != noNode) {
            m_open[found] = open;
        }
    }
    m_visible = visibleBetween(0, static_cast<int>(m_open.size()));
    endResetModel();
    emit rebuilt();
}

std::vector<int> OutlineModel::visibleBetween(int begin, int end) const {
    std::vector<int> visible;
    for (int at = begin; at < end; at = isOpen(at) ? at + 1 : node(at).end) {
        visible.push_back(at);
    }
    return visible;
}

int OutlineModel::rowOf(int index) const {
    return static_cast<int>(std::ranges::upper_bound(m_visible, index) - m_visible.begin()) - 1;
}

bool OutlineModel::canOpen(int index) const {
    return node(index).isUnloaded || node(index).end > index + 1;
}

void OutlineModel::setOpen(int index, bool open) {
    if (!canOpen(index) || isOpen(index) == open) {
        return;
    }
    choices().byId[node(index).row->id] = open;
    m_open[index] = open;
    if (open && node(index).isUnloaded) {
        rebuild();
    }
    const int row = rowOf(index);
    if (nodeAt(row) != index) {
        return;
    }
    const std::vector<int> inside = visibleBetween(index + 1, node(index).end);
    const int last = row + static_cast<int>(inside.size());
    if (last > row && open) {
        beginInsertRows({}, row + 1, last);
        m_visible.insert(m_visible.begin() + row + 1, inside.begin(), inside.end());
        endInsertRows();
    } else if (last > row) {
        beginRemoveRows({}, row + 1, last);
        m_visible.erase(m_visible.begin() + row + 1, m_visible.begin() + last + 1);
        endRemoveRows();
    }
    emit dataChanged(this->index(row), this->index(row));
}

void OutlineModel::openAncestors(int index) {
    for (int above = node(index).parent; above != noNode; above = node(above).parent) {
        setOpen(above, true);
    }
}

void OutlineModel::setAllOpen(bool open) {
    choices() = {.all = open};
    adopt(m_outline);
}

} // namespace plandiff::ui
