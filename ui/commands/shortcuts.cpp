#include "ui/commands/shortcuts.h"

#include "ui/support/strings.h"

#include <map>

namespace plandiff::ui {

QList<QKeySequence> shortcutsOn(QOperatingSystemVersion::OSType system, std::string_view command,
                                const QList<QKeySequence>& usual) {
    // Function keys need Fn, Option with a digit types a character, and Command+M minimizes.
    static const std::map<std::string_view, std::string_view> onMac{{"reload", "Ctrl+R"},
                                                                    {"help", "Ctrl+?"},
                                                                    {"nextMatch", "Ctrl+G"},
                                                                    {"previousMatch", "Ctrl+Shift+G"},
                                                                    {"byModule", "Ctrl+B"},
                                                                    {"nextUnviewed", "Ctrl+U"},
                                                                    {"previousUnviewed", "Ctrl+Shift+U"},
                                                                    {"nextCallout", "Ctrl+L"},
                                                                    {"previousCallout", "Ctrl+Shift+L"},
                                                                    {"copyMarkdown", "Ctrl+Alt+C"},
                                                                    {"showTree", "Ctrl+Alt+1"},
                                                                    {"showDetails", "Ctrl+Alt+2"},
                                                                    {"showCharts", "Ctrl+Alt+3"},
                                                                    {"showWhy", "Ctrl+Alt+4"},
                                                                    {"showSource", "Ctrl+Alt+5"},
                                                                    {"viewDifferences", "Ctrl+Alt+7"},
                                                                    {"viewLeft", "Ctrl+Alt+8"},
                                                                    {"viewRight", "Ctrl+Alt+9"},
                                                                    {"sidebar", "Ctrl+Alt+S"},
                                                                    {"flag", "Ctrl+Shift+K"},
                                                                    {"note", "Ctrl+N"},
                                                                    {"nextRisk", "Ctrl+Y"},
                                                                    {"previousRisk", "Ctrl+Shift+Y"},
                                                                    {"back", "Ctrl+Up"},
                                                                    {"nextUnit", "Ctrl+Alt+Down"},
                                                                    {"previousUnit", "Ctrl+Alt+Up"}};
    if (system == QOperatingSystemVersion::MacOS && onMac.contains(command)) {
        return {QKeySequence(toQt(onMac.at(command)))};
    }
    // Ctrl+Alt is AltGr there, which types brackets on many keyboards.
    return system == QOperatingSystemVersion::Windows
               ? QKeySequence::listFromString(
                     QKeySequence::listToString(usual).replace(toQt("Ctrl+Alt+"), toQt("Alt+Shift+")))
               : usual;
}

} // namespace plandiff::ui
