// Finds any of a great many texts inside another, in time linear in that one. It keeps no text.
#pragma once

#include "core/base/text.h"

#include <memory>

namespace plandiff {

/// A needle is known by eight of its bytes, its length and its hash. A collision would only find more.
class NeedleIndex {
public:
    static constexpr std::size_t shortest = 8;

    NeedleIndex();
    ~NeedleIndex();
    NeedleIndex(const NeedleIndex&) = delete;
    NeedleIndex& operator=(const NeedleIndex&) = delete;

    /// Of at least `shortest` bytes.
    void add(std::string_view needle);
    void absorb(const NeedleIndex& other);
    /// In no order.
    std::vector<Span> find(std::string_view text) const;

private:
    struct Tables; ///< out of sight, so that users of the library need no other headers
    std::unique_ptr<Tables> m_tables;
};

} // namespace plandiff
