#include "ui/models/filter.h"

#include "core/review/value_search.h"
#include "ui/models/row_text.h"
#include "ui/support/strings.h"

#include <algorithm>
#include <bit>

namespace plandiff::ui {

namespace {

/// All that is said of a row but for its values.
std::string wordsOn(const Row& row) {
    return concat(labelOf(row), "\n", asideOf(row), "\n", row.address, "\n", pillOf(row), "\n",
                  row.forcesReplacement ? forcesReplacement : "");
}

} // namespace

Facet facetOf(Grouping grouping, const Share& share) {
    constexpr std::array kinds{Facet::Kind::Cause, Facet::Kind::Unit, Facet::Kind::Module, Facet::Kind::Type};
    return {kinds.at(static_cast<std::size_t>(grouping)), share.name};
}

bool Facet::admits(const Row& resource, const Breakdown& breakdown) const {
    const PerSide<Cell>& cells = resource.cells;
    switch (kind) {
    case Kind::Action:
        return onEitherSide([&](Side side) { return cells[side].action && nameOf(*cells[side].action) == name; });
    case Kind::Destroyed:
        return cells.left.destroys || cells.right.destroys;
    case Kind::OnOneSide:
        return resource.group != Group::Both && onEitherSide([&](Side side) {
                   return nameOf(side) == name && cells[side].action && !cells[opposite(side)].action;
               });
    case Kind::Module:
        return name == resource.module;
    case Kind::Unit:
        return name == resource.unit;
    case Kind::Cause:
        return resource.group != Group::Both && breakdown.contains(Grouping::Cause) &&
               std::ranges::any_of(breakdown.at(Grouping::Cause), [&](const Share& share) {
                   return share.name == name && share.resources.contains(keyOf(resource));
               });
    case Kind::Type:
        break;
    }
    return name == resource.type;
}

bool Facet::isPartOfReview() const {
    return kind == Kind::Cause || kind == Kind::Unit || kind == Kind::Module || kind == Kind::Type;
}

std::string Facet::label() const {
    return name.empty() ? "(root)" : name;
}

std::string Facet::inWords() const {
    switch (kind) {
    case Kind::Action:
        return "with the action " + name;
    case Kind::Destroyed:
        return "that a plan destroys";
    case Kind::OnOneSide:
        return concat("only in the ", name, " plan");
    case Kind::Module:
        return concat("in ", name.empty() ? "the root module" : name);
    case Kind::Unit:
        return "in " + name;
    case Kind::Cause:
        return "for " + name;
    case Kind::Type:
        break;
    }
    return "of type " + name;
}

SearchWords searchWords(const QString& search) {
    constexpr qsizetype mostWords = 31; // one bit each
    SearchWords words;
    for (const QString& word : search.simplified().split(u' ', Qt::SkipEmptyParts).mid(0, mostWords)) {
        if (!word.startsWith(u'-')) {
            words.wanted << word.mid(word.startsWith(toQt("\\-")) ? 1 : 0);
        } else if (word.size() > 1) {
            words.excluded << word.mid(1);
        }
    }
    return words;
}

WordMatcher::Word::Word(const QString& word) : text(word) {
    if (std::ranges::all_of(word, [](QChar c) { return c.unicode() < 0x80; })) {
        lowerAscii = lowerCased(word.toStdString());
    }
}

WordMatcher::WordMatcher(const QString& search) {
    const SearchWords words = searchWords(search);
    m_words = std::vector<Word>(words.wanted.begin(), words.wanted.end());
    m_excluded = std::vector<Word>(words.excluded.begin(), words.excluded.end());
}

WordMatcher::Missing WordMatcher::all() const {
    return (Missing{1} << m_words.size()) - 1;
}

template <typename IsFound>
WordMatcher::Missing WordMatcher::without(Missing missing, const Row& row, const IsFound& isFound) const {
    // Headings are our words, not the plan's.
    for (std::size_t i = 0; i < m_words.size() && !isHeading(row); ++i) {
        const Missing bit = Missing{1} << i;
        if ((missing & bit) != 0 && isFound(m_words[i])) {
            missing &= ~bit;
        }
    }
    return missing;
}

WordMatcher::Missing WordMatcher::missingAfter(const Row& row, Missing missing) const {
    return without(missingAfterName(row, missing), row, [&](const Word& word) { return word.isInValues(row); });
}

WordMatcher::Missing WordMatcher::missingAfterName(const Row& row, Missing missing) const {
    const std::string words = missing == 0 || isHeading(row) ? "" : wordsOn(row);
    return without(missing, row, [&](const Word& word) { return word.isIn(words); });
}

bool WordMatcher::mayBeIn(const Row& resource, Missing missing) const {
    return without(missing, resource, [&](const Word& word) { return mayShow(resource, word.lowerAscii); }) == 0;
}

Rows WordMatcher::candidatesIn(const Row& resource, Missing missing) const {
    return unchangedRowsThatMayShow(resource,
                                    m_words.at(static_cast<std::size_t>(std::countr_zero(missing))).lowerAscii);
}

bool WordMatcher::excludes(const Row& row) const {
    // A word somewhere inside a whole block must not take all the rest of that block with it.
    const bool isBlock = row.kind == RowKind::Attribute && row.loadChildren;
    return !isHeading(row) && std::ranges::any_of(m_excluded, [&](const Word& word) {
        return word.isIn(wordsOn(row)) || (!isBlock && word.isInValues(row));
    });
}

bool WordMatcher::Word::isIn(std::string_view value) const {
    if (lowerAscii.empty()) {
        return toQt(value).contains(text, Qt::CaseInsensitive);
    }
    return !std::ranges::search(value, lowerAscii, {}, toLower).empty();
}

bool WordMatcher::Word::isInValues(const Row& row) const {
    const auto isInLine = [&](const LinePair& pair) {
        return onEitherSide([&](Side side) { return pair.lines[side] && isIn(pair.lines[side]->content.text); });
    };
    return std::ranges::any_of(row.lines, isInLine) || onEitherSide([&](Side side) {
               const Cell& cell = row.cells[side];
               return (cell.action && isIn(actionInWords(row, side))) || (cell.before && isIn(cell.before->text)) ||
                      (cell.after && isIn(cell.after->text));
           });
}

} // namespace plandiff::ui
