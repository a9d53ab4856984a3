#include "ui/dialogs/about.h"

#include "ui/support/strings.h"
#include "ui/theme/icons.h"

#include <QMessageBox>

namespace plandiff::ui {

void showAbout(QWidget& parent) {
    auto* box = new QMessageBox(&parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(toQt("About plandiff"));
    box->setIconPixmap(icon("plandiff").pixmap(QSize(72, 72), parent.devicePixelRatio()));
    box->setTextFormat(Qt::RichText);
    box->setText(toQt(concat("<h2>plandiff " PLANDIFF_VERSION "</h2>"
                             "<p>Compares two Terraform or OpenTofu plans, and explains how they differ. "
                             "It makes no network calls. For scripts and CI there is <tt>plandiff-cli</tt>.</p>"
                             "<p>Free software under the GNU General Public License, version 3, with no warranty. "
                             "Uses Qt ",
                             qVersion(), ".</p>")));
    box->open();
}

} // namespace plandiff::ui
