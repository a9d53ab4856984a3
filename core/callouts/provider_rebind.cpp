// `provider-rebind`: one address belongs to another provider in each plan.
#include "core/base/text.h"
#include "core/callouts/evidence.h"
#include "core/plan/provider.h"

namespace plandiff {

void findProviderRebinds(const Evidence& evidence, CalloutList& callouts) {
    for (const Finding& finding : evidence.comparison.findings) {
        const PerSide<const ResourceChange*>& entries = finding.entries;
        if (finding.topic != Topic::Resource || !finding.isInBoth() ||
            entries.left->address != entries.right->address || !entries.right->deposed.empty()) {
            continue;
        }
        const auto sources = each(entries, &ResourceChange::providerName);
        if (!sources.left.empty() && !sources.right.empty() && !isSameProvider(sources.left, sources.right)) {
            callouts.push_back({.kind = CalloutKind::ProviderRebind,
                                .certain = true,
                                .address = std::string(entries.right->address),
                                .facts = ProviderDiffers{{std::string(sources.left), std::string(sources.right)}},
                                .topic = concat(sources.left, " ", sources.right)});
        }
    }
}

} // namespace plandiff
