#include "core/plan/schema.h"

#include "core/plan/provider.h"

namespace plandiff {

SchemaType SchemaType::ofBlock(json::Value block) {
    SchemaType type;
    type.m_shape = block.isObject() ? Shape::Object : Shape::Unknown;
    type.m_isBlock = true;
    type.m_body = block;
    return type;
}

SchemaType SchemaType::ofNesting(json::Value nesting, json::Value body) {
    SchemaType type = ofBlock(body);
    if (nesting.text() == "list") {
        type.m_shape = Shape::List;
    } else if (nesting.text() == "set") {
        type.m_shape = Shape::Set;
    } else if (nesting.text() == "map") {
        type.m_shape = Shape::Map;
    }
    return type;
}

SchemaType SchemaType::ofExpression(json::Value expression) {
    SchemaType type;
    type.m_body = expression.at(1);
    const std::string_view name = (expression.isArray() ? expression.at(0) : expression).text();
    for (const auto& [word, shape] : {std::pair{"dynamic", Shape::Dynamic},
                                      {"object", Shape::Object},
                                      {"map", Shape::Map},
                                      {"list", Shape::List},
                                      {"set", Shape::Set},
                                      {"tuple", Shape::Tuple}}) {
        if (name == word) {
            type.m_shape = shape;
            return type;
        }
    }
    type.m_shape = name.empty() ? Shape::Unknown : Shape::Primitive;
    return type;
}

bool SchemaType::isSecret() const {
    return m_attribute["sensitive"].isTrue() || m_attribute["write_only"].isTrue();
}

bool SchemaType::mayHaveDefault() const {
    return m_attribute["optional"].isTrue() && m_attribute["computed"].isTrue();
}

SchemaType SchemaType::member(std::string_view key) const {
    if (m_shape != Shape::Object) {
        return element();
    }
    if (!m_isBlock) {
        return ofExpression(m_body[key]);
    }
    if (const json::Value block = m_body["block_types"][key]; block.exists()) {
        return ofNesting(block["nesting_mode"], block["block"]);
    }
    const json::Value attribute = m_body["attributes"][key];
    const json::Value nested = attribute["nested_type"];
    SchemaType type = nested.exists() ? ofNesting(nested["nesting_mode"], nested) : ofExpression(attribute["type"]);
    type.m_attribute = attribute;
    return type;
}

SchemaType SchemaType::element() const {
    if (m_shape == Shape::List || m_shape == Shape::Set || m_shape == Shape::Map) {
        return m_isBlock ? ofBlock(m_body) : ofExpression(m_body);
    }
    SchemaType type;
    type.m_shape = m_shape == Shape::Dynamic ? Shape::Dynamic : Shape::Unknown;
    return type;
}

Schema::Schema(Input input) : m_input(std::move(input)) {
    const json::Value root = m_input.document->root();
    // A configuration with no providers gives `format_version` alone.
    if (!root["provider_schemas"].isObject() && !(root["format_version"].exists() && root.size() == 1)) {
        throw Error(ErrorKind::Malformed, name(), "is not a provider schema",
                    "Make one with `terraform providers schema -json > schema.json`.");
    }
}

json::Value Schema::provider(std::string_view providerName) const {
    const json::Value providers = m_input.document->root()["provider_schemas"];
    if (const json::Value exact = providers[providerName]; exact.exists()) {
        return exact;
    }
    for (const json::Value candidate : providers) {
        if (isSameProvider(candidate.key(), providerName)) {
            return candidate;
        }
    }
    return {};
}

SchemaType Schema::resource(std::string_view providerName, std::string_view mode, std::string_view type) const {
    std::string_view section = "resource_schemas";
    if (mode == "data") {
        section = "data_source_schemas";
    } else if (mode == "ephemeral") {
        section = "ephemeral_resource_schemas";
    }
    return SchemaType::ofBlock(provider(providerName)[section][type]["block"]);
}

SchemaType Schema::providerBlock(std::string_view providerName) const {
    return SchemaType::ofBlock(provider(providerName)["provider"]["block"]);
}

SchemaPtr loadSchema(const Source& source, const Job& job) try {
    return std::make_shared<Schema>(readJsonInput(source, job));
} catch (const std::bad_alloc&) {
    throw outOfMemory(source.name);
}

} // namespace plandiff
