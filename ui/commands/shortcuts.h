// A command's keys on each system. Qt turns Ctrl into Command on macOS by itself.
#pragma once

#include <QKeySequence>
#include <QOperatingSystemVersion>

namespace plandiff::ui {

/// `usual` are its keys on Linux.
QList<QKeySequence> shortcutsOn(QOperatingSystemVersion::OSType system, std::string_view command,
                                const QList<QKeySequence>& usual);

} // namespace plandiff::ui
