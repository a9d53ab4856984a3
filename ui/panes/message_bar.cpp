#include "ui/panes/message_bar.h"

#include "core/base/unicode.h"
#include "ui/support/strings.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QPushButton>
#include <QToolButton>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

QString causeOf(const Error& error) {
    const std::string cause = forWindow(toQt(error.cause())).toStdString();
    return toQt(error.file().empty() ? concat(capitalized(cause), ".")
                                     : fmt::format("{}: {}.", printable(error.file()), cause));
}

} // namespace

MessageBar::MessageBar(QWidget* parent)
    : Strip(parent), m_icon(new IconLabel(20)), m_title(wrappingLabel()), m_body(wrappingLabel()),
      m_offer(new QPushButton) {
    setObjectName(toQt("message"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_offer->setObjectName(toQt("messageOffer"));
    m_title->setFont(boldFont(font()));
    QToolButton* closeButton = iconButton("close", tr("Dismiss the message"));

    auto* words = new QVBoxLayout;
    words->setSpacing(1);
    for (QLabel* label : {m_title, m_body}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        words->addWidget(label);
    }
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(16, 5, 10, 6);
    layout->setSpacing(12);
    layout->addWidget(m_icon);
    layout->addLayout(words, 1);
    layout->addWidget(m_offer);
    layout->addWidget(closeButton);

    connect(closeButton, &QToolButton::clicked, this, &MessageBar::dismiss);
    connect(m_offer, &QPushButton::clicked, this, [this] {
        const std::function<void()> act = m_act;
        dismiss();
        act();
    });
    hide();
}

void MessageBar::showErrors(const std::vector<Error>& errors, const QString& afterword) {
    QStringList causes;
    QStringList steps;
    for (const Error& error : errors) {
        causes << causeOf(error);
        steps << forWindow(toQt(error.nextStep()));
    }
    steps << afterword;
    steps.removeAll(QString());
    causes.removeDuplicates();
    steps.removeDuplicates();
    present({Tone::Red, "error"}, causes.join(u'\n'), steps.join(u'\n'));
}

void MessageBar::showHint(const QString& title, const QString& body) {
    present({Tone::Accent, "info"}, title, body);
}

void MessageBar::offer(const QString& label, std::function<void()> act) {
    m_act = std::move(act);
    m_offer->setText(label);
    m_offer->show();
}

void MessageBar::dismiss() {
    m_act = nullptr;
    hide();
}

void MessageBar::present(Look look, const QString& title, const QString& body) {
    setTone(look.tone);
    m_icon->setLook(look);
    m_title->setText(title);
    m_body->setText(body);
    m_body->setVisible(!body.isEmpty());
    m_offer->hide();
    setAccessibleName(title);
    setAccessibleDescription(body);
    show();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

} // namespace plandiff::ui
