// The file of flags and notes, which only the user can read. It names rows by keyed digests alone.
#pragma once

#include <QString>

#include <map>
#include <string>

namespace plandiff::ui {

struct StoredRemark {
    std::string spot;   ///< which row
    std::string scope;  ///< in which review
    std::string digest; ///< of the values that it was made on; empty for a row that takes no tick
    std::string text;
    bool isFlagged = false;

    /// Whether the two are about one row: with the same values, or in the same review.
    bool isAbout(const StoredRemark& other) const {
        return spot == other.spot && (scope == other.scope || (!digest.empty() && digest == other.digest));
    }
};

class RemarkStore {
public:
    explicit RemarkStore(const QString& folder);

    void read();
    /// By spot.
    const std::multimap<std::string, StoredRemark>& remarks() const { return m_remarks; }

    // These return false if the file could not be written, or is damaged and so is left as it is.
    /// With neither a flag nor a text, it only removes what that row had.
    bool put(const StoredRemark& remark);
    bool forget();

private:
    QString m_path;
    std::multimap<std::string, StoredRemark> m_remarks;
    bool m_isDamaged = false;
};

} // namespace plandiff::ui
