#include "core/risks/forbidden.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/compare/source_edits.h"
#include "core/risks/risks.h"
#include "core/rules/pattern_index.h"

#include <algorithm>
#include <fmt/format.h>

namespace plandiff {
namespace {

std::vector<std::string_view> patternsOf(const std::vector<Prohibition>& rules) {
    std::vector<std::string_view> patterns = addressesOf(rules);
    for (const Prohibition& rule : rules) {
        patterns.insert(patterns.end(), rule.except.begin(), rule.except.end());
    }
    return patterns;
}

class BreachFinder {
public:
    explicit BreachFinder(const std::vector<Prohibition>& rules) : m_patterns(patternsOf(rules)) {
        for (const Prohibition& rule : rules) {
            m_byAddress.emplace(m_patterns.idOf(rule.address), &rule);
            for (const std::string& exception : rule.except) {
                m_exceptions.emplace(&rule, m_patterns.idOf(exception));
            }
        }
    }

    /// A resource that moves is also judged by the address that it had, so that no `moved` block gets round a rule.
    void check(std::string_view address, std::string_view previousAddress, Breach::Kind kind, std::string_view what) {
        std::set<const Prohibition*> rules = rulesFor(address);
        if (!previousAddress.empty()) {
            rules.merge(rulesFor(previousAddress));
        }
        for (const Prohibition* rule : rules) {
            if ((kind == Breach::Kind::Action ? rule->actions : rule->risks).contains(what) &&
                m_found.emplace(rule, address, what).second) {
                m_breaches.push_back({std::string(address), kind, std::string(what), rule->reason, rule->line});
            }
        }
    }

    std::vector<Breach> take() { return std::move(m_breaches); }

private:
    std::set<const Prohibition*> rulesFor(std::string_view address) const {
        const std::vector<PatternId> fitting = m_patterns.fitting(address);
        std::set<const Prohibition*> rules;
        // A rule that names a block is for all its instances, as `-target` is. An exception has to fit exactly.
        std::vector<PatternId> covering =
            contains(address, "[") ? m_patterns.fitting(blockAddressOf(address)) : std::vector<PatternId>();
        covering.insert(covering.end(), fitting.begin(), fitting.end());
        for (const PatternId pattern : covering) {
            for (auto [next, end] = m_byAddress.equal_range(pattern); next != end; ++next) {
                const Prohibition* rule = next->second;
                if (std::ranges::none_of(fitting, [&](PatternId id) { return m_exceptions.contains({rule, id}); })) {
                    rules.insert(rule);
                }
            }
        }
        return rules;
    }

    PatternIndex m_patterns;
    std::multimap<PatternId, const Prohibition*> m_byAddress;
    std::set<std::pair<const Prohibition*, PatternId>> m_exceptions;
    std::set<std::tuple<const Prohibition*, std::string_view, std::string_view>> m_found;
    std::vector<Breach> m_breaches;
};

} // namespace

std::vector<Breach> findBreaches(const Plan& plan, const Rules& rules, const Plan* earlier) {
    if (rules.forbidden.empty()) {
        return {};
    }
    BreachFinder finder(rules.forbidden);
    for (const ResourceChange& entry : plan.changes()) {
        for (const json::Value action : entry.isPlanned() ? entry.change.actions() : json::Value()) {
            finder.check(entry.address, entry.previousAddress(), Breach::Kind::Action, action.text());
        }
    }
    for (const json::Value invocation : plan["action_invocations"]) {
        finder.check(invocation["address"].text(), {}, Breach::Kind::Action, "invoke");
    }
    if (std::ranges::any_of(rules.forbidden, [](const Prohibition& rule) { return !rule.risks.empty(); })) {
        for (const Risk& risk : earlier != nullptr ? findRisks(PlanPair{earlier, &plan}) : findRisks(plan)) {
            if (!risk.isUndecided) {
                finder.check(risk.resource->address, risk.resource->previousAddress(), Breach::Kind::Risk,
                             nameOf(risk.kind));
            }
        }
    }
    return finder.take();
}

std::vector<std::string> breachesInWords(const std::vector<Breach>& breaches) {
    constexpr std::size_t mostNamed = 20; // a few lines of a CI log
    std::map<std::tuple<std::size_t, Breach::Kind, std::string_view, std::string_view>, std::vector<std::string>>
        byRule;
    for (const Breach& breach : breaches) {
        byRule[{breach.line, breach.kind, breach.what, breach.reason}].push_back(
            printable(concat(breach.address, breach.unit.empty() ? "" : " in ", breach.unit)));
    }
    std::vector<std::string> sentences;
    for (const auto& [rule, addresses] : byRule) {
        const auto& [line, kind, what, reason] = rule;
        sentences.push_back(fmt::format("The {} {} is forbidden for {}: {} (line {} of the rules).",
                                        kind == Breach::Kind::Action ? "action" : "risk", what,
                                        listed(addresses, mostNamed), inQuotes(reason), line));
    }
    return sentences;
}

} // namespace plandiff
