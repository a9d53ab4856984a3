#include "core/text/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>

namespace plandiff {

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

Inflated inflateGzip(std::string_view packed, const std::function<bool(std::string_view)>& take) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());

    const auto piece = std::make_unique_for_overwrite<std::array<char, std::size_t{1} << 18U>>(); // as zlib advises
    for (;;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece->data());
        stream.avail_out = static_cast<uInt>(piece->size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (!take({piece->data(), piece->size() - stream.avail_out})) {
            return Inflated::Stopped;
        }
        if (status == Z_STREAM_END) {
            if (packed.find_first_not_of('\0', packed.size() - stream.avail_in) == std::string_view::npos) {
                return Inflated::Whole;
            }
            inflateReset(&stream);
        } else if (status != Z_OK) {
            return status == Z_BUF_ERROR ? Inflated::Truncated : Inflated::Damaged;
        }
    }
}

} // namespace plandiff
