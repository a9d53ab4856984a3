#include "core/present/value_site.h"

#include "core/compare/changes.h"
#include "core/plan/likeness.h"
#include "core/present/value_text.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {

namespace {

using Step = ValueDiff::Step;
using Shape = SchemaType::Shape;

/// The element's name, and then the scalars that none of its siblings has.
std::vector<std::string_view> namingKeys(const ValueDiff& array, const PlanValue& element) {
    constexpr std::size_t mostSiblings = 100; // the search is quadratic
    std::vector<std::string_view> keys;
    if (const std::optional<Identity> identity = identityOf(element)) {
        keys.push_back(identity->key);
    }
    // An element that the right plan does not end with is named among those that it stood with.
    json::Value siblings;
    for (const PlanValue& candidate : allOf(array.values)) {
        if (candidate.value().size() <= mostSiblings &&
            std::ranges::any_of(candidate.value(), [&](json::Value sibling) { return sibling.is(element.value()); })) {
            siblings = candidate.value();
        }
    }
    for (const json::Value member : siblings.size() > 1 && siblings.size() <= mostSiblings && element.isObject()
                                        ? element.value()
                                        : json::Value()) {
        const auto sharesIt = [&](json::Value sibling) { return json::equal(sibling[member.key()], member); };
        if (!member.text().empty() && member.key() != "id" && std::ranges::count_if(siblings, sharesIt) == 1) {
            keys.push_back(member.key());
        }
    }
    return keys;
}

/// `name="web"`, by a member that is the same throughout and no secret, or else the index: in a set, the two
/// plans can have one element at different positions.
std::string elementName(const ValueDiff& array, const ValueDiff& element, const Secrecy& secrecy,
                        const Masker& masker) {
    constexpr std::size_t longestName = 48; // a UUID or a CIDR range fits; an ARN would crowd out the path
    const PlanValue& latest =
        element.values.right.latest().isObject() ? element.values.right.latest() : element.values.left.latest();
    for (const std::string_view key :
         secrecy.isMarked() || !latest.isObject() ? std::vector<std::string_view>() : namingKeys(array, latest)) {
        const PlanValue name = latest.member(key);
        const auto bearsIt = [&](const PlanValue& item) {
            return !item.isObject() || (sameValue(item.member(key), name) && !item.member(key).isMarked());
        };
        if (!std::ranges::all_of(allOf(element.values), bearsIt) || !masker.showsKey(key, secrecy, &name)) {
            continue;
        }
        ValueText text(&masker);
        if (const std::string value = text.format(name, secrecy.member(key), {});
            !text.hidAnything() && value.size() <= longestName) {
            return concat(formatPath({std::string(key)}), "=", value);
        }
    }
    return std::to_string(element.indexes.front());
}

ValueDiff withoutChildren(const ValueDiff& node) {
    return {.step = node.step,
            .kind = node.kind,
            .isExpression = node.isExpression,
            .isUnderMark = node.isUnderMark,
            .layer = node.layer,
            .nesting = node.nesting,
            .key = node.key,
            .path = node.path,
            .schema = node.schema,
            .values = node.values};
}

std::string ruleAddressOf(const Scope& scope) {
    switch (scope.kind) {
    case Scope::Kind::Resource:
        return scope.name;
    case Scope::Kind::Variable:
        return "var." + scope.name;
    case Scope::Kind::Output:
        return "output." + scope.name;
    default:
        return {};
    }
}

bool holdsString(const ValueDiff& node) {
    return std::ranges::any_of(allOf(node.values), [](const PlanValue& item) { return item.value().isString(); });
}

/// Against a scalar, or a container of the other kind, members would read as absent.
bool holdsOnly(const ValueDiff& node, bool (PlanValue::*isContainer)() const) {
    const std::array<PlanValue, 4> items = allOf(node.values);
    return std::ranges::any_of(items,
                               [&](const PlanValue& item) { return (item.*isContainer)() && !item.isEmpty(); }) &&
           std::ranges::all_of(items, [&](const PlanValue& item) {
               return !item.value().isSet() || ((item.*isContainer)() && (!node.isExpression || isBlock(item.value())));
           });
}

} // namespace

std::optional<ValueSite> enter(const ValueDiff& parent, const ValueDiff& child, const ValueSite& site,
                               const Masker& masker) {
    ValueSite inner = site;
    if (child.step == Step::Member) {
        const auto shows = [&](const PlanValue& item) { return masker.showsKey(child.key, site.secrecy, &item); };
        if (!parent.isExpression && !std::ranges::all_of(allOf(child.values), shows)) {
            return std::nullopt;
        }
        if (!(parent.isExpression && child.key == "expressions")) {
            appendKey(inner.label, child.key);
        }

        inner.secrecy = site.secrecy.member(child.key);
    } else if (child.step == Step::Element) {
        inner.secrecy = site.secrecy.element(child.indexes);
        inner.label += fmt::format("[{}]", elementName(parent, child, inner.secrecy, masker));
        inner.collection = site.collection == Shape::Set ? Shape::Set : parent.schema.shape();

    } else {
        const auto conceals = [&](const PlanValue& item) {
            const bool secret = masker.hides(item, site.secrecy);
            return item.value().isString() && (secret || !masker.mayTakeApart(item.value().text(), child.layer));
        };
        if (std::ranges::any_of(allOf(parent.values), conceals)) {
            return std::nullopt;
        }
        inner.label +=
            fmt::format("{}({}) ", inner.label.empty() || inner.label.ends_with(' ') ? "" : " ", nameOf(child.layer));
        inner.secrecy = site.secrecy.inside(child.nesting);
        inner.documents.insert(inner.documents.end(), child.documents.begin(), child.documents.end());
    }
    return inner;
}

RowSourcePtr sourceBelow(const RowSourcePtr& parent, const ValueDiff& node, ValueSite site) {
    return std::make_shared<const RowSource>(
        RowSource{parent->masked, parent, parent->phases, withoutChildren(node), std::move(site)});
}

RowSourcePtr sourceOfChanges(const MaskedPlansPtr& masked, const Scope& scope, const PerSide<Change>& changes) {
    const ComparableChanges comparable = makeComparable(changes);
    return std::make_shared<const RowSource>(RowSource{masked,
                                                       nullptr,
                                                       comparable.phases,
                                                       rootOf(comparable.values),
                                                       {.secrecy = masked->masker.secrecy(scope)},
                                                       changes,
                                                       scope.kind == Scope::Kind::Resource ? scope.name : ""});
}

RowSourcePtr sourceOfDetail(const MaskedPlansPtr& masked, const Detail& detail, ValueSite site,
                            const PerSide<Change>& changes) {
    const bool isResource =
        detail.scope.kind == Scope::Kind::Resource && (changes.left.exists() || changes.right.exists());
    return std::make_shared<const RowSource>(RowSource{masked, nullptr, detail.phases, withoutChildren(detail.diff),
                                                       std::move(site), changes, isResource ? detail.scope.name : "",
                                                       detail.key.empty() ? ruleAddressOf(detail.scope) : ""});
}

bool mayOpen(const RowSource& source) {
    const ValueDiff& node = source.node;
    if (holdsString(node)) {
        const std::optional<ValueDiff> inside = documentIn(node);
        return inside && enter(node, *inside, source.site, source.masked->masker);
    }
    const auto isHidden = [&](const PlanValue& item) {
        return item.value().isSet() && source.masked->masker.hides(item, source.site.secrecy);
    };
    // A resource's attributes are names, even where all of their values are hidden.
    const bool isResource = !source.address.empty();
    return (holdsOnly(node, &PlanValue::isObject) || holdsOnly(node, &PlanValue::isArray)) &&
           (isResource || std::ranges::none_of(allOf(node.values), isHidden));
}

std::vector<RowSourcePtr> sourcesInside(const RowSourcePtr& source) {
    std::vector<ValueDiff> children;
    if (std::optional<ValueDiff> inside = holdsString(source->node) ? documentIn(source->node) : std::nullopt) {
        children.push_back(std::move(*inside));
    } else if (mayOpen(*source)) {
        children = allChildren(source->node);
    }
    std::vector<RowSourcePtr> sources;
    for (const ValueDiff& child : children) {
        std::optional<ValueSite> site = enter(source->node, child, source->site, source->masked->masker);
        if (site) {
            sources.push_back(sourceBelow(source, child, std::move(*site)));
        } else if (source->address.empty()) {
            return {};
        }
    }
    return sources;
}

} // namespace plandiff
