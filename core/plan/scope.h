#pragma once

#include <cstdint>
#include <string>

namespace plandiff {

/// Whose values these are, which decides what in them is secret.
struct Scope {
    enum class Kind : std::uint8_t {
        Structure,      ///< the plan format's own words, such as a provider's name; not a value
        Data,           ///< a value with no marks of its own, under the key `name`
        Resource,       ///< the attributes of the instance `name`
        ResourceConfig, ///< the arguments of the resource block `name`
        Variable,       ///< `name` is the module's prefix and the variable's name
        Output,         ///< as for a variable
        Provider,       ///< the arguments of the provider block `name`
    };

    Kind kind = Kind::Data;
    std::string name;

    auto operator<=>(const Scope&) const = default;
};

} // namespace plandiff
