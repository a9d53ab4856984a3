#include "ui/dialogs/help.h"

#include "ui/models/row_text.h"
#include "ui/support/strings.h"
#include "ui/widgets/cell_writer.h"
#include "ui/widgets/labels.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMainWindow>
#include <QMenuBar>
#include <QScrollArea>
#include <QTabWidget>

namespace plandiff::ui {
namespace {

/// A mark as the tree paints it.
class Sample : public QLabel {
public:
    enum class Shape { Plain, Pill, Marked };

    Sample(std::string_view words, Look look, Shape shape = Shape::Plain) : m_look(look), m_shape(shape) {
        setTextFormat(Qt::PlainText);
        setText(toQt(words));
        setFixedSize(fontMetrics().horizontalAdvance(toQt("(known after apply)")) + 40, fontMetrics().height() + 2);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        CellWriter cell(painter, rect());
        if (!m_look.icon.empty()) {
            cell.icon(m_look.icon, font(), m_look.tone);
        }
        if (m_shape == Shape::Pill) {
            cell.pill(text().toStdString(), font(), m_look.tone);
        } else {
            cell.text({text(), std::vector<Range>(m_shape == Shape::Marked ? 1 : 0, {0, text().size()})}, font(),
                      m_look.tone);
        }
    }

private:
    Look m_look;
    Shape m_shape;
};

QFormLayout& addPage(QTabWidget& tabs, const QString& title) {
    auto* form = new QFormLayout(new QWidget);
    form->setHorizontalSpacing(18);
    auto* scroller = new QScrollArea;
    scroller->setAccessibleName(title);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(form->parentWidget());
    tabs.addTab(scroller, title);
    return *form;
}

void addHeading(QFormLayout& form, const QString& words) {
    QLabel* heading = plainLabel(words);
    heading->setFont(boldFont(heading->font(), 1.1));
    heading->setContentsMargins(0, form.rowCount() == 0 ? 0 : 10, 0, 0);
    form.addRow(heading);
}

void addKeysOf(QFormLayout& form, const QMenu& menu) {
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) {
            addKeysOf(form, *action->menu());
        } else if (!action->shortcut().isEmpty()) {
            form.addRow(plainLabel(action->shortcut().toString(QKeySequence::NativeText)),
                        plainLabel(action->text().remove(u'&')));
        }
    }
}

void addKeys(QFormLayout& form, const QMenuBar& menus) {
    addHeading(form, toQt("In the tree"));
    for (const auto& [keys, effect] : {std::pair{"Space", "Tick the resource or repeat as viewed"},
                                       {"Right, Left", "Open, close"},
                                       {"Enter", "Open or close a row, or show its details"},
                                       {"Shift+Down, Ctrl+click", "Select several rows"},
                                       {"Any letter", "Search. -word leaves out what holds the word"}}) {
        form.addRow(plainLabel(toQt(keys)), plainLabel(toQt(effect)));
    }
    for (const QAction* menu : menus.actions()) {
        addHeading(form, menu->text().remove(u'&'));
        addKeysOf(form, *menu->menu());
    }
}

void addLegend(QFormLayout& form) {
    using Shape = Sample::Shape;
    const auto add = [&](std::string_view words, Look look, std::string_view meaning, Shape shape = Shape::Plain) {
        form.addRow(new Sample(words, look, shape), wrappingLabel(toQt(meaning)));
    };
    const Look plain{Tone::Text};
    addHeading(form, toQt("Groups"));
    for (const Group group : allGroups) {
        add(titleOf(group), lookOf(group), meaningOf(group));
    }

    addHeading(form, toQt("In a plan's column"));
    for (const auto& [action, meaning] :
         {std::pair{Action::Create, "The plan creates the resource, or adds the value."},
          {Action::Update, "It changes the resource in place."},
          {Action::Replace, "It destroys the resource and creates another."},
          {Action::Delete, "It destroys the resource, or removes the value."},
          {Action::Forget, "It drops the resource from the state, and leaves it running."},
          {Action::Read, "It reads the data source during the apply."}}) {
        add(concat(symbolOf(action), " ", nameOf(action)), {toneOf(action)}, meaning);
    }
    add("1 → 2", plain, "That plan changes the value. One value alone stays as it is, or is that of a new resource.");
    add("tinted", plain, "The part that differs between the two plans.", Shape::Marked);
    add("dimmed", {Tone::Muted}, "The same in both plans, or viewed.");
    add("(absent)", plain, "There is no such attribute or element.");
    add("(known after apply)", plain, "Only the apply will tell.");
    add("(sensitive)", {Tone::Text, "lock"}, "A secret: compared, and not shown. The details can reveal it on screen.");

    addHeading(form, toQt("Beside a name"));
    add("destroyed", {Tone::Red, "destroy"},
        "A plan deletes or replaces this resource, or one inside this closed row.");
    add(forcesReplacement, {Tone::Red}, "This value is why the resource is replaced.", Shape::Pill);
    add("repeat", {Tone::Muted, "repeat"}, "One row for many that say the same. It opens to each of them.");
    add("module", {Tone::Muted, "module"}, "The resources of one module, with Group by Module.");
    add("at stake", lookOf(Group::Risks), "An apply could lose data here, turn off a guard, widen access or fail.");
    add("other values", {Tone::Muted, "more"}, "Shows or hides the values of the resource that do not differ.");
    add("flagged", {Tone::Purple, "flag"}, "You have flagged it, or a row inside it. Finish Review lists it.");
    add("note", {Tone::Purple, "note"}, "You have written a note on it.");
    add("viewed", {Tone::Accent, "viewed"}, "You have ticked it. The tick clears when the difference changes.");

    addHeading(form, toQt("Callouts"));
    for (const auto& [name, meaning] :
         {std::pair{"flip-flop", "One plan deletes an element and the other creates it, with no edit behind that."},
          {"revert", "The same, but an edit to the configuration or a variable explains it."},
          {"perpetual diff", "Both plans make the same change, so applying it does not settle it."},
          {"set churn", "An element is deleted and created again with nothing really different."},
          {"dropped key", "Terraform dropped a key of the configuration in silence. It may be misspelt."},
          {"provider rebind", "Another provider manages the same address."},
          {"likely rename", "One resource goes and an equal one comes. A moved block would keep it."},
          {"partial plan", "Planning failed or was targeted, so what is missing was not planned."}}) {
        add(name, {lookOf(Group::Callouts).tone}, meaning, Shape::Pill);
    }

    addHeading(form, toQt("Terms"));
    add("fingerprint", plain,
        "A hash of the whole plan but for its time and meaningless order. Equal ones mean equal plans.");
    add("drift", plain, "What a refresh found changed outside Terraform.");
    add("set, list", plain, "What a provider schema says of a block. The order of a set means nothing.");
}

} // namespace

void showHelp(QMainWindow& window) {
    auto* dialog = new QDialog(&window);
    dialog->setObjectName(toQt("helpDialog"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(toQt("Keys and Legend"));
    auto* tabs = new QTabWidget;
    addLegend(addPage(*tabs, toQt("Legend")));
    addKeys(addPage(*tabs, toQt("Keys")), *window.menuBar());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(tabs);
    layout->addWidget(buttons);
    dialog->resize(QSize(780, 700).boundedTo(window.size()));
    dialog->show();
}

} // namespace plandiff::ui
