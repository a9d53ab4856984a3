#include "core/review/value_rows.h"

#include "core/base/unicode.h"
#include "core/review/branches.h"
#include "core/review/line_changes.h"
#include "core/review/order_cells.h"
#include "core/review/pieces.h"
#include "core/review/value_text.h"

namespace plandiff {
namespace {

using DiffKind = ValueDiff::Kind;
using Shape = SchemaType::Shape;

// The row of a part opens to the rest, and writing a deep value whole at each of its levels would be quadratic.
constexpr std::size_t mostBytesOfPart = 400;

/// True if the values differ in a hidden part as well as in one that shows.
bool fillCells(Row& row, const RowSource& source, const Masker* masker, std::size_t mostBytes) {
    const FourValues& values = source.node.values;
    bool hidesAnEditToo = false;
    struct Done {
        const PlanValue* value;
        Shared<ShownValue> shown;
        HiddenParts hidden;
    };
    std::vector<Done> done; // the four are mostly two
    const auto show = [&](const PlanValue& value, Shared<ShownValue>& shown) {
        const auto same = std::ranges::find_if(
            done, [&](const Done& other) { return sameValue(*other.value, value) && sameMarks(*other.value, value); });
        if (same != done.end()) {
            shown = same->shown;
            return;
        }
        HiddenParts hidden;
        shown =
            showValue(value, source.secrecy, masker, {source.node.isExpression, source.node.known, mostBytes}, &hidden);
        std::ranges::sort(hidden);
        // Two values that read the same get a remark of their own. Where an edit shows, it must not cover up another.
        hidesAnEditToo = hidesAnEditToo || std::ranges::any_of(done, [&](const Done& other) {
                             return shown->kind == other.shown->kind && shown->text != other.shown->text &&
                                    !shown->isCut && hidden.size() == other.hidden.size() && hidden != other.hidden;
                         });
        done.push_back({&value, shown, std::move(hidden)});
        row.sensitive = row.sensitive || shown->hidesSome;
    };
    for (const Side side : bothSides) {
        Cell& cell = row.cells[side];
        const auto& [before, after] = values[side];
        if (source.phases[side].before) {
            show(before, cell.before);
        }
        if (source.phases[side].after) {
            show(after, cell.after);
        }
        cell.changes = values[side].changes();
        if (source.node.step == ValueDiff::Step::Element && before.exists() != after.exists()) {
            cell.effect = after.exists() ? Action::Create : Action::Delete;
        } else if (source.phases[side].isDeleted && !before.isEmpty()) {
            cell.effect = Action::Delete;
        }
    }
    row.startsDiffer = !sameValue(values.left.before, values.right.before);
    row.endsDiffer = !sameValue(values.left.after, values.right.after);
    return hidesAnEditToo;
}

void addSteps(const RowSource& source, std::vector<std::uint32_t>& ends) {
    if (source.parent) {
        addSteps(*source.parent, ends);
    }
    if (source.name.size() > (ends.empty() ? 0 : ends.back())) {
        ends.push_back(static_cast<std::uint32_t>(source.name.size()));
    }
}

std::optional<Respelling> respellingIn(const RowSource& source) {
    const FourValues& values = source.node.values;
    const auto phase = sameValue(values.left.after, values.right.after) ? &Transition::before : &Transition::after;
    return respellingOf((values.left.*phase).value().text(), (values.right.*phase).value().text(),
                        source.node.known.spelling());
}

std::optional<Ordering> orderingBySchema(Shape shape) {
    if (shape != Shape::Set && shape != Shape::List) {
        return std::nullopt;
    }
    return shape == Shape::Set ? Ordering::Set : Ordering::List;
}

void addKindNote(Row& row, const RowSource& source) {
    const ValueDiff& node = source.node;
    const auto marked =
        each(node.values, [](const Transition& own) { return own.after.isMarked() || own.before.isMarked(); });
    const std::optional<Respelling> respelling = row.sensitive ? std::nullopt : respellingIn(source);
    const std::optional<Ordering> doubt = node.mayBeSet ? std::optional(Ordering::ListOrSet) : std::nullopt;
    if (node.kind == DiffKind::Reordered) {
        row.notes.push_back({.say = node.isReorderedByBoth ? Say::ReorderedByBoth : Say::Reordered,
                             .ordering = doubt ? doubt : orderingBySchema(node.schema.shape())});
    } else if (node.kind == DiffKind::Marks && !source.phases.left.isPresent()) {
        row.notes.push_back(
            {.say = Say::MarkChanges, .side = node.values.right.after.isMarked() ? Side::Right : Side::Left});
    } else if (node.kind == DiffKind::Marks) {
        row.notes.push_back(marked.left == marked.right
                                ? Note{Say::MarkedDifferently}
                                : Note{.say = Say::MarkedOnlyIn, .side = marked.left ? Side::Left : Side::Right});
    } else if (node.kind == DiffKind::Formatting) {
        row.notes.push_back({.say = Say::SameDocument, .layer = node.heldLayer, .respelling = respelling});
    } else if (respelling) {
        row.notes.push_back({.say = Say::Respelt, .respelling = respelling});
    } else if (node.isInserted && source.isNamedElement) {
        row.notes.push_back(
            {.say = Say::Inserted, .count = std::get<std::size_t>(node.path.back()), .ordering = doubt});
    } else if (const auto ordering = orderingBySchema(source.collection); ordering && node.kind != DiffKind::Equal) {
        row.notes.push_back({.say = Say::InCollection, .ordering = ordering});
    }
}

void addLineChanges(Row& row, const RowSource& source, const Masker* masker) {
    for (LineChange& change : lineChanges(source, masker)) {
        const bool isFirst = row.lines.empty();
        Row& holder = isFirst ? row : row.children.emplace_back(Row{.path = row.path});
        if (change.coarse) {
            holder.notes.push_back({Say::LinesUnmatched});
        } else if (change.of == LinesOf::Starts && isFirst) {
            holder.notes.push_back({Say::OnlyStartsDiffer});
        }
        for (const Respelling what : change.setAside) {
            const bool isAll = change.lines.empty() && change.setAside.size() == 1;
            if (const Note note{.say = isAll ? Say::Respelt : Say::AlsoRespelt, .respelling = what};
                std::ranges::count(holder.notes, note) == 0) {
                holder.notes.push_back(note);
            }
        }
        holder.linesOf = change.of;
        holder.lines = std::move(change.lines);
    }
}

/// The value that comes, goes or stays as a whole, if all that the plans have there is that one or nothing.
std::optional<std::pair<PlanValue, Side>> soleValue(const RowSource& source) {
    std::optional<std::pair<PlanValue, Side>> sole;
    // It goes by a plan that ends with it, if there is one.
    for (const auto phase : {&Transition::before, &Transition::after}) {
        for (const Side side : bothSides) {
            const PlanValue& value = source.node.values[side].*phase;
            if (!source.phases[side].isPresent() || value.isEmpty()) {
                continue;
            }
            if (value.isUnknown() || (sole && !sameValue(sole->first, value))) {
                return std::nullopt;
            }
            sole = {value, side};
        }
    }
    return sole;
}

/// A block is a list of one object, and a document has one root: neither needs a row of its own.
RowSources partsOf(const RowSourcePtr& source) {
    RowSources inside = sourcesInside(source);
    if (inside.size() == 1 && inside.front()->node.step != ValueDiff::Step::Member) {
        if (RowSources deeper = inside.front()->isNamedElement && inside.front()->node.isInDocument()
                                    ? RowSources()
                                    : partsOf(inside.front());
            !deeper.empty()) {
            return deeper;
        }
    }
    return inside;
}

Row rowOfPlace(const RowSourcePtr& source, const Masker* masker, std::size_t mostBytes);

Rows rowsInside(const RowSourcePtr& source, bool isSame) {
    Rows rows;
    for (const RowSourcePtr& part : partsOf(source)) {
        Row& row = rows.emplace_back(rowOfPlace(part, &part->masker(), mayOpen(*part) ? mostBytesOfPart : SIZE_MAX));
        row.nameStart = static_cast<std::uint32_t>(std::min(part->parent->name.size(), row.name.size()));
        row.isSame = isSame || (part->node.kind == DiffKind::Equal && !isWorthListing(*part));
    }
    return rows;
}

void addParts(Row& row, const RowSourcePtr& source, const Masker* masker) {
    const auto sole = soleValue(*source);
    // What both plans keep as it is stands on both sides.
    const bool bothKeepIt = source->node.kind == DiffKind::Equal && !onEitherSide([&](Side side) {
                                return !source->phases[side].before || source->node.values[side].changes();
                            });
    const RowSourcePtr opened = sole && !bothKeepIt ? withOneValue(*source, sole->first, sole->second) : source;
    if (sole) {
        // JSON reads better by its structure, however its text is broken.
        const std::string_view text = trimmed(sole->first.value().text());
        const bool isJson = (text.starts_with('{') || text.starts_with('[')) && takeApart(text).layer == Layer::Json &&
                            mayOpen(*opened);
        for (std::string& line :
             isJson ? std::vector<std::string>() : maskedLines(sole->first, source->secrecy, masker)) {
            const DiffLine whole{row.lines.size() + 1, {std::move(line)}};
            row.lines.push_back({{whole, whole}});
            row.linesOf = LinesOf::Whole;
        }
    }
    if (row.lines.empty() && masker != nullptr && source->node.kind != DiffKind::Reordered && mayOpen(*opened)) {
        row.loadChildren = [opened, isSame = !sole] { return rowsInside(opened, isSame); };
        row.hasParts = sole.has_value();
    }
}

Row rowOfPlace(const RowSourcePtr& source, const Masker* masker, std::size_t mostBytes) {
    Row row{.name = std::string(trimmed(source->name)), .path = source->node.path, .source = source};
    row.isInNamedElement = source->parent && source->parent->isNamedElement;
    addSteps(*source, row.stepEnds);
    if (!row.stepEnds.empty()) {
        row.stepEnds.back() = static_cast<std::uint32_t>(row.name.size());
    }
    const bool hidesAnEditToo = fillCells(row, *source, masker, mostBytes);
    if (source->node.kind == DiffKind::Reordered && masker != nullptr) {
        abbreviateToNames(source, row);
    }
    addKindNote(row, *source);
    if (source->node.kind != DiffKind::Formatting) {
        addLineChanges(row, *source, masker);
    }
    if (hidesAnEditToo && row.lines.empty() && source->node.kind == DiffKind::Value) {
        row.notes.push_back({Say::HiddenPartToo});
    }
    const auto hasParts = [](const PlanValue& value) { return value.isContainer() || value.value().text().size() > 1; };
    if (row.lines.empty() && std::ranges::any_of(allOf(source->node.values), hasParts)) {
        addParts(row, source, masker);
    }
    if (row.sensitive) {
        row.reveal = [source] { return rowOfPlace(source, nullptr, SIZE_MAX); };
    }
    return row;
}

std::uint64_t likenessOf(const Row& row, const RowSource& source) {
    std::uint64_t hash =
        mixHash(mixHash(placeOf(row.path), row.stepEnds.size()), static_cast<std::uint64_t>(source.node.kind));
    for (const Side side : bothSides) {
        const auto& [before, after] = source.node.values[side];
        hash = mixHash(hash, source.phases[side].before ? before.hash() : 1);
        hash = mixHash(hash, source.phases[side].after ? after.hash() : 1);
    }
    return hash;
}

void addRowsBelow(const RowSourcePtr& source, const ValueDiff& node, const ValueDiff* parent, Rows& rows,
                  const OnValueRow& onRow) {
    const std::size_t position = rows.size();
    bool hasHiddenKey = false;
    bool needsRow = node.kind != DiffKind::Inside || node.coarse;
    std::vector<std::size_t> leaves;
    for (const ValueDiff& child : node.children) {
        if (const RowSourcePtr inner = enter(source, child)) {
            addRowsBelow(inner, child, &node, rows, onRow);
            if (child.kind == DiffKind::Value && child.children.empty() && node.children.size() > 1) {
                leaves.push_back(rows.size() - 1);
            }
        } else {
            needsRow = true;
            hasHiddenKey = hasHiddenKey || child.step == ValueDiff::Step::Member;
        }
    }
    if (leaves.size() > 1 && parent != nullptr) {
        std::vector<Row*> members(leaves.size());
        std::ranges::transform(leaves, members.begin(), [&](std::size_t leaf) { return &rows[leaf]; });
        addPiecesOfKeys(members);
    }
    if (!needsRow) {
        return;
    }
    Row row = valueRow(source);
    if (hasHiddenKey || node.coarse) {
        row.notes.push_back({node.coarse ? Say::ElementsUnpaired : Say::UnderHiddenKey});
    }
    row.forcesReplacement = node.forcesReplacement;
    row.placing.likeness = likenessOf(row, *source);
    row.placing.pieces = piecesOf(row);
    if (onRow) {
        onRow(row, node, parent);
    }
    rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(position), std::move(row));
}

void addUnchanged(const RowSources& sources, bool isNew, Rows& rows) {
    for (const RowSourcePtr& source : sources) {
        if (source->node.kind == DiffKind::Equal) {
            rows.emplace_back(valueRow(source)).isSame = !isNew || !isWorthListing(*source);
        } else if (source->node.kind == DiffKind::Inside || source->node.step == ValueDiff::Step::Inward) {
            addUnchanged(sourcesInside(source), isNew, rows);
        }
    }
}

} // namespace

Row valueRow(const RowSourcePtr& source) {
    return rowOfPlace(source, &source->masker(), SIZE_MAX);
}

void addValueRows(const RowSourcePtr& root, const ValueDiff& tree, Rows& rows, const OnValueRow& onRow) {
    addRowsBelow(root, tree, nullptr, rows, onRow);
}

std::optional<std::string> nameOfPath(RowSourcePtr root, const ValueDiff& tree, const Path& path) {
    const ValueDiff* node = &tree;
    for (const PathStep& step : path) {
        const auto child = std::ranges::find_if(node->children, [&](const ValueDiff& inner) {
            return inner.step != ValueDiff::Step::Inward && inner.path.back() == step;
        });
        if (root = child != node->children.end() ? enter(root, *child) : nullptr; !root) {
            return std::nullopt;
        }
        node = &*child;
    }
    return root->name;
}

bool isWorthListing(const RowSource& source) {
    const auto isBlank = [&](const PlanValue& value) {
        return value.isEmpty() || isYetToBeGiven(value, source.node.known);
    };
    return source.node.isInDocument() || source.node.step == ValueDiff::Step::Element ||
           !std::ranges::all_of(allOf(source.node.values), isBlank);
}

Rows unchangedRows(const RowSources& attributes, bool isNew) {
    Rows rows;
    addUnchanged(attributes, isNew, rows);
    return withBranches(std::move(rows));
}

Row unchangedFold(const RowSourcePtr& resource) {
    const bool isNew = resource->phases.right.after && !resource->phases.right.before;
    return {.kind = RowKind::Fold,
            .fold = Fold::Unchanged,
            .onRequest = true,
            .isSame = !isNew,
            .loadChildren = [resource, isNew] { return unchangedRows(sourcesInside(resource), isNew); }};
}

} // namespace plandiff
