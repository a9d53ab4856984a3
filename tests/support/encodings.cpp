#include "tests/support/encodings.h"

#include "core/json/canonical.h"

#include <QByteArray>
#include <QRegularExpression>

#define ZLIB_CONST
#include <zlib.h>

#include <set>

namespace plandiff::testing {
namespace {

constexpr int gzipWindow = MAX_WBITS + 16;

std::string through(z_stream& stream, int (*step)(z_streamp, int), std::string_view bytes, std::size_t room) {
    std::string result(room, '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(result.data());
    stream.avail_out = static_cast<uInt>(room);
    step(&stream, Z_FINISH);
    result.resize(stream.total_out);
    return result;
}

std::string gunzipOf(std::string_view bytes) {
    z_stream stream{};
    inflateInit2(&stream, gzipWindow);
    std::string result = through(stream, inflate, bytes, 20 * bytes.size());
    inflateEnd(&stream);
    return result;
}

} // namespace

std::string jsonString(std::string_view text) {
    return "\"" + json::escapeCanonically(text) + "\"";
}

std::string base64Of(std::string_view bytes, std::size_t width) {
    std::string text = QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())).toBase64().toStdString();
    for (std::size_t at = width; width > 0 && at < text.size(); at += width + 1) {
        text.insert(at, "\n");
    }
    return text;
}

std::string gzipOf(std::string_view bytes) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, gzipWindow, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    std::string result = through(stream, deflate, bytes, deflateBound(&stream, bytes.size()));
    deflateEnd(&stream);
    return result;
}

std::string withBase64Decoded(const std::string& text) {
    static const QRegularExpression base64(QStringLiteral("[A-Za-z0-9+/]{12,}"));
    std::set<QByteArray> runs;
    for (const QRegularExpressionMatch& match : base64.globalMatch(QString::fromLatin1(text))) {
        runs.insert(match.captured().toLatin1());
    }
    std::string all = text;
    for (const QByteArray& run : runs) {
        for (int skipped = 0; skipped < 4; ++skipped) {
            const std::string bytes = QByteArray::fromBase64(run.mid(skipped)).toStdString();
            all += "\n" + withBase64Decoded(bytes.starts_with("\x1f\x8b") ? gunzipOf(bytes) : bytes);
        }
    }
    return all;
}

} // namespace plandiff::testing
