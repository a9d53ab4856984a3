// `likely-rename`: the same values under another address, with no `moved` block.
#include "core/base/text.h"
#include "core/callouts/evidence.h"
#include "core/callouts/rename_blocks.h"

#include <algorithm>
#include <map>
#include <set>

namespace plandiff {
namespace {

std::vector<std::string> addressesOf(const std::vector<const ResourceChange*>& entries) {
    std::vector<std::string> addresses(entries.size());
    std::ranges::transform(entries, addresses.begin(), &ResourceChange::address);
    return addresses;
}

/// `kubernetes_service` for `kubernetes_service_v1`.
std::string_view withoutVersion(std::string_view type) {
    const std::size_t suffix = type.rfind("_v");
    const bool isVersion = suffix != std::string_view::npos && suffix + 2 < type.size() && isDigit(type[suffix + 2]) &&
                           type.find('_', suffix + 1) == std::string_view::npos;
    return isVersion ? type.substr(0, suffix) : type;
}

Candidate candidateOf(const ResourceChange& entry, const PlanValue& values) {
    return {&entry, values, withoutVersion(entry.type())};
}

/// `within` is the plan that both deletes and creates, if one does.
Callout likelyRename(const Evidence& evidence, const Rename& rename, std::optional<Side> within,
                     const RenameBlocks& blocks) {
    const ResourceChange& from = *rename.from.front();
    const ResourceChange& to = *rename.to.front();
    const ResourceChange* moved = within ? evidence.plans[opposite(*within)]->changes().find(to.address) : nullptr;
    const bool isMoved = moved != nullptr && moved->previousAddress() == from.address;
    Callout callout{.kind = CalloutKind::LikelyRename,
                    .address = std::string(to.address),
                    .facts = ObjectIsRenamed{addressesOf(rename.from), addressesOf(rename.to), within, rename.isEdited,
                                             from.type() != to.type(), isMoved},
                    .isIn = {within != Side::Right, within != Side::Left}};
    if (isMoved) {
        callout.topic = "moved in the other plan";
    } else if (rename.isClear()) {
        callout.blocks = blocks.of(from, to);
        callout.topic = concat(within ? nameOf(*within) : "across", from.type() != to.type() ? " types" : "");
        callout.renamed = {&from, &to, within};
    }
    return callout;
}

using RenamePositions = std::map<std::pair<std::string_view, std::string_view>, std::size_t>;

void addRenames(const Evidence& evidence, const std::vector<Rename>& renames, std::optional<Side> within,
                RenamePositions& positions, CalloutList& callouts) {
    const RenameBlocks blocks(renames, *evidence.plans[within.value_or(Side::Right)]);
    for (const Rename& rename : renames) {
        const auto [position, isNew] =
            positions.try_emplace({rename.from.front()->address, rename.to.front()->address}, callouts.size());
        if (isNew) {
            callouts.push_back(likelyRename(evidence, rename, within, blocks));
        } else if (within) {
            callouts[position->second].isIn[*within] = true;
        }
    }
}

bool isCandidate(const ResourceChange& entry) {
    return entry.deposed.empty() && entry.previousAddress().empty() && !entry.isData();
}

} // namespace

void findLikelyRenames(const Evidence& evidence, CalloutList& callouts) {
    RenamePositions positions;
    std::set<std::string_view> movedFrom;
    for (const Side side : evidence.sides()) {
        std::vector<Candidate> deleted;
        std::vector<Candidate> created;
        for (const ResourceChange& entry : evidence.plans[side]->changes()) {
            movedFrom.insert(entry.previousAddress());
            if (entry.change.action() == Action::Delete && isCandidate(entry)) {
                deleted.push_back(candidateOf(entry, entry.change.before()));
            } else if (entry.change.action() == Action::Create && isCandidate(entry)) {
                created.push_back(candidateOf(entry, entry.change.after()));
            }
        }
        addRenames(evidence, findRenames(deleted, created), side, positions, callouts);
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
                candidates.push_back(candidateOf(entry, entry.change.after()));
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
    addRenames(evidence, across, std::nullopt, positions, callouts);
}

} // namespace plandiff
