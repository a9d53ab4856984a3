// The record of an approval. It holds no value and no address. See docs/cli.md for the format.
#pragma once

#include "core/gate/guards.h"

#include <map>

namespace plandiff {

/// Keyed digests of parts of a plan, by the keyed digests of their names.
using PartDigests = std::map<std::string, std::string>;

struct Receipt {
    Fingerprint fingerprint;
    std::string source;
    AllowedActions allowed;
    ActionCounts counts;
    PartDigests sections;  ///< only with a key
    PartDigests resources; ///< only with a key
};

/// With a key, the text ends with an HMAC of all the rest.
std::string writeReceipt(const Receipt& receipt, const std::optional<std::string>& key);

struct StoredReceipt {
    Receipt receipt;
    bool authentic = false; ///< keyed, and its HMAC holds under the key
};

/// Throws Error for anything but a well-formed receipt of a known version.
StoredReceipt readReceipt(const Source& source, const std::optional<std::string>& key);

} // namespace plandiff
