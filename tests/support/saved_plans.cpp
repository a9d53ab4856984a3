#include "tests/support/saved_plans.h"

#include <protozero/pbf_writer.hpp>
#include <zip.h>

namespace plandiff::testing {

ArchiveMembers membersOf(std::string_view zip) {
    return readArchive(sourceFromBytes("zip", zip), {});
}

std::string zipOf(const ArchiveMembers& members) {
    zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    zip_source_keep(buffer);
    for (const auto& [name, content] : members) {
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    }
    zip_close(archive);
    zip_stat_t status{};
    zip_source_stat(buffer, &status);
    std::string bytes(status.size, '\0');
    zip_source_open(buffer);
    zip_source_read(buffer, bytes.data(), bytes.size());
    zip_source_close(buffer);
    zip_source_free(buffer);
    return bytes;
}

std::string fieldOf(std::uint32_t number, std::string_view bytes) {
    std::string message;
    protozero::pbf_writer(message).add_bytes(number, bytes.data(), bytes.size());
    return message;
}

std::string fieldOf(std::uint32_t number, std::uint64_t value) {
    std::string message;
    protozero::pbf_writer(message).add_uint64(number, value);
    return message;
}

} // namespace plandiff::testing
