// Addresses of resources, and of networks.
#include "core/base/text.h"
#include "core/plan/address.h"
#include "core/risks/grant_term.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace plandiff;
    const std::string_view text = textOf(data, size);
    if (const std::optional<Address> address = parseAddress(text)) {
        require(text.starts_with(concat(address->module, address->module.empty() ? "" : ".", address->resource)),
                "the parts spell the address");
        require(address->module.empty() == address->modules.empty(), "a module has steps");
        require(!address->type.empty() && contains(address->resource, address->type), "the resource names its type");
    }
    if (const std::optional<NumberRange> range = addressRangeIn(text); range && !contains(text, "-")) {
        require(range->first <= range->last, "a network holds its own address");
    }
    return 0;
}
