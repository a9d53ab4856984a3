// Looks at every scalar of a value, and works out the secrecy only of the few that are of interest: that is slow.
#pragma once

#include "core/secrets/secrecy.h"

namespace plandiff {

/// The way from a root to the scalar at hand: each container, and the position of its child.
class Trail {
public:
    /// Calls `visit` with each string and number in `value` that is not empty.
    template <typename Visit>
    void walk(json::Value value, const Visit& visit) {
        if (!value.isContainer()) {
            if (!value.text().empty()) {
                visit(value);
            }
            return;
        }
        m_steps.emplace_back(value, 0);
        for (const json::Value child : value) {
            walk(child, visit);
            ++m_steps.back().second;
        }
        m_steps.pop_back();
    }

    Secrecy secrecyBelow(Secrecy secrecy) const {
        for (const auto& [container, position] : m_steps) {
            secrecy = container.isObject() ? secrecy.member(container.at(position).key(), container)
                                           : secrecy.element(position, container);
        }
        return secrecy;
    }

    std::vector<std::string_view> keys() const {
        std::vector<std::string_view> found;
        for (const auto& [container, position] : m_steps) {
            if (container.isObject()) {
                found.push_back(container.at(position).key());
            }
        }
        return found;
    }

private:
    std::vector<std::pair<json::Value, std::size_t>> m_steps;
};

} // namespace plandiff
