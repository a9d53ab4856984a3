#include "core/knowledge/access.h"

#include "core/base/text.h"
#include "core/knowledge/stakes.h"

#include <algorithm>

namespace plandiff {
namespace {

/// For the providers that have no table.
bool speaksOfAccess(std::string_view name) {
    constexpr std::array words{"access", "acl",        "assignment", "binding",   "grant",     "iam",
                               "member", "permission", "polic",      "principal", "privilege", "role"};
    return std::ranges::any_of(split(name, '_'), [&](std::string_view part) {
        return std::ranges::any_of(words, [&](std::string_view word) { return part.starts_with(word); });
    });
}

} // namespace

bool mayGrantAccess(std::string_view type, std::string_view attribute) {
    if (KnownPlace::ofResource(type).member(attribute).is(Role::Labels)) {
        return false;
    }
    const auto liesInIt = [&](const KeyPath& subject) { return subject.empty() || subject.front() == attribute; };
    return speaksOfAccess(type) || speaksOfAccess(attribute) ||
           std::ranges::any_of(Stakes::of(type).grants,
                               [&](const GrantRow& row) { return std::ranges::any_of(row.subjects, liesInIt); });
}

} // namespace plandiff
