// Says what a file is when it is not a JSON plan, and what to do about it.
#pragma once

#include "core/base/error.h"
#include "core/input/source.h"
#include "core/json/parser.h"

#include <string>

namespace plandiff {

inline constexpr std::string_view howToMakeAPlan =
    "Make a JSON plan with `terraform plan -out=tfplan`, then `terraform show -json tfplan > plan.json`.";

/// A zip that `plan -out` wrote, even if it is damaged. False for a zip that only holds such a file.
bool isSavedPlan(const Source& source);
bool isTar(std::string_view bytes);
bool isEncrypted(json::Value root);

/// Throws Error for a binary file that we know and cannot read.
void refuseBinaryLookAlike(const std::string& name, std::string_view bytes);
/// Throws Error unless `root` is a JSON plan in a format that we know.
void refuseUnlessPlan(const std::string& name, json::Value root);

Error severalPlans(const std::string& name, std::size_t count);
/// Why `text` did not parse: what else it is, or else the fault and its place.
Error explainParseError(const std::string& name, std::string_view text, const json::ParseError& error);

} // namespace plandiff
