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

inline std::size_t coreCount() {
    static const std::size_t count = std::max(std::thread::hardware_concurrency(), 1U);
    return count;
}

/// Calls `work` with each index below `count`, with no more threads than have `worthAThread` indexes each. The first
/// exception stops the rest.
template <typename Work>
void forEachInParallel(std::size_t count, const Work& work, std::size_t worthAThread = 1,
                       std::size_t mostThreads = coreCount()) {
    const std::size_t batch = (worthAThread + 7) / 8; // neighbours share cache lines
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        try {
            for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
                for (std::size_t index = first; index < std::min(first + batch, count); ++index) {
                    work(index);
                }
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min(count / worthAThread, mostThreads)) {
        helpers.push_back(startThread(drain));
    }
    drain();
    std::ranges::for_each(helpers, &std::future<void>::get);
}

/// What `make` gives for each of `inputs`, likewise.
template <typename Input, typename Make>
auto mapInParallel(const std::vector<Input>& inputs, const Make& make, std::size_t worthAThread = 1) {
    std::vector<decltype(make(inputs.front()))> results(inputs.size());
    forEachInParallel(inputs.size(), [&](std::size_t index) { results[index] = make(inputs[index]); }, worthAThread);
    return results;
}

/// Work that is done once, by the first thread that waits for it.
template <typename Work>
auto onDemand(Work work) {
    return std::async(std::launch::deferred, std::move(work)).share();
}

/// Gets ahead with such work, in the order given, on the cores that the caller leaves free. More threads than that
/// would only slow the caller down, and leave nothing to do while it works alone.
template <typename... Results>
std::future<void> startOnSpareCores(const std::shared_future<Results>&... works) {
    return startThread([waits = std::vector<std::function<void()>>{[works] { works.wait(); }...}] {
        forEachInParallel(waits.size(), [&](std::size_t i) { waits[i](); }, 1, coreCount() - 1);
    });
}

} // namespace plandiff
