#include "ui/panes/sidebar.h"

#include "ui/support/strings.h"
#include "ui/widgets/cell_writer.h"
#include "ui/widgets/grouping_box.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QListView>

namespace plandiff::ui {

class ShareModel : public QAbstractListModel {
public:
    ShareModel(const OutlineModel& outline, QObject* parent) : QAbstractListModel(parent), m_outline(outline) {}

    /// `shares` must live until the next call.
    void setShares(Grouping grouping, std::span<const Share> shares) {
        beginResetModel();
        m_grouping = grouping;
        m_shares =
            shares.first(static_cast<std::size_t>(std::ranges::find(shares, 0U, &Share::differing) - shares.begin()));
        endResetModel();
    }

    const Share& shareAt(const QModelIndex& index) const { return m_shares[index.row()]; }
    Facet facetAt(const QModelIndex& index) const { return facetOf(m_grouping, shareAt(index)); }
    bool isFilter(const QModelIndex& index) const { return m_outline.filter().facet == facetAt(index); }
    std::size_t viewedAt(const QModelIndex& index) const {
        return static_cast<std::size_t>(std::ranges::count_if(
            shareAt(index).tickIds, [this](const std::string& id) { return m_outline.marks().isViewed(id); }));
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_shares.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid() ||
            (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::AccessibleTextRole)) {
            return {};
        }
        const QString label = toQt(facetAt(index).label());
        if (role == Qt::DisplayRole) {
            return label;
        }
        const Share& share = shareAt(index);
        const QString words =
            label + toQt(concat(": ", counted(share.differing, "resource"), "; ", grouped(viewedAt(index)), " of ",
                                counted(share.tickIds.size(), "row"), " viewed"));
        return role == Qt::ToolTipRole ? plainToolTip(words) : words;
    }

private:
    const OutlineModel& m_outline;
    Grouping m_grouping = Grouping::Module;
    std::span<const Share> m_shares;
};

namespace {

constexpr int boxWidth = 30;

class ShareDelegate : public QAbstractItemDelegate {
public:
    explicit ShareDelegate(ShareModel& shares) : QAbstractItemDelegate(&shares), m_shares(shares) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Share& share = m_shares.shareAt(index);
        const QRect& area = option.rect;
        painter->save();
        if (m_shares.isFilter(index) || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->fillRect(area, m_shares.isFilter(index) ? tint(Tone::Accent, 0.18F) : tint(Tone::Muted, 0.14F));
        }
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(tint(Tone::Accent, 0.7F));
            painter->drawRect(area.adjusted(0, 0, -1, -1));
        }
        const std::size_t viewed = m_shares.viewedAt(index);
        const bool isDone = viewed > 0 && viewed == share.tickIds.size();
        const QRect line = area.adjusted(10, 2, -boxWidth, -8);
        const QString count = toQt(grouped(share.differing));
        CellWriter cell(*painter, line);
        cell.takeEnd(option.fontMetrics.horizontalAdvance(count) + 10).text({count}, option.font, Tone::Muted);
        if (share.destroys()) {
            cell.icon("destroy", option.font, Tone::Red);
        }
        const Facet facet = m_shares.facetAt(index);
        const Tone tone = isDone ? Tone::Muted : Tone::Text;
        facet.kind == Facet::Kind::Cause ? cell.note(facet.label(), option.font, tone)
                                         : cell.text({toQt(facet.label())}, option.font, tone);
        if (!share.tickIds.empty()) {
            QRectF track(line.left(), line.bottom() + 2, line.width(), 3);
            painter->fillRect(track, colour(Tone::Border));
            track.setWidth(track.width() * static_cast<qreal>(viewed) / static_cast<qreal>(share.tickIds.size()));
            painter->fillRect(track, colour(Tone::Accent));
            CellWriter(*painter, area.adjusted(area.width() - boxWidth + 7, 0, boxWidth, 0))
                .icon(isDone ? "viewed" : "unviewed", option.font, isDone ? Tone::Accent : Tone::Muted);
        }
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {1, option.fontMetrics.height() + 16};
    }

private:
    const ShareModel& m_shares;
};

} // namespace

Sidebar::Sidebar(OutlineModel& model)
    : m_model(model), m_grouping(new GroupingBox), m_shares(new ShareModel(model, this)), m_list(new QListView) {
    setObjectName(toQt("sidebar"));
    setMinimumWidth(140);
    m_grouping->setObjectName(toQt("sidebarGrouping"));
    m_list->setObjectName(toQt("shares"));
    m_list->setAccessibleName(tr("Parts of the review"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setModel(m_shares);
    m_list->setItemDelegate(new ShareDelegate(*m_shares));
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_list->viewport()->setBackgroundRole(QPalette::Window);
    m_list->installEventFilter(this);
    m_list->viewport()->installEventFilter(this);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 8, 8, 0);
    top->addWidget(m_grouping);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(top);
    layout->addWidget(m_list, 1);
    connect(m_grouping, &QComboBox::activated, this, &Sidebar::refill);
    connect(&model.marks(), &ReviewMarks::changed, m_list->viewport(), qOverload<>(&QWidget::update));
    connect(&model, &OutlineModel::filterChanged, m_list->viewport(), qOverload<>(&QWidget::update));
}

void Sidebar::setOpenPair(OpenPairPtr openPair) {
    m_shares->setShares({}, {});
    m_openPair = std::move(openPair);
    m_grouping->offer(m_openPair->breakdown);
    refill();
}

void Sidebar::refill() {
    if (const auto shares = m_openPair->breakdown.find(m_grouping->grouping()); shares != m_openPair->breakdown.end()) {
        m_shares->setShares(shares->first, shares->second);
    }
}

void Sidebar::pick(const QModelIndex& index) {
    m_model.toggleFacet(m_shares->facetAt(index));
}

void Sidebar::tick(const QModelIndex& index) {
    const std::set<std::string>& ids = m_shares->shareAt(index).tickIds;
    m_model.marks().setViewed({ids.begin(), ids.end()}, m_shares->viewedAt(index) < ids.size());
}

bool Sidebar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        if (const QModelIndex index = m_list->indexAt(mouse.position().toPoint());
            index.isValid() && mouse.button() == Qt::LeftButton) {
            m_list->setCurrentIndex(index);
            mouse.position().x() > m_list->viewport()->width() - boxWidth ? tick(index) : pick(index);
            return true;
        }
    } else if (event->type() == QEvent::KeyPress && m_list->currentIndex().isValid()) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter) {
            key == Qt::Key_Space ? tick(m_list->currentIndex()) : pick(m_list->currentIndex());
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace plandiff::ui
