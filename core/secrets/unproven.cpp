#include "core/secrets/unproven.h"

#include "core/saved/saved_plan.h"

#include <algorithm>

namespace plandiff {
namespace {

using Kind = Scope::Kind;
using Witnesses = std::vector<json::Value>;

/// Whether each scalar stands at a path where some witness has one too. A provider declares paths, so the witness
/// would be marked there.
bool isProven(json::Value value, const Witnesses& witnesses) {
    if (!value.isContainer()) {
        return !value.isSet() || (value.isString() && value.text().empty()) ||
               std::ranges::any_of(witnesses, [](json::Value witness) { return witness.isSet(); });
    }
    Witnesses inner(witnesses.size());
    for (std::size_t i = 0; i < value.size(); ++i) {
        std::ranges::transform(witnesses, inner.begin(), [&](json::Value witness) {
            return value.isObject() ? witness[value.at(i).key()] : (witness.isArray() ? witness.at(i) : json::Value());
        });
        if (!isProven(value.at(i), inner)) {
            return false;
        }
    }
    return true;
}

Witnesses witnessesOf(std::span<const SearchedPlan> plans, std::string_view address) {
    Witnesses witnesses;
    for (const auto& [plan, copies] : plans) {
        const ResourceChange* entry = plan->changes().find(address);
        const Action action = entry != nullptr ? entry->change.action() : Action::Other;
        if (entry != nullptr &&
            (!plan->isDirect() || (plan->savesMarks() && (action == Action::Create || action == Action::Update)))) {
            witnesses.insert(witnesses.end(), {entry->change.before().value(), entry->change.after().value()});
        }
    }
    return witnesses;
}

void withholdAttributes(const SearchedPlan& searched, std::span<const SearchedPlan> plans, MarkIndex& marks) {
    for (const ResourceCopy& copy : searched.copies) {
        const Marks* known = marks.find(Kind::Resource, copy.address);
        if (known != nullptr && known->schema.shape() != SchemaType::Shape::Unknown) {
            continue;
        }
        const Witnesses witnesses = witnessesOf(plans, copy.address);
        Witnesses inner(witnesses.size());
        for (const json::Value attribute : copy.values) {
            std::ranges::transform(witnesses, inner.begin(),
                                   [&](json::Value witness) { return witness[attribute.key()]; });
            if (!isProven(attribute, inner)) {
                marks.withholdAttribute(copy.address, attribute.key());
            }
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
            marks.withhold(Kind::Variable, name);
        }
        for (const std::string_view key :
             std::initializer_list<std::string_view>{unfamiliarFieldsKey, "importing", "generated_config"}) {
            marks.withhold(Kind::Data, key);
        }
        if (trustsMarks) {
            continue;
        }
        withholdAttributes(searched, plans, marks);
        for (const OutputCopy& output : plan.savesMarks() ? std::vector<OutputCopy>() : outputCopies(plan)) {
            marks.withhold(Kind::Output, output.name);
        }
    }
}

} // namespace plandiff
