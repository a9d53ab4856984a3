#include "core/plan/element_order.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

/// In a set, the first member in which two objects differ decides which comes first.
bool keepTheirOrderInASet(const Transition& one, const Transition& other) {
    for (const std::string_view key : keysOfAny({one.before, one.after, other.before, other.after})) {
        const Transition own = one.member(key);
        const Transition others = other.member(key);
        if (!sameValue(own.before, others.before) || !sameValue(own.after, others.after)) {
            return !own.changes() && !others.changes();
        }
    }
    return false;
}

/// Whether a set would have `one` after `other`. It can tell only if their first difference, at any depth, is in a
/// string.
bool plainlySortsAfter(json::Value one, json::Value other) {
    if (one.isString() && other.isString()) {
        // The order is that of the quoted strings, so stay clear of prefixes and of what would be escaped.
        const std::string_view first = one.text();
        const std::string_view second = other.text();
        const auto [a, b] = std::ranges::mismatch(first, second);
        return a != first.end() && b != second.end() && isAlphanumeric(*a) && isAlphanumeric(*b) && *a > *b;
    }
    const auto [a, b] = std::ranges::mismatch(one, other, [&](json::Value first, json::Value second) {
        return first.key() == second.key() && json::equal(first, second);
    });
    return a != one.end() && b != other.end() && (*a).key() == (*b).key() && plainlySortsAfter(*a, *b);
}

/// Terraform writes a set of objects sorted by their members. Unknown ones have no place in that order.
bool isPlainlyUnsorted(const PlanValue& array) {
    const auto isOutOfOrder = [](json::Value one, json::Value next) {
        return one.isObject() && plainlySortsAfter(one, next);
    };
    const json::Value elements = array.value();
    return !array.holdsUnknown() && std::ranges::adjacent_find(elements, isOutOfOrder) != elements.end();
}

Moved movesOfEditedElements(const Transition& arrays, std::vector<ElementPair> pairs) {
    const auto valuesOf = [&](const ElementPair& pair) {
        return Transition{arrays.before.element(*pair.first), arrays.after.element(*pair.second)};
    };
    // Scalars are paired only for standing at one index.
    std::erase_if(pairs, [&](const ElementPair& pair) {
        return !pair.first || !pair.second || !valuesOf(pair).before.isContainer() ||
               !valuesOf(pair).after.isContainer();
    });
    std::ranges::sort(pairs, {}, &ElementPair::second);
    Moved found = Moved::No;
    for (std::size_t i = 1; i < pairs.size(); ++i) {
        const Transition one = valuesOf(pairs[i - 1]);
        const Transition other = valuesOf(pairs[i]);
        if (pairs[i].first < pairs[i - 1].first && (one.changes() || other.changes())) {
            if (keepTheirOrderInASet(one, other)) {
                return Moved::Yes;
            }
            found = Moved::UnlessSet;
        }
    }
    return found;
}

} // namespace

Ordering orderingAt(const SchemaType& schema, const KnownPlace& known, Nesting nesting) {
    using Shape = SchemaType::Shape;
    if (nesting.layers > 0 || schema.shape() == Shape::List || schema.shape() == Shape::Tuple) {
        return Ordering::List;
    }
    return schema.shape() == Shape::Set || known.is(Role::Set) ? Ordering::Set : Ordering::ListOrSet;
}

Ordering orderingOf(const Transition& array, Ordering ofPlace) {
    const bool isList =
        ofPlace == Ordering::ListOrSet && (isPlainlyUnsorted(array.before) || isPlainlyUnsorted(array.after));
    return isList ? Ordering::List : ofPlace;
}

Moved areElementsMoved(const Transition& arrays, const std::vector<ElementPair>& pairs, Ordering ofPlace) {
    if (pairs.size() < 2 || !arrays.changes()) {
        return Moved::No;
    }
    if (isReordered(arrays.before.elements(), arrays.after.elements())) {
        return Moved::Yes;
    }
    const Moved moves = ofPlace == Ordering::Set ? Moved::No : movesOfEditedElements(arrays, pairs);
    return moves == Moved::UnlessSet && orderingOf(arrays, ofPlace) == Ordering::List ? Moved::Yes : moves;
}

} // namespace plandiff
