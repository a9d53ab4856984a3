#include "core/base/descriptor.h"

#include "core/platform/native.h"

#include <cerrno>
#include <utility>

namespace plandiff {

bool Descriptor::close() {
    return m_number < 0 || platform::native::close(std::exchange(m_number, -1)) == 0;
}

bool Descriptor::writeAll(std::string_view content) const {
    while (!content.empty()) {
        const std::ptrdiff_t written = platform::native::write(m_number, content);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        content.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    return true;
}

} // namespace plandiff
