// What is remembered between runs: paths, geometry and options. Never anything from inside a plan.
#pragma once

#include "ui/state/open_pair.h"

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
    LowerPane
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

signals:
    void recentPairsCleared();

private:
    QSettings m_store;
};

} // namespace plandiff::ui
