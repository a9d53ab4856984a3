#include "core/base/bytes.h"

#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace plandiff {

// Faulting in 4 KiB pages costs as much as parsing them.
void Bytes::preferHugePages() const {
#ifdef __linux__
    constexpr std::size_t leastBytes = std::size_t{4} << 20U; // any smaller range may hold no aligned 2 MiB page
    if (m_capacity >= leastBytes) {
        // Advise whole pages, from the allocator's header on: a split mapping could not grow in place.
        const std::size_t lead = reinterpret_cast<std::uintptr_t>(m_data) % static_cast<std::size_t>(getpagesize());
        madvise(m_data - lead, m_capacity + padding + lead, MADV_HUGEPAGE);
    }
#endif
}

} // namespace plandiff
