// An object made of named children that may repeat, and whose order matters: XML's elements and HCL's blocks.
#pragma once

#include "core/json/builder.h"

#include <map>
#include <string>

namespace plandiff {

inline constexpr std::string_view orderOfChildrenKey = "(order)";

/// Children of one name become a list. Where there are several names, the member `(order)` lists them as they came.
class OrderedMembers {
public:
    explicit OrderedMembers(json::Builder& builder) : m_builder(builder) {}

    void addChild(const std::string& name, json::Node value);
    /// What has no place in the order, such as an attribute.
    void addMember(std::string_view name, json::Node value) { m_members.push_back(m_builder.named(name, value)); }
    void addComment(std::string_view text) { m_comments.push_back(m_builder.scalar(json::Kind::String, text)); }

    bool hasChildren() const { return !m_order.empty(); }
    bool isEmpty() const { return m_order.empty() && m_members.empty() && m_comments.empty(); }
    /// Nothing if a member's name is used twice.
    std::optional<json::Node> finish();

private:
    json::Builder& m_builder;
    std::map<std::string, std::vector<json::Node>> m_children;
    std::vector<json::Node> m_order;
    std::vector<json::Node> m_members;
    std::vector<json::Node> m_comments;
};

} // namespace plandiff
