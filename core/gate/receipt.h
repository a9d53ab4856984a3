// The record of an approval. It holds no value and no address. See docs/gate.md for the format.
#pragma once

#include "core/gate/guards.h"

#include <map>

namespace plandiff {

/// Keyed digests of parts of a plan, by the keyed digests of their names.
using PartDigests = std::map<std::string, std::string>;

/// The fingerprint of the plan without what the rules cover, while no further rule has expired.
struct Binding {
    std::string until; ///< the last day, or empty
    Fingerprint fingerprint;

    /// Any text that sorts after a day and before the next does as that next day.
    std::string dayAfter() const { return until + "+"; }
};

/// Of what only a saved plan holds. One that is empty binds nothing.
struct SavedDigests {
    std::string workspace;
    std::string lineage; ///< a state that was never written has none
    std::string backend;
    std::string versions; ///< of providers and modules, where the whole plan is bound
    std::string code;
    /// Of the very bytes. Where these are equal `code` is not checked, so a later release is free to read code better.
    std::string files;
    /// Of the indirect reads, with a space between: one digest for each of the receipt's `bindings`, or just one.
    std::string reads;
    PartDigests results; ///< of calls such as `file()`, if one of them reaches a value that the plan does not show

    bool operator==(const SavedDigests&) const = default;
};

struct Receipt {
    Fingerprint fingerprint;
    std::string source;
    AllowedActions allowed;
    ActionCounts counts;
    PartDigests sections;  ///< only with a key
    PartDigests resources; ///< only with a key
    /// These only explain a refusal, and earlier releases did not write them all.
    std::optional<PartDigests> inputs; ///< only with a key: variables, outputs and data sources
    PartDigests feeds;                 ///< only with a key and `edits2`
    std::optional<Fingerprint> edits1; ///< only where the whole plan is bound, as is `edits2`
    std::optional<Fingerprint> edits2;

    SavedDigests saved;

    /// With rules: their digest, and what they leave bound, the earliest day first.
    std::string rules;
    std::vector<Binding> bindings;
};

/// With a key, the text ends with an HMAC of all the rest.
std::string writeReceipt(const Receipt& receipt, const std::optional<std::string>& key);

/// Version 3: the receipt of each unit of a folder, as JSON, by the digest of its path.
using UnitReceipts = std::map<std::string, std::string>;

std::string writeFolderReceipt(const UnitReceipts& units, const std::optional<std::string>& key);
/// Nothing if there is a key and the receipt is not authentic under it. Throws Error as `readReceipt` does.
std::optional<UnitReceipts> readFolderReceipt(const Source& source, const std::optional<std::string>& key);

struct StoredReceipt {
    Receipt receipt;
    bool authentic = false; ///< keyed, and its HMAC holds under the key
};

/// Throws Error for anything but a well-formed receipt of a known version.
StoredReceipt readReceipt(const Source& source, const std::optional<std::string>& key);

} // namespace plandiff
