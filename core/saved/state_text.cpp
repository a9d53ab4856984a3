#include "core/saved/state_text.h"

#include "core/base/text.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"
#include "core/saved/change_text.h"
#include "core/saved/packed_value.h"
#include "core/saved/plan_facts.h"

namespace plandiff {
namespace {

template <typename Visit>
void forEachInstance(json::Value state, const Visit& visit) {
    for (const json::Value resource : state["resources"]) {
        const std::string_view module = resource["module"].text();
        const std::string block =
            concat(module, module.empty() ? "" : ".", resource["mode"].text() == "data" ? "data." : "",
                   resource["type"].text(), ".", resource["name"].text());
        for (const json::Value instance : resource["instances"]) {
            const json::Value key = instance["index_key"];
            visit(key.isSet() ? concat(block, "[", json::canonical(key), "]") : block, resource, instance);
        }
    }
}

/// A state wraps a dynamic value with its type, which goes into `record`.
void appendUnwrapped(std::string& text, json::Value value, std::string& record) {
    const json::Value type = value.size() == 2 && value["value"].exists() ? value["type"] : json::Value();
    if (isOneOf(type.text(), {"string", "number", "bool", "dynamic"}) ||
        (type.isArray() && isOneOf(type.at(0).text(), {"list", "set", "map", "tuple", "object"}))) {
        record += json::canonical(type);
        json::appendValue(text, value["value"]);
    } else if (value.isContainer()) {
        json::ContainerText out(text, value.kind());
        for (const json::Value child : value) {
            appendUnwrapped(out.next(child.key()), child, record);
        }
        out.close();
    } else {
        json::appendValue(text, value);
    }
}

void addMarks(json::Value instance, std::vector<PackedPath>& paths) {
    for (const json::Value steps : instance["sensitive_attributes"]) {
        PackedPath& path = paths.emplace_back();
        for (const json::Value step : steps) {
            path.push_back(json::canonical(step["value"].isObject() ? step["value"]["value"] : step["value"]));
        }
    }
}

} // namespace

std::string priorStateText(const ArchiveMembers& members, TextByName& records) {
    const auto parse = [&](std::string_view name) {
        const std::string_view text = memberOf(members, name);
        return json::parse(std::make_shared<Bytes>(text.empty() ? "{}" : text));
    };
    const auto state = parse("tfstate");
    std::map<std::string, std::vector<PackedPath>> marks;
    const auto takeMarks = [&](const std::string& address, json::Value, json::Value instance) {
        addMarks(instance, marks[address]);
    };
    forEachInstance(state->root(), takeMarks);
    forEachInstance(parse("tfstate-prev")->root(), takeMarks);

    std::string text = R"({"values":{"root_module":{"resources":)";
    json::ContainerText resources(text, json::Kind::Array);
    forEachInstance(state->root(), [&](const std::string& address, json::Value resource, json::Value instance) {
        std::string values = "{";
        for (const json::Value attribute : instance["attributes"]) {
            values += concat(values.size() > 1 ? "," : "", json::stringText(attribute.key()), ":");
            appendUnwrapped(values, attribute, records[address]);
        }
        values += '}';
        json::ContainerText out(resources.next(), json::Kind::Object);
        out.next("address") += json::stringText(address);
        out.next("provider_name") += json::stringText(providerNameIn(resource["provider"].text()));
        json::appendValue(out.next("mode"), resource["mode"]);
        json::appendValue(out.next("type"), resource["type"]);
        out.next("values") += values;
        out.next("sensitive_values") +=
            marks[address].empty() ? "false"
                                   : maskOf(marks[address], json::parse(std::make_shared<Bytes>(values))->root());
        if (instance["deposed"].exists()) {
            json::appendValue(out.next("deposed_key"), instance["deposed"]);
        }
        out.close();
        for (const json::Value member : instance) {
            records[address] += isOneOf(member.key(), {"attributes", "sensitive_attributes"})
                                    ? ""
                                    : concat(member.key(), json::canonical(member));
        }
    });
    resources.close();
    return text + "}}}";
}

} // namespace plandiff
