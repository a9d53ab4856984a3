#include "tests/bench/plan_text.h"

namespace plandiff::bench {
namespace {

std::string_view actionOf(const Resource& resource) {
    if (contains(resource.change, "replace_paths")) {
        return "delete','create";
    }
    if (resource.before == "null" || resource.after == "null") {
        return resource.before == "null" ? "create" : "delete";
    }
    return resource.before == resource.after ? "no-op" : "update";
}

std::string headOf(const Resource& resource, std::string_view module) {
    return concat("{'address':'", module, "example_thing.", resource.name,
                  "','mode':'managed','type':'example_thing','name':'", resource.name,
                  "','provider_name':'example.com/acme/example',");
}

} // namespace

std::string listOf(std::size_t count, const std::function<std::string(std::size_t)>& make, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
        text.append(i > 0 ? separator : "").append(make(i));
    }
    return text;
}

std::string scrambled(std::size_t number) {
    return std::to_string(mixHash(number, 1));
}

std::string valuesOf(std::size_t number, bool edited, const std::string& more) {
    const std::string id = scrambled(number);
    return concat(
        "{'arn':'arn:example:eu-west-1:123456789012:thing/", id, "','id':'", id, "','name':'thing-",
        std::to_string(number), "',",
        listOf(30,
               [](std::size_t i) {
                   return concat("'optional_setting_", std::to_string(i + 10), "':", i % 3 == 0 ? "null" : "'default'");
               }),
        more,
        ",'rules':[{'cidrs':['10.0.0.0/8'],'port':22},{'cidrs':['0.0.0.0/0'],'port':443}],'size':", edited ? "2" : "1",
        ",'tags':{'Environment':'prod','Team':'team-", std::to_string(number % 50), "'}}");
}

std::string changeOf(const Resource& resource, std::string_view module) {
    return concat(headOf(resource, module), "'change':{'actions':['", actionOf(resource),
                  "'],'before':", resource.before, ",'after':", resource.after,
                  ",'after_unknown':{},'before_sensitive':", resource.mask, ",'after_sensitive':", resource.mask,
                  resource.change, "}}");
}

std::string stateOf(const Resource& resource, std::string_view module, const std::string& values) {
    return concat(headOf(resource, module), "'schema_version':0,'values':", values,
                  ",'sensitive_values':", resource.mask, "}");
}

std::string planOf(const std::string& changes, const std::string& planned, const std::string& prior,
                   const std::string& more) {
    return replaced(
        concat("{'format_version':'1.2','terraform_version':'1.9.0','planned_values':{'root_module':", planned,
               "},'resource_changes':[", changes, "],'prior_state':{'values':{'root_module':", prior, "}}", more, "}"),
        "'", "\"");
}

std::string flatPlan(std::size_t count, const std::function<Resource(std::size_t)>& make, const std::string& more) {
    std::vector<std::string> changes;
    std::vector<std::string> planned;
    std::vector<std::string> prior;
    for (std::size_t i = 0; i < count; ++i) {
        const Resource resource = make(i);
        changes.push_back(changeOf(resource, ""));
        if (resource.after != "null") {
            planned.push_back(stateOf(resource, "", resource.after));
        }
        if (resource.before != "null") {
            prior.push_back(stateOf(resource, "", resource.before));
        }
    }
    return planOf(join(changes, ","), concat("{'resources':[", join(planned, ","), "]}"),
                  concat("{'resources':[", join(prior, ","), "]}"), more);
}

} // namespace plandiff::bench
