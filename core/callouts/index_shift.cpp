// `index-shift`: an item leaves or enters a list that drives `count`, and each later instance takes its neighbour's
// values.
#include "core/base/text.h"
#include "core/callouts/evidence.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace plandiff {
namespace {

constexpr std::size_t mostPathsTried = 16; // of the places that are edited in a block's instances

/// An address, split at its last numeric key.
struct Counted {
    std::string_view block; ///< `aws_iam_user.team`, or `module.site`
    std::size_t index = 0;
    std::string_view rest; ///< empty, or `.aws_s3_bucket.this` after a module

    static std::optional<Counted> of(std::string_view address) {
        const auto opensNumber = [](char first, char second) { return first == '[' && isDigit(second); };
        if (std::ranges::adjacent_find(address, opensNumber) == address.end()) {
            return std::nullopt;
        }
        const Address parsed = parseAddress(address).value_or(Address());
        std::string_view key = parsed.key;
        for (auto step = parsed.modules.rbegin();
             (key.empty() || !isDigit(key.front())) && step != parsed.modules.rend(); ++step) {
            key = step->key;
        }
        Counted counted;
        if (key.empty() || std::from_chars(key.data(), key.data() + key.size(), counted.index).ec != std::errc()) {
            return std::nullopt;
        }
        const auto start = static_cast<std::size_t>(key.data() - address.data());
        counted.block = address.substr(0, start - 1);
        counted.rest = address.substr(start + key.size() + 1);
        return counted;
    }
};

using Instances = std::map<std::size_t, const ResourceChange*>;

std::string_view textAt(const ResourceChange& entry, const Path& path, PlanValue Transition::* moment) {
    return (entry.change.values().below(path).*moment).value().text();
}

/// The instance that holds each text at `path`. Nothing unless all hold one of their own.
std::optional<std::map<std::string_view, std::size_t>> indexesByText(const Instances& instances, const Path& path,
                                                                     PlanValue Transition::* moment) {
    std::map<std::string_view, std::size_t> indexes;
    for (const auto& [index, entry] : instances) {
        const std::string_view text = textAt(*entry, path, moment);
        if ((entry->change.values().*moment).isObject() && (text.empty() || !indexes.emplace(text, index).second)) {
            return std::nullopt;
        }
    }
    return indexes;
}

/// The items of the list before and after, known by their texts at one place.
struct Items {
    Path path;
    std::map<std::string_view, std::size_t> before;
    std::map<std::string_view, std::size_t> after;

    std::size_t countShifted() const {
        return static_cast<std::size_t>(std::ranges::count_if(after, [&](const auto& item) {
            return before.contains(item.first) && before.at(item.first) != item.second;
        }));
    }
};

/// A number that only counts up from another base would look like a shift, so the list must change its length or hold
/// the same items. Of the places that fit, a name is the best.
std::optional<Items> findItems(const Instances& instances, const Evidence& evidence) {
    std::vector<Path> paths;
    for (auto instance = instances.begin(); instance != instances.end() && paths.empty(); ++instance) {
        const ResourceChange& entry = *instance->second;
        forEachLeaf(entry.change.alters() && !editsOnlyTags(entry) ? evidence.editsOf(entry) : Edit(),
                    [&](const Edit& leaf) {
                        if (!leaf.values.before.value().text().empty() && !leaf.values.after.value().text().empty() &&
                            !leaf.known.is(Role::Labels)) {
                            paths.insert(leaf.known.is(Role::Names) ? paths.begin() : paths.end(), leaf.path);
                        }
                    });
    }
    for (const Path& path : std::span(paths).first(std::min(paths.size(), mostPathsTried))) {
        const auto before = indexesByText(instances, path, &Transition::before);
        const auto after = before ? indexesByText(instances, path, &Transition::after) : std::nullopt;
        if (!after) {
            continue;
        }
        const bool isReordered =
            std::ranges::equal(*before, *after, [](const auto& a, const auto& b) { return a.first == b.first; });
        if (Items items{path, *before, *after};
            items.countShifted() > 0 && (before->size() != after->size() || isReordered)) {
            return items;
        }
    }
    return std::nullopt;
}

/// How many bytes all the texts share at their start and at their end, in whole words: `out/birch.txt` is `birch`.
Span sharedEnds(const Items& items) {
    const std::string_view first = items.before.begin()->first;
    Span ends{first.size(), first.size()};
    std::size_t shortest = first.size();
    for (const auto* texts : {&items.before, &items.after}) {
        for (const auto& [text, index] : *texts) {
            ends.begin =
                std::min(ends.begin, static_cast<std::size_t>(std::ranges::mismatch(first, text).in1 - first.begin()));
            ends.end = std::min(
                ends.end,
                static_cast<std::size_t>(std::mismatch(first.rbegin(), first.rend(), text.rbegin(), text.rend()).first -
                                         first.rbegin()));
            shortest = std::min(shortest, text.size());
        }
    }
    while (ends.begin > 0 && isWordByte(first[ends.begin - 1])) {
        --ends.begin;
    }
    while (ends.end > 0 && isWordByte(first[first.size() - ends.end])) {
        --ends.end;
    }
    // The parts of an address or of a version mean nothing alone.
    const bool isName = std::ranges::none_of(items.before, [&](const auto& item) {
        return item.first.size() > ends.begin && isDigit(item.first[ends.begin]);
    });
    return ends.begin + ends.end < shortest && isName ? ends : Span();
}

/// The one variable or local that the block's `count` refers to.
std::string listOfCount(const Plan& plan, const ResourceChange& entry, const Counted& counted) {
    const Symbol* block = plan.references().resource(entry.address);
    const std::size_t depth = parseAddress(concat(counted.block, ".t.n")).value_or(Address()).modules.size();
    for (std::size_t inner = counted.rest.empty() ? 0 : parseAddress(entry.address)->modules.size() + 1 - depth;
         block != nullptr && inner > 0; --inner) {
        block = block->module->call;
    }
    const Symbol* list =
        block != nullptr && block->repetition() != nullptr ? block->repetition()->soleInput() : nullptr;
    if (list == nullptr || (list->kind != Symbol::Kind::Variable && list->kind != Symbol::Kind::Local)) {
        return {};
    }
    return list->address().substr(list->module->prefix.size());
}

/// Whether the instance ends with the values that another starts from, and with no edit of its own.
bool onlyShifts(const ResourceChange& entry, const Items& items, const Instances& instances) {
    const auto source = items.before.find(textAt(entry, items.path, &Transition::after));
    if (source == items.before.end()) {
        return entry.change.action() == Action::Delete &&
               items.after.contains(textAt(entry, items.path, &Transition::before));
    }
    const PlanValue taken = instances.at(source->second)->change.before();
    const PlanValue after = entry.change.after();
    return std::ranges::all_of(after.keys(), [&](std::string_view key) {
        return looksAlike(taken.member(key), after.member(key)) ||
               looksAlike(entry.change.before().member(key), after.member(key));
    });
}

Callout indexShift(const Plan& plan, const Instances& instances, const Items& items) {
    const ResourceChange& first =
        *std::ranges::find_if(instances, [](const auto& one) { return one.second->change.alters(); })->second;
    const Counted counted = *Counted::of(first.address);
    const Span ends = sharedEnds(items);
    const auto quote = [&](const ResourceChange& entry, PlanValue Transition::* moment) {
        const PlanValue value = entry.change.values().below(items.path).*moment;
        const std::string_view text = value.value().text();
        return QuotedText{entry.address, items.path, value,
                          text.substr(ends.begin, text.size() - ends.begin - ends.end)};
    };
    Callout callout{.kind = CalloutKind::IndexShift,
                    .certain = true,
                    .address = std::string(first.address),
                    .path = items.path,
                    .isIn = {}};
    IndexesShift facts{.block = std::string(counted.block),
                       .shiftedItems = items.countShifted(),
                       .list = listOfCount(plan, first, counted)};
    for (const auto& [index, entry] : instances) {
        const Transition values = entry->change.values();
        if (values.before.isObject() && items.after.contains(textAt(*entry, items.path, &Transition::before))) {
            callout.blocks.push_back({SuggestedBlock::Kind::Moved,
                                      concat(counted.block, "[", std::to_string(index), "]"), facts.block,
                                      quote(*entry, &Transition::before)});
        } else if (values.before.isObject()) {
            callout.left.push_back(quote(*entry, &Transition::before));
            callout.topic += concat("-", callout.left.back().text);
        }
        if (values.after.isObject() && !items.before.contains(textAt(*entry, items.path, &Transition::after))) {
            callout.entered.push_back(quote(*entry, &Transition::after));
            callout.topic += concat("+", callout.entered.back().text);
        } else if (acts(entry) && onlyShifts(*entry, items, instances)) {
            callout.shifted.push_back(entry);
        }
    }
    callout.facts = std::move(facts);
    return callout;
}

} // namespace

void findIndexShifts(const Evidence& evidence, CalloutList& callouts) {
    std::map<std::pair<std::string, std::string>, std::size_t> positions;
    for (const Side side : evidence.sides()) {
        const Plan& plan = *evidence.plans[side];
        std::set<std::pair<std::string_view, std::string_view>> altered;
        for (const ResourceChange& entry : plan.changes()) {
            if (const std::optional<Counted> counted =
                    entry.change.alters() ? Counted::of(entry.address) : std::nullopt) {
                altered.emplace(counted->block, counted->rest);
            }
        }
        std::map<std::pair<std::string_view, std::string_view>, Instances> blocks;
        for (const ResourceChange& entry : plan.changes()) {
            const std::optional<Counted> counted =
                altered.empty() || !entry.deposed.empty() ? std::nullopt : Counted::of(entry.address);
            if (counted && altered.contains({counted->block, counted->rest})) {
                blocks[{counted->block, counted->rest}].emplace(counted->index, &entry);
            }
        }
        // The resources of a counted module, and two plans that shift alike, make one callout.
        std::map<std::string_view, std::size_t> ofBlock;
        for (const auto& [name, instances] : blocks) {
            const std::optional<Items> items = instances.size() > 1 ? findItems(instances, evidence) : std::nullopt;
            if (!items) {
                continue;
            }
            Callout callout = indexShift(plan, instances, *items);
            const std::size_t alike =
                positions
                    .try_emplace({std::string(name.first), callout.topic},
                                 ofBlock.contains(name.first) ? ofBlock.at(name.first) : callouts.size())
                    .first->second;
            const std::size_t position = ofBlock.try_emplace(name.first, alike).first->second;
            if (position == callouts.size()) {
                callouts.push_back(std::move(callout));
            } else {
                std::ranges::copy(callout.shifted, std::back_inserter(callouts[position].shifted));
            }
            callouts[position].isIn[side] = true;
        }
    }
}

} // namespace plandiff
