// What the user has narrowed the tree to. It reads masked rows only, so a search cannot find a secret.
#pragma once

#include "core/present/row.h"

#include <QStringList>

#include <cstdint>
#include <set>

namespace plandiff::ui {

/// A bar of a chart: some of the resources.
struct Facet {
    enum class Kind { Action, Module, Type };

    Kind kind = Kind::Module;
    std::string name; ///< empty for the root module

    bool admits(const Row& resource) const;
    /// "in module.network".
    std::string inWords() const;
    bool operator==(const Facet&) const = default;
};

struct Filter {
    QString search;
    std::optional<Facet> facet;
    std::set<Group> hiddenGroups;

    /// Whether it picks among the rows of a group.
    bool narrows() const { return facet || !search.trimmed().isEmpty(); }
    bool operator==(const Filter&) const = default;
};

QStringList searchWords(const QString& search);

/// Finds the words of a search in rows, ignoring case. A row matches once it and the rows above it hold them all.
class WordMatcher {
public:
    /// One bit for each word that is still to be found.
    using Missing = std::uint32_t;

    explicit WordMatcher(const QString& search);

    Missing all() const;
    Missing missingAfter(const Row& row, Missing missing) const;

private:
    struct Word {
        QString text;
        std::string lowerAscii; ///< empty unless the word is ASCII, which can be found without converting

        bool isIn(std::string_view value) const;
        bool isIn(const Row& row) const;
    };

    std::vector<Word> m_words;
};

} // namespace plandiff::ui
