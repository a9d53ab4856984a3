#include "core/present/saved_group.h"

#include "core/base/unicode.h"
#include "core/compare/unseen_values.h"
#include "core/present/cells.h"
#include "core/present/groups.h"
#include "core/present/row_ids.h"
#include "core/present/value_rows.h"
#include "core/secrets/shown_sources.h"
#include "core/text/text_diff.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

std::string placeOf(const SourceEdit& edit) {
    return printable(edit.isLayout() ? edit.path : fmt::format("{}:{}", edit.path, edit.line));
}

void addShownText(const Row& row, std::string& shown) {
    constexpr std::size_t mostBytes = std::size_t{1} << 20U; // it is sorted, to look for each literal
    for (const Side side : bothSides) {
        shown += shown.size() < mostBytes
                     ? concat(row.cells[side].before.value_or(""), "\n", row.cells[side].after.value_or(""), "\n")
                     : "";
    }
    for (const Row& child : row.children) {
        addShownText(child, shown);
    }
}

std::string shownTextOf(const Report& report) {
    std::string shown;
    for (const Row& group : report.review) {
        addShownText(group, shown);
    }
    return shown;
}

class SourceRows {
public:
    SourceRows(const Masker& masker, std::string shown) : m_masker(masker, std::move(shown)) {}

    Row rowOf(const SourceEdit& edit) const {
        Row row{.kind = RowKind::Subject,
                .label = concat(placeOf(edit), edit.name().empty() ? "" : "  ", m_masker.masked(edit.name())),
                .topic = Topic::Other};
        if (edit.isLayout()) {
            row.note = "only comments, layout or the place of a block differ";
            return row;
        }
        row.kind = RowKind::Attribute;
        const PerSide<std::vector<std::string>> whole =
            each(edit.items, [&](const auto& item) { return linesOf(item, true); });
        const PerSide<std::vector<std::string>> shown =
            each(edit.items, [&](const auto& item) { return linesOf(item, false); });
        addLines(edit, whole, shown, row);
        if (row.sensitive = shown != whole; row.sensitive) {
            row.reveal = [whole] {
                return each(whole,
                            [](const std::vector<std::string>& lines) { return Cell{.after = join(lines, "\n")}; });
            };
        }
        std::vector<std::string> fed;
        for (const auto& [block, argument] : edit.feeds) {
            if (!edit.name().starts_with(block) && (fed.empty() || fed.back() != block)) {
                fed.push_back(printable(block));
            }
        }
        row.note = fed.empty() ? "" : "used by " + listed(fed, 2);
        return row;
    }

private:
    std::vector<std::string> linesOf(const std::optional<SourceItem>& item, bool inClear) const {
        std::vector<std::string> lines;
        for (const SourceLine& line : item ? std::span(item->lines) : std::span<const SourceLine>()) {
            lines.push_back(inClear ? SourceMasker::inClear(line) : m_masker.masked(*item, line));
        }
        return lines;
    }

    /// One line against one stands in the cells, and more make a line diff.
    static void addLines(const SourceEdit& edit, const PerSide<std::vector<std::string>>& whole,
                         const PerSide<std::vector<std::string>>& shown, Row& row) {
        constexpr std::size_t mostSourceBytes = 200;
        for (const AlignedLine& aligned : diffLines(each(whole, [](const auto& lines) {
                                              return std::vector<std::string_view>(lines.begin(), lines.end());
                                          })).lines) {
            PerSide<std::string> texts =
                perSide([&](Side side) { return aligned.indexes[side] ? shown[side][*aligned.indexes[side]] : ""; });
            const bool isInBoth = aligned.indexes.left && aligned.indexes.right;
            texts.right += aligned.changed && isInBoth && texts.left == texts.right ? "  (a hidden part differs)" : "";
            const PerSide<Span> spans = isInBoth ? changedSpan(texts.left, texts.right) : PerSide<Span>();
            LinePair& pair = row.lines.emplace_back();
            pair.changed = aligned.changed;
            pair.skipped = aligned.skipped;
            for (const Side side : bothSides) {
                if (aligned.indexes[side]) {
                    pair.lines[side] = {edit.items[side]->lines[*aligned.indexes[side]].number,
                                        excerpt(texts[side], spans[side], mostSourceBytes)};
                }
                if (pair.lines[side] && pair.changed && row.cells[side].summary.text.empty()) {
                    row.cells[side].summary = pair.lines[side]->content;
                }
            }
        }
        for (const Side side : bothSides) {
            row.cells[side].after = edit.items[side] ? join(shown[side], " ") : "(absent)";
            if (row.cells[side].summary.text.empty()) {
                row.cells[side].summary.text = "(absent)";
            }
        }
        if (std::max(whole.left.size(), whole.right.size()) == 1) {
            row.lines.clear();
        }
    }

    SourceMasker m_masker;
};

using EditsByArgument = std::multimap<BlockArgument, const SourceEdit*>;

/// Returns the links that all values below have, for the row of a repeat.
std::set<std::string> link(Row& row, const EditsByArgument& edits) {
    std::set<std::string> links;
    if (!isResource(row)) {
        for (Row& child : row.children) {
            const std::set<std::string> below = link(child, edits);
            if (&child == row.children.data()) {
                links = below;
            }
            std::erase_if(links, [&](const std::string& words) { return !below.contains(words); });
        }
        for (const std::string& words : row.kind == RowKind::Fold ? links : std::set<std::string>()) {
            addNote(row, words);
        }
        return links;
    }
    const std::string block = blockAddressOf(row.address);
    for (auto at = edits.lower_bound({block}); at != edits.end() && at->first.block == block; ++at) {
        const std::string& argument = at->first.name;
        const std::string name = at->second->name();
        const std::string words =
            concat(name.starts_with(block) ? printable(argument) : printable(name), ", ", placeOf(*at->second));
        const auto value = std::ranges::find_if(row.children, [&](const Row& child) {
            return child.kind == RowKind::Attribute && !child.path.empty() && child.path.front() == PathStep(argument);
        });
        if (value != row.children.end()) {
            addNote(*value, name.starts_with(block) ? placeOf(*at->second) : words);
            links.insert(words);
        } else if (argument.starts_with("lifecycle.") || argument == "count" || argument == "for_each") {
            row.children.insert(std::ranges::find_if(row.children, &Row::onRequest),
                                {.kind = RowKind::Fold, .label = "edited: " + words});
            adoptChildren(row, true);
        }
    }
    return links;
}

/// An upgraded module would bury all else. No planned change shows what a provisioner runs, so that is never folded.
std::vector<Row> foldedByFile(const std::vector<SourceEdit>& edits, std::vector<Row> rows) {
    constexpr std::size_t mostListed = 16;
    constexpr std::size_t mostListedOfAFile = 4;
    if (edits.size() <= mostListed) {
        return rows;
    }
    std::vector<Row> folded;
    std::map<std::string_view, std::vector<Row>> files;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        (edits[i].name().ends_with(" provisioner") ? folded : files[edits[i].path]).push_back(std::move(rows[i]));
    }
    for (auto& [path, own] : files) {
        if (own.size() > mostListedOfAFile) {
            folded.push_back({.kind = RowKind::Fold,
                              .label = printable(path),
                              .note = counted(own.size(), "edit"),
                              .count = own.size(),
                              .children = std::move(own)});
        } else {
            std::ranges::move(own, std::back_inserter(folded));
        }
    }
    return folded;
}

} // namespace

Row savedGroup(const MaskedPlansPtr& masked, const SavedDifferences& saved, Report& report) {
    std::vector<SavedItem>& items = report.saved.emplace();
    std::vector<Row> rows;
    for (const auto& [kind, label, texts, isSerial] : saved.facts) {
        Row& row =
            rows.emplace_back(Row{.label = printable(label), .sensitive = texts.left.empty(), .topic = Topic::Other});
        for (const Side side : bothSides) {
            const std::string text =
                row.sensitive ? (side == Side::Left ? "(hidden)" : "(hidden, differs)") : printable(texts[side]);
            row.cells[side] = {.summary = {text}, .after = text};
        }
        items.push_back({std::string(nameOf(kind)), row.label, {*row.cells.left.after, *row.cells.right.after}});
    }
    const SourceRows sources(masked->masker, saved.sources.edits.empty() ? "" : shownTextOf(report));
    std::vector<Row> editRows;
    EditsByArgument byArgument;
    for (const SourceEdit& edit : saved.sources.edits) {
        const Row& row = editRows.emplace_back(sources.rowOf(edit));
        items.push_back({std::string(nameOf(SavedDifference::Kind::Source)), row.label,
                         each(row.cells, [](const Cell& cell) { return cell.summary.text; })});
        for (const BlockArgument& argument : edit.feeds) {
            byArgument.emplace(argument, &edit);
        }
    }
    for (Row& group : report.review) {
        if (group.group == Group::Changes || group.group == Group::Context) {
            link(group, byArgument);
        }
    }
    std::ranges::move(foldedByFile(saved.sources.edits, std::move(editRows)), std::back_inserter(rows));
    return makeGroup(Group::Saved, items.size(), std::move(rows));
}

std::vector<std::string> whatWasNotCompared(const PlanPair& plans) {
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> notices;
    if ((plans.left->saved() == nullptr) != (plans.right->saved() == nullptr)) {
        notices.emplace_back("Not compared: sources, workspace and backend, which a JSON plan does not hold.");
    }
    const UnheldFiles files = unheldFilesOf(*plans.right);
    if (!files.scriptRunners.empty()) {
        notices.push_back(fmt::format("Not compared, since no plan holds it: any script that a provisioner of {} runs.",
                                      printable(listed(files.scriptRunners, mostNamed))));
    }
    if (!files.templateReaders.empty()) {
        notices.push_back(fmt::format("Not compared, since no plan holds it: any template or other file that {} reads.",
                                      printable(listed(files.templateReaders, mostNamed))));
    }
    return notices;
}

} // namespace plandiff
