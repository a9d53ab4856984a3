// `likely-rename`: the same values under another address, with no `moved` block.
#include "core/base/text.h"
#include "core/callouts/detectors.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

namespace plandiff {
namespace {

// Every old object is hashed once for each set of known attributes that new objects of its type have.
constexpr std::size_t mostKeySets = 32;

struct Candidate {
    const ResourceChange* entry;
    PlanValue values;
};

struct Rename {
    std::vector<const ResourceChange*> from;
    std::vector<const ResourceChange*> to;
};

using KeySet = std::set<Path>;

/// The places of the scalars that say something, down to a depth where most names are found.
void collectKnown(const PlanValue& item, const Path& path, KeySet& places) {
    constexpr std::size_t mostDepth = 3; // as in metadata[0].name
    if (!item.value().text().empty() && item.value().text() != "0") {
        places.insert(path);
    } else if (path.size() < mostDepth) {
        for (const std::string_view key : item.keys()) {
            collectKnown(item.member(key), withStep(path, std::string(key)), places);
        }
        if (item.isArray()) {
            collectKnown(item.element(0), withStep(path, std::size_t{0}), places);
        }
    }
}

std::uint64_t signature(const PlanValue& values, const KeySet& places) {
    std::uint64_t hash = 0;
    for (const Path& path : places) {
        PlanValue item = values;
        for (const PathStep& step : path) {
            const auto* key = std::get_if<std::string>(&step);
            item = key != nullptr ? item.member(*key) : item.element(0);
        }
        hash = mixHash(hash, item.hash());
    }
    return hash;
}

void matchAlike(const std::vector<Candidate>& olds, const KeySet& places, const std::vector<Candidate>& news,
                std::vector<Rename>& renames) {
    std::unordered_map<std::uint64_t, std::size_t> positions;
    std::vector<std::pair<PlanValue, Rename>> groups;
    for (const Candidate& fresh : news) {
        const auto [position, isNew] = positions.try_emplace(signature(fresh.values, places), groups.size());
        if (isNew) {
            groups.emplace_back(fresh.values, Rename());
        }
        if (auto& [values, rename] = groups[position->second]; looksAlike(values, fresh.values)) {
            rename.to.push_back(fresh.entry);
        }
    }
    for (const Candidate& old : olds) {
        if (const auto position = positions.find(signature(old.values, places));
            position != positions.end() && looksAlike(old.values, groups[position->second].first)) {
            groups[position->second].second.from.push_back(old.entry);
        }
    }
    for (auto& [values, rename] : groups) {
        if (!rename.from.empty()) {
            renames.push_back(std::move(rename));
        }
    }
}

std::vector<Rename> findRenames(const std::vector<Candidate>& olds, const std::vector<Candidate>& news) {
    std::map<std::string_view, std::vector<Candidate>> oldsByType;
    for (const Candidate& old : olds) {
        oldsByType[old.entry->type()].push_back(old);
    }
    std::map<std::string_view, std::map<KeySet, std::vector<Candidate>>> newsByType;
    for (const Candidate& fresh : news) {
        if (!oldsByType.contains(fresh.entry->type())) {
            continue;
        }
        KeySet places;
        collectKnown(fresh.values, {}, places);
        auto& keySets = newsByType[fresh.entry->type()];
        if (!places.empty() && (keySets.size() < mostKeySets || keySets.contains(places))) {
            keySets[std::move(places)].push_back(fresh);
        }
    }
    std::vector<Rename> renames;
    for (const auto& [type, keySets] : newsByType) {
        for (const auto& [places, alike] : keySets) {
            matchAlike(oldsByType[type], places, alike, renames);
        }
    }
    return renames;
}

std::string addressesOf(const std::vector<const ResourceChange*>& entries) {
    std::vector<std::string> addresses;
    addresses.reserve(entries.size());
    for (const ResourceChange* entry : entries) {
        addresses.emplace_back(entry->address);
    }
    return listed(addresses, 3);
}

/// `within` is the plan that both deletes and creates, if one does.
void addCallouts(const PlanPair& plans, const std::vector<Rename>& renames, std::optional<Side> within,
                 std::map<std::string, std::size_t>& positions, CalloutList& callouts) {
    std::unordered_map<const ResourceChange*, std::size_t> uses;
    for (const Rename& rename : renames) {
        for (const ResourceChange* old : rename.from) {
            ++uses[old];
        }
    }
    for (const Rename& rename : renames) {
        const std::string from = addressesOf(rename.from);
        const std::string to = addressesOf(rename.to);
        if (const auto [position, isNew] = positions.try_emplace(concat(from, " ", to), callouts.size()); !isNew) {
            PerSide<std::string>& cells = callouts[position->second].cells;
            cells.right = within ? cells.left : cells.right;
            continue;
        }
        Callout callout{.kind = CalloutKind::LikelyRename, .address = std::string(rename.to.front()->address)};
        if (within) {
            callout.cells[*within] = fmt::format("destroys {} and creates its twin", from);
            callout.evidence = {
                fmt::format("The {} destroys {} and creates {} with the same values.", planName(*within), from, to)};
        } else {
            callout.cells = {from, to};
            callout.evidence = {fmt::format(
                "Only the left plan has {}, only the right has {}, and their values are the same.", from, to)};
        }
        callout.cause = {"The resource was renamed, re-keyed or put into a module with no moved block."};
        const ResourceChange* moved =
            within ? plans[opposite(*within)]->changes().find(rename.to.front()->address) : nullptr;
        if (moved != nullptr && moved->previousAddress() == rename.from.front()->address) {
            callout.cure = {fmt::format("Use the configuration of the {}, which has the moved block.",
                                        planName(opposite(*within)))};
            callout.topic = "moved in the other plan";
        } else if (rename.from.size() == 1 && rename.to.size() == 1 && uses[rename.from.front()] == 1) {
            callout.cure = {within ? "To keep the object, add:" : "Wherever the old address was applied, add:"};
            callout.snippet = {"moved {", "  from = " + from, "  to   = " + to, "}"};
        } else {
            callout.cure = {
                "Add a moved block for each. Several have these values, so the plans cannot say which is which."};
        }
        callouts.push_back(std::move(callout));
    }
}

bool isCandidate(const ResourceChange& entry) {
    return entry.deposed.empty() && entry.previousAddress().empty() && !entry.isData();
}

} // namespace

void findLikelyRenames(const Evidence& evidence, CalloutList& callouts) {
    std::map<std::string, std::size_t> positions;
    std::set<std::string_view> movedFrom;
    for (const Side side : bothSides) {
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
        addCallouts(evidence.plans, findRenames(deleted, created), side, positions, callouts);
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
    addCallouts(evidence.plans, across, std::nullopt, positions, callouts);
}

} // namespace plandiff
