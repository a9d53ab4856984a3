#include "core/json/canonical.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <array>
#include <cstring>

namespace plandiff::json {
namespace {

/// How many bytes at the start need no escape. The inner loop has no early exit, so the compiler makes it one step.
std::size_t plainBytesIn(std::string_view text) {
    constexpr std::size_t step = 16;
    constexpr auto isSpecial = [](char byte) {
        return byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < ' ';
    };
    std::size_t plain = 0;
    for (; plain + step <= text.size(); plain += step) {
        unsigned char specials = 0;
        for (std::size_t i = 0; i < step; ++i) {
            specials |= static_cast<unsigned char>(isSpecial(text[plain + i]));
        }
        if (specials > 0) {
            break;
        }
    }
    static constexpr ByteSet special(isSpecial);
    while (plain < text.size() && !special.contains(text[plain])) {
        ++plain;
    }
    return plain;
}

class CanonicalWriter {
public:
    explicit CanonicalWriter(const ByteSink& sink) : m_sink(sink) {}

    void write(Value value) {
        if (const std::string_view whole = value.canonicalSource(); !whole.empty()) {
            put(whole);
            return;
        }
        switch (value.kind()) {
        case Kind::Absent:
            break;
        case Kind::Null:
            put("null");
            break;
        case Kind::False:
            put("false");
            break;
        case Kind::True:
            put("true");
            break;
        case Kind::Number:
            put(value.text());
            break;
        case Kind::String:
            string(value.text());
            break;
        case Kind::Array:
        case Kind::Object:
            container(value);
            break;
        }
    }

    void escape(std::string_view text) {
        std::size_t start = 0;
        for (std::size_t i = plainBytesIn(text); i < text.size(); i = start + plainBytesIn(text.substr(start))) {
            const char byte = text[i];
            put(text.substr(start, i - start));
            start = i + 1;
            if (const std::size_t which = std::string_view("\"\\\b\f\n\r\t").find(byte);
                which != std::string_view::npos) {
                put('\\');
                put(std::string_view("\"\\bfnrt")[which]);
            } else {
                std::string numbered;
                appendUnicodeEscape(numbered, static_cast<unsigned char>(byte));
                put(numbered);
            }
        }
        put(text.substr(start));
    }

    void flush() {
        m_sink({m_buffer.data(), m_used});
        m_used = 0;
    }

private:
    void put(char byte) {
        if (m_used == m_buffer.size()) [[unlikely]] {
            flush();
        }
        m_buffer[m_used++] = byte;
    }

    void put(std::string_view bytes) {
        // A hash reads a long span from memory as fast as a copy would, so the copy is saved.
        constexpr std::size_t mostCopied = 512;
        if (bytes.size() > std::min(mostCopied, m_buffer.size() - m_used)) [[unlikely]] {
            flush();
            m_sink(bytes);
            return;
        }
        if (!bytes.empty()) {
            std::memcpy(m_buffer.data() + m_used, bytes.data(), bytes.size());
            m_used += bytes.size();
        }
    }

    void string(std::string_view text) {
        put('"');
        escape(text);
        put('"');
    }

    void key(Value member) {
        if (const std::string_view plain = member.plainKeySource(); !plain.empty()) {
            put(plain);
        } else {
            string(member.key());
        }
        put(':');
    }

    void container(Value value) {
        const bool isObject = value.isObject();
        put(isObject ? '{' : '[');
        bool first = true;
        for (const Value child : value) {
            if (!first) {
                put(',');
            }
            first = false;
            if (isObject) {
                key(child);
            }
            write(child);
        }
        put(isObject ? '}' : ']');
    }

    const ByteSink& m_sink;
    std::array<char, 16384> m_buffer; // left uninitialized: most writers fill a few bytes of it
    std::size_t m_used = 0;
};

} // namespace

void writeCanonical(Value value, const ByteSink& sink) {
    CanonicalWriter writer(sink);
    writer.write(value);
    writer.flush();
}

std::string canonical(Value value) {
    std::string bytes;
    writeCanonical(value, [&](std::string_view piece) { bytes += piece; });
    return bytes;
}

std::string escapeCanonically(std::string_view text) {
    std::string bytes;
    const ByteSink sink = [&](std::string_view piece) { bytes += piece; };
    CanonicalWriter writer(sink);
    writer.escape(text);
    writer.flush();
    return bytes;
}

} // namespace plandiff::json
