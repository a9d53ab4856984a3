// Makes a Document out of something that is not JSON text.
#pragma once

#include "core/json/document.h"

#include <optional>
#include <vector>

namespace plandiff::json {

/// Build the children first. A node may be used any number of times, and is stored once.
class Builder {
public:
    /// The text of a number is kept as it is given.
    Node scalar(Kind kind, std::string_view text = {});
    Node array(const std::vector<Node>& elements) { return container(Kind::Array, elements); }
    /// `members` come from `named`. Nothing if a key occurs twice.
    std::optional<Node> object(std::vector<Node> members);
    Node named(std::string_view key, Node value);

    std::unique_ptr<Document> finish(Node root);

private:
    Node container(Kind kind, const std::vector<Node>& children);
    std::uint32_t store(std::string_view text);
    void store(const Node& node);
    std::string_view textAt(std::uint32_t offset, std::uint32_t size) const {
        return m_text.view().substr(offset & ~Node::decodedBit, size);
    }

    Bytes m_nodes;
    Bytes m_text;
};

} // namespace plandiff::json
