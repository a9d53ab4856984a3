#include "core/text/ordered_members.h"

namespace plandiff {

void OrderedMembers::addChild(const std::string& name, json::Node value) {
    m_children[name].push_back(value);
    m_order.push_back(m_builder.scalar(json::Kind::String, name));
}

std::optional<json::Node> OrderedMembers::finish() {
    for (const auto& [name, values] : m_children) {
        addMember(name, values.size() == 1 ? values.front() : m_builder.array(values));
    }
    if (m_children.size() > 1) {
        addMember(orderOfChildrenKey, m_builder.array(m_order));
    }
    if (!m_comments.empty()) {
        addMember("(comments)", m_builder.array(m_comments));
    }
    return m_builder.object(std::move(m_members));
}

} // namespace plandiff
