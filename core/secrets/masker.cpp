#include "core/secrets/masker.h"

#include "core/base/parallel.h"
#include "core/secrets/declared_places.h"
#include "core/secrets/former_secrets.h"
#include "core/secrets/hidden_inputs.h"
#include "core/secrets/public_text.h"
#include "core/secrets/secret_collector.h"
#include "core/secrets/unplanned_literals.h"
#include "core/secrets/unproven.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {

namespace {

std::vector<SearchedPlan> searchedFormsOf(const std::vector<const Plan*>& plans, const Schema* schema) {
    return mapInParallel(plans, [&](const Plan* plan) {
        return SearchedPlan{plan, resourceCopies(*plan, schema), followSecrets(*plan, schema)};
    });
}

/// The copies whose text falls to this plan's search. Most stand in the other plans too, and are dealt out evenly.
std::vector<ResourceCopy> shareOf(const SearchedPlan& own, const std::vector<const Plan*>& plans) {
    std::vector<ResourceCopy> share;
    std::ranges::copy_if(own.copies, std::back_inserter(share), [&](const ResourceCopy& copy) {
        const Plan* owner = plans[hashText(copy.address) % plans.size()];
        const ResourceChange* entry = owner != own.plan ? owner->changes().find(copy.address) : nullptr;
        return entry == nullptr || !(json::equal(copy.values, entry->change.before().value()) ||
                                     json::equal(copy.values, entry->change.after().value()));
    });
    return share;
}

PublicText publicTextOf(const std::vector<InputSearch>& plans, std::span<const CollectedSecrets> collected,
                        const MarkIndex& marks) {
    TextSet marked;
    for (const CollectedSecrets& secrets : collected) {
        for (const CollectedSecrets::Text& secret : secrets.texts) {
            if (secret.certainty != Certainty::Certain) {
                marked.insert(secret.text);
            }
        }
        marked.insert(secrets.keys.begin(), secrets.keys.end());
    }
    PublicText all;
    for (PublicText& part : mapInParallel(plans, [&](const InputSearch& one) {
             return publicTextAmong(marked, *one.plan, *one.exposures, one.copies, marks);
         })) {
        all.texts.merge(part.texts);
        all.names.merge(part.names);
    }
    return all;
}

} // namespace

Masker::Masker(const std::vector<const Plan*>& plans, const Schema* schema, MaskOptions options)
    : Masker(plans, searchedFormsOf(plans, schema), schema, std::move(options)) {}

Masker::Masker(const std::vector<const Plan*>& plans, const std::vector<SearchedPlan>& searched, const Schema* schema,
               MaskOptions options)
    : m_plans(plans), m_hideAll(options.hideValues || std::ranges::any_of(plans, &Plan::lacksMarks)),
      m_withholds(std::ranges::any_of(plans, &Plan::isDirect)), m_marks(searched, schema),
      m_rules(std::move(options.rules)) {
    std::vector<CollectedSecrets> collected(plans.size());
    collected.push_back(m_rules ? applyRules(*m_rules, searched, m_marks) : CollectedSecrets());
    for (const SearchedPlan& one : searched) {
        m_marks.addBlocks(*one.plan);
        m_sourceValues.insert(m_sourceValues.end(), one.flow.owners.begin(), one.flow.owners.end());
    }

    std::vector<std::vector<ResourceCopy>> shares(plans.size());
    std::vector<std::unique_ptr<Exposures>> exposures(plans.size());
    const std::vector<InputSearch> searches = mapInParallel(searched, [&](const SearchedPlan& one) {
        const auto index = static_cast<std::size_t>(&one - searched.data());
        shares[index] = shareOf(one, plans);
        exposures[index] = std::make_unique<Exposures>(*one.plan, m_marks);
        collectCredentials(one, shares[index], collected[index]);
        collectMarked(one, m_marks, schema, collected[index]);
        return InputSearch{one.plan, exposures[index].get(), shares[index], collected[index].wordsInText};
    });
    for (const Plan* plan : plans) {
        for (const auto& [block, place, literal, vanished] : findUnplannedLiterals(*plan, plans)) {
            m_marks.hide(Scope::Kind::ResourceConfig, block->config.address(), placeOfScalar(place, literal),
                         {SecretReason::Unplanned});
            collected.back().add(vanished ? literal : json::Value(), {});
        }
    }
    addText(collected, publicTextOf(searches, collected, m_marks));
    for (const std::vector<std::string>& former :
         mapInParallel(plans, [&](const Plan* plan) { return findFormerSecrets(*plan, m_text); })) {
        std::ranges::for_each(m_copies.emplace_back(former.begin(), former.end()),
                              [&](const std::string& text) { m_text.add(text); });
    }

    // What follows is hidden only where it stands.
    withholdUnproven(searched, options.trustsMarks, m_marks);
    for (const auto& [variable, place, text] :
         m_hideAll ? std::vector<HiddenInput>() : findHiddenInputs(searches, *this)) {
        if (variable.empty()) {
            m_text.addWrittenNumber(text);
        } else {
            m_marks.hide(Scope::Kind::Variable, variable, place, {SecretReason::OnlyHiddenUses});
        }
    }
    m_text.share(options.shared); // last, since other threads may still be filling it
    m_recent.emplace();
}

void Masker::addText(std::span<CollectedSecrets> collected, const PublicText& publicText) {
    for (CollectedSecrets& secrets : collected) {
        for (const auto& [text, certainty, isDocument, onlyUnderKey] : secrets.texts) {
            if ((certainty != Certainty::Certain && publicText.texts.contains(text)) ||
                (certainty == Certainty::Leaf && publicText.names.contains(text))) {
                continue;
            }
            if (onlyUnderKey != 0) {
                m_text.addField(onlyUnderKey, text);
            } else {
                m_text.add(text, isDocument);
            }
        }
        for (const std::string_view key : secrets.keys) {
            if (!publicText.texts.contains(key)) {
                m_text.addKey(key);
            }
        }
        std::ranges::for_each(secrets.holders, [&](std::string_view text) { m_text.addHolder(text); });
        m_copies.push_back(std::move(secrets.copies));
    }
}

bool Masker::hides(const PlanValue& item, const Secrecy& secrecy) const {
    return static_cast<bool>(concealmentOf(item, secrecy));
}

Concealment Masker::whyHidden(const PlanValue& item, const Secrecy& secrecy) const {
    const Concealment whole = concealmentOf(item, secrecy);
    return whole ? whole : Concealment{reasonInside(item.value().text(), secrecy)};
}

Concealment Masker::concealmentOf(const PlanValue& item, const Secrecy& secrecy) const {
    const json::Value value = item.value();
    if (secrecy.isStructure() || !value.isSet()) {
        return {};
    }
    if (const Concealment byPlace = secrecy.concealmentOf(item); byPlace || value.isContainer()) {
        return byPlace;
    }
    if (m_hideAll) {
        return {std::ranges::any_of(m_plans, &Plan::lacksMarks) ? SecretReason::OldPlan : SecretReason::Request};
    }
    const std::string_view text = value.text();
    if (!text.empty() && secrecy.naming().hides(text)) {
        return {secrecy.naming().isOfProviderBlock() ? SecretReason::ProviderArgument : SecretReason::Name};
    }
    const bool isCopy = !text.empty() && (m_text.isSecret(value) || m_text.isSecretField(secrecy.lastKey(), text));
    return {isCopy ? SecretReason::Copy : SecretReason::None};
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
