#include "ui/commands/review_commands.h"

#include "core/review/rule_drafts.h"
#include "ui/dialogs/expect_dialog.h"
#include "ui/dialogs/finish_dialog.h"
#include "ui/dialogs/receipt_dialog.h"
#include "ui/dialogs/rules_dialog.h"
#include "ui/support/strings.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>

namespace plandiff::ui {

ReviewCommands::ReviewCommands(const Workspace& workspace, OpenCommands& open, QMenu& menu)
    : Commands(workspace), m_open(open) {
    addMarkCommands(menu);
    menu.addSeparator();
    QAction* action = needs(add(menu, {"finish", "&Finish Review…", "Ctrl+Return"}, [this] { finish(); }),
                            [](const OpenPair& openPair) {
                                return openPair.report && (!openPair.folders || openPair.folders->isComplete);
                            });
    QPushButton& button = workspace.page.banner().finishButton();
    connect(&button, &QPushButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::enabledChanged, &button, &QWidget::setEnabled);
    add(menu, {"verifyReceipt", "Verify a Recei&pt…"}, [this] {
        m_open.askForFiles(Side::Right, tr("Open a Receipt"), false,
                           [this](const QStringList& paths) { m_open.take(offerOfFiles(paths, Side::Right)); });
    });
    connect(&workspace.controller, &Controller::receiptGiven, this, &ReviewCommands::verify);
    menu.addSeparator();
    addRulesCommands(menu);
    menu.addSeparator();
    addForgetCommands(menu);
}

void ReviewCommands::addMarkCommands(QMenu& menu) {
    DiffView& view = workspace().page.view();
    NoteBar& notes = workspace().page.noteBar();
    const ReviewMarks& marks = workspace().page.model().marks();
    // The tree takes the key itself: as a shortcut it would not reach the buttons.
    needsRow(
        add(menu, {"toggleViewed", "Tick or Untick as &Viewed\tSpace", {}, "viewed"}, [&view] { view.toggleViewed(); }),
        [&view](const Row&) { return view.canTickCurrent(); });
    for (QAction* action : {add(menu, {"flag", "Fla&g or Unflag", "F4", "flag"}, [&notes] { notes.toggleFlag(); }),
                            add(menu, {"note", "Write a &Note", "Ctrl+N; F2", "note"}, [&notes] { notes.edit(); })}) {
        action->setEnabled(false);
        view.addRowAction(action, [](const Row&) { return true; });
        connect(&notes, &NoteBar::rowChanged, action, [action, &notes] { action->setEnabled(notes.canMark()); });
    }
    // "2 left to view" is out of date after a tick.
    connect(&view, &DiffView::stepped, this, [this](const QString& position) { m_position = position; });
    connect(&marks, &ReviewMarks::changed, this, [this] {
        if (QStatusBar& bar = *workspace().window.statusBar(); bar.currentMessage() == m_position) {
            bar.clearMessage();
        }
    });
    connect(&marks, &ReviewMarks::notSaved, this, [this] {
        workspace().messages.showHint(
            tr("Your ticks, flags or notes could not be saved."),
            tr("Check that you can write to %1, and that notes.json in it is not damaged.").arg(Settings::folder()));
    });
}

std::filesystem::path ReviewCommands::rulesFile() const {
    const std::filesystem::path& inUse = workspace().controller.openPair()->rules.path;
    return inUse.empty()
               ? toPath(QDir(workspace().startFolder(Side::Right)).absoluteFilePath(toQt("plandiff-rules.yaml")))
               : inUse;
}

void ReviewCommands::addRulesCommands(QMenu& menu) {
    Controller& controller = workspace().controller;
    const auto use = [this](const std::filesystem::path& path) {
        m_open.take(Request{.rules = RulesInput{.path = path}, .purpose = Purpose::Rearrange});
    };
    needsRow(add(menu, {"expect", "&Expect This Difference…", "Ctrl+I", "expected"},
                 [this, use, &controller] {
                     auto* dialog =
                         new ExpectDialog(controller.openPair(), ruleFor(*workspace().page.view().currentRow()).value(),
                                          false, rulesFile(), &workspace().window);
                     connect(dialog, &ExpectDialog::added, this, use);
                     dialog->open();
                 }),
             [this, &controller](const Row& row) {
                 return controller.openPair()->isPair() && !workspace().page.model().view() &&
                        row.group != Group::Both && ruleFor(row);
             });
    needsReport(add(menu, {"rules", "&Rules…", "Ctrl+Shift+I"},
                    [this, &controller] { (new RulesDialog(controller, rulesFile(), &workspace().window))->open(); }));
    add(menu, {"openRules", "&Use a Rules File…"}, [this, use] {
        m_open.askForFiles(Side::Right, tr("Open a Rules File"), false,
                           [use](const QStringList& paths) { use(toPath(paths.front())); });
    });
    needs(add(menu, {"removeRules", "&Stop Using the Rules"}, [use] { use({}); }),
          [](const OpenPair& openPair) { return openPair.rules.rules != nullptr; });
}

void ReviewCommands::addForgetCommands(QMenu& menu) {
    ReviewMarks& marks = workspace().page.model().marks();
    add(menu, {"forgetViewed", "Forget All &Ticks"}, [this, &marks] {
        marks.forgetTicks();
        workspace().say(tr("Forgot what was viewed, in every review"));
    });
    add(menu, {"forgetNotes", "Forget &All Flags and Notes…"}, [this, &marks] {
        auto* box = new QMessageBox(QMessageBox::Question, tr("Forget All Flags and Notes"),
                                    tr("Delete the flags and notes of every review? They cannot be brought back."),
                                    QMessageBox::Yes | QMessageBox::Cancel, &workspace().window);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->setDefaultButton(QMessageBox::Cancel);
        connect(box->button(QMessageBox::Yes), &QAbstractButton::clicked, &marks, &ReviewMarks::forgetRemarks);
        box->open();
    });
}

void ReviewCommands::finish() {
    const Workspace& own = workspace();
    own.page.noteBar().commit();
    own.controller.showOverview(); // a decision is on all units
    auto* dialog = new FinishDialog(own.controller.openPair(), own.page.model().marks(), own.settings,
                                    own.startFolder(Side::Right), &own.window);
    connect(&own.controller, &Controller::changed, dialog, &FinishDialog::outdate);
    connect(dialog, &FinishDialog::rowWanted, &own.page, &ComparisonPage::showRow);
    dialog->open();
}

void ReviewCommands::verify(const Source& receipt) {
    delete workspace().window.findChild<ReceiptDialog*>();
    // Not modal, so that the differences can be read beside it.
    (new ReceiptDialog(workspace().controller, receipt, &workspace().window))->show();
}

} // namespace plandiff::ui
