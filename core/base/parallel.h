// Runs two pieces of work at once.
#pragma once

#include "core/base/per_side.h"

#include <future>
#include <utility>

namespace plandiff {

/// Both results. If both throw, the first one's exception wins. Where no thread can be had, they run in turn.
template <typename First, typename Second>
auto inParallel(const First& first, const Second& second) {
    auto pending = std::async(std::launch::async | std::launch::deferred, second);
    auto result = first();
    return std::pair{std::move(result), pending.get()};
}

template <typename Make>
auto perSideInParallel(const Make& make) -> PerSide<decltype(make(Side::Left))> {
    auto [left, right] = inParallel([&] { return make(Side::Left); }, [&] { return make(Side::Right); });
    return {std::move(left), std::move(right)};
}

} // namespace plandiff
