// A growable buffer for plan-sized data. Unlike std::vector it neither zeroes nor, for large sizes, copies.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <string_view>

namespace plandiff {

class Bytes {
public:
    /// Readable zero bytes that follow the content, so that a scanner needs no bounds check.
    static constexpr std::size_t padding = 32;

    Bytes();
    explicit Bytes(std::string_view content);
    /// Borrows `content`, which `padding` follows, from `owner`. It must stay const.
    Bytes(std::string_view content, std::shared_ptr<const void> owner);
    Bytes(Bytes&& other) noexcept;
    Bytes& operator=(Bytes&& other) noexcept;
    Bytes(const Bytes&) = delete;
    Bytes& operator=(const Bytes&) = delete;
    ~Bytes();

    const char* data() const { return m_data; }
    std::size_t size() const { return m_size; }
    std::string_view view() const { return {m_data, m_size}; }

    void reserve(std::size_t capacity);
    void append(std::string_view more) {
        more.copy(prepare(more.size()), more.size()); // GCC 12 makes a loop over bytes of std::ranges::copy
        commit(more.size());
    }
    /// Room for `count` more bytes. Fill some of it, then `commit` that many.
    char* prepare(std::size_t count) {
        if (m_data == nullptr || m_capacity - m_size < count) [[unlikely]] {
            growBy(count);
        }
        return m_data + m_size;
    }
    void commit(std::size_t count) {
        m_size += count;
        std::memset(m_data + m_size, 0, padding);
    }

private:
    void growBy(std::size_t count);
    /// As `realloc` of the buffer. Defined in platform.
    char* regrown(std::size_t capacity) const;

    char* m_data = nullptr;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
    std::shared_ptr<const void> m_owner;
};

} // namespace plandiff
