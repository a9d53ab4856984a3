// What the configuration writes at one place, whether in blocks or inside a constant.
#pragma once

#include "core/plan/configuration.h"
#include "core/plan/plan_value.h"

namespace plandiff {

class ConfigValue {
public:
    ConfigValue() = default;
    /// From an expression, a block or a list of blocks.
    static ConfigValue expression(json::Value raw);
    static ConfigValue constant(json::Value value) { return {value, Form::Constant}; }
    static ConfigValue arguments(const ConfigResource& resource) { return {resource.expressions(), Form::Block}; }

    bool exists() const { return m_value.exists(); }
    /// An expression whose value the plan does not give. So are its children.
    bool isOpaque() const { return m_form == Form::Opaque; }
    bool isBlock() const { return m_form == Form::Block; }
    bool isObject() const { return !isOpaque() && m_value.isObject(); }
    bool isArray() const { return !isOpaque() && m_value.isArray(); }
    /// The constant, the block or the expression.
    json::Value raw() const { return m_value; }

    ConfigValue member(std::string_view key) const { return isOpaque() ? *this : child(m_value[key]); }
    /// The members or elements.
    std::vector<std::pair<std::string_view, ConfigValue>> children() const;

    /// Whether `item` could result from this, given that providers add and Terraform drops members.
    bool describes(const PlanValue& item) const;
    bool holdsOpaque() const;

private:
    enum class Form : std::uint8_t { Constant, Block, Opaque };

    ConfigValue(json::Value value, Form form) : m_value(value), m_form(form) {}
    ConfigValue child(json::Value raw) const { return isBlock() ? expression(raw) : constant(raw); }

    json::Value m_value;
    Form m_form = Form::Constant;
};

/// A scalar as text, so that `443` equals `"443"` as it does once Terraform has converted it.
std::string_view scalarText(json::Value value);

} // namespace plandiff
