// A path is a list of typed steps, since keys can hold dots and brackets.
#pragma once

#include "core/json/document.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace plandiff {

using PathStep = std::variant<std::string, std::size_t>;
using Path = std::vector<PathStep>;

/// Adds `.key`, or `["any key"]` where a dot would mislead.
void appendKey(std::string& text, std::string_view key);
/// Printable, as in `tags["Scope.Environment"]` and `rules[0].port`.
std::string formatPath(const Path& path);
Path withStep(Path path, PathStep step);
/// The attribute that a path starts in. Null if it is empty, or starts with an index.
const std::string* firstKeyOf(const Path& path);
bool passesElement(const Path& path);
/// A place is a path with no indexes, as a number. The root is 0.
std::uint64_t placeOfKey(std::uint64_t container, std::string_view key);
std::uint64_t placeOf(const Path& path);
/// A path as the plan format spells it: an array of strings and numbers.
Path pathFromJson(json::Value steps);

} // namespace plandiff
