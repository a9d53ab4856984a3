// An optional value that its copies share, so that it is small and cheap to copy.
#pragma once

#include <memory>

namespace plandiff {

/// It compares by its value, as `std::optional` does.
template <typename T>
class Shared {
public:
    Shared() = default;
    Shared(T value) : m_value(std::make_shared<const T>(std::move(value))) {}

    explicit operator bool() const { return m_value != nullptr; }
    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }
    bool operator==(const Shared& other) const {
        return m_value == other.m_value || (*this && other && **this == *other);
    }

private:
    std::shared_ptr<const T> m_value;
};

} // namespace plandiff
