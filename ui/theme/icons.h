// The line icons in resources/icons, drawn as vectors in the current theme's colours.
#pragma once

#include "ui/theme/colours.h"

#include <QIcon>

namespace plandiff::ui {

void paintIcon(QPainter& painter, const QRectF& area, std::string_view name, const QColor& ink);
QIcon icon(std::string_view name, Tone tone = Tone::Text);
QIcon applicationIcon();

} // namespace plandiff::ui
