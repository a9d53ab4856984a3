#include "core/json/parser.h"

#include "core/base/text.h"
#include "core/json/number.h"
#include "core/json/repeats.h"
#include "core/json/utf8_check.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace plandiff::json {
namespace {

bool isAscii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

enum class Plain : std::uint8_t { Ascii, AnyByte };

/// The first quote, backslash or control character, or byte beyond `Allowed`. The zero padding after the input is one.
template <Plain Allowed>
const char* skipPlainText(const char* text) {
    if constexpr (std::endian::native == std::endian::little) {
        constexpr std::uint64_t ones = 0x0101010101010101ULL;
        for (;; text += sizeof ones) {
            std::uint64_t word = 0;
            std::memcpy(&word, text, sizeof word);
            const std::uint64_t below =
                ((word ^ (ones * '"')) - ones) | ((word ^ (ones * '\\')) - ones) | (word - (ones * ' '));
            if (const std::uint64_t found = (Allowed == Plain::Ascii ? below | word : below & ~word) & (ones * 0x80);
                found != 0) {
                return text + (std::countr_zero(found) / 8);
            }
        }
    }
    while (*text != '"' && *text != '\\' && static_cast<unsigned char>(*text) >= ' ' &&
           (Allowed == Plain::AnyByte || isAscii(*text))) {
        ++text;
    }
    return text;
}

// Each function takes the position where its piece starts and returns the one where it ends, which keeps the
// position in a register.
class Parser {
public:
    Parser(const Bytes& source, std::size_t depthLimit)
        : m_begin(source.data()), m_end(source.data() + source.size()), m_depthLeft(depthLimit),
          m_repeats(source.size()) {
        // Plans need about half a byte of nodes for each byte. Untouched pages cost nothing.
        nodes.reserve(std::min(source.size(), std::size_t{256} << 20U));
    }

    void run() {
        const char* at = skipSpace(m_begin);
        if (at == m_end) {
            throw ParseError(Fault::Empty, 0);
        }
        at = skipSpace(value(at, {}));
        if (at != m_end) {
            fail(Fault::TrailingContent, at);
        }
        store({m_open.data(), 1});
    }

    Bytes nodes;
    Bytes decoded;
    bool isAllAscii = true; ///< as most plans are, which spares them a pass to validate UTF-8

private:
    [[noreturn]] void fail(Fault fault, const char* at) const {
        throw at >= m_end ? ParseError(Fault::Truncated, offsetOf(m_end)) : ParseError(fault, offsetOf(at));
    }

    std::uint32_t offsetOf(const char* at) const { return static_cast<std::uint32_t>(at - m_begin); }
    void store(std::span<const Node> more) {
        nodes.append({reinterpret_cast<const char*>(more.data()), more.size_bytes()});
    }

    std::string_view viewOf(Text text) const {
        const char* base = (text.offset & Node::decodedBit) != 0 ? decoded.data() : m_begin;
        return {base + (text.offset & ~Node::decodedBit), text.size};
    }
    std::string_view keyOf(const Node& node) const { return viewOf({node.keyOffset, node.keySize}); }

    bool precedes(const Node& first, const Node& second) const {
        const std::string_view a = keyOf(first);
        const std::string_view b = keyOf(second);
        if (!a.empty() && !b.empty() && a.front() != b.front()) {
            return static_cast<unsigned char>(a.front()) < static_cast<unsigned char>(b.front());
        }
        return a < b;
    }

    const char* skipSpace(const char* at) {
        while (static_cast<unsigned char>(*at) <= ' ' && isSpace(*at)) {
            ++m_irregularities;
            ++at;
        }
        return at;
    }

    /// Field by field and in place: copying a node that was just written piecemeal stalls the processor.
    [[gnu::always_inline]] void push(Text name, Kind kind, Text content = {}, bool canonical = false,
                                     bool holdsTrue = false) {
        if (m_openCount == m_open.size()) [[unlikely]] {
            m_open.resize((2 * m_openCount) + 64);
        }
        m_open[m_openCount++] = {name.offset,
                                 name.size & Node::mostKeyBytes,
                                 static_cast<std::uint32_t>(kind) & 7U,
                                 canonical ? 1U : 0U,
                                 holdsTrue ? 1U : 0U,
                                 content.offset,
                                 content.size};
    }

    [[gnu::always_inline]] const char* value(const char* at, Text name) {
        switch (*at) {
        case '"': {
            Text text{};
            const std::size_t irregularities = m_irregularities;
            at = string(at + 1, text);
            push(name, Kind::String, text, irregularities == m_irregularities);
            m_address = viewOf(name) == "address" ? text : m_address;
            return at;
        }
        case '{':
        case '[':
            // `]` and `}` are two after their openers.
            if (at[1] == at[0] + 2 && m_depthLeft > 0) {
                push(name, *at == '{' ? Kind::Object : Kind::Array);
                return at + 2;
            }
            return containerOrRepeat(at, name);
        case 't':
            ++m_trues;
            return literal(at, "true", Kind::True, name);
        case 'f':
            return literal(at, "false", Kind::False, name);
        case 'n':
            return literal(at, "null", Kind::Null, name);
        default:
            return number(at, name);
        }
    }

    [[gnu::always_inline]] const char* literal(const char* at, std::string_view word, Kind kind, Text name) {
        if (std::memcmp(at, word.data(), word.size()) != 0) {
            fail(Fault::Syntax, std::mismatch(word.begin(), word.end(), at).second);
        }
        push(name, kind, {}, false, kind == Kind::True);
        return at + word.size();
    }

    const char* number(const char* start, Text name) {
        if (!isDigit(*start) && *start != '-' && *start != '+' && *start != '.') {
            fail(Fault::Syntax, start);
        }
        const char* end = start;
        while (isAlphanumeric(*end) || *end == '-' || *end == '+' || *end == '.') {
            ++end;
        }
        const std::optional<NumberText> parts = splitNumber({start, end});
        if (!parts) {
            fail(Fault::BadNumber, end == m_end ? end : start);
        }
        Text text{offsetOf(start), static_cast<std::uint32_t>(end - start)};
        if (!parts->isCanonical()) {
            const std::optional<std::string> canonical = canonicalNumber(*parts);
            if (!canonical) {
                fail(Fault::HugeExponent, start);
            }
            // `1e1000` takes a thousand bytes when it is written out. No real plan comes near this.
            constexpr std::size_t mostGrowth = std::size_t{32} << 20U;
            if (m_numberBytes += canonical->size(); m_numberBytes > mostGrowth + offsetOf(end)) {
                fail(Fault::TooLarge, start);
            }
            ++m_irregularities;
            const std::size_t first = decoded.size();
            decoded.append(*canonical);
            text = decodedSince(first, start);
        }
        push(name, Kind::Number, text);
        return end;
    }

    Text decodedSince(std::size_t first, const char* at) const {
        if (decoded.size() > Node::decodedBit / 2) {
            fail(Fault::TooLarge, at);
        }
        return {static_cast<std::uint32_t>(first) | Node::decodedBit,
                static_cast<std::uint32_t>(decoded.size() - first)};
    }

    [[gnu::always_inline]] const char* skipText(const char* start) {
        const char* end = skipPlainText<Plain::Ascii>(start);
        if (*end != '"' && !isAscii(*end)) [[unlikely]] {
            isAllAscii = false;
            return skipPlainText<Plain::AnyByte>(end);
        }
        return end;
    }

    [[gnu::always_inline]] const char* string(const char* start, Text& text) {
        const char* end = skipText(start);
        if (*end != '"') [[unlikely]] {
            return escapedString(start, end, text);
        }
        text = {offsetOf(start), static_cast<std::uint32_t>(end - start)};
        return end + 1;
    }

    [[gnu::noinline]] const char* escapedString(const char* start, const char* at, Text& text) {
        const std::size_t first = decoded.size();
        const char* const quote = start - 1;
        for (;; at = skipText(start)) {
            decoded.append({start, at});
            if (*at == '"') {
                text = decodedSince(first, at);
                const Text span{offsetOf(quote), static_cast<std::uint32_t>(at + 1 - quote)};
                decoded.append({reinterpret_cast<const char*>(&span), sizeof span});
                return at + 1;
            }
            if (*at != '\\') {
                // A file cut inside a string and then given a final newline is still a truncated file.
                fail(Fault::BadString, skipSpace(at) == m_end ? m_end : at);
            }
            start = escape(at + 1);
        }
    }

    const char* escape(const char* at) {
        if (*at == '"') { // JSON inside a string is full of these
            decoded.append("\"");
            return at + 1;
        }
        if (*at == 'u') {
            return unicodeEscape(at + 1);
        }
        const std::size_t which = std::string_view("\\bfnrt/").find(*at);
        if (which == std::string_view::npos) {
            fail(Fault::BadString, at);
        }
        m_irregularities += *at == '/' ? 1 : 0;
        decoded.append(std::string_view("\\\b\f\n\r\t/").substr(which, 1));
        return at + 1;
    }

    char16_t fourDigits(const char* at) const {
        std::uint16_t unit = 0;
        if (const char* end = std::from_chars(at, at + 4, unit, 16).ptr; end != at + 4) {
            fail(Fault::BadString, end);
        }
        return unit;
    }

    const char* unicodeEscape(const char* at) {
        std::u16string units{fourDigits(at)};
        if ((units.front() & 0xFC00U) == 0xD800U) { // the first of a pair
            if (at[4] != '\\' || at[5] != 'u') {
                fail(Fault::BadString, at + 5 >= m_end ? m_end : at);
            }
            at += 6;
            units += fourDigits(at);
        }
        try {
            decoded.append(utf8::utf16to8(units));
        } catch (const utf8::invalid_utf16&) {
            fail(Fault::BadString, at);
        }
        ++m_irregularities;
        return at + 4;
    }

    [[gnu::always_inline]] const char* key(const char* at, Text& text) {
        if (*at != '"') {
            fail(Fault::Syntax, at);
        }
        at = skipSpace(string(at + 1, text));
        if (*at != ':' || text.size > Node::mostKeyBytes) {
            fail(*at != ':' ? Fault::Syntax : Fault::TooLarge, at);
        }
        return skipSpace(at + 1);
    }

    /// Terraform writes its own records unsorted, thousands in each of a few layouts. Those of one layout also get one
    /// copy of its keys, which stays in the processor's cache for the stages that look them up.
    struct Layout {
        std::vector<Node> written;
        std::vector<std::size_t> order; ///< the positions in `written`, by key
    };

    Layout layoutOf(std::span<const Node> members, const char* start) const {
        Layout layout{{members.begin(), members.end()}, std::vector<std::size_t>(members.size())};
        const auto inOrder = [&](std::size_t a, std::size_t b) { return precedes(members[a], members[b]); };
        std::iota(layout.order.begin(), layout.order.end(), 0);
        std::ranges::sort(layout.order, inOrder);
        if (const auto twice = std::ranges::adjacent_find(layout.order, std::not_fn(inOrder));
            twice != layout.order.end()) {
            const std::uint32_t later = std::max(members[twice[0]].keyOffset, members[twice[1]].keyOffset);
            fail(Fault::DuplicateKey, (later & Node::decodedBit) != 0 ? start : m_begin + later - 1);
        }
        return layout;
    }

    void sortMembers(std::span<Node> members, const char* start) {
        const auto inOrder = [this](const Node& a, const Node& b) { return precedes(a, b); };
        if (std::ranges::adjacent_find(members, std::not_fn(inOrder)) == members.end()) {
            return;
        }
        ++m_irregularities;
        Layout& layout = m_layouts[mixHash(members.size(), members.back().keySize) % m_layouts.size()];
        if (!std::ranges::equal(members, layout.written,
                                [this](const Node& a, const Node& b) { return keyOf(a) == keyOf(b); })) {
            layout = layoutOf(members, start);
        }
        for (std::size_t i = 0; i < members.size(); ++i) {
            const std::uint32_t sharedKey = layout.written[i].keyOffset;
            layout.written[i] = members[i];
            layout.written[i].keyOffset = sharedKey;
        }
        std::ranges::transform(layout.order, members.begin(), [&](std::size_t i) { return layout.written[i]; });
    }

    [[gnu::noinline]] const char* containerOrRepeat(const char* start, Text name) {
        const std::span<Repeats::Original> places = m_repeats.placesOf(viewOf(m_address), viewOf(name), start);
        for (const auto& [source, node, height] : places) {
            if (!source.empty() && height <= m_depthLeft && std::string_view(start, m_end).starts_with(source)) {
                m_tallest = std::max(m_tallest, height);
                push(name, static_cast<Kind>(node.kind), {node.offset, node.size}, node.canonical != 0,
                     node.holdsTrue != 0);
                m_irregularities += node.canonical != 0 ? 0 : 1;
                m_trues += node.holdsTrue;
                return start + source.size();
            }
        }
        Repeats::Original& original = places.front().source.empty() ? places.front() : places.back();
        const Text address = m_address;
        const std::size_t tallestSibling = std::exchange(m_tallest, 1); // an empty container does not come here
        const char* end =
            *start == '{' ? container<Kind::Object, '}'>(start, name) : container<Kind::Array, ']'>(start, name);
        original = {{start, end}, m_open[m_openCount - 1], m_tallest + 1};
        m_tallest = std::max(tallestSibling, original.height);
        m_address = address;
        return end;
    }

    template <Kind ContainerKind, char Closer>
    const char* container(const char* start, Text name) {
        if (m_depthLeft == 0) {
            fail(Fault::TooDeep, start);
        }
        const std::size_t irregularities = m_irregularities;
        const char* at = skipSpace(start + 1);
        if (*at == Closer) {
            push(name, ContainerKind);
            return at + 1;
        }
        const std::size_t trues = m_trues;
        const std::size_t first = m_openCount;
        push({}, Kind::Absent, {offsetOf(start), 0});
        --m_depthLeft;
        for (;; at = skipSpace(at + 1)) {
            Text childName{};
            if constexpr (ContainerKind == Kind::Object) {
                at = key(at, childName);
            }
            at = skipSpace(value(at, childName));
            if (*at != ',') {
                break;
            }
        }
        ++m_depthLeft;
        if (*at != Closer) {
            fail(Fault::Syntax, at);
        }
        const std::span<Node> finished = std::span(m_open).subspan(first, m_openCount - first);
        finished.front().size = static_cast<std::uint32_t>(at + 1 - start);
        if constexpr (ContainerKind == Kind::Object) {
            sortMembers(finished.subspan(1), start);
        }
        const Text children{static_cast<std::uint32_t>(nodes.size() / sizeof(Node)) + 1,
                            static_cast<std::uint32_t>(finished.size()) - 1};
        store(finished);
        m_openCount = first;
        push(name, ContainerKind, children, irregularities == m_irregularities, trues != m_trues);
        return at + 1;
    }

    const char* m_begin;
    const char* m_end;
    std::size_t m_depthLeft;
    Repeats m_repeats;
    Text m_address{};
    std::size_t m_tallest = 0; ///< the height of the open container's tallest child so far
    std::vector<Node> m_open;  ///< the children of the containers that have not ended yet
    std::array<Layout, 32> m_layouts;
    std::size_t m_numberBytes = 0;
    std::size_t m_openCount = 0;
    std::size_t m_irregularities = 0; ///< places so far where the input may not be canonical
    std::size_t m_trues = 0;
};

} // namespace

std::unique_ptr<Document> parse(std::shared_ptr<const Bytes> source, std::size_t depthLimit) {
    Parser parser(*source, depthLimit);
    parser.run();
    if (const std::optional<std::size_t> offset = parser.isAllAscii ? std::nullopt : findInvalidUtf8(source->view())) {
        throw ParseError(Fault::BadUtf8, *offset);
    }
    return std::make_unique<Document>(std::move(source), std::move(parser.nodes), std::move(parser.decoded));
}

std::unique_ptr<Document> parseEmbedded(std::string_view text) {
    constexpr std::size_t embeddedDepth = 64; // on top of the depth of the string itself
    text = trimmed(text);
    if (!(text.starts_with('{') && text.ends_with('}')) && !(text.starts_with('[') && text.ends_with(']'))) {
        return nullptr;
    }
    try {
        return parse(std::make_shared<Bytes>(text), embeddedDepth);
    } catch (const ParseError&) {
        return nullptr;
    }
}

} // namespace plandiff::json
