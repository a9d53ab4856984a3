#include "core/plan/config_outline.h"

#include <algorithm>

namespace plandiff {

ConfigOutline::ConfigOutline(const ConfigResource& block) {
    if (block.raw.exists()) {
        auto root = std::make_shared<Node>();
        root->add(ConfigValue::arguments(block));
        m_writes = Writes::Literal;
        m_node = std::move(root);
    }
}

ConfigOutline ConfigOutline::member(std::string_view key) const {
    ConfigOutline inner = *this;
    if (m_node == nullptr || m_isInside) {
        return inner;
    }
    if (const auto found = m_node->members.find(key); found != m_node->members.end()) {
        inner.m_writes = std::max(found->second.writes, m_writes == Writes::Expression ? m_writes : Writes::Nothing);
        inner.m_node = {m_node, &found->second};
    } else if (m_writes == Writes::Expression) {
        inner.m_isInside = true;
    } else {
        inner.m_writes = Writes::Nothing;
        inner.m_node = nullptr;
    }
    return inner;
}

std::span<const json::Value> ConfigOutline::expressions() const {
    return m_node != nullptr ? std::span(m_node->expressions) : std::span<const json::Value>();
}

bool ConfigOutline::hasSameExpressions(const ConfigOutline& other) const {
    return std::ranges::is_permutation(expressions(), other.expressions(), json::equal);
}

std::size_t ConfigOutline::timesWritten(json::Value scalar) const {
    if (m_node == nullptr || m_isInside) {
        return 0;
    }
    const auto found = m_node->literals.find(scalarText(scalar));
    return found == m_node->literals.end() ? 0 : found->second;
}

bool ConfigOutline::hasSameLiterals(const ConfigOutline& other) const {
    const auto hasNone = [](const ConfigOutline& outline) {
        return outline.m_node == nullptr || outline.m_isInside || outline.m_node->literals.empty();
    };
    return hasNone(*this) || hasNone(other) ? hasNone(*this) == hasNone(other)
                                            : m_node->literals == other.m_node->literals;
}

void ConfigOutline::Node::add(const ConfigValue& written) {
    if (written.raw().isSet()) {
        writes = std::max(writes, written.isOpaque() ? Writes::Expression : Writes::Literal);
    }
    if (written.isOpaque()) {
        // Blocks repeat their expressions, and it is enough to know some of very many.
        constexpr std::size_t mostExpressions = 32;
        if (expressions.size() < mostExpressions &&
            std::ranges::none_of(expressions, [&](json::Value known) { return json::equal(known, written.raw()); })) {
            expressions.push_back(written.raw());
        }
    } else if (written.raw().isSet() && !written.raw().isContainer()) {
        ++literals[scalarText(written.raw())];
    }
    for (const auto& [key, child] : written.children()) {
        if (written.isObject()) {
            members[key].add(child);
        } else if (!child.isOpaque() || child.raw().size() > 0) { // in a list of blocks, `{}` is an empty block
            add(child);
        }
    }
}

} // namespace plandiff
