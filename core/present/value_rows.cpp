#include "core/present/value_rows.h"

#include "core/base/unicode.h"
#include "core/compare/changes.h"
#include "core/compare/likeness.h"
#include "core/present/cells.h"
#include "core/present/line_changes.h"
#include "core/present/value_notes.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {
namespace {

using Kind = ValueDiff::Kind;
using Step = ValueDiff::Step;
using Shape = SchemaType::Shape;

struct RowSite {
    std::string label;
    Secrecy secrecy;
    std::vector<std::shared_ptr<const json::Document>> documents;
    Shape collection = Shape::Unknown; ///< of the nearest set around this place, or else the nearest array
};

/// The element's name, and then the scalars that none of its siblings has.
std::vector<std::string_view> namingKeys(const ValueDiff& array, const PlanValue& element) {
    constexpr std::size_t mostSiblings = 100; // the search is quadratic
    std::vector<std::string_view> keys;
    if (const std::optional<Identity> identity = identityOf(element)) {
        keys.push_back(identity->key);
    }
    // An element that the right plan does not end with is named among those that it stood with.
    const std::array<PlanValue, 4> arrays = allOf(array.values);
    const auto holder = std::find_if(arrays.rbegin(), arrays.rend(), [&](const PlanValue& candidate) {
        return candidate.value().size() <= mostSiblings &&
               std::ranges::any_of(candidate.value(), [&](json::Value sibling) { return sibling.is(element.value()); });
    });
    const json::Value siblings = holder != arrays.rend() ? holder->value() : json::Value();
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

class RowMaker {
public:
    RowMaker(const MaskedPlansPtr& masked, const PerSide<Phases>& phases, ValueRows& result)
        : m_masked(masked), m_masker(masked->masker), m_phases(phases), m_result(result) {}

    void visit(const ValueDiff& diff, const RowSite& site) {
        std::string note;
        bool needsRow = diff.kind != Kind::Inside;
        const std::size_t position = m_result.rows.size();
        for (const ValueDiff& child : diff.children) {
            if (const std::optional<RowSite> inner = enter(diff, child, site)) {
                visit(child, *inner);
            } else {
                needsRow = true;
                note = child.step == Step::Member ? "differs under a sensitive key" : "";
            }
        }
        if (std::string ofKind = kindNote(diff); !ofKind.empty()) {
            note = std::move(ofKind);
        }
        if (diff.coarse) {
            needsRow = true;
            note = "too many edits to pair the elements: each shows as removed or added";
        }
        if (needsRow && diff.isConsequence) {
            m_result.consequences.push_back(makeRow(diff, site, std::move(note)));
        } else if (needsRow) {
            m_result.isWholeValue = m_result.isWholeValue || (diff.step == Step::Root && diff.path.empty());
            std::vector<Row> rows = withLines(makeRow(diff, site, std::move(note)), diff, site);
            m_result.nodes.insert(m_result.nodes.begin() + static_cast<std::ptrdiff_t>(position), rows.size(), &diff);
            m_result.rows.insert(m_result.rows.begin() + static_cast<std::ptrdiff_t>(position),
                                 std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end()));
        }
        if (!diff.causes.empty() && m_result.rows.size() > position) {
            addCauses(diff, site, position);
        }
    }

    std::optional<std::string> labelOf(const ValueDiff& node, const RowSite& site,
                                       std::span<const PathStep> path) const {
        if (path.empty()) {
            return site.label;
        }
        const auto child = std::ranges::find_if(node.children, [&](const ValueDiff& inner) {
            return inner.step != Step::Inward && inner.path.back() == path.front();
        });
        const std::optional<RowSite> inner = child != node.children.end() ? enter(node, *child, site) : std::nullopt;
        return inner ? labelOf(*child, *inner, path.subspan(1)) : std::nullopt;
    }

private:
    /// On the first row from `position` on that is more than null for empty. A plan does not say which part of a value
    /// a reference feeds, so beside other rows the note names the whole.
    void addCauses(const ValueDiff& diff, const RowSite& site, std::size_t position) {
        const auto isEdit = [](const ValueDiff* node) {
            return !looksAlike(node->values.left.after, node->values.right.after);
        };
        const std::span<const ValueDiff*> nodes = std::span(m_result.nodes).subspan(position);
        const auto first = std::ranges::find_if(nodes, isEdit);
        const bool isOfSeveral = !diff.children.empty() && std::ranges::count_if(nodes, isEdit) > 1;
        addNote(m_result.rows[position + (first == nodes.end() ? 0 : static_cast<std::size_t>(first - nodes.begin()))],
                concat(isOfSeveral ? concat(trimmed(site.label), ": ") : "", causeNote(diff.causes)));
    }

    /// Nothing if going in would show a secret.
    std::optional<RowSite> enter(const ValueDiff& parent, const ValueDiff& child, const RowSite& site) const {
        RowSite inner = site;
        if (child.step == Step::Member) {
            const auto shows = [&](const PlanValue& item) { return m_masker.showsKey(child.key, site.secrecy, &item); };
            if (!parent.isExpression && !std::ranges::all_of(allOf(child.values), shows)) {
                return std::nullopt;
            }
            if (!(parent.isExpression && child.key == "expressions")) {
                appendKey(inner.label, child.key);
            }

            inner.secrecy = site.secrecy.member(child.key);
        } else if (child.step == Step::Element) {
            inner.secrecy = site.secrecy.element(child.indexes);
            inner.label += fmt::format("[{}]", elementName(parent, child, inner.secrecy));
            inner.collection = site.collection == Shape::Set ? Shape::Set : parent.schema.shape();

        } else {
            const auto conceals = [&](const PlanValue& item) {
                const bool secret = site.secrecy.isMarked() || item.isMarked() || m_masker.hides(item, site.secrecy);
                return item.value().isString() && (secret || !m_masker.mayTakeApart(item.value().text(), child.layer));
            };
            if (std::ranges::any_of(allOf(parent.values), conceals)) {
                return std::nullopt;
            }
            inner.label += fmt::format("{}({}) ", inner.label.empty() || inner.label.ends_with(' ') ? "" : " ",
                                       nameOf(child.layer));
            inner.secrecy = site.secrecy.inside(child.nesting);
            inner.documents.insert(inner.documents.end(), child.documents.begin(), child.documents.end());
        }
        return inner;
    }

    /// `name="web"`, by a member that is the same throughout and no secret, or else the index: in a set, the two
    /// plans can have one element at different positions.
    std::string elementName(const ValueDiff& array, const ValueDiff& element, const Secrecy& secrecy) const {
        constexpr std::size_t longestName = 48; // a UUID or a CIDR range fits; an ARN would crowd out the path
        const PlanValue& latest =
            element.values.right.latest().isObject() ? element.values.right.latest() : element.values.left.latest();
        for (const std::string_view key :
             secrecy.isMarked() || !latest.isObject() ? std::vector<std::string_view>() : namingKeys(array, latest)) {
            const PlanValue name = latest.member(key);
            const auto bearsIt = [&](const PlanValue& item) {
                return !item.isObject() || (sameValue(item.member(key), name) && !item.member(key).isMarked());
            };
            if (!std::ranges::all_of(allOf(element.values), bearsIt) || !m_masker.showsKey(key, secrecy, &name)) {
                continue;
            }
            ValueText text(&m_masker);
            if (const std::string value = text.format(name, secrecy.member(key), {});
                !text.hidAnything() && value.size() <= longestName) {
                return concat(formatPath({std::string(key)}), "=", value);
            }
        }
        return std::to_string(element.indexes.front());
    }

    Row makeRow(const ValueDiff& diff, const RowSite& site, std::string note) const {
        Row row{.label = site.label.empty() ? "value" : std::string(trimmed(site.label)),
                .note = std::move(note),
                .path = diff.path};
        const CellSource source{diff.values, m_phases, diff.isExpression,
                                diff.isInDocument() && diff.layer == Layer::Yaml && diff.step == Step::Member ? diff.key
                                                                                                              : ""};
        ValueText text(&m_masker);
        row.cells = makeCells(source, site.secrecy, text);
        if (diff.kind == Kind::Reordered) {
            summarizeOrder(row.cells, source, site.secrecy, text);
        } else if (diff.step == Step::Element && diff.kind == Kind::Value) {
            summarizeElement(row.cells, source);
        }
        row.sensitive = text.hidAnything();
        if (row.sensitive) {
            row.reveal = [masked = m_masked, documents = site.documents, source] {
                ValueText inClear(nullptr);
                return makeCells(source, Secrecy({}, nullptr), inClear);
            };
        }

        if (row.note.empty() && !row.sensitive) {
            row.note = respellingNote(diff.values);
        }
        if (row.note.empty() && (site.collection == Shape::Set || site.collection == Shape::List)) {
            row.note = site.collection == Shape::Set ? "in a set" : "in a list";
        }
        return row;
    }

    /// The row, once for each of its line diffs.
    std::vector<Row> withLines(Row row, const ValueDiff& diff, const RowSite& site) const {
        std::vector<LineChange> changes = diff.kind == Kind::Formatting
                                              ? std::vector<LineChange>()
                                              : lineChanges({diff.values, m_phases}, site.secrecy, m_masker);
        std::vector<Row> rows(std::max<std::size_t>(changes.size(), 1) - 1, row);
        rows.push_back(std::move(row));
        for (std::size_t i = 0; i < changes.size(); ++i) {
            if (std::string note = linesNote(changes[i], i == 0); !note.empty()) {
                rows[i].note = std::move(note);
            }
            rows[i].linesWithinPlan = changes[i].of == LineChange::Of::WithinPlan;
            rows[i].lines = std::move(changes[i].lines);
        }
        if (diff.forcesReplacement) {
            rows.front().forcesReplacement = true;
            addNote(rows.front(), "forces replacement");
        }
        return rows;
    }

    const MaskedPlansPtr& m_masked;
    const Masker& m_masker;
    PerSide<Phases> m_phases;
    ValueRows& m_result;
};

} // namespace

void addNote(Row& row, std::string_view note) {
    row.note += concat(row.note.empty() || note.empty() ? "" : "; ", note);
}

std::optional<std::string> labelOfPath(const MaskedPlansPtr& masked, const Detail& detail, const Path& path) {
    ValueRows unused;
    return RowMaker(masked, detail.phases, unused)
        .labelOf(detail.diff, {.secrecy = masked->masker.secrecy(detail.scope)}, path);
}

std::vector<Row> ownEditRows(const MaskedPlansPtr& masked, const ResourceChange& entry) {
    const Transition own = entry.change.values();
    std::optional<ValueDiff> diff = diffValues({{own.before, own.before}, own}, {.attributes = true});
    ValueRows result;
    if (diff && keepLeaves(*diff, [](const ValueDiff& leaf) {
            return !looksAlike(leaf.values.right.before, leaf.values.right.after);
        })) {
        addValueRows(
            masked,
            {{}, {Scope::Kind::Resource, std::string(entry.address)}, std::move(*diff), {{false, false}, {true, true}}},
            result);
    }
    for (Row& row : result.rows) {
        row.cells.left = row.cells.right;
    }
    return std::move(result.rows);
}

void addValueRows(const MaskedPlansPtr& masked, const Detail& detail, ValueRows& result) {
    RowSite root{.secrecy = masked->masker.secrecy(detail.scope)};
    if (!detail.key.empty()) {
        appendKey(root.label, detail.key);
    }
    result.rows.reserve(result.rows.size() + detail.diff.children.size() + 2); // and the folds
    RowMaker(masked, detail.phases, result).visit(detail.diff, root);
}

std::vector<Row> attributeRows(const MaskedPlansPtr& masked, const Scope& scope, const PerSide<Change>& changes,
                               const std::vector<std::string_view>& except) {
    const ComparableChanges comparable = makeComparable(changes);
    Detail detail{.scope = scope, .diff = rootOf(comparable.values), .phases = comparable.phases};
    detail.diff.kind = Kind::Inside;
    for (ValueDiff& attribute : allChildren(detail.diff)) {
        if (attribute.step == Step::Member && !std::ranges::binary_search(except, attribute.key)) {
            detail.diff.children.push_back(std::move(attribute));
        }
    }
    ValueRows result;
    addValueRows(masked, detail, result);
    return std::move(result.rows);
}

} // namespace plandiff
