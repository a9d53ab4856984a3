#include "core/compare/causes.h"

#include "core/compare/inputs.h"

#include <algorithm>

namespace plandiff {
namespace {

bool explains(const Finding& drift, std::string_view attribute) {
    const Detail* values = drift.mainDetail();
    return values != nullptr && std::ranges::any_of(values->diff.children, [&](const ValueDiff& drifted) {
               return drifted.key == attribute && (drifted.values.left.changes() || drifted.values.right.changes());
           });
}

void addAffected(Finding& cause, const Finding& resource) {
    if (cause.affects.empty() || cause.affects.back() != resource.name) {
        cause.affects.push_back(resource.name);
    }
}

} // namespace

void linkCauses(Findings& findings, const PlanPair& plans) {
    std::unordered_map<std::string_view, Finding*> variables;
    std::unordered_map<std::string_view, Finding*> drift;
    for (Finding& finding : findings) {
        if (finding.topic == Topic::Variable || finding.topic == Topic::Drift) {
            (finding.topic == Topic::Variable ? variables : drift).emplace(finding.name, &finding);
        }
    }
    InputTracer tracer(plans);
    for (Finding& resource : findings) {
        if (resource.topic != Topic::Resource) {
            continue;
        }
        const auto drifted = drift.find(resource.name);
        if (drifted != drift.end() && drifted->second->mainDetail() == nullptr && !drifted->second->echo) {
            addAffected(*drifted->second, resource);
        }
        if (resource.mainDetail() == nullptr || !resource.isInBoth()) {
            continue;
        }
        for (const ValueDiff& attribute : resource.mainDetail()->diff.children) {
            std::vector<Cause> causes;
            if (!attribute.isConsequence && !sameValue(attribute.values.left.after, attribute.values.right.after)) {
                causes = tracer.changedInputs(resource.name, attribute.key);
            }
            for (const Cause& cause : causes) {
                if (const auto variable = variables.find(cause.name); variable != variables.end()) {
                    addAffected(*variable->second, resource);
                }
            }
            if (drifted != drift.end() && explains(*drifted->second, attribute.key)) {
                causes.push_back({Cause::Kind::Drift});
                addAffected(*drifted->second, resource);
            }
            if (!causes.empty()) {
                resource.causes.emplace(attribute.key, std::move(causes));
            }
        }
    }
}

} // namespace plandiff
