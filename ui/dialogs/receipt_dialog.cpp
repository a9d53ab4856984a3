#include "ui/dialogs/receipt_dialog.h"

#include "ui/dialogs/key_field.h"
#include "ui/state/gate.h"
#include "ui/support/strings.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace plandiff::ui {
namespace {

struct Checked {
    bool passes = false;
    std::string words; ///< empty for a side with no plan
};

Checked checkSide(const OpenPair& openPair, Side side, const Source& receipt, const GateChoices& choices) try {
    if (!openPair.folders && !openPair.inputs[side].plan) {
        return {};
    }
    const GateResult result = verifyOpen(openPair, side, receipt, choices);
    std::vector<std::string> lines{
        result.refusals.empty()
            ? (choices.rules ? "is what was approved, but for what the rules expect." : "is what was approved.")
            : "is refused."};
    lines.insert(lines.end(), result.refusals.begin(), result.refusals.end());
    lines.insert(lines.end(), result.warnings.begin(), result.warnings.end());
    return {result.refusals.empty(), join(lines, "\n")};
} catch (const Error& error) {
    return {false, concat("cannot be checked.\n", error.what())};
}

} // namespace

ReceiptDialog::ReceiptDialog(const Controller& controller, Source receipt, QWidget* parent)
    : QDialog(parent), m_controller(controller), m_receipt(std::move(receipt)),
      m_needs(needsOfReceipt(m_receipt).value_or(ReceiptNeeds())), m_source(new QLineEdit(toQt(m_needs.source))),
      m_key(new KeyField(m_needs.key ? tr("This receipt needs one") : tr("This receipt was made without one"))),
      m_lines(perSide([](Side) { return Line{new IconLabel(18), wrappingLabel()}; })), m_remark(wrappingLabel()) {
    setObjectName(toQt("receiptDialog"));
    setWindowTitle(tr("Verify a Receipt"));
    setAttribute(Qt::WA_DeleteOnClose);
    QLabel* title = wrappingLabel(shownFileName(m_receipt.name));
    title->setFont(boldFont(font(), 1.2));
    m_source->setObjectName(toQt("source"));
    m_remark->setObjectName(toQt("remark"));
    m_remark->setFont(boldFont(font()));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(18, 16, 18, 14);
    form->setVerticalSpacing(10);
    form->addRow(title);
    form->addRow(tr("&Source revision:"), m_source);
    form->addRow(wrappingLabel(tr("That is the receipt's own. Enter the plan's revision to check it too."),
                               QPalette::PlaceholderText));
    form->addRow(tr("&Key file:"), m_key);
    for (const Side side : bothSides) {
        m_lines[side].text->setObjectName(toQt(concat(nameOf(side), "Result")));
        m_lines[side].text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        auto* line = new QHBoxLayout;
        line->setSpacing(8);
        line->addWidget(m_lines[side].icon, 0, Qt::AlignTop);
        line->addWidget(m_lines[side].text, 1);
        form->addRow(line);
    }
    form->addRow(m_remark);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_source, &QLineEdit::textEdited, this, &ReceiptDialog::check);
    connect(m_key, &QLineEdit::editingFinished, this, &ReceiptDialog::check);
    connect(&controller, &Controller::changed, this, &ReceiptDialog::check);
    check();
    resize(640, heightForWidth(640));
}

QString ReceiptDialog::whatIsMissing() const {
    const OpenPair& openPair = *m_controller.openPair();
    if (!openPair.report || (openPair.folders && !openPair.folders->isComplete)) {
        return tr("Now open the plan to verify.");
    }
    if (m_needs.rules && !openPair.rules.rules) {
        return tr("It was made with rules. Open the same ones with Review ▸ Use a Rules File.");
    }
    if (m_needs.key && m_key->path().empty()) {
        return tr("Choose the key file that it was made with.");
    }
    return m_source->text().trimmed().isEmpty() ? tr("Enter the source revision.") : QString();
}

void ReceiptDialog::check() {
    m_jobs.cancel();
    m_remark->setText(whatIsMissing());
    for (const Side side : bothSides) {
        m_lines[side].icon->hide();
        m_lines[side].text->clear();
    }
    if (!m_remark->text().isEmpty()) {
        return;
    }
    const OpenPairPtr& current = m_controller.openPair();
    const OpenPairPtr openPair = m_needs.isOfFolder && current->overview ? current->overview : current;
    const GateChoices choices{.source = m_source->text().trimmed().toStdString(),
                              .keyFile = m_key->path(),
                              .rules = m_needs.rules ? openPair->rules.rules : nullptr};
    m_jobs.run(
        [openPair, choices, receipt = m_receipt](const Job&) {
            return perSide([&](Side side) { return checkSide(*openPair, side, receipt, choices); });
        },
        [this, titles = openPair->titles()](const PerSide<Checked>& results) {
            for (const Side side : bothSides) {
                const auto& [passes, words] = results[side];
                m_lines[side].icon->setLook(passes ? Look{Tone::Green, "same"} : Look{Tone::Red, "changes"});
                m_lines[side].icon->setVisible(!words.empty());
                m_lines[side].text->setText(words.empty() ? QString()
                                                          : toQt(capitalized(nameOf(side)) + ": ") + titles[side] +
                                                                u' ' + forWindow(toQt(words)));
            }
            if (results.left.passes && !results.right.passes && !results.right.words.empty()) {
                m_remark->setText(tr("So what broke the approval is among the differences that the window shows."));
            }
            layout()->activate();
            resize(width(), heightForWidth(width()));
        });
}

} // namespace plandiff::ui
