// HCL as a JSON document, for what Vault, Consul and Nomad take in a string. Two texts give equal documents only if
// they differ in spaces, line breaks, a list's last comma, the quotes of labels or the order of arguments.
#pragma once

#include "core/json/document.h"

namespace plandiff {

/// A block is a member named by its type and labels: `path secret/*`. A value that is more than a plain string, a
/// word, or a list of those is its text inside `${…}`. Null unless all of the text is arguments and blocks, with at
/// least one block and no argument twice.
std::unique_ptr<json::Document> parseHclDocument(std::string_view text, std::size_t mostDepth);

} // namespace plandiff
