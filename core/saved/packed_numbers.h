// A saved plan packs a number such as 0.1 as text, and only a schema would tell it from the string "0.1". But an
// attribute has one type, so a number at the same place in a state or in another change tells as well.
#pragma once

#include "core/json/document.h"
#include "core/plan/saved_facts.h"

#include <unordered_set>

namespace plandiff {

class PackedNumbers {
public:
    /// `plan` is the document of a plan that was read directly.
    void learnFrom(json::Value plan, const SavedFacts& facts);

    /// Whether any plan has text at a place where some plan has a number.
    bool findsAny() const;
    /// The plan as JSON text, with numbers in the place of such text.
    std::string unpackedIn(json::Value plan, const SavedFacts& facts) const;

private:
    // Hashes of a resource type and the keys below it.
    std::unordered_set<std::uint64_t> m_numberPlaces;
    std::unordered_set<std::uint64_t> m_textPlaces;
};

} // namespace plandiff
