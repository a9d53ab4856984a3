#include "core/compare/value_diff.h"

#include "core/plan/configuration.h"
#include "core/plan/element_order.h"
#include "core/plan/likeness.h"

#include <algorithm>
#include <array>
#include <utility>

namespace plandiff {
namespace {

using Kind = ValueDiff::Kind;
using Step = ValueDiff::Step;

constexpr std::array phases{&Transition::before, &Transition::after};

std::array<PlanValue*, 4> eachOf(FourValues& values) {
    return {&values.left.before, &values.left.after, &values.right.before, &values.right.after};
}

bool agree(const FourValues& values, bool (*same)(const PlanValue&, const PlanValue&)) {
    return same(values.left.after, values.right.after) && same(values.left.before, values.right.before);
}

/// Going in must lose nothing: in each phase, either both sides are such containers or they are the same.
bool canEnter(const FourValues& values, bool (PlanValue::*isContainer)() const) {
    bool any = false;
    for (const auto phase : phases) {
        const PlanValue& left = values.left.*phase;
        const PlanValue& right = values.right.*phase;
        if ((left.*isContainer)() && (right.*isContainer)()) {
            any = true;
        } else if (!sameValue(left, right)) {
            return false;
        }
    }
    return any;
}

enum class Branches { Differing, All, EditedAlike };

bool compare(ValueDiff& node);
bool keepEditedAlike(ValueDiff& node);

ValueDiff childOf(const ValueDiff& parent, Step step, const FourValues& values) {
    return {.step = step,
            .isExpression = parent.isExpression,
            .isUnderMark = parent.isUnderMark,
            .layer = parent.layer,
            .nesting = parent.nesting,
            .path = parent.path,
            .known = parent.known,
            .configuration = parent.configuration,
            .values = values};
}

bool isWanted(const FourValues& values, Branches branches) {
    if (branches == Branches::EditedAlike) {
        return values.left.changes() && values.right.changes();
    }
    return branches == Branches::All || !agree(values, sameValue) || !agree(values, sameMarks);
}

void adopt(ValueDiff& parent, ValueDiff child, Branches branches) {
    if (branches == Branches::EditedAlike ? keepEditedAlike(child) : compare(child) || branches == Branches::All) {
        parent.children.push_back(std::move(child));
    }
}

/// Most members are the same in both plans, and two values at a time rule those out quickest.
std::vector<std::string_view> keysThatMayBeWanted(const FourValues& values, Branches branches) {
    const auto& [left, right] = values;
    if (branches == Branches::EditedAlike && right.before.isObject() && right.after.isObject()) {
        return differingKeys(right.before, right.after);
    }
    if (branches != Branches::Differing || !agree(values, sameMarks)) {
        return keysOfAny({left.before, left.after, right.before, right.after});
    }
    std::vector<std::string_view> keys;
    std::ranges::set_union(differingKeys(left.before, right.before), differingKeys(left.after, right.after),
                           std::back_inserter(keys));
    return keys;
}

void compareMembers(ValueDiff& node, Branches branches) {
    const std::vector<std::string_view> keys = keysThatMayBeWanted(node.values, branches);
    node.children.reserve(branches == Branches::EditedAlike ? 0 : keys.size());
    for (const std::string_view key : keys) {
        const FourValues members = each(node.values, [&](const Transition& own) { return own.member(key); });
        if (!isWanted(members, branches)) {
            continue;
        }
        ValueDiff member = childOf(node, Step::Member, members);
        member.path.emplace_back(std::string(key));
        member.key = key;
        member.schema = node.schema.member(key);
        member.known = node.known.member(key);
        member.configuration = perSide([&](Side side) { return node.configuration[side].member(key); });
        adopt(node, std::move(member), branches);
    }
}

/// Two elements that end unlike are one if they start alike, as a rule does in two environments when one plan edits it.
void pairByStarts(Alignment& across, const PerSide<const ElementSlots*>& slots, const KnownPlace& known) {
    PerSide<std::vector<ElementPair*>> alone;
    PerSide<std::vector<PlanValue>> starts;
    bool anyIsEdited = false;
    for (ElementPair& pair : across.pairs) {
        if (!pair.first || !pair.second) {
            const Side side = pair.first ? Side::Left : Side::Right;
            const Transition values =
                slots[side]->valuesAt(slots[side]->alignment.pairs[pair.first ? *pair.first : *pair.second]);
            if (values.before.isObject()) {
                alone[side].push_back(&pair);
                starts[side].push_back(values.before);
                anyIsEdited = anyIsEdited || values.changes();
            }
        }
    }
    if (!anyIsEdited) {
        return;
    }
    for (const auto& [left, right, isEqual] : align(starts.left, starts.right, known).pairs) {
        if (left && right && Features(starts.left[*left], known).likeness(Features(starts.right[*right], known)) > 0) {
            alone.right[*right]->first = std::exchange(alone.left[*left]->first, std::nullopt);
        }
    }
    std::erase_if(across.pairs, [](const ElementPair& pair) { return !pair.first && !pair.second; });
}

/// The index at which the last element that a plan keeps ends up, if the plan adds one. Else 0.
std::size_t endOfKept(const ElementSlots& slots) {
    std::size_t last = 0;
    bool adds = false;
    for (const ElementPair& pair : slots.alignment.pairs) {
        last = pair.first && pair.second ? std::max(last, *pair.second) : last;
        adds = adds || !pair.first;
    }
    return adds ? last : 0;
}

void compareElements(ValueDiff& node, Branches branches) {
    const auto slots = perSide([&](Side side) { return std::optional(ElementSlots(node.values[side], node.known)); });
    Alignment across = align(slots.left->latest, slots.right->latest, node.known);
    pairByStarts(across, {&*slots.left, &*slots.right}, node.known);
    node.coarse = across.coarse || slots.left->alignment.coarse || slots.right->alignment.coarse;
    const Ordering ofPlace = orderingAt(node.schema, node.known, node.nesting);
    const auto insertsBefore = perSide([&](Side side) { return endOfKept(*slots[side]); });
    const auto orderings =
        perSide([&](Side side) { return insertsBefore[side] > 0 ? orderingOf(node.values[side], ofPlace) : ofPlace; });
    std::vector<ElementPair> starts;
    std::vector<ElementPair> ends;
    for (const ElementPair& pair : across.pairs) {
        const PerSide<std::optional<std::size_t>> slot{pair.first, pair.second};
        const auto own =
            perSide([&](Side side) { return slot[side] ? slots[side]->alignment.pairs[*slot[side]] : ElementPair(); });
        starts.push_back({own.left.first, own.right.first});
        ends.push_back({own.left.second, own.right.second});
        const FourValues values = perSide([&](Side side) { return slots[side]->valuesAt(own[side]); });
        if (!isWanted(values, branches)) {
            continue;
        }
        ValueDiff element = childOf(node, Step::Element, values);
        for (const std::optional<std::size_t> index :
             {own.right.second, own.right.first, own.left.second, own.left.first}) {
            if (index && std::ranges::find(element.indexes, *index) == element.indexes.end()) {
                element.indexes.push_back(*index);
            }
        }
        element.path.emplace_back(element.indexes.front());
        element.schema = node.schema.element();
        if (const Side side = slot.left ? Side::Left : Side::Right;
            !slot[opposite(side)] && !own[side].first && *own[side].second < insertsBefore[side]) {
            element.isInserted = orderings[side] != Ordering::Set;
            element.mayBeSet = orderings[side] == Ordering::ListOrSet;
        }
        adopt(node, std::move(element), branches);
    }
    const auto betweenPlans = [&] {
        const auto& [left, right] = node.values;
        return std::max(areElementsMoved({left.before, right.before}, starts, ofPlace),
                        areElementsMoved({left.after, right.after}, ends, ofPlace));
    };
    const auto ofPlan = [&](Side side) {
        return areElementsMoved(node.values[side], slots[side]->alignment.pairs, ofPlace);
    };
    const bool isShared = branches == Branches::EditedAlike;
    const Moved moved = isShared ? std::min(ofPlan(Side::Left), ofPlan(Side::Right)) : betweenPlans();
    if (moved != Moved::No && (!isShared || betweenPlans() == Moved::No)) {
        node.kind = Kind::Reordered;
        node.isReorderedByBoth = isShared;
        node.mayBeSet = moved == Moved::UnlessSet;
    }
}

/// Nothing unless the strings all hold a document of one kind. It is not compared yet.
std::optional<ValueDiff> takeStringsApart(const ValueDiff& node) {
    FourValues values = node.values;
    std::optional<OpenedDocuments> opened = openDocuments(eachOf(values), node.nesting);
    if (!opened) {
        return std::nullopt;
    }
    ValueDiff inside = childOf(node, Step::Inward, values);
    inside.isExpression = inside.isUnderMark = false;
    inside.layer = opened->layer;
    inside.nesting = opened->nesting;
    inside.documents = std::move(opened->documents);
    return inside;
}

bool compareEmbedded(ValueDiff& node) {
    std::optional<ValueDiff> opened = takeStringsApart(node);
    if (!opened) {
        return false;
    }
    ValueDiff& inside = *opened;
    const bool isText = std::ranges::none_of(allOf(inside.values), &PlanValue::isContainer);
    if (!(isText || canEnter(inside.values, &PlanValue::isObject) || canEnter(inside.values, &PlanValue::isArray))) {
        return false;
    }
    node.heldLayer = inside.layer;
    adopt(node, std::move(inside), Branches::Differing);
    node.kind = node.children.empty() ? Kind::Formatting : Kind::Inside;
    return true;
}

/// Replaces expressions by their constants, if none of them is anything else.
bool unwrapConstants(FourValues& values) {
    const auto isConstant = [](const PlanValue* item) {
        return !item->exists() || (item->value().size() == 1 && item->value()["constant_value"].exists());
    };
    if (!std::ranges::all_of(eachOf(values), isConstant)) {
        return false;
    }
    for (PlanValue* item : eachOf(values)) {
        *item = item->member("constant_value");
    }
    return true;
}

bool compare(ValueDiff& node) {
    FourValues& values = node.values;
    const bool valuesAgree = agree(values, sameValue);
    const bool equal = valuesAgree && (node.isUnderMark || agree(values, sameMarks));
    node.isExpression = node.isExpression && !unwrapConstants(values);
    const bool marked = std::ranges::any_of(eachOf(values), &PlanValue::isMarked);
    node.isUnderMark = node.isUnderMark || marked;
    if (equal) {
        return false;
    }
    const bool opaque = node.isExpression &&
                        !std::ranges::all_of(eachOf(values), [](PlanValue* item) { return isBlock(item->value()); });
    node.kind = Kind::Inside;
    if (!opaque && !(valuesAgree && marked)) {
        if (canEnter(values, &PlanValue::isObject)) {
            compareMembers(node, Branches::Differing);
        } else if (canEnter(values, &PlanValue::isArray)) {
            compareElements(node, Branches::Differing);
        } else if (!valuesAgree && compareEmbedded(node)) {
            return true;
        }
    }
    if (node.kind == Kind::Inside && node.children.empty()) {
        node.kind = valuesAgree ? Kind::Marks : Kind::Value;
    }
    return true;
}

bool keepEditedAlike(ValueDiff& node) {
    FourValues& values = node.values;
    if (agree(values, sameValue)) {
        values.left = {values.right.before, values.right.before};
        return compare(node);
    }
    node.kind = Kind::Inside;
    node.isUnderMark = node.isUnderMark || std::ranges::any_of(eachOf(values), &PlanValue::isMarked);
    if (canEnter(values, &PlanValue::isObject)) {
        compareMembers(node, Branches::EditedAlike);
    } else if (canEnter(values, &PlanValue::isArray)) {
        // An element that both add to a list, but in other places, is no edit of both.
        const auto ends = each(values, [](const Transition& own) { return own.after.elements(); });
        if (std::ranges::any_of(ends.right, &PlanValue::isContainer) || !isReordered(ends.left, ends.right)) {
            compareElements(node, Branches::EditedAlike);
        }
    } else if (std::optional<ValueDiff> inside = node.isUnderMark ? std::nullopt : takeStringsApart(node)) {
        adopt(node, std::move(*inside), Branches::EditedAlike);
    }
    node.coarse = false;
    if (node.isReorderedByBoth) {
        values.left = {values.right.before, values.right.before};
    }
    return node.isReorderedByBoth || !node.children.empty();
}

} // namespace

std::optional<ValueDiff> sharedEdits(const FourValues& values, const DiffOptions& options) {
    ValueDiff root = rootOf(values, options);
    return keepEditedAlike(root) ? std::optional(std::move(root)) : std::nullopt;
}

FourValues unchanging(const PerSide<json::Value>& values) {
    return perSide([&](Side side) { return Transition{PlanValue(values[side]), PlanValue(values[side])}; });
}

ValueDiff rootOf(const FourValues& values, const DiffOptions& options) {
    return {.isExpression = options.expressions,
            .path = options.path,
            .schema = options.schema,
            .known = options.known,
            .configuration = options.configuration,
            .values = values};
}

std::optional<ValueDiff> diffValues(const FourValues& values, const DiffOptions& options) {
    ValueDiff root = rootOf(values, options);
    const auto hasAttributes = [](const PlanValue& item) { return item.isObject() || !item.exists(); };
    if (options.attributes && std::ranges::all_of(allOf(values), hasAttributes)) {
        root.kind = Kind::Inside;
        compareMembers(root, Branches::Differing);
        return root.children.empty() ? std::nullopt : std::optional(std::move(root));
    }
    return compare(root) ? std::optional(std::move(root)) : std::nullopt;
}

bool keepLeaves(ValueDiff& node, const std::function<bool(const ValueDiff&)>& holds) {
    if (node.differsItself()) {
        return node.kind != Kind::Marks && holds(node);
    }
    std::vector<ValueDiff> kept;
    for (ValueDiff& child : node.children) {
        if (keepLeaves(child, holds)) {
            kept.push_back(std::move(child));
        }
    }
    node.children = std::move(kept);
    return !node.children.empty();
}

std::optional<ValueDiff> documentIn(const ValueDiff& node) {
    std::optional<ValueDiff> inside = takeStringsApart(node);
    if (inside && (!agree(inside->values, sameValue))) {
        inside->kind = Kind::Value;
    }
    return inside;
}

std::vector<ValueDiff> allChildren(const ValueDiff& node) {
    ValueDiff whole = childOf(node, node.step, node.values);
    whole.schema = node.schema;
    if (std::ranges::any_of(allOf(node.values), &PlanValue::isObject)) {
        compareMembers(whole, Branches::All);
    } else if (std::ranges::any_of(allOf(node.values), &PlanValue::isArray)) {
        compareElements(whole, Branches::All);
    }
    return std::move(whole.children);
}

} // namespace plandiff
