// `likely-rename`: the same values under another address, with no `moved` block.
#include "core/base/text.h"
#include "core/callouts/detectors.h"
#include "core/callouts/rename_matching.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

namespace plandiff {
namespace {

std::string addressesOf(const std::vector<const ResourceChange*>& entries) {
    std::vector<std::string> addresses;
    addresses.reserve(entries.size());
    for (const ResourceChange* entry : entries) {
        addresses.emplace_back(entry->address);
    }
    return listed(addresses, 3);
}

/// `within` is the plan that both deletes and creates, if one does.
Callout likelyRename(const Evidence& evidence, const Rename& rename, std::optional<Side> within) {
    const std::string from = addressesOf(rename.from);
    const std::string to = addressesOf(rename.to);
    const char* values = rename.isEdited ? "nearly the same values" : "the same values";
    Callout callout{.kind = CalloutKind::LikelyRename, .address = std::string(rename.to.front()->address)};
    if (within) {
        callout.cells[*within] = fmt::format("destroys {} and creates its twin", from);
        callout.evidence = {
            fmt::format("The {} destroys {} and creates {} with {}.", evidence.nameOf(*within), from, to, values)};
    } else {
        callout.cells = {from, to};
        callout.evidence = {
            fmt::format("Only the left plan has {} and only the right has {}, with {}.", from, to, values)};
    }
    callout.cause = {"It was renamed, re-keyed or put into a module with no moved block."};
    const ResourceChange* moved =
        within ? evidence.plans[opposite(*within)]->changes().find(rename.to.front()->address) : nullptr;
    if (moved != nullptr && moved->previousAddress() == rename.from.front()->address) {
        callout.cure = {
            fmt::format("Use the configuration of the {}, which has the moved block.", planName(opposite(*within)))};
        callout.topic = "moved in the other plan";
    } else if (rename.isClear()) {
        callout.cure = {within ? "To keep what exists, add:" : "Wherever the old addresses were applied, add:"};
        callout.snippet = {"moved {", "  from = " + from, "  to   = " + to, "}"};
        callout.topic = within ? nameOf(*within) : "across";
        callout.renamed = {rename.from.front(), rename.to.front(), within};
    } else {
        callout.cure = {"Add a moved block for each. Several have these values, so a plan cannot say which is which."};
    }
    return callout;
}

void addCallouts(const Evidence& evidence, const std::vector<Rename>& renames, std::optional<Side> within,
                 std::map<std::string, std::size_t>& positions, CalloutList& callouts) {
    for (const Rename& rename : renames) {
        if (const auto [position, isNew] =
                positions.try_emplace(concat(addressesOf(rename.from), " ", addressesOf(rename.to)), callouts.size());
            isNew) {
            callouts.push_back(likelyRename(evidence, rename, within));
        } else if (within) {
            callouts[position->second].cells.right = callouts[position->second].cells.left;
        }
    }
}

bool isCandidate(const ResourceChange& entry) {
    return entry.deposed.empty() && entry.previousAddress().empty() && !entry.isData();
}

} // namespace

void findLikelyRenames(const Evidence& evidence, CalloutList& callouts) {
    std::map<std::string, std::size_t> positions;
    std::set<std::string_view> movedFrom;
    for (const Side side : evidence.sides()) {
        std::vector<Candidate> deleted;
        std::vector<Candidate> created;
        for (const ResourceChange& entry : evidence.plans[side]->changes()) {
            movedFrom.insert(entry.previousAddress());
            if (entry.change.action() == Action::Delete && isCandidate(entry)) {
                deleted.push_back({&entry, entry.change.before()});
            } else if (entry.change.action() == Action::Create && isCandidate(entry)) {
                created.push_back({&entry, entry.change.after()});
            }
        }
        addCallouts(evidence, findRenames(deleted, created), side, positions, callouts);
    }

    // Two environments may well have a like resource under other addresses.
    if (evidence.comparison.relation.kind == Relation::Kind::TwoStates) {
        return;
    }
    const auto alone = perSide([&](Side side) {
        std::vector<Candidate> candidates;
        auto shared = evidence.shared.begin();
        for (const ResourceChange& entry : evidence.plans[side]->changes()) {
            if (shared != evidence.shared.end() && (*shared)[side] == &entry) {
                ++shared;
            } else if (isCandidate(entry) && !movedFrom.contains(entry.address) && entry.change.after().isObject()) {
                candidates.push_back({&entry, entry.change.after()});
            }
        }
        return candidates;
    });
    // Matching goes by what the newer object knows, so the side with unknowns must play that part.
    const auto hasUnknowns = [](const Candidate& candidate) { return candidate.values.holdsUnknown(); };
    const bool leftIsNewer =
        std::ranges::count_if(alone.left, hasUnknowns) > std::ranges::count_if(alone.right, hasUnknowns);
    std::vector<Rename> across =
        leftIsNewer ? findRenames(alone.right, alone.left) : findRenames(alone.left, alone.right);
    for (Rename& rename : across) {
        if (leftIsNewer) {
            std::swap(rename.from, rename.to);
        }
    }
    addCallouts(evidence, across, std::nullopt, positions, callouts);
}

} // namespace plandiff
