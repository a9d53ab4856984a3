#include "core/secrets/secret_text.h"

#include "core/base/unicode.h"
#include "core/json/canonical.h"
#include "core/secrets/credential_names.h"

#include <algorithm>
#include <iterator>

#include <cstring>
#include <fmt/format.h>
#include <set>

namespace plandiff {
namespace {

constexpr std::uint64_t hashBase = 0x100000001B3ULL;

constexpr std::size_t shortestLine = 20; // above the lines of markup that secret files share with others

std::uint64_t startOf(std::string_view text) {
    std::uint64_t start = 0;
    std::memcpy(&start, &text.front(), SecretText::shortestInside);
    return start;
}

constexpr std::size_t filterWords = std::size_t{1} << 16U;

/// A word of a Bloom filter, and three bits in it.
std::pair<std::size_t, std::uint64_t> filterSlot(std::uint64_t anchor) {
    const std::uint64_t hash = (anchor ^ (anchor >> 29U)) * 0x9E3779B97F4A7C15ULL;
    return {hash >> 48U,
            (1ULL << ((hash >> 42U) % 64)) | (1ULL << ((hash >> 36U) % 64)) | (1ULL << ((hash >> 30U) % 64))};
}

std::uint64_t extend(std::uint64_t hash, char c) {
    return (hash * hashBase) + static_cast<unsigned char>(c);
}

std::uint64_t basePower(std::size_t exponent) {
    std::uint64_t power = 1;
    for (std::uint64_t square = hashBase; exponent > 0; exponent /= 2, square *= square) {
        power *= exponent % 2 == 1 ? square : 1;
    }
    return power;
}

/// As Go's encoder, and so `jsonencode`, escapes it; or with all that is not ASCII escaped, as Python's does.
std::string escapedFurther(std::string_view escaped, bool asGo) {
    std::string result;
    for (std::size_t position = 0; position < escaped.size();) {
        const std::size_t start = position;
        const char32_t c = nextCharacter(escaped, position);
        if (asGo ? c == '<' || c == '>' || c == '&' || c == 0x2028 || c == 0x2029 : c > 0x7F && c != invalidCharacter) {
            appendUnicodeEscape(result, c);
        } else {
            result += escaped.substr(start, position - start);
        }
    }
    return result;
}

/// As `urlencode` writes it.
std::string percentEncoded(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const bool isKept = isAlphanumeric(c) || contains("-_.~", {&c, 1});
        if (isKept || c == ' ') {
            result += isKept ? c : '+';
        } else {
            fmt::format_to(std::back_inserter(result), "%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return result;
}

/// Lower snake case with no stray digits, as providers name attributes.
bool readsLikeAttribute(std::string_view key) {
    constexpr std::size_t longestWithDigits = 6; // sha256
    const bool hasDigits = std::ranges::any_of(key, isDigit);
    return std::ranges::all_of(key, [](char c) { return isLower(c) || isDigit(c) || c == '_'; }) &&
           (!hasDigits || contains(key, "_") || key.size() <= longestWithDigits);
}

} // namespace

void SecretText::add(std::string_view text, Nesting nesting) {
    if (text.empty() || text == "true" || text == "false" || m_public.contains(text) || !m_whole.insert(text).second) {
        return;
    }
    // A secret read from a file is used with and without its final newline, and a key line by line.
    const std::string_view bare = trimmed(text);
    addForms(bare.size() >= shortestInside ? bare : text);
    const Embedded embedded = takeApart(text, nesting);
    addLeaves(embedded.root(), {}, embedded.nesting);
    if (!bare.empty()) {
        m_whole.insert(bare);
    }
    for (const std::string_view line :
         contains(text, "\n") && !embedded.document ? split(text, '\n') : std::vector<std::string_view>()) {
        if (trimmed(line).size() >= shortestLine && !contains(trimmed(line), " ")) {
            addNeedle(trimmed(line));
        }
    }
}

// `jsondecode` and `yamldecode` take a secret apart, and a provider may write it back in another syntax.
void SecretText::addLeaves(json::Value value, std::string_view key, Nesting nesting) {
    for (const json::Value child : value) {
        addLeaves(child, value.isObject() ? child.key() : key, nesting);
    }
    const std::string_view text = value.text();
    if (text.empty() || (!value.isString() && text.size() < shortestNumber) || m_public.contains(text)) {
        return;
    }
    // Every policy has the same version, and every manifest the same words for its kind.
    if (isOneOf(key, {"Version", "Effect", "apiVersion", "kind"})) {
        return;
    }
    const bool isShortWord = text.size() < shortestInside && (!value.isString() || std::ranges::none_of(text, isDigit));
    if (!key.empty() && (isShortWord || (isLabelName(key) && !looksRandom(text) && !contains(text, "\n")))) {
        m_fields.insert(mixHash(hashText(key), hashText(text)));
    } else if (!m_whole.contains(text)) {
        add(m_owned.emplace_back(text), nesting);
    }
}

void SecretText::add(json::Value scalar) {
    if (scalar.isString() || scalar.text().size() >= shortestNumber) {
        add(scalar.text());
    }
}

void SecretText::addKey(std::string_view key) {
    if (!readsLikeAttribute(key)) {
        add(key);
    } else if (!isCredentialName(key) && !isOneOf(key, {"name", "value", "key", "id", "type", "user", "username",
                                                        "host", "port", "enabled", "description"})) {
        m_suspectKeys.insert(key);
    }
}

bool SecretText::isSecret(json::Value scalar) const {
    return (scalar.isString() || scalar.text().size() >= shortestNumber) && isSecret(scalar.text());
}

void SecretText::addForms(std::string_view text) {
    if (text.size() < shortestInside) {
        return;
    }
    addNeedle(text);
    if (std::string squeezed(text);
        std::erase_if(squeezed, [](char c) { return isSpace(c); }) > 0 && squeezed.size() >= shortestInside) {
        addNeedle(squeezed);
        m_anyHasSpace = true;
    }
    if (const std::string encoded = percentEncoded(text); encoded != text) {
        addNeedle(encoded);
    }
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && !contains("\"\\<>&/", {&c, 1}); })) {
        return;
    }
    const std::string escaped = json::escapeCanonically(text);
    std::set<std::string> escapings{escaped, replaced(escaped, "/", "\\/")};
    if (std::ranges::any_of(
            text, [](char c) { return static_cast<unsigned char>(c) > '~' || c == '<' || c == '>' || c == '&'; })) {
        escapings.insert({escapedFurther(escaped, true), escapedFurther(escaped, false)});
    }
    for (const std::string& once : escapings) {
        if (once != text) {
            addNeedle(once);
            addNeedle(json::escapeCanonically(once)); // JSON inside JSON
        }
    }
}

void SecretText::addNeedle(std::string_view text) {
    std::uint64_t hash = 0;
    for (const char c : text) {
        hash = extend(hash, c);
    }
    if (!m_needles.insert(mixHash(hash, text.size())).second) {
        return;
    }
    // Many secrets open and close alike, with a ruled line or a PEM header. Each is found by bytes that few others
    // are found by, from the middle on, so that no place in a text has many to try.
    const std::size_t places = text.size() - shortestInside + 1;
    const auto crowdAt = [&](std::size_t offset) {
        const auto known = m_reachesByAnchor.find(startOf(text.substr(offset)));
        return known == m_reachesByAnchor.end() ? 0 : known->second.size();
    };
    std::size_t best = places / 2;
    for (std::size_t step = 0, least = SIZE_MAX; step < places && least > 0; step += shortestInside / 2) {
        const std::size_t offset = ((places / 2) + step) % places;
        if (const std::size_t crowd = crowdAt(offset); crowd < least) {
            least = crowd;
            best = offset;
        }
    }
    addReach(startOf(text.substr(best)), {best, text.size(), basePower(text.size())});
}

void SecretText::addReach(std::uint64_t anchor, const Reach& reach) {
    const auto [word, bits] = filterSlot(anchor);
    m_anchorFilter.resize(filterWords);
    m_anchorFilter[word] |= bits;
    if (std::vector<Reach>& reaches = m_reachesByAnchor[anchor]; std::ranges::count(reaches, reach) == 0) {
        reaches.push_back(reach);
    }
}

void SecretText::absorb(const SecretText& other) {
    for (const auto& [mine, theirs] : {std::pair{&m_whole, &other.m_whole}, {&m_suspectKeys, &other.m_suspectKeys}}) {
        for (const std::string_view text : *theirs) {
            if (!mine->contains(text)) {
                mine->insert(m_owned.emplace_back(text));
            }
        }
    }
    m_fields.insert(other.m_fields.begin(), other.m_fields.end());
    m_needles.insert(other.m_needles.begin(), other.m_needles.end());
    for (const auto& [anchor, reaches] : other.m_reachesByAnchor) {
        std::ranges::for_each(reaches, [this, at = anchor](const Reach& reach) { addReach(at, reach); });
    }
    m_anyHasSpace = m_anyHasSpace || other.m_anyHasSpace;
}

std::vector<Span> SecretText::findNeedles(std::string_view text) const {
    std::vector<Span> found;
    std::vector<std::uint64_t> prefixHashes;
    for (std::size_t at = 0; at + shortestInside <= text.size(); ++at) {
        const std::uint64_t anchor = startOf(text.substr(at));
        const auto [word, bits] = filterSlot(anchor);
        const auto reaches =
            (m_anchorFilter[word] & bits) == bits ? m_reachesByAnchor.find(anchor) : m_reachesByAnchor.end();
        if (reaches == m_reachesByAnchor.end()) {
            continue;
        }
        if (prefixHashes.empty()) {
            prefixHashes.resize(text.size() + 1);
            for (std::size_t i = 0; i < text.size(); ++i) {
                prefixHashes[i + 1] = extend(prefixHashes[i], text[i]);
            }
        }
        for (const auto& [offset, length, power] : reaches->second) {
            const std::size_t begin = at - offset;
            if (offset <= at && begin + length <= text.size() &&
                m_needles.contains(mixHash(prefixHashes[begin + length] - (prefixHashes[begin] * power), length))) {
                found.push_back({begin, begin + length});
            }
        }
    }

    return found;
}

// `indent` and `yamlencode` change the white space inside a secret and nothing else.
std::vector<Span> SecretText::findRewrapped(std::string_view text) const {
    if (!m_anyHasSpace || std::ranges::none_of(text, isSpace)) {
        return {};
    }
    std::string squeezed(text);
    std::erase_if(squeezed, [](char c) { return isSpace(c); });
    std::vector<Span> found = findNeedles(squeezed);
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < text.size() && !found.empty(); ++i) {
        if (!isSpace(text[i])) {
            positions.push_back(i);
        }
    }
    for (Span& span : found) {
        span = {positions[span.begin], positions[span.end - 1] + 1};
    }
    return found;
}

std::vector<Span> SecretText::find(std::string_view text) const {
    std::vector<Span> found = m_shared != nullptr ? m_shared->find(text) : std::vector<Span>();
    if (!m_needles.empty()) {
        std::ranges::copy(findNeedles(text), std::back_inserter(found));
        std::ranges::copy(findRewrapped(text), std::back_inserter(found));
    }
    return found;
}

} // namespace plandiff
