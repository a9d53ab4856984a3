#include "core/review/order_rows.h"

#include "core/base/unicode.h"
#include "core/review/subject_rows.h"
#include "core/review/value_text.h"
#include "core/text/sequence_diff.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

std::string nameOfListed(json::Value element, const SortedList& list, const Masker& masker) {
    if (list.orderClass == OrderClass::Hint) {
        return nameOfHint({element}, masker);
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

/// Position by position. Those differ that are the fewest whose moving gives the other order.
Rows bothOrders(const Reordering& lists, const Masker& masker) {
    const auto hashes = each(lists, [](const SortedList* list) {
        std::vector<std::uint64_t> all(list->asWritten.size());
        std::ranges::transform(list->asWritten, all.begin(), json::hashOf);
        return all;
    });
    PerSide<std::vector<bool>> stays{std::vector<bool>(hashes.left.size()), std::vector<bool>(hashes.left.size())};
    for (const Match& match : commonSubsequence(hashes.left, hashes.right).matches) {
        stays.left[match.first] = stays.right[match.second] = true;
    }
    Rows rows(hashes.left.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i].name = formatPath({i});
        rows[i].isSame = stays.left[i] && stays.right[i];
        rows[i].endsDiffer = !rows[i].isSame && hashes.left[i] != hashes.right[i];
        for (const Side side : bothSides) {
            rows[i].cells[side].after =
                ShownValue{.text = nameOfListed(lists[side]->asWritten.at(i), *lists[side], masker)};
        }
    }
    return rows;
}

Row listRow(const Reordering& lists, const MaskedPlansPtr& masked) {
    const SortedList& list = *lists.left;
    Row row{.kind = RowKind::List,
            .name = formatPath(list.owner.empty() ? list.path : Path{list.path.back()}),
            .notes = {{.say = Say::SameItems, .count = list.asWritten.size()}},
            .path = list.path,
            .count = list.asWritten.size(),
            .loadChildren = [masked, lists] { return bothOrders(lists, masked->masker); }};
    if (!list.owner.empty()) {
        row.notes.push_back({Say::ListOf, {printable(list.owner), formatPath({list.path.front()})}});
    }
    return row;
}

} // namespace

Row orderGroup(const MaskedPlansPtr& masked, const std::vector<Reordering>& reorderings, Report& report) {
    Rows rows;
    for (const Reordering& lists : reorderings) {
        report.order.push_back({lists.left->orderClass, lists.left->path});
        rows.push_back(listRow(lists, masked));
    }
    Row group = makeGroup(Group::Order, reorderings.size(), std::move(rows));
    const bool breaksStrict = std::ranges::count(report.order, OrderClass::Exporter, &OrderItem::orderClass) > 0;
    group.notes.push_back({breaksStrict ? Say::StrictDiffers : Say::FingerprintsAgree});
    return group;
}

} // namespace plandiff
