// Most of a plan repeats something read before. The parser looks each container up here, and a repeat shares the nodes
// of the original.
#pragma once

#include "core/base/text.h"
#include "core/json/document.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <deque>
#include <span>
#include <vector>

namespace plandiff::json {

class Repeats {
public:
    struct Original {
        std::string_view source;
        Node node;
        std::size_t height; ///< at least its levels of nesting
    };

    explicit Repeats(std::size_t inputBytes)
        : m_recent(std::bit_ceil(std::min<std::size_t>(inputBytes / 256, 1024))),
          m_valuePositions(std::bit_ceil(inputBytes / 1024)) {}

    /// Where the original of this container would be, and where it is kept otherwise. `address` is that of the nearest
    /// object around it that has one.
    std::span<Original> placesOf(std::string_view address, std::string_view key, const char* start) {
        // A resource's values stand in the planned values, the changes and the state, megabytes apart.
        if (key == "values" || key == "before" || key == "after") {
            std::uint32_t& position = m_valuePositions[hashText(address) & (m_valuePositions.size() - 1)];
            if (position == 0) {
                m_values.emplace_back();
                position = static_cast<std::uint32_t>(m_values.size());
            }
            return m_values[position - 1];
        }
        // Each resource of a type has the same masks and defaults.
        std::array<std::uint64_t, 3> lead{};
        static_assert(sizeof lead <= Bytes::padding);
        std::memcpy(lead.data(), start, sizeof lead);
        return std::span(m_recent).subspan(mixHash(lead[0] + lead[1], lead[2]) & (m_recent.size() - 1), 1);
    }

private:
    std::vector<Original> m_recent; ///< by their first bytes
    /// By the resource's address: a position in `m_values`, from 1. Most places stay empty.
    std::vector<std::uint32_t> m_valuePositions;
    /// An edited resource has two sets of values. A deque, since the parser holds on to a place while more are added.
    std::deque<std::array<Original, 2>> m_values;
};

} // namespace plandiff::json
