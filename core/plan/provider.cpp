#include "core/plan/provider.h"

#include "core/base/text.h"

namespace plandiff {
namespace {

std::string_view withoutPrefix(std::string_view name, std::string_view prefix) {
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

std::string normalized(std::string_view name) {
    name = withoutPrefix(withoutPrefix(name, "registry.terraform.io/"), "registry.opentofu.org/");
    // 0.13 gives the namespace "-" to providers in a state from 0.12.
    name = withoutPrefix(name, "-/");
    if (!contains(name, "/")) {
        name = withoutPrefix(name, "provider.");
        name = name.substr(0, name.find('.'));
    }
    return lowerCased(name);
}

} // namespace

bool isSameProvider(std::string_view first, std::string_view second) {
    if (first == second) {
        return true;
    }
    const std::string a = normalized(first);
    const std::string b = normalized(second);
    if (contains(a, "/") && contains(b, "/")) {
        return a == b;
    }
    return a.substr(a.rfind('/') + 1) == b.substr(b.rfind('/') + 1);
}

} // namespace plandiff
