#include "core/base/bytes.h"

#include <cstdint>
#include <cstdlib>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace plandiff {

// Faulting in 4 KiB pages costs as much as parsing them, so a large buffer asks for huge ones.
char* Bytes::regrown(std::size_t capacity) const {
    const std::size_t bytes = capacity + padding;
#ifdef __linux__
    constexpr std::size_t hugePage = std::size_t{2} << 20U;
    if (bytes >= 2 * hugePage) {
        // Only an aligned range gets one. A buffer that holds something grows in place, which saves a copy.
        void* grown = nullptr;
        if (m_size > 0) {
            grown = std::realloc(m_data, bytes);
        } else if (posix_memalign(&grown, hugePage, bytes) == 0) {
            std::free(m_data);
        }
        auto* data = static_cast<char*>(grown);
        if (data != nullptr) {
            // Advise whole pages, from the allocator's header on: a split mapping could not grow in place.
            const auto page = static_cast<std::size_t>(getpagesize());
            const std::size_t lead = ((reinterpret_cast<std::uintptr_t>(data) - 1) % page) + 1;
            madvise(data - lead, bytes + lead, MADV_HUGEPAGE);
        }
        return data;
    }
#endif
    return static_cast<char*>(std::realloc(m_data, bytes));
}

} // namespace plandiff
