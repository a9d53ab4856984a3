#include "ui/details/detail_pane.h"

#include "core/wording/hidden.h"
#include "ui/details/lines_view.h"
#include "ui/details/row_details.h"
#include "ui/details/secret_view.h"
#include "ui/models/row_text.h"
#include "ui/support/release.h"
#include "ui/support/strings.h"
#include "ui/widgets/labels.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QEvent>
#include <QStackedLayout>
#include <QTextEdit>

namespace plandiff::ui {

namespace {

bool hasValues(const Row& row) {
    return !row.lines.empty() ||
           onEitherSide([&](Side side) { return row.cells[side].before || row.cells[side].after; });
}

/// The text of the whole resource would show it cut, or lost among its other lines.
bool isLongValue(const Row& row) {
    constexpr std::size_t mostBytes = 600;
    return !row.lines.empty() || says(row, Say::Reordered) ||
           (!row.loadChildren && onEitherSide([&](Side side) { return valueOf(row, side).size() > mostBytes; }));
}

/// A resource opens on its first value, which is what forces a replacement if anything does.
std::string focusOf(const Row& row) {
    const Row* first = &row;
    while (first->kind != RowKind::Attribute && !first->children.empty() && isProminent(first->children.front())) {
        first = &first->children.front();
    }
    return first->kind == RowKind::Attribute && row.kind == RowKind::Subject ? first->name : row.name;
}

QString captionOf(const Row& row) {
    const std::string label = labelOf(row);
    const std::string name =
        row.address.empty() || contains(label, row.address) ? label : concat(row.address, "  ›  ", label);
    std::vector<std::string> parts{asideOf(row), whyHiddenInWords(row)};
    std::erase(parts, "");
    const std::string aside = join(parts, "; ");
    return toQt(aside.empty() ? name : concat(name, "   —   ", aside));
}

} // namespace

DetailPane::DetailPane(QWidget* parent)
    : QWidget(parent), m_text(new QTextEdit), m_caption(new ElidedLabel(Qt::ElideRight)), m_lines(new LinesView),
      m_secret(new SecretView), m_pages(new QStackedLayout(this)), m_buttons(new QWidget(this)),
      m_reveal(new Chip({Tone::Amber, "reveal"})), m_jump(new Chip({Tone::Purple, "jump"})),
      m_extent(new Chip({Tone::Accent, "file"})) {
    m_text->setObjectName(toQt("details"));
    m_text->setAccessibleName(tr("Details of the selected row"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setAcceptDrops(false);
    m_text->setTabChangesFocus(true);
    m_pages->addWidget(m_text);
    m_pages->addWidget(m_secret);
    m_caption->setObjectName(toQt("caption"));
    m_caption->setContentsMargins(12, 4, 12, 4);
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_caption);
    column->addWidget(m_lines, 1);
    m_pages->addWidget(column->parentWidget());
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFocusProxy(m_text);

    m_reveal->setObjectName(toQt("revealChip"));
    m_jump->setObjectName(toQt("jumpChip"));
    m_jump->setText(tr("Go to its row"));
    m_extent->setObjectName(toQt("extentChip"));
    m_buttons->setMinimumWidth(1); // they never widen the window
    auto* buttons = new QHBoxLayout(m_buttons);
    buttons->setContentsMargins(0, 2, 10, 3);
    buttons->addStrut(m_jump->sizeHint().height());
    m_snippet->setObjectName(toQt("snippetChip"));
    m_snippet->setText(tr("Copy the snippet"));
    connect(m_snippet, &Chip::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(toQt(join(m_row->advice->snippet, "\n") + '\n')); });
    for (std::size_t i = 0; i < m_links.size(); ++i) {
        m_links.at(i) = new Chip({Tone::Accent, "jump"});
        m_links.at(i)->setObjectName(toQt(concat("linkChip", std::to_string(i))));
        connect(m_links.at(i), &Chip::clicked, this, [this, i] { emit linkClicked(linksOf(*m_row).at(i)); });
    }
    for (Chip* chip : {m_links[0], m_links[1], m_snippet, m_extent, m_jump, m_reveal}) {
        buttons->addWidget(chip);
        chip->hide();
    }

    m_refreshSoon.setSingleShot(true);
    connect(&m_refreshSoon, &QTimer::timeout, this, &DetailPane::refresh);
    connect(m_reveal, &Chip::clicked, this, &DetailPane::toggleRevealed);
    connect(m_jump, &Chip::clicked, this, &DetailPane::jumpWanted);
    connect(m_extent, &Chip::clicked, this, [this] {
        m_wantsValue = !m_wantsValue.value_or(false);
        refresh();
    });
}

void DetailPane::setRow(const Row* row, bool isOfOnePlan) {
    m_jobs.cancel();
    m_row = row;
    m_isRevealed = false;
    m_isOfOnePlan = isOfOnePlan;
    m_wantsValue.reset();
    m_secret->setDocument(nullptr);
    refreshChips();
    m_refreshSoon.start();
}

void DetailPane::refreshChips() {
    const bool hasRow = m_row != nullptr && isVisible();
    m_snippet->setVisible(hasRow && m_row->advice && !m_row->advice->snippet.empty());
    const std::vector<Link> links = hasRow ? linksOf(*m_row) : std::vector<Link>();
    for (std::size_t i = 0; i < m_links.size(); ++i) {
        constexpr int widest = 180;
        m_links.at(i)->setText(i < links.size() ? fontMetrics().elidedText(toQt(links[i].text), Qt::ElideLeft, widest)
                                                : QString());
        m_links.at(i)->updateGeometry();
        m_links.at(i)->setVisible(i < links.size());
    }
}

void DetailPane::toggleRevealed() {
    m_isRevealed = !m_isRevealed && m_row != nullptr && m_row->reveal;
    refresh();
}

bool DetailPane::copySelection() {
    if (m_lines->hasFocus() && m_lines->selectionModel()->hasSelection()) {
        QGuiApplication::clipboard()->setText(m_lines->selectedText());
        return true;
    }
    const bool hasSelection = m_text->hasFocus() && m_text->textCursor().hasSelection();
    if (hasSelection) {
        m_text->copy();
    }
    return hasSelection;
}

void DetailPane::refresh() {
    if (!isVisible()) {
        return;
    }
    m_jobs.cancel();
    const bool hasValue = m_row != nullptr && m_row->kind != RowKind::Callout && hasValues(*m_row);
    const bool hasWhole = m_row != nullptr && m_row->source && m_row->kind != RowKind::List;
    const bool isOfValue = hasValue && (!hasWhole || m_wantsValue.value_or(isLongValue(*m_row)));
    m_wantsValue = isOfValue;
    m_extent->setVisible(hasValue && hasWhole && !m_isRevealed);
    m_extent->setText(isOfValue ? tr("Show the whole resource") : tr("Show this value in full"));
    m_jump->setVisible(m_row != nullptr && !m_row->targetId.empty());
    m_reveal->setVisible(m_row != nullptr && m_row->reveal);
    m_reveal->setText(m_isRevealed ? tr("Hide the secret") : tr("Reveal on screen"));
    refreshChips();
    m_extent->updateGeometry();
    m_reveal->updateGeometry();
    m_secret->setDocument(nullptr);
    if (!m_isRevealed && (hasValue || hasWhole)) {
        showLines(isOfValue);
    } else {
        showProse();
    }
}

void DetailPane::showPage(QWidget* page) {
    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    m_pages->setCurrentWidget(page == m_lines ? m_lines->parentWidget() : page);
    setFocusProxy(page);
    if (hadFocus) {
        page->setFocus();
    }
}

void DetailPane::showLines(bool isOfValue) {
    m_caption->setText(captionOf(*m_row));
    m_caption->setToolTip(plainToolTip(m_caption->text()));
    showPage(m_lines);
    // The outline may go while this runs, and the children are not needed.
    Row row{.kind = m_row->kind,
            .group = m_row->group,
            .topic = m_row->topic,
            .name = m_row->name,
            .cells = m_row->cells,
            .startsDiffer = m_row->startsDiffer,
            .endsDiffer = m_row->endsDiffer,
            .linesOf = m_row->linesOf,
            .lines = m_row->lines,
            .source = m_row->source};
    m_jobs.run(
        [row = std::move(row), isOfValue, focus = focusOf(*m_row)](const Job&) {
            return sharedAndReleasedOffGuiThread(isOfValue ? toShown(valueText(row), {})
                                                           : toShown(wholeText(row), focus));
        },
        [this](std::shared_ptr<const ShownText> text) { m_lines->setText(std::move(text)); });
}

void DetailPane::showProse() {
    auto document = std::make_unique<QTextDocument>();
    document->setDefaultFont(font());
    DocumentWriter writer(*document);
    if (m_isRevealed) {
        writeRevealed(writer, *m_row, m_isOfOnePlan);
        m_secret->setDocument(std::move(document));
        showPage(m_secret);
        return;
    }
    if (m_row == nullptr) {
        writer.text("Select a row to see it in full.", DocumentWriter::Style::Muted);
    } else {
        writeDetails(writer, *m_row, m_isOfOnePlan);
    }
    showPage(m_text);
    // The editor frees only the document that it made itself.
    const std::unique_ptr<QTextDocument> previous(
        m_text->findChild<QTextDocument*>(QString(), Qt::FindDirectChildrenOnly));
    document->setParent(m_text);
    m_text->setDocument(document.release());
}

void DetailPane::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        m_refreshSoon.start();
    }
}

void DetailPane::showEvent(QShowEvent* /*event*/) {
    m_refreshSoon.start();
}

void DetailPane::hideEvent(QHideEvent* /*event*/) {
    setRow(m_row, m_isOfOnePlan);
    for (Chip* chip : {m_extent, m_jump, m_reveal}) {
        chip->hide();
    }
}

} // namespace plandiff::ui
