// What the user has narrowed the tree to. It reads masked rows only, so a search cannot find a secret.
#pragma once

#include "ui/state/breakdown.h"

#include <QStringList>

#include <cstdint>
#include <set>

namespace plandiff::ui {

/// Some of the resources.
struct Facet {
    enum class Kind { Action, Module, Type, Destroyed, OnOneSide, Unit, Cause };

    Kind kind = Kind::Module;
    std::string name; ///< of the action, module, type, side, unit or cause; empty for the root module

    /// `breakdown` knows the resources of a cause.
    bool admits(const Row& resource, const Breakdown& breakdown) const;
    /// One of those that the sidebar lists.
    bool isPartOfReview() const;
    /// The name as a chart shows it.
    std::string label() const;
    /// "in module.network".
    std::string inWords() const;
    bool operator==(const Facet&) const = default;
};

Facet facetOf(Grouping grouping, const Share& share);

struct Filter {
    QString search;
    std::optional<Facet> facet;
    std::set<Group> hiddenGroups;
    bool searchesOnlyDifferences = false;

    /// Whether it picks among the rows of a group.
    bool narrows() const { return facet || !search.trimmed().isEmpty(); }
    bool hidesRows() const { return narrows() || !hiddenGroups.empty(); }
    bool operator==(const Filter&) const = default;
};

/// `-word` excludes, and `\-word` is looked for with its dash.
struct SearchWords {
    QStringList wanted;
    QStringList excluded;
};

SearchWords searchWords(const QString& search);

/// Finds the words of a search in rows, ignoring case. A row matches once it and the rows above it hold them all.
class WordMatcher {
public:
    /// One bit for each word that is still to be found.
    using Missing = std::uint32_t;

    explicit WordMatcher(const QString& search);

    Missing all() const;
    Missing missingAfter(const Row& row, Missing missing) const;
    /// Leaves the row's values out.
    Missing missingAfterName(const Row& row, Missing missing) const;
    bool excludes(const Row& row) const;
    /// False only if no row of that resource can have all that is missing. It makes no row, and so is quick.
    bool mayBeIn(const Row& resource, Missing missing) const;
    /// Enough of the unchanged rows of a resource to tell whether any of them has the words.
    Rows candidatesIn(const Row& resource, Missing missing) const;

private:
    struct Word {
        QString text;
        std::string lowerAscii; ///< empty unless the word is ASCII, which can be found without converting

        explicit Word(const QString& word);
        bool isIn(std::string_view value) const;
        bool isInValues(const Row& row) const;
    };

    template <typename IsFound>
    Missing without(Missing missing, const Row& row, const IsFound& isFound) const;

    std::vector<Word> m_words;
    std::vector<Word> m_excluded;
};

} // namespace plandiff::ui
