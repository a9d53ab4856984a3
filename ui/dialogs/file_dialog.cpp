#include "ui/dialogs/file_dialog.h"

namespace plandiff::ui {

void askForPaths(QWidget& parent, const PathQuestion& question, std::function<void(const QStringList&)> chosen) {
    auto* dialog = new QFileDialog(&parent, question.title, question.start, question.nameFilter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(question.mode);
    dialog->setOption(QFileDialog::ShowDirsOnly, question.mode == QFileDialog::Directory);
    if (question.mode == QFileDialog::AnyFile) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix(QFileInfo(question.suggestedName).suffix());
        dialog->selectFile(question.suggestedName);
    }
    QObject::connect(dialog, &QFileDialog::accepted, &parent, [dialog, chosen = std::move(chosen)] {
        if (const QStringList paths = dialog->selectedFiles(); !paths.isEmpty()) {
            chosen(paths);
        }
    });
    dialog->open();
}

} // namespace plandiff::ui
