#include "ui/commands/copy_commands.h"

#include "core/report/render.h"
#include "core/report/target_options.h"
#include "ui/details/lines_view.h"
#include "ui/dialogs/fingerprint_dialog.h"
#include "ui/models/row_text.h"
#include "ui/support/strings.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include <fmt/format.h>

namespace plandiff::ui {

CopyCommands::CopyCommands(const Workspace& workspace, QMenu& editMenu) : Commands(workspace) {
    addRowCommand(
        editMenu, {"copyAddress", "Copy &Address or Rows", "Ctrl+C", "copy"}, "address",
        [](const Row& row) { return row.address.empty() ? labelOf(row) : row.address; }, rowAsLine);
    addRowCommand(
        editMenu, {"copyPath", "Copy Pa&th", "Ctrl+Shift+C"}, "path",
        [](const Row& row) { return formatPath(row.path); }, nullptr);
    addRowCommand(
        editMenu, {"copyLeft", "Copy &Left Value", "Ctrl+["}, "left value",
        [](const Row& row) { return valueOf(row, Side::Left); }, nullptr);
    addRowCommand(
        editMenu, {"copyRight", "Copy &Right Value", "Ctrl+]"}, "right value",
        [](const Row& row) { return valueOf(row, Side::Right); }, nullptr);
    addRowCommand(editMenu, {"copyMarkdown", "Copy as &Markdown", "Ctrl+M"}, "row as Markdown", rowAsMarkdown,
                  rowAsMarkdown);
    needsRow(add(editMenu, {"copyTargets", "Copy as -tar&get Options", "Ctrl+Shift+T"}, [this] { copyTargets(); }),
             [](const Row& row) { return !row.address.empty() || !row.children.empty(); });
    editMenu.addSeparator();
    addFingerprintCommands(editMenu);
}

void CopyCommands::addRowCommand(QMenu& menu, const CommandText& text, std::string_view what, const RowText& textOf,
                                 const RowText& textAmongMany) {
    DiffView& view = workspace().page.view();
    QAction* action = add(menu, text, nullptr);
    connect(action, &QAction::triggered, this, [this, action, &view, what, textOf, textAmongMany] {
        // The usual shortcut has its usual meaning where text is selected.
        const bool isUsual = action->shortcut() == QKeySequence(QKeySequence::Copy);
        if (isUsual && workspace().page.details().copySelection()) {
            return;
        }
        if (const LinesView& source = workspace().page.lowerPane().source().lines(); isUsual && source.hasFocus()) {
            copy(source.selectedText().toStdString(), "selected text");
            return;
        }
        if (std::vector<int> nodes = view.selectedNodes(); nodes.size() > 1) {
            copyRows(std::move(nodes), textAmongMany ? textAmongMany : textOf, textAmongMany && !isUsual);
        } else {
            copy(view.currentRow() != nullptr ? textOf(*view.currentRow()) : std::string(), what);
        }
    });
    view.addRowAction(needsReport(action),
                      [textOf, textAmongMany](const Row& row) { return textAmongMany || !textOf(row).empty(); });
}

void CopyCommands::copyRows(std::vector<int> nodes, const RowText& textOf, bool holdsChildren) {
    const std::string what = counted(nodes.size(), "row");
    m_jobs.run(
        [outline = workspace().page.model().sharedOutline(), nodes = std::move(nodes), textOf,
         holdsChildren](const Job&) {
            std::string text;
            for (int end = 0; const int node : nodes) {
                if (node >= end) {
                    text += textOf(*outline->nodes[node].row) + '\n';
                    end = holdsChildren ? outline->nodes[node].end : 0;
                }
            }
            return toQt(text);
        },
        [this, what](const QString& text) {
            QGuiApplication::clipboard()->setText(text);
            workspace().say(toQt("Copied " + what));
        });
}

void CopyCommands::copyTargets() {
    m_jobs.run(
        [outline = workspace().page.model().sharedOutline(),
         nodes = workspace().page.view().selectedNodes()](const Job&) {
            // Only what passes the filter, so by the nodes and not by their rows' children.
            std::vector<const Row*> rows;
            for (int end = 0; const int node : nodes) {
                for (int at = std::max(node, end); at < outline->nodes[node].end; end = ++at) {
                    if (const Row* row = outline->nodes[at].row;
                        isResource(*row) || (at == node && row->kind == RowKind::Attribute)) {
                        rows.push_back(row);
                    }
                }
            }
            return targetOptions(rows);
        },
        [this](const std::string& options) { copy(options, options.empty() ? "resource" : "-target options"); });
}

void CopyCommands::addFingerprintCommands(QMenu& menu) {
    const PerSide<CommandText> texts{{"copyLeftFingerprint", "Copy L&eft Fingerprint", "Ctrl+Alt+["},
                                     {"copyRightFingerprint", "Copy R&ight Fingerprint", "Ctrl+Alt+]"}};
    for (const Side side : bothSides) {
        needs(add(menu, texts[side], [this, side] { copyFingerprint(side); }), [side](const OpenPair& openPair) {
            return openPair.inputs[side].plan && !openPair.inputs[side].plan->isDirect();
        });
    }
    connect(&workspace().page.header(), &PlanHeader::fingerprintWanted, this, &CopyCommands::copyFingerprint);
    needsReport(add(menu, {"checkFingerprint", "Chec&k a Fingerprint…", "Ctrl+K"},
                    [this] { (new FingerprintDialog(workspace().controller, &workspace().window))->open(); }));
}

void CopyCommands::copyFingerprint(Side side) {
    const Report& report = *workspace().controller.openPair()->report;
    copy(report.plans[report.isOfOnePlan ? Side::Right : side].stableFingerprint, concat(nameOf(side), " fingerprint"));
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
