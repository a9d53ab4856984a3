// The secrets of many plans, kept after those plans are gone, so that one unit's secret is hidden in all units.
#pragma once

#include "core/secrets/secret_text.h"

#include <mutex>

namespace plandiff {

/// Fill it from any number of threads, and read it only after that.
class SecretPool {
public:
    void add(const SecretText& secrets) {
        const std::lock_guard lock(m_mutex);
        m_text.absorb(secrets);
    }
    const SecretText& text() const { return m_text; }

private:
    std::mutex m_mutex;
    SecretText m_text;
};

} // namespace plandiff
