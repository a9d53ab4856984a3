#include "ui/dialogs/fingerprint_dialog.h"

#include "core/gate/fingerprint_check.h"
#include "ui/support/strings.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLineEdit>

namespace plandiff::ui {

bool isFingerprint(const QString& text) {
    constexpr qsizetype longestWorthParsing = 200;
    try {
        return text.size() <= longestWorthParsing && !parseFingerprint(text.toStdString()).hex.empty();
    } catch (const Error&) {
        return false;
    }
}

FingerprintDialog::FingerprintDialog(const Controller& controller, QWidget* parent)
    : QDialog(parent), m_controller(controller), m_input(new QLineEdit),
      m_lines(perSide([](Side) { return Line{new IconLabel(18), wrappingLabel()}; })),
      m_remark(wrappingLabel({}, QPalette::PlaceholderText)) {
    setWindowTitle(tr("Check a Fingerprint"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_input->setObjectName(toQt("fingerprint"));
    m_input->setAccessibleName(tr("Fingerprint"));
    m_input->setPlaceholderText(toQt("stable1:…"));
    m_input->setFont(codeFont(font()));
    m_input->setMinimumWidth(m_input->fontMetrics().horizontalAdvance(QString(75, u'0')));
    m_remark->setObjectName(toQt("remark"));
    m_remark->setAlignment(Qt::AlignTop);
    m_remark->setMinimumHeight(4 * fontMetrics().height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(18, 16, 18, 14);
    grid->setVerticalSpacing(10);
    grid->addWidget(plainLabel(tr("Paste the fingerprint of an approved plan:")), 0, 0, 1, 2);
    grid->addWidget(m_input, 1, 0, 1, 2);
    for (const Side side : bothSides) {
        const int row = grid->rowCount();
        m_lines[side].text->setObjectName(toQt(concat(nameOf(side), "Result")));
        grid->addWidget(m_lines[side].icon, row, 0);
        grid->addWidget(m_lines[side].text, row, 1);
    }
    grid->addWidget(m_remark, 4, 0, 1, 2);
    grid->addWidget(buttons, 5, 0, 1, 2);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_input, &QLineEdit::textChanged, this, &FingerprintDialog::check);
    connect(&controller, &Controller::changed, this, &FingerprintDialog::check);
    connect(&m_jobs, &JobRunner::failed, this, [this](const Error& error) {
        m_remark->setText(toQt(concat(capitalized(error.cause()), ". ", error.nextStep())));
    });
    if (const QString pasted = QGuiApplication::clipboard()->text(); isFingerprint(pasted)) {
        m_input->setText(pasted.trimmed());
    }
    check();
}

void FingerprintDialog::check() {
    m_jobs.cancel();
    m_remark->clear();
    for (const Side side : bothSides) {
        showSide(side, {Tone::Muted, "info"}, tr("not checked"));
    }
    if (m_input->text().isEmpty()) {
        return;
    }
    // A `strict1` check hashes each plan again.
    m_jobs.run(
        [openPair = m_controller.openPair(), text = m_input->text().toStdString()](const Job&) {
            const Fingerprint expected = parseFingerprint(text);
            return perSide([&](Side side) {
                const PlanPtr& plan = openPair->inputs[side].plan;
                return plan ? std::optional(checkFingerprint(*plan, expected)) : std::nullopt;
            });
        },
        [this](const PerSide<std::optional<Refusals>>& results) {
            QStringList reasons;
            for (const Side side : bothSides) {
                if (results[side] && results[side]->empty()) {
                    showSide(side, {Tone::Green, "same"}, tr("matches"));
                } else if (results[side]) {
                    showSide(side, {Tone::Red, "changes"}, tr("does not match"));
                    reasons << toQt(concat(capitalized(nameOf(side)), ": ", join(*results[side], " ")));
                }
            }
            m_remark->setText(reasons.join(u'\n'));
            resize(width(), std::max(height(), heightForWidth(width())));
        });
}

void FingerprintDialog::showSide(Side side, Look look, const QString& words) {
    const QString title = m_controller.openPair()->titles()[side];
    const QString plan = side == Side::Left ? tr("Left plan") : tr("Right plan");
    m_lines[side].icon->setLook(look);
    m_lines[side].text->setText(title.isEmpty() ? plan + tr(": none is open")
                                                : tr("%1, %2: %3").arg(plan, title, words));
}

} // namespace plandiff::ui
