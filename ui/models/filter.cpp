#include "ui/models/filter.h"

#include "ui/support/strings.h"

#include <algorithm>

namespace plandiff::ui {

bool Facet::admits(const Row& resource) const {
    if (kind == Kind::Action) {
        return std::ranges::any_of(bothSides, [&](Side side) {
            return resource.cells[side].action && nameOf(*resource.cells[side].action) == name;
        });
    }
    return name == (kind == Kind::Module ? resource.module : resource.type);
}

std::string Facet::inWords() const {
    if (kind == Kind::Module) {
        return concat("in ", name.empty() ? "the root module" : name);
    }
    return concat(kind == Kind::Type ? "of type " : "with the action ", name);
}

QStringList searchWords(const QString& search) {
    constexpr qsizetype mostWords = 31; // one bit each
    return search.simplified().split(u' ', Qt::SkipEmptyParts).mid(0, mostWords);
}

WordMatcher::WordMatcher(const QString& search) {
    for (const QString& word : searchWords(search)) {
        const bool isAscii = std::ranges::all_of(word, [](QChar c) { return c.unicode() < 0x80; });
        m_words.push_back({word, isAscii ? lowerCased(word.toStdString()) : std::string()});
    }
}

WordMatcher::Missing WordMatcher::all() const {
    return (Missing{1} << m_words.size()) - 1;
}

WordMatcher::Missing WordMatcher::missingAfter(const Row& row, Missing missing) const {
    // Headings are our words, not the plan's.
    if (row.kind == RowKind::Group || row.kind == RowKind::Fold) {
        return missing;
    }
    for (std::size_t i = 0; i < m_words.size(); ++i) {
        const Missing bit = Missing{1} << i;
        if ((missing & bit) != 0 && m_words[i].isIn(row)) {
            missing &= ~bit;
        }
    }
    return missing;
}

bool WordMatcher::Word::isIn(std::string_view value) const {
    if (lowerAscii.empty()) {
        return toQt(value).contains(text, Qt::CaseInsensitive);
    }
    return !std::ranges::search(value, lowerAscii, {}, toLower).empty();
}

bool WordMatcher::Word::isIn(const Row& row) const {
    const auto isOnSide = [&](Side side) {
        const Cell& cell = row.cells[side];
        return isIn(cell.summary.text) || (cell.before && isIn(*cell.before)) || (cell.after && isIn(*cell.after));
    };
    return isIn(row.label) || isIn(row.note) || isIn(row.address) || isOnSide(Side::Left) || isOnSide(Side::Right) ||
           (!row.path.empty() && isIn(formatPath(row.path))) || (row.advice && isIn(row.advice->kind));
}

} // namespace plandiff::ui
