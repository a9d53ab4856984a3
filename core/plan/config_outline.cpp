#include "core/plan/config_outline.h"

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
    if (m_writes != Writes::Literal) {
        return *this;
    }
    ConfigOutline inner;
    inner.m_writes = Writes::Nothing;
    if (const auto found = m_node->members.find(key); found != m_node->members.end()) {
        inner.m_writes = found->second.writes;
        inner.m_node = {m_node, &found->second};
    }
    return inner;
}

void ConfigOutline::Node::add(const ConfigValue& written) {
    if (written.raw().isSet()) {
        writes = std::max(writes, written.isOpaque() ? Writes::Expression : Writes::Literal);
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
