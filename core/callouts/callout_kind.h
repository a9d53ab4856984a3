#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace plandiff {

enum class CalloutKind : std::uint8_t {
    FlipFlop,
    Revert,
    SetChurn,
    PerpetualDiff,
    DroppedKey,
    ProviderRebind,
    LikelyRename,
    PartialPlan,
    IndexShift

};

/// As the JSON report has it: "flip-flop".
constexpr std::string_view nameOf(CalloutKind kind) {
    constexpr std::array<std::string_view, 9> names{"flip-flop",      "revert",       "set-churn",
                                                    "perpetual-diff", "dropped-key",  "provider-rebind",
                                                    "likely-rename",  "partial-plan", "index-shift"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace plandiff
