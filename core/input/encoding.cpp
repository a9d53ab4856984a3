#include "core/input/encoding.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace plandiff {
namespace {

using namespace std::string_view_literals;

Bytes fromUtf16(const Source& source, bool bigEndian) {
    const std::string_view bytes = source.bytes->view();
    const auto unitAt = [&](std::size_t at) -> char32_t {
        if (at + 2 > bytes.size()) {
            throw Error(
                ErrorKind::Malformed, source.name,
                concat("is truncated: its UTF-16 text ends inside a character, at byte ", grouped(bytes.size())),
                "Copy it again, or save it as UTF-8.");
        }
        const char32_t first = static_cast<unsigned char>(bytes[at]);
        const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? (first << 8U) | second : (second << 8U) | first;
    };
    Bytes text;
    text.reserve(bytes.size() / 2);
    std::string piece;
    for (std::size_t at = unitAt(0) == 0xFEFF ? 2 : 0; at < bytes.size(); at += 2) {
        char32_t character = unitAt(at);
        if (character >= 0xD800 && character <= 0xDFFF) {
            if (character >= 0xDC00 || (unitAt(at + 2) & 0xFC00U) != 0xDC00) {
                throw Error(ErrorKind::Malformed, source.name,
                            concat("has a broken UTF-16 encoding at byte ", grouped(at + 1)), "Save it as UTF-8.");
            }
            at += 2;
            character = 0x10000 + ((character - 0xD800) << 10U) + (unitAt(at) - 0xDC00);
        }
        appendUtf8(piece, character);
        if (piece.size() > 4096) {
            text.append(piece);
            piece.clear();
        }
    }
    text.append(piece);
    return text;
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
