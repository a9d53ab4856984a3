// Freeing a large comparison takes longer than a frame, so it never happens on the GUI thread.
#pragma once

#include <functional>
#include <future>
#include <memory>

namespace plandiff::ui {

bool hasFinished(const std::future<void>& thread);

/// On the GUI thread, hands `release` to another one. Elsewhere, calls it.
void releaseOffGuiThread(const std::function<void()>& release);

template <typename T>
std::shared_ptr<const T> sharedAndReleasedOffGuiThread(T value) {
    return {new T(std::move(value)), [](const T* held) { releaseOffGuiThread([held] { delete held; }); }};
}

} // namespace plandiff::ui
