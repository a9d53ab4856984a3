// The flag and the note of the current row, under the tree. It is there only while the row has one, or one is asked
// for.
#pragma once

#include "ui/state/review_marks.h"
#include "ui/widgets/chip.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strip.h"

#include <QTimer>

class QLineEdit;

namespace plandiff::ui {

class NoteBar : public Strip {
    Q_OBJECT

public:
    explicit NoteBar(ReviewMarks& marks);

    /// `row` may be null, and must live until the next call.
    void setRow(const Row* row);
    bool canMark() const { return m_draft.has_value(); }
    void toggleFlag();
    void edit();
    /// Stores what has been typed and is not stored yet.
    void commit();

signals:
    void rowChanged();
    /// The keyboard should go back to the tree.
    void finished();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();

    ReviewMarks& m_marks;
    const Row* m_row = nullptr;
    std::optional<StoredRemark> m_draft;
    QTimer m_commitSoon;
    Chip* m_flag;
    QLabel* m_place;
    QLineEdit* m_text;
    QLabel* m_stale;
};

} // namespace plandiff::ui
