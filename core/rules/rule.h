// What a team says of its plans: the differences that it expects, the changes that it forbids, and what is secret.
// docs/rules.md has the file's format.
#pragma once

#include "core/base/pattern.h"
#include "core/text/embedded.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace plandiff {

struct RuleStep {
    enum class Kind : std::uint8_t { Key, Index, AnyElement, NamedElement, Inward };

    Kind kind = Kind::Key;
    /// The key; the index in digits; the member that names the element; or the name of the Layer.
    std::string name;
    std::string value; ///< of the naming member, in canonical bytes

    auto operator<=>(const RuleStep&) const = default;
};

/// A path as reports print it, with `[*]` for any element. Nothing if it is malformed.
std::optional<std::vector<RuleStep>> parseRulePath(std::string_view path);

/// Names a place in a plan. Only a rule under `expected` has `like` or `until`.
struct Rule {
    std::string address;
    std::string path; ///< empty for all of a data source, a variable or an output
    std::optional<std::string> like;
    std::string until; ///< the last day, or empty
    std::string reason;
    std::size_t line = 0;

    bool hasExpired(std::string_view day) const { return !until.empty() && until < day; }
    /// Its address and path, printable.
    std::string inWords() const;
};

/// A rule under `forbidden`. It has either actions or risks, spelt as in the file.
struct Prohibition {
    std::string address;
    std::set<std::string, std::less<>> actions;
    std::set<std::string, std::less<>> risks;
    std::vector<std::string> except;
    std::string reason;
    std::size_t line = 0;
};

struct Rules {
    std::string name;       ///< of the file
    std::vector<Rule> list; ///< `expected`
    std::vector<Prohibition> forbidden;
    std::vector<Rule> secret;
    std::vector<Rule> shown; ///< `public`
};

using RulesPtr = std::shared_ptr<const Rules>;

/// As in `2027-03-31`.
std::string todayInUtc();

} // namespace plandiff
