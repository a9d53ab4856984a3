// The tree as a flat list of its visible rows, and which branches are open. A flat list needs no layout of
// branches on the GUI thread.
#pragma once

#include "ui/models/outline.h"
#include "ui/state/review_marks.h"
#include "ui/support/job_runner.h"

#include <QAbstractListModel>

namespace plandiff::ui {

class OutlineModel : public QAbstractListModel {
    Q_OBJECT

public:
    /// `folder` holds what the user has ticked and noted.
    explicit OutlineModel(const QString& folder);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    // These build a new outline in the background, and reset the model when it is ready.
    /// With `keepsPlace`, the filter and the open branches carry over.
    void setOpenPair(OpenPairPtr openPair, bool keepsPlace);
    void setFilter(const Filter& filter);
    void showAllRows();
    void toggleFacet(const Facet& facet);
    void setByModule(bool byModule);
    void setView(View view);
    /// Shows or hides the values of that resource that no plan edits.
    void toggleUnchanged(int resource);

    const Filter& filter() const { return m_options.filter; }
    View view() const { return m_options.view; }
    const Outline& outline() const { return *m_outline; }
    /// For work that outlives this outline.
    std::shared_ptr<const Outline> sharedOutline() const { return m_outline; }
    const JobRunner& jobs() const { return m_jobs; }
    ReviewMarks& marks() { return m_marks; }
    const ReviewMarks& marks() const { return m_marks; }

    int nodeAt(int row) const { return m_visible[row]; }
    const Node& node(int index) const { return m_outline->nodes[index]; }
    /// The row of a node or, if that is out of sight, of the closed one that holds it.
    int rowOf(int index) const;

    bool canOpen(int index) const;
    bool isOpen(int index) const { return m_open[index]; }
    void setOpen(int index, bool open);
    void openAncestors(int index);
    bool showsUnchanged(int resource) const;
    /// Opening leaves unchanged rows folded; closing leaves the groups open.
    void setAllOpen(bool open);

signals:
    void filterChanged();
    /// After `modelReset` has reached everyone, so that branches can be opened again.
    void rebuilt();

private:
    /// What the user opened and closed, which outlives an outline.
    struct Choices {
        std::optional<bool> all;
        std::unordered_map<std::string, bool> byId;
    };

    Choices& choices() { return m_options.filter.narrows() ? m_filteredChoices : m_choices; }
    struct Place {
        Choices choices;
        Choices filteredChoices;
        Filter filter;
    };

    void rebuild();
    void openChangedRows();
    void adopt(std::shared_ptr<const Outline> outline);
    std::vector<int> visibleBetween(int begin, int end) const;

    OpenPairPtr m_openPair = std::make_shared<const OpenPair>();
    std::shared_ptr<RowCache> m_cache;
    OutlineOptions m_options;
    Choices m_choices;
    Choices m_filteredChoices; ///< apart, so that a branch closed earlier cannot hide a match
    Place m_inOverview;        ///< while one of its units is open
    std::shared_ptr<const Outline> m_outline = std::make_shared<const Outline>();
    std::vector<bool> m_open;
    std::vector<int> m_visible;
    ReviewMarks m_marks;
    JobRunner m_jobs;
};

} // namespace plandiff::ui
