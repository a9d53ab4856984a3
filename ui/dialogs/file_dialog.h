// File dialogs that return at once, so that no event loop is nested.
#pragma once

#include <QFileDialog>

#include <functional>

namespace plandiff::ui {

struct PathQuestion {
    QString title;
    QFileDialog::FileMode mode = QFileDialog::ExistingFile; ///< AnyFile asks where to save
    QString start;
    QString nameFilter;
    QString suggestedName; ///< for saving; its suffix is added to a name that has none
};

/// Calls `chosen` with at least one path, or not at all.
void askForPaths(QWidget& parent, const PathQuestion& question, std::function<void(const QStringList&)> chosen);

} // namespace plandiff::ui
