#include "ui/state/viewed_store.h"

#include "ui/support/strings.h"

#include <QRandomGenerator>
#include <QSaveFile>

#include <array>

namespace plandiff::ui {
namespace {

constexpr std::string_view keyName = "viewed.key";
/// A line is a sign and a digest. Appending lets two windows share the file.
constexpr std::string_view logName = "viewed";
constexpr qsizetype linesKept = 100'000; // five reviews of the largest stacks, in 7 MB
constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner;

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

QString ViewedStore::pathOf(std::string_view name) const {
    return QDir(m_folder).filePath(toQt(name));
}

std::string ViewedStore::key() const {
    std::array<quint32, 8> random{};
    if (const QByteArray stored = contentOf(pathOf(keyName)); stored.size() == sizeof(random)) {
        return stored.toStdString();
    }
    QRandomGenerator::system()->generate(random.begin(), random.end());
    const QByteArray key(reinterpret_cast<const char*>(random.data()), sizeof(random));
    QDir().mkpath(m_folder);
    if (QSaveFile file(pathOf(keyName)); file.open(QIODevice::WriteOnly) && file.setPermissions(ownerOnly)) {
        file.write(key);
        file.commit();
    }
    return key.toStdString();
}

std::unordered_set<std::string> ViewedStore::digests() const {
    QByteArrayList lines = contentOf(pathOf(logName)).split('\n');
    if (QSaveFile file(pathOf(logName)); lines.size() > 2 * linesKept && file.open(QIODevice::WriteOnly)) {
        lines = lines.last(linesKept);
        file.write(lines.join('\n'));
        file.commit();
    }
    std::unordered_set<std::string> digests;
    for (const QByteArray& line : lines) {
        if (line.startsWith('+')) {
            digests.insert(line.mid(1).toStdString());
        } else {
            digests.erase(line.mid(1).toStdString());
        }
    }
    return digests;
}

bool ViewedStore::record(const std::vector<std::string>& digests, bool isViewed) const {
    QByteArray lines;
    for (const std::string& digest : digests) {
        lines.append(isViewed ? '+' : '-').append(digest.c_str()).append('\n');
    }
    QFile file(pathOf(logName));
    return file.open(QIODevice::Append, ownerOnly) && file.write(lines) == lines.size() && file.flush();
}

bool ViewedStore::forget() const {
    return !QFile::exists(pathOf(logName)) || QFile::remove(pathOf(logName));
}

} // namespace plandiff::ui
