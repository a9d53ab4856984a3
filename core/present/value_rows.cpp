#include "core/present/value_rows.h"

#include "core/compare/changes.h"
#include "core/compare/likeness.h"
#include "core/present/cells.h"

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

using Kind = ValueDiff::Kind;
using Step = ValueDiff::Step;
using Shape = SchemaType::Shape;

struct Place {
    std::string label;
    Path path;
    Guard guard;
    std::vector<std::shared_ptr<const json::Document>> documents;
    Shape collection = Shape::Unknown; ///< of the nearest set around this place, or else the nearest array
};

std::array<Item, 4> eachOf(const FourValues& values) {
    return {values.left.before, values.left.after, values.right.before, values.right.after};
}

/// The element's name, and then the scalars that none of its siblings has.
std::vector<std::string_view> namingKeys(const ValueDiff& array, const Item& element) {
    constexpr std::size_t mostSiblings = 100; // the search is quadratic
    std::vector<std::string_view> keys;
    if (const std::optional<Identity> identity = identityOf(element)) {
        keys.push_back(identity->key);
    }
    const json::Value siblings = array.values.right.latest().value();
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

std::string reorderNote(Shape shape) {
    if (shape == Shape::Set || shape == Shape::List) {
        return shape == Shape::Set ? "set reordered" : "list reordered";
    }
    return "reordered";
}

std::string marksNote(const FourValues& values) {
    const auto marked =
        perSide([&](Side side) { return values[side].after.isMarked() || values[side].before.isMarked(); });
    return marked.left == marked.right ? "same value, marked sensitive differently"
                                       : concat("same value, marked sensitive only in the ",
                                                nameOf(marked.left ? Side::Left : Side::Right), " plan");
}

std::string linesNote(const TextChange& change, const std::string& otherwise) {
    if (change.coarse) {
        return "too many edits to match the lines";
    }
    if (change.withinPlan) {
        return "its lines before and after";
    }
    return change.ofBefore ? "same result, but these starting values differ" : otherwise;
}

class RowMaker {
public:
    RowMaker(const SessionPtr& session, const PerSide<Phases>& phases, ValueRows& result)
        : m_session(session), m_masker(session->masker), m_phases(phases), m_result(result) {}

    void visit(const ValueDiff& diff, const Place& place) {
        std::string note;
        bool needsRow = diff.kind != Kind::Inside;
        const std::size_t position = m_result.rows.size();
        for (const ValueDiff& child : diff.children) {
            if (const std::optional<Place> inner = enter(diff, child, place)) {
                visit(child, *inner);
            } else {
                needsRow = true;
                note = child.step == Step::Member ? "differs under a sensitive key" : "";
            }
        }
        if (diff.kind == Kind::Reordered) {
            note = reorderNote(diff.shape);
        } else if (diff.kind == Kind::Formatting) {
            note = "formatting only: the JSON is equal";
        } else if (diff.kind == Kind::Marks) {
            note = marksNote(diff.values);
        }
        if (diff.coarse) {
            needsRow = true;
            note = "too many edits to pair the elements: each shows as removed or added";
        }
        if (needsRow && diff.isConsequence) {
            m_result.consequences.push_back(makeRow(diff, place, std::move(note)));
        } else if (needsRow) {
            m_result.rows.insert(m_result.rows.begin() + static_cast<std::ptrdiff_t>(position),
                                 makeRow(diff, place, std::move(note)));
        }
    }

private:
    /// Nothing if going in would show a secret.
    std::optional<Place> enter(const ValueDiff& parent, const ValueDiff& child, const Place& place) const {
        Place inner = place;
        if (child.step == Step::Member) {
            const auto shows = [&](const Item& item) { return m_masker.showsKey(child.key, place.guard, &item); };
            if (!parent.isExpression && !std::ranges::all_of(eachOf(child.values), shows)) {
                return std::nullopt;
            }
            if (!(parent.isExpression && child.key == "expressions")) {
                appendKey(inner.label, child.key);
            }
            inner.path.emplace_back(std::string(child.key));
            inner.guard = place.guard.member(child.key);
        } else if (child.step == Step::Element) {
            inner.guard = place.guard.element(child.indexes);
            inner.label += concat("[", elementName(parent, child, inner.guard), "]");
            inner.collection = place.collection == Shape::Set ? Shape::Set : parent.shape;
            inner.path.emplace_back(child.indexes.front());
        } else {
            const auto conceals = [&](const Item& item) {
                const bool secret = place.guard.isMarked() || item.isMarked() || m_masker.hides(item, place.guard);
                return item.value().isString() && (secret || m_masker.secretSpansJson(item.value().text()));
            };
            if (std::ranges::any_of(eachOf(parent.values), conceals)) {
                return std::nullopt;
            }
            inner.label += inner.label.empty() ? "(JSON) " : " (JSON) ";
            inner.documents = child.documents;
        }
        return inner;
    }

    /// `name="web"`, by a member that is the same throughout and no secret, or else the index: in a set, the two
    /// plans can have one element at different positions.
    std::string elementName(const ValueDiff& array, const ValueDiff& element, const Guard& guard) const {
        constexpr std::size_t longestName = 48;
        const Item& latest =
            element.values.right.latest().isObject() ? element.values.right.latest() : element.values.left.latest();
        for (const std::string_view key : element.kind == Kind::Value || guard.isMarked()
                                              ? std::vector<std::string_view>()
                                              : namingKeys(array, latest)) {
            const Item name = latest.member(key);
            const auto bearsIt = [&](const Item& item) {
                return !item.isObject() || (sameValue(item.member(key), name) && !item.member(key).isMarked());
            };
            if (!std::ranges::all_of(eachOf(element.values), bearsIt) || !m_masker.showsKey(key, guard, &name)) {
                continue;
            }
            ValueText text(&m_masker);
            if (const std::string value = text.format(name, guard.member(key), {});
                !text.hidAnything() && value.size() <= longestName) {
                return concat(formatPath({std::string(key)}), "=", value);
            }
        }
        return std::to_string(element.indexes.front());
    }

    Row makeRow(const ValueDiff& diff, const Place& place, std::string note) const {
        Row row{.label = place.label.empty() ? "value" : std::string(trimmed(place.label)),
                .note = std::move(note),
                .path = place.path};
        const CellSource source{diff.values, m_phases, diff.isExpression};
        ValueText text(&m_masker);
        row.cells = makeCells(source, place.guard, text);
        row.sensitive = text.hidAnything();
        if (row.sensitive) {
            row.reveal = [session = m_session, documents = place.documents, source] {
                ValueText inClear(nullptr);
                return makeCells(source, Guard({}, nullptr), inClear);
            };
        }
        if (diff.kind != Kind::Formatting) {
            TextChange change = makeTextChange(source, place.guard, m_masker);
            row.lines = std::move(change.lines);
            row.linesWithinPlan = change.withinPlan;
            if (!row.lines.empty()) {
                row.note = linesNote(change, row.note);
            }
        }
        if (row.note.empty() && (place.collection == Shape::Set || place.collection == Shape::List)) {
            row.note = place.collection == Shape::Set ? "in a set" : "in a list";
        }
        return row;
    }

    const SessionPtr& m_session;
    const Masker& m_masker;
    PerSide<Phases> m_phases;
    ValueRows& m_result;
};

} // namespace

void addValueRows(const SessionPtr& session, const Detail& detail, ValueRows& result) {
    Place root{.guard = session->masker.guard(detail.scope)};
    if (!detail.key.empty()) {
        appendKey(root.label, detail.key);
        root.path.emplace_back(std::string(detail.key));
    }
    result.rows.reserve(result.rows.size() + detail.diff.children.size() + 2); // and the folds
    RowMaker(session, detail.phases, result).visit(detail.diff, root);
}

std::vector<Row> attributeRows(const SessionPtr& session, const Scope& scope, const ValuePair& changes,
                               const std::vector<std::string_view>& except) {
    const ComparableChanges comparable = makeComparable(changes);
    const auto& [left, right] = comparable.values;
    Detail detail{.scope = scope, .diff = {.kind = Kind::Inside}, .phases = comparable.phases};
    for (const std::string_view key : keysOfAny({left.before, left.after, right.before, right.after})) {
        if (!std::ranges::binary_search(except, key)) {
            detail.diff.children.push_back(
                {.step = Step::Member, .key = key, .values = {left.member(key), right.member(key)}});
        }
    }
    ValueRows result;
    addValueRows(session, detail, result);
    return std::move(result.rows);
}

} // namespace plandiff
