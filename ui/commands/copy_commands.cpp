#include "ui/commands/copy_commands.h"

#include "core/report/render.h"
#include "ui/dialogs/fingerprint_dialog.h"
#include "ui/models/row_text.h"
#include "ui/support/strings.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include <fmt/format.h>

namespace plandiff::ui {

CopyCommands::CopyCommands(const Workspace& workspace, QMenu& editMenu) : Commands(workspace) {
    addRowCommand(editMenu, {"copyAddress", "Copy &Address", "Ctrl+C", "copy"}, "address",
                  [](const Row& row) { return row.address.empty() ? row.label : row.address; });
    addRowCommand(editMenu, {"copyPath", "Copy Pa&th", "Ctrl+Shift+C"}, "path",
                  [](const Row& row) { return formatPath(row.path); });
    addRowCommand(editMenu, {"copyLeft", "Copy &Left Value", "Ctrl+["}, "left value",
                  [](const Row& row) { return valueOf(row, Side::Left); });
    addRowCommand(editMenu, {"copyRight", "Copy &Right Value", "Ctrl+]"}, "right value",
                  [](const Row& row) { return valueOf(row, Side::Right); });
    addRowCommand(editMenu, {"copyMarkdown", "Copy Row as &Markdown", "Ctrl+M"}, "row as Markdown", rowAsMarkdown);
    editMenu.addSeparator();
    addFingerprintCommands(editMenu);
}

void CopyCommands::addRowCommand(QMenu& menu, const CommandText& text, std::string_view what, const RowText& textOf) {
    DiffView& view = workspace().page.view();
    QAction* action = add(menu, text, nullptr);
    connect(action, &QAction::triggered, this, [this, action, &view, what, textOf] {
        // The usual shortcut has its usual meaning where text is selected.
        if (action->shortcut() != QKeySequence(QKeySequence::Copy) || !workspace().page.details().copySelection()) {
            copy(view.currentRow() != nullptr ? textOf(*view.currentRow()) : std::string(), what);
        }
    });
    view.addAction(needsReport(action));
}

void CopyCommands::addFingerprintCommands(QMenu& menu) {
    const PerSide<CommandText> texts{{"copyLeftFingerprint", "Copy L&eft Fingerprint", "Ctrl+Alt+["},
                                     {"copyRightFingerprint", "Copy R&ight Fingerprint", "Ctrl+Alt+]"}};
    for (const Side side : bothSides) {
        needs(add(menu, texts[side], [this, side] { copyFingerprint(side); }),
              [side](const OpenPair& openPair) { return openPair.inputs[side].plan != nullptr; });
    }
    connect(&workspace().page.header(), &PlanHeader::fingerprintWanted, this, &CopyCommands::copyFingerprint);
    needsPlan(add(menu, {"checkFingerprint", "Chec&k a Fingerprint…", "Ctrl+K"},
                  [this] { (new FingerprintDialog(workspace().controller, &workspace().window))->open(); }));
}

void CopyCommands::copyFingerprint(Side side) {
    copy(workspace().controller.openPair()->inputs[side].plan->fingerprint().text(),
         concat(nameOf(side), " fingerprint"));
}

void CopyCommands::copy(std::string_view text, std::string_view what) {
    if (text.empty()) {
        workspace().say(toQt(fmt::format("There is no {} to copy here", what)));
        return;
    }
    QGuiApplication::clipboard()->setText(toQt(text));
    workspace().say(toQt(concat("Copied the ", what)));
}

} // namespace plandiff::ui
