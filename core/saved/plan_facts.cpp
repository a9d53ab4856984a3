#include "core/saved/plan_facts.h"

#include "core/base/text.h"
#include "core/hcl/outline.h"
#include "core/json/parser.h"
#include "core/saved/backend_location.h"
#include "core/saved/packed_value.h"
#include "core/saved/plan_fields.h"

#include <algorithm>

namespace plandiff {
namespace {

void addModules(const ArchiveMembers& members, SavedFacts& facts) {
    TextByName folders;
    const auto manifest = json::parseEmbedded(memberOf(members, "tfconfig/modules.json"));
    for (const json::Value module : manifest ? manifest->root() : json::Value()) {
        const std::string key(module["Key"].text());
        folders[key] = module["Dir"].text();
        if (!key.empty()) {
            facts.moduleSources[key] = module["Source"].text();
            facts.moduleVersions[key] = module["Version"].text();
        }
    }
    constexpr std::string_view prefix = "tfconfig/m-";
    for (const auto& [name, text] : members) {
        const std::size_t slash = name.find('/', prefix.size());
        if (name.starts_with(prefix) && slash != std::string::npos) {
            const std::string key = name.substr(prefix.size(), slash - prefix.size());
            const std::string folder = key.empty() ? "" : (folders[key].empty() ? key : folders[key]) + "/";
            facts.files.push_back({key, folder + name.substr(slash + 1), text});
        }
    }
}

void addProviders(std::string_view lockFile, SavedFacts& facts) {
    facts.isOpenTofu = contains(lockFile.substr(0, lockFile.find('\n')), "tofu");
    for (const SourceItem& item : outlineOf({.text = std::string(lockFile)})) {
        if (item.owner.starts_with("provider.") && item.name == "version") {
            // Without the registry's host, which only says which tool it was.
            facts.providerVersions[item.owner.substr(item.owner.find('/') + 1)] = item.firstLiteral();
        }
    }
}

/// A provider's state store takes the place of a backend, with the same first three fields.
void addBackend(Message& plan, SavedFacts& facts) {
    const bool hasStore = !facts.isOpenTofu && plan.has(PlanField::StateStore);
    Message backend(plan.takeBytes(hasStore ? PlanField::StateStore : PlanField::Backend));
    facts.backend = backend.takeBytes(1);
    facts.backendSettings = unpackValue(backend.takeBytes(2)).value;
    facts.workspace = backend.takeBytes(3);
    facts.backendLocation = backendLocationOf(facts.backend, facts.backendSettings);
    facts.backendSettings += backend.rest();
}

void addCallsAndVariables(Message& plan, SavedFacts& facts) {
    for (const std::string_view name :
         plan.takeAll(facts.isOpenTofu ? PlanField::OpenTofuEphemeralVariables : PlanField::EphemeralVariables)) {
        facts.ephemeralVariables.emplace_back(name);
    }
    std::ranges::sort(facts.ephemeralVariables);
    for (const std::string_view bytes : plan.takeAll(PlanField::FunctionResults)) {
        Message call(bytes);
        facts.functionResults.emplace(call.takeBytes(1), call.takeBytes(2));
    }
}

} // namespace

std::string_view memberOf(const ArchiveMembers& members, std::string_view name) {
    const auto found = members.find(name);
    return found == members.end() ? std::string_view() : found->second;
}

void refuseSwollenSources(const ArchiveMembers& members, const Source& source) {
    // Each word, sign and line costs about 250 bytes of memory. Written modules hold under two of them for each packed
    // byte, and generated ones about ten.
    constexpr std::size_t harmlessTokens = 400'000;
    constexpr std::size_t mostTokensOfAByte = 30;
    std::size_t tokens = 0;
    for (const auto& [name, text] : members) {
        if (name.starts_with("tfconfig/m-") || name == ".terraform.lock.hcl") {
            char last = '\n';
            for (const char c : text) {
                tokens += (isWordByte(c) && isWordByte(last)) || (c == ' ' && last == ' ') ? 0 : 1;
                last = c;
            }
        }
    }
    if (tokens > harmlessTokens + (mostTokensOfAByte * source.bytes->size())) {
        throw Error(ErrorKind::Limit, source.name, "has configuration files that unpack to far more than any should",
                    "Open the output of `show -json` instead.");
    }
}

SavedFacts takeFacts(const ArchiveMembers& members, Message& plan) {
    SavedFacts facts;
    addModules(members, facts);
    addProviders(memberOf(members, ".terraform.lock.hcl"), facts);

    addBackend(plan, facts);
    addCallsAndVariables(plan, facts);
    for (const std::string_view bytes : Message(plan).takeAll(PlanField::Resources)) {
        Message entry(bytes);
        facts.providerConfigs.emplace(entry.takeBytes(EntryField::CurrentAddress),
                                      entry.takeBytes(EntryField::Provider));
    }
    if (const auto state = json::parseEmbedded(memberOf(members, "tfstate"))) {
        facts.lineage = state->root()["lineage"].text();
        facts.serial = state->root()["serial"].text();
    }
    const std::uint64_t mode = plan.takeNumber(PlanField::Mode);
    facts.mode = mode <= 2 ? std::array{"normal", SavedFacts::destroyMode, "-refresh-only"}.at(mode)
                           : "unfamiliar " + std::to_string(mode);
    for (const auto& [field, flag] :
         {std::pair{PlanField::Targets, "-target="},
          {PlanField::Replaces, "-replace="},
          facts.isOpenTofu ? std::pair{PlanField::Excludes, "-exclude="} : std::pair{PlanField::Invokes, "-invoke="}}) {
        for (const std::string_view address : plan.takeAll(field)) {
            facts.targets.push_back(concat(flag, address));
        }
    }
    std::ranges::sort(facts.targets);
    return facts;
}

} // namespace plandiff
