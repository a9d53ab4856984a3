#include "core/secrets/unproven.h"

#include "core/saved/saved_plan.h"

#include <algorithm>

namespace plandiff {
namespace {

using Kind = Scope::Kind;
using Witnesses = std::vector<PlanValue>;

bool holdsText(json::Value value) {
    return value.isContainer() ? std::ranges::any_of(value, holdsText)
                               : value.isSet() && !(value.isString() && value.text().empty());
}

/// A scalar or a list of scalars, which a provider can declare sensitive only as a whole.
bool isLeafAttribute(json::Value value) {
    return !value.isObject() && std::ranges::none_of(value, &json::Value::isContainer);
}

/// A provider declares a path for all elements of a list, so one with no mark also stands for those past the end.
Witnesses elementsOf(const Witnesses& witnesses, std::size_t index) {
    Witnesses elements;
    for (const PlanValue& witness : witnesses) {
        const std::size_t size = witness.isArray() ? witness.value().size() : 0;
        if (index < size || (size > 0 && !witness.element(0).sensitiveMask().exists())) {
            elements.push_back(witness.element(index < size ? index : 0));
        }
    }
    return elements;
}

/// Adds the places in `value` that no witness has. Where one has the place, even as null, it would be marked there.
void addUnproven(json::Value value, const Witnesses& witnesses, std::uint64_t place,
                 std::vector<std::uint64_t>& found) {
    if (isLeafAttribute(value) ? std::ranges::none_of(witnesses, &PlanValue::exists)
                               : place != 0 && std::ranges::none_of(witnesses, &PlanValue::isContainer)) {
        if (holdsText(value)) {
            found.push_back(place);
        }
        return;
    }
    for (std::size_t i = 0; i < value.size() && !isLeafAttribute(value); ++i) {
        const json::Value child = value.at(i);
        if (value.isArray()) {
            addUnproven(child, elementsOf(witnesses, i), place, found);
            continue;
        }
        Witnesses inner;
        for (const PlanValue& witness : witnesses) {
            // Below the top, a witness either has that attribute or is a map, whose keys are never declared.
            if (witness.isObject()) {
                inner.push_back(place != 0 && !child.isContainer() ? witness : witness.member(child.key()));
            }
        }
        addUnproven(child, inner, placeOfKey(place, child.key()), found);
    }
}

/// A saved `before` is none: it has only the marks of the state, which an old tool may have written.
Witnesses witnessesOf(std::span<const SearchedPlan> plans, std::string_view address) {
    Witnesses witnesses;
    for (const SearchedPlan& searched : plans) {
        const Plan* plan = searched.plan;
        const ResourceChange* entry = plan->changes().find(address);
        const Action action = entry != nullptr ? entry->change.action() : Action::Other;
        if (entry != nullptr && !plan->isDirect()) {
            witnesses.insert(witnesses.end(), {entry->change.before(), entry->change.after()});
        } else if (plan->savesMarks() && (action == Action::Create || action == Action::Update)) {
            witnesses.push_back(entry->change.after());
        }
    }
    return witnesses;
}

void withholdPlaces(const SearchedPlan& searched, std::span<const SearchedPlan> plans, MarkIndex& marks) {
    for (const ResourceCopy& copy : searched.copies) {
        const Marks* known = marks.find(Kind::Resource, copy.address);
        if (known != nullptr && known->schema.shape() != SchemaType::Shape::Unknown) {
            continue;
        }
        std::vector<std::uint64_t> places;
        addUnproven(copy.values, witnessesOf(plans, copy.address), 0, places);
        for (const std::uint64_t place : places) {
            marks.hide(Kind::Resource, copy.address, place, {SecretReason::Unproven});
        }
    }
}

} // namespace

void withholdUnproven(std::span<const SearchedPlan> plans, bool trustsMarks, MarkIndex& marks) {
    for (const SearchedPlan& searched : plans) {
        const Plan& plan = *searched.plan;
        if (!plan.isDirect()) {
            continue;
        }
        for (const std::string_view name : plan.variableNames()) {
            marks.hide(Kind::Variable, name, 0, {SecretReason::Unproven});
        }
        for (const std::string_view key :
             std::initializer_list<std::string_view>{unfamiliarFieldsKey, "importing", "generated_config"}) {
            marks.hide(Kind::Data, key, 0, {SecretReason::Unproven});
        }
        if (trustsMarks) {
            continue;
        }
        withholdPlaces(searched, plans, marks);
        for (const OutputCopy& output : plan.savesMarks() ? std::vector<OutputCopy>() : outputCopies(plan)) {
            marks.hide(Kind::Output, output.name, 0, {SecretReason::Unproven});
        }
    }
}

} // namespace plandiff
