#include "core/base/unicode.h"
#include "core/present/finding_rows.h"
#include "core/present/groups.h"
#include "core/present/value_site.h"
#include "core/present/value_text.h"
#include "core/text/sequence_diff.h"

#include <algorithm>
#include <span>

#include <fmt/format.h>

namespace plandiff {
namespace {

std::string describeElement(json::Value element, const SortedList& list, const Masker& masker) {
    if (list.orderClass == OrderClass::Hint) {
        return describeHint({element}, masker);
    }
    if (element.isString()) {
        return printable(masker.maskReference(element.text()));
    }
    if (element.isArray()) {
        return formatMaskedPath(masker.maskPath(list.owner, pathFromJson(element)));
    }
    const Invocation entry{invocationIn(element)};
    std::string name(entry.address());
    for (const std::string_view qualifier : {EntryName(entry.raw).deposed, entry.triggeringResource()}) {
        name += qualifier.empty() ? "" : fmt::format(" ({})", qualifier);
    }
    return name.empty() ? "(no address)" : printable(name);
}

std::vector<Row> elementRows(std::span<const MovedElement> elements, const SortedList& list, const Masker& masker) {
    std::vector<Row> rows;
    rows.reserve(elements.size());
    for (const MovedElement& moved : elements) {
        Row& row = rows.emplace_back(Row{.label = describeElement(moved.value, list, masker)});
        for (const Side side : bothSides) {
            row.cells[side].summary.text = "position " + grouped(moved.positions[side] + 1);
        }
    }
    return rows;
}

/// Position by position. Marked are the fewest members whose moving gives the other order.
std::vector<Row> wholeLists(const Reordering& lists, const Masker& masker) {
    const auto hashes = each(lists, [](const SortedList* list) {
        std::vector<std::uint64_t> all(list->asWritten.size());
        std::ranges::transform(list->asWritten, all.begin(), json::hashOf);
        return all;
    });
    PerSide<std::vector<bool>> stays{std::vector<bool>(hashes.left.size()), std::vector<bool>(hashes.left.size())};
    for (const Match& match : commonSubsequence(hashes.left, hashes.right).matches) {
        stays.left[match.first] = stays.right[match.second] = true;
    }
    std::vector<Row> rows(hashes.left.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].label = fmt::format("[{}]", i);
        rows[i].isSame = stays.left[i] && stays.right[i];
        for (const Side side : bothSides) {
            MarkedText& cell = rows[i].cells[side].summary;
            cell.text = describeElement(lists[side]->asWritten.at(i), *lists[side], masker);
            cell.marks.assign(stays[side][i] ? 0 : 1, {0, cell.text.size()});
        }
    }
    return rows;
}

Row listRow(const Reordering& lists, const MaskedPlansPtr& masked) {
    constexpr std::size_t mostListed = 500; // the rest are made on request: nobody reads them in a report
    const SortedList& list = *lists.left;
    const std::string key = printable(std::get<std::string>(list.path.back()));
    const std::string section = printable(std::get<std::string>(list.path.front()));
    Row row{.kind = RowKind::List, .path = list.path, .count = list.asWritten.size()};
    row.label =
        list.owner.empty() ? formatPath(list.path) : fmt::format("{} of {} ({})", key, printable(list.owner), section);
    row.note = fmt::format("the same {} in another order", counted(row.count, "item"));
    if (masked->keepsSources) {
        row.source = std::make_shared<const RowSource>(
            RowSource{.masked = masked, .site = {.secrecy = Secrecy({}, nullptr)}, .wholeList = [masked, lists] {
                          return wholeLists(lists, masked->masker);
                      }});
    }
    std::vector<MovedElement> moved = movedElements(lists);
    row.children = elementRows(std::span(moved).first(std::min(moved.size(), mostListed)), list, masked->masker);
    if (moved.size() > mostListed) {
        const std::size_t rest = moved.size() - mostListed;
        row.children.push_back({.kind = RowKind::Fold, .label = grouped(rest) + " more", .count = rest});
        row.children.back().loadChildren = [masked, &list, all = std::move(moved)] {
            return elementRows(std::span(all).subspan(mostListed), list, masked->masker);
        };
    }
    return row;
}

} // namespace

Row orderGroup(const MaskedPlansPtr& masked, const std::vector<Reordering>& reorderings,
               std::vector<OrderItem>& items) {
    std::vector<Row> rows;
    bool breaksStrict = false;
    for (const Reordering& lists : reorderings) {
        items.push_back({lists.left->orderClass, lists.left->path});
        rows.push_back(listRow(lists, masked));
        breaksStrict = breaksStrict || lists.left->orderClass == OrderClass::Exporter;
    }
    Row group = makeGroup(Group::Order, reorderings.size(), std::move(rows));
    group.note = breaksStrict ? "stable1 ignores this, but strict1 does not" : "the fingerprint ignores this";
    return group;
}

} // namespace plandiff
