// A real main window with settings of its own, driven by the events that a user would cause.
#pragma once

#include "ui/main_window.h"
#include "ui/support/strings.h"
#include "ui/tree/diff_view.h"

#include <QTemporaryDir>
#include <QTest>

class QMimeData;

namespace plandiff::ui {

class Driver {
public:
    explicit Driver(Services services = {});

    MainWindow& window() { return *m_window; }
    DiffView& view() { return find<DiffView>("tree"); }
    OutlineModel& model() { return *static_cast<OutlineModel*>(view().model()); }
    const OpenPair& openPair() { return *m_window->controller().openPair(); }

    template <typename Widget = QWidget>
    Widget& find(std::string_view name = {}) {
        auto* found = m_window->findChild<Widget*>(name.empty() ? QString() : toQt(name));
        if (found == nullptr) {
            qFatal("the window has no '%s'", std::string(name).c_str());
        }
        return *found;
    }

    bool isBusy();
    /// Waits until nothing is loading or being laid out.
    void settle();
    /// Closes the window and opens another with the same settings.
    void restart();

    // Each of these settles.
    void open(const PathPair& pair);
    void press(std::string_view keys);
    void type(std::string_view text);
    void click(std::string_view name);
    void trigger(std::string_view action);
    /// Makes the first visible row with that label the current one, with the mouse.
    void clickRow(std::string_view label, Qt::KeyboardModifiers modifiers = {});
    /// Clicks into that field, and types over what it holds.
    void fill(std::string_view field, std::string_view text);
    void chooseInFileDialog(const std::filesystem::path& path);
    void drop(const QMimeData& data, Side side);
    void drop(const std::vector<std::filesystem::path>& files, Side side);
    void hover(const QMimeData& data, Side side);

    QStringList labels();
    /// The labels, apart by `|`, but for those of "At stake" and "Why", which only speak of other rows.
    QString outline();
    /// What those keys put on the clipboard.
    QString copied(std::string_view keys);
    QString currentLabel();
    /// What a screen reader says of the state of the first row with that label.
    QString stateOf(std::string_view label);
    QString text(std::string_view label);
    QString details();
    /// Each row of that side-by-side text, its sides apart by `|`.
    QString lines(std::string_view name);
    /// Empty if the message bar is hidden.
    QString message();

    std::filesystem::path path(std::string_view name) const;
    std::filesystem::path write(std::string_view name, std::string_view content) const;
    PathPair writePair(std::string_view left, std::string_view right) const;

private:
    QPoint pointOn(Side side) const;

    QTemporaryDir m_folder;
    Services m_services;
    std::unique_ptr<MainWindow> m_window;
};

std::unique_ptr<QMimeData> filesAsMimeData(const std::vector<std::filesystem::path>& files);

} // namespace plandiff::ui
