#include "core/base/bytes.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace plandiff {

Bytes::Bytes() : Bytes(std::string_view()) {}

Bytes::Bytes(std::string_view content) {
    append(content);
}

Bytes::Bytes(Bytes&& other) noexcept
    : m_data(std::exchange(other.m_data, nullptr)), m_size(std::exchange(other.m_size, 0)),
      m_capacity(std::exchange(other.m_capacity, 0)) {}

Bytes& Bytes::operator=(Bytes&& other) noexcept {
    std::swap(m_data, other.m_data);
    std::swap(m_size, other.m_size);
    std::swap(m_capacity, other.m_capacity);
    return *this;
}

Bytes::~Bytes() {
    std::free(m_data);
}

void Bytes::reserve(std::size_t capacity) {
    if (m_data != nullptr && capacity <= m_capacity) {
        return;
    }
    void* grown = std::realloc(m_data, capacity + padding);
    if (grown == nullptr) {
        throw std::bad_alloc();
    }
    m_data = static_cast<char*>(grown);
    m_capacity = capacity;
    preferHugePages();
    commit(0);
}

void Bytes::append(std::string_view more) {
    more.copy(prepare(more.size()), more.size()); // GCC 12 makes a loop over bytes of std::ranges::copy
    commit(more.size());
}

char* Bytes::prepare(std::size_t count) {
    if (m_data == nullptr || m_capacity - m_size < count) {
        reserve(std::max(m_size + count, m_capacity + (m_capacity / 2)));
    }
    return m_data + m_size;
}

void Bytes::commit(std::size_t count) {
    m_size += count;
    std::memset(m_data + m_size, 0, padding);
}

} // namespace plandiff
