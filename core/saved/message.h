// One protobuf message of a saved plan. The layout is private, so it knows which fields nobody has asked for.
#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <string>
#include <vector>

namespace plandiff {

/// Bytes that are not the protobuf or the msgpack that they should be.
struct BadEncoding : std::exception {
    const char* what() const noexcept override { return "bad encoding"; }
};

/// Borrows its bytes. Each getter takes its field out, and gives zero or nothing for one that is missing.
class Message {
public:
    /// Throws BadEncoding.
    explicit Message(std::string_view bytes);

    bool has(std::uint32_t field) const { return m_bytes.contains(field); }
    std::uint64_t takeNumber(std::uint32_t field);
    std::string_view takeBytes(std::uint32_t field);
    std::vector<std::string_view> takeAll(std::uint32_t field);

    /// The fields that are left, as text that is equal if they are in any order. Empty if there is none.
    std::string rest() const;

private:
    std::multimap<std::uint32_t, std::string_view> m_bytes;
    std::multimap<std::uint32_t, std::uint64_t> m_numbers;
};

} // namespace plandiff
