// Text whose form says that it is no credential.
#pragma once

#include <string_view>

namespace plandiff {

/// A host, with or without its scheme and port; an IP address or a range of them; a version; an image; a region.
bool hasPublicForm(std::string_view text);

/// Of a part of a secret document or map. It has such a form, or its keys call it a name, a namespace, a label, a host,
/// a port, a type, a version or an image, and it reads as one.
bool isPublicLeaf(std::string_view text, std::string_view key, std::string_view parentKey);

} // namespace plandiff
