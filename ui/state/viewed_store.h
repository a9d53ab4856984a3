// The files that remember what has been viewed: keyed digests in one, and their key in another that only the user
// can read. Usable from any thread.
#pragma once

#include <QDir>

#include <string>
#include <unordered_set>

namespace plandiff::ui {

class ViewedStore {
public:
    explicit ViewedStore(QString folder) : m_folder(std::move(folder)) {}

    /// Made at random on first use. If it cannot be stored, it is another one each time.
    std::string key() const;
    std::unordered_set<std::string> digests() const;

    // These return false if the file could not be written.
    bool record(const std::vector<std::string>& digests, bool isViewed) const;
    bool forget() const;

private:
    QString pathOf(std::string_view name) const;

    QString m_folder;
};

} // namespace plandiff::ui
