#include "core/input/zip.h"

#include "core/base/text.h"

#include <algorithm>
#include <zip.h>

namespace plandiff {

bool isZip(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

std::size_t Zip::roomFor(std::size_t packedBytes) {
    // Plans pack by about twenty, and deflate reaches a thousand.
    constexpr std::size_t mostGrowth = 300;
    constexpr std::size_t harmlessBytes = std::size_t{32} << 20U;
    return std::min(mostInputBytes, harmlessBytes + (mostGrowth * packedBytes));
}

Zip::Zip(Source source, std::string noun)
    : m_source(std::move(source)), m_noun(std::move(noun)), m_archive(nullptr, zip_discard) {
    constexpr zip_int64_t mostMembers = 100'000;
    zip_source_t* bytes = zip_source_buffer_create(m_source.bytes->data(), m_source.bytes->size(), 0, nullptr);
    m_archive.reset(zip_open_from_source(bytes, ZIP_RDONLY, nullptr));
    if (!m_archive) {
        zip_source_free(bytes);
        throw damaged("it is cut short or corrupt");
    }
    const zip_int64_t count = zip_get_num_entries(m_archive.get(), 0);
    std::size_t room = roomFor(m_source.bytes->size());
    for (zip_int64_t i = 0; i < count; ++i) {
        zip_stat_t entry{};
        if (zip_stat_index(m_archive.get(), static_cast<zip_uint64_t>(i), ZIP_FL_ENC_RAW, &entry) != 0) {
            throw damaged("its list of files is corrupt");
        }
        if (entry.size > room || count > mostMembers) {
            throw tooMuch();
        }
        room -= entry.size;
        m_members.push_back({entry.name, entry.size});
    }
}

Bytes Zip::read(std::size_t index, std::size_t mostBytes) const {
    const std::lock_guard lock(m_mutex);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(m_archive.get(), index, 0),
                                                                  zip_fclose);
    if (!file) {
        throw damaged("a file in it is corrupt, needs a password, or is packed in an unfamiliar way");
    }
    const std::size_t size = std::min(m_members.at(index).size, mostBytes);
    Bytes content;
    // The checksum is tested only on reading past the end.
    char extra = 0;
    if (zip_fread(file.get(), content.prepare(size), size) != static_cast<zip_int64_t>(size) ||
        (size < mostBytes && zip_fread(file.get(), &extra, 1) != 0)) {
        throw damaged("a file in it is corrupt");
    }
    content.commit(size);
    return content;
}

Error Zip::damaged(std::string_view cause) const {
    return {ErrorKind::Malformed, m_source.name, concat("is a damaged ", m_noun, ": ", cause),
            "Copy or download it again, or plan again."};
}

Error Zip::tooMuch() const {
    return {ErrorKind::Limit, m_source.name, concat("unpacks to far more than a ", m_noun, " should"),
            "Open the output of `show -json` instead, or unpack the plans from it yourself."};
}

} // namespace plandiff
