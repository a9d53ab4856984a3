#include "core/input/encoding.h"

#include "core/base/text.h"

#include <utf8.h>

#include <ranges>

namespace plandiff {
namespace {

using namespace std::string_view_literals;

Bytes fromUtf16(const Source& source, bool bigEndian) {
    const std::string_view bytes = source.bytes->view();
    const auto unitAt = [&](std::size_t index) {
        const auto byte = [&](bool high) {
            return static_cast<unsigned char>(bytes[(2 * index) + (high == bigEndian ? 0 : 1)]);
        };
        return static_cast<char16_t>((byte(true) << 8U) | byte(false));
    };
    const std::size_t count = bytes.size() / 2;
    const std::size_t first = unitAt(0) == 0xFEFF ? 1 : 0;
    const auto units = std::views::iota(first, count) | std::views::transform(unitAt);

    std::string text;
    std::optional<std::size_t> broken;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::invalid_utf16&) {
        broken = first + utf8::utf8to16(text).size();
    }
    if (broken && *broken + 1 < count) {
        throw Error(ErrorKind::Malformed, source.name,
                    concat("has a broken UTF-16 encoding at byte ", grouped((2 * *broken) + 1)), "Save it as UTF-8.");
    }
    if (broken || bytes.size() % 2 != 0) {
        throw Error(ErrorKind::Malformed, source.name,
                    concat("is truncated: its UTF-16 text ends inside a character, at byte ", grouped(bytes.size())),
                    "Copy it again, or save it as UTF-8.");
    }
    return Bytes(text);
}

} // namespace

std::optional<Bytes> reencode(const Source& source) {
    const std::string_view bytes = source.bytes->view();
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        throw Error(ErrorKind::Malformed, source.name, "is in the UTF-32 encoding", "Save it as UTF-8.");
    }
    // With no mark, the zero half of the first two (ASCII) characters gives the byte order away.
    const auto hasZerosAt = [&](std::size_t at) {
        return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0 && bytes[3 - at] != 0;
    };
    if (bytes.starts_with("\xFF\xFE") || hasZerosAt(1)) {
        return fromUtf16(source, false);
    }
    if (bytes.starts_with("\xFE\xFF") || hasZerosAt(0)) {
        return fromUtf16(source, true);
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        return Bytes(bytes.substr(3));
    }
    return std::nullopt;
}

} // namespace plandiff
