// Writes indented JSON for reports and receipts. Text comes out safe for terminals and CI logs.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace plandiff::json {

class Writer {
public:
    enum class Layout { Indented, OneLine };

    Writer& beginObject(Layout layout = Layout::Indented) { return begin('{', '}', layout); }
    Writer& beginArray(Layout layout = Layout::Indented) { return begin('[', ']', layout); }
    Writer& end();

    Writer& key(std::string_view name);
    Writer& string(std::string_view text);
    Writer& number(std::size_t value) { return token(std::to_string(value)); }
    Writer& boolean(bool value) { return token(value ? "true" : "false"); }
    /// `text` is JSON already.
    Writer& raw(std::string_view text) { return token(text); }
    Writer& null() { return token("null"); }
    Writer& strings(const std::vector<std::string>& texts, Layout layout = Layout::Indented);

    /// Everything written, with a final newline.
    std::string finish() { return std::move(m_text += '\n'); }

private:
    struct Level {
        char closer;
        bool oneLine;
        bool empty = true;
    };

    Writer& begin(char opener, char closer, Layout layout);
    Writer& token(std::string_view text);
    void newLine();

    std::string m_text;
    std::vector<Level> m_levels;
    bool m_afterKey = false;
};

} // namespace plandiff::json
