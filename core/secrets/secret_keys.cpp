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

bool hasMarkedString(json::Value value, json::Value marks, std::string_view escaped) {
    if (!marks.holdsTrue()) {
        return false;
    }
    if (!value.isContainer()) {
        return marks.isTrue() && json::escapeCanonically(value.text()) == escaped;
    }
    std::size_t index = 0;
    return std::ranges::any_of(value, [&](json::Value part) {
        const json::Value own = value.isObject() ? marks[part.key()] : marks.at(index++);
        return hasMarkedString(part, marks.isTrue() ? marks : own, escaped);
    });
}

/// Each quoted key of the plans' addresses, and whether an instance that has it also holds it as a marked value.
std::map<std::string_view, bool> instanceKeysOf(const std::vector<const Plan*>& plans) {
    std::map<std::string_view, bool> keys;
    const auto add = [&](std::string_view address, json::Value change) {
        if (!contains(address, "[\"")) {
            return;
        }
        for (const auto& [name, key] : tokenise(address).value_or(std::vector<AddressStep>())) {
            if (key.starts_with('"') && key.size() >= shortestSecretKey + 2) {
                keys[key] |= hasMarkedString(change["before"], change["before_sensitive"], withoutQuotes(key)) ||
                             hasMarkedString(change["after"], change["after_sensitive"], withoutQuotes(key));
            }
        }
    };
    for (const Plan* plan : plans) {
        for (const ChangeList* list : {&plan->changes(), &plan->drift()}) {
            for (const ResourceChange& entry : *list) {
                add(entry.address, entry.change.raw());
                add(entry.previousAddress(), entry.change.raw());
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
