#include "core/compare/pairing.h"

#include "core/base/text.h"
#include "core/plan/entries.h"

#include <algorithm>
#include <map>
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

} // namespace

std::vector<ValuePair> differingEntries(const ValuePair& lists, const KeyOf& keyOf) {
    const auto entryAt = [&](Side side, std::size_t index) {
        return lists[side].isArray() ? lists[side].at(index) : json::Value();
    };
    // Most lists are sorted by the key, so walking them in step cancels nearly everything without making one.
    std::map<std::string, Candidates> groups;
    PerSide<std::size_t> next;
    for (;;) {
        const ValuePair entries = perSide([&](Side side) { return entryAt(side, next[side]); });
        if (!either(entries).exists()) {
            break;
        }
        if (!differ(entries)) {
            ++next.left;
            ++next.right;
            continue;
        }
        const auto keys = perSide([&](Side side) { return keyOf(entries[side]); });
        for (const Side side : bothSides) {
            if (entries[side].exists() && (!entries[opposite(side)].exists() || keys[side] <= keys[opposite(side)])) {
                groups[keys[side]][side].push_back(entries[side]);
                ++next[side];
            }
        }
    }

    std::vector<ValuePair> pairs;
    for (auto& [key, group] : groups) {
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
