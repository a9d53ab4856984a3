#include "core/json/writer.h"

#include "core/base/unicode.h"

#include <utility>

namespace plandiff::json {

Writer& Writer::begin(char opener, char closer, Layout layout) {
    token({&opener, 1});
    m_levels.push_back({closer, layout == Layout::OneLine || (!m_levels.empty() && m_levels.back().oneLine)});
    return *this;
}

Writer& Writer::end() {
    const Level level = m_levels.back();
    m_levels.pop_back();
    if (!level.empty && !level.oneLine) {
        newLine();
    }
    m_text += level.closer;
    return *this;
}

Writer& Writer::key(std::string_view name) {
    string(name);
    m_text += ": ";
    m_afterKey = true;
    return *this;
}

Writer& Writer::string(std::string_view text) {
    token("\"");
    for (std::size_t position = 0; position < text.size();) {
        const std::size_t start = position;
        const char32_t character = nextCharacter(text, position);
        // CI runners obey `##[command]` anywhere in a line.
        const bool secondHash = character == '#' && start > 0 && text[start - 1] == '#';
        if (character == '"' || character == '\\') {
            m_text += '\\';
            m_text += text[start];
        } else if (character >= ' ' && character <= '~' && !secondHash) {
            m_text += text[start];
        } else if (character == invalidCharacter || secondHash || isUnprintable(character)) {
            appendUnicodeEscape(m_text, character == invalidCharacter ? U'\uFFFD' : character);
        } else {
            m_text += text.substr(start, position - start);
        }
    }
    m_text += '"';
    return *this;
}

Writer& Writer::strings(const std::vector<std::string>& texts, Layout layout) {
    beginArray(layout);
    for (const std::string& text : texts) {
        string(text);
    }
    return end();
}

Writer& Writer::token(std::string_view text) {
    if (!std::exchange(m_afterKey, false) && !m_levels.empty()) {
        Level& level = m_levels.back();
        if (!std::exchange(level.empty, false)) {
            m_text += level.oneLine ? ", " : ",";
        }
        if (!level.oneLine) {
            newLine();
        }
    }
    m_text += text;
    return *this;
}

void Writer::newLine() {
    m_text += '\n';
    m_text.append(2 * m_levels.size(), ' ');
}

} // namespace plandiff::json
