// Provider schemas, as `terraform providers schema -json` prints them. They change how a difference is shown,
// never whether there is one.
#pragma once

#include "core/input/reader.h"

#include <memory>
#include <string_view>

namespace plandiff {

/// The type of one place in a resource. The default one knows nothing, and neither do its children.
class SchemaType {
public:
    enum class Shape { Unknown, Primitive, Dynamic, Object, Map, List, Set, Tuple };

    SchemaType() = default;
    static SchemaType ofBlock(json::Value block);

    Shape shape() const { return m_shape; }
    /// Declared sensitive or write-only.
    bool isSecret() const;
    /// Optional and computed, which is how an attribute with a default is declared.
    bool mayHaveDefault() const;

    SchemaType member(std::string_view key) const;
    SchemaType element() const;

private:
    static SchemaType ofNesting(json::Value nesting, json::Value body);
    static SchemaType ofExpression(json::Value type);

    Shape m_shape = Shape::Unknown;
    bool m_isBlock = false; ///< `m_body` has `attributes`, rather than being a type expression
    json::Value m_body;
    json::Value m_attribute;
};

class Schema {
public:
    explicit Schema(Input input);

    const std::string& name() const { return m_input.name; }
    /// Looks in the provider with that source address, never by the type's prefix.
    SchemaType resource(std::string_view providerName, std::string_view mode, std::string_view type) const;
    SchemaType providerBlock(std::string_view providerName) const;

private:
    json::Value provider(std::string_view providerName) const;

    Input m_input;
};

using SchemaPtr = std::shared_ptr<const Schema>;

/// Throws Error or Cancelled.
SchemaPtr loadSchema(const Source& source, const Job& job = {});

} // namespace plandiff
