// From bytes as people save them to a JSON document: gzip, UTF-16, CI wrappers, look-alikes and limits.
#pragma once

#include "core/input/source.h"
#include "core/json/document.h"

#include <functional>
#include <optional>
#include <vector>

namespace plandiff {

struct SavedPlan {
    Source source;
    bool encrypted = false;
};

/// Turns a saved plan into the output of `show -json`, or throws Error.
using Converter = std::function<Bytes(const SavedPlan&, const Job&)>;

struct ReadOptions {
    Converter convert; ///< without one, a saved plan is an Error of kind SavedPlan
    Job job;
    bool readsDirectly = false; ///< a saved plan is not converted, unless it is encrypted
};

struct Input {
    std::string name;
    std::unique_ptr<json::Document> document;
    std::vector<std::string> notices; ///< such as skipped log lines; they quote nothing
    std::optional<Source> savedPlan;  ///< that it came from. With `readsDirectly`, there is no document yet
    bool wasEncrypted = false;        ///< then there is no `savedPlan`, though it came from one
};

/// A document that is a JSON plan. Anything else throws an Error that says what it is instead.
Input readPlanInput(const Source& source, const ReadOptions& options);
/// Any one JSON document.
Input readJsonInput(const Source& source, const Job& job = {});

} // namespace plandiff
