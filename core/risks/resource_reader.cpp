#include "core/risks/resource_reader.h"

#include "core/base/pattern.h"
#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

bool isThere(const PlanValue& value) {
    return value.value().isSet() || value.isUnknown();
}

ReadPlace oneSideOf(ReadPlace place, Moment moment) {
    (moment == Moment::Before ? place.values.after : place.values.before) = PlanValue();
    place.isLeftToProvider = place.isLeftToProvider && moment == Moment::After;
    return place;
}

} // namespace

ResourceReader::ResourceReader(const ResourceChange& entry)
    : m_entry(&entry), m_stakes(&Stakes::of(entry.type())), m_known(KnownPlace::ofResource(entry.type())) {}

ReadPlace ResourceReader::root() const {
    return {.values = m_entry->change.values(), .known = m_known};
}

ReadPlace ResourceReader::root(Moment moment) const {
    return oneSideOf(root(), moment);
}

std::vector<ReadPlace> ResourceReader::follow(const ReadPlace& from, std::span<const std::string_view> keys) {
    std::vector<ReadPlace> found;
    walk(from, keys, found);
    return found;
}

std::vector<ReadPlace> ResourceReader::follow(const ReadPlace& subject, const ClausePath& path, Moment moment) {
    return follow(path.isFromRoot ? root(moment) : oneSideOf(subject, moment), path.keys);
}

std::vector<ReadPlace> ResourceReader::subjectsOf(const StakeRow& row, const ReadPlace& from) {
    std::vector<ReadPlace> found;
    for (const KeyPath& keys : row.subjects) {
        walk(from, keys, found);
    }
    return found;
}

void ResourceReader::walk(const ReadPlace& place, std::span<const std::string_view> keys,
                          std::vector<ReadPlace>& found) {
    const auto& [before, after] = place.values;
    if ((!isThere(before) && !isThere(after)) || (before.exists() && after.exists() && !place.values.changes())) {
        return;
    }
    if ((before.isArray() && before.value().size() > 0) || (after.isArray() && after.value().size() > 0)) {
        const ElementSlots slots(place.values, place.known);
        for (const ElementPair& pair : slots.alignment.pairs) {
            ReadPlace element = place;
            element.values = slots.valuesAt(pair);
            element.path.emplace_back(pair.second ? *pair.second : *pair.first);
            walk(element, keys, found);
        }
    } else if ((before.isArray() || after.isArray()) && !after.isUnknown()) {
        return;
    } else if (keys.empty()) {
        found.push_back(place);
    } else if (const std::optional<ReadPlace> document = documentIn(place)) {
        walk(*document, keys, found);
    } else {
        walkMembers(place, keys, found);
    }
}

void ResourceReader::walkMembers(const ReadPlace& place, std::span<const std::string_view> keys,
                                 std::vector<ReadPlace>& found) {
    if (!contains(keys.front(), "*")) {
        if (const Transition member = place.values.member(keys.front());
            isThere(member.before) || isThere(member.after)) {
            walk(memberOf(place, keys.front()), keys.subspan(1), found);
        }
        return;
    }
    const bool isAnyDepth = keys.front() == "**";
    if (isAnyDepth && !place.values.after.isUnknown()) {
        walkMembers(place, keys.subspan(1), found);
    }
    for (const std::string_view key : keysOfAny({place.values.before, place.values.after})) {
        if (isAnyDepth ? place.values.member(key).latest().isContainer() : matchesPattern(keys.front(), key)) {
            walk(memberOf(place, key), keys.subspan(isAnyDepth ? 0 : 1), found);
        }
    }
}

ReadPlace ResourceReader::memberOf(const ReadPlace& place, std::string_view key) {
    ReadPlace member{place.values.member(key), withStep(place.path, std::string(key)),
                     place.known.member(key),  place.nesting,
                     place.isLeftToProvider,   place.values.after.isUnknown()};
    if (member.values.after.isUnknown() && !member.isInsideUnknown) {
        member.isLeftToProvider = isUnwritten(member.path);
    }
    return member;
}

std::optional<ReadPlace> ResourceReader::documentIn(const ReadPlace& place) {
    std::optional<ReadPlace> inside;
    for (const auto moment : {&Transition::before, &Transition::after}) {
        const PlanValue& text = place.values.*moment;
        if (!text.value().isString() || text.isEmpty()) {
            continue;
        }
        const auto [opened, isNew] = m_opened.try_emplace(text.value().text().data());
        if (isNew) {
            opened->second = takeApart(text.value().text(), place.nesting);
            keep(opened->second.document);
        }
        if (opened->second.document) {
            inside = inside ? inside : place;
            inside->values.*moment = PlanValue(opened->second.root(), {}, text.sensitiveMask());
            inside->nesting = opened->second.nesting;
        }
    }
    return inside;
}

bool ResourceReader::isUnwritten(const Path& path) {
    if (!m_outline) {
        m_outline.emplace(m_entry->block);
    }
    ConfigOutline outline = *m_outline;
    bool isInUnseenBlock = false; // a plan leaves `dynamic` blocks out of its configuration
    for (const PathStep& step : path) {
        if (const auto* key = std::get_if<std::string>(&step)) {
            isInUnseenBlock = &step != &path.front() && outline.writes() == Writes::Nothing;
            outline = outline.member(*key);
        }
    }
    return !isInUnseenBlock && outline.writes() == Writes::Nothing;
}

Answer ResourceReader::passes(const ReadPlace& subject, const ValueTest& test, Moment moment) {
    bool isUndecided = false;
    for (const ReadPlace& place : follow(subject, test.path, moment)) {
        if (place.at(moment).isUnknown()) {
            isUndecided = isUndecided || !place.isLeftToProvider;
        } else if (isAmong(place.at(moment), test.values)) {
            return test.isNegated ? Answer::No : Answer::Yes;
        }
    }
    if (isUndecided) {
        return Answer::NotUntilApply;
    }
    return test.isNegated ? Answer::Yes : Answer::No;
}

Answer ResourceReader::passes(const ReadPlace& subject, const ValueTests& tests, Moment moment) {
    Answer answer = Answer::Yes;
    for (const ValueTest& test : tests) {
        answer = answer == Answer::No ? answer : std::min(answer, passes(subject, test, moment));
    }
    return answer;
}

std::optional<RiskValue> ResourceReader::nameAt(const ReadPlace& place, Moment moment) {
    for (const KeyPath& keys : place.known.namingPaths()) {
        for (const ReadPlace& name : follow(oneSideOf(place, moment), keys)) {
            if (name.known.is(Role::Names) && !name.at(moment).value().text().empty()) {
                return RiskValue{name.path, name.at(moment)};
            }
        }
    }
    return std::nullopt;
}

bool isAmong(const PlanValue& value, std::span<const std::string_view> patterns) {
    const json::Value raw = value.value();
    const bool isBoolean = raw.isTrue() || raw.kind() == json::Kind::False;
    const std::string text = !isBoolean ? lowerCased(raw.text()) : raw.isTrue() ? "true" : "false";
    if (patterns.empty()) {
        return !value.isDefaultLike() && text != "false";
    }
    return !text.empty() &&
           std::ranges::any_of(patterns, [&](std::string_view own) { return matchesPattern(lowerCased(own), text); });
}

} // namespace plandiff
