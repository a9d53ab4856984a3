#include "ui/widgets/ruled_splitter.h"

#include "ui/theme/colours.h"

#include <QPainter>

namespace plandiff::ui {
namespace {

class Hairline : public QSplitterHandle {
public:
    using QSplitterHandle::QSplitterHandle;

protected:
    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(contentsRect(), colour(Tone::Border)); }
};

} // namespace

RuledSplitter::RuledSplitter(Qt::Orientation orientation) : QSplitter(orientation) {
    setHandleWidth(1);
}

QSplitterHandle* RuledSplitter::createHandle() {
    return new Hairline(orientation(), this);
}

} // namespace plandiff::ui
