// Large plans, read where they lie. That spares a report the copy, which on some virtual machines takes a third of its
// time. In return, nothing made from them may be written out before `throwIfChanged`.
#pragma once

#include "core/input/source.h"
#include "core/platform/files.h"

#include <mutex>
#include <optional>
#include <vector>

namespace plandiff::cli {

/// Any thread can use it.
class MappedPlans {
public:
    /// Nothing for a pipe, a small file or one with a fault: `readSource` reads those, or says what is wrong.
    std::optional<Source> open(const std::filesystem::path& path);
    /// Throws Error if any has been written to, since it may have been hashed as one plan and explained as another.
    void throwIfChanged();

private:
    std::mutex m_mutex;
    std::vector<std::pair<std::string, platform::InputFile>> m_files;
};

} // namespace plandiff::cli
