// What is remembered between runs: paths, geometry and options. Never anything from inside a plan.
#pragma once

#include "ui/state/loading.h"

#include <QSettings>

#include <filesystem>
#include <vector>

namespace plandiff::ui {

enum class Setting {
    Geometry,
    Panes,
    Theme,
    GroupByModule,
    ReloadOnChange,
    ExportWithoutValues,
    Folder,
    Zoom,
    LowerPane,
    DocksRight,
    Sidebar,
    ExportRemarks,
    Scheme
};

class Settings : public QObject {
    Q_OBJECT

public:
    QVariant value(Setting setting, const QVariant& fallback = {}) const;
    void set(Setting setting, const QVariant& value);

    /// Where the settings file is, and other files can be kept.
    static QString folder();

    /// Newest first, and only those whose files still exist.
    std::vector<PathPair> recentPairs() const;
    void addRecentPair(const PathPair& pair);
    void clearRecentPairs();
    /// With the rules file that the pair was last read with.
    Request requestForRecent(const PathPair& pair) const;
    /// Does nothing unless it is a recent pair. An empty path means no rules.
    void setRulesOf(const PathPair& pair, const std::filesystem::path& rules);

signals:
    void recentPairsCleared();

private:
    QVariantMap rulesByPair() const;

    QSettings m_store;
};

} // namespace plandiff::ui
