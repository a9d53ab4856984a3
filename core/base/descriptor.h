// Owns a file descriptor. Implemented in core/platform.
#pragma once

#include <string_view>
#include <utility>

namespace plandiff {

class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    int number() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }

    /// False on failure, with errno set.
    bool close();
    /// False on failure, with errno set.
    bool writeAll(std::string_view content) const;

private:
    int m_number;
};

} // namespace plandiff
