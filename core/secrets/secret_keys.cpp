#include "core/secrets/secret_keys.h"

#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "core/plan/address.h"
#include "core/secrets/credential_search.h"
#include "core/secrets/masker.h"

#include <set>
#include <utility>

namespace plandiff {
namespace {

/// Shorter ones cannot be told from a name that happens to be the same.
constexpr std::size_t shortestSecretKey = 6;

std::string_view withoutQuotes(std::string_view key) {
    return key.substr(1, key.size() - 2);
}

bool hasMarkedString(const PlanValue& item, std::string_view escaped) {
    if (!item.sensitiveMask().exists()) {
        return false;
    }
    const auto holdsIt = [&](const PlanValue& part) { return hasMarkedString(part, escaped); };
    return (item.isMarked() && json::escapeCanonically(item.value().text()) == escaped) ||
           std::ranges::any_of(item.elements(), holdsIt) ||
           std::ranges::any_of(item.keys(), holdsIt, [&](std::string_view key) { return item.member(key); });
}

/// Each quoted key of the plans' addresses, and whether an instance that has it also holds it as a marked value.
std::map<std::string_view, bool> instanceKeysOf(const std::vector<const Plan*>& plans) {
    std::map<std::string_view, bool> keys;
    const auto add = [&](std::string_view address, const Change& change) {
        if (!contains(address, "[\"")) {
            return;
        }
        for (const auto& [name, key] : tokenise(address).value_or(std::vector<AddressStep>())) {
            if (key.starts_with('"') && key.size() >= shortestSecretKey + 2) {
                keys[key] |= hasMarkedString(change.before(), withoutQuotes(key)) ||
                             hasMarkedString(change.after(), withoutQuotes(key));
            }
        }
    };
    for (const Plan* plan : plans) {
        for (const ChangeList* list : {&plan->changes(), &plan->drift()}) {
            for (const ResourceChange& entry : *list) {
                add(entry.address, entry.change);
                add(entry.previousAddress(), entry.change);
            }
        }
    }
    return keys;
}

} // namespace

SecretKeys::SecretKeys(const std::vector<const Plan*>& plans, const RulesPtr& rules) {
    const std::map<std::string_view, bool> keys = instanceKeysOf(plans);
    // It knows which marked values are public all the same, as the name of a queue in a parameter is.
    std::optional<Masker> masker;
    const auto isHiddenAnywhere = [&](std::string_view text) {
        if (!masker) {
            masker.emplace(plans, nullptr, MaskOptions{.rules = rules});
        }
        return !masker->secretsIn(text, masker->secrecy({})).empty();
    };
    std::size_t number = 0;
    for (const auto& [key, isMarkedValue] : keys) {
        const std::string_view text = withoutQuotes(key);
        if (!findCredentials(text, KnownBy::Form).empty() || (isMarkedValue && isHiddenAnywhere(text))) {
            std::string& standIn = m_standIns[std::string(key)];
            while (standIn.empty() || keys.contains(standIn)) {
                standIn = concat("\"(sensitive ", std::to_string(++number), ")\"");
            }
        }
    }
}

std::string SecretKeys::hiddenIn(std::string text) const {
    for (const auto& [key, standIn] : m_standIns) {
        text = replaced(text, concat("[", key, "]"), concat("[", standIn, "]"));
    }
    return text;
}

PlanPtr SecretKeys::hiddenIn(const NormalizedPlan& plan) const {
    std::string text = json::canonical(plan.asWritten());
    text.insert(1, concat("\"timestamp\":\"", json::escapeCanonically(plan.plan().timestamp()), "\","));
    for (const auto& [key, standIn] : m_standIns) {
        text = replaced(text, json::escapeCanonically(concat("[", key, "]")),
                        json::escapeCanonically(concat("[", standIn, "]")));
        text = replaced(text, concat("\"index\":", key), concat("\"index\":", standIn));
    }
    std::shared_ptr<SavedFacts> saved;
    if (plan.saved()) {
        saved = std::make_shared<SavedFacts>(*plan.saved());
        for (TextByName* byAddress : {&saved->providerConfigs, &saved->records}) {
            for (auto& [address, fact] : std::exchange(*byAddress, {})) {
                (*byAddress)[hiddenIn(address)] = std::move(fact);
            }
        }
        for (std::string& target : saved->targets) {
            target = hiddenIn(target);
        }
    }
    return std::make_shared<const NormalizedPlan>(Input{.name = plan.name(),
                                                        .document = json::parse(std::make_shared<Bytes>(text)),
                                                        .wasEncrypted = plan.wasEncrypted()},
                                                  std::move(saved));
}

} // namespace plandiff
