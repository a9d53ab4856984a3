#include "ui/state/remark_store.h"

#include "ui/support/strings.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace plandiff::ui {

RemarkStore::RemarkStore(const QString& folder) : m_path(QDir(folder).filePath(toQt("notes.json"))) {}

void RemarkStore::read() {
    QFile file(m_path);
    const QJsonDocument document =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()) : QJsonDocument();
    m_isDamaged = file.exists() && document[u"version"] != 1;
    m_remarks.clear();
    for (const QJsonValue entry : document[u"notes"].toArray()) {
        const auto textOf = [&](QStringView key) { return entry[key].toString().toStdString(); };
        m_remarks.emplace(textOf(u"row"), StoredRemark{textOf(u"row"), textOf(u"review"), textOf(u"values"),
                                                       textOf(u"text"), entry[u"flagged"].toBool()});
    }
}

bool RemarkStore::put(const StoredRemark& remark) {
    read(); // another window may have written since
    std::erase_if(m_remarks, [&](const auto& entry) { return entry.second.isAbout(remark); });
    if (remark.isFlagged || !remark.text.empty()) {
        m_remarks.emplace(remark.spot, remark);
    }
    QJsonArray entries;
    for (const auto& [spot, own] : m_remarks) {
        entries << QJsonObject{{toQt("row"), toQt(spot)},
                               {toQt("review"), toQt(own.scope)},
                               {toQt("values"), toQt(own.digest)},
                               {toQt("text"), toQt(own.text)},
                               {toQt("flagged"), own.isFlagged}};
    }
    QSaveFile file(m_path);
    return !m_isDamaged && file.open(QIODevice::WriteOnly) &&
           file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) &&
           file.write(QJsonDocument(QJsonObject{{toQt("version"), 1}, {toQt("notes"), entries}}).toJson()) > 0 &&
           file.commit();
}

bool RemarkStore::forget() {
    m_remarks.clear();
    return !QFile::exists(m_path) || QFile::remove(m_path);
}

} // namespace plandiff::ui
