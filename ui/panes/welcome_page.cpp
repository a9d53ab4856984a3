#include "ui/panes/welcome_page.h"

#include "ui/support/strings.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QToolButton>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

constexpr int gap = 14;

QLabel* addTitle(QBoxLayout& column, const QString& text) {
    QLabel* title = wrappingLabel(text, QPalette::PlaceholderText);
    title->setContentsMargins(2, gap, 0, 0);
    column.addWidget(title);
    return title;
}

QHBoxLayout* addRow(QBoxLayout& column) {
    auto* row = new QHBoxLayout;
    row->setSpacing(gap);
    column.addLayout(row);
    return row;
}

void addCommand(QBoxLayout& column) {
    const QString command = toQt("terraform plan -out=tfplan && terraform show -json tfplan > plan.json");
    addTitle(column,
             WelcomePage::tr("Make a JSON plan with terraform or tofu. Saved plans and folders of plans open too."));
    QLabel* text = plainLabel(command);
    text->setMinimumWidth(200);
    text->setObjectName(toQt("planCommand"));
    text->setFont(codeFont(text->font()));
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setContentsMargins(2, 0, 0, 0);
    QToolButton* copy = iconButton("copy", WelcomePage::tr("Copy the command"));
    QObject::connect(copy, &QToolButton::clicked, copy, [command] { QGuiApplication::clipboard()->setText(command); });
    QHBoxLayout* row = addRow(column);
    row->setSpacing(6);
    row->addWidget(text);
    row->addWidget(copy);
    row->addStretch();
}

} // namespace

WelcomePage::WelcomePage(QWidget* parent) : QWidget(parent) {
    setObjectName(toQt("welcome"));
    auto* content = new QWidget;
    content->setMaximumWidth(1040);
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    QLabel* heading = plainLabel(tr("Compare two Terraform or OpenTofu plans"));
    heading->setFont(boldFont(font(), 1.8));
    column->addStretch(2);
    column->addWidget(heading, 0, Qt::AlignHCenter);
    column->addWidget(plainLabel(tr("Secrets are compared but not shown, and nothing leaves this computer."),
                                 QPalette::PlaceholderText),
                      0, Qt::AlignHCenter);
    column->addSpacing(gap);
    addZones(*column);
    addCommand(*column);
    addExamples(*column);
    addRecentPairs(*column);
    column->addStretch(3);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(24, 12, 24, 12);
    layout->addStretch();
    layout->addWidget(content, 1);
    layout->addStretch();
}

void WelcomePage::addZones(QBoxLayout& column) {
    QHBoxLayout* row = addRow(column);
    for (const Side side : bothSides) {
        auto* zone = new Card(Card::Shape::DropZone);
        zone->setObjectName(toQt(concat(nameOf(side), "Zone")));
        zone->setContent({Tone::Muted, "file"}, toQt(fmt::format("Drop the {} plan here", nameOf(side))),
                         side == Side::Left ? tr("The earlier or approved one. Click to browse.")
                                            : tr("The later one. Click to browse."));
        connect(zone, &Card::clicked, this, [this, side] { emit fileWanted(side); });
        row->addWidget(zone);
    }
}

void WelcomePage::addExamples(QBoxLayout& column) {
    addTitle(column, tr("Or open an example"));
    QHBoxLayout* row = addRow(column);
    for (const Example& example : examples) {
        auto* card = new Card(Card::Shape::Compact);
        card->setObjectName(toQt(example.id));
        card->setContent(lookOf(example.shows), toQt(example.title), toQt(example.story));
        connect(card, &Card::clicked, this, [this, &example] { emit requested(requestFor(example)); });
        row->addWidget(card);
    }
}

void WelcomePage::addRecentPairs(QBoxLayout& column) {
    m_recentTitle = addTitle(column, tr("Recent pairs"));
    QHBoxLayout* row = addRow(column);
    for (std::size_t i = 0; i < m_recentCards.size(); ++i) {
        Card* card = m_recentCards.at(i) = new Card(Card::Shape::Compact);
        card->setObjectName(toQt(fmt::format("recent{}", i)));
        connect(card, &Card::clicked, this, [this, i] { emit recentWanted(PathPair(m_recentPairs.at(i))); });
        row->addWidget(card);
    }
}

void WelcomePage::setRecentPairs(const std::vector<PathPair>& pairs) {
    m_recentPairs = pairs;
    m_recentTitle->setVisible(!pairs.empty());
    for (std::size_t i = 0; i < m_recentCards.size(); ++i) {
        Card* card = m_recentCards.at(i);
        // An unused card keeps its place, so that the others line up with the examples.
        QSizePolicy policy = card->sizePolicy();
        policy.setRetainSizeWhenHidden(!pairs.empty());
        card->setSizePolicy(policy);
        card->setVisible(i < pairs.size());
        if (i < pairs.size()) {
            card->setContent({Tone::Muted, "reload"}, pairTitle(distinctNames(pairs[i])),
                             shownPath(pairs[i].left.parent_path()));
        }
    }
}

} // namespace plandiff::ui
