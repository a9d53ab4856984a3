#include "core/callouts/rename_matching.h"

#include "core/base/per_side.h"
#include "core/base/text.h"
#include "core/knowledge/knowledge.h"
#include "core/plan/address.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace plandiff {
namespace {

// Every old object is hashed once for each set of known attributes that new objects of its type have. A type has
// about as many such sets as blocks.
constexpr std::size_t mostKeySets = 32;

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

std::vector<Rename> matchEqualValues(const std::vector<Candidate>& olds, const std::vector<Candidate>& news) {
    std::map<std::string_view, std::vector<Candidate>> oldsByType;
    for (const Candidate& old : olds) {
        oldsByType[old.kind].push_back(old);
    }
    std::map<std::string_view, std::map<KeySet, std::vector<Candidate>>> newsByType;
    for (const Candidate& fresh : news) {
        if (!oldsByType.contains(fresh.kind)) {
            continue;
        }
        KeySet places;
        collectKnown(fresh.values, {}, places);
        auto& keySets = newsByType[fresh.kind];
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

/// What an instance shares with its siblings: its modules and its key, as in `module.svc["orders"]` or `[0]`.
std::string familyOf(const ResourceChange& entry) {
    const Address address = parseAddress(entry.address).value_or(Address());
    return concat(address.module, "[", address.key, "]");
}

/// What the object is called, by all that names it.
std::string namesOf(const Candidate& candidate) {
    const KnownPlace known = KnownPlace::ofResource(candidate.entry->type());
    std::string names;
    for (const KeyPath& path : known.namingPaths()) {
        PlanValue name = candidate.values;
        for (const std::string_view key : path) {
            name = (name.isArray() ? name.element(0) : name).member(key);
        }
        names += name.value().text();
    }
    return names;
}

/// The same names, and at most a quarter of the other known values edited.
bool isEditedTwin(const PlanValue& old, const PlanValue& fresh, const KnownPlace& resource) {
    std::size_t known = 0;
    std::size_t edited = 0;
    for (const std::string_view key : fresh.keys()) {
        const bool differs = !looksAlike(old.member(key), fresh.member(key));
        if (differs && resource.member(key).is(Role::Names)) {
            return false;
        }
        edited += differs ? 1 : 0;
        known += differs || !(fresh.member(key).isUnknown() || fresh.member(key).isEmpty()) ? 1 : 0;
    }
    return edited <= std::max<std::size_t>(1, known / 4) && (edited < known || known == 0);
}

class LeftoverMatcher {
public:
    LeftoverMatcher(const std::vector<Candidate>& olds, const std::vector<Candidate>& news, std::vector<Rename>& clear)
        : m_olds(olds), m_news(news), m_clear(clear) {
        for (const Rename& rename : clear) {
            take(*rename.from.front(), *rename.to.front());
        }
    }

    void matchByName() { matchBy(namesOf, namesOf); }

    void matchBySiblings() {
        const auto newFamilyOf = [this](const Candidate& old) {
            const auto found = m_families.find(familyOf(*old.entry));
            return found != m_families.end() && found->second.size() == 1 ? *found->second.begin() : std::string();
        };
        matchBy(newFamilyOf, [](const Candidate& fresh) { return familyOf(*fresh.entry); });
    }

    bool isTaken(const ResourceChange* entry) const { return m_taken.contains(entry); }

private:
    using KeyOf = std::function<std::string(const Candidate&)>;

    /// Pairs those of one type that are alone with their key on both sides.
    void matchBy(const KeyOf& oldKey, const KeyOf& newKey) {
        std::map<std::pair<std::string_view, std::string>, PerSide<std::vector<const Candidate*>>> groups;
        for (const Side side : bothSides) {
            for (const Candidate& candidate : side == Side::Left ? m_olds : m_news) {
                if (std::string key = isTaken(candidate.entry) ? "" : (side == Side::Left ? oldKey : newKey)(candidate);
                    !key.empty()) {
                    groups[{candidate.kind, std::move(key)}][side].push_back(&candidate);
                }
            }
        }
        for (const auto& [key, group] : groups) {
            if (group.left.size() == 1 && group.right.size() == 1 &&
                isEditedTwin(group.left.front()->values, group.right.front()->values,
                             KnownPlace::ofResource(group.right.front()->entry->type()))) {
                const Candidate& old = *group.left.front();
                const Candidate& fresh = *group.right.front();
                m_clear.push_back({{old.entry}, {fresh.entry}, !looksAlike(old.values, fresh.values)});
                take(*old.entry, *fresh.entry);
            }
        }
    }

    void take(const ResourceChange& old, const ResourceChange& fresh) {
        m_taken.insert({&old, &fresh});
        // Resources of the root module with no key are no family.
        if (const std::string from = familyOf(old), to = familyOf(fresh); from != "[]" || to != "[]") {
            m_families[from].insert(to);
        }
    }

    const std::vector<Candidate>& m_olds;
    const std::vector<Candidate>& m_news;
    std::vector<Rename>& m_clear;
    std::unordered_set<const ResourceChange*> m_taken;
    std::map<std::string, std::set<std::string>> m_families; ///< what each old one became
};

} // namespace

std::vector<Rename> findRenames(const std::vector<Candidate>& olds, const std::vector<Candidate>& news) {
    if (olds.empty() || news.empty()) {
        return {};
    }
    std::vector<Rename> equal = matchEqualValues(olds, news);
    std::unordered_map<const ResourceChange*, std::size_t> uses;
    for (const Rename& rename : equal) {
        for (const ResourceChange* old : rename.from) {
            ++uses[old];
        }
    }
    const auto unclear = std::ranges::stable_partition(
        equal, [&](const Rename& rename) { return rename.isClear() && uses[rename.from.front()] == 1; });
    std::vector<Rename> renames(equal.begin(), unclear.begin());
    LeftoverMatcher matcher(olds, news, renames);
    matcher.matchByName();
    matcher.matchBySiblings();
    std::ranges::sort(renames, {}, [](const Rename& rename) { return rename.from.front()->address; });

    // What several new objects match is one doubt, and not several.
    std::unordered_map<const ResourceChange*, std::size_t> doubts;
    for (Rename& rename : unclear) {
        for (std::vector<const ResourceChange*>* entries : {&rename.from, &rename.to}) {
            std::erase_if(*entries, [&](const ResourceChange* entry) { return matcher.isTaken(entry); });
        }
        if (rename.from.empty() || rename.to.empty()) {
            continue;
        }
        if (const auto [doubt, isNew] = doubts.try_emplace(rename.from.front(), renames.size()); isNew) {
            renames.push_back(std::move(rename));
        } else {
            std::ranges::copy(rename.to, std::back_inserter(renames[doubt->second].to));
        }
    }
    return renames;
}

} // namespace plandiff
