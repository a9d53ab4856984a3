// The two axes of a comparison: `left` and `right` name the plans, `before` and `after` lie within one plan.
#pragma once

#include <array>
#include <functional>
#include <string_view>

namespace plandiff {

enum class Side { Left, Right };

inline constexpr std::array bothSides{Side::Left, Side::Right};

constexpr Side opposite(Side side) {
    return side == Side::Left ? Side::Right : Side::Left;
}

constexpr std::string_view nameOf(Side side) {
    return side == Side::Left ? "left" : "right";
}

template <typename T>
struct PerSide {
    T left{};
    T right{};

    T& operator[](Side side) { return side == Side::Left ? left : right; }
    const T& operator[](Side side) const { return side == Side::Left ? left : right; }
    bool operator==(const PerSide&) const = default;
};

/// Calls `make` with each side, left first.
template <typename Make>
auto perSide(const Make& make) -> PerSide<decltype(make(Side::Left))> {
    return {make(Side::Left), make(Side::Right)};
}

/// What `get`, a function or a member, gives for each side's value.
template <typename T, typename Get>
auto each(const PerSide<T>& values, const Get& get) {
    return perSide([&](Side side) { return std::invoke(get, values[side]); });
}

template <typename Holds>
bool onEitherSide(const Holds& holds) {
    return holds(Side::Left) || holds(Side::Right);
}

} // namespace plandiff
