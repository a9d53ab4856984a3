#include "app/cli/mapped_plans.h"

#include "app/cli/cli.h"
#include "core/base/error.h"

namespace plandiff::cli {

std::optional<Source> MappedPlans::open(const std::filesystem::path& path) try {
    constexpr std::size_t leastBytes = std::size_t{1} << 20U; // less is copied in no time
    // Opening a pipe only to look at it would let its writer start.
    if (const std::uint64_t size = platform::stampOf(path).size; size < leastBytes) {
        return std::nullopt;
    }
    platform::InputFile file(path);
    platform::endOnLostMapping("plandiff-cli: a plan was cut short while it was read. Let it finish being written.\n",
                               static_cast<int>(Status::Trouble));
    std::shared_ptr<const Bytes> bytes = file.size() <= mostInputBytes ? file.map() : nullptr;
    if (!bytes) {
        return std::nullopt;
    }
    const std::lock_guard lock(m_mutex);
    m_files.emplace_back(path.string(), std::move(file));
    return Source{path.string(), path, std::move(bytes)};
} catch (const std::system_error&) {
    return std::nullopt;
}

void MappedPlans::throwIfChanged() {
    const std::lock_guard lock(m_mutex);
    for (const auto& [name, file] : m_files) {
        if (file.hasChanged()) {
            throw Error(ErrorKind::Unreadable, name, "changed while it was read", "Let it finish being written.");
        }
    }
}

} // namespace plandiff::cli
