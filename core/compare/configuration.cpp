#include "core/compare/configuration.h"

#include "core/base/text.h"
#include "core/plan/provider.h"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>

namespace plandiff {
namespace {

const DiffOptions asArguments{.expressions = true, .attributes = true};

class ConfigurationComparer {
public:
    ConfigurationComparer(const PlanPair& plans, const Findings& shown) {
        for (const Finding& finding : shown) {
            if (finding.topic != Topic::Resource) {
                m_shown[finding.name];
                continue;
            }
            for (const Side side : bothSides) {
                noteShown(plans[side]->configuration().find(finding.address(side)), finding);
            }
        }
    }

    Findings run(const ValuePair& configurations) {
        for (const ValuePair& providers : differingMembers(memberOf(configurations, "provider_config"))) {
            compareProvider(providers);
        }
        compareModule(memberOf(configurations, "root_module"), "");
        Finding rest = start("configuration", configurations);
        rest.isSection = true;
        rest.compareOtherMembers(configurations, {"provider_config", "root_module"});
        keepIfAny(std::move(rest));
        return std::move(m_findings);
    }

private:
    static Finding start(std::string name, const ValuePair& raw) {
        return findingOf(Topic::Configuration, std::move(name), raw);
    }

    void noteShown(const ConfigResource& block, const Finding& finding) {
        if (!block.raw.exists()) {
            return;
        }
        std::set<std::string_view>& attributes = m_shown[block.address()];
        if (const Detail* values = finding.mainDetail()) {
            for (const ValueDiff& attribute : values->diff.children) {
                attributes.insert(attribute.key);
            }
        }
    }

    void keepIfAny(Finding finding) {
        if (!finding.details.empty()) {
            m_findings.push_back(std::move(finding));
        }
    }

    void keep(Finding finding, bool echo) {
        finding.echo = echo;
        m_findings.push_back(std::move(finding));
    }

    void compareProvider(const ValuePair& providers) {
        const std::string key(either(providers).key());
        Finding finding = start("provider " + key, providers);
        finding.compare({}, {Scope::Kind::Provider, key}, memberOf(providers, "expressions"), asArguments);
        if (onBothSides(providers)) {
            finding.compareOtherMembers(providers, {"expressions"});
        }
        const PerSide<ProviderConfig> views{{providers.left}, {providers.right}};
        const auto names = each(views, &ProviderConfig::fullName);
        const bool hostOnly = differingMembers(providers).size() == 1 && names.left != names.right &&
                              isSameProvider(names.left, names.right);
        // Terraform adds an entry for each provider that a resource implies.
        const bool implied =
            !finding.isInBoth() && finding.details.empty() && views[finding.onlySide()].versionConstraint().empty();
        keep(std::move(finding), hostOnly || (implied && !m_shown.empty()));
    }

    void compareModule(const ValuePair& modules, const std::string& prefix) {
        for (const std::string_view list : {"resources", "actions"}) {
            for (const ValuePair& resources : differingEntries(memberOf(modules, list), addressKey)) {
                compareResource(resources, concat(prefix, EntryName(either(resources)).address));
            }
        }
        for (const ValuePair& variables : differingMembers(memberOf(modules, "variables"))) {
            compareVariable(variables, prefix);
        }
        for (const ValuePair& outputs : differingMembers(memberOf(modules, "outputs"))) {
            compareOutput(outputs, prefix);
        }
        for (const ValuePair& calls : differingMembers(memberOf(modules, "module_calls"))) {
            compareCall(calls, concat(prefix, "module.", either(calls).key()));
        }
        Finding rest = start(prefix.empty() ? "root module" : prefix.substr(0, prefix.size() - 1), modules);
        rest.compareOtherMembers(modules, {"resources", "actions", "variables", "outputs", "module_calls"});
        keepIfAny(std::move(rest));
    }

    void compareResource(const ValuePair& resources, const std::string& address) {
        const auto shown = m_shown.find(address);
        const Scope scope{Scope::Kind::ResourceConfig, address};
        Finding finding = start(address, resources);
        if (!onBothSides(resources)) {
            // No planned change shows what a provisioner runs.
            finding.compare("provisioners", {}, memberOf(resources, "provisioners"), {.expressions = true});
            const bool echo = shown != m_shown.end() && finding.details.empty();
            keep(std::move(finding), echo);
            return;
        }
        finding.compare({}, scope, memberOf(resources, "expressions"), asArguments);
        if (shown != m_shown.end() && finding.mainDetail() != nullptr) {
            splitOffEchoes(finding, shown->second);
        }
        finding.compareOtherMembers(resources, {"expressions"});
        keepIfAny(std::move(finding));
    }

    /// Moves the arguments whose attributes differ in the planned changes into a finding of their own.
    void splitOffEchoes(Finding& finding, const std::set<std::string_view>& shownAttributes) {
        const auto isShown = [&](const ValueDiff& argument) { return shownAttributes.contains(argument.key); };
        Finding echo = finding;
        std::erase_if(echo.details.front().diff.children, std::not_fn(isShown));
        if (echo.details.front().diff.children.empty()) {
            return;
        }
        keep(std::move(echo), true);
        std::erase_if(finding.details.front().diff.children, isShown);
        if (finding.details.front().diff.children.empty()) {
            finding.details.clear();
        }
    }

    void compareVariable(const ValuePair& variables, const std::string& prefix) {
        const std::string_view name = either(variables).key();
        Finding finding = start(concat(prefix, "var.", name), variables);
        finding.compare("default", {Scope::Kind::Variable, concat(prefix, name)}, memberOf(variables, "default"));
        const std::size_t aboutValue = finding.details.size();
        finding.compareOtherMembers(variables, {"default"});
        const bool onlyItsValue = !finding.isInBoth() || (aboutValue == 1 && finding.details.size() == 1);
        const bool echo = onlyItsValue && (m_shown.contains(finding.name) || isInNewModule(prefix));
        keep(std::move(finding), echo);
    }

    void compareOutput(const ValuePair& outputs, const std::string& prefix) {
        const std::string_view name = either(outputs).key();
        Finding finding = start(concat(prefix, "output.", name), outputs);
        finding.compare("expression", {Scope::Kind::Output, concat(prefix, name)}, memberOf(outputs, "expression"),
                        {.expressions = true});
        finding.compareOtherMembers(outputs, {"expression"});
        const bool echo = m_shown.contains(finding.name) || isInNewModule(prefix);
        keep(std::move(finding), echo);
    }

    void compareCall(const ValuePair& calls, const std::string& address) {
        const std::string prefix = address + ".";
        Finding finding = start(address, calls);
        for (const ValuePair& arguments : differingMembers(memberOf(calls, "expressions"))) {
            const std::string_view name = either(arguments).key();
            finding.compare(name, {Scope::Kind::Variable, concat(prefix, name)}, arguments, {.expressions = true});
        }
        finding.compareOtherMembers(calls, {"expressions", "module"});
        keepIfAny(std::move(finding));
        if (!onBothSides(calls)) {
            m_newModules.insert(prefix);
        }
        compareModule(memberOf(calls, "module"), prefix);
    }

    bool isInNewModule(const std::string& prefix) const { return m_newModules.contains(prefix); }

    std::unordered_map<std::string, std::set<std::string_view>> m_shown; ///< names, with their differing attributes
    std::set<std::string> m_newModules;                                  ///< those that only one plan calls
    Findings m_findings;
};

} // namespace

Findings compareConfiguration(const PlanPair& plans, const Findings& shown) {
    const ValuePair configurations = sectionOf(plans, "configuration");
    return differ(configurations) ? ConfigurationComparer(plans, shown).run(configurations) : Findings();
}

} // namespace plandiff
