#include "tests/ui/driver.h"

#include <QAction>
#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QTextEdit>

#include <QClipboard>
#include <QTableView>
#include <fstream>

#include "ui/details/detail_pane.h"
#include "ui/details/source_pane.h"

namespace plandiff::ui {

Driver::Driver(Services services) : m_services(std::move(services)) {
    QCoreApplication::setOrganizationName(toQt("plandiff"));
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    for (const auto format : {QSettings::IniFormat, QSettings::NativeFormat}) {
        QSettings::setPath(format, QSettings::UserScope, m_folder.filePath(toQt("settings")));
    }
    restart();
    m_window->resize(1024, 790);
}

void Driver::restart() {
    if (m_window) {
        m_window->close();
        m_window.reset();
    }
    m_window = std::make_unique<MainWindow>(m_services);
    m_window->show();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

bool Driver::isBusy() {
    const auto isRunning = [](const JobRunner* jobs) { return jobs->isBusy(); };
    const std::array<const JobRunner*, 5> all{&m_window->controller().jobs(), &model().jobs(), &model().marks().jobs(),
                                              &find<DetailPane>().jobs(), &find<SourcePane>().jobs()};
    return std::ranges::any_of(all, isRunning);
}

void Driver::settle() {
    QVERIFY(QTest::qWaitFor([this] { return !isBusy(); }, 120'000));
    // The details, and then each chart, wait for a turn of the event loop.
    for (int turn = 0; turn < 5; ++turn) {
        QTest::qWait(0);
    }
    QVERIFY(QTest::qWaitFor([this] { return !isBusy(); }, 120'000));
    if (QApplication::activeModalWidget() == nullptr && QApplication::activePopupWidget() == nullptr &&
        !m_window->isActiveWindow()) {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }
}

void Driver::open(const PathPair& pair) {
    m_window->controller().open(requestFor(pair));
    settle();
}

void Driver::press(std::string_view keys) {
    QTest::keySequence(m_window->windowHandle(), QKeySequence(toQt(keys)));
    settle();
}

void Driver::type(std::string_view text) {
    for (const char key : text) {
        QTest::keyClick(m_window->windowHandle(), key);
    }
    settle();
}

void Driver::click(std::string_view name) {
    QVERIFY(find(name).isVisible());
    QTest::mouseClick(&find(name), Qt::LeftButton);
    settle();
}

void Driver::trigger(std::string_view action) {
    find<QAction>(action).trigger();
    settle();
}

void Driver::clickRow(std::string_view label, Qt::KeyboardModifiers modifiers) {
    const QModelIndex index = model().index(static_cast<int>(labels().indexOf(toQt(label))));
    QVERIFY2(index.isValid(), qPrintable(labels().join(u'\n')));
    view().scrollTo(index);
    view().setFocus();
    QTest::mouseClick(view().viewport(), Qt::LeftButton, modifiers, view().visualRect(index).center());
    settle();
}

void Driver::fill(std::string_view field, std::string_view text) {
    click(field);
    QTest::keySequence(&find(field), QKeySequence::SelectAll);
    QTest::keyClicks(&find(field), toQt(text));
    settle();
}

QString Driver::stateOf(std::string_view label) {
    return model()
        .index(static_cast<int>(labels().indexOf(toQt(label))))
        .data(Qt::AccessibleDescriptionRole)
        .toString();
}

void Driver::chooseInFileDialog(const std::filesystem::path& path) {
    auto* name = find<QFileDialog>().findChild<QLineEdit*>(toQt("fileNameEdit"));
    name->setText(toQt(path.string()));
    QTest::keyClick(name, Qt::Key_Return);
    settle();
}

QPoint Driver::pointOn(Side side) const {
    return {m_window->width() * (side == Side::Left ? 2 : 9) / 10, m_window->height() / 2};
}

void Driver::hover(const QMimeData& data, Side side) {
    QDragEnterEvent enter(pointOn(side), Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(m_window->windowHandle(), &enter);
    QDragMoveEvent move(pointOn(side), Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QCoreApplication::sendEvent(m_window->windowHandle(), &move);
    QVERIFY(move.isAccepted());
    QCOMPARE(move.dropAction(), Qt::CopyAction);
}

void Driver::drop(const QMimeData& data, Side side) {
    hover(data, side);
    QDropEvent event(pointOn(side), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window->windowHandle(), &event);
    settle();
}

void Driver::drop(const std::vector<std::filesystem::path>& files, Side side) {
    drop(*filesAsMimeData(files), side);
}

QStringList Driver::labels() {
    QStringList result;
    for (int row = 0; row < model().rowCount(); ++row) {
        result << model().index(row).data().toString();
    }
    return result;
}

QString Driver::outline() {
    QStringList kept;
    for (int row = 0; row < model().rowCount(); ++row) {
        if (const Group group = model().node(model().nodeAt(row)).row->group;
            group != Group::Risks && group != Group::Causes) {
            kept << model().index(row).data().toString();
        }
    }
    return kept.join(u'|');
}

QString Driver::copied(std::string_view keys) {
    QApplication::clipboard()->clear();
    press(keys);
    return QApplication::clipboard()->text();
}

QString Driver::currentLabel() {
    return view().currentIndex().data().toString();
}

QString Driver::text(std::string_view label) {
    return find<QLabel>(label).text();
}

QString Driver::details() {
    return find("lines").isVisible() ? lines("lines") : find<QTextEdit>("details").toPlainText();
}

QString Driver::lines(std::string_view name) {
    const auto& lines = find<QTableView>(name);
    QString text;
    for (int row = 0; row < lines.model()->rowCount(); ++row) {
        text += lines.model()->index(row, 0).data().toString() + u'|' + lines.model()->index(row, 1).data().toString() +
                u'\n';
    }
    return text;
}

QString Driver::message() {
    const QWidget& bar = find("message");
    return bar.isVisible() ? bar.accessibleName() + u'\n' + bar.accessibleDescription() : QString();
}

std::filesystem::path Driver::path(std::string_view name) const {
    return toPath(m_folder.path()) / name;
}

std::filesystem::path Driver::write(std::string_view name, std::string_view content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

PathPair Driver::writePair(std::string_view left, std::string_view right) const {
    return {write("left.json", left), write("right.json", right)};
}

std::unique_ptr<QMimeData> filesAsMimeData(const std::vector<std::filesystem::path>& files) {
    QList<QUrl> urls;
    for (const std::filesystem::path& file : files) {
        urls << QUrl::fromLocalFile(toQt(file.string()));
    }
    auto data = std::make_unique<QMimeData>();
    data->setUrls(urls);
    return data;
}

} // namespace plandiff::ui
