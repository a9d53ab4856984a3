#include "core/saved/packed_numbers.h"

#include "core/base/text.h"
#include "core/json/number.h"
#include "core/json/object_text.h"

#include <algorithm>

namespace plandiff {
namespace {

/// A whole number is packed as text only beyond 64 bits, and no number has a needless zero.
bool mayBePackedNumber(json::Value value) {
    constexpr std::size_t digitsThatFit = 18;
    const std::string_view text = value.text();
    return value.isString() && text.find_first_not_of("-.0123456789") == std::string_view::npos &&
           (contains(text, ".") ? !text.ends_with('0') : text.size() > digitsThatFit) && json::splitNumber(text);
}

std::uint64_t placeBelow(std::uint64_t place, json::Value child) {
    return mixHash(place, hashText(child.key()));
}

template <typename Visit>
void forEachLeafAt(std::uint64_t place, json::Value value, const Visit& visit) {
    visit(place, value);
    for (const json::Value child : value) {
        forEachLeafAt(value.isObject() ? placeBelow(place, child) : place, child, visit);
    }
}

bool carriesItsType(std::string_view type, json::Value attribute, const SavedFacts& facts) {
    return facts.dynamicAttributes.contains(concat(type, ".", attribute.key()));
}

/// Appends `container` with each child as `append` writes it.
template <typename Append>
void appendEachChild(std::string& text, json::Value container, const Append& append) {
    if (!container.isContainer()) {
        json::appendValue(text, container);
        return;
    }
    json::ContainerText out(text, container.kind());
    for (const json::Value child : container) {
        out.next(child.key());
        append(child);
    }
    out.close();
}

void appendUnpacked(std::string& text, std::uint64_t place, json::Value value,
                    const std::unordered_set<std::uint64_t>& numberPlaces) {
    if (mayBePackedNumber(value) && numberPlaces.contains(place)) {
        text += value.text();
        return;
    }
    appendEachChild(text, value, [&](json::Value child) {
        appendUnpacked(text, value.isObject() ? placeBelow(place, child) : place, child, numberPlaces);
    });
}

} // namespace

void PackedNumbers::learnFrom(json::Value plan, const SavedFacts& facts) {
    const auto learn = [&](json::Value entry, json::Value values, bool isPacked) {
        const std::string_view type = entry["type"].text();
        for (const json::Value attribute : values) {
            forEachLeafAt(placeBelow(hashText(type), attribute), attribute, [&](std::uint64_t place, json::Value leaf) {
                if (leaf.kind() == json::Kind::Number) {
                    m_numberPlaces.insert(place);
                } else if (isPacked && mayBePackedNumber(leaf) && !carriesItsType(type, attribute, facts)) {
                    m_textPlaces.insert(place);
                }
            });
        }
    };
    for (const std::string_view section : {"resource_changes", "resource_drift"}) {
        for (const json::Value entry : plan[section]) {
            learn(entry, entry["change"]["before"], true);
            learn(entry, entry["change"]["after"], true);
        }
    }
    for (const json::Value entry : plan["prior_state"]["values"]["root_module"]["resources"]) {
        learn(entry, entry["values"], false);
    }
}

bool PackedNumbers::findsAny() const {
    return std::ranges::any_of(m_textPlaces, [&](std::uint64_t place) { return m_numberPlaces.contains(place); });
}

std::string PackedNumbers::unpackedIn(json::Value plan, const SavedFacts& facts) const {
    std::string text;
    const auto appendWith = [&](json::Value object, std::initializer_list<std::string_view> keys, const auto& append) {
        appendEachChild(text, object, [&](json::Value member) {
            isOneOf(member.key(), keys) ? append(member) : json::appendValue(text, member);
        });
    };
    const auto appendEntry = [&](json::Value entry) {
        const std::string_view type = entry["type"].text();
        const auto appendAttribute = [&](json::Value attribute) {
            carriesItsType(type, attribute, facts)
                ? json::appendValue(text, attribute)
                : appendUnpacked(text, placeBelow(hashText(type), attribute), attribute, m_numberPlaces);
        };
        appendWith(entry, {"change"}, [&](json::Value change) {
            appendWith(change, {"before", "after"},
                       [&](json::Value values) { appendEachChild(text, values, appendAttribute); });
        });
    };
    appendWith(plan, {"resource_changes", "resource_drift"},
               [&](json::Value list) { appendEachChild(text, list, appendEntry); });
    return text;
}

} // namespace plandiff
