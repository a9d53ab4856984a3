// What is known about providers, from the tables in resources/knowledge. It decides how a difference is shown, and
// never a fingerprint or a verdict. The tables do not know what a configuration writes: where the plan says, believe
// it.
#pragma once

#include "core/text/respelling.h"

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace plandiff {

enum class Role : std::uint8_t {
    // These hold for everything below the place too.
    Mirror, ///< repeats another attribute: tags_all, effective_labels, a manifest's object, Helm's metadata
    Given,  ///< by the server, once: id, arn, uid, self_link
    Moves,  ///< by itself: resource_version, etag, latest_restorable_time, status
    Public, ///< no secret, even inside a marked document: a region, a project, a namespace, an image
    Labels, ///< tags, labels and annotations, whose keys are the user's own
    // These hold for the place alone.
    Names,         ///< tells this object, or this element, from its siblings. That does not make it public
    Identifies,    ///< the id of the object or element that holds it, whoever chose that: id, arn, self_link
    Unique,        ///< must differ between two environments: a bucket's name, the key of a state
    Set,           ///< an array with no order: the rules of a security group
    EndsInSession, ///< what follows its last slash differs for each login: arn:aws:sts::1:assumed-role/ci/job-7
};

using KeyPath = std::vector<std::string_view>;

/// A place in a resource, as the tables know it. Cheap to copy, and safe on any thread. The default one knows nothing.
/// Array indexes are skipped: an element has its array's place. It goes on into the documents inside strings.
class KnownPlace {
public:
    KnownPlace() = default;
    /// Of a resource or a data source. A type that has no rows still has the habits that most providers share.
    static KnownPlace ofResource(std::string_view type);
    /// Somewhere below the top of a resource of no known type, or in a variable or an output.
    static KnownPlace ofAnyValue();

    KnownPlace member(std::string_view key) const;

    bool is(Role role) const;
    /// Why the place has that role, as a sentence with no full stop. Empty if it has not.
    std::string_view reason(Role role) const;
    /// The top-level attributes that a Mirror repeats.
    std::vector<std::string_view> mirrored() const;
    /// Key paths, best first, whose values name an element here, or at the root the resource: {"name"},
    /// {"metadata", "name"}, {"role"}, a rule's {"resources"}. An object may lack some, or all.
    std::span<const KeyPath> namingPaths() const;
    Spelling spelling() const;

private:
    class Tree;
    /// One for each role, one for the spelling and one for the naming paths.
    using FactIndexes = std::array<std::uint16_t, static_cast<std::size_t>(Role::EndsInSession) + 3>;

    void enter(std::uint16_t node);

    const Tree* m_tree = nullptr;
    std::array<std::uint16_t, 12> m_nodes{}; ///< where the patterns that still fit have got to
    std::uint8_t m_nodeCount = 0;
    FactIndexes m_facts{};
};

} // namespace plandiff
