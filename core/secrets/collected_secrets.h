// The secret text of one plan, with the leaves of the documents in it, before it is known what of that is public.
#pragma once

#include "core/knowledge/knowledge.h"
#include "core/text/embedded.h"

#include <deque>
#include <map>
#include <unordered_set>

namespace plandiff {

/// How sure it is that some text is secret wherever it occurs.
enum class Certainty : std::uint8_t {
    Leaf,    ///< it is a part of what is marked, and may be one of the names, hosts and versions that such a value has
    Marked,  ///< a provider marks some attributes whatever they hold
    Certain, ///< it is called a credential, or a rule names it: secret even if it is also the name of the region
};

/// Where a secret stands, as far as that says how secret it is.
struct SecretSite {
    KnownPlace place;
    std::string_view key;       ///< the nearest
    std::string_view parentKey; ///< the one before that
    Certainty certainty = Certainty::Marked;

    SecretSite member(std::string_view name) const { return {place.member(name), name, key, certainty}; }
};

/// Borrows the plan.
class CollectedSecrets {
public:
    struct Text {
        std::string_view text;
        Certainty certainty = Certainty::Marked;
        bool isDocument = false;
        /// If not 0, it is too plain to hide everywhere, and is secret only under the key with this hash.
        std::uint64_t onlyUnderKey = 0;
    };

    /// A string or a number; anything else is ignored. It is copied if it lies inside a string.
    void add(json::Value scalar, const SecretSite& site, Nesting nesting = {});
    /// A credential that stands inside other text.
    void addFromText(std::string_view credential);

    std::vector<Text> texts;
    std::vector<std::string_view> keys;    ///< of marked maps
    std::vector<std::string_view> holders; ///< strings that have a credential inside
    std::vector<std::string> wordsInText;  ///< credentials inside text that are hidden only there
    std::deque<std::string> copies;

private:
    void add(std::string_view text, const SecretSite& site, Nesting nesting);
    void addLeaves(json::Value value, const SecretSite& site, Nesting nesting);

    std::map<Certainty, std::unordered_set<std::string_view>> m_seen;
};

} // namespace plandiff
