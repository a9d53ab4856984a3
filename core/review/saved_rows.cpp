#include "core/review/saved_rows.h"

#include "core/base/unicode.h"
#include "core/review/line_changes.h"
#include "core/secrets/shown_sources.h"

#include <map>

namespace plandiff {
namespace {

using SourceLines = PerSide<std::vector<std::string>>;

std::string fileAndLineOf(const SourceEdit& edit) {
    return printable(edit.isLayout() ? edit.path : concat(edit.path, ":", std::to_string(edit.line)));
}

void addShownText(const Row& row, std::string& shown) {
    constexpr std::size_t mostBytes = std::size_t{1} << 20U; // it is sorted, to look for each literal
    if (shown.size() >= mostBytes || row.isSame) {
        return;
    }
    for (const Cell* cell : {&row.cells.left, &row.cells.right}) {
        shown += concat(cell->before ? cell->before->text : "", "\n", cell->after ? cell->after->text : "", "\n");
    }
    if (row.kind != RowKind::Attribute) {
        forEachChild(row, [&](const Row& child) { addShownText(child, shown); });
    }
}

/// One line against one stands in the cells, and more make a line diff.
void addSourceLines(const SourceEdit& edit, const SourceLines& whole, const SourceLines& shown, Row& row) {
    for (const Side side : bothSides) {
        row.cells[side].after = edit.items[side] ? ShownValue{.kind = ShownValue::Kind::String,
                                                              .hidesSome = shown[side] != whole[side],
                                                              .text = join(shown[side], " ")}
                                                 : ShownValue{.kind = ShownValue::Kind::Absent, .text = "(absent)"};
    }
    row.endsDiffer = true;
    if (std::max(whole.left.size(), whole.right.size()) == 1) {
        return;
    }
    const auto views =
        each(whole, [](const auto& lines) { return std::vector<std::string_view>(lines.begin(), lines.end()); });
    for (const AlignedLine& aligned : diffLines(views).lines) {
        const auto has = [&](Side side) { return aligned.indexes[side].has_value(); };
        row.lines.push_back(makeLinePair(
            aligned, perSide([&](Side side) { return has(side) ? shown[side][*aligned.indexes[side]] : ""; }),
            perSide([&](Side side) -> std::size_t {
                return has(side) ? edit.items[side]->lines[*aligned.indexes[side]].number : 0;
            })));
    }
}

Row rowOfSourceEdit(const SourceEdit& edit, const SourceMasker& masker) {
    Row row{.kind = edit.isLayout() ? RowKind::Subject : RowKind::Attribute,
            .topic = Topic::Other,
            .name = concat(fileAndLineOf(edit), edit.name().empty() ? "" : "  ", masker.masked(edit.name()))};
    if (edit.isLayout()) {
        row.notes.push_back({Say::OnlyLayout});
        return row;
    }
    SourceLines whole;
    SourceLines shown;
    for (const Side side : bothSides) {
        for (const SourceLine& line :
             edit.items[side] ? std::span(edit.items[side]->lines) : std::span<const SourceLine>()) {
            whole[side].push_back(SourceMasker::inClear(line));
            shown[side].push_back(masker.masked(*edit.items[side], line));
        }
    }
    if (row.sensitive = shown != whole; row.sensitive) {
        auto revealed = std::make_shared<Row>(row);
        addSourceLines(edit, whole, whole, *revealed);
        row.reveal = [revealed] { return *revealed; };
    }
    addSourceLines(edit, whole, shown, row);
    Note users{Say::UsedBy};
    for (const auto& [block, argument] : edit.feeds) {
        if (!edit.name().starts_with(block) && (users.names.empty() || users.names.back() != block)) {
            users.names.push_back(printable(block));
        }
    }
    if (!users.names.empty()) {
        row.notes.push_back(std::move(users));
    }
    return row;
}

using EditsByArgument = std::multimap<BlockArgument, const SourceEdit*>;

void addValuesOf(Row& parent, const std::string& argument, std::vector<Row*>& values) {
    for (Row& row : parent.children) {
        if (row.kind == RowKind::Branch) {
            addValuesOf(row, argument, values);
        } else if (row.kind == RowKind::Attribute && !row.path.empty() && row.path.front() == PathStep(argument)) {
            values.push_back(&row);
        }
    }
}

/// Where an argument has several values, one that follows a variable or a resource is not the one that was edited.
Row* editedValueOf(Row& resource, const std::string& argument) {
    std::vector<Row*> values;
    addValuesOf(resource, argument, values);
    const auto own = std::ranges::find_if(values, [](const Row* value) { return !says(*value, Say::Follows); });
    return own != values.end() ? *own : (values.empty() ? nullptr : values.front());
}

/// Returns the links that all values below have, for the row of a repeat.
Notes linkToEdits(Row& row, const EditsByArgument& edits) {
    Notes links;
    if (!isResource(row)) {
        for (Row& child : row.children) {
            const Notes below = linkToEdits(child, edits);
            links = &child == row.children.data() ? below : links;
            std::erase_if(links, [&](const Note& link) { return std::ranges::count(below, link) == 0; });
        }
        if (showsValues(row)) {
            row.notes.insert(row.notes.end(), links.begin(), links.end());
        }
        return links;
    }
    const std::string block = blockAddressOf(row.address);
    for (auto at = edits.lower_bound({block}); at != edits.end() && at->first.block == block; ++at) {
        const std::string& argument = at->first.name;
        const std::string name = at->second->name();
        const bool isOwn = name.starts_with(block);
        const Note link{Say::EditedAt, {printable(isOwn ? argument : name), fileAndLineOf(*at->second)}};
        if (Row* value = editedValueOf(row, argument)) {
            value->notes.push_back(isOwn ? Note{Say::EditedAt, {link.names.back()}} : link);
            links.push_back(link);
        } else if (argument.starts_with("lifecycle.") || argument == "count" || argument == "for_each") {
            row.notes.push_back({Say::BlockEditedAt, link.names});
        }
    }
    return links;
}

/// An upgraded module would bury all else. No planned change shows what a provisioner runs, so that is never folded.
Rows foldedByFile(const std::vector<SourceEdit>& edits, Rows rows) {
    constexpr std::size_t mostListed = 16;
    constexpr std::size_t mostListedOfAFile = 4;
    if (edits.size() <= mostListed) {
        return rows;
    }
    Rows folded;
    std::map<std::string_view, std::pair<Rows, Note>> files;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const auto& item = edits[i].items.right ? edits[i].items.right : edits[i].items.left;
        if (item && item->name == "provisioner") {
            folded.push_back(std::move(rows[i]));
            continue;
        }
        auto& [own, names] = files[edits[i].path];
        names.names.emplace_back(trimmed(rows[i].name.substr(fileAndLineOf(edits[i]).size())));
        own.push_back(std::move(rows[i]));
    }
    for (auto& [path, file] : files) {
        if (file.first.size() > mostListedOfAFile) {
            Row& fold = folded.emplace_back(foldOf(Fold::SourceFile, std::move(file.first)));
            fold.name = printable(path);
            fold.notes.push_back(std::move(file.second));
        } else {
            std::ranges::move(file.first, std::back_inserter(folded));
        }
    }
    return folded;
}

} // namespace

std::string textShownBy(const Rows& review) {
    std::string shown;
    for (const Row& group : review) {
        if (group.group == Group::Changes || group.group == Group::Context || group.group == Group::Both) {
            addShownText(group, shown);
        }
    }
    return shown;
}

Row savedGroup(const MaskedPlansPtr& masked, const SavedDifferences& saved, Report& report) {
    std::vector<SavedItem>& items = report.saved.emplace();
    Rows rows;
    const auto addItem = [&](SavedDifference::Kind kind, const Row& row) {
        items.push_back(
            {kind, row.name, each(row.cells, [](const Cell& cell) { return cell.after ? cell.after->text : ""; })});
    };
    for (const SavedDifference& fact : saved.facts) {
        Row& row = rows.emplace_back(Row{.topic = Topic::Other,
                                         .name = printable(fact.label),
                                         .endsDiffer = true,
                                         .sensitive = fact.texts.left.empty()});
        for (const Side side : bothSides) {
            row.cells[side].after =
                row.sensitive ? ShownValue{.kind = ShownValue::Kind::Hidden, .hidesSome = true, .text = "(hidden)"}
                              : ShownValue{.kind = ShownValue::Kind::String, .text = printable(fact.texts[side])};
        }
        addItem(fact.kind, row);
    }
    const SourceMasker masker(masked->masker, saved.sources.edits.empty() ? "" : textShownBy(report.review));
    Rows editRows;
    EditsByArgument byArgument;
    for (const SourceEdit& edit : saved.sources.edits) {
        addItem(SavedDifference::Kind::Source, editRows.emplace_back(rowOfSourceEdit(edit, masker)));
        for (const BlockArgument& argument : edit.feeds) {
            byArgument.emplace(argument, &edit);
        }
    }
    for (Row& group : report.review) {
        if (group.group == Group::Changes || group.group == Group::Context) {
            linkToEdits(group, byArgument);
        }
    }
    std::ranges::move(foldedByFile(saved.sources.edits, std::move(editRows)), std::back_inserter(rows));
    return makeGroup(Group::Saved, items.size(), std::move(rows));
}

} // namespace plandiff
