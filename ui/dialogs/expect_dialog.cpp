#include "ui/dialogs/expect_dialog.h"

#include "core/base/atomic_file.h"
#include "core/review/rule_drafts.h"
#include "core/rules/rule_edits.h"
#include "core/rules/rules_file.h"
#include "core/wording/wording.h"
#include "ui/support/strings.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace plandiff::ui {
namespace {

struct Coverage {
    std::size_t count = 0;
    QStringList lines;
};

Coverage coverageOf(const OpenPair& openPair, Rule rule, const Job& job) {
    constexpr qsizetype mostLines = 200;
    rule.reason = "none yet";
    // The other lists stay, since `secret` hides values.
    const auto rules = std::make_shared<Rules>(openPair.rules.rules ? *openPair.rules.rules : Rules());
    rules->list = loadRules(sourceFromBytes("", rulesAsYaml({rule}, "")))->list;
    const Report report = openPair.makeReport({.job = job, .rules = rules});
    Coverage coverage{report.rules->expected};
    for (const Row& group : report.review) {
        for (const Row& heading : group.group == Group::Expected ? std::span(group.children) : std::span<const Row>()) {
            for (const Row& row : heading.children) {
                if (!row.onRequest && coverage.lines.size() < mostLines) {
                    const PerSide<MarkedText> cells = summariesOf(row);
                    coverage.lines << toQt(concat(labelOf(row), "    ", cells.left.text, "  │  ", cells.right.text));
                }
            }
        }
    }
    return coverage;
}

QString problemOf(const Error& error) {
    // The lines of a rule that is not in a file yet mean nothing.
    const QString cause = toQt(error.cause());
    return forWindow(error.file().empty()
                         ? toQt(capitalized(cause.section(toQt(": "), 1).toStdString()) + ". " + error.nextStep())
                         : toQt(error.what()));
}

} // namespace

ExpectDialog::ExpectDialog(OpenPairPtr openPair, const Rule& draft, bool isStored, const std::filesystem::path& file,
                           QWidget* parent)
    : QDialog(parent), m_openPair(std::move(openPair)), m_stored(isStored ? std::optional(draft) : std::nullopt),
      m_address(new QComboBox), m_path(new QLineEdit(toQt(draft.path))),
      m_like(new QLineEdit(toQt(draft.like.value_or("")))), m_until(new QLineEdit(toQt(draft.until))),
      m_reason(new QLineEdit(toQt(draft.reason))), m_file(new QLineEdit(toQt(file.string()))),
      m_summary(wrappingLabel()), m_covered(new QListWidget) {
    setWindowTitle(isStored ? tr("Edit a Rule") : tr("Expect This Difference"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_address->setEditable(true);
    m_address->setCompleter(nullptr);
    for (const std::string& address : widerAddresses(draft.address)) {
        m_address->addItem(toQt(address));
    }
    m_like->setPlaceholderText(tr("Any value. Or a pattern, such as 10*"));
    m_reason->setPlaceholderText(tr("Why this is harmless, for whoever reads a report"));
    m_until->setPlaceholderText(tr("For good. Or its last day, such as 2027-03-31"));
    m_file->setReadOnly(!m_openPair->rules.path.empty());
    m_covered->setAccessibleName(tr("What the rule would cover"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_add = buttons->addButton(isStored ? tr("&Save the Rule") : tr("&Add the Rule"), QDialogButtonBox::AcceptRole);
    m_add->setDefault(true);
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(18, 16, 18, 14);
    form->addRow(wrappingLabel(
        tr("An expected difference stays in every report, and passes a gate that is given the same rules.")));
    for (const auto& [label, name, field] :
         {std::tuple<const char*, const char*, QWidget*>{"&Reason:", "reason", m_reason},
          {"A&ddress:", "address", m_address},
          {"&Path:", "path", m_path},
          {"Values &like:", "like", m_like},
          {"&Until:", "until", m_until},
          {"Rules &file:", "file", m_file}}) {
        field->setObjectName(toQt(name));
        form->addRow(toQt(label), field);
    }
    m_summary->setObjectName(toQt("coverage"));
    form->addRow(m_summary);
    form->addRow(m_covered);
    form->addRow(buttons);

    connect(m_address, &QComboBox::currentTextChanged, this, &ExpectDialog::preview);
    connect(m_path, &QLineEdit::textChanged, this, &ExpectDialog::preview);
    connect(m_like, &QLineEdit::textChanged, this, &ExpectDialog::preview);
    connect(m_until, &QLineEdit::textChanged, this, &ExpectDialog::preview);
    connect(m_reason, &QLineEdit::textChanged, this, &ExpectDialog::enableAdding);
    connect(&m_jobs, &JobRunner::failed, this, [this](const Error& error) { m_summary->setText(problemOf(error)); });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExpectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    preview();
    resize(720, 440);
}

Rule ExpectDialog::rule() const {
    const auto textOf = [](const QString& text) { return text.trimmed().toStdString(); };
    return {.address = textOf(m_address->currentText()),
            .path = textOf(m_path->text()),
            .like = m_like->text().isEmpty() ? std::nullopt : std::optional(m_like->text().toStdString()),
            .until = textOf(m_until->text()),
            .reason = textOf(m_reason->text())};
}

void ExpectDialog::preview() {
    m_covered->clear();
    enableAdding();
    if (!m_openPair->isPair()) {
        return;
    }
    m_summary->setText(tr("Looking for what it would cover…"));
    m_jobs.run([openPair = m_openPair, draft = rule()](const Job& job) { return coverageOf(*openPair, draft, job); },
               [this](const Coverage& coverage) {
                   m_summary->setText(
                       coverage.count == 0
                           ? tr("It would cover nothing here. A rule never excuses another action, or a resource that "
                                "only one plan has.")
                           : toQt(concat("It would cover ", counted(coverage.count, "difference"), " here:")));
                   m_covered->addItems(coverage.lines);
                   enableAdding();
               });
}

void ExpectDialog::enableAdding() {
    m_add->setEnabled((m_covered->count() > 0 || m_stored || !m_openPair->isPair()) && !rule().reason.empty());
}

void ExpectDialog::accept() try {
    const std::filesystem::path file = m_file->isReadOnly() ? m_openPair->rules.path : toPath(m_file->text());
    std::error_code ignored;
    const Source stored =
        exists(file, ignored)
            ? readSource(file)
            : sourceFromBytes(file.string(), rulesAsYaml({}, "Differences that plandiff is to expect."));
    writeFileAtomically(file, m_stored ? withRuleReplaced(stored, *m_stored, rule()) : withRuleAppended(stored, rule()),
                        {});
    emit added(file);
    QDialog::accept();
} catch (const Error& error) {
    m_summary->setText(forWindow(toQt(error.what())));
}

} // namespace plandiff::ui
