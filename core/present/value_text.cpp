#include "core/present/value_text.h"

#include "core/base/unicode.h"
#include "core/plan/config_value.h"
#include "core/text/yaml.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {

namespace {

/// In an object that is too long to show whole, cuts the long members, so that the short ones after them stay in view.
void shortenLongMembers(std::string& text, std::size_t opening, const std::vector<Span>& values) {
    constexpr std::size_t mostObjectBytes = 320; // as much as a cell shows
    constexpr std::size_t mostMemberBytes = 64;
    for (auto value = values.rbegin();
         value != values.rend() && values.size() > 1 && text.size() - opening > mostObjectBytes; ++value) {
        std::size_t cut = value->begin + mostMemberBytes;
        while (cut < value->end && isContinuationByte(text[cut])) {
            ++cut;
        }
        if (cut < value->end) {
            text.replace(cut, value->end - cut, "…");
        }
    }
}

} // namespace

std::string ValueText::format(const PlanValue& item, const Secrecy& secrecy, Style style) {
    std::string out;
    write(out, item, secrecy, {style.expression, style.brief});
    if (style.yamlKey.empty() || !item.exists() || item.isContainer()) {
        return out;
    }
    const std::string_view text = item.value().text();
    const bool needsNoQuotes = out.size() == text.size() + 2 && isPlainYamlString(text);
    return fmt::format("{}: {}", printable(style.yamlKey), needsNoQuotes ? text : out);
}

void ValueText::writeString(std::string& out, std::string_view text, const Secrecy& secrecy, Style style) {
    const std::string masked = m_masker != nullptr ? m_masker->maskInside(text, secrecy) : std::string(text);
    const bool allHidden = m_masker != nullptr && masked == m_masker->placeholder() && masked != text;
    // Encoded text is shown decoded, and so is a document whose secrets cannot be cut out of its text.
    const Embedded embedded = allHidden || !(text.starts_with('{') || text.starts_with('['))
                                  ? takeApart(text, secrecy.nesting())
                                  : Embedded();
    const bool isEncoded = embedded.layer == Layer::Base64 || embedded.layer == Layer::Base64Gzip;
    if (embedded.document && (isEncoded || allHidden) &&
        (m_masker == nullptr || m_masker->mayTakeApart(text, embedded.layer))) {
        out.append(functionOf(embedded.layer)).append("(");
        write(out, PlanValue(embedded.root()), secrecy.inside(embedded.nesting), {.brief = style.brief});
        out += ')';
        return;
    }
    m_hidAnything = m_hidAnything || masked != text;
    out += allHidden ? masked : inQuotes(masked);
}

void ValueText::write(std::string& out, const PlanValue& item, const Secrecy& secrecy, Style style) {
    const json::Value value = item.value();
    if (style.expression && value.isObject() && !isBlock(value)) {
        if (constantOf(value).exists()) {
            write(out, PlanValue(constantOf(value)), secrecy, {.brief = style.brief});
        } else {
            writeReferences(out, value);
        }
    } else if (item.isUnknown()) {
        out += "(known after apply)";
    } else if (!value.isSet()) {
        out += value.exists() ? "null" : "(absent)";
    } else if (m_masker != nullptr && m_masker->hides(item, secrecy)) {
        out += m_masker->placeholder();
        m_hidAnything = true;
    } else if (value.isString()) {
        writeString(out, value.text(), secrecy, style);
    } else if (value.isObject()) {
        writeObject(out, item, secrecy, style);
    } else if (value.isArray()) {
        out += '[';
        for (std::size_t i = 0; i < value.size(); ++i) {
            out += i > 0 ? ", " : "";
            write(out, item.element(i), secrecy.element(i, value), style);
        }
        out += ']';
    } else {
        const std::string_view text = scalarText(value);
        const std::string masked = m_masker != nullptr ? m_masker->maskInside(text, secrecy) : std::string(text);
        m_hidAnything = m_hidAnything || masked != text;
        out += masked;
    }
}

void ValueText::writeObject(std::string& out, const PlanValue& item, const Secrecy& secrecy, Style style) {
    std::vector<std::string_view> keys = item.keys();
    const auto isEmpty = [&](std::string_view key) { return item.member(key).isEmpty(); };
    const bool shortened =
        style.brief && !style.expression && !std::ranges::all_of(keys, isEmpty) && std::erase_if(keys, isEmpty) > 0;
    const std::size_t opening = out.size();
    std::vector<Span> values;
    out += '{';
    for (const std::string_view& key : keys) {
        out += &key == keys.data() ? "" : ", ";
        const PlanValue member = item.member(key);
        if (m_masker != nullptr && !style.expression && !m_masker->showsKey(key, secrecy, &member)) {
            out += m_masker->placeholder();
            m_hidAnything = true;
        } else {
            const bool bare = !key.empty() && std::ranges::all_of(key, [](char c) {
                return isAlphanumeric(c) || c == '_' || c == '-';
            });
            out += bare ? std::string(key) : inQuotes(key);
        }
        out += " = ";
        const std::size_t start = out.size();
        write(out, member, secrecy.member(key, item.value()), style);
        values.push_back({start, out.size()});
    }
    out += shortened ? ", …}" : "}";
    if (style.brief) {
        shortenLongMembers(out, opening, values);
    }
}

void ValueText::writeReferences(std::string& out, json::Value expression) {
    std::vector<std::string> names;
    for (const std::string_view reference : longestReferences(expression)) {
        const std::string name = m_masker != nullptr ? m_masker->maskReference(reference) : std::string(reference);
        m_hidAnything = m_hidAnything || name != reference;
        names.push_back(printable(name));
    }
    out += names.empty() ? "(an expression)" : fmt::format("(uses {})", join(names, ", "));
}

std::string formatMaskedPath(const Masker::MaskedPath& masked) {
    return formatPath(masked.path) + (masked.cut ? "[(sensitive key)]" : "");
}

} // namespace plandiff
