// What differs only because two plans start from two states, or from one state at two times.
#include "core/base/text.h"
#include "core/text/respelling.h"
#include "core/triage/patterns.h"

#include <algorithm>
#include <unordered_set>

namespace plandiff {
namespace {

std::string_view lastKeyOf(const Path& path) {
    const auto key = std::find_if(path.rbegin(), path.rend(), [](const PathStep& step) { return step.index() == 0; });
    return key == path.rend() ? std::string_view() : std::string_view(std::get<std::string>(*key));
}

/// A computed `engine_version` or `storage_type` is a setting, and worth its row.
bool isGivenOut(const Leaf& leaf, std::string_view text) {
    const std::vector<std::string_view> words = split(lastKeyOf(leaf.node->path), '_');
    return holdsTime(text) || text.starts_with("arn:") || std::ranges::any_of(words, [](std::string_view word) {
               return isOneOf(word, {"id", "ids", "arn", "arns", "dns", "ip", "ips", "address", "endpoint", "url",
                                     "uri", "etag", "hash", "uuid", "fqdn", "link", "name"});
           });
}

/// What each plan starts from, if neither sets a value of its own there.
std::optional<PerSide<std::string_view>> keptTexts(const Leaf& leaf) {
    const bool isKept = !onEitherSide([&](Side side) {
        const Transition& own = leaf.values()[side];
        return !own.before.value().isString() || (own.changes() && !own.after.isUnknown());
    });
    const bool namesWhatIsDestroyed = leaf.finding->changes.left.destroys() || leaf.finding->changes.right.destroys();
    const bool isIdentity = leaf.node->path.size() == 1 && isOneOf(leaf.node->key, {"id", "arn", "self_link"});
    if (!isKept || (namesWhatIsDestroyed && isIdentity)) {
        return std::nullopt;
    }
    return each(leaf.values(), [](const Transition& own) { return own.before.value().text(); });
}

class GivenValues {
public:
    void add(const PerSide<std::string_view>& texts) {
        m_pairs.insert(mixHash(hashText(texts.left), hashText(texts.right)));
    }

    /// The two are ids of one resource in the two states.
    bool refersToThem(const Leaf& leaf, const PerSide<std::string_view>& texts) const {
        if (has(texts.left, texts.right)) {
            return true;
        }
        // A set of ids is sorted by them, so its elements need not line up.
        if (leaf.node->step == ValueDiff::Step::Element) {
            constexpr std::size_t mostElements = 64; // the search is quadratic
            const auto all = each(leaf.parent->values, [](const Transition& own) { return own.before.value(); });
            return all.left.size() <= mostElements &&
                   std::ranges::any_of(all.right, [&](json::Value other) { return has(texts.left, other.text()); }) &&
                   std::ranges::any_of(all.left, [&](json::Value other) { return has(other.text(), texts.right); });
        }
        return false;
    }

private:
    bool has(std::string_view left, std::string_view right) const {
        return m_pairs.contains(mixHash(hashText(left), hashText(right)));
    }

    std::unordered_set<std::uint64_t> m_pairs;
};

bool hasSameExpression(const Leaf& leaf) {
    const auto expressions = each(leaf.node->configuration, &ConfigOutline::expressions);
    return !expressions.left.empty() && std::ranges::is_permutation(expressions.left, expressions.right, json::equal);
}

} // namespace

void foldGivenByCloud(Folding& folding) {
    if (folding.comparison.relation.kind != Relation::Kind::TwoStates) {
        return;
    }
    const auto isOfObjects = [](const Leaf* leaf) {
        const Topic topic = leaf->finding->topic;
        return leaf->finding->isInBoth() &&
               (topic == Topic::Resource || topic == Topic::Output || topic == Topic::PriorState);
    };
    std::vector<Leaf*> members;
    std::vector<Leaf*> others;
    GivenValues given;
    for (Leaf* leaf : folding.open()) {
        const std::optional<PerSide<std::string_view>> texts = isOfObjects(leaf) ? keptTexts(*leaf) : std::nullopt;
        if (!texts) {
            continue;
        }
        // Inside a block that nothing seems to write, a `dynamic` one may.
        const bool isComputed = leaf->finding->topic == Topic::Resource && leaf->isUnwritten() &&
                                (leaf->node->path.size() == 1 || lastKeyOf(leaf->node->path) != "name");
        if (!leaf->detail->key.empty() ? leaf->detail->key.ends_with("identity")
                                       : isComputed && isGivenOut(*leaf, texts->left)) {
            members.push_back(leaf);
            // A resource's id can be the name that its author chose.
            if (const json::Value name = leaf->finding->changes.left.before().member("name").value();
                name.text() != texts->left) {
                given.add(*texts);
            }
        } else {
            others.push_back(leaf);
        }
    }
    std::ranges::copy_if(others, std::back_inserter(members), [&](const Leaf* leaf) {
        return (leaf->isUnwritten() || hasSameExpression(*leaf)) && given.refersToThem(*leaf, *keptTexts(*leaf));
    });
    folding.fold({Fold::Kind::GivenByCloud}, members, 1);
}

void foldNowKnown(Folding& folding) {
    const Relation& relation = folding.comparison.relation;
    if (relation.kind != Relation::Kind::Applied || !relation.earlier) {
        return;
    }
    const Side earlier = *relation.earlier;
    std::vector<Leaf*> members = folding.open();
    std::erase_if(members, [&](const Leaf* leaf) {
        const Transition& later = leaf->values()[opposite(earlier)];
        const bool isSameWork = leaf->finding->actions().left == leaf->finding->actions().right &&
                                folding.triage.overview.edits == Overview::Edits::NothingNew;
        return !leaf->values()[earlier].after.isUnknown() || later.after.isUnknown() ||
               !(isSameWork || !later.changes()) || !(leaf->isUnwritten() || hasSameExpression(*leaf)) ||
               (!isSameWork && leaf->finding->actions()[opposite(earlier)] == Action::Create);
    });
    folding.fold({.kind = Fold::Kind::NowKnown, .side = earlier}, members, leastRepeats);
}

} // namespace plandiff
