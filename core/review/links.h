// What the notes of a row point to.
#pragma once

#include "core/review/row.h"

namespace plandiff {

struct Link {
    enum class Kind : std::uint8_t { Name /* of a resource, a block or a variable */, SourceLine /* `main.tf:12` */ };

    Kind kind = Kind::Name;
    std::string text;

    bool operator==(const Link&) const = default;
};

std::vector<Link> linksOf(const Row& row);

/// The first row of `groups` that is about what has that name, or about an instance of it. Null if there is none.
const Row* rowNamed(const Rows& groups, std::string_view unit, std::string_view name);

} // namespace plandiff
