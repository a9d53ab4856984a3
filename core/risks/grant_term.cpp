#include "core/risks/grant_term.h"

#include "core/base/pattern.h"
#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace plandiff {
namespace {

constexpr unsigned lastPort = 65535;

std::optional<unsigned> wholeNumberIn(std::string_view text, unsigned most, int base = 10) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size() && number <= most ? std::optional(number)
                                                                                      : std::nullopt;
}

/// The bytes of `1.2.3.4` or of `2001:db8`. Nothing if it is malformed.
std::optional<std::vector<std::uint8_t>> addressBytes(std::string_view text, bool isIpv6) {
    std::vector<std::uint8_t> bytes;
    for (const std::string_view group :
         text.empty() ? std::vector<std::string_view>() : split(text, isIpv6 ? ':' : '.')) {
        const std::optional<unsigned> number = isIpv6 ? wholeNumberIn(group, 0xFFFF, 16) : wholeNumberIn(group, 0xFF);
        if (!number) {
            return std::nullopt;
        }
        if (isIpv6) {
            bytes.push_back(static_cast<std::uint8_t>(*number >> 8U));
        }
        bytes.push_back(static_cast<std::uint8_t>(*number));
    }
    return bytes;
}

std::optional<NumberRange> networkIn(std::string_view text) {
    const std::string_view address = text.substr(0, text.find('/'));
    const bool isIpv6 = contains(address, ":");
    const unsigned size = isIpv6 ? 16 : 4;
    const std::size_t gap = isIpv6 ? address.find("::") : std::string_view::npos;
    const auto front = addressBytes(address.substr(0, gap), isIpv6);
    const auto back = addressBytes(gap != std::string_view::npos ? address.substr(gap + 2) : "", isIpv6);
    const std::optional<unsigned> fixedBits =
        address.size() < text.size() ? wholeNumberIn(text.substr(address.size() + 1), size * 8) : size * 8;
    if (!front || !back || !fixedBits ||
        (gap != std::string_view::npos ? front->size() + back->size() >= size : front->size() != size)) {
        return std::nullopt;
    }
    NumberRange range{isIpv6 ? NumberRange::Of::Ipv6 : NumberRange::Of::Ipv4};
    std::ranges::copy(*front, range.first.begin());
    std::ranges::copy_backward(*back, range.first.begin() + size);
    for (unsigned byte = 0; byte < size; ++byte) {
        const unsigned freeBits = 0xFFU >> std::min(8U, *fixedBits - std::min(*fixedBits, byte * 8));
        range.last.at(byte) = static_cast<std::uint8_t>(range.first.at(byte) | freeBits);
        range.first.at(byte) = static_cast<std::uint8_t>(range.first.at(byte) & ~freeBits);
    }
    return range;
}

/// `22` or `8000-8080`.
std::optional<NumberRange> portRangeIn(std::string_view text) {
    const std::vector<std::string_view> ends = split(text, '-');
    const std::optional<unsigned> first = wholeNumberIn(ends.front(), lastPort);
    const std::optional<unsigned> last = wholeNumberIn(ends.back(), lastPort);
    if (!first || !last) {
        return std::nullopt;
    }
    const auto number = [](unsigned port) {
        return NumberRange::Number{static_cast<std::uint8_t>(port >> 8U), static_cast<std::uint8_t>(port)};
    };
    return NumberRange{NumberRange::Of::Ports, number(*first), number(*last)};
}

/// What a selector asks for. Its first block counts as a demand of its own: a peer with a namespaceSelector is not
/// within one that has only a podSelector, which keeps to one namespace.
std::vector<std::uint64_t> demandsOf(const PlanValue& selector) {
    std::vector<std::uint64_t> demands;
    for (const json::Value member : selector.value()) {
        if (member.isObject() || member.at(0).isObject()) {
            demands.push_back(mixHash(hashText(member.key()), demands.empty() ? 1 : 0));
            demands.push_back(mixHash(hashText(member.key()), 0));
        }
    }
    forEachScalar(selector, 0, [&](json::Value scalar, std::uint64_t place) {
        demands.push_back(mixHash(place, json::hashOf(scalar)));
    });
    std::ranges::sort(demands);
    demands.erase(std::ranges::unique(demands).begin(), demands.end());
    return demands;
}

void addIncluded(const Inclusion& inclusion, std::string_view text, std::vector<std::string>& patterns) {
    if (!matchesPattern(inclusion.wider, text)) {
        return;
    }
    const std::size_t star = inclusion.wider.find('*');
    for (std::string pattern : inclusion.narrower) {
        if (star != std::string::npos && contains(pattern, "*")) {
            pattern.replace(pattern.find('*'), 1, text.substr(star, text.size() + 1 - inclusion.wider.size()));
        }
        patterns.push_back(std::move(pattern));
    }
}

} // namespace

std::optional<NumberRange> addressRangeIn(std::string_view text) {
    const std::size_t hyphen = text.find('-');
    std::optional<NumberRange> range = networkIn(text.substr(0, hyphen));
    if (range && hyphen != std::string_view::npos) {
        const std::optional<NumberRange> end = networkIn(text.substr(hyphen + 1));
        return end && end->of == range->of ? std::optional(NumberRange{range->of, range->first, end->last})
                                           : std::nullopt;
    }
    return range;
}

GrantTerm::GrantTerm() : m_text("*"), m_isPattern(true), m_patterns{"*"} {}

GrantTerm::GrantTerm(RiskValue source, TermStyle style, std::span<const Inclusion> inclusions)
    : m_source(std::move(source)) {
    const json::Value value = m_source.value.value();
    const bool isCaseless = style.isScope || style.facet == Facet::Who || style.facet == Facet::What;
    m_text = value.isTrue() ? "true" : value.kind() == json::Kind::False ? "false" : value.text();
    m_text = isCaseless ? lowerCased(m_text) : m_text;
    if (m_source.upTo.isDefaultLike() || sameValue(m_source.value, m_source.upTo)) {
        m_source.upTo = PlanValue();
    } else {
        m_text += concat("-", m_source.upTo.value().text());
    }
    m_isPattern = style.hasWildcards && contains(m_text, "*");
    m_hash = value.isContainer() ? m_source.value.hash() : mixHash(hashText(m_text), m_isPattern ? 1 : 0);
    if (isUnknown()) {
        return;
    }
    m_range = style.facet == Facet::Ports ? portRangeIn(m_text) : addressRangeIn(m_text);
    m_demands = value.isContainer() ? demandsOf(m_source.value) : m_demands;
    if (m_isPattern) {
        m_patterns.push_back(m_text);
    }
    if (style.isScope) {
        m_patterns.push_back(concat(m_text, m_text.ends_with('/') ? "*" : "/*"));
    }
    for (const Inclusion& inclusion :
         style.facet != Facet::Ports && !style.isScope ? inclusions : std::span<const Inclusion>()) {
        addIncluded(inclusion, m_text, m_patterns);
    }
    if (style.facet == Facet::Ports && isOneOf(m_text, {"-1", "0-65535", "1-65535"})) {
        m_range.reset();
        m_patterns.emplace_back("*");
    }
}

bool GrantTerm::isEverything() const {
    return std::ranges::count(m_patterns, "*") > 0;
}

bool GrantTerm::isBroad() const {
    const bool isAllOfIpv4 = m_range && m_range->of == NumberRange::Of::Ipv4 &&
                             m_range->first == NumberRange::Number() && m_range->last.front() == 0xFF;
    return isAllOfIpv4 ||
           std::ranges::any_of(m_patterns, [](const std::string& own) { return matchesPattern(own, "::/0"); });
}

bool GrantTerm::covers(const GrantTerm& other) const {
    if (m_range && other.m_range) {
        return m_range->of == other.m_range->of && m_range->first <= other.m_range->first &&
               other.m_range->last <= m_range->last;
    }
    if (m_source.value.isContainer()) {
        return other.m_source.value.isContainer() && std::ranges::includes(other.m_demands, m_demands);
    }
    return m_hash == other.m_hash ||
           std::ranges::any_of(m_patterns, [&](const std::string& own) { return matchesPattern(own, other.m_text); });
}

bool GrantTerm::overlaps(const GrantTerm& other) const {
    if (m_range && other.m_range) {
        return m_range->of == other.m_range->of && m_range->first <= other.m_range->last &&
               other.m_range->first <= m_range->last;
    }
    if (!m_isPattern || !other.m_isPattern) {
        return isUnknown() || other.isUnknown() || covers(other) || other.covers(*this);
    }
    const auto start = [](std::string_view text) { return text.substr(0, text.find('*')); };
    const auto end = [](std::string_view text) { return text.substr(text.rfind('*') + 1); };
    return (start(m_text).starts_with(start(other.m_text)) || start(other.m_text).starts_with(start(m_text))) &&
           (end(m_text).ends_with(end(other.m_text)) || end(other.m_text).ends_with(end(m_text)));
}

} // namespace plandiff
