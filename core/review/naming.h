// What a person would call an element, a resource, or many resources at once.
#pragma once

#include "core/review/row_source.h"

namespace plandiff {

struct ElementName {
    std::string text;    ///< `name="web"`, `resources=["secrets"]`
    bool isPlain = true; ///< by one member that is a scalar
};

/// By a member that tells it from its siblings, is the same throughout and is no secret. An index would not do: in a
/// set, the two plans can have one element at different positions.
std::optional<ElementName> nameOfElement(const ValueDiff& array, const RowSource& element);

enum class Identified : std::uint8_t { Briefly, Fully /* for an object that goes, of which no other row tells */ };

/// The values that tell which object a resource is. `values` are its own, in one phase of one plan.
std::vector<Identifier> identityOfResource(const RowSource& resource, const PlanValue& values, Identified how);

/// Few enough to read: the addresses themselves, else their blocks, else their modules.
std::vector<Place> placesOf(const std::vector<std::string_view>& addresses);

/// The instance keys of an address, as in `["a"][0]`.
std::string keysOfAddress(std::string_view address);

/// `module.a[*].aws_iam_role.svc[*]`.
std::string withAnyKey(std::string_view address);

} // namespace plandiff
