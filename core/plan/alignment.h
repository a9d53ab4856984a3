// Pairs the elements of two arrays: equal ones first, then by name, then by likeness.
#pragma once

#include "core/knowledge/knowledge.h"
#include "core/plan/plan_value.h"

#include <optional>
#include <span>

namespace plandiff {

struct ElementPair {
    std::optional<std::size_t> first;
    std::optional<std::size_t> second;
    bool equal = false;
};

struct Alignment {
    std::vector<ElementPair> pairs; ///< every element once, in reading order
    bool coarse = false;            ///< over budget: some edited elements were left unpaired
};

/// `place` says what names an element.
Alignment align(std::span<const PlanValue> first, std::span<const PlanValue> second,
                const KnownPlace& place = KnownPlace::ofAnyValue());

/// Whether the elements that both arrays hold come in another order.
bool isReordered(std::span<const PlanValue> first, std::span<const PlanValue> second);

} // namespace plandiff
