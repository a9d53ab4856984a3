#include "core/plan/config_value.h"

#include <algorithm>

namespace plandiff {

ConfigValue ConfigValue::expression(json::Value raw) {
    if (plandiff::isBlock(raw)) {
        return {raw, Form::Block};
    }
    if (!raw.isObject() || raw["constant_value"].exists()) {
        return constant(raw["constant_value"]);
    }
    return {raw, Form::Opaque};
}

std::vector<std::pair<std::string_view, ConfigValue>> ConfigValue::children() const {
    std::vector<std::pair<std::string_view, ConfigValue>> all;
    for (const json::Value raw : isOpaque() ? json::Value() : m_value) {
        all.emplace_back(raw.key(), child(raw));
    }
    return all;
}

bool ConfigValue::describes(const PlanValue& item) const {
    if (isOpaque() || !m_value.isSet() || item.isUnknown()) {
        return true;
    }
    if (isObject()) {
        return item.isObject() && std::ranges::all_of(m_value, [&](json::Value raw) {
                   const PlanValue member = item.member(raw.key());
                   return !member.exists() || child(raw).describes(member);
               });
    }
    if (!isArray()) {
        return scalarText(m_value) == scalarText(item.value()) && item.value().isSet();
    }
    constexpr std::size_t mostMatchedOneByOne = 64; // the search is quadratic
    const std::vector<PlanValue> elements = item.elements();
    return elements.size() == m_value.size() &&
           (elements.size() > mostMatchedOneByOne || std::ranges::all_of(m_value, [&](json::Value raw) {
                return std::ranges::any_of(elements,
                                           [&](const PlanValue& element) { return child(raw).describes(element); });
            }));
}

bool ConfigValue::holdsOpaque() const {
    return isOpaque() ||
           (isBlock() && std::ranges::any_of(m_value, [&](json::Value raw) { return child(raw).holdsOpaque(); }));
}

std::string_view scalarText(json::Value value) {
    if (value.kind() == json::Kind::True || value.kind() == json::Kind::False) {
        return value.isTrue() ? "true" : "false";
    }
    return value.text();
}

} // namespace plandiff
