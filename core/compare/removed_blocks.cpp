#include "core/compare/removed_blocks.h"

#include "core/base/text.h"
#include "core/plan/traversal.h"

namespace plandiff {

std::map<std::string, const SourceItem*> provisionersOfRemoved(const Plan& plan) {
    std::map<std::string, const SourceItem*> provisioners;
    if (plan.saved() == nullptr) {
        return provisioners;
    }
    for (const SymbolModule& module : plan.references().modules()) {
        // One symbol stands for all such blocks of a module, and the items of one block share a variant.
        const Symbol* removed = module.find(Symbol::Kind::Other, "removed");
        if (removed == nullptr || removed->part("provisioner") == nullptr || removed->part("from") == nullptr) {
            continue;
        }
        std::map<std::string_view, const SourceItem*> byVariant;
        for (const SourceItem* provisioner : removed->part("provisioner")->sources) {
            byVariant.emplace(provisioner->variant, provisioner);
        }
        for (const SourceItem* from : removed->part("from")->sources) {
            const auto provisioner = byVariant.find(from->variant);
            const std::vector<Traversal> named = traversalsIn(*from);
            if (provisioner != byVariant.end() && !named.empty()) {
                std::vector<std::string> names;
                for (const Traversal::Step& step : named.front().steps) {
                    names.emplace_back(step.text);
                }
                provisioners.emplace(concat(module.prefix, join(names, ".")), provisioner->second);
            }
        }
    }
    return provisioners;
}

} // namespace plandiff
