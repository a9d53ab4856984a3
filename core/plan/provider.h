// Provider source addresses, such as `registry.terraform.io/hashicorp/aws`.
#pragma once

#include <string_view>

namespace plandiff {

/// True also across the two tools' default registries, and for the short names of Terraform 0.12.
bool isSameProvider(std::string_view first, std::string_view second);

} // namespace plandiff
