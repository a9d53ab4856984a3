// Takes the saved plans of tests/saved apart, and puts them together again with edits.
#pragma once

#include "core/saved/archive.h"

namespace plandiff::testing {

ArchiveMembers membersOf(std::string_view zip);
std::string zipOf(const ArchiveMembers& members);
/// A protobuf field that holds bytes.
std::string fieldOf(std::uint32_t number, std::string_view bytes);
std::string fieldOf(std::uint32_t number, std::uint64_t value);

} // namespace plandiff::testing
