#pragma once

class QWidget;

namespace plandiff::ui {

void showAbout(QWidget& parent);

} // namespace plandiff::ui
