// The ways in which text spells a credential: one table, with an example in each row that a test runs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace plandiff {

struct CredentialPattern {
    /// What else must hold for a match to be a credential. A placeholder such as `${password}` never is one.
    enum class Test : std::uint8_t {
        None,    ///< nothing: the text around it says that it is one
        Name,    ///< the group `name` makes the value secret, as it would an attribute's
        Setting, ///< so too, and the value is no file's path, no flag and no word of a two-word sentence
        Random,  ///< the value looks random, and the group `name`, if there is one, makes it secret
        Form,    ///< nothing: it is known by its form, wherever it is
        Token,   ///< known by its form too, if it has a digit or a capital, which a name that starts alike lacks
    };
    /// Where the secret is.
    enum class Extent : std::uint8_t {
        Group,      ///< the unnamed group that took part in the match
        Lines,      ///< the values in the lines that are indented below the match
        Brackets,   ///< the strings in the brackets that the match ends by opening
        SecretData, ///< the values under `data` and `stringData` in the YAML around the match
    };

    std::string regex; ///< in RE2's syntax, over bytes; `^` and `$` are the ends of a line
    Test test = Test::None;
    std::string_view example; ///< with what must be hidden, and nothing else, between « and »
    Extent extent = Extent::Group;
    /// The part of `regex` that is looked for first. One pass finds the signs of all rows, and is quick if they are
    /// plain.
    std::string sign;

    bool isByForm() const { return test == Test::Form || test == Test::Token; }
};

std::span<const CredentialPattern> credentialPatterns();

/// It is found wherever a pattern with the group `name` is, so that most text needs no search for those.
std::string credentialNameRegex();

} // namespace plandiff
