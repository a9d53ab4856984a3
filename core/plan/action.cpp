#include "core/plan/action.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace plandiff {

std::string_view nameOf(Action action) {
    constexpr std::array<std::string_view, allActions.size()> names{"create", "update", "replace", "delete",
                                                                    "forget", "read",   "other",   "no-op"};
    return names.at(static_cast<std::size_t>(action));
}

std::string_view symbolOf(Action action) {
    constexpr std::array<std::string_view, allActions.size()> symbols{"+", "~", "±", "-", ".", "≤", "?", "="};
    return symbols.at(static_cast<std::size_t>(action));
}

ActionCounts& ActionCounts::operator+=(const ActionCounts& more) {
    std::ranges::for_each(allActions, [&](Action action) { (*this)[action] += more[action]; });
    opened += more.opened;
    relocated += more.relocated;
    return *this;
}

std::string ActionCounts::inWords() const {
    std::vector<std::string> parts;
    for (const Action action : allActions) {
        const std::size_t count = (*this)[action] - (action == Action::Other ? std::min(opened, (*this)[action]) : 0);
        if (count > 0) {
            parts.push_back(concat(grouped(count), " ", nameOf(action)));
        }
    }
    if (opened > 0) {
        parts.push_back(counted(opened, "ephemeral resource") + " opened");
    }
    return parts.empty() ? "no resource changes" : join(parts, ", ");
}

} // namespace plandiff
