#include "core/secrets/masker.h"

#include "core/base/parallel.h"
#include "core/secrets/distinct_values.h"
#include "core/secrets/secret_collector.h"
#include "core/secrets/unplanned_literals.h"
#include "core/secrets/unproven.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {

namespace {

struct Collected {
    std::vector<ResourceCopy> share;
    CollectedSecrets byName;
    CollectedSecrets byMark;
};

std::vector<SearchedPlan> withCopies(const std::vector<const Plan*>& plans) {
    return mapInParallel(plans, [](const Plan* plan) { return SearchedPlan{plan, resourceCopies(*plan)}; });
}

PublicText publicTextOf(const std::vector<const Plan*>& plans, const std::vector<Collected>& collected,
                        const MarkIndex& marks) {
    PublicText all;
    if (std::ranges::any_of(collected, [](const Collected& one) { return !one.byMark.scalars.empty(); })) {
        for (PublicText& part :
             mapInParallel(collected, [&](const Collected& one) { return publicTextIn(plans, one.share, marks); })) {
            all.merge(part);
        }
    }
    return all;
}

} // namespace

Masker::Masker(const std::vector<const Plan*>& plans, const Schema* schema, MaskOptions options)
    : Masker(plans, withCopies(plans), schema, options) {}

Masker::Masker(const std::vector<const Plan*>& plans, const std::vector<SearchedPlan>& searched, const Schema* schema,
               MaskOptions options)
    : m_plans(plans), m_hideAll(options.hideValues || std::ranges::any_of(plans, &Plan::lacksMarks)),
      m_withholds(std::ranges::any_of(plans, &Plan::isDirect)), m_marks(searched, schema), m_sources(plans.size()) {
    const auto distinct = mapInParallel(searched, [](const SearchedPlan& one) { return DistinctValues(one.copies); });
    auto collected = mapInParallel(searched, [&](const SearchedPlan& one) {
        const auto index = static_cast<std::size_t>(&one - searched.data());
        m_sources[index] = valuesInSources(*one.plan);
        Collected found{DistinctValues::shareOf(distinct, index)};
        found.byName = collectCredentials(*one.plan, found.share, m_sources[index]);
        found.byMark = collectMarked(*one.plan, one.copies, m_sources[index], m_marks, schema);
        return found;
    });
    const auto add = [this](CollectedSecrets& secrets) {
        std::ranges::for_each(secrets.scalars, [&](json::Value scalar) { m_text.add(scalar); });
        std::ranges::for_each(secrets.keys, [&](std::string_view key) { m_text.addKey(key); });
        std::ranges::for_each(secrets.decoded, [&](std::string& copy) { m_text.addCopy(std::move(copy)); });
    };
    // What is called a password is hidden everywhere, even if it is also the region.
    for (Collected& one : collected) {
        add(one.byName);
    }
    m_text.spare(publicTextOf(plans, collected, m_marks));
    for (std::size_t i = 0; i < plans.size(); ++i) {
        add(collected[i].byMark);
        for (const auto& [block, place, literal, vanished] : findUnplannedLiterals(*plans[i], plans)) {
            m_marks.addUnplannedLiteral(*block, place, literal.text());
            if (vanished) {
                m_text.add(literal);
            }
        }
    }
    withholdUnproven(searched, options.trustsMarks, m_marks);
    m_text.share(options.shared);
}

bool Masker::hides(const PlanValue& item, const Secrecy& secrecy) const {
    const json::Value value = item.value();
    if (secrecy.isStructure() || !value.isSet()) {
        return false;
    }
    if (secrecy.isMarked() || item.isMarked()) {
        return true;
    }
    if (value.isContainer()) {
        return false;
    }
    const std::string_view text = value.text();
    return m_hideAll ||
           (!text.empty() && (secrecy.naming().hides(text) || m_text.isSecret(value) ||
                              m_text.isSecretField(secrecy.lastKey(), text) || secrecy.isUnplannedLiteral(text)));
}

bool Masker::holdsOnlySecrets(json::Value value) const {
    return value.text().empty() ? std::ranges::all_of(value, [&](json::Value child) { return holdsOnlySecrets(child); })
                                : m_text.isSecret(value) || !value.isString();
}

bool Masker::showsKey(std::string_view key, const Secrecy& container, const PlanValue* value) const {
    if (container.isDeclaredName()) {
        return true;
    }
    if (container.hidesKey(key) || m_text.isSecret(key) ||
        !secretsIn(key, secrecy({}).inside(container.nesting())).empty()) {
        return false;
    }
    // A key such as `alice` from a sensitive map is hidden in a copy of that map, and is an ordinary name elsewhere.
    const auto isInCopy = [&] {
        return value == nullptr || (!value->isEmpty() && !value->isUnknown() && !container.isMarked() &&
                                    !container.member(key).isMarked() && holdsOnlySecrets(value->value()));
    };
    return !(m_text.isSuspectKey(key) && isInCopy());
}

std::string Masker::maskReference(std::string_view reference) const {
    const std::vector<AddressStep> steps = tokenise(reference).value_or(std::vector<AddressStep>());
    if (steps.size() < 2) {
        return maskInside(reference, secrecy({}));
    }
    const std::string_view root =
        reference.substr(0, static_cast<std::size_t>(steps[1].name.data() - reference.data()) + steps[1].name.size());
    const std::string_view rest = reference.substr(root.size());
    const auto isSecret = [&](std::string_view key) { return m_text.isSecret(key) || m_text.isSuspectKey(key); };
    const bool secret =
        (steps[0].name == "var" && m_marks.isSensitiveVariableName(steps[1].name)) ||
        !secretsIn(rest, secrecy({})).empty() || std::ranges::any_of(split(rest, '"'), isSecret) ||
        std::any_of(steps.begin() + 2, steps.end(), [&](const AddressStep& step) { return isSecret(step.name); });
    return secret && !rest.empty() ? fmt::format("{}[{}]", root, placeholder()) : std::string(reference);
}

Masker::MaskedPath Masker::maskPath(std::string_view address, const Path& path) const {
    MaskedPath masked{.secrecy = secrecy({Scope::Kind::Resource, std::string(address)})};
    std::vector<PlanValue> values;
    for (const Plan* plan : m_plans) {
        if (const ResourceChange* entry = plan->changes().find(address)) {
            values.insert(values.end(), {entry->change.before(), entry->change.after()});
        }
    }
    for (const PathStep& step : path) {
        const auto* key = std::get_if<std::string>(&step);
        const bool containerKnown = std::ranges::any_of(values, &PlanValue::isContainer);
        for (PlanValue& value : values) {
            value = key != nullptr ? value.member(*key) : value.element(std::get<std::size_t>(step));
        }
        const auto shows = [&](const PlanValue& value) { return showsKey(*key, masked.secrecy, &value); };
        // A key that is shown whatever it holds needs no look at the values.
        if (key != nullptr && !showsKey(*key, masked.secrecy, nullptr) &&
            !(containerKnown && std::ranges::all_of(values, shows))) {
            masked.cut = true;
            break;
        }
        masked.secrecy =
            key != nullptr ? masked.secrecy.member(*key) : masked.secrecy.element({&std::get<std::size_t>(step), 1});
        masked.path.push_back(step);
    }
    return masked;
}

} // namespace plandiff
