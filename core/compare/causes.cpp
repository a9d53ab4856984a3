#include "core/compare/causes.h"

#include "core/base/text.h"
#include "core/compare/drift.h"
#include "core/compare/inputs.h"

#include <algorithm>
#include <unordered_map>

namespace plandiff {
namespace {

void addAffected(Finding& cause, const Finding& resource) {
    if (cause.affects.empty() || cause.affects.back() != resource.name) {
        cause.affects.push_back(resource.name);
    }
}

struct LiteralEdits {
    bool onlyOneWrites = false; ///< some scalar is a constant in one configuration alone
    std::size_t written = 0;
    std::size_t recounted = 0; ///< of those, how many the two write a different number of times

    void add(const PlanValue& value, const PerSide<ConfigOutline>& outlines) {
        for (const std::string_view key : value.keys()) {
            add(value.member(key), perSide([&](Side side) { return outlines[side].member(key); }));
        }
        for (const PlanValue& element : value.elements()) {
            add(element, outlines);
        }
        if (value.value().isSet() && !value.isContainer()) {
            const auto times = perSide([&](Side side) { return outlines[side].timesWritten(value.value()); });
            onlyOneWrites = onlyOneWrites || (times.left == 0) != (times.right == 0);
            written += times.left + times.right > 0 ? 1 : 0;
            recounted += times.left != times.right ? 1 : 0;
        }
    }
};

/// Whether this very value was edited, and not only a sibling.
bool isEditedLiteral(const ValueDiff& leaf) {
    if (onEitherSide([&](Side side) { return leaf.written(side) == Writes::NotKnown; })) {
        return false;
    }
    const auto edits = perSide([&](Side side) {
        LiteralEdits found;
        found.add(leaf.values[side].after, leaf.configuration);
        return found;
    });
    // The provider may have respelt what was written, as it does with a policy.
    if (edits.left.written + edits.right.written == 0) {
        const bool inArray = std::ranges::any_of(leaf.path, [](const PathStep& step) { return step.index() == 1; });
        return !inArray && !leaf.configuration.left.hasSameLiterals(leaf.configuration.right);
    }
    return onEitherSide([&](Side side) {
        return edits[side].onlyOneWrites || (edits[side].written > 0 && edits[side].recounted == edits[side].written);
    });
}

class CauseLinker {
public:
    CauseLinker(Findings& findings, const PlanPair& plans) : m_plans(plans), m_tracer(plans) {
        for (Finding& finding : findings) {
            if (finding.topic == Topic::Variable || (finding.topic == Topic::Drift && finding.isFromOutside())) {
                (finding.topic == Topic::Variable ? m_variables : m_drift).emplace(finding.name, &finding);
            }
        }
    }

    void link(Finding& resource) {
        const auto drifted = m_drift.find(resource.name);
        Finding* drift = drifted != m_drift.end() ? drifted->second : nullptr;
        if (drift != nullptr && drift->mainDetail() == nullptr && !drift->echo) {
            addAffected(*drift, resource);
        }
        if (resource.mainDetail() == nullptr || !resource.isInBoth()) {
            return;
        }
        m_kinds.clear();
        for (ValueDiff& attribute : resource.details.front().diff.children) {
            linkInputs(resource, attribute);
            linkPlanTime(attribute);
            if (drift != nullptr && explains(*drift, attribute)) {
                attribute.causes.push_back({Cause::Kind::Drift, {}, drift->drift == DriftKind::Outside});
                m_kinds.push_back(Cause::Kind::Drift);
                addAffected(*drift, resource);
            }
        }
        resource.followsOthers =
            !m_kinds.empty() && std::ranges::count(m_kinds, Cause::Kind::Upstream) == std::ssize(m_kinds);
    }

private:
    bool explains(const Finding& drift, const ValueDiff& attribute) const {
        const auto starts = each(attribute.values, &Transition::before);
        return starts.left.exists() && starts.right.exists() && !sameValue(starts.left, starts.right) &&
               onEitherSide([&](Side side) {
                   return drift.present[side] && changedOutside(*m_plans[side], *drift.entries[side], attribute.key);
               });
    }

    void linkInputs(const Finding& resource, ValueDiff& node) {
        if (node.isConsequence || sameValue(node.values.left.after, node.values.right.after)) {
            return;
        }
        // A plan does not say which part of a value an expression's references feed.
        if (onEitherSide([&](Side side) { return node.written(side) == Writes::Expression; })) {
            node.causes =
                m_tracer.ofPlace(perSide([&](Side side) { return resource.address(side); }), node.configuration)
                    .changed;
        } else if (node.isLeaf() && isEditedLiteral(node)) {
            node.causes = {{Cause::Kind::Configuration}};
        } else if (!node.isLeaf()) {
            for (ValueDiff& child : node.children) {
                linkInputs(resource, child);
            }
        }

        for (const Cause& cause : node.causes) {
            m_kinds.push_back(cause.kind);
            if (const auto variable = m_variables.find(cause.name); variable != m_variables.end()) {
                addAffected(*variable->second, resource);
            }
        }
    }

    void linkPlanTime(ValueDiff& node) const {
        const bool holdsOwnTime =
            node.children.empty() && !onEitherSide([&](Side side) {
                const std::string_view time = m_plans[side]->timestamp();
                const auto holdsIt = [&](Side which) {
                    bool found = false;
                    forEachScalar(node.values[which].after, 0, [&](json::Value scalar, std::uint64_t) {
                        found = found || contains(scalar.text(), time);
                    });
                    return found;
                };
                return time.empty() || !holdsIt(side) || holdsIt(opposite(side));
            });
        if (holdsOwnTime) {
            node.causes.push_back({Cause::Kind::PlanTime});
        }
        for (ValueDiff& child : node.children) {
            linkPlanTime(child);
        }
    }

    PlanPair m_plans;
    InputTracer m_tracer;
    std::unordered_map<std::string_view, Finding*> m_variables;
    std::unordered_map<std::string_view, Finding*> m_drift;
    std::vector<Cause::Kind> m_kinds; ///< of the current resource's causes
};

DriftKind kindOf(const Finding& drift, const PlanPair& plans, const Relation& relation) {
    // Of drift that both plans have, only the part that differs is shown.
    const auto isOutside = [&](Side side) {
        if (!drift.present[side] || !drift.isInBoth() || drift.mainDetail() == nullptr ||
            drift.actions()[side] != Action::Update) {
            return drift.present[side] && changedOutside(*plans[side], *drift.entries[side]);
        }
        return std::ranges::any_of(drift.mainDetail()->diff.children, [&](const ValueDiff& attribute) {
            return changedOutside(*plans[side], *drift.entries[side], attribute.key);
        });
    };
    if (!onEitherSide(isOutside)) {
        return DriftKind::FilledIn;
    }
    if (relation.kind == Relation::Kind::TwoStates) {
        return DriftKind::OfAnotherState;
    }
    const auto constraints = each(plans, [&](const Plan* plan) {
        const json::Value block = plan->configuration().find(drift.entry().address).raw;
        return ProviderConfig{plan->configuration().providers()[block["provider_config_key"].text()]}
            .versionConstraint();
    });
    const bool isUpgraded =
        !constraints.left.empty() && !constraints.right.empty() && constraints.left != constraints.right;
    return isUpgraded ? DriftKind::OutsideOrUpgrade : DriftKind::Outside;
}

} // namespace

void linkCauses(Findings& findings, const PlanPair& plans, const Relation& relation) {
    for (Finding& finding : findings) {
        if (finding.topic == Topic::Drift) {
            finding.drift = kindOf(finding, plans, relation);
        }
    }
    CauseLinker linker(findings, plans);
    for (Finding& finding : findings) {
        if (finding.topic == Topic::Resource) {
            linker.link(finding);
        }
    }
}

} // namespace plandiff
