// What a plan does to a resource or an output, in words.
#include "core/wording/wording.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

std::string reasonInWords(std::string_view reason) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 16> known{{
        {"replace_because_tainted", "it is tainted"},
        {"replace_because_cannot_update", "it cannot be updated in place"},
        {"replace_by_request", "-replace asked for it"},
        {"replace_by_triggers", "replace_triggered_by fired"},
        {"delete_because_no_resource_config", "it is not in the configuration"},
        {"delete_because_wrong_repetition", "its block switched between count, for_each and neither"},
        {"delete_because_count_index", "its index is beyond count"},
        {"delete_because_each_key", "its key is not in for_each"},
        {"delete_because_no_module", "its module instance is not in the configuration"},
        {"delete_because_no_move_target", "it was moved to an address that is not in the configuration"},
        {"delete_because_enabled_false", "it is not enabled"},
        {"read_because_config_unknown", "its arguments are not known yet"},
        {"read_because_dependency_pending", "something that it depends on is changing"},
        {"read_because_check_nested", "it is inside a check"},
        {"forgot_because_lifecycle_destroy_in_state", "its state says not to destroy it"},
        {"forgot_because_lifecycle_destroy_in_config", "its lifecycle says not to destroy it"},
    }};
    const auto* found = std::ranges::find(known, reason, &std::pair<std::string_view, std::string_view>::first);
    return found != known.end() ? std::string(found->second) : concat("of ", reason);
}

std::string verbOf(const Cell& cell, bool withOrder) {
    const Deed& deed = *cell.deed;
    switch (*cell.action) {
    case Action::NoOp:
        return "no change";
    case Action::Forget:
        return "forget (leaves the object, drops it from state)";
    case Action::Replace:
        if (deed.forgets) {
            return deed.createsFirst ? "replace (create, then forget the old)"
                                     : "replace (forget the old, then create)";
        }
        return concat("replace", deed.createsFirst ? " (create first)" : (withOrder ? " (destroy first)" : ""));
    case Action::Other:
        return deed.otherActions.empty() ? "no action" : deed.otherActions;
    default:
        return std::string(nameOf(*cell.action));
    }
}

std::string reasonsOf(const Deed& deed) {
    constexpr std::size_t mostPathsNamed = 6; // about one line
    std::vector<std::string> reasons;
    const bool namesPaths = !deed.forcedBy.empty() || !deed.forcedByUnknown.empty();
    if (!deed.reason.empty() && (!namesPaths || deed.reason != "replace_because_cannot_update")) {
        reasons.push_back(reasonInWords(deed.reason));
    }
    if (!deed.forcedBy.empty()) {
        // Paths that are cut at a hidden key can read the same. And the many paths of one list would crowd out the
        // rest.
        const bool arePathsTelling =
            deed.forcedBy.size() <= mostPathsNamed && std::ranges::adjacent_find(deed.forcedBy) == deed.forcedBy.end();
        reasons.push_back(listed(arePathsTelling ? deed.forcedBy : deed.forcingAttributes, mostPathsNamed) +
                          " changed");
    }
    if (!deed.forcedByUnknown.empty()) {
        reasons.push_back(concat(listed(deed.forcedByUnknown, mostPathsNamed),
                                 deed.forcedByUnknown.size() == 1 ? " is" : " are", " unknown until apply"));
    }
    return reasons.empty() ? "" : ", because " + join(reasons, " and ");
}

} // namespace

std::string actionInWords(const Row& row, Side side) {
    const Cell& cell = row.cells[side];
    const Cell& other = row.cells[opposite(side)];
    if (!cell.action) {
        return says(row, Say::OnlyIn) ? "not in this plan" : "";
    }
    if (row.fold == Fold::Renamed && cell.action == Action::Replace && !other.destroys) {
        return "destroy and create";
    }
    const Deed& deed = *cell.deed;
    std::vector<std::string> parts;
    if (!deed.movedFrom.empty()) {
        const bool isInLabel = row.fold == Fold::Renamed;
        parts.push_back(isInLabel ? "move"
                                  : (deed.movedTo.empty() ? "move from " + deed.movedFrom : "move to " + deed.movedTo));
    }
    if (deed.imports) {
        parts.emplace_back("import");
    }
    if (parts.empty() || cell.action != Action::NoOp) {
        parts.push_back(verbOf(cell, other.action == cell.action && other.deed->createsFirst));
    }
    return join(parts, " and ") + reasonsOf(deed);
}

std::string actionsOf(const Row& row) {
    if (!showsActions(row) || row.topic == Topic::Drift) {
        return {};
    }
    const auto words = perSide([&](Side side) { return actionInWords(row, side); });
    if (!row.cells.left.action || !row.cells.right.action) {
        const Side side = row.cells.left.action ? Side::Left : Side::Right;
        return words[side] + (says(row, Say::OnlyIn) ? fmt::format(" (only in the {} plan)", nameOf(side)) : "");
    }
    return words.left == words.right ? words.right + " (in both)" : concat(words.left, " │ ", words.right);
}

std::string actionsInWords(const ActionCounts& counts) {
    std::vector<std::string> parts;
    for (const Action action : allActions) {
        const std::size_t opened = action == Action::Other ? counts.opened : 0;
        if (const std::size_t count = counts[action] - opened; count > 0) {
            const std::string_view noun =
                action == Action::Replace ? "replacement" : (action == Action::Other ? "other action" : nameOf(action));
            parts.push_back(action == Action::NoOp ? grouped(count) + " untouched" : counted(count, noun));
        }
        if (opened > 0) {
            parts.push_back(counted(opened, "ephemeral resource") + " opened");
        }
    }
    return join(parts, ", ");
}

} // namespace plandiff
