#include "ui/dialogs/key_field.h"

#include "ui/dialogs/file_dialog.h"
#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QAction>

namespace plandiff::ui {

KeyField::KeyField(const QString& placeholder) {
    setObjectName(toQt("keyFile"));
    setPlaceholderText(placeholder);
    QAction* browse = addAction(icon("file", Tone::Muted), TrailingPosition);
    browse->setText(tr("Browse for the key file"));
    connect(browse, &QAction::triggered, this, [this] {
        askForPaths(*window(), {.title = tr("Choose the Key File")}, [this](const QStringList& paths) {
            setText(paths.front());
            emit editingFinished();
        });
    });
}

std::filesystem::path KeyField::path() const {
    return toPath(text().trimmed());
}

} // namespace plandiff::ui
