#include "core/review/value_text.h"

#include "core/base/unicode.h"
#include "core/plan/config_value.h"

#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

class ValueWriter {
public:
    ValueWriter(const Masker* masker, const ValueStyle& style)
        : m_masker(masker), m_mostBytes(style.mostBytes), m_known(style.known) {}

    ShownValue::Kind write(const PlanValue& item, const Secrecy& secrecy, bool isExpression) {
        using Kind = ShownValue::Kind;
        const json::Value value = item.value();
        if (isExpression && value.isObject() && !isBlock(value)) {
            return constantOf(value).exists() ? write(PlanValue(constantOf(value)), secrecy, false)
                                              : writeReferences(value);
        }
        if (item.isUnknown()) {
            return put("(known after apply)", Kind::Unknown);
        }
        if (!value.isSet()) {
            return value.exists() ? put("null", Kind::Null) : put("(absent)", Kind::Absent);
        }
        if (m_masker != nullptr && m_masker->hides(item, secrecy)) {
            shown.hidesSome = true;
            hiddenParts.push_back(item.hash());
            return put(m_masker->placeholder(), Kind::Hidden);
        }
        if (value.isString()) {
            return writeString(value.text(), secrecy);
        }
        if (value.isContainer()) {
            value.isObject() ? writeObject(item, secrecy, isExpression) : writeArray(item, secrecy, isExpression);
            return Kind::Container;
        }
        const std::string text =
            m_masker != nullptr ? m_masker->maskInside(scalarText(value), secrecy) : std::string(scalarText(value));
        shown.hidesSome = shown.hidesSome || text != scalarText(value);
        return put(text, text == scalarText(value) ? Kind::Other : Kind::Hidden);
    }

    ShownValue shown;
    HiddenParts hiddenParts;
    bool leftOutBlanks = false;

private:
    ShownValue::Kind put(std::string_view text, ShownValue::Kind kind = ShownValue::Kind::Other) {
        shown.text += text;
        shown.brief += m_isInBlank ? "" : text;
        return kind;
    }

    bool isFull() const { return shown.brief.size() > m_mostBytes; }

    ShownValue::Kind writeString(std::string_view text, const Secrecy& secrecy) {
        const std::vector<Span> secrets =
            m_masker != nullptr ? m_masker->secretsIn(text, secrecy) : std::vector<Span>();
        const std::string safe =
            secrets.empty() ? std::string(text) : withSpansReplaced(text, secrets, m_masker->placeholder());
        const bool isAllHidden = m_masker != nullptr && safe == m_masker->placeholder() && safe != text;
        // Encoded text is shown decoded, and so is a document whose secrets cannot be cut out of its text.
        const Embedded embedded = isAllHidden || !(text.starts_with('{') || text.starts_with('['))
                                      ? takeApart(text, secrecy.nesting())
                                      : Embedded();
        shown.holdsText =
            shown.holdsText || contains(trimmed(safe), "\n") || safe.starts_with("{\"") || safe.starts_with("[{");
        const bool isEncoded = embedded.layer == Layer::Base64 || embedded.layer == Layer::Base64Gzip;
        if (embedded.document && (isEncoded || isAllHidden) &&
            (m_masker == nullptr || m_masker->mayTakeApart(text, embedded.layer))) {
            put(concat(functionOf(embedded.layer), "("));
            write(PlanValue(embedded.root()), secrecy.inside(embedded.nesting), false);
            return put(")", ShownValue::Kind::String);
        }
        if (safe != text) {
            shown.hidesSome = true;
            for (const Span& span : secrets) {
                hiddenParts.push_back(hashText(textAt(text, span)));
            }
        }
        return isAllHidden ? put(safe, ShownValue::Kind::Hidden) : put(inQuotes(safe), ShownValue::Kind::String);
    }

    void writeArray(const PlanValue& item, const Secrecy& secrecy, bool isExpression) {
        put("[");
        for (std::size_t i = 0; i < item.value().size(); ++i) {
            put(i > 0 ? ", " : "");
            if (isFull()) {
                shown.isCut = true;
                put("…");
                break;
            }
            write(item.element(i), secrecy.element(i, item.value()), isExpression);
        }
        put("]");
    }

    void writeObject(const PlanValue& item, const Secrecy& secrecy, bool isExpression) {
        // A provider writes every attribute of a block, set or not. In a document, an empty member was written.
        const bool hasBlanks = !isExpression && secrecy.nesting().layers == 0;
        const bool wasInBlank = m_isInBlank;
        const KnownPlace known = m_known;
        bool isFirst = true;
        bool isFirstInBrief = true;
        shown.holdsObject = true;
        put("{");
        for (const std::string_view key : item.keys()) {
            const PlanValue member = item.member(key);
            m_known = member.holdsUnknown() ? known.member(key) : KnownPlace();
            m_isInBlank = wasInBlank || (hasBlanks && (member.isEmpty() || isYetToBeGiven(member, m_known)));
            leftOutBlanks = leftOutBlanks || m_isInBlank;
            shown.text += std::exchange(isFirst, false) ? "" : ", ";
            shown.brief += m_isInBlank || std::exchange(isFirstInBrief, false) ? "" : ", ";
            if (isFull() && !m_isInBlank) {
                shown.isCut = true;
                put("…");
                break;
            }
            writeKey(key, member, secrecy, isExpression);
            write(member, secrecy.member(key, item.value()), isExpression);
        }
        m_isInBlank = wasInBlank;
        m_known = known;
        put("}");
    }

    void writeKey(std::string_view key, const PlanValue& member, const Secrecy& secrecy, bool isExpression) {
        if (m_masker != nullptr && !isExpression && !m_masker->showsKey(key, secrecy, &member)) {
            shown.hidesSome = true;
            put(m_masker->placeholder());
        } else {
            put(keyText(key));
        }
        put(" = ");
    }

    ShownValue::Kind writeReferences(json::Value expression) {
        std::vector<std::string> names;
        for (const std::string_view reference : longestReferences(expression)) {
            const std::string name = m_masker != nullptr ? m_masker->maskReference(reference) : std::string(reference);
            shown.hidesSome = shown.hidesSome || name != reference;
            names.push_back(printable(name));
        }
        shown.holdsExpression = true;
        return put(names.empty() ? "(an expression)" : fmt::format("(uses {})", join(names, ", ")));
    }

    const Masker* m_masker;
    std::size_t m_mostBytes;
    KnownPlace m_known; ///< kept up only on the way to an unknown value
    bool m_isInBlank = false;
};

} // namespace

std::string keyText(std::string_view key) {
    const auto fitsName = [](char c) { return isAlphanumeric(c) || c == '_' || c == '-'; };
    return !key.empty() && std::ranges::all_of(key, fitsName) ? std::string(key) : inQuotes(key);
}

ShownValue showValue(const PlanValue& value, const Secrecy& secrecy, const Masker* masker, ValueStyle style,
                     HiddenParts* hidden) {
    ValueWriter writer(masker, style);
    writer.shown.kind = writer.write(value, secrecy, style.isExpression);
    if (writer.shown.kind == ShownValue::Kind::Container && value.isArray()) {
        writer.shown.elements = static_cast<std::uint32_t>(value.value().size());
    }
    if (!writer.leftOutBlanks) {
        writer.shown.brief = std::string();
        writer.shown.brief.shrink_to_fit();
    }
    if (hidden != nullptr) {
        *hidden = std::move(writer.hiddenParts);
    }
    return std::move(writer.shown);
}

std::vector<std::string> referencesIn(json::Value expression, const Masker& masker) {
    std::vector<std::string> names;
    for (const std::string_view reference : longestReferences(expression)) {
        if (!reference.starts_with("count.") && reference != "each.key") {
            names.push_back(printable(masker.maskReference(reference)));
        }
    }
    return names;
}

std::string formatMaskedPath(const Masker::MaskedPath& masked) {
    return formatPath(masked.path) + (masked.cut ? "[(sensitive key)]" : "");
}

} // namespace plandiff
