#include "core/present/value_rows.h"

#include "core/base/unicode.h"
#include "core/present/cells.h"
#include "core/present/line_changes.h"
#include "core/present/value_notes.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

using Kind = ValueDiff::Kind;
using Step = ValueDiff::Step;
using Shape = SchemaType::Shape;

class RowMaker {
public:
    RowMaker(const MaskedPlansPtr& masked, const PerSide<Phases>& phases, ValueRows& result)
        : m_masked(masked), m_masker(masked->masker), m_phases(phases), m_result(result) {}

    /// `source` is null unless rows are to keep theirs.
    void visit(const ValueDiff& diff, const ValueSite& site, const RowSourcePtr& source) {
        std::string note;
        bool needsRow = diff.kind != Kind::Inside;
        const std::size_t position = m_result.rows.size();
        for (const ValueDiff& child : diff.children) {
            if (const std::optional<ValueSite> inner = enter(diff, child, site, m_masker)) {
                visit(child, *inner, source ? sourceBelow(source, child, *inner) : nullptr);
            } else {
                needsRow = true;
                note = child.step == Step::Member ? "differs under a hidden key" : "";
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
            m_result.consequences.emplace_back(makeRow(diff, site, std::move(note))).source = source;
        } else if (needsRow) {
            m_result.isWholeValue = m_result.isWholeValue || (diff.step == Step::Root && diff.path.empty());
            std::vector<Row> rows = withLines(makeRow(diff, site, std::move(note)), diff, site);
            std::ranges::for_each(rows, [&](Row& row) { row.source = source; });
            m_result.nodes.insert(m_result.nodes.begin() + static_cast<std::ptrdiff_t>(position), rows.size(), &diff);
            m_result.rows.insert(m_result.rows.begin() + static_cast<std::ptrdiff_t>(position),
                                 std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end()));
        }
        if (!diff.causes.empty() && m_result.rows.size() > position) {
            addCauses(diff, site, position);
        }
    }

    std::optional<std::string> labelOf(const ValueDiff& node, const ValueSite& site,
                                       std::span<const PathStep> path) const {
        if (path.empty()) {
            return site.label;
        }
        const auto child = std::ranges::find_if(node.children, [&](const ValueDiff& inner) {
            return inner.step != Step::Inward && inner.path.back() == path.front();
        });
        const std::optional<ValueSite> inner =
            child != node.children.end() ? enter(node, *child, site, m_masker) : std::nullopt;
        return inner ? labelOf(*child, *inner, path.subspan(1)) : std::nullopt;
    }

    Row rowOf(const ValueDiff& diff, const ValueSite& site) const {
        return std::move(withLines(makeRow(diff, site, kindNote(diff)), diff, site).front());
    }

private:
    /// On the first row from `position` on that is more than null for empty. A plan does not say which part of a value
    /// a reference feeds, so beside other rows the note names the whole.
    void addCauses(const ValueDiff& diff, const ValueSite& site, std::size_t position) {
        const auto isEdit = [](const ValueDiff* node) {
            return !looksAlike(node->values.left.after, node->values.right.after);
        };
        const std::span<const ValueDiff*> nodes = std::span(m_result.nodes).subspan(position);
        const auto first = std::ranges::find_if(nodes, isEdit);
        const bool isOfSeveral = !diff.children.empty() && std::ranges::count_if(nodes, isEdit) > 1;
        addNote(m_result.rows[position + (first == nodes.end() ? 0 : static_cast<std::size_t>(first - nodes.begin()))],
                concat(isOfSeveral ? concat(trimmed(site.label), ": ") : "", causeNote(diff.causes)));
    }

    Row makeRow(const ValueDiff& diff, const ValueSite& site, std::string note) const {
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
        for (const Side side : bothSides) {
            if (m_phases[side].isDeleted && m_phases[opposite(side)].after && !diff.values[side].before.isEmpty()) {
                summarizeRemoval(row.cells[side]);
            }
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
    std::vector<Row> withLines(Row row, const ValueDiff& diff, const ValueSite& site) const {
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

void addValueRows(const MaskedPlansPtr& masked, const Detail& detail, ValueRows& result,
                  const PerSide<Change>& changes) {
    ValueSite root{.secrecy = masked->masker.secrecy(detail.scope)};
    if (!detail.key.empty()) {
        appendKey(root.label, detail.key);
    }
    result.rows.reserve(result.rows.size() + detail.diff.children.size() + 2); // and the folds
    RowMaker(masked, detail.phases, result)
        .visit(detail.diff, root, masked->keepsSources ? sourceOfDetail(masked, detail, root, changes) : nullptr);
}

Row valueRow(const RowSourcePtr& source) {
    ValueRows unused;
    Row row = RowMaker(source->masked, source->phases, unused).rowOf(source->node, source->site);
    row.source = source;
    return row;
}

} // namespace plandiff
