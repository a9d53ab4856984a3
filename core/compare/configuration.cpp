#include "core/compare/configuration.h"

#include "core/base/text.h"
#include "core/fingerprint/digest.h"
#include "core/plan/provider.h"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace plandiff {
namespace {

const DiffOptions asArguments{.expressions = true, .attributes = true};

using Places = std::unordered_set<std::uint64_t>;

/// Marks a place whose rows show only a digest, and so nothing of an edit to the script behind it.
std::uint64_t digestAt(std::uint64_t place) {
    return mixHash(place, 1);
}

/// The places at which the rows of a resource show that the plans end with different values.
void addShownPlaces(const ValueDiff& node, std::uint64_t place, Places& places) {
    if (node.isConsequence || sameValue(node.values.left.after, node.values.right.after)) {
        return;
    }
    if (!node.isLeaf()) {
        for (const ValueDiff& child : node.children) {
            addShownPlaces(child, child.step == ValueDiff::Step::Member ? placeOfKey(place, child.key) : place, places);
        }
    }
    if (node.isLeaf() || node.differsItself()) {
        places.insert(place);
        if (mayBeDigest(node.values.right.after.value().text())) {
            places.insert(digestAt(place));
        }
        for (const Side side : bothSides) {
            forEachScalar(node.values[side].after, place,
                          [&](json::Value, std::uint64_t inner) { places.insert(inner); });
        }
    }
}

bool isShown(const ConfigValue& written, std::uint64_t place, const Places& shown) {
    if (written.isOpaque()) {
        return written.raw().size() == 0 && shown.contains(place);
    }
    const auto children = written.children();
    if (children.empty()) {
        const bool isHashed = contains(trimmed(written.raw().text()), "\n") && shown.contains(digestAt(place));
        return PlanValue(written.raw()).isEmpty() || (shown.contains(place) && !isHashed);
    }
    return std::ranges::all_of(children, [&](const auto& child) {
        return isShown(child.second, written.isObject() ? placeOfKey(place, child.first) : place, shown);
    });
}

/// Whether the planned changes show all of an edit to an argument. They never show a changed reference.
bool isShown(const ValueDiff& edit, std::uint64_t place, const Places& shown) {
    if (!edit.isLeaf()) {
        return std::ranges::all_of(edit.children, [&](const ValueDiff& child) {
            return isShown(child, child.step == ValueDiff::Step::Member ? placeOfKey(place, child.key) : place, shown);
        });
    }
    const bool isKnown = edit.kind != ValueDiff::Kind::Value ||
                         !onEitherSide([&](Side side) { return edit.values[side].after.isEmpty(); }) ||
                         shown.contains(place);
    return isKnown && !onEitherSide([&](Side side) {
               const json::Value raw = edit.values[side].after.value();
               return !isShown(edit.isExpression ? ConfigValue::expression(raw) : ConfigValue::constant(raw), place,
                               shown);
           });
}

/// Where providers of one type go by other local names, `show` adds an entry under the type's name, for either.
bool namesEitherProvider(const PerSide<ProviderConfig>& providers, const PlanPair& plans) {
    return !onEitherSide([&](Side side) {
        const std::vector<ProviderConfig> all = plans[side]->configuration().providerConfigs();
        const auto isDeclaredElsewhere = [&](Side which) {
            return std::ranges::any_of(all, [&](const ProviderConfig& other) {
                return other.key() != providers[side].key() && other.fullName() == providers[which].fullName();
            });
        };
        return !providers[side].fullName().ends_with(concat("/", providers[side].key())) ||
               providers[side].expressions().exists() || !isDeclaredElsewhere(Side::Left) ||
               !isDeclaredElsewhere(Side::Right);
    });
}

class ConfigurationComparer {
public:
    ConfigurationComparer(const PlanPair& plans, const Findings& shown) : m_plans(plans) {
        for (const Finding& finding : shown) {
            if (finding.topic != Topic::Resource) {
                m_shown[finding.name];
                continue;
            }
            for (const Side side : bothSides) {
                noteShown(finding.present[side] ? finding.entries[side]->block : ConfigResource(), finding);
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
        Places& places = m_shown[block.address()];
        if (const Detail* values = finding.mainDetail()) {
            addShownPlaces(values->diff, 0, places);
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
        if (!hostOnly && differingMembers(providers).size() == 1 && names.left != names.right &&
            namesEitherProvider(views, m_plans)) {
            finding.topic = Topic::Unstable;
        }
        finding.hostOnly = hostOnly;
        finding.isProviderVersion = finding.differsOnlyIn({"version_constraint"});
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
        finding.isProviderVersion = finding.differsOnlyIn({"schema_version"});
        keepIfAny(std::move(finding));
    }

    /// Moves the arguments whose edits the planned changes show into a finding of their own.
    void splitOffEchoes(Finding& finding, const Places& shown) {
        const auto isEcho = [&](const ValueDiff& argument) {
            return isShown(argument, placeOfKey(0, argument.key), shown);
        };
        Finding echo = finding;
        std::erase_if(echo.details.front().diff.children, std::not_fn(isEcho));
        if (echo.details.front().diff.children.empty()) {
            return;
        }
        keep(std::move(echo), true);
        std::erase_if(finding.details.front().diff.children, isEcho);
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
        const bool onlyItsValue =
            !finding.isInBoth() ||
            (aboutValue == 1 && finding.details.size() == 1 && !onEitherSide([&](Side side) {
                 return !json::equal(Declaration{variables[side]}.defaultValue(), m_plans[side]->variable(name));
             }));
        const bool echo = onlyItsValue && (m_shown.contains(finding.name) || isInNewModule(prefix));
        keep(std::move(finding), echo);
    }

    void compareOutput(const ValuePair& outputs, const std::string& prefix) {
        const std::string_view name = either(outputs).key();
        Finding finding = start(concat(prefix, "output.", name), outputs);
        finding.compare("expression", {Scope::Kind::Output, concat(prefix, name)}, memberOf(outputs, "expression"),
                        {.expressions = true});
        const std::size_t aboutValue = finding.details.size();
        finding.compareOtherMembers(outputs, {"expression"});
        const bool onlyItsValue =
            !finding.isInBoth() || (finding.details.size() == aboutValue && !onEitherSide([&](Side side) {
                                        return !constantOf(Declaration{outputs[side]}.expression()).exists();
                                    }));
        const bool echo = (onlyItsValue && m_shown.contains(finding.name)) || isInNewModule(prefix);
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

    PlanPair m_plans;
    std::unordered_map<std::string, Places> m_shown; ///< by the name of a block, variable or output
    std::set<std::string> m_newModules;              ///< those that only one plan calls
    Findings m_findings;
};

} // namespace

Findings compareConfiguration(const PlanPair& plans, const Findings& shown) {
    const ValuePair configurations = sectionOf(plans, "configuration");
    return differ(configurations) ? ConfigurationComparer(plans, shown).run(configurations) : Findings();
}

} // namespace plandiff
