// Folds of values that lie in one resource, or that repeat another row.
#include "core/base/text.h"
#include "core/triage/patterns.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <unordered_set>

namespace plandiff {
namespace {

using Kind = Fold::Kind;
using Leaves = std::vector<Leaf*>;

/// The attribute whose content a provider copies into this one; else empty.
std::string_view mirroredBy(const Leaf& leaf) {
    const auto* attribute = leaf.node->path.empty() || !leaf.detail->key.empty()
                                ? nullptr
                                : std::get_if<std::string>(&leaf.node->path.front());
    if (attribute == nullptr || leaf.finding->entries == PerSide<const ResourceChange*>() || !leaf.isUnwritten()) {
        return {};
    }
    if (isOneOf(*attribute, {"effective_labels", "terraform_labels"})) {
        return "labels";
    }
    if (*attribute == "output" && leaf.finding->entry().type() == "terraform_data") {
        return "input";
    }
    return *attribute == "tags_all" ? "tags" : "";
}

/// Whether the copy differs between the plans only as its original does.
bool repeatsOriginal(const Leaf& leaf, std::string_view original) {
    if (leaf.node->isInDocument()) {
        return false;
    }
    return !onEitherSide([&](Side side) {
        Transition values = leaf.detail->diff.values[side].member(original);
        for (const PathStep& step : std::span(leaf.node->path).subspan(1)) {
            values = values.at(step);
        }
        return !looksAlike(values.before, leaf.values()[side].before) ||
               !looksAlike(values.after, leaf.values()[side].after);
    });
}

std::optional<long long> integerOf(const PlanValue& value) {
    const std::string_view text = value.value().kind() == json::Kind::Number ? value.value().text() : "";
    int number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    return fault == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

bool isInElement(const Leaf& leaf) {
    return std::ranges::any_of(leaf.node->path, [](const PathStep& step) { return step.index() == 1; }) &&
           leaf.node->step == ValueDiff::Step::Member;
}

bool isDigest(std::string_view text) {
    const bool isHex = text.size() >= 32 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
    const bool isBase64 = (text.size() == 28 || text.size() == 44 || text.size() == 88) && text.ends_with('=');
    return isHex || isBase64;
}

/// A plan drops it from a document, where the API had filled it in.
bool isDroppedDefault(const Leaf& leaf) {
    const auto isDefault = [](const PlanValue& value) { return value.isEmpty() || value.value().text() == "0"; };
    return leaf.node->isInDocument() && leaf.node->step == ValueDiff::Step::Member &&
           std::ranges::all_of(allOf(leaf.values()), isDefault) && onEitherSide([&](Side side) {
               return leaf.values()[side].before.exists() && !leaf.values()[side].after.exists();
           });
}

void foldWithin(Folding& folding, std::span<Leaf> leaves) {
    Leaves unknowns;
    Leaves defaults;
    Leaves digests;
    std::map<std::pair<std::uint64_t, long long>, Leaves> shifts;
    for (Leaf& leaf : leaves) {
        const auto ends = each(leaf.values(), &Transition::after);
        const auto numbers = each(ends, integerOf);
        if (leaf.isFolded || leaf.node->forcesReplacement) {
            continue;
        }
        if (isDroppedDefault(leaf)) {
            defaults.push_back(&leaf);
        } else if (leaf.finding->isDataSource && isDigest(leaf.endTexts().left) && isDigest(leaf.endTexts().right)) {
            digests.push_back(&leaf);
        } else if (isInElement(leaf) && onEitherSide([&](Side side) {
                       return ends[side].isUnknown() &&
                              (ends[opposite(side)].isUnknown() ||
                               (leaf.sameStart() && !leaf.values()[opposite(side)].changes()));
                   })) {
            unknowns.push_back(&leaf);
        } else if (isInElement(leaf) && leaf.node->isInDocument() && leaf.sameStart() && numbers.left &&
                   numbers.right) {
            shifts[{placeOf(leaf.node->path), *numbers.right - *numbers.left}].push_back(&leaf);
        }
    }
    folding.fold({Kind::DroppedDefaults}, defaults, 1);
    folding.fold({Kind::Digests}, digests, leastRepeats);
    folding.fold({Kind::TurnsUnknown}, unknowns, leastRepeats);
    for (const auto& [key, members] : shifts) {
        const bool isOneEdit = std::ranges::all_of(
            members, [&, &first = *members.front()](const Leaf* leaf) { return leaf->endTexts() == first.endTexts(); });
        folding.fold({Kind::Shift, std::to_string(key.second)}, isOneEdit ? Leaves() : members, leastRepeats);
    }
}

/// The same for two pairs of texts that differ in the same lines, whatever lies around those.
std::optional<std::uint64_t> signatureOf(const Leaf& leaf) {
    constexpr std::size_t shortestTelling = 12; // shorter values coincide
    std::uint64_t signature = 0;
    for (const Side side : bothSides) {
        if (leaf.endTexts()[side].size() < shortestTelling && leaf.values()[side].after.exists()) {
            return std::nullopt;
        }
        for (const std::string_view line : split(leaf.endTexts()[side], '\n')) {
            signature += side == Side::Left ? hashText(line) : 0 - hashText(line);
        }
    }
    return signature != 0 ? std::optional(signature) : std::nullopt;
}

} // namespace

void foldMirrors(Folding& folding) {
    for (const Finding& finding : folding.comparison.findings) {
        Leaves mirrors;
        for (Leaf& leaf : folding.leavesOf(finding)) {
            const std::string_view original = leaf.isFolded ? "" : mirroredBy(leaf);
            const bool isSpentOutput =
                original == "input" && leaf.values().left.after.isUnknown() && leaf.values().right.after.isUnknown();
            if (!original.empty() && std::ranges::count(leaf.detail->diff.children, original, &ValueDiff::key) > 0 &&
                (isSpentOutput || repeatsOriginal(leaf, original))) {
                mirrors.push_back(&leaf);
            }
        }
        folding.fold({Kind::Mirror}, mirrors, 1);
    }
}

void foldWithinResources(Folding& folding) {
    for (const Finding& finding : folding.comparison.findings) {
        if (finding.topic == Topic::Resource || finding.isDataSource) {
            foldWithin(folding, folding.leavesOf(finding));
        }
    }
}

void foldSaidAbove(Folding& folding) {
    const Leaves open = folding.open();
    if (std::ranges::none_of(open, [](const Leaf* leaf) { return leaf->finding->isDataSource; })) {
        return;
    }
    std::unordered_set<std::uint64_t> said;
    std::map<const Finding*, Leaves> repeats;
    for (const bool planned : {true, false}) {
        for (Leaf* leaf : open) {
            const std::optional<std::uint64_t> signature =
                (planned ? leaf->finding->planned : leaf->finding->isDataSource) ? signatureOf(*leaf) : std::nullopt;
            if (signature && planned) {
                said.insert(*signature);
            } else if (signature && said.contains(*signature)) {
                repeats[leaf->finding].push_back(leaf);
            }
        }
    }
    for (const auto& [finding, members] : repeats) {
        folding.fold({Kind::SaidAbove}, members, 1);
    }
    // The id of a data source is mostly a digest of what it read.
    std::vector<const Finding*> spent;
    for (const Finding& source : folding.comparison.findings) {
        const std::span<Leaf> leaves = source.isDataSource && source.isInBoth() && !folding.isFolded(source)
                                           ? folding.leavesOf(source)
                                           : std::span<Leaf>();
        const auto isOpenId = [](const Leaf& leaf) { return !leaf.isFolded && leaf.node->path == Path{"id"}; };
        const auto isIdOrSaid = [&](const Leaf& leaf) {
            const auto fold = folding.triage.foldOfValue.find(leaf.node);
            constexpr std::array saying{Kind::SaidAbove, Kind::SameEdit, Kind::Substitution, Kind::ProviderVersion,
                                        Kind::GivenByCloud};
            return fold == folding.triage.foldOfValue.end()
                       ? isOpenId(leaf)
                       : std::ranges::count(saying, folding.triage.folds[fold->second].kind) > 0;
        };
        if (leaves.size() > 1 && std::ranges::any_of(leaves, isOpenId) &&

            std::ranges::all_of(leaves, isIdOrSaid)) {
            spent.push_back(&source);
        }
    }
    folding.fold({Kind::SourcesSaidAbove}, spent, 1);
}

} // namespace plandiff
