#pragma once

#include <string_view>

namespace plandiff {

enum class Verdict { Identical, OrderOnly, ContextDiffers, ChangesDiffer };

constexpr std::string_view nameOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Identical:
        return "identical";
    case Verdict::OrderOnly:
        return "order-only";
    case Verdict::ContextDiffers:
        return "context-differs";
    case Verdict::ChangesDiffer:
        break;
    }
    return "changes-differ";
}

constexpr bool differs(Verdict verdict) {
    return verdict == Verdict::ContextDiffers || verdict == Verdict::ChangesDiffer;
}

} // namespace plandiff
