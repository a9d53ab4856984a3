#include "core/input/gzip.h"

#include <new>
#include <vector>

#define ZLIB_CONST
#include <zlib.h>

namespace plandiff {
namespace {

/// Unpacks all of `source` and returns its size, but keeps the content only if that is at most `mostKept`.
std::size_t inflateAll(const Source& source, std::size_t mostKept, Bytes& kept, const Job& job) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    const std::string_view packed = source.bytes->view();
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());

    std::vector<char> piece(std::size_t{1} << 18U);
    for (std::size_t total = 0; total <= mostInputBytes;) {
        job.throwIfCancelled();
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = static_cast<uInt>(piece.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw Error(ErrorKind::Malformed, source.name,
                        status == Z_BUF_ERROR ? "is a gzip file that is truncated" : "is a damaged gzip file",
                        "Copy or download it again.");
        }
        total += piece.size() - stream.avail_out;
        if (total <= mostKept) {
            kept.append({piece.data(), piece.size() - stream.avail_out});
        }
        if (status == Z_STREAM_END) {
            const std::string_view rest = packed.substr(packed.size() - stream.avail_in);
            if (rest.find_first_not_of('\0') == std::string_view::npos) {
                return total;
            }
            inflateReset(&stream);
        }
    }
    throw tooLarge(source.name);
}

} // namespace

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

Bytes gunzip(const Source& source, const Job& job) {
    // A larger file is measured before it is kept, so that refusing a bomb takes little memory.
    constexpr std::size_t keptOnTrust = std::size_t{128} << 20U; // above a plan of 20,000 resources
    Bytes content;
    if (const std::size_t size = inflateAll(source, keptOnTrust, content, job); size > keptOnTrust) {
        content = Bytes();
        content.reserve(size);
        inflateAll(source, size, content, job);
    }
    return content;
}

} // namespace plandiff
