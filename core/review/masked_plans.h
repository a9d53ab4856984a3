// What rows need in order to load or reveal more of themselves later.
#pragma once

#include "core/fingerprint/normalized_plan.h"
#include "core/secrets/masker.h"

namespace plandiff {

struct MaskedPlans {
    MaskedPlans(PerSide<PlanPtr> loaded, SchemaPtr providerSchema, const MaskOptions& options = {})
        : owners(std::move(loaded)), schema(std::move(providerSchema)),
          plans{&owners.left->plan(), &owners.right->plan()},
          masker(plans.left == plans.right ? std::vector{plans.right} : std::vector{plans.left, plans.right},
                 schema.get(), options) {}

    PerSide<PlanPtr> owners;
    SchemaPtr schema;
    PlanPair plans;
    Masker masker;
    std::vector<std::shared_ptr<const void>> keptAlive; ///< what else the masker or the rows borrow

    bool isOfOnePlan = false; ///< which then stands on both sides
};

using MaskedPlansPtr = std::shared_ptr<const MaskedPlans>;

} // namespace plandiff
