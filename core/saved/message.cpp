#include "core/saved/message.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <protozero/pbf_reader.hpp>

namespace plandiff {

Message::Message(std::string_view bytes) try {
    using Wire = protozero::pbf_wire_type;
    for (protozero::pbf_reader reader(bytes.data(), bytes.size()); reader.next();) {
        const std::uint32_t field = reader.tag();
        if (reader.wire_type() == Wire::length_delimited) {
            const protozero::data_view view = reader.get_view();
            m_bytes.emplace(field, std::string_view(view.data(), view.size()));
        } else {
            m_numbers.emplace(
                field, reader.wire_type() == Wire::varint
                           ? reader.get_uint64()
                           : (reader.wire_type() == Wire::fixed32 ? reader.get_fixed32() : reader.get_fixed64()));
        }
    }
} catch (const protozero::exception&) {
    throw BadEncoding();
}

std::uint64_t Message::takeNumber(std::uint32_t field) {
    if (m_numbers.count(field) > 1) {
        throw BadEncoding();
    }
    const auto taken = m_numbers.extract(field);
    return taken.empty() ? 0 : taken.mapped();
}

std::string_view Message::takeBytes(std::uint32_t field) {
    const std::vector<std::string_view> all = takeAll(field);
    if (all.size() > 1) {
        throw BadEncoding();
    }
    return all.empty() ? std::string_view() : all.front();
}

std::vector<std::string_view> Message::takeAll(std::uint32_t field) {
    std::vector<std::string_view> all;
    for (auto [at, end] = m_bytes.equal_range(field); at != end; ++at) {
        all.push_back(at->second);
    }
    m_bytes.erase(field);
    return all;
}

std::string Message::rest() const {
    std::vector<std::string> fields;
    for (const auto& [field, bytes] : m_bytes) {
        fields.push_back(
            fmt::format("{}:{:02x}", field, fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), "")));
    }
    for (const auto& [field, number] : m_numbers) {
        fields.push_back(fmt::format("{}={}", field, number));
    }
    std::ranges::sort(fields);
    return join(fields, ",");
}

} // namespace plandiff
