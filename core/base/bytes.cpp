#include "core/base/bytes.h"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

namespace plandiff {

Bytes::Bytes() : Bytes(std::string_view()) {}

Bytes::Bytes(std::string_view content) {
    append(content);
}

Bytes::Bytes(std::string_view content, std::shared_ptr<const void> owner)
    : m_data(const_cast<char*>(content.data())), m_size(content.size()), m_owner(std::move(owner)) {}

Bytes::Bytes(Bytes&& other) noexcept
    : m_data(std::exchange(other.m_data, nullptr)), m_size(std::exchange(other.m_size, 0)),
      m_capacity(std::exchange(other.m_capacity, 0)), m_owner(std::move(other.m_owner)) {}

Bytes& Bytes::operator=(Bytes&& other) noexcept {
    std::swap(m_data, other.m_data);
    std::swap(m_size, other.m_size);
    std::swap(m_capacity, other.m_capacity);
    std::swap(m_owner, other.m_owner);
    return *this;
}

Bytes::~Bytes() {
    if (!m_owner) {
        std::free(m_data);
    }
}

void Bytes::reserve(std::size_t capacity) {
    if (m_data != nullptr && capacity <= m_capacity) {
        return;
    }
    char* grown = regrown(capacity);
    if (grown == nullptr) {
        throw std::bad_alloc();
    }
    m_data = grown;
    m_capacity = capacity;
    commit(0);
}

void Bytes::growBy(std::size_t count) {
    reserve(std::max(m_size + count, m_capacity + (m_capacity / 2)));
}

} // namespace plandiff
