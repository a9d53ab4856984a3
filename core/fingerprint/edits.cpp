#include "core/fingerprint/edits.h"

#include "core/base/text.h"
#include "core/json/object_text.h"

#include <algorithm>

namespace plandiff {
namespace {

/// The edits of `edits1`.
std::vector<BoundEdit> editedAttributes(json::Value before, json::Value after, json::Value unknown) {
    const bool hasId = before["id"].isSet();
    std::vector<BoundEdit> edits;
    if (!after.isSet() && hasId) {
        return edits;
    }
    for (const std::string_view key : keysOfObjects({before, after, unknown})) {
        if (const json::Value mask = unknown[key]; mask.holdsTrue()) {
            edits.push_back(
                {{std::string(key)}, mask.isTrue() && hasId ? json::Value() : before[key], after[key], mask});
        } else if (!sameOrNull(before[key], after[key]) || (!hasId && after[key].isSet())) {
            edits.push_back({{std::string(key)}, before[key], after[key], {}});
        }
    }
    return edits;
}

/// Finds the edits of `edits2`.
class EditWalker {
public:
    /// A new object is made of whole attributes, so all of one that differs is an edit.
    explicit EditWalker(bool creates) : m_creates(creates) {}

    std::vector<BoundEdit> run(json::Value before, json::Value after, json::Value unknown) {
        walkMembers(before, after, unknown);
        return std::move(m_edits);
    }

private:
    void walkMembers(json::Value from, json::Value to, json::Value mask) {
        for (const std::string_view key : keysOfObjects({from, to, mask})) {
            walk(key, from[key], to[key], mask[key]);
        }
    }

    template <typename Step>
    void walk(Step step, json::Value from, json::Value to, json::Value mask) {
        if (!mask.holdsTrue() && sameOrNull(from, to)) {
            return;
        }
        m_path.push_back(stepOf(step));
        if (mask.isTrue()) {
            m_edits.push_back({m_path, {}, {}, mask});
        } else if (!m_creates && keepsItsKeys(from, to, mask)) {
            walkMembers(from, to, mask);
        } else if (!m_creates && hasOneElement(from) && hasOneElement(to)) {
            walk(std::size_t{0}, from.at(0), to.at(0), childAt(mask, std::size_t{0}));
        } else {
            m_edits.push_back({m_path, from, to, mask.holdsTrue() ? mask : json::Value()});
        }
        m_path.pop_back();
    }

    static PathStep stepOf(std::string_view key) { return std::string(key); }
    static PathStep stepOf(std::size_t index) { return index; }

    /// As a nested block that can occur only once is written.
    static bool hasOneElement(json::Value value) { return value.isArray() && value.size() == 1; }

    static bool keepsItsKeys(json::Value from, json::Value to, json::Value mask) {
        return from.isObject() && to.isObject() && keysOfObjects({from}) == keysAtTheEnd(to, mask);
    }

    bool m_creates;
    Path m_path;
    std::vector<BoundEdit> m_edits;
};

bool startsAsTime(std::string_view text) {
    constexpr std::string_view shape = "0000-00-00T";
    return std::ranges::equal(text.substr(0, shape.size()), shape,
                              [](char c, char wanted) { return wanted == '0' ? isDigit(c) : c == wanted; });
}

/// The `target` of `edits2`.
std::string targetOf(const Change& change, const DeclaredBlock& block) {
    const json::Value before = change.raw()["before"];
    // A provisioner that runs on destruction can read any attribute.
    if (!before["id"].isSet() || (change.does("delete") && block.hasProvisioners())) {
        return canonicalOrNull(before);
    }
    // An id does not always tell objects apart: two files with one content have the same.
    const bool isRemoved = !change.raw()["after"].isSet();
    std::string text;
    json::ContainerText target(text, json::Kind::Object);
    for (const json::Value member : before) {
        const bool mayNameIt = isRemoved && member.isString() && !member.text().empty() && !startsAsTime(member.text());
        if (member.key() == "id" || mayNameIt) {
            json::appendValue(target.next(member.key()), member);
        }
    }
    target.close();
    return text;
}

} // namespace

ResourceEdits::ResourceEdits(const ResourceChange& change, const Declarations& declarations, Scheme scheme)
    : entry(&change), targetKey(scheme == Scheme::Edits1 ? "id" : "target") {
    const DeclaredBlock declared = declarations.blockOf(change.raw);
    block = declared.raw;
    provider = declarations.providerOf(declared);
    const json::Value before = change.change.raw()["before"];
    const json::Value after = change.change.raw()["after"];
    const json::Value unknown = change.change.raw()["after_unknown"];
    const auto isObjectOrNull = [](json::Value value) { return value.isObject() || !value.isSet(); };
    isWhole = !change.change.raw().isObject() || !isObjectOrNull(before) || !isObjectOrNull(after) ||
              !(isObjectOrNull(unknown) || unknown.kind() == json::Kind::False);
    if (isWhole) {
        return;
    }
    if (scheme == Scheme::Edits1) {
        target = canonicalOrNull(before["id"]);
        edits = editedAttributes(before, after, unknown);
        return;
    }
    target = targetOf(change.change, declared);
    if (after.isSet()) {
        edits = EditWalker(change.change.does("create")).run(before, after, unknown);
    }
}

bool ResourceEdits::keeps(std::string_view changeKey) const {
    return isWhole || !isOneOf(changeKey, {"before", "after", "after_unknown", "before_sensitive", "after_sensitive",
                                           "before_identity", "after_identity", targetKey, "edits"});
}

bool countsWhole(std::string_view sectionKey) {
    return !isOneOf(sectionKey, {"format_version", "terraform_version", "applyable", "complete", "planned_values",
                                 "prior_state", "configuration", "resource_drift", "relevant_attributes", "checks",
                                 "condition_results", "resource_changes", "output_changes"});
}

std::span<const std::string_view> outputMembersOf(Scheme scheme) {
    static constexpr std::array<std::string_view, 4> keys{"actions", "after", "after_unknown", "after_sensitive"};
    return std::span(keys).first(scheme == Scheme::Edits1 ? 3 : 4);
}

std::vector<const ResourceChange*> plannedChanges(const Plan& plan) {
    std::vector<const ResourceChange*> planned;
    for (const ResourceChange& entry : plan.changes()) {
        if (entry.isPlanned()) {
            planned.push_back(&entry);
        }
    }
    return planned;
}

std::vector<Change> plannedOutputs(const Plan& plan) {
    std::vector<Change> planned;
    for (const json::Value raw : plan["output_changes"].isObject() ? plan["output_changes"] : json::Value()) {
        if (const Change change(raw); change.action() != Action::NoOp) {
            planned.push_back(change);
        }
    }
    return planned;
}

bool sameOrNull(json::Value first, json::Value second) {
    return (!first.isSet() && !second.isSet()) || json::equal(first, second);
}

std::string canonicalOrNull(json::Value value) {
    return value.exists() ? json::canonical(value) : "null";
}

std::vector<std::string_view> keysOfObjects(std::initializer_list<json::Value> values) {
    std::vector<std::string_view> keys;
    for (const json::Value value : values) {
        const auto known = static_cast<std::ptrdiff_t>(keys.size());
        for (const json::Value member : value.isObject() ? value : json::Value()) {
            keys.push_back(member.key());
        }
        std::ranges::inplace_merge(keys, keys.begin() + known);
    }
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
}

std::vector<std::string_view> keysAtTheEnd(json::Value after, json::Value mask) {
    std::vector<std::string_view> keys = keysOfObjects({after, mask});
    std::erase_if(keys, [&](std::string_view key) { return !after[key].exists() && !mask[key].isTrue(); });
    return keys;
}

json::Value childAt(json::Value container, const PathStep& step) {
    if (const auto* key = std::get_if<std::string>(&step)) {
        return container[*key];
    }
    return container.isArray() ? container.at(std::get<std::size_t>(step)) : json::Value();
}

} // namespace plandiff
