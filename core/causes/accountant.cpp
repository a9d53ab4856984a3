#include "core/causes/accountant.h"

#include "core/base/text.h"
#include "core/knowledge/knowledge.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace plandiff {

struct Accountant::Candidate {
    Blame blame;
    bool needsProof = false;
    bool hasShown = false; ///< in one of the values, so it is no condition of the others
    const TextChanges* changes = nullptr;

    const PerSide<PlanValue>& values() const { return blame.influence.values; }
    bool isUnknownOnlyOn(Side side) const {
        return values()[side].holdsUnknown() && !values()[opposite(side)].holdsUnknown();
    }
};

namespace {

// Each value is tried against each candidate, so these bound the work for one value.
constexpr std::size_t mostInstancesTried = 8;
constexpr std::size_t mostModuleInputs = 128;
constexpr std::size_t mostCandidates = 256;

std::string_view withoutQuotes(std::string_view key) {
    return key.size() >= 2 && key.front() == '"' ? key.substr(1, key.size() - 2) : key;
}

/// The key that `each.key` or `count.index` most likely has for an instance: its own, or else its nearest module's.
std::string_view nearestKeyOf(const Address& address) {
    std::string_view key;
    for (const AddressStep& step : address.modules) {
        key = step.key.empty() ? key : step.key;
    }
    return address.key.empty() ? key : address.key;
}

struct InstanceName {
    std::string certain; ///< how the address is known to start
    std::string likely;
};

/// A reference stays within the instances of the modules that it starts in. A key that it computes is likely its own.
InstanceName instanceNameOf(const Influence& resource, const Address& user) {
    std::vector<const SymbolModule*> modules;
    for (const SymbolModule* module = resource.symbol->module; module->parent != nullptr; module = module->parent) {
        modules.push_back(module);
    }
    InstanceName name;
    bool isCertain = true;
    const auto append = [&](const Symbol& block, std::string_view text, std::string_view key) {
        name.likely += text;
        const bool isComputed = key.empty() && block.repetition() != nullptr;
        name.certain = isCertain && isComputed ? name.likely + "[" : name.certain;
        isCertain = isCertain && !isComputed;
        key = isComputed ? nearestKeyOf(user) : key;
        name.likely += key.empty() ? "" : concat("[", key, "]");
    };
    bool isShared = true;
    for (std::size_t depth = 0; depth < modules.size(); ++depth) {
        const SymbolModule* module = modules[modules.size() - 1 - depth];
        isShared = isShared && depth < user.modules.size() && user.modules[depth].name == module->call->name;
        const auto named =
            std::ranges::find(resource.moduleKeys, module, &std::pair<const SymbolModule*, std::string>::first);
        const std::string_view key = named != resource.moduleKeys.end() ? std::string_view(named->second) : "";
        append(*module->call, concat("module.", module->call->name), isShared ? user.modules[depth].key : key);
        name.likely += '.';
    }
    append(*resource.symbol, resource.symbol->name, resource.key);
    name.certain = isCertain ? "" : name.certain;
    return name;
}

std::optional<Side> soleUnknownSideOf(const PerSide<PlanValue>& values) {
    if (values.left.holdsUnknown() == values.right.holdsUnknown()) {
        return std::nullopt;
    }
    return values.left.holdsUnknown() ? Side::Left : Side::Right;
}

/// A resource is blamed once, for the first of its attributes that fits.
void addBlame(Claim& claim, Blame blame, bool isUnknown = false) {
    blame.isUnknown = isUnknown;
    if (!isUnknown || std::ranges::count(claim.blames, blame.address, &Blame::address) == 0) {
        claim.blames.push_back(std::move(blame));
    }
}

/// The strings and numbers that one saved plan writes there more often than the other.
PerSide<std::vector<std::string_view>> editedLiteralsOf(const PerSide<const Symbol*>& symbols) {
    if (symbols.left == nullptr || symbols.right == nullptr) {
        return {};
    }
    const auto all = each(symbols, [](const Symbol* symbol) {
        std::vector<std::string_view> literals;
        for (const SourceItem* item : symbol->sources) {
            for (const SourceLine& line : item->lines) {
                for (const auto& [kind, text] : line.pieces) {
                    if (kind == HclToken::Kind::Text || kind == HclToken::Kind::Number) {
                        literals.push_back(trimmed(text));
                    }
                }
            }
        }
        std::ranges::sort(literals);
        return literals;
    });
    return perSide([&](Side side) {
        std::vector<std::string_view> own;
        std::ranges::set_difference(all[side], all[opposite(side)], std::back_inserter(own));
        return own;
    });
}

/// A constraint that only one version meets, or a Git source that names its revision.
bool namesOneVersion(json::Value call) {
    const std::string_view version = call["version_constraint"].text();
    return contains(call["source"].text(), "ref=") ||
           (!version.empty() && version.find_first_of("<>~!,") == std::string_view::npos);
}

} // namespace

std::vector<Blame> Accountant::blamesFor(const Influence& influence, std::string_view user) {
    const bool needsAddress = influence.kind == Influence::Kind::Resource || influence.inEach;
    const Address address = needsAddress ? parseAddress(user).value_or(Address()) : Address();
    if (influence.kind != Influence::Kind::Resource) {
        Influence own = influence;
        const std::optional<Path> inEach = std::exchange(own.inEach, std::nullopt);
        const bool differs = !inEach || (own.narrowTo({std::string(withoutQuotes(nearestKeyOf(address)))}) &&
                                         (own.path == influence.path || own.narrowTo(*inEach)));
        if (!differs) {
            return {};
        }
        return {Blame{std::move(own)}};
    }
    const std::span<const std::string_view> all = m_contrast.differingInstances(influence.symbol->address());
    const InstanceName name = instanceNameOf(influence, address);
    std::vector<std::string_view> instances;
    if (const auto likely = std::ranges::lower_bound(all, std::string_view(name.likely));
        likely != all.end() && *likely == name.likely) {
        instances.push_back(*likely);
    }
    for (auto other = std::ranges::lower_bound(all, std::string_view(name.certain));
         !name.certain.empty() && other != all.end() && other->starts_with(name.certain) &&
         instances.size() < mostInstancesTried;
         ++other) {
        if (*other != name.likely) {
            instances.push_back(*other);
        }
    }
    std::vector<Blame> blames;
    for (const std::string_view instance : instances) {
        Influence own{.symbol = influence.symbol, .values = m_contrast.valuesOf(instance), .local = influence.local};
        if (own.narrowTo(influence.path.empty() && influence.inEach ? *influence.inEach : influence.path)) {
            own.kind = Influence::Kind::Resource;
            blames.push_back({.influence = std::move(own), .address = instance, .isGuess = instance != name.likely});
        }
    }
    return blames;
}

const std::vector<Accountant::Attribute>& Accountant::tellingAttributesOf(std::string_view instance) {
    const auto [found, isNew] = m_attributes.try_emplace(instance);
    if (!isNew) {
        return found->second;
    }
    const PerSide<PlanValue> values = m_contrast.valuesOf(instance);
    const KnownPlace known = KnownPlace::ofResource(parseAddress(instance).value_or(Address()).type);
    for (const std::string_view key : differingKeys(values.left, values.right)) {
        // Tags say nothing of why something that refers to a whole resource differs: that takes its id or a name.
        const KnownPlace place = known.member(key);
        const auto attribute = each(values, [&](const PlanValue& all) { return all.member(key); });
        if (!place.is(Role::Labels) && !(place.is(Role::Mirror) && !soleUnknownSideOf(attribute))) {
            found->second.push_back({key, attribute, place.is(Role::Identifies)});
        }
    }
    return found->second;
}

const Symbol* Accountant::tellingBlockAt(std::string_view block) {
    const auto [found, isNew] = m_tellingBlocks.try_emplace(block);
    const auto tells = [&](std::string_view instance) { return !tellingAttributesOf(instance).empty(); };
    if (isNew && std::ranges::any_of(m_contrast.differingInstances(block), tells)) {
        found->second = m_contrast.plans().right->references().resource(block);
    }
    return found->second;
}

void Accountant::addAttributes(const Blame& resource, bool onlyScalars, Candidates& candidates) {
    const auto first = std::ssize(candidates);
    for (const auto& [key, values, identifies] : tellingAttributesOf(resource.address)) {
        if ((onlyScalars && values.left.isContainer() && values.right.isContainer()) ||
            candidates.size() >= mostCandidates) {
            continue;
        }
        Candidate candidate{resource, true};
        candidate.blame.influence.values = values;
        candidate.blame.influence.path = {std::string(key)};
        candidates.insert(identifies ? candidates.begin() + first : candidates.end(), std::move(candidate));
    }
}

void Accountant::addCandidates(const Influence& influence, std::string_view user, bool needsProof,
                               Candidates& candidates) {
    const std::vector<Blame> blames = blamesFor(influence, user);
    for (const Blame& blame : blames) {
        const bool isResource = influence.kind == Influence::Kind::Resource;
        if (isResource && blame.influence.path.empty()) {
            addAttributes(blame, false, candidates);
        } else if (influence.kind != Influence::Kind::Marking && candidates.size() < mostCandidates) {
            // Of several instances, only the one with the user's own key is taken on trust.
            const bool isDoubtful = isResource ? blames.size() > 1 && blame.isGuess : m_contrast.isWithinOnePlan();
            candidates.push_back({blame, needsProof || isDoubtful});
        }
    }
}

Writing Accountant::repetitionOf(const Symbol& block, std::string_view instance) {
    Writing writing{.user = instance, .isRepetition = true};
    for (const Symbol* outer = &block; outer != nullptr; outer = outer->module->call) {
        const auto repetitions = each(m_contrast.bothOf(*outer), [](const Symbol* own) -> const Symbol* {
            if (own == nullptr) {
                return nullptr;
            }
            // OpenTofu's other way to leave a block out, which only a saved plan holds.
            return own->repetition() != nullptr ? own->repetition() : own->part("lifecycle.enabled");
        });
        if (const Symbol* repetition = repetitions.right != nullptr ? repetitions.right : repetitions.left) {
            writing.influences.add(m_tracer.of(*repetition));
        }
    }
    return writing;
}

ArgumentInputs Accountant::inputsOf(std::string_view instance, std::string_view attribute) {
    ArgumentInputs inputs;
    for (const Side side : bothSides) {
        const Symbol* block = m_contrast.plans()[side]->references().resource(instance);
        inputs.argument =
            block != nullptr && block->part(attribute) != nullptr ? block->part(attribute) : inputs.argument;
    }
    if (inputs.argument == nullptr) {
        return inputs;
    }
    const Influences& influences = m_tracer.of(*inputs.argument);
    Candidates candidates;
    for (const Influence& influence : influences.found) {
        addCandidates(influence, instance, false, candidates);
    }
    std::ranges::transform(candidates, std::back_inserter(inputs.changed), &Candidate::blame);
    inputs.hidden = influences.hidden;
    return inputs;
}

const std::vector<Influence>& Accountant::inputsOf(const SymbolModule& module) {
    const auto [known, isNew] = m_moduleInputs.try_emplace(&module);
    std::vector<Influence>& inputs = known->second;
    if (!isNew) {
        return inputs;
    }
    bool comesThroughLocal = false;
    for (const auto& [key, block] : module.blocks) {
        if (block->kind == Symbol::Kind::Variable && module.parent != nullptr) {
            const Influences& own = m_tracer.of(*block);
            inputs.insert(inputs.end(), own.found.begin(), own.found.end());
            comesThroughLocal = comesThroughLocal || own.hides(Symbol::Kind::Local);
        }
    }
    if (module.parent == nullptr) {
        inputs = m_tracer.rootVariables();
    } else if (comesThroughLocal) {
        const std::vector<Influence>& outer = inputsOf(*module.parent);
        inputs.insert(inputs.end(), outer.begin(), outer.end());
    }
    inputs.resize(std::min(inputs.size(), mostModuleInputs));
    return inputs;
}

Accountant::Candidates Accountant::unseenCandidates(const Writing& writing) {
    std::vector<const SymbolModule*> modules{writing.unseenIn};
    for (const Influences* influences : {&writing.influences, &writing.ifProven}) {
        for (const Symbol* hidden : influences->hidden) {
            if (hidden->kind == Symbol::Kind::Local && std::ranges::count(modules, hidden->module) == 0) {
                modules.push_back(hidden->module);
            }
        }
    }
    std::erase(modules, nullptr);
    Candidates candidates;
    for (const SymbolModule* module : modules) {
        for (const Influence& input : inputsOf(*module)) {
            addCandidates(input, writing.user, true, candidates);
        }
    }
    if (modules.empty() || writing.isRepetition) {
        return candidates;
    }
    for (const std::string_view block : m_contrast.dependenciesOf(writing.user)) {
        if (const Symbol* symbol = tellingBlockAt(block); symbol != nullptr && candidates.size() < mostCandidates) {
            for (const Blame& blame : blamesFor({Influence::Kind::Resource, symbol}, writing.user)) {
                addAttributes(blame, !symbol->isDataSource(), candidates);
            }
        }
    }
    return candidates;
}

const TextChanges& Accountant::changesOf(Candidate& candidate) {
    if (candidate.changes == nullptr) {
        const Influence& influence = candidate.blame.influence;
        const std::string key = fmt::format("{} {} {} {}", fmt::ptr(influence.symbol), influence.name,
                                            candidate.blame.address, formatPath(influence.path));
        const bool lacksLeft = m_contrast.isWithinOnePlan() && influence.kind != Influence::Kind::Resource;
        const auto [changes, isNew] = m_changes.try_emplace(key, influence.values, lacksLeft);
        if (isNew && influence.kind == Influence::Kind::Code && influence.symbol != nullptr && influence.path.empty()) {
            changes->second.addLiterals(editedLiteralsOf(m_contrast.bothOf(*influence.symbol)));
        }
        candidate.changes = &changes->second;
    }
    return *candidate.changes;
}

void Accountant::settleByText(Claim& claim, std::optional<Discrepancy>& open, Candidates& candidates,
                              TextChanges::Trail trail) {
    if (candidates.empty()) {
        return; // taking a long text apart is the costly part
    }
    Discrepancy& discrepancy = open ? *open : open.emplace(claim.values, claim.key);
    const std::optional<Side> unknown = soleUnknownSideOf(claim.values);
    const bool isWhollyUnknown = unknown && claim.values[*unknown].isUnknown();
    for (Candidate& candidate : candidates) {
        const bool isResource = candidate.blame.influence.kind == Influence::Kind::Resource;
        // Two variables with the same values may both be the cause. A resource that has them too only shares it.
        if (isResource && discrepancy.isAccountedFor()) {
            continue;
        }
        if (unknown && candidate.isUnknownOnlyOn(*unknown) &&
            discrepancy.resembles(opposite(*unknown), candidate.values()[opposite(*unknown)])) {
            addBlame(claim, candidate.blame, true);
            claim.isSettled = true;
        } else if (!isWhollyUnknown && changesOf(candidate).accountFor(discrepancy, trail)) {
            addBlame(claim, candidate.blame);
            candidate.hasShown = true;
        }
    }
    claim.isSettled = claim.isSettled || discrepancy.isAccountedFor();
}

bool Accountant::isPinned(const SymbolModule& module) const {
    for (const SymbolModule* outer = &module; outer->parent != nullptr; outer = outer->parent) {
        const auto calls = each(m_contrast.bothOf(*outer->call),
                                [](const Symbol* call) { return call != nullptr ? call->raw : json::Value(); });
        if (namesOneVersion(calls.right)) {
            return json::equal(calls.left["source"], calls.right["source"]) &&
                   json::equal(calls.left["version_constraint"], calls.right["version_constraint"]);
        }
    }
    return false;
}

void Accountant::settleByReference(const Writing& writing, Claim& claim, const Candidates& candidates) {
    const std::optional<Side> unknown = soleUnknownSideOf(claim.values);
    const bool takesUnknown = unknown && std::ranges::any_of(candidates, [&](const Candidate& candidate) {
                                  return candidate.isUnknownOnlyOn(*unknown);
                              });
    // Where no code is hidden, nothing else is left that could have made the difference.
    const bool seesAll = m_contrast.seesSources() && !m_contrast.isWithinOnePlan() && writing.influences.hidden.empty();
    const bool hadBlame = !claim.blames.empty();
    for (const Candidate& candidate : candidates) {
        const bool isCode = candidate.blame.influence.kind == Influence::Kind::Code;
        const bool isTrusted = !candidate.needsProof && (isCode || (!candidate.hasShown && !takesUnknown));
        if (takesUnknown && candidate.isUnknownOnlyOn(*unknown)) {
            addBlame(claim, candidate.blame, true);
            claim.isSettled = true;
        } else if (isTrusted && !soleUnknownSideOf(candidate.values())) {
            addBlame(claim, candidate.blame);
            claim.isSettled = true;
        }
    }
    for (const Candidate& candidate : candidates) {
        const bool isNamed = !candidate.blame.address.empty() &&
                             std::ranges::count(claim.blames, candidate.blame.address, &Blame::address) > 0;
        if (seesAll && !claim.isSettled && !hadBlame && !isNamed) {
            addBlame(claim, candidate.blame);
        }
    }
    claim.isSettled = claim.isSettled || (seesAll && !claim.blames.empty());
}

void Accountant::settle(const Writing& writing, std::span<Claim> claims) {
    Candidates seen;
    for (const Influences* influences : {&writing.influences, &writing.ifProven}) {
        for (const Influence& influence : influences->found) {
            addCandidates(influence, writing.user, influences == &writing.ifProven, seen);
        }
    }
    std::ranges::stable_partition(seen, [](const Candidate& candidate) { return candidate.blame.address.empty(); });
    std::optional<Candidates> unseen;
    for (Claim& claim : claims) {
        std::optional<Discrepancy> discrepancy;
        settleByText(claim, discrepancy, seen, TextChanges::Trail::Seen);
        const std::optional<Side> unknown = soleUnknownSideOf(claim.values);
        const auto isUnknownToo = [&](const Candidate& candidate) { return candidate.isUnknownOnlyOn(*unknown); };
        if (!claim.isSettled && !(unknown && (claim.needsProof || std::ranges::any_of(seen, isUnknownToo)))) {
            if (!unseen) {
                unseen = unseenCandidates(writing);
            }
            settleByText(claim, discrepancy, *unseen, TextChanges::Trail::Unseen);
        }
    }
    for (Claim& claim : claims) {
        if (claim.isSettled || claim.needsProof) {
            continue;
        }
        settleByReference(writing, claim, seen);
        if (!claim.isSettled && unseen) {
            settleUnseen(writing, claim, *unseen);
        }
    }
}

void Accountant::settleUnseen(const Writing& writing, Claim& claim, const Candidates& candidates) const {
    // An unknown value must come from something unknown, and the state says what the resource depends on.
    if (const std::optional<Side> unknown = soleUnknownSideOf(claim.values)) {
        for (const Candidate& candidate : candidates) {
            if (candidate.isUnknownOnlyOn(*unknown)) {
                addBlame(claim, candidate.blame, true);
                claim.isSettled = true;
            }
        }
        return;
    }
    // Nobody edits the locals of a module that is fetched at one version, so the one input that differs is the cause.
    const auto isPinnedLocal = [&](const Symbol* hidden) {
        return hidden->kind == Symbol::Kind::Local && isPinned(*hidden->module);
    };
    const bool isFixed = !m_contrast.isWithinOnePlan() && !candidates.empty() &&
                         std::ranges::all_of(writing.influences.hidden, isPinnedLocal) &&
                         (writing.unseenIn == nullptr || isPinned(*writing.unseenIn));
    const auto isTheFirst = [&](const Candidate& candidate) {
        return candidate.blame.influence.symbol == candidates.front().blame.influence.symbol;
    };
    if (isFixed && std::ranges::all_of(candidates, isTheFirst)) {
        addBlame(claim, candidates.front().blame);
        claim.isSettled = true;
    }
}

} // namespace plandiff
