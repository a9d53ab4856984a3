#include "core/saved/state_text.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"
#include "core/plan/address.h"
#include "core/saved/change_text.h"
#include "core/saved/packed_value.h"
#include "core/saved/plan_facts.h"

#include <charconv>

namespace plandiff {
namespace {

/// A state holds an instance's key as JSON, and an address holds it as HCL, with `$${` for `${` and `\u00a0` for each
/// character that the tool's Unicode tables call unprintable. So the spelling is taken from the plan where it has one.
class InstanceAddresses {
public:
    explicit InstanceAddresses(const std::vector<std::string>& spelt) {
        for (const std::string& address : spelt) {
            const std::string_view key = parseAddress(address).value_or(Address()).key;
            if (contains(key, "\\")) {
                const auto parsed = json::parseEmbedded(concat("[", withJsonEscapes(key), "]"));
                const std::string_view block = std::string_view(address).substr(0, address.size() - key.size() - 2);
                m_spellings[concat(block, parsed ? json::canonical(parsed->root()) : "")] = address;
            }
        }
    }

    std::string of(const std::string& block, json::Value key) const {
        const std::string address =
            concat(block, "[", replaced(replaced(json::canonical(key), "${", "$${"), "%{", "%%{"), "]");
        const auto spelt = m_spellings.find(address);
        return !key.isSet() ? block : (spelt != m_spellings.end() ? spelt->second : address);
    }

private:
    /// HCL's escapes are JSON's, and `\U` with eight digits.
    static std::string withJsonEscapes(std::string_view key) {
        std::string text;
        for (std::size_t at = 0; at < key.size(); ++at) {
            std::uint32_t code = 0;
            if (const std::string_view digits = key.substr(std::min(at + 2, key.size()), 8);
                key.substr(at, 2) == "\\U") {
                std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
                appendUnicodeEscape(text, code);
                at += 1 + digits.size();
            } else {
                text += key.substr(at, key[at] == '\\' ? 2 : 1);
                at += key[at] == '\\' ? 1 : 0;
            }
        }
        return text;
    }

    TextByName m_spellings;
};

template <typename Visit>
void forEachInstance(json::Value state, const InstanceAddresses& addresses, const Visit& visit) {
    for (const json::Value resource : state["resources"]) {
        const std::string_view module = resource["module"].text();
        const std::string block =
            concat(module, module.empty() ? "" : ".", resource["mode"].text() == "data" ? "data." : "",
                   resource["type"].text(), ".", resource["name"].text());
        for (const json::Value instance : resource["instances"]) {
            visit(addresses.of(block, instance["index_key"]), resource, instance);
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

std::string priorStateText(const ArchiveMembers& members, const std::vector<std::string>& changed,
                           TextByName& records) {
    const InstanceAddresses addresses(changed);
    const auto parse = [&](std::string_view name) {
        const std::string_view text = memberOf(members, name);
        return json::parse(std::make_shared<Bytes>(text.empty() ? "{}" : text));
    };
    const auto state = parse("tfstate");
    std::map<std::string, std::vector<PackedPath>> marks;
    const auto takeMarks = [&](const std::string& address, json::Value, json::Value instance) {
        addMarks(instance, marks[address]);
    };
    forEachInstance(state->root(), addresses, takeMarks);
    forEachInstance(parse("tfstate-prev")->root(), addresses, takeMarks);

    std::string text = R"({"values":{"root_module":{"resources":)";
    json::ContainerText resources(text, json::Kind::Array);
    forEachInstance(
        state->root(), addresses, [&](const std::string& address, json::Value resource, json::Value instance) {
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
