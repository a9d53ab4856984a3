#include "core/knowledge/knowledge.h"

#include "core/base/pattern.h"
#include "core/base/text.h"
#include "core/knowledge/tables.h"

#include <algorithm>

namespace plandiff {
namespace {

/// In the order of Role.
constexpr std::array<std::string_view, 10> roleVerbs{"mirror", "given",      "moves",  "public", "labels",
                                                     "name",   "identifies", "unique", "set",    "session"};
/// In the order of Spelling, after None.
constexpr std::array<std::string_view, 3> spellingVerbs{"quantity", "duration", "caseless"};

constexpr std::size_t slotOf(Role role) {
    return static_cast<std::size_t>(role);
}
constexpr std::size_t spellingSlot = roleVerbs.size();
constexpr std::size_t namingSlot = spellingSlot + 1;

} // namespace

/// The path patterns of one type's rows, as a tree of keys.
class KnownPlace::Tree {
public:
    struct Fact {
        std::string_view reason;
        bool holds = false; ///< false for a `not-` row
        Spelling spelling = Spelling::None;
        std::vector<std::string_view> mirrored;
        std::vector<KeyPath> naming;
    };
    using Edge = std::pair<std::string_view, std::uint16_t>;
    struct Node {
        std::vector<Edge> keys; ///< sorted
        std::vector<Edge> patterns;
        std::uint16_t anyDepth = 0; ///< the node after `**`
        bool isAnyDepth = false;
        bool hasFacts = false;
        FactIndexes facts{};
    };

    explicit Tree(const std::vector<TableRow>& rows) {
        static_assert(std::tuple_size_v<FactIndexes> == namingSlot + 1);
        for (const TableRow& row : rows) {
            add(row);
        }
        for (Node& node : m_nodes) {
            node.hasFacts = node.facts != FactIndexes();
        }
    }

    const Node& node(std::uint16_t index) const { return m_nodes[index]; }
    const Fact& fact(std::uint16_t index) const { return m_facts[index]; }

private:
    void add(const TableRow& row) {
        const bool denies = row.verb.starts_with("not-");
        const auto* role = std::ranges::find(roleVerbs, row.verb.substr(denies ? 4 : 0));
        const auto* spelling = std::ranges::find(spellingVerbs, row.verb);
        Fact fact{.reason = row.reason, .holds = !denies};
        std::size_t slot = namingSlot;
        if (role != roleVerbs.end()) {
            slot = static_cast<std::size_t>(role - roleVerbs.begin());
            fact.mirrored.assign(row.clause("of").begin(), row.clause("of").end());
        } else if (spelling != spellingVerbs.end()) {
            slot = spellingSlot;
            fact.spelling = static_cast<Spelling>(spelling - spellingVerbs.begin() + 1);
        } else if (row.verb != "named") {
            return;
        }
        const auto index = static_cast<std::uint16_t>(m_facts.size());
        for (const std::string_view naming : row.clause("by")) {
            std::ranges::move(expandPath(naming), std::back_inserter(fact.naming));
        }
        for (const std::string_view subject : row.subjects) {
            for (const KeyPath& path : expandPath(subject)) {
                const std::uint16_t place = reach(0, path);
                m_nodes[place].facts.at(slot) = index;
                for (const KeyPath& naming : fact.naming) {
                    const std::uint16_t name = reach(place, naming);
                    m_nodes[name].facts.at(slotOf(Role::Names)) = index;
                }
            }
        }
        for (const std::string_view naming : row.clause("else")) {
            std::ranges::move(expandPath(naming), std::back_inserter(fact.naming));
        }
        m_facts.push_back(std::move(fact));
    }

    /// Adds the nodes that are missing on the way.
    std::uint16_t reach(std::uint16_t from, const KeyPath& path) {
        for (const std::string_view key : path) {
            const auto unused = static_cast<std::uint16_t>(m_nodes.size());
            Node& parent = m_nodes[from];
            if (key == "**") {
                parent.anyDepth = parent.anyDepth == 0 ? unused : parent.anyDepth;
                from = parent.anyDepth;
            } else {
                std::vector<Edge>& edges = contains(key, "*") ? parent.patterns : parent.keys;
                const auto at = std::ranges::lower_bound(edges, key, {}, &Edge::first);
                from = (at != edges.end() && at->first == key ? at : edges.emplace(at, key, unused))->second;
            }
            if (from == unused) {
                m_nodes.push_back({.isAnyDepth = key == "**"});
            }
        }
        return from;
    }

    std::vector<Node> m_nodes{1};
    std::vector<Fact> m_facts{1}; ///< the first stands for none
};

KnownPlace KnownPlace::ofResource(std::string_view type) {
    KnownPlace root;
    root.m_tree = &digestOfRows<Tree>(type);
    root.enter(0);
    return root;
}

KnownPlace KnownPlace::ofAnyValue() {
    static const KnownPlace place = ofResource("").member("");
    return place;
}

void KnownPlace::enter(std::uint16_t node) {
    if (std::ranges::count(std::span(m_nodes).first(m_nodeCount), node) > 0) {
        return;
    }
    const Tree::Node& entered = m_tree->node(node);
    for (std::size_t slot = 0; entered.hasFacts && slot < m_facts.size(); ++slot) {
        m_facts.at(slot) = std::max(m_facts.at(slot), entered.facts.at(slot));
    }
    // With no room left the place would know less, which only makes a report longer.
    if (m_nodeCount < m_nodes.size() && (entered.isAnyDepth || !entered.keys.empty() || !entered.patterns.empty())) {
        m_nodes.at(m_nodeCount++) = node;
    }
    if (entered.anyDepth != 0) {
        enter(entered.anyDepth);
    }
}

KnownPlace KnownPlace::member(std::string_view key) const {
    KnownPlace next;
    next.m_tree = m_tree;
    for (const std::uint16_t index : std::span(m_nodes).first(m_nodeCount)) {
        const Tree::Node& node = m_tree->node(index);
        // A tag called `id` is no id.
        if (node.isAnyDepth && is(Role::Labels)) {
            continue;
        }
        if (node.isAnyDepth) {
            next.enter(index);
        }
        if (const auto found = std::ranges::lower_bound(node.keys, key, {}, &Tree::Edge::first);
            found != node.keys.end() && found->first == key) {
            next.enter(found->second);
        }
        for (const auto& [pattern, child] : node.patterns) {
            // Most patterns are such as `*_id`, and the last byte rules them out.
            if ((pattern.ends_with('*') || key.ends_with(pattern.back())) && matchesPattern(pattern, key)) {
                next.enter(child);
            }
        }
    }
    for (std::size_t slot = 0; slot <= slotOf(Role::Labels); ++slot) {
        next.m_facts.at(slot) = next.m_facts.at(slot) != 0 ? next.m_facts.at(slot) : m_facts.at(slot);
    }
    return next;
}

bool KnownPlace::is(Role role) const {
    return m_tree != nullptr && m_tree->fact(m_facts.at(slotOf(role))).holds;
}

std::string_view KnownPlace::reason(Role role) const {
    return is(role) ? m_tree->fact(m_facts.at(slotOf(role))).reason : std::string_view();
}

std::vector<std::string_view> KnownPlace::mirrored() const {
    return is(Role::Mirror) ? m_tree->fact(m_facts.at(slotOf(Role::Mirror))).mirrored : std::vector<std::string_view>();
}

std::span<const KeyPath> KnownPlace::namingPaths() const {
    return m_tree != nullptr ? m_tree->fact(m_facts.at(namingSlot)).naming : std::span<const KeyPath>();
}

Spelling KnownPlace::spelling() const {
    return m_tree != nullptr ? m_tree->fact(m_facts.at(spellingSlot)).spelling : Spelling::None;
}

} // namespace plandiff
