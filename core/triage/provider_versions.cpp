// Attributes that one version of a provider lacks, and that neither plan edits.
#include "core/triage/patterns.h"

#include <algorithm>

namespace plandiff {
namespace {

/// A provider writes every attribute of a resource or block, as null if need be. So a missing one is not in its schema.
bool isLackedByOneVersion(const Leaf& leaf) {
    if (!leaf.detail->key.empty()) {
        const bool isIdentity = leaf.detail->key.ends_with("identity") && leaf.parent == nullptr;
        return isIdentity && leaf.values().left.after.value().isSet() != leaf.values().right.after.value().isSet();
    }
    const bool isAttribute =
        leaf.node->step == ValueDiff::Step::Member && !leaf.node->isInDocument() &&
        (leaf.parent->step == ValueDiff::Step::Root || leaf.parent->step == ValueDiff::Step::Element);
    return isAttribute && onEitherSide([&](Side side) {
               const Transition& lacking = leaf.values()[opposite(side)];
               const Transition& own = leaf.values()[side];
               const Change& change = leaf.finding->changes[side];
               const Writes written = leaf.node->written(side);
               if (lacking.before.exists() || lacking.after.exists() || written == Writes::Literal) {
                   return false;
               }
               if (leaf.finding->topic == Topic::Drift) {
                   return own.before.isEmpty(); // the first refresh with the new version fills it in
               }
               // A new object takes the provider's defaults, and its computed values are unknown.
               const bool isDefault = change.makesAnew() && (written == Writes::Nothing ||
                                                             (written == Writes::Expression && own.after.isEmpty()));
               return change.action() == Action::Create
                          ? isDefault
                          : !own.changes() ||
                                (isDefault && (own.after.isUnknown() || looksAlike(own.before, own.after)));
           });
}

} // namespace

void foldProviderVersions(Folding& folding) {
    std::vector<Leaf*> lacking;
    bool lacksAtTheTop = false;
    for (Leaf* leaf : folding.open()) {
        const Finding& finding = *leaf->finding;
        const bool hasSchema =
            finding.isDataSource || ((finding.topic == Topic::Resource || finding.topic == Topic::Drift) &&
                                     finding.isInBoth() && finding.entry().type() != "terraform_data");
        if (hasSchema && isLackedByOneVersion(*leaf)) {
            lacking.push_back(leaf);
            lacksAtTheTop = lacksAtTheTop || (leaf->detail->key.empty() && leaf->node->path.size() == 1);
        }
    }
    // A lock file can move a version with no constraint changing, but a missing member of an element proves little.
    const std::vector<ProviderChange>& providers = folding.triage.overview.providers;
    if (providers.empty() && !(lacksAtTheTop && lacking.size() >= leastRepeats)) {
        return;
    }
    Fold fold{Fold::Kind::ProviderVersion};
    if (providers.size() == 1) {
        fold.subject = providers.front().key;
        fold.texts = each(providers.front().constraints, [](std::string_view text) { return std::string(text); });
    }
    const bool isNamed = !lacking.empty() && providers.size() == 1;
    folding.fold(std::move(fold), lacking, 1);

    std::vector<const Finding*> versions;
    for (const Finding& finding : folding.comparison.findings) {
        if (finding.isProviderVersion && !folding.isFolded(finding) &&
            (isNamed || !finding.differsOnlyIn({"version_constraint"}))) {
            versions.push_back(&finding);
        }
    }
    folding.fold({Fold::Kind::Bookkeeping}, versions, 1);
}

} // namespace plandiff
