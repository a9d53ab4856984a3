// Puts JSON text together out of pieces that are JSON text already. Parse the result to have it canonical.
#pragma once

#include "core/json/canonical.h"

namespace plandiff::json {

/// Appends an object or an array to `text`.
class ContainerText {
public:
    ContainerText(std::string& text, Kind kind) : m_text(text), m_closer(kind == Kind::Object ? '}' : ']') {
        m_text += kind == Kind::Object ? '{' : '[';
    }
    ContainerText(const ContainerText&) = delete;
    ContainerText& operator=(const ContainerText&) = delete;
    void close() { m_text += m_closer; }

    /// Starts a child, whose value is to be appended to the result. An array ignores `key`.
    std::string& next(std::string_view key = {}) {
        m_text += m_text.back() == '{' || m_text.back() == '[' ? "" : ",";
        return m_closer == '}' ? m_text.append("\"").append(escapeCanonically(key)).append("\":") : m_text;
    }

private:
    std::string& m_text;
    char m_closer;
};

inline std::string stringText(std::string_view text) {
    return '"' + escapeCanonically(text) + '"';
}

/// An absent value is written as null.
inline void appendValue(std::string& text, Value value) {
    if (value.exists()) {
        writeCanonical(value, [&](std::string_view piece) { text += piece; });
    } else {
        text += "null";
    }
}

} // namespace plandiff::json
