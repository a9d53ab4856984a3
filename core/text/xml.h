// XML as a JSON document. Text is kept exactly as it is written, entities too, so two texts give equal documents only
// if they differ in the order and quotes of attributes, in `<a/>` for `<a></a>`, or in line breaks between elements.
#pragma once

#include "core/json/document.h"

namespace plandiff {

/// An element is its text, or an object of `@attributes`, `(text)` and children. A child with a `name`, `key` or `id`
/// has that in its own key: `set-header X-Trace`. Null for what is not well-formed, has a DOCTYPE, is nested too deep,
/// or is prose, where the spaces between elements count.
std::unique_ptr<json::Document> parseXml(std::string_view text, std::size_t mostDepth);

} // namespace plandiff
