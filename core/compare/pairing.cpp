#include "core/compare/pairing.h"

#include "core/base/text.h"
#include "core/plan/entries.h"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace plandiff {
namespace {

using Candidates = PerSide<std::vector<json::Value>>;

void cancelEqual(Candidates& group) {
    std::unordered_multimap<std::uint64_t, json::Value*> waiting;
    for (json::Value& entry : group.left) {
        waiting.emplace(json::hashOf(entry), &entry);
    }
    for (json::Value& entry : group.right) {
        if (const auto found = waiting.find(json::hashOf(entry));
            found != waiting.end() && json::equal(*found->second, entry)) {
            *found->second = entry = {};
            waiting.erase(found);
        }
    }
    for (const Side side : bothSides) {
        std::erase_if(group[side], [](json::Value entry) { return !entry.exists(); });
    }
}

struct KeyedPair {
    std::string key;
    ValuePair entries;
};

/// Most lists are sorted by the key, so walking them in step cancels nearly everything without making one. What is left
/// comes sorted.
std::vector<KeyedPair> differingInStep(const ValuePair& lists, const KeyOf& keyOf) {
    std::vector<KeyedPair> differing;
    for (PerSide<std::size_t> next;;) {
        ValuePair entries =
            perSide([&](Side side) { return lists[side].isArray() ? lists[side].at(next[side]) : json::Value(); });
        if (!either(entries).exists()) {
            break;
        }
        if (differ(entries)) {
            PerSide<std::string> keys = each(entries, keyOf);
            if (onBothSides(entries) && keys.left != keys.right) {
                entries[keys.left < keys.right ? Side::Right : Side::Left] = {};
            }
            differing.push_back({std::move(entries.left.exists() ? keys.left : keys.right), entries});
        }
        next = perSide([&](Side side) { return next[side] + (entries[side].exists() ? 1 : 0); });
    }
    if (!std::ranges::is_sorted(differing, {}, &KeyedPair::key)) {
        std::ranges::stable_sort(differing, {}, &KeyedPair::key);
    }
    return differing;
}

/// For entries of one key that did not meet in step, or that share it.
void pairAnew(std::span<const KeyedPair> alike, std::vector<ValuePair>& pairs) {
    Candidates group;
    for (const KeyedPair& pair : alike) {
        for (const Side side : bothSides) {
            if (pair.entries[side].exists()) {
                group[side].push_back(pair.entries[side]);
            }
        }
    }
    if (group.left.size() > 1 || group.right.size() > 1) {
        cancelEqual(group);
    }
    const std::size_t count = std::max(group.left.size(), group.right.size());
    group.left.resize(count);
    group.right.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        if (const ValuePair pair{group.left[i], group.right[i]}; differ(pair)) {
            pairs.push_back(pair);
        }
    }
}

} // namespace

std::vector<ValuePair> differingEntries(const ValuePair& lists, const KeyOf& keyOf) {
    const std::vector<KeyedPair> differing = differingInStep(lists, keyOf);
    std::vector<ValuePair> pairs;
    for (auto first = differing.begin(); first != differing.end();) {
        const auto last =
            std::find_if(first + 1, differing.end(), [&](const KeyedPair& next) { return next.key != first->key; });
        if (last == first + 1) {
            pairs.push_back(first->entries);
        } else {
            pairAnew({first, last}, pairs);
        }
        first = last;
    }
    return pairs;
}

std::vector<ValuePair> differingMembers(const ValuePair& objects) {
    std::vector<ValuePair> pairs;
    json::forEachKey(objects.left, objects.right, [&](std::string_view, json::Value left, json::Value right) {
        if (!json::equal(left, right)) {
            pairs.push_back({left, right});
        }
    });
    return pairs;
}

std::string addressKey(json::Value entry) {
    const EntryName name(entry);
    return concat(name.address, std::string_view("\0", 1), name.deposed);
}

} // namespace plandiff
