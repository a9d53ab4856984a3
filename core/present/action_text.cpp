#include "core/present/action_text.h"

#include "core/base/unicode.h"
#include "core/compare/pairing.h"
#include "core/json/canonical.h"
#include "core/present/value_text.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostPathsNamed = 6; // about one line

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
    return found != known.end() ? std::string(found->second) : concat("of ", printable(reason));
}

std::string verbOf(const Change& change, bool withOrder) {
    const json::Value actions = change.actions();
    switch (change.action()) {
    case Action::NoOp:
        return "no change";
    case Action::Forget:
        return "forget (leaves the object, drops it from state)";
    case Action::Replace: {
        const bool createsFirst = change.createsFirst();
        if (change.forgets()) {
            return createsFirst ? "replace (create, then forget the old)" : "replace (forget the old, then create)";
        }
        return concat("replace", createsFirst ? " (create first)" : "",
                      !createsFirst && withOrder ? " (destroy first)" : "");
    }
    case Action::Other:
        if (actions.size() == 1 && actions.at(0).isString()) {
            return printable(actions.at(0).text());
        }
        return actions.exists() ? printable(json::canonical(actions)) : "no action";
    default:
        return std::string(nameOf(change.action()));
    }
}

std::string describe(const ResourceChange* entry, const Change& change, bool withOrder, const Masker& masker) {
    std::vector<std::string> parts;
    if (const std::string_view previous = entry != nullptr ? entry->previousAddress() : ""; !previous.empty()) {
        parts.push_back(concat("move from ", printable(previous)));
    }
    if (change.imports()) {
        parts.emplace_back("import");
    }
    if (parts.empty() || change.action() != Action::NoOp) {
        parts.push_back(verbOf(change, withOrder));
    }
    std::vector<std::string> reasons;
    const std::string_view reason = entry != nullptr ? entry->actionReason() : "";
    const std::vector<std::string> paths = entry != nullptr ? replacePaths(*entry, masker) : std::vector<std::string>();
    if (!reason.empty() && (paths.empty() || reason != "replace_because_cannot_update")) {
        reasons.push_back(reasonInWords(reason));
    }
    if (!paths.empty()) {
        reasons.push_back(listed(paths, mostPathsNamed) + " changed");
    }
    return concat(join(parts, " and "), reasons.empty() ? "" : ", because ", join(reasons, " and "));
}

} // namespace

std::vector<std::string> replacePaths(const ResourceChange& entry, const Masker& masker) {
    std::vector<std::string> paths;
    for (const Path& path : entry.change.replacePaths()) {
        paths.push_back(formatMaskedPath(masker.maskPath(entry.address, path)));
    }
    return paths;
}

ActionText describeActions(const PerSide<const ResourceChange*>& entries, const PerSide<Change>& changes,
                           const Masker& masker) {
    const bool withOrder = changes.left.action() == changes.right.action() && differ(each(changes, &Change::actions));
    const auto present = perSide([&](Side side) { return entries[side] != nullptr || changes[side].exists(); });
    const auto words = perSide([&](Side side) {
        return present[side] ? describe(entries[side], changes[side], withOrder, masker) : "not in this plan";
    });

    ActionText text;
    for (const Side side : bothSides) {
        text.cells[side].summary.text = words[side];
        if (present[side]) {
            text.cells[side].action = changes[side].action();
            text.cells[side].destroys = changes[side].destroys();
        }
    }
    if (!present.left || !present.right) {
        const Side only = present.left ? Side::Left : Side::Right;
        text.note = fmt::format("only in the {} plan: {}", nameOf(only), words[only]);
    } else {
        // A reason that both share is given once.
        const std::size_t reason = words.left.find(", because ");
        const bool shared = reason != std::string::npos && words.right.ends_with(words.left.substr(reason));
        text.note =
            words.left == words.right
                ? concat("in both: ", words.left)
                : fmt::format("was {}, now {}", words.left.substr(0, shared ? reason : std::string::npos), words.right);
    }
    return text;
}

} // namespace plandiff
