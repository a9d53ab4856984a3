// Writes the plans of the benchmark's shapes. In what these take, ' stands for ".
#pragma once

#include "core/base/text.h"

#include <functional>

namespace plandiff::bench {

struct Resource {
    std::string name;
    std::string before;
    std::string after;
    std::string mask = "{'tags':{},'rules':[{'cidrs':[false]},{'cidrs':[false]}]}";
    std::string change; ///< more members, each after a comma
};

std::string listOf(std::size_t count, const std::function<std::string(std::size_t)>& make,
                   std::string_view separator = ",");
std::string scrambled(std::size_t number);
/// About as large, and as empty, as an AWS resource.
std::string valuesOf(std::size_t number, bool edited, const std::string& more = "");
std::string changeOf(const Resource& resource, std::string_view module);
std::string stateOf(const Resource& resource, std::string_view module, const std::string& values);
std::string planOf(const std::string& changes, const std::string& planned, const std::string& prior,
                   const std::string& more);
std::string flatPlan(std::size_t count, const std::function<Resource(std::size_t)>& make, const std::string& more = "");

} // namespace plandiff::bench
