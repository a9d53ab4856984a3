// Only the sources in a saved plan say which blocks have `prevent_destroy`.
#include "core/base/text.h"
#include "core/hcl/outline.h"
#include "core/risks/finders.h"

#include <set>

namespace plandiff {
namespace {

/// Each as its module, in the spelling of SourceFile, and its address there.
using BlockSet = std::set<std::pair<std::string, std::string>>;

BlockSet protectedBlocks(const Plan& plan) {
    BlockSet blocks;
    for (const SourceFile& file : plan.saved()->files) {
        for (const SourceItem& item :
             contains(file.text, "prevent_destroy") ? outlineOf(file) : std::vector<SourceItem>()) {
            if (item.isResource && item.name == "lifecycle.prevent_destroy" && !contains(item.essence, "false")) {
                blocks.emplace(item.module, item.owner);
            }
        }
    }
    return blocks;
}

bool isAmongBlocks(std::string_view text, const BlockSet& blocks) {
    const Address address = parseAddress(text).value_or(Address());
    std::string module;
    for (const AddressStep& step : address.modules) {
        module = calledModule(module, step.name);
    }
    return blocks.contains({module, std::string(address.resource)});
}

} // namespace

std::vector<Risk> findDroppedPreventDestroy(const PlanPair& plans) {
    std::vector<Risk> risks;
    const BlockSet left =
        plans.left->saved() != nullptr && plans.right->saved() != nullptr ? protectedBlocks(*plans.left) : BlockSet();
    if (left.empty()) {
        return risks;
    }
    const BlockSet right = protectedBlocks(*plans.right);
    for (const ResourceChange& entry : plans.right->changes()) {
        const bool wasProtected = isAmongBlocks(entry.address, left) || isAmongBlocks(entry.previousAddress(), left);
        if (wasProtected && entry.deposed.empty() && !entry.change.forgets() && !isAmongBlocks(entry.address, right)) {
            risks.push_back(
                {.kind = RiskKind::Protection, .event = Risk::Event::DropsPreventDestroy, .resource = &entry});
        }
    }
    return risks;
}

} // namespace plandiff
