#include "core/base/error.h"
#include "core/base/text.h"

#include <uv.h>

namespace plandiff {

// The need follows the differences more than the plans' size, so only a measured figure is true of every pair.
Error outOfMemory(const std::string& file) {
    uv_rusage_t usage{};
    uv_getrusage(&usage);
    return {ErrorKind::Limit, file, "ran out of memory",
            concat("plandiff had used ", grouped(static_cast<std::size_t>(usage.ru_maxrss / 1024)),
                   " MiB, and needed more. Free some memory or raise the limit.")};
}

} // namespace plandiff
