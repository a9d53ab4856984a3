// What the tables say is at stake in a type of resource: what it holds, what guards it, and whom it lets in.
// docs/risks.md explains each kind of row.
#pragma once

#include "core/knowledge/tables.h"

#include <optional>

namespace plandiff {

/// A path in a clause. It starts at the row's subject, unless it was written with a slash in front.
struct ClausePath {
    KeyPath keys;
    bool isFromRoot = false;
    std::string_view upTo; ///< of `from_port..to_port`, the key that holds the range's other end
};
using ClausePaths = std::vector<ClausePath>;

/// `path`, `path=a,b` or either after a `!`. With no values, any value but an empty one, false and 0 passes.
struct ValueTest {
    ClausePath path;
    std::vector<std::string_view> values; ///< patterns, whatever the case
    bool isNegated = false;
};
using ValueTests = std::vector<ValueTest>;

struct StakeRow {
    std::vector<KeyPath> subjects;
    ValueTests conditions; ///< all must pass; an `unless:` is here negated
    std::string_view noun;
    std::string_view reason;
};

struct DataRow : StakeRow {
    std::optional<ValueTest> keepsSnapshot;
    std::optional<ValueTest> deletesContents; ///< where it fails, only an empty one can be deleted
    std::optional<ClausePath> daysToRecover;

    bool isOfWhole() const { return subjects.front().empty(); }
};

struct SwitchRow : StakeRow {
    enum class Verb : std::uint8_t {
        Guards,   ///< while on
        Locks,    ///< as Guards, and a delete fails while it is on
        Shuts,    ///< others out while on
        Opens,    ///< to others while on. Often the default, so it says nothing of a new object
        Exposes,  ///< as Opens, and of a new object too
        Abandons, ///< while on, a delete leaves the object as it is
    };

    Verb verb = Verb::Guards;
    std::vector<std::string_view> onValues;  ///< if none, as for ValueTest
    std::vector<std::string_view> offValues; ///< exceptions to that
    KeyPath value;                           ///< from the subject, where that is a setting with a name and a value
};

struct RetentionRow : StakeRow {
    KeyPath time; ///< from the subject, where that is a block which the conditions are about too
    std::string_view unit;
    std::optional<std::string_view> forever; ///< the value that stands for no end
};

/// The parts of a grant: who may do what, on what, through which ports and within which further limits.
enum class Facet : std::uint8_t { Who, What, On, Ports, Limit };

struct GrantRow : StakeRow {
    enum class Verb : std::uint8_t {
        Allows,
        Denies,
        Admits,      ///< network traffic
        Rejects,     ///< network traffic
        Fences,      ///< as Admits, and where the row fits nothing, everyone is admitted
        AwsPolicy,   ///< the subject is a document in AWS's policy language
        VaultPolicy, ///< or in Vault's
    };
    struct Part {
        Facet facet = Facet::Who;
        ClausePaths paths;
        ClausePaths exceptions;
        bool isAllIfEmpty = false;
        bool isScope = false; ///< a path such as /subscriptions/1, which covers all below it
    };

    Verb verb = Verb::Allows;
    std::vector<Part> parts;
    std::string_view family; ///< only grants of one family can cover each other
    ClausePaths holder;      ///< what it is attached to; the same grant on another holder is a new one
    ClausePaths key;         ///< the grants of two resources can cover each other if these values are equal
    ClausePaths otherKey;    ///< or if these are, which are the `key` of the other's row
    bool countsWhenNew = true;
};

/// The role `*Owner` includes `*Reader`. The first star of each stands for the same text.
struct Inclusion {
    std::string wider;
    std::vector<std::string> narrower; ///< all in lower case
};

/// The resource is only a setting of another, as a bucket's versioning is.
struct Whole {
    std::vector<KeyPath> references;
    std::vector<std::string_view> types;
};

struct Stakes {
    explicit Stakes(const std::vector<TableRow>& rows);
    /// Safe on any thread.
    static const Stakes& of(std::string_view type) { return digestOfRows<Stakes>(type); }

    std::vector<DataRow> data;
    std::vector<SwitchRow> switches;
    std::vector<RetentionRow> retentions;
    std::vector<GrantRow> grants;
    std::vector<Inclusion> inclusions;
    std::optional<Whole> whole;
};

} // namespace plandiff
