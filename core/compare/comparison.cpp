#include "core/compare/comparison.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include "core/compare/changes.h"
#include "core/compare/configuration.h"
#include "core/compare/drift.h"
#include "core/compare/sections.h"
#include "core/compare/state.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace plandiff {
namespace {

class Comparer {
public:
    Comparer(const PlanPair& plans, const Schema* schema, Comparison& result)
        : m_plans(plans), m_roots{plans.left->root(), plans.right->root()}, m_schema(schema), m_result(result) {}

    void run(const Job& job) {
        add("resource_changes", compareResources(m_plans, m_schema, job));
        add("output_changes", compareOutputs(m_plans));
        add("variables", compareVariables(section("variables")));
        job.throwIfCancelled();
        // These three look at what is shown so far, to tell echoes from news.
        add("configuration", compareConfiguration(m_plans, m_result.findings));
        const Explained explained = explainedNames();
        auto [planned, prior] =
            inParallel([&] { return compareState(m_plans, Topic::PlannedValue, explained, m_schema); },
                       [&] { return compareState(m_plans, Topic::PriorState, explained, m_schema); });
        m_result.plannedEchoes = addState("planned_values", std::move(planned));
        m_result.priorEchoes = addState("prior_state", std::move(prior));
        job.throwIfCancelled();

        add("resource_drift", compareDrift(m_plans, m_result.findings, m_schema));
        add("deferred_changes", compareDeferredChanges(m_plans, m_schema));
        for (const std::string_view key : {"action_invocations", "deferred_action_invocations"}) {
            add(key, compareInvocations(section(key)));
        }
        add("checks", compareChecks(section("checks")));
        add("relevant_attributes", compareHints(section("relevant_attributes")));
        addTool();
        addUncovered();
    }

private:
    ValuePair section(std::string_view key) const { return memberOf(m_roots, key); }

    void add(std::string_view key, Findings findings) {
        if (!findings.empty()) {
            m_covered.insert(key);
        }
        if (m_result.findings.empty()) {
            m_result.findings = std::move(findings);
        } else {
            std::ranges::move(findings, std::back_inserter(m_result.findings));
        }
    }

    std::size_t addState(std::string_view key, StateFindings state) {
        if (state.echoes > 0) {
            m_covered.insert(key);
        }
        add(key, std::move(state.findings));
        return state.echoes;
    }

    Explained explainedNames() const {
        Explained names;
        for (const Finding& finding : m_result.findings) {
            if (finding.topic == Topic::Output) {
                names.insert(finding.name);
            } else if (finding.topic == Topic::Resource) {
                names.emplace(finding.address(Side::Left));
                names.emplace(finding.address(Side::Right));
            }
        }
        return names;
    }

    /// One finding for the tool, its version and the flags that only some versions write.
    void addTool() {
        if (m_plans.left->tool() == m_plans.right->tool()) {
            return;
        }
        Finding tool = findingOf(Topic::Tool, "tool", m_roots);
        for (const std::string_view key : {"terraform_version", "format_version", "applyable", "complete", "errored"}) {
            const ValuePair values = section(key);
            const bool remarkable = (key == "errored" && m_result.errored.left != m_result.errored.right) ||
                                    (key == "complete" && !either(values).isTrue());
            if (key.ends_with("version") || (!onBothSides(values) && !remarkable)) {
                tool.compare(key, {Scope::Kind::Structure}, values);
                m_covered.insert(key);
            }
        }
        m_result.findings.push_back(std::move(tool));
    }

    /// Keeps the law: every section that differs has a finding, and so have the planned changes.
    void addUncovered() {
        const bool onlyOneErrored = m_result.errored.left != m_result.errored.right;
        const bool anyPlanned = onlyOneErrored || std::ranges::any_of(m_result.findings, &Finding::planned);
        json::forEachKey(m_roots.left, m_roots.right, [&](std::string_view key, json::Value left, json::Value right) {
            if (m_covered.contains(key) || json::equal(left, right)) {
                return;
            }
            Finding& finding = m_result.findings.emplace_back(compareGenerically({left, right}));
            finding.planned = key == "errored" ? onlyOneErrored
                                               : std::ranges::count(sideEffectSections, key) > 0 &&
                                                     !(PlanValue(left).isEmpty() && PlanValue(right).isEmpty());
            // It is false for a plan with nothing to do, and for one that failed.
            finding.echo = key == "applyable" && anyPlanned && left.exists() && right.exists();
        });
        if (std::ranges::all_of(m_result.findings, &Finding::echo)) {
            for (Finding& finding : m_result.findings) {
                finding.echo = false;
            }
        }
    }

    PlanPair m_plans;
    ValuePair m_roots;
    const Schema* m_schema;
    Comparison& m_result;
    std::set<std::string_view> m_covered; ///< top-level keys with a finding or an echo
};

void judgeDrift(const PlanPair& plans, Comparison& comparison) {
    for (Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Drift) {
            finding.drift = kindOfDrift(finding, plans, comparison.relation);
        }
    }
}

} // namespace

Comparison comparePlans(const PerSide<PlanPtr>& plans, const Schema* schema, const Job& job) {
    const PlanPair pair{&plans.left->plan(), &plans.right->plan()};
    Comparison result{.verdict = decideVerdict(plans), .errored = each(pair, &Plan::errored)};
    if (differs(result.verdict)) {
        Comparer(pair, schema, result).run(job);
    }
    result.saved = compareSaved(pair, result.findings);
    result.sameInBoth = resourcesSameInBoth(pair, result.findings);
    result.relation = relate(pair, result.findings, result.sameInBoth);
    judgeDrift(pair, result);
    if (result.verdict != Verdict::Identical) {
        result.reorderings = findReorderings(plans);
    }
    result.verdict = withSavedDifferences(result.verdict, result.saved);
    return result;
}

Comparison compareWithNothing(const Plan& plan, const Schema* schema, const Job& job) {
    const PlanPair pair{&planOfNothing(), &plan};
    Comparison result{.verdict = Verdict::ChangesDiffer,
                      .relation = {Relation::Kind::OneState},
                      .errored = {false, plan.errored()},
                      .findings = compareResources(pair, schema, job)};
    const auto add = [&](Findings more) { std::ranges::move(more, std::back_inserter(result.findings)); };
    add(sideEffectsOf(plan, schema));
    std::erase_if(result.findings, std::not_fn(&Finding::planned));
    result.sameInBoth = resourcesSameInBoth(pair, result.findings);
    add(compareDrift(pair, {}, schema));
    add(failedChecksOf(plan["checks"]));
    judgeDrift(pair, result);
    return result;
}

} // namespace plandiff
