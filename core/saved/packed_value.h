// A value of a saved plan, from msgpack to the JSON that `show -json` would print.
#pragma once

#include "core/json/document.h"

#include <string>
#include <vector>

namespace plandiff {

struct UnpackedValue {
    std::string value = "null";
    std::string unknown = "false"; ///< the mask of what is unknown
    bool isDynamic = false;        ///< it, or a part of it, is packed together with its type
    std::vector<std::string> dynamicMembers;
};

/// `message` is the protobuf around the msgpack. Throws BadEncoding.
UnpackedValue unpackValue(std::string_view message);

/// Each step is JSON text: a key or an index.
using PackedPath = std::vector<std::string>;

PackedPath unpackPath(std::string_view message);

/// The mask that marks those paths in `value`, as JSON text. Where a path does not fit, all above it is marked.
std::string maskOf(const std::vector<PackedPath>& paths, json::Value value);

} // namespace plandiff
