#include "ui/dialogs/rules_dialog.h"

#include "core/base/atomic_file.h"
#include "core/base/unicode.h"
#include "core/review/rule_drafts.h"
#include "core/rules/rule_edits.h"
#include "ui/dialogs/expect_dialog.h"
#include "ui/support/strings.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QTreeWidget>

namespace plandiff::ui {
namespace {

std::string standingOf(const Rule& rule, const OpenPair& openPair) {
    const RulesOutcome outcome = openPair.report && openPair.report->rules ? *openPair.report->rules : RulesOutcome();
    if (rule.hasExpired(todayInUtc())) {
        return "expired";
    }
    return std::ranges::count(outcome.unused, rule.line) > 0
               ? "unused"
               : (outcome.expected > 0 && openPair.isPair() ? "in use" : "");
}

} // namespace

RulesDialog::RulesDialog(Controller& controller, std::filesystem::path newFile, QWidget* parent)
    : QDialog(parent), m_controller(controller), m_newFile(std::move(newFile)), m_list(new QTreeWidget),
      m_file(wrappingLabel()), m_remark(wrappingLabel()) {
    setObjectName(toQt("rulesDialog"));
    setWindowTitle(tr("Rules"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_list->setObjectName(toQt("ruleList"));
    m_list->setAccessibleName(tr("Expected differences"));
    m_list->setRootIsDecorated(false);
    m_list->setHeaderLabels({tr("Here"), tr("Address"), tr("Path"), tr("Like"), tr("Until"), tr("Reason")});
    m_remark->setObjectName(toQt("rulesRemark"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    const auto addButton = [&](std::string_view name, const QString& text, void (RulesDialog::*act)()) {
        QPushButton* button = buttons->addButton(text, QDialogButtonBox::ActionRole);
        button->setObjectName(toQt(name));
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        return button;
    };
    addButton("draftRules", tr("&Draft Rules"), &RulesDialog::draft)->setEnabled(controller.openPair()->isPair());
    m_edit = addButton("editRule", {}, &RulesDialog::edit);
    m_remove = addButton("removeRule", tr("&Remove"), &RulesDialog::remove);
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 16, 18, 14);
    layout->addWidget(m_file);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_remark);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &RulesDialog::enableButtons);
    connect(m_list, &QTreeWidget::itemActivated, m_edit, &QPushButton::click);
    connect(&controller, &Controller::changed, this, &RulesDialog::fill);
    connect(&m_jobs, &JobRunner::failed, this,
            [this](const Error& error) { m_remark->setText(forWindow(toQt(error.what()))); });
    fill();
    resize(QSize(860, 440).boundedTo(parent->size()));
}

void RulesDialog::fill() {
    const OpenPair& openPair = *m_controller.openPair();
    const Rules stored = openPair.rules.rules ? *openPair.rules.rules : Rules();
    const std::size_t others = stored.forbidden.size() + stored.secret.size() + stored.shown.size();
    m_file->setText(openPair.rules.rules
                        ? tr("The differences that %1 expects.").arg(shownName(stored.name)) +
                              toQt(others == 0
                                       ? ""
                                       : concat(" It also has ", counted(others, "rule"),
                                                " under forbidden, secret or public, which you change in an editor."))
                        : tr("No rules file is in use. The first rule that you add makes one."));
    const int previous = current();
    m_list->clear();
    m_rules = stored.list;
    m_storedCount = static_cast<int>(m_rules.size());
    std::ranges::copy_if(m_drafts, std::back_inserter(m_rules), [&](const Rule& drafted) {
        return std::ranges::count(stored.list, drafted.inWords(), &Rule::inWords) == 0;
    });
    for (const Rule& rule : m_rules) {
        QStringList cells{toQt(m_list->topLevelItemCount() < m_storedCount ? standingOf(rule, openPair) : "draft")};
        for (const std::string& text : {rule.address, rule.path, rule.like.value_or(""), rule.until, rule.reason}) {
            cells << toQt(printable(text));
        }
        m_list->addTopLevelItem(new QTreeWidgetItem(cells));
    }
    for (int column = 0; column + 1 < m_list->columnCount(); ++column) {
        m_list->resizeColumnToContents(column);
    }
    m_list->setCurrentItem(m_list->topLevelItem(std::min(std::max(previous, 0), m_list->topLevelItemCount() - 1)));
    enableButtons();
}

int RulesDialog::current() const {
    return m_list->indexOfTopLevelItem(m_list->currentItem());
}

void RulesDialog::enableButtons() {
    const OpenPair& openPair = *m_controller.openPair();
    const bool canWrite = !openPair.rules.rules || !openPair.rules.path.empty(); // not a pipe
    m_edit->setText(current() >= m_storedCount ? tr("&Add…") : tr("&Edit…"));
    m_edit->setEnabled(current() >= 0 && canWrite);
    m_remove->setEnabled(current() >= 0 && current() < m_storedCount && canWrite);
}

void RulesDialog::draft() {
    m_remark->setText(tr("Looking for values that move by themselves…"));
    m_jobs.run(
        [openPair = m_controller.openPair()](const Job& job) {
            return suggestRules(each(openPair->inputs, &PlanInput::plan), job);
        },
        [this](std::vector<Rule> drafts) {
            m_drafts = std::move(drafts);
            fill();
            const bool hasNew = m_list->topLevelItemCount() > m_storedCount;
            m_remark->setText(
                hasNew ? tr("A draft is for a value that seems to move by itself. It does nothing until you add it.")
                       : tr("No further value seems to move by itself. To expect another difference, choose Expect "
                            "This Difference on its row."));
            if (hasNew) {
                m_list->setCurrentItem(m_list->topLevelItem(m_storedCount));
            }
        });
}

void RulesDialog::edit() {
    const OpenPairPtr& openPair = m_controller.openPair();
    auto* dialog = new ExpectDialog(openPair, m_rules.at(current()), current() < m_storedCount,
                                    openPair->rules.path.empty() ? m_newFile : openPair->rules.path, this);
    connect(dialog, &ExpectDialog::added, this, &RulesDialog::use);
    dialog->open();
}

void RulesDialog::remove() try {
    const std::filesystem::path file = m_controller.openPair()->rules.path;
    writeFileAtomically(file, withRuleReplaced(readSource(file), m_rules.at(current()), std::nullopt), {});
    m_drafts.push_back(m_rules.at(current()));
    m_remark->setText(tr("Removed from the file. It stays here as a draft until you close this."));
    use(file);
} catch (const Error& error) {
    m_remark->setText(forWindow(toQt(error.what())));
}

void RulesDialog::use(const std::filesystem::path& file) {
    m_controller.open({.rules = RulesInput{.path = file}, .purpose = Purpose::Rearrange});
}

} // namespace plandiff::ui
