// The keys, and a legend of every mark and term.
#pragma once

class QMainWindow;

namespace plandiff::ui {

/// The keys are read from the window's menus, so they cannot be out of date.
void showHelp(QMainWindow& window);

} // namespace plandiff::ui
