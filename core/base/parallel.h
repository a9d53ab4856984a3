// Runs two pieces of work at once.
#pragma once

#include "core/base/per_side.h"

#include <future>
#include <utility>
#include <vector>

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

/// What `make` gives for each of `inputs`, the two halves at once.
template <typename Input, typename Make>
auto mapInParallel(const std::vector<Input>& inputs, const Make& make) {
    std::vector<decltype(make(inputs.front()))> results(inputs.size());
    const auto fill = [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            results[i] = make(inputs[i]);
        }
        return true;
    };
    const std::size_t half = inputs.size() / 2;
    inParallel([&] { return fill(half, inputs.size()); }, [&] { return fill(0, half); });
    return results;
}

} // namespace plandiff
