// Resource addresses: (module.NAME[KEY]?.)* (data.|ephemeral.)? TYPE.NAME[KEY]?
// A quoted key can hold dots and brackets, so an address is tokenised and never split.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace plandiff {

struct AddressStep {
    std::string_view name;
    std::string_view key; ///< as written between the brackets, quotes included; empty if there are none
};

/// Views into the text that it was parsed from.
struct Address {
    std::vector<AddressStep> modules;
    std::string_view module;   ///< `module.a["x"].module.b`, or empty in the root module
    std::string_view resource; ///< `data.aws_ami.base`, as its module's configuration names it
    std::string_view type;
    std::string_view key;
};

/// The dotted steps of an address or of a reference such as `var.tags["a"]`; nothing if it is malformed.
std::optional<std::vector<AddressStep>> tokenise(std::string_view text);
std::optional<Address> parseAddress(std::string_view text);

} // namespace plandiff
