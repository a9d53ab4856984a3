#include "core/compare/value_diff.h"

#include "core/compare/alignment.h"
#include "core/json/parser.h"
#include "core/plan/configuration.h"

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

using Kind = ValueDiff::Kind;
using Step = ValueDiff::Step;

constexpr std::array phases{&Transition::before, &Transition::after};
constexpr std::size_t noIndex = SIZE_MAX;

struct Context {
    SchemaType schema;
    bool expressions = false;
    bool ignoreMarks = false;
    bool insideJson = false;
};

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

/// One plan's elements, each with what it was and what it becomes.
struct Slots {
    explicit Slots(const Transition& array) {
        const std::vector<PlanValue> before = array.before.elements();
        const std::vector<PlanValue> after = array.after.elements();
        if (array.changes()) {
            alignment = align(before, after);
        } else {
            for (std::size_t i = 0; i < after.size(); ++i) {
                alignment.pairs.push_back({i, i, true});
            }
        }
        for (const ElementPair& pair : alignment.pairs) {
            latest.push_back(pair.second ? after[*pair.second] : before[*pair.first]);
        }
    }

    Alignment alignment;
    std::vector<PlanValue> latest;
};

bool compare(ValueDiff& node, Context context);

void addIfDifferent(ValueDiff& parent, ValueDiff child, const Context& context) {
    if (compare(child, context)) {
        parent.children.push_back(std::move(child));
    }
}

void compareMembers(ValueDiff& node, const Context& context) {
    const auto& [left, right] = node.values;
    for (const std::string_view key : keysOfAny({left.before, left.after, right.before, right.after})) {
        const FourValues members{left.member(key), right.member(key)};
        if (agree(members, sameValue) && agree(members, sameMarks)) {
            continue;
        }
        Context inner = context;
        inner.schema = context.schema.member(key);
        addIfDifferent(node, {.step = Step::Member, .key = key, .values = members}, inner);
    }
}

void compareElements(ValueDiff& node, Context context) {
    const auto slots = perSide([&](Side side) { return std::optional(Slots(node.values[side])); });
    const Alignment across = align(slots.left->latest, slots.right->latest);
    node.coarse = across.coarse || slots.left->alignment.coarse || slots.right->alignment.coarse;
    context.schema = context.schema.element();

    for (const ElementPair& pair : across.pairs) {
        ValueDiff element{.step = Step::Element};
        for (const Side side : {Side::Right, Side::Left}) {
            const std::optional<std::size_t> slot = side == Side::Left ? pair.first : pair.second;
            const ElementPair own = slot ? slots[side]->alignment.pairs[*slot] : ElementPair();
            element.values[side] = {node.values[side].before.element(own.first.value_or(noIndex)),
                                    node.values[side].after.element(own.second.value_or(noIndex))};
            for (const std::optional<std::size_t> index : {own.second, own.first}) {
                if (index && std::ranges::find(element.indexes, *index) == element.indexes.end()) {
                    element.indexes.push_back(*index);
                }
            }
        }
        addIfDifferent(node, std::move(element), context);
    }
    const auto reorderedIn = [&](const PlanValue Transition::* phase) {
        const PlanValue& left = node.values.left.*phase;
        const PlanValue& right = node.values.right.*phase;
        return !sameValue(left, right) && isReordered(left.elements(), right.elements());
    };
    if (std::ranges::any_of(phases, reorderedIn)) {
        node.kind = Kind::Reordered;
    }
}

/// False unless the strings that differ all hold JSON.
bool compareEmbeddedJson(ValueDiff& node) {
    ValueDiff inside{.step = Step::IntoJson, .values = node.values};
    for (PlanValue* item : eachOf(inside.values)) {
        if (item->value().isString()) {
            if (std::shared_ptr<const json::Document> document = json::parseEmbedded(item->value().text())) {
                *item = PlanValue(document->root());
                inside.documents.push_back(std::move(document));
            }
        }
    }
    if (!canEnter(inside.values, &PlanValue::isObject) && !canEnter(inside.values, &PlanValue::isArray)) {
        return false;
    }
    addIfDifferent(node, std::move(inside), {.insideJson = true});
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

bool compare(ValueDiff& node, Context context) {
    FourValues& values = node.values;
    const bool valuesAgree = agree(values, sameValue);
    if (valuesAgree && (context.ignoreMarks || agree(values, sameMarks))) {
        return false;
    }
    context.expressions = context.expressions && !unwrapConstants(values);
    node.isExpression = context.expressions;
    node.shape = context.schema.shape();

    const bool marked = std::ranges::any_of(eachOf(values), &PlanValue::isMarked);
    const bool opaque = context.expressions &&
                        !std::ranges::all_of(eachOf(values), [](PlanValue* item) { return isBlock(item->value()); });
    context.ignoreMarks = context.ignoreMarks || marked;
    node.kind = Kind::Inside;
    if (!opaque && !(valuesAgree && marked)) {
        if (canEnter(values, &PlanValue::isObject)) {
            compareMembers(node, context);
        } else if (canEnter(values, &PlanValue::isArray)) {
            compareElements(node, context);
        } else if (!valuesAgree && !context.insideJson && compareEmbeddedJson(node)) {
            return true;
        }
    }
    if (node.kind == Kind::Inside && node.children.empty()) {
        node.kind = valuesAgree ? Kind::Marks : Kind::Value;
    }
    return true;
}

} // namespace

FourValues unchanging(const PerSide<json::Value>& values) {
    return perSide([&](Side side) { return Transition{PlanValue(values[side]), PlanValue(values[side])}; });
}

std::optional<ValueDiff> diffValues(const FourValues& values, const DiffOptions& options) {
    ValueDiff root{.values = values};
    const Context context{options.schema, options.expressions};
    const auto hasAttributes = [](const PlanValue* item) { return item->isObject() || !item->exists(); };
    if (options.attributes && std::ranges::all_of(eachOf(root.values), hasAttributes)) {
        root.kind = Kind::Inside;
        root.isExpression = options.expressions;
        compareMembers(root, context);
        return root.children.empty() ? std::nullopt : std::optional(std::move(root));
    }
    return compare(root, context) ? std::optional(std::move(root)) : std::nullopt;
}

} // namespace plandiff
