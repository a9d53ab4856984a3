#include "core/review/row_source.h"

#include "core/review/naming.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

ValueDiff withoutChildren(const ValueDiff& node) {
    return {.step = node.step,
            .kind = node.kind,
            .isExpression = node.isExpression,
            .isConsequence = node.isConsequence,
            .isReorderedByBoth = node.isReorderedByBoth,
            .isInserted = node.isInserted,
            .mayBeSet = node.mayBeSet,
            .isUnderMark = node.isUnderMark,
            .layer = node.layer,
            .heldLayer = node.heldLayer,
            .nesting = node.nesting,
            .key = node.key,
            .path = node.path,
            .schema = node.schema,
            .known = node.known,
            .values = node.values,
            .documents = node.documents};
}

RowSourcePtr rootSource(SourceOwner owner, const PerSide<Phases>& phases, ValueDiff node, std::string name) {
    const Secrecy secrecy = owner.masked->masker.secrecy(owner.scope);
    return std::make_shared<const RowSource>(RowSource{.owner = std::make_shared<const SourceOwner>(std::move(owner)),
                                                       .phases = phases,
                                                       .node = std::move(node),
                                                       .name = std::move(name),
                                                       .secrecy = secrecy});
}

bool holdsString(const ValueDiff& node) {
    return std::ranges::any_of(allOf(node.values), [](const PlanValue& item) { return item.value().isString(); });
}

/// Against a scalar, or a container of the other kind, members would read as absent.
bool holdsOnly(const ValueDiff& node, bool (PlanValue::*isContainer)() const) {
    const std::array<PlanValue, 4> items = allOf(node.values);
    const auto isFull = [&](const PlanValue& item) { return (item.*isContainer)() && !item.isEmpty(); };
    const auto fits = [&](const PlanValue& item) {
        return !item.value().isSet() || ((item.*isContainer)() && (!node.isExpression || isBlock(item.value())));
    };
    return std::ranges::any_of(items, isFull) && std::ranges::all_of(items, fits);
}

bool concealsDocument(const RowSource& source, Layer layer) {
    return std::ranges::any_of(allOf(source.node.values), [&](const PlanValue& item) {
        const bool isSecret = source.masker().hides(item, source.secrecy);
        return item.value().isString() && (isSecret || !source.masker().mayTakeApart(item.value().text(), layer));
    });
}

} // namespace

RowSourcePtr sourceOfDetail(const MaskedPlansPtr& masked, const Detail& detail, const PerSide<Change>& changes) {
    std::string name;
    if (!detail.key.empty()) {
        appendKey(name, detail.key);
    }
    return rootSource({masked, detail.scope, detail.key.empty() ? changes : PerSide<Change>(), detail.key.empty()},
                      detail.phases, withoutChildren(detail.diff), std::move(name));
}

RowSourcePtr sourceOfChanges(const MaskedPlansPtr& masked, const Scope& scope, const PerSide<Change>& changes) {
    const ComparableChanges comparable = makeComparable(changes);
    const KnownPlace known = KnownPlace::ofResource(parseAddress(scope.name).value_or(Address()).type);
    return rootSource({masked, scope, changes}, comparable.phases, rootOf(comparable.values, {.known = known}), {});
}

RowSourcePtr withOneValue(const RowSource& source, const PlanValue& value, Side side) {
    auto single = std::make_shared<RowSource>(source);
    single->phases[side] = {.before = false, .after = true};
    single->phases[opposite(side)] = {.before = false, .after = false};
    single->node.values = {{value, value}, {value, value}};
    single->node.kind = ValueDiff::Kind::Equal;
    return single;
}

RowSourcePtr enter(const RowSourcePtr& parent, const ValueDiff& child) {
    const RowSource& outer = *parent;
    const auto below = [&](Secrecy secrecy) {
        return std::make_shared<RowSource>(RowSource{.owner = outer.owner,
                                                     .parent = parent,
                                                     .phases = outer.phases,
                                                     .node = withoutChildren(child),
                                                     .name = outer.name,
                                                     .secrecy = std::move(secrecy),
                                                     .collection = outer.collection});
    };
    if (child.step == ValueDiff::Step::Member) {
        const auto shows = [&](const PlanValue& item) {
            return outer.masker().showsKey(child.key, outer.secrecy, &item);
        };
        if (!outer.node.isExpression && !outer.masker().showsKey(child.key, outer.secrecy, nullptr) &&
            !std::ranges::all_of(allOf(child.values), shows)) {
            return nullptr;
        }
        const auto inner = below(outer.secrecy.member(child.key));
        if (!(outer.node.isExpression && child.key == "expressions")) {
            appendKey(inner->name, child.key);
        }
        return inner;
    }
    if (child.step == ValueDiff::Step::Element) {
        const auto inner = below(outer.secrecy.element(child.indexes));
        const std::optional<ElementName> name = nameOfElement(outer.node, *inner);
        inner->name += concat("[", name ? name->text : std::to_string(child.indexes.front()), "]");
        inner->isNamedElement = name.has_value();
        inner->suitsRules = !name || name->isPlain;
        inner->collection = outer.collection == SchemaType::Shape::Set ? outer.collection : outer.node.schema.shape();
        return inner;
    }
    if (concealsDocument(outer, child.layer)) {
        return nullptr;
    }
    const auto inner = below(outer.secrecy.inside(child.nesting));
    inner->name +=
        fmt::format("{}({}) ", outer.name.empty() || outer.name.ends_with(' ') ? "" : " ", nameOf(child.layer));
    return inner;
}

bool mayOpen(const RowSource& source) {
    const ValueDiff& node = source.node;
    if (holdsString(node)) {
        const std::optional<ValueDiff> inside = documentIn(node);
        return inside && !concealsDocument(source, inside->layer);
    }
    const auto isHidden = [&](const PlanValue& item) {
        return item.value().isSet() && source.masker().hides(item, source.secrecy);
    };
    // A resource's attributes are names, even where all of their values are hidden.
    const bool isResource =
        !source.parent && source.owner->isMainValue && source.owner->scope.kind == Scope::Kind::Resource;
    return (holdsOnly(node, &PlanValue::isObject) || holdsOnly(node, &PlanValue::isArray)) &&
           (isResource || std::ranges::none_of(allOf(node.values), isHidden));
}

RowSources sourcesInside(const RowSourcePtr& source) {
    std::vector<ValueDiff> children;
    if (std::optional<ValueDiff> inside = holdsString(source->node) ? documentIn(source->node) : std::nullopt) {
        children.push_back(std::move(*inside));
    } else if (mayOpen(*source)) {
        children = allChildren(source->node);
    }
    RowSources sources;
    sources.reserve(children.size());
    for (const ValueDiff& child : children) {
        if (!sources.emplace_back(enter(source, child))) {
            return {};
        }
    }
    return sources;
}

} // namespace plandiff
