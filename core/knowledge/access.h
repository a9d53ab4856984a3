// Whether an attribute may say who has access to what. When in doubt, it does.
#pragma once

#include <string_view>

namespace plandiff {

bool mayGrantAccess(std::string_view type, std::string_view attribute);

} // namespace plandiff
