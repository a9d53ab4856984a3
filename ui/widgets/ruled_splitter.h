// A splitter whose handles are hairlines. Qt widens the area that can be grabbed.
#pragma once

#include <QSplitter>

namespace plandiff::ui {

class RuledSplitter : public QSplitter {
public:
    explicit RuledSplitter(Qt::Orientation orientation);

protected:
    QSplitterHandle* createHandle() override;
};

} // namespace plandiff::ui
