#include "core/platform/memory.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <uv.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace plandiff {

// By default glibc grows a thread's heap a page at a time, and merges small free blocks again and again.
void platform::tuneHeapForOneJob() {
#ifdef __GLIBC__
    constexpr int step = 30 << 20; // only what is touched takes memory
    mallopt(M_TOP_PAD, step);
    mallopt(M_MXFAST, 0);
#endif
}

// The need follows the differences more than the plans' size, so only a measured figure is true of every pair.
Error outOfMemory(const std::string& file) {
    uv_rusage_t usage{};
    uv_getrusage(&usage);
    return {ErrorKind::Limit, file, "ran out of memory",
            concat("plandiff had used ", grouped(static_cast<std::size_t>(usage.ru_maxrss / 1024)),
                   " MiB, and needed more. Free some memory or raise the limit.")};
}

} // namespace plandiff
