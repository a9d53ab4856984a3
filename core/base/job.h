// Progress and cancellation for work that may run off the GUI thread.
#pragma once

#include <exception>
#include <functional>
#include <string_view>

namespace plandiff {

struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

/// Both callbacks are optional, and may be called from several threads at once.
struct Job {
    std::function<bool()> isCancelled;
    std::function<void(std::string_view stage)> onStage;

    void throwIfCancelled() const {
        if (isCancelled && isCancelled()) {
            throw Cancelled();
        }
    }

    void begin(std::string_view stage) const {
        throwIfCancelled();
        if (onStage) {
            onStage(stage);
        }
    }
};

} // namespace plandiff
