// Whether and how a resource block writes the value at a place. A set does not keep the written order, so the elements
// of an array are not told apart: what any of them writes counts as written.
#pragma once

#include "core/plan/config_value.h"

#include <map>
#include <memory>
#include <span>
#include <unordered_map>

namespace plandiff {

enum class Writes : std::uint8_t {
    NotKnown, ///< the plan has no such block
    Nothing,
    Literal, ///< a constant, or a block or constant with more inside
    Expression,
};

/// Cheap to copy. Borrows the plan.
class ConfigOutline {
public:
    ConfigOutline() = default;
    explicit ConfigOutline(const ConfigResource& block);

    Writes writes() const { return m_writes; }
    ConfigOutline member(std::string_view key) const;

    /// The expressions that the value comes from, here or above.
    std::span<const json::Value> expressions() const;
    /// In any order. True also if neither has one.
    bool hasSameExpressions(const ConfigOutline& other) const;
    /// How often that scalar is written here as a constant.
    std::size_t timesWritten(json::Value scalar) const;
    /// Whether the two write the same constants here, leaving aside what lies below.
    bool hasSameLiterals(const ConfigOutline& other) const;

private:
    struct Node {
        Writes writes = Writes::Nothing;
        std::vector<json::Value> expressions;
        std::unordered_map<std::string_view, std::size_t> literals;
        std::map<std::string_view, Node> members;

        void add(const ConfigValue& written);
    };

    Writes m_writes = Writes::NotKnown;
    std::shared_ptr<const Node> m_node; ///< null if nothing is written; inside an expression, that expression's
    bool m_isInside = false;
};

} // namespace plandiff
