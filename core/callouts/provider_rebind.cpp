// `provider-rebind`: one address belongs to another provider in each plan.
#include "core/base/text.h"
#include "core/callouts/detectors.h"
#include "core/plan/provider.h"

#include <fmt/format.h>

namespace plandiff {

void findProviderRebinds(const Evidence& evidence, CalloutList& callouts) {
    for (const PerSide<const ResourceChange*>& entries : evidence.shared) {
        const std::string_view left = entries.left->providerName();
        const std::string_view right = entries.right->providerName();
        if (left.empty() || right.empty() || isSameProvider(left, right)) {
            continue;
        }
        callouts.push_back({
            .kind = CalloutKind::ProviderRebind,
            .certain = true,
            .address = std::string(entries.right->address),
            .cells = {std::string(left), std::string(right)},
            .evidence = {fmt::format("The provider is {} in the left plan and {} in the right.", left, right)},
            .cause = {"A `source` in required_providers or the resource's `provider` argument changed. Terraform does "
                      "not show that as a change, yet other code now gets the resource and its credentials."},
            .cure = {"Check that the new source is meant and trusted. If not, restore it in required_providers."},
            .topic = concat(left, " ", right),
        });
    }
}

} // namespace plandiff
