#include "ui/commands/finder_files.h"

#include <QCoreApplication>
#include <QFileOpenEvent>

#include <utility>

namespace plandiff::ui {

FinderFiles::FinderFiles(QObject* parent) : QObject(parent) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(50);
    connect(&m_pause, &QTimer::timeout, this, [this] { emit opened(std::exchange(m_paths, {})); });
    QCoreApplication::instance()->installEventFilter(this);
}

bool FinderFiles::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::FileOpen) {
        return false;
    }
    m_paths << static_cast<QFileOpenEvent*>(event)->file();
    m_pause.start();
    return true;
}

} // namespace plandiff::ui
