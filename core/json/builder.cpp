#include "core/json/builder.h"

#include <algorithm>

namespace plandiff::json {

Node Builder::scalar(Kind kind, std::string_view text) {
    return {.kind = static_cast<std::uint32_t>(kind) & 7U,
            .holdsTrue = kind == Kind::True ? 1U : 0U,
            .offset = store(text),
            .size = static_cast<std::uint32_t>(text.size())};
}

std::optional<Node> Builder::object(std::vector<Node> members) {
    const auto keyOf = [this](const Node& member) { return textAt(member.keyOffset, member.keySize); };
    std::ranges::sort(members, {}, keyOf);
    if (std::ranges::adjacent_find(members, {}, keyOf) != members.end()) {
        return std::nullopt;
    }
    return container(Kind::Object, members);
}

Node Builder::named(std::string_view key, Node value) {
    value.keyOffset = store(key);
    value.keySize = static_cast<std::uint32_t>(key.size()) & Node::mostKeyBytes;
    return value;
}

std::unique_ptr<Document> Builder::finish(Node root) {
    store(root);
    return std::make_unique<Document>(std::make_shared<Bytes>(), std::move(m_nodes), std::move(m_text));
}

Node Builder::container(Kind kind, const std::vector<Node>& children) {
    store(Node{}); // it has no span in any input
    Node result{.kind = static_cast<std::uint32_t>(kind) & 7U,
                .offset = static_cast<std::uint32_t>(m_nodes.size() / sizeof(Node)),
                .size = static_cast<std::uint32_t>(children.size())};
    for (const Node& child : children) {
        result.holdsTrue = result.holdsTrue != 0 || child.holdsTrue != 0 ? 1 : 0;
        store(child);
    }
    return result;
}

std::uint32_t Builder::store(std::string_view text) {
    const auto offset = static_cast<std::uint32_t>(m_text.size());
    m_text.append(text);
    return offset | Node::decodedBit;
}

void Builder::store(const Node& node) {
    m_nodes.append({reinterpret_cast<const char*>(&node), sizeof node});
}

} // namespace plandiff::json
