#include "core/secrets/secret_text.h"

#include "core/base/unicode.h"
#include "core/fingerprint/digest.h"
#include "core/json/canonical.h"
#include "core/secrets/credential_names.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace plandiff {
namespace {

constexpr std::size_t shortestLine = 20; // above the lines of markup that secret files share with others

std::string withoutSpace(std::string_view text) {
    std::string squeezed(text);
    for (const std::string_view space : {" ", "\n", "\r", "\t"}) {
        if (contains(squeezed, space)) {
            squeezed = replaced(squeezed, space, "");
        }
    }
    return squeezed;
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
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string result(3 * text.size(), '%');
    auto out = result.begin();
    for (const char c : text) {
        const bool isKept = isAlphanumeric(c) || c == '-' || c == '_' || c == '.' || c == '~';
        if (isKept || c == ' ') {
            *out++ = isKept ? c : '+';
        } else {
            const auto byte = static_cast<unsigned char>(c);
            out[1] = digits[byte / 16];
            out[2] = digits[byte % 16];
            out += 3;
        }
    }
    result.erase(out, result.end());
    return result;
}

/// Lower snake case with no stray digits, as providers name attributes.
bool readsLikeAttribute(std::string_view key) {
    constexpr std::size_t longestWithDigits = 6; // sha256
    const bool hasDigits = std::ranges::any_of(key, isDigit);
    return std::ranges::all_of(key, [](char c) { return isLower(c) || isDigit(c) || c == '_'; }) &&
           (!hasDigits || contains(key, "_") || key.size() <= longestWithDigits);
}

/// `WEB_CONCURRENCY`: its name is in scripts and in unmarked maps too, and says nothing of its value.
bool isEnvironmentVariable(std::string_view key) {
    return contains(key, "_") && std::ranges::all_of(key, [](char c) { return isUpper(c) || c == '_'; });
}

/// `hunter2` or `482913`, which no text holds by chance, unlike `admin` or `5432`.
bool isUnlikelyWord(std::string_view text) {
    const auto digits = static_cast<std::size_t>(std::ranges::count_if(text, isDigit));
    const bool hasLetter = std::ranges::any_of(text, [](char c) { return isLower(c) || isUpper(c); });
    const bool hasSign = text.find_first_of("!#$%&*+=?@^~") != std::string_view::npos;
    return text.size() >= SecretText::shortestWord && (hasLetter ? digits > 0 || hasSign : digits == text.size());
}

} // namespace

// Whoever has the plain digest of a password can try guesses against it.
bool SecretText::isDigestOfSecret(std::string_view text) const {
    if (!mayBeDigest(text)) {
        return false;
    }
    const std::lock_guard lock(m_digestMutex);
    if (const std::size_t count = m_whole.size() + m_holders.size(); std::exchange(m_countDigested, count) < count) {
        for (const auto* texts : {&m_whole, &m_holders}) {
            for (const std::string_view secret : *texts) {
                if (m_digested.insert(secret).second) {
                    std::ranges::move(commonDigestsOf(secret), std::inserter(m_digests, m_digests.end()));
                }
            }
        }
    }
    return m_digests.contains(text);
}

void SecretText::add(std::string_view text, bool isDocument) {
    if (text.empty() || text == "true" || text == "false" || !m_whole.insert(text).second) {
        return;
    }
    // A secret read from a file is used with and without its final newline, and a key line by line.
    const std::string_view bare = trimmed(text);
    addForms(bare.size() >= shortestInside ? bare : text);
    if (!bare.empty()) {
        m_whole.insert(bare);
    }
    for (const std::string_view line :
         contains(text, "\n") && !isDocument ? split(text, '\n') : std::vector<std::string_view>()) {
        if (trimmed(line).size() >= shortestLine && !contains(trimmed(line), " ")) {
            addNeedle(trimmed(line));
        }
    }
}

void SecretText::addKey(std::string_view key) {
    if (isEnvironmentVariable(key)) {
        return;
    }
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
        if (isUnlikelyWord(text)) {
            m_words.insert(text);
        }
        return;
    }
    addNeedle(text);
    // Servers change the case of names and ids, and not of files.
    constexpr std::size_t longestName = 128;
    if (text.size() <= longestName && isUnlikelyWord(text)) {
        std::string other = lowerCased(text);
        addNeedle(other);
        std::ranges::transform(other, other.begin(),
                               [](char c) { return isLower(c) ? static_cast<char>(c - 'a' + 'A') : c; });
        addNeedle(other);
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

// `indent` and `yamlencode` change the white space inside a secret and nothing else, so it is left out of the search.
void SecretText::addNeedle(std::string_view written) {
    const std::string squeezed = withoutSpace(written);
    const std::string_view text = squeezed.size() >= shortestInside ? squeezed : written;
    m_anyLostSpace = m_anyLostSpace || text.size() < written.size();
    m_anyKeptSpace = m_anyKeptSpace || text.size() > squeezed.size();
    m_needles.add(text);
}

void SecretText::absorb(const SecretText& other) {
    for (const auto& [mine, theirs] :
         {std::pair{&m_whole, &other.m_whole}, {&m_suspectKeys, &other.m_suspectKeys}, {&m_words, &other.m_words}}) {
        for (const std::string_view text : *theirs) {
            if (!mine->contains(text)) {
                mine->insert(m_owned.emplace_back(text));
            }
        }
    }
    m_fields.insert(other.m_fields.begin(), other.m_fields.end());
    m_needles.absorb(other.m_needles);
    m_anyLostSpace = m_anyLostSpace || other.m_anyLostSpace;
    m_anyKeptSpace = m_anyKeptSpace || other.m_anyKeptSpace;
}

std::vector<Span> SecretText::findAcrossSpace(std::string_view text) const {
    std::vector<Span> found = m_needles.find(withoutSpace(text));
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
    const bool squeezes = m_anyLostSpace && std::ranges::any_of(text, isSpace);
    if (squeezes) {
        std::ranges::copy(findAcrossSpace(text), std::back_inserter(found));
    }
    if (!squeezes || m_anyKeptSpace) {
        std::ranges::copy(m_needles.find(text), std::back_inserter(found));
    }
    const auto isBoundary = [&](std::size_t at) {
        return at == 0 || at == text.size() || !isWordByte(text[at - 1]) || !isWordByte(text[at]);
    };
    for (std::size_t begin = 0; begin < text.size() && !m_words.empty(); ++begin) {
        for (std::size_t size = shortestWord; size < shortestInside && isBoundary(begin); ++size) {
            if (begin + size <= text.size() && isBoundary(begin + size) && m_words.contains(text.substr(begin, size))) {
                found.push_back({begin, begin + size});
            }
        }
    }
    return found;
}

} // namespace plandiff
