#include "ui/state/settings.h"

#include "core/platform/files.h"
#include "ui/support/strings.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <array>

namespace plandiff::ui {
namespace {

constexpr std::size_t mostRecentPairs = 8;
constexpr std::string_view recentKey = "recentPairs";

constexpr std::string_view recentRulesKey = "recentRules";

QString nameOfPair(const PathPair& pair) {
    return QString::fromLatin1(
        QByteArray::fromStdString(concat(scopeOf(pair.left), "\n", scopeOf(pair.right))).toPercentEncoding("/"));
}

QString keyOf(Setting setting) {
    constexpr std::array keys{
        "geometry", "panes", "theme",     "groupByModule", "reloadOnChange", "exportWithoutValues",
        "folder",   "zoom",  "lowerPane", "docksRight",    "sidebar",        "exportNotes",
        "scheme"};
    return toQt(keys.at(static_cast<std::size_t>(setting)));
}

} // namespace

QVariant Settings::value(Setting setting, const QVariant& fallback) const {
    return m_store.value(keyOf(setting), fallback);
}

void Settings::set(Setting setting, const QVariant& value) {
    m_store.setValue(keyOf(setting), value);
}

QString Settings::folder() {
    // The native format can be a registry, which has no folder.
    const QSettings asFile(QSettings::IniFormat, QSettings::UserScope, QCoreApplication::organizationName(),
                           QCoreApplication::applicationName());
    return QFileInfo(asFile.fileName()).absolutePath();
}

std::vector<PathPair> Settings::recentPairs() const {
    const QVariantList paths = m_store.value(toQt(recentKey)).toList();
    std::vector<PathPair> pairs;
    for (qsizetype i = 0; i + 1 < paths.size(); i += 2) {
        PathPair pair{platform::pathFrom(paths[i].toByteArray().toStdString()),
                      platform::pathFrom(paths[i + 1].toByteArray().toStdString())};
        std::error_code ignored;
        if (exists(pair.left, ignored) && exists(pair.right, ignored)) {
            pairs.push_back(std::move(pair));
        }
    }
    return pairs;
}

void Settings::addRecentPair(const PathPair& pair) {
    std::error_code ignored;
    const PathPair added = perSide([&](Side side) { return absolute(pair[side], ignored); });
    std::vector<PathPair> pairs = recentPairs();
    std::erase(pairs, added);
    pairs.insert(pairs.begin(), added);
    pairs.resize(std::min(pairs.size(), mostRecentPairs));

    // As bytes, since a path need not be UTF-8.
    QVariantList paths;
    for (const PathPair& kept : pairs) {
        paths << QByteArray::fromStdString(kept.left.string()) << QByteArray::fromStdString(kept.right.string());
    }
    m_store.setValue(toQt(recentKey), paths);
}

QVariantMap Settings::rulesByPair() const {
    return m_store.value(toQt(recentRulesKey)).toMap();
}

Request Settings::requestForRecent(const PathPair& pair) const {
    Request request = requestFor(pair);
    if (const QByteArray rules = rulesByPair().value(nameOfPair(pair)).toByteArray(); !rules.isEmpty()) {
        request.rules = RulesInput{.path = platform::pathFrom(rules.toStdString())};
    }
    return request;
}

void Settings::setRulesOf(const PathPair& pair, const std::filesystem::path& rules) {
    std::error_code ignored;
    const QByteArray chosen =
        rules.empty() ? QByteArray() : QByteArray::fromStdString(absolute(rules, ignored).string());
    const QVariantMap before = rulesByPair();
    QVariantMap kept;
    for (const PathPair& recent : recentPairs()) {
        const QString name = nameOfPair(recent);
        if (const QByteArray own = name == nameOfPair(pair) ? chosen : before.value(name).toByteArray();
            !own.isEmpty()) {
            kept[name] = own;
        }
    }
    m_store.setValue(toQt(recentRulesKey), kept);
}

void Settings::clearRecentPairs() {
    m_store.remove(toQt(recentRulesKey));
    m_store.remove(toQt(recentKey));
    emit recentPairsCleared();
}

} // namespace plandiff::ui
