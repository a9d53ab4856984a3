#include "core/base/descriptor.h"

#include <cerrno>

#include <unistd.h>

namespace plandiff {

bool Descriptor::close() {
    return m_number < 0 || ::close(std::exchange(m_number, -1)) == 0;
}

bool Descriptor::writeAll(std::string_view content) const {
    while (!content.empty()) {
        const ssize_t written = ::write(m_number, content.data(), content.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        content.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
    }
    return true;
}

} // namespace plandiff
