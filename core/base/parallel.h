// Runs pieces of work at once.
#pragma once

#include "core/base/per_side.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <thread>
#include <utility>
#include <vector>

namespace plandiff {

/// Runs `work`, which must not throw, with the 8 MB of stack that the deepest values need. Threads on macOS get half
/// a megabyte. Defined in platform/native.
void runWithFullStack(const std::function<void()>& work);

/// `std::async`, with a full stack.
template <typename Work>
auto startThread(Work work, std::launch policy = std::launch::async | std::launch::deferred) {
    return std::async(policy, [own = std::move(work)]() mutable {
        std::packaged_task<decltype(own())()> task(std::ref(own));
        auto result = task.get_future();
        runWithFullStack(std::ref(task));
        return result.get();
    });
}

/// Both results. If both throw, the first one's exception wins. Where no thread can be had, they run in turn.
template <typename First, typename Second>
auto inParallel(const First& first, const Second& second) {
    auto pending = startThread(second);
    auto result = first();
    return std::pair{std::move(result), pending.get()};
}

template <typename Make>
auto perSideInParallel(const Make& make) -> PerSide<decltype(make(Side::Left))> {
    auto [left, right] = inParallel([&] { return make(Side::Left); }, [&] { return make(Side::Right); });
    return {std::move(left), std::move(right)};
}

/// Calls `work` with each index below `count`, on every core. The first exception stops the rest.
template <typename Work>
void forEachInParallel(std::size_t count, const Work& work) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                work(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(std::thread::hardware_concurrency(), count)) {
        helpers.push_back(startThread(drain));
    }
    drain();
    std::ranges::for_each(helpers, &std::future<void>::get);
}

/// Calls `work` with each index below `count`: the two halves at once, if there are at least `worthAThread`.
template <typename Work>
void forEachInHalves(std::size_t count, std::size_t worthAThread, const Work& work) {
    const auto run = [&](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) {
            work(index);
        }
        return true;
    };
    if (count < worthAThread) {
        run(0, count);
    } else {
        inParallel([&] { return run(count / 2, count); }, [&] { return run(0, count / 2); });
    }
}

/// What `make` gives for each of `inputs`, likewise.
template <typename Input, typename Make>
auto mapInParallel(const std::vector<Input>& inputs, const Make& make, std::size_t worthAThread = 2) {
    std::vector<decltype(make(inputs.front()))> results(inputs.size());
    forEachInHalves(inputs.size(), worthAThread, [&](std::size_t index) { results[index] = make(inputs[index]); });
    return results;
}

} // namespace plandiff
