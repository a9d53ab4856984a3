#include "core/review/naming.h"

#include "core/base/unicode.h"
#include "core/review/value_text.h"

#include <numeric>
#include <unordered_map>

namespace plandiff {
namespace {

using Keys = std::vector<std::string_view>;

/// A block on the way is a list of one.
PlanValue valueAtKeys(PlanValue value, const Keys& keys) {
    for (const std::string_view key : keys) {
        value = (value.isArray() && value.value().size() == 1 ? value.element(0) : value).member(key);
    }
    return value;
}

bool canName(const PlanValue& value) {
    const auto isText = [](json::Value item) { return !item.text().empty(); };
    return !value.holdsUnknown() && !value.isEmpty() &&
           (value.isArray() ? std::ranges::all_of(value.value(), isText) : isText(value.value()));
}

/// Nothing if any of it is hidden.
std::optional<Identifier> identifierAt(const RowSource& owner, PlanValue value, const Keys& keys) {
    Secrecy secrecy = owner.secrecy;
    std::string name;
    for (const std::string_view key : keys) {
        if (value.isArray()) {
            secrecy = secrecy.element(0, value.value());
            value = value.element(0);
        }
        const PlanValue member = value.member(key);
        if (!owner.masker().showsKey(key, secrecy, &member)) {
            return std::nullopt;
        }
        secrecy = secrecy.member(key, value.value());
        value = member;
        appendKey(name, key);
    }
    ShownValue shown = showValue(value, secrecy, &owner.masker());
    return shown.hidesSome ? std::nullopt : std::optional(Identifier{std::move(name), std::move(shown.text)});
}

/// An element that the right plan does not end with is named among those that it stood with.
json::Value siblingsOf(const ValueDiff& array, const PlanValue& element) {
    constexpr std::size_t mostSiblings = 100; // the search for a name is quadratic
    json::Value siblings;
    for (const PlanValue& candidate : allOf(array.values)) {
        if (candidate.value().size() <= mostSiblings &&
            std::ranges::any_of(candidate.value(), [&](json::Value one) { return one.is(element.value()); })) {
            siblings = candidate.value();
        }
    }
    return siblings;
}

/// Scalars before lists. What the server gave out names nothing that a person knows.
std::vector<Keys> membersThatMayName(const PlanValue& element, const KnownPlace& known) {
    std::vector<Keys> members;
    for (const bool wantsList : {false, true}) {
        for (const json::Value member : element.value()) {
            const KnownPlace place = known.member(member.key());
            if (member.isArray() == wantsList && !place.is(Role::Given) && !place.is(Role::Moves)) {
                members.push_back({member.key()});
            }
        }
    }
    return members;
}

std::vector<Keys> knownNamesOf(const PlanValue& element, const KnownPlace& known) {
    std::vector<Keys> names(known.namingPaths().begin(), known.namingPaths().end());
    for (const json::Value member : element.value()) {
        if (known.member(member.key()).is(Role::Names)) {
            names.push_back({member.key()});
        }
    }
    return names;
}

/// None if there would be more than `most`.
std::vector<Place> countedBy(const std::vector<std::string_view>& addresses, Place (*placeOf)(std::string_view),
                             std::size_t most = SIZE_MAX) {
    std::vector<Place> places;
    std::vector<std::string_view> firsts;
    std::unordered_map<std::string, std::size_t> positions;
    for (const std::string_view address : addresses) {
        Place place = placeOf(address);
        if (const auto [position, isNew] = positions.try_emplace(place.name, places.size()); isNew) {
            places.push_back(std::move(place));
            firsts.push_back(address);
        } else {
            ++places[position->second].count;
        }
        if (places.size() > most) {
            return {};
        }
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        places[i] = places[i].count == 1 ? Place{.name = std::string(firsts[i])} : places[i];
    }
    std::ranges::stable_sort(places, std::greater(), &Place::count);
    return places;
}

Place blockPlaceOf(std::string_view address) {
    const std::string pattern = withAnyKey(address);
    return {Place::Kind::Instances, pattern.empty() ? std::string(address) : pattern};
}

Place modulePlaceOf(std::string_view address) {
    const std::vector<AddressStep> modules = parseAddress(address).value_or(Address()).modules;
    return modules.empty() ? blockPlaceOf(address)
                           : Place{Place::Kind::InModule, concat("module.", modules.front().name)};
}

} // namespace

std::optional<ElementName> nameOfElement(const ValueDiff& array, const RowSource& element) {
    constexpr std::size_t longestName = 64; // a UUID or a few resource kinds fit; an ARN would crowd out the path
    const FourValues& values = element.node.values;
    const PlanValue& latest = values.right.latest().isObject() ? values.right.latest() : values.left.latest();
    if (element.secrecy.isMarked() || !latest.isObject()) {
        return std::nullopt;
    }
    // The one block that names the resource itself, as `metadata` does, needs no name of its own.
    const auto leadsToIt = [&](const Keys& keys) { return keys.size() > 1 && keys.front() == array.key; };
    if (array.path.size() == 1 && std::ranges::any_of(element.root().node.known.namingPaths(), leadsToIt)) {
        return std::nullopt;
    }
    const json::Value siblings = siblingsOf(array, latest);
    const std::array<PlanValue, 4> all = allOf(values);
    // `holders` must all have that name.
    const auto nameBy = [&](const Keys& keys, std::span<const PlanValue> holders) -> std::optional<ElementName> {
        const PlanValue name = valueAtKeys(latest, keys);
        const auto bearsIt = [&](const PlanValue& item) {
            return !item.isObject() ||
                   (sameValue(valueAtKeys(item, keys), name) && !valueAtKeys(item, keys).isMarked());
        };
        const auto sharesIt = [&](json::Value other) { return sameValue(valueAtKeys(PlanValue(other), keys), name); };
        if (!canName(name) || !std::ranges::all_of(holders, bearsIt) || std::ranges::count_if(siblings, sharesIt) > 1) {
            return std::nullopt;
        }
        const std::optional<Identifier> shown = identifierAt(element, latest, keys);
        if (!shown || shown->value.size() > longestName) {
            return std::nullopt;
        }
        return ElementName{concat(shown->name, "=", shown->value),
                           keys.size() == 1 && !name.isArray() && holders.size() == all.size()};
    };
    for (const Keys& keys : element.node.known.namingPaths()) {
        if (std::optional<ElementName> name = nameBy(keys, all)) {
            return name;
        }
    }
    // Two environments may each have their own name for it, which neither plan edits. It goes by the right one's.
    const bool bothHaveIt = siblings.size() > 1 && element.phases.left.before && element.phases.right.before;
    for (const Keys& keys : bothHaveIt ? knownNamesOf(latest, element.node.known) : std::vector<Keys>()) {
        const Transition left{valueAtKeys(values.left.before, keys), valueAtKeys(values.left.after, keys)};
        if (std::optional<ElementName> name = canName(left.before) && !left.changes() && !left.before.isMarked()
                                                  ? nameBy(keys, std::span(all).last(2))
                                                  : std::nullopt) {
            return name;
        }
    }
    for (const Keys& keys :
         siblings.size() > 1 ? membersThatMayName(latest, element.node.known) : std::vector<Keys>()) {
        if (std::optional<ElementName> name = nameBy(keys, all)) {
            return name;
        }
    }
    return std::nullopt;
}

std::vector<Identifier> identityOfResource(const RowSource& resource, const PlanValue& values, Identified how) {
    // A line for what is edited, and two for what goes.
    std::size_t room = how == Identified::Fully ? 220 : 100;
    const std::size_t most = how == Identified::Fully ? 7 : 3;
    std::vector<Identifier> identity;
    const auto add = [&](const Keys& keys) {
        std::optional<Identifier> shown = identity.size() < most && canName(valueAtKeys(values, keys))
                                              ? identifierAt(resource, values, keys)
                                              : std::nullopt;
        const auto saysIt = [&](const Identifier& other) { return other.value == shown->value; };
        if (shown && std::ranges::none_of(identity, saysIt)) {
            // The first is given however long it is.
            const std::size_t size = shown->name.size() + shown->value.size();
            if (size <= room || (identity.empty() && how == Identified::Fully && size < 4 * room)) {
                room -= std::min(room, size);
                identity.push_back(std::move(*shown));
            }
        }
    };
    std::ranges::for_each(resource.node.known.namingPaths(), add);
    if (how == Identified::Briefly) {
        return identity;
    }
    // Then the shortest of its ids, and what somebody chose.
    json::Value id;
    std::vector<std::string_view> chosen;
    for (const json::Value member : values.isObject() ? values.value() : json::Value()) {
        const KnownPlace place = resource.node.known.member(member.key());
        if (place.is(Role::Identifies) && !member.text().empty()) {
            id = id.exists() && id.text().size() <= member.text().size() ? id : member;
        } else if (!PlanValue(member).isDefaultLike() && !member.text().empty() && !place.is(Role::Moves) &&
                   !place.is(Role::Given) && !contains(member.text(), "\n")) {
            chosen.push_back(member.key());
        }
    }
    if (id.exists()) {
        add({id.key()});
    }
    for (const std::string_view key : chosen) {
        add({key});
    }
    return identity;
}

std::vector<Place> placesOf(const std::vector<std::string_view>& addresses) {
    constexpr std::size_t mostNamed = 5;
    constexpr std::size_t aboutALine = 110;
    std::vector<Place> places =
        countedBy(addresses, [](std::string_view name) { return Place{.name = std::string(name)}; }, mostNamed);
    const auto addLength = [](std::size_t sum, const Place& place) { return sum + place.name.size(); };
    if (places.empty() ||
        (places.size() > 2 && std::accumulate(places.begin(), places.end(), std::size_t{0}, addLength) > aboutALine)) {
        places = countedBy(addresses, blockPlaceOf, mostNamed);
    }
    return places.empty() ? countedBy(addresses, modulePlaceOf) : places;
}

std::string keysOfAddress(std::string_view address) {
    std::string keys;
    for (const AddressStep& step : tokenise(address).value_or(std::vector<AddressStep>())) {
        keys += step.key.empty() ? "" : concat("[", step.key, "]");
    }
    return keys;
}

std::string withAnyKey(std::string_view address) {
    std::vector<std::string> steps;
    for (const AddressStep& step : tokenise(address).value_or(std::vector<AddressStep>())) {
        steps.push_back(concat(step.name, step.key.empty() ? "" : "[*]"));
    }
    return printable(join(steps, "."));
}

} // namespace plandiff
