#include "core/plan/plan_value.h"

#include "core/base/text.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace plandiff {
namespace {

json::Value maskMember(json::Value mask, std::string_view key) {
    return mask.isTrue() ? mask : mask[key];
}

json::Value maskElement(json::Value mask, std::size_t index) {
    return mask.isArray() ? mask.at(index) : (mask.isTrue() ? mask : json::Value());
}

/// Whether the two have one shape, and `holds` for each pair of children.
bool childrenMatch(const PlanValue& first, const PlanValue& second, bool (*holds)(const PlanValue&, const PlanValue&)) {
    if (first.isObject() && second.isObject()) {
        return std::ranges::all_of(keysOfAny({first, second}),
                                   [&](std::string_view key) { return holds(first.member(key), second.member(key)); });
    }
    if (first.isArray() && second.isArray()) {
        return std::ranges::equal(first.elements(), second.elements(), holds);
    }
    return json::equal(first.value(), second.value());
}

bool sameMask(json::Value first, json::Value second) {
    if (!first.holdsTrue() || !second.holdsTrue()) {
        return first.holdsTrue() == second.holdsTrue();
    }
    bool same = first.kind() == second.kind();
    json::forEachKey(first, second,
                     [&](std::string_view, json::Value a, json::Value b) { same = same && sameMask(a, b); });
    for (std::size_t i = 0; same && first.isArray() && i < std::max(first.size(), second.size()); ++i) {
        same = sameMask(first.at(i), second.at(i));
    }
    return same;
}

} // namespace

bool PlanValue::isEmpty() const {
    const json::Value known = value();
    return !holdsUnknown() &&
           (!known.isSet() || (known.isContainer() && known.size() == 0) || (known.isString() && known.text().empty()));
}

bool PlanValue::isDefaultLike() const {
    return isEmpty() || value().kind() == json::Kind::False || value().text() == "0";
}

PlanValue PlanValue::member(std::string_view key) const {
    return PlanValue(value()[key], maskMember(m_unknown, key), maskMember(m_sensitive, key));
}

PlanValue PlanValue::element(std::size_t index) const {
    return PlanValue(isArray() ? m_value.at(index) : json::Value(), maskElement(m_unknown, index),
                     maskElement(m_sensitive, index));
}

std::vector<std::string_view> PlanValue::keys() const {
    std::vector<std::string_view> keys;
    if (isObject()) {
        keys.reserve(m_value.size() + m_unknown.size());
        json::forEachKey(m_value, m_unknown, [&](std::string_view key, json::Value known, json::Value unknown) {
            if (known.exists() || unknown.holdsTrue()) {
                keys.push_back(key);
            }
        });
    }
    return keys;
}

std::vector<PlanValue> PlanValue::elements() const {
    std::vector<PlanValue> elements(isArray() ? m_value.size() : 0);
    for (std::size_t i = 0; i < elements.size(); ++i) {
        elements[i] = element(i);
    }
    return elements;
}

std::uint64_t PlanValue::hash() const {
    if (!holdsUnknown()) {
        return json::hashOf(m_value);
    }
    std::uint64_t hash = isContainer() ? 1 : json::hashOf(value()) + 1;
    for (const std::string_view key : keys()) {
        hash = mixHash(mixHash(hash, hashText(key)), member(key).hash());
    }
    for (const PlanValue& item : elements()) {
        hash = mixHash(hash, item.hash());
    }
    return hash;
}

Transition Transition::at(const PathStep& step) const {
    const auto* index = std::get_if<std::size_t>(&step);
    return index != nullptr ? Transition{before.element(*index), after.element(*index)}
                            : member(std::get<std::string>(step));
}

Transition Transition::below(std::span<const PathStep> path) const {
    return std::accumulate(path.begin(), path.end(), *this, std::mem_fn(&Transition::at));
}

void forEachScalar(const PlanValue& item, std::uint64_t place,
                   const std::function<void(json::Value, std::uint64_t)>& visit) {
    if (item.value().isSet() && !item.isContainer()) {
        visit(item.value(), place);
    }
    for (const std::string_view key : item.keys()) {
        forEachScalar(item.member(key), placeOfKey(place, key), visit);
    }
    for (const PlanValue& element : item.elements()) {
        forEachScalar(element, place, visit);
    }
}

bool sameValue(const PlanValue& first, const PlanValue& second) {
    if (!first.holdsUnknown() || !second.holdsUnknown()) {
        return first.holdsUnknown() == second.holdsUnknown() && json::equal(first.value(), second.value());
    }
    return first.isUnknown() == second.isUnknown() && childrenMatch(first, second, sameValue);
}

bool mayBeEqual(const PlanValue& first, const PlanValue& second) {
    if (!first.holdsUnknown() && !second.holdsUnknown()) {
        return json::equal(first.value(), second.value());
    }
    return first.isUnknown() || second.isUnknown() || childrenMatch(first, second, mayBeEqual);
}

bool looksAlike(const PlanValue& first, const PlanValue& second) {
    const bool bothUnset = first.isDefaultLike() && second.isDefaultLike() && (first.isEmpty() || second.isEmpty());
    return bothUnset || first.isUnknown() || second.isUnknown() || json::equal(first.value(), second.value()) ||
           childrenMatch(first, second, looksAlike);
}

bool sameMarks(const PlanValue& first, const PlanValue& second) {
    return sameMask(first.sensitiveMask(), second.sensitiveMask());
}

std::vector<std::string_view> keysOfAny(std::initializer_list<PlanValue> items) {
    std::vector<std::string_view> all;
    const PlanValue* previous = nullptr;
    for (const PlanValue& item : items) {
        if (const PlanValue* last = std::exchange(previous, &item);
            last != nullptr && !item.holdsUnknown() && item.value().sharesChildrenWith(last->value())) {
            continue;
        }
        std::vector<std::string_view> keys = item.keys();
        if (all.empty()) {
            all = std::move(keys);
        } else if (keys != all) {
            std::vector<std::string_view> merged;
            std::ranges::set_union(all, keys, std::back_inserter(merged));
            all = std::move(merged);
        }
    }
    return all;
}

std::vector<std::string_view> differingKeys(const PlanValue& first, const PlanValue& second) {
    if (first.holdsUnknown() || second.holdsUnknown()) {
        std::vector<std::string_view> keys = keysOfAny({first, second});
        std::erase_if(keys, [&](std::string_view key) { return sameValue(first.member(key), second.member(key)); });
        return keys;
    }
    std::vector<std::string_view> keys;
    if (json::equal(first.value(), second.value())) {
        return keys;
    }
    json::forEachKey(first.value(), second.value(), [&](std::string_view key, json::Value a, json::Value b) {
        if (!json::equal(a, b)) {
            keys.push_back(key);
        }
    });
    return keys;
}

} // namespace plandiff
