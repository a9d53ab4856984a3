#include "core/compare/shared_edits.h"

#include "core/compare/changes.h"
#include "core/compare/sections.h"

#include <set>

namespace plandiff {
namespace {

bool isExpectedInBoth(const Finding& finding) {
    return finding.topic == Topic::Resource && finding.isInBoth() && finding.actions().left == finding.actions().right;
}

bool actAlike(const PerSide<Change>& changes) {
    return (changes.left.alters() && changes.right.alters()) ||
           (changes.left.action() == Action::Delete && changes.right.action() == Action::Delete);
}

bool hasNothingToTell(const Finding& finding) {
    return finding.details.empty() && !finding.changes.right.destroys();
}

} // namespace

std::vector<const ResourceChange*> entriesSameInBoth(const Comparison& comparison) {
    std::vector<const ResourceChange*> entries = comparison.sameInBoth;
    for (const Finding& finding : comparison.whollyExpected) {
        if (isExpectedInBoth(finding)) {
            entries.push_back(finding.entries.right);
        }
    }
    return entries;
}

Findings editsOfBoth(const PlanPair& plans, const Comparison& comparison, const Schema* schema, const Job& job) {
    std::vector<PerSide<const ResourceChange*>> entries;
    for (const ResourceChange* entry : comparison.sameInBoth) {
        if (entry->isPlanned()) {
            entries.push_back({nullptr, entry});
        }
    }
    for (const Finding& finding : comparison.whollyExpected) {
        if (isExpectedInBoth(finding) && finding.planned) {
            entries.push_back({finding.changes.right.alters() ? finding.entries.left : nullptr, finding.entries.right});
        }
    }
    const std::size_t whole = entries.size();
    std::set<std::string_view> differing;
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource && actAlike(finding.changes)) {
            entries.push_back(finding.entries);
        }
        differing.insert(finding.topic == Topic::Output || finding.topic == Topic::Invocation ||
                                 finding.topic == Topic::Deferred
                             ? std::string_view(finding.name)
                             : "");
    }
    Findings findings = editsOfRightPlan(plans, entries, schema, job);
    findings.erase(
        std::remove_if(findings.begin() + static_cast<std::ptrdiff_t>(whole), findings.end(), hasNothingToTell),
        findings.end());
    for (const Finding& finding : comparison.whollyExpected) {
        differing.insert(finding.name);
    }
    for (Finding& finding : sideEffectsOf(*plans.right, schema)) {
        if (!differing.contains(finding.name)) {
            findings.push_back(std::move(finding));
        }
    }
    return findings;
}

} // namespace plandiff
