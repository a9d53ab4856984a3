// Most of a plan repeats something read before. The parser looks each container up here, and a repeat shares the nodes
// of the original.
#pragma once

#include "core/base/text.h"
#include "core/json/document.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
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
          m_values(std::bit_ceil(inputBytes / 1024)) {}

    /// The one place where the original of this container would be, and where it is kept otherwise. `address` is
    /// that of the nearest object around it that has one.
    Original& placeOf(std::string_view address, std::string_view key, const char* start) {
        // A resource's values stand in the planned values, the changes and the state, megabytes apart.
        if (key == "values" || key == "before" || key == "after") {
            return m_values[hashText(address) & (m_values.size() - 1)];
        }
        // Each resource of a type has the same masks and defaults.
        std::array<std::uint64_t, 3> lead{};
        static_assert(sizeof lead <= Bytes::padding);
        std::memcpy(lead.data(), start, sizeof lead);
        return m_recent[mixHash(lead[0] + lead[1], lead[2]) & (m_recent.size() - 1)];
    }

private:
    std::vector<Original> m_recent; ///< by their first bytes
    std::vector<Original> m_values; ///< by the resource's address
};

} // namespace plandiff::json
