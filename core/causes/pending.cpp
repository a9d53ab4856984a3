#include "core/causes/pending.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

constexpr std::size_t mostAwaited = 8; // one is enough to defer a read

/// The prefix of `module`, with the keys that `user` has for the modules which they share.
std::string instancePrefixOf(const SymbolModule& module, const Address& user) {
    std::string prefix;
    std::string plain;
    for (const AddressStep& step : user.modules) {
        if (!module.prefix.starts_with(concat(plain, "module.", step.name, "."))) {
            break;
        }
        plain += concat("module.", step.name, ".");
        prefix += concat("module.", step.name, step.key.empty() ? "" : concat("[", step.key, "]"), ".");
    }
    return prefix + module.prefix.substr(plain.size());
}

} // namespace

std::vector<const Symbol*> dependsOnAround(const Symbol& block) {
    std::vector<const Symbol*> all;
    for (const Symbol* outer = &block; outer != nullptr; outer = outer->module->call) {
        if (const Symbol* dependsOn = outer->part("depends_on")) {
            all.push_back(dependsOn);
        }
    }
    return all;
}

PendingChanges::PendingChanges(const Plan& plan, const Plan* other) : m_plan(plan) {
    for (const ResourceChange& entry : plan.changes()) {
        if (acts(&entry) && (other == nullptr || !acts(other->changes().find(entry.address)))) {
            m_acting.push_back(&entry);
        }
    }
}

void PendingChanges::add(const Reference& reference, const Symbol* dependsOn, std::string_view user,
                         std::vector<Awaited>& awaited) const {
    const Symbol* target =
        reference.target->kind == Symbol::Kind::Output ? reference.target->module->call : reference.target;
    if (target == nullptr || (target->kind != Symbol::Kind::Call && target->kind != Symbol::Kind::Resource)) {
        return;
    }
    const std::string name = concat(instancePrefixOf(*target->module, parseAddress(user).value_or(Address())),
                                    target->kind == Symbol::Kind::Call ? "module." : "", target->name);
    for (const std::string_view next : {"", ".", "["}) {
        const std::string start = concat(name, next);
        for (auto entry = std::ranges::lower_bound(m_acting, std::string_view(start), {}, &ResourceChange::address);
             entry != m_acting.end() && awaited.size() < mostAwaited &&
             (next.empty() ? (*entry)->address == start : (*entry)->address.starts_with(start));
             ++entry) {
            if ((*entry)->address != user) {
                awaited.push_back({*entry, dependsOn});
            }
        }
    }
}

std::vector<Awaited> PendingChanges::triggersOf(const ResourceChange& replaced, Contrast& contrast) const {
    std::vector<Awaited> triggers;
    const Symbol* block = m_plan.references().resource(replaced.address);
    if (const Symbol* written = block != nullptr ? block->part("lifecycle.replace_triggered_by") : nullptr) {
        for (const Reference& input : written->inputs) {
            add(input, nullptr, replaced.address, triggers);
        }
        return triggers;
    }
    for (const std::string_view address :
         block != nullptr ? contrast.dependenciesOf(replaced.address) : std::vector<std::string_view>()) {
        const Symbol* other = m_plan.references().resource(address);
        if (other != nullptr && other->module == block->module && !other->isDataSource()) {
            add({other}, nullptr, replaced.address, triggers);
        }
    }
    // The state also lists what its dependencies depend on, and those come before the trigger.
    const auto depth = [&](const Awaited& one) { return contrast.dependenciesOf(one.entry->address).size(); };
    return triggers.empty() ? triggers : std::vector{*std::ranges::max_element(triggers, {}, depth)};
}

std::vector<Awaited> PendingChanges::awaitedBy(const ResourceChange& read) const {
    std::vector<Awaited> awaited;
    const Symbol* block = m_plan.references().resource(read.address);
    if (block == nullptr) {
        return awaited;
    }
    for (const Symbol* part : block->parts) {
        for (const Reference& input : part->inputs) {
            if (part->kind != Symbol::Kind::DependsOn && input.target->kind == Symbol::Kind::Resource) {
                add(input, nullptr, read.address, awaited);
            }
        }
    }
    for (const Symbol* dependsOn : dependsOnAround(*block)) {
        for (const Reference& input : dependsOn->inputs) {
            add(input, dependsOn, read.address, awaited);
        }
    }
    // To wait for a module is also to wait for what that module waits for, or takes its arguments from.
    for (const Symbol* dependsOn : awaited.empty() ? dependsOnAround(*block) : std::vector<const Symbol*>()) {
        for (const Reference& input : dependsOn->inputs) {
            for (const Symbol* part : input.target->parts) {
                for (const Reference& further : part->inputs) {
                    add(further, dependsOn, read.address, awaited);
                }
            }
        }
    }
    // A resource comes before a data source that waits for it too.
    std::ranges::stable_partition(awaited, [](const Awaited& one) { return !one.entry->isData(); });
    return awaited;
}

} // namespace plandiff
