#include "ui/dialogs/finish_dialog.h"

#include "core/base/atomic_file.h"
#include "core/units/file_kind.h"
#include "core/wording/wording.h"
#include "ui/dialogs/file_dialog.h"
#include "ui/dialogs/key_field.h"
#include "ui/support/strings.h"
#include "ui/theme/icons.h"
#include "ui/widgets/labels.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QStackedLayout>
#include <QTreeWidget>

namespace plandiff::ui {
namespace {

using Listed = std::vector<std::pair<const Row*, std::string>>;

constexpr std::size_t mostListed = 200;

Listed listedStakes(std::span<const Row* const> stakes) {
    Listed rows;
    for (const Row* row : stakes.first(std::min(stakes.size(), mostListed))) {
        rows.emplace_back(row, stakeInWords(*row));
    }
    return rows;
}

void addSection(QTreeWidget& list, std::string_view title, Look look, std::size_t count, const Listed& rows,
                std::string_view none = "none") {
    auto* section =
        new QTreeWidgetItem(&list, {toQt(concat(title, ": ", count == 0 ? std::string(none) : grouped(count)))});
    section->setFont(0, boldFont(list.font()));
    section->setIcon(0, icon(look.icon, count == 0 ? Tone::Muted : look.tone));
    for (const auto& [row, words] : rows) {
        auto* item = new QTreeWidgetItem(section, {toQt(words)});
        item->setToolTip(0, plainToolTip(toQt(words)));
        item->setData(0, Qt::UserRole, toQt(row->targetId.empty() ? row->id : row->targetId));
    }
    if (count > rows.size()) {
        section->addChild(new QTreeWidgetItem({toQt(concat("and ", grouped(count - rows.size()), " more"))}));
    }
    section->setExpanded(true);
}

} // namespace

FinishDialog::FinishDialog(OpenPairPtr openPair, ReviewMarks& marks, Settings& settings, QString folder,
                           QWidget* parent)
    : QDialog(parent), m_openPair(std::move(openPair)), m_marks(marks), m_settings(settings),
      m_folder(std::move(folder)), m_pages(new QStackedLayout(this)), m_list(new QTreeWidget),
      m_comment(new QPlainTextEdit), m_source(new QLineEdit), m_scheme(new QComboBox),
      m_key(new KeyField(tr("Optional. With one, nobody else can forge the receipt"))), m_problem(wrappingLabel()),
      m_result(wrappingLabel()), m_summary(new QPlainTextEdit) {
    setWindowTitle(tr("Finish Review"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_pages->addWidget(makeQuestion());
    m_pages->addWidget(makeSummary());
    connect(&marks, &ReviewMarks::loaded, this, &FinishDialog::fillList);
    connect(&m_jobs, &JobRunner::busyChanged, this, &FinishDialog::enableButtons);
    connect(&m_jobs, &JobRunner::failed, this,
            [this](const Error& error) { m_problem->setText(forWindow(toQt(error.what()))); });
    fillList();
    m_source->setFocus();
    if (!canApprove()) {
        m_problem->setText(
            tr("To approve a saved plan, cancel and convert it first, with the button above the verdict."));
    }
    constexpr QSize frame(40, 80);
    resize(QSize(760, 620).boundedTo(parent->size()).boundedTo(screen()->availableSize() - frame));
}

QWidget* FinishDialog::makeQuestion() {
    QLabel* title = wrappingLabel(tr("Your decision on ") + m_openPair->titles()[m_openPair->latestSide()]);
    title->setObjectName(toQt("finishTitle"));
    title->setFont(boldFont(font(), 1.2));
    m_list->setObjectName(toQt("openPoints"));
    m_list->setAccessibleName(tr("What is at stake, flagged and not viewed"));
    m_list->setHeaderHidden(true);
    m_list->setUniformRowHeights(true);
    m_list->setMinimumHeight(3 * fontMetrics().height());
    m_comment->setObjectName(toQt("comment"));
    m_comment->setPlaceholderText(tr("Optional. It opens the summary"));
    m_comment->setTabChangesFocus(true);
    m_comment->setFixedHeight(3 * fontMetrics().height());
    m_source->setObjectName(toQt("source"));
    m_source->setPlaceholderText(tr("Needed to approve: the commit that the plan was made from"));
    m_scheme->setObjectName(toQt("scheme"));
    for (const auto& [scheme, words] :
         {std::pair{Scheme::Stable1, "the whole plan, but for its time and meaningless order"},
          {Scheme::Edits2, "its edits, and all that decides them"},
          {Scheme::Edits1, "its edits alone"},
          {Scheme::Strict1, "the whole plan, but for its time"}}) {
        m_scheme->addItem(toQt(concat(nameOf(scheme), ": ", words)), toQt(nameOf(scheme)));
    }
    m_scheme->setCurrentIndex(std::max(0, m_scheme->findData(m_settings.value(Setting::Scheme))));
    m_problem->setObjectName(toQt("problem"));
    m_problem->setFont(boldFont(font()));
    m_problem->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_decline = buttons->addButton(tr("Request &Changes"), QDialogButtonBox::ActionRole);
    m_decline->setObjectName(toQt("requestChanges"));
    m_approve = buttons->addButton(tr("&Approve…"), QDialogButtonBox::ActionRole);
    m_approve->setObjectName(toQt("approve"));
    m_decline->setAutoDefault(false);
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
    m_approve->setAutoDefault(false); // Enter in the list must not approve

    auto* form = new QFormLayout;
    form->addRow(tr("Co&mment:"), m_comment);
    form->addRow(tr("&Source revision:"), m_source);
    form->addRow(tr("The receipt &binds:"), m_scheme);
    form->addRow(tr("&Key file:"), m_key);
    form->addRow(tr("Rules:"),
                 wrappingLabel(m_openPair->rules.rules ? shownName(m_openPair->rules.rules->name) : tr("None")));
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->addWidget(title);
    layout->addWidget(wrappingLabel(toQt(headlineOf(*m_openPair->report))));
    layout->addWidget(m_list, 1);
    layout->addLayout(form);
    layout->addWidget(m_problem);
    layout->addWidget(buttons);

    connect(m_list, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const QString id = item->data(0, Qt::UserRole).toString(); !id.isEmpty() && !m_isOutdated) {
            emit rowWanted(id.toStdString());
            reject();
        }
    });
    connect(m_source, &QLineEdit::returnPressed, m_approve, &QPushButton::click);
    connect(m_source, &QLineEdit::textChanged, this, &FinishDialog::enableButtons);
    connect(m_approve, &QPushButton::clicked, this, &FinishDialog::approve);
    connect(m_decline, &QPushButton::clicked, this,
            [this] { conclude(ReviewOutcome::Decision::ChangesRequested, tr("No receipt was written.")); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return page;
}

QWidget* FinishDialog::makeSummary() {
    m_result->setObjectName(toQt("finishResult"));
    m_result->setFont(boldFont(font()));
    m_summary->setObjectName(toQt("summary"));
    m_summary->setAccessibleName(tr("The summary, in Markdown"));
    m_summary->setFont(codeFont(font()));
    m_summary->setTabChangesFocus(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* copy = buttons->addButton(tr("&Copy the Summary"), QDialogButtonBox::ActionRole);
    copy->setObjectName(toQt("copySummary"));
    connect(copy, &QPushButton::clicked, this, [this, copy] {
        QGuiApplication::clipboard()->setText(m_summary->toPlainText());
        copy->setText(tr("Copied"));
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::accept);
    auto* page = new QWidget;
    page->setFocusProxy(copy);
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->addWidget(m_result);
    layout->addWidget(wrappingLabel(tr("Paste this into the pull request. It is Markdown, and you can edit it here.")));
    layout->addWidget(m_summary, 1);
    layout->addWidget(buttons);
    return page;
}

void FinishDialog::fillList() {
    enableButtons();
    if (m_marks.index().openPair != m_openPair) {
        return;
    }
    m_list->clear();
    Listed rows;
    const std::vector<const Row*> stakes = rowsAtStake(*m_openPair->report);
    addSection(*m_list, "At stake", lookOf(Group::Risks), stakes.size(), listedStakes(stakes), "no known risk");
    for (const bool areFlagged : {true, false}) {
        for (const auto& [row, remark] : m_marks.remarks()) {
            if (remark.isFlagged == areFlagged) {
                rows.emplace_back(row, concat(remark.place, remark.text.empty() ? "" : ": ", remark.text,
                                              remark.isStale ? " (changed since)" : ""));
            }
        }
        if (areFlagged || !rows.empty()) {
            addSection(*m_list, areFlagged ? "Flagged" : "Notes", {Tone::Purple, areFlagged ? "flag" : "note"},
                       rows.size(), rows);
        }
        rows.clear();
    }
    for (const auto& [row, digests] : m_marks.index().ticks) {
        if (rows.size() < mostListed && !m_marks.isViewed(row->id)) {
            rows.emplace_back(row, placeInWords(*row) + (m_marks.hasChanged(row->id) ? " (changed since viewed)" : ""));
        }
    }
    addSection(*m_list, "Not viewed", {Tone::Amber, "unviewed"}, m_marks.total() - m_marks.viewedCount(), rows);
}

bool FinishDialog::canApprove() const {
    return m_openPair->folders || !m_openPair->inputs[m_openPair->latestSide()].plan->isDirect();
}

void FinishDialog::enableButtons() {
    const bool isReady = !m_isOutdated && !m_jobs.isBusy() && m_marks.index().openPair == m_openPair;
    m_decline->setEnabled(isReady);
    m_approve->setEnabled(isReady && canApprove() && !m_source->text().trimmed().isEmpty());
}

void FinishDialog::outdate() {
    m_isOutdated = true;
    m_jobs.cancel();
    m_problem->setText(tr("The plans were read again. Cancel, and look at what changed before you decide."));
    enableButtons();
}

GateChoices FinishDialog::choices() const {
    return {m_source->text().trimmed().toStdString(), m_key->path(),
            schemeNamed(m_scheme->currentData().toString().toStdString()).value(), m_openPair->rules.rules};
}

void FinishDialog::approve() {
    m_problem->clear();
    m_jobs.run([openPair = m_openPair, chosen = choices()](const Job&) { return approveOpen(*openPair, chosen); },
               [this](const GateResult& result) {
                   if (!result.refusals.empty()) {
                       m_problem->setText(forWindow(toQt("This cannot be approved. " + join(result.refusals, "\n"))));
                       return;
                   }
                   askForPaths(*this,
                               {.title = tr("Save the Receipt"),
                                .mode = QFileDialog::AnyFile,
                                .start = m_folder,
                                .suggestedName = toQt("receipt.json")},
                               [this, result](const QStringList& paths) { save(result, toPath(paths.front())); });
               });
}

void FinishDialog::save(const GateResult& result, const std::filesystem::path& target) try {
    if (m_isOutdated) {
        return;
    }
    std::vector<std::filesystem::path> inputs{m_key->path()};
    std::ranges::transform(m_openPair->files(), std::back_inserter(inputs), &StampedFile::path);
    refuseToReplacePlan(target);
    writeFileAtomically(target, result.receipt, inputs);
    m_settings.set(Setting::Scheme, m_scheme->currentData());
    conclude(ReviewOutcome::Decision::Approved,
             tr("Approved. The receipt is ") + shownPath(target) +
                 forWindow(toQt(concat(result.warnings.empty() ? "" : "\n", join(result.warnings, "\n")))));
} catch (const Error& error) {
    m_problem->setText(forWindow(toQt(error.what())));
}

void FinishDialog::conclude(ReviewOutcome::Decision decision, const QString& remark) {
    const PerSide<QString> titles = m_openPair->titles();
    m_marks.decide({decision,
                    m_comment->toPlainText().trimmed().toStdString(),
                    choices().source,
                    std::string(nameOf(choices().scheme)),
                    {titles.left.toStdString(), titles[m_openPair->latestSide()].toStdString()}});
    m_result->setText(remark);
    m_summary->setPlainText(toQt(summaryAsMarkdown(*m_openPair->report, m_marks.outcome())));
    m_pages->setCurrentIndex(1);
    m_pages->currentWidget()->setFocus();
}

} // namespace plandiff::ui
