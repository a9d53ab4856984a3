#include "core/secrets/declared_places.h"

#include "core/rules/matcher.h"

namespace plandiff {
namespace {

/// What one list of rules covers in all the copies of one owner's value.
struct Coverage {
    std::unordered_map<std::uint64_t, const Rule*> places;
    /// A rule may name one element of a list, and the others have the same place.
    std::unordered_set<std::uint64_t> uncovered;
    std::unordered_map<std::uint64_t, const Rule*> scalars; ///< by `placeOfScalar`
    std::unordered_set<std::uint64_t> above;                ///< the places on the way to those

    /// Returns whether anything in `value` is covered. `secrets` is null for public rules.
    bool add(json::Value value, const RuleCursor& cursor, std::uint64_t place, CollectedSecrets* secrets,
             Nesting nesting = {}) {
        if (!cursor.covering().empty()) {
            places.emplace(place, cursor.covering().front());
            forEachScalar(PlanValue(value), place, [&](json::Value scalar, std::uint64_t own) {
                scalars.emplace(placeOfScalar(own, scalar), cursor.covering().front());
                if (secrets != nullptr) {
                    secrets->add(scalar, {.certainty = Certainty::Certain}, nesting);
                }
            });
            return true;
        }
        bool holdsCovered = false;
        for (std::size_t i = 0; i < value.size(); ++i) {
            const json::Value child = value.at(i);
            holdsCovered |= value.isObject() ? add(child, cursor.member(child.key()), placeOfKey(place, child.key()),
                                                   secrets, nesting)
                                             : add(child, cursor.element(i, child), place, secrets, nesting);
        }
        if (secrets != nullptr && !cursor.isOutside()) {
            const Embedded embedded = takeAnyApart(value.text(), nesting);
            holdsCovered |= embedded.document &&
                            add(embedded.root(), cursor.inside(embedded.layer), place, secrets, embedded.nesting);
        }
        if (holdsCovered) {
            above.insert(place);
        }
        if (!value.isArray() && value.isSet()) {
            uncovered.insert(place);
        }
        return holdsCovered;
    }
};

std::map<Scope, Coverage> coverageOf(const std::vector<Rule>& rules, std::span<const SearchedPlan> plans,
                                     CollectedSecrets* secrets) {
    const RuleTree tree(rules);
    const PatternIndex addresses(addressesOf(std::span(rules)));
    std::map<Scope, Coverage> coverage;
    const auto add = [&](Scope::Kind kind, std::string_view prefix, std::string_view name, json::Value value) {
        if (const std::string address = concat(prefix, name); !addresses.fitting(address).empty()) {
            coverage[{kind, std::string(name)}].add(value, RuleCursor(tree, address, true), 0, secrets);
        }
    };
    for (const SearchedPlan& searched : rules.empty() ? std::span<const SearchedPlan>() : plans) {
        const Plan& plan = *searched.plan;
        for (const ResourceCopy& copy : searched.copies) {
            add(Scope::Kind::Resource, "", copy.address, copy.values);
        }
        for (const OutputCopy& output : outputCopies(plan)) {
            add(Scope::Kind::Output, "output.", output.name, output.value);
        }
        for (const std::string_view name : plan.variableNames()) {
            add(Scope::Kind::Variable, "var.", name, plan.variable(name));
        }
        for (const json::Value variable : plan.configuration().modules().front().body["variables"]) {
            add(Scope::Kind::Variable, "var.", variable.key(), Declaration{variable}.defaultValue());
        }
    }
    return coverage;
}

} // namespace

CollectedSecrets applyRules(const Rules& rules, std::span<const SearchedPlan> plans, MarkIndex& marks) {
    CollectedSecrets secrets;
    for (const auto& [owner, coverage] : coverageOf(rules.secret, plans, &secrets)) {
        for (const auto* covered : {&coverage.places, &coverage.scalars}) {
            for (const auto& [place, rule] : *covered) {
                if (!coverage.uncovered.contains(place)) {
                    marks.hide(owner.kind, owner.name, place, {SecretReason::Rule, rule});
                }
            }
        }
    }
    for (const auto& [owner, coverage] : coverageOf(rules.shown, plans, nullptr)) {
        for (const std::uint64_t place : coverage.above) {
            marks.publish(owner.kind, owner.name, place, Publicity::Outline);
        }
        for (const auto* covered : {&coverage.places, &coverage.scalars}) {
            for (const auto& [place, rule] : *covered) {
                marks.publish(owner.kind, owner.name, place,
                              coverage.uncovered.contains(place) ? Publicity::Outline : Publicity::Whole);
            }
        }
    }
    return secrets;
}

} // namespace plandiff
