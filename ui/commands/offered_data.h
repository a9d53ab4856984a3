// What a drop or a paste asks to open.
#pragma once

#include "ui/state/loading.h"

#include <variant>

class QMimeData;

namespace plandiff::ui {

/// Why nothing was opened, and what to do instead.
struct Declined {
    QString reason;
    QString advice;
};

using Offer = std::variant<Request, Declined>;

/// One file goes to `side`; of two, the older goes left.
Offer offerOfFiles(const QStringList& paths, Side side);
/// `text` is what `offered` holds, which is slow to ask for twice. It is taken for a plan, and called `textName`.
Offer offerOf(const QMimeData& offered, const QString& text, Side side, std::string_view textName);

} // namespace plandiff::ui
