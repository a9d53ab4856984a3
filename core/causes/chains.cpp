#include "core/causes/chains.h"

#include "core/causes/origins.h"
#include "core/causes/pending.h"
#include "core/causes/root_table.h"

#include <algorithm>
#include <ranges>

namespace plandiff {
namespace {

constexpr std::size_t mostEditsFollowed = 16; // of one resource, in search of one that comes from another

struct ChainNode {
    ChainStep step;
    const ResourceChange* parent = nullptr;
    const ResourceChange* head = nullptr; ///< null while its parents are being followed
    std::size_t depth = 0;
};

/// What a plan edits below `path`: the values that it knows, and then those that it does not.
std::vector<Edit> editsBelow(const Change& change, const Path& path) {
    const Transition values = change.values().below(path);
    std::vector<Edit> edits;
    const EditOptions options{.opensDocuments = false, .entersWholeValues = path.empty() && !values.before.isObject()};
    forEachLeaf(editTree(values, options), [&](const Edit& leaf) {
        if (leaf.values.after.holdsUnknown() || !looksAlike(leaf.values.before, leaf.values.after)) {
            edits.push_back({.path = path, .values = leaf.values});
            edits.back().path.insert(edits.back().path.end(), leaf.path.begin(), leaf.path.end());
        }
    });
    std::ranges::stable_partition(edits, [](const Edit& edit) { return !edit.values.after.holdsUnknown(); });
    return edits;
}

class ChainFinder {
public:
    ChainFinder(const Plan& plan, const Plan* other)
        : m_plan(plan), m_origins(plan), m_pending(plan, other), m_allPending(plan, nullptr) {}

    /// Follows `end` to its head, or to what is known already.
    const ChainNode& follow(const ResourceChange& end) {
        std::vector<ChainNode*> walked;
        const ResourceChange* entry = &end;
        for (Path wanted; entry != nullptr && !m_nodes.contains(entry);) {
            ChainNode& node = m_nodes[entry] = nodeOf(*entry, wanted);
            walked.push_back(&node);
            wanted = node.step.taken;
            entry = node.parent;
        }
        if (entry != nullptr && m_nodes.at(entry).head == nullptr) {
            // Only a damaged plan has a cycle.
            walked.back()->parent = nullptr;
            walked.back()->step.link = ChainLink::None;
        }
        for (ChainNode* node : walked | std::views::reverse) {
            const ChainNode* parent = node->parent != nullptr ? &m_nodes.at(node->parent) : nullptr;
            node->head = parent != nullptr ? parent->head : node->step.entry;
            node->depth = parent != nullptr ? parent->depth + 1 : 0;
        }
        return m_nodes.at(&end);
    }

    std::vector<ChainStep> stepsTo(const ChainNode& last) const {
        std::vector<ChainStep> steps{last.step};
        for (const ChainNode* node = &last; node->parent != nullptr;) {
            node = &m_nodes.at(node->parent);
            steps.push_back(node->step);
        }
        std::ranges::reverse(steps);
        return steps;
    }

private:
    /// `wanted` is what the next step takes from it.
    ChainNode nodeOf(const ResourceChange& entry, const Path& wanted) {
        const Symbol* block = m_plan.references().resource(entry.address);
        const ChainNode head{
            .step = {.entry = &entry, .location = block != nullptr ? locationOf(*block) : SourceLocation()}};
        const std::string_view reason = entry.actionReason();
        if (reason == "replace_by_triggers") {
            return afterPending(head, m_pending.triggersOf(entry, m_origins.contrast()), ChainLink::Trigger);
        }
        switch (entry.change.action()) {
        case Action::Replace:
            return ofReplacement(head, block);
        case Action::Delete:
            return block != nullptr && entry.deposed.empty() && !m_plan.destroysAll()
                       ? afterOrigin(head, m_origins.ofRemoval(entry, *block), ChainLink::Repetition)
                       : head;
        case Action::Read:
            return ofRead(head, block);
        default:
            return ofEdit(head, block, wanted);
        }
    }

    static ChainNode afterPending(ChainNode node, const std::vector<Awaited>& awaited, ChainLink link) {
        if (awaited.empty()) {
            return node;
        }
        node.parent = awaited.front().entry;
        node.step.link = link;
        if (const Symbol* dependsOn = awaited.front().dependsOn) {
            node.step.link = ChainLink::DependsOn;
            node.step.through = dependsOn->address();
            node.step.location = locationOf(*dependsOn);
        }
        return node;
    }

    static ChainNode afterOrigin(ChainNode node, const std::optional<Origin>& origin, ChainLink link) {
        if (origin) {
            node.parent = origin->entry;
            node.step.link = origin->isUnknown ? ChainLink::Unknown : link;
            node.step.taken = origin->taken;
            node.step.through = origin->local != nullptr ? origin->local->address() : "";
        }
        return node;
    }

    /// With the first of `edits` that comes from another resource, or else with the first.
    ChainNode afterEdits(const ChainNode& head, const Symbol* block, std::span<const Edit> edits) {
        std::optional<ChainNode> first;
        for (const Edit& edit : edits.first(std::min(edits.size(), mostEditsFollowed))) {
            ChainNode node = afterOrigin(head, m_origins.of(*head.step.entry, edit), ChainLink::Changed);
            node.step.path = edit.path;
            node.step.isUnknown = edit.values.after.holdsUnknown();
            if (const Symbol* argument = argumentAt(block, edit.path)) {
                node.step.location = locationOf(*argument);
            }
            if (node.parent != nullptr) {
                return node;
            }
            first = first ? first : node;
        }
        return first.value_or(head);
    }

    /// It follows from another resource only if all that forces it does.
    ChainNode ofReplacement(const ChainNode& head, const Symbol* block) {
        std::optional<ChainNode> following;
        const std::vector<Path> paths = head.step.entry->change.replacePaths();
        for (const Path& path : std::span(paths).first(std::min(paths.size(), mostEditsFollowed))) {
            ChainNode forced = head;
            forced.step.path = path;
            std::vector<Edit> edits = editsBelow(head.step.entry->change, path);
            // A value that is known to change forces it, whatever the unknown ones turn out to be.
            if (!edits.empty() && !edits.front().values.after.holdsUnknown()) {
                edits.resize(1);
            }
            forced = afterEdits(forced, block, edits);
            if (forced.parent == nullptr && !edits.empty() && !forced.step.isUnknown) {
                return forced;
            }
            following = following && following->parent != nullptr ? following : forced;
        }
        return following.value_or(head);
    }

    std::vector<Edit> writtenEdits(const Change& change, const Symbol* block) const {
        std::vector<Edit> edits = editsBelow(change, {});
        std::erase_if(edits, [&](const Edit& edit) { return argumentAt(block, edit.path) == nullptr; });
        return edits;
    }

    ChainNode ofEdit(const ChainNode& head, const Symbol* block, const Path& wanted) {
        const Change& change = head.step.entry->change;
        if (change.action() == Action::Create) {
            return head;
        }
        std::vector<Edit> edits =
            argumentAt(block, wanted) != nullptr ? editsBelow(change, wanted) : writtenEdits(change, block);
        if (!edits.empty()) {
            return afterEdits(head, block, edits);
        }
        // Nothing that the block writes changes, so it is the provider's own doing.
        ChainNode node = head;
        edits = editsBelow(change, wanted);
        node.step.path = edits.empty() ? Path() : edits.front().path;
        node.step.isUnknown = !edits.empty() && edits.front().values.after.holdsUnknown();
        return node;
    }

    ChainNode ofRead(const ChainNode& head, const Symbol* block) {
        const ResourceChange& read = *head.step.entry;
        ChainNode node = head;
        if (read.actionReason() != "read_because_dependency_pending") {
            std::vector<Edit> edits = writtenEdits(read.change, block);
            std::erase_if(edits, [](const Edit& edit) { return !edit.values.after.holdsUnknown(); });
            node = afterEdits(head, block, edits);
        }
        if (node.parent != nullptr || read.actionReason() == "read_because_config_unknown") {
            return node;
        }
        const std::vector<Awaited> awaited = m_pending.awaitedBy(read);
        return afterPending(head, awaited.empty() ? m_allPending.awaitedBy(read) : awaited, ChainLink::Pending);
    }

    const Plan& m_plan;
    Origins m_origins;
    PendingChanges m_pending; ///< that the other plan lacks
    PendingChanges m_allPending;
    std::unordered_map<const ResourceChange*, ChainNode> m_nodes;
};

} // namespace

std::vector<Chain> chainsTo(std::span<const ResourceChange* const> ends, const Plan& plan, const Plan* other,
                            const Job& job) {
    if (ends.empty()) {
        return {};
    }
    ChainFinder finder(plan, other);
    // Entries lie in one list, so this is in the order of their addresses.
    std::map<const ResourceChange*, std::vector<const ChainNode*>> byHead;
    for (const ResourceChange* end : ends) {
        job.throwIfCancelled();
        const ChainNode& node = finder.follow(*end);
        byHead[node.head].push_back(&node);
    }
    std::vector<Chain> chains;
    for (auto& [head, nodes] : byHead) {
        std::ranges::stable_sort(nodes, {}, [](const ChainNode* node) {
            return std::tuple(node->depth == 0, !node->step.entry->change.destroys(), node->depth);
        });
        Chain& chain = chains.emplace_back(Chain{.steps = finder.stepsTo(*nodes.front())});
        for (const ChainNode* node : std::span(nodes).subspan(1)) {
            const bool isOnTheWay =
                node->depth < chain.steps.size() && chain.steps[node->depth].entry == node->step.entry;
            if (!isOnTheWay) {
                chain.others.push_back(node->step);
            }
        }
    }
    return chains;
}

} // namespace plandiff
