#include "core/review/renames.h"

#include "core/review/folding.h"
#include "core/review/value_rows.h"

#include <unordered_map>

namespace plandiff {
namespace {

/// Within one plan they read as its edits. Else the old object's plan has its values, and the other the new ones.
Rows editsBetween(const MaskedPlansPtr& masked, const Renamed& renamed) {
    const PlanValue was = renamed.within ? renamed.from->change.before() : renamed.from->change.after();
    const PlanValue fresh = renamed.to->change.after();
    FourValues values{{was, was}, {fresh, fresh}};
    PerSide<Phases> phases;
    if (renamed.within) {
        values[*renamed.within] = {was, fresh};
        values[opposite(*renamed.within)] = {was, was};
        phases[*renamed.within].before = true;
        phases[opposite(*renamed.within)].after = false;
    }
    std::optional<ValueDiff> diff =
        diffValues(values, {.known = KnownPlace::ofResource(renamed.to->type()), .attributes = true});
    Rows rows;
    if (diff && keepLeaves(*diff, [](const ValueDiff& leaf) {
            return !looksAlike(leaf.values.left.after, leaf.values.right.after);
        })) {
        const Detail detail{{}, {Scope::Kind::Resource, std::string(renamed.to->address)}, std::move(*diff), phases};
        addValueRows(sourceOfDetail(masked, detail, {}), detail.diff, rows);
    }
    return rows;
}

/// What one plan moves, and the other deletes at the old address and creates at the new.
std::vector<Renamed> movedByOnePlan(const PlanPair& plans, const std::vector<const Finding*>& findings) {
    std::vector<Renamed> renames;
    for (const Finding* finding : findings) {
        for (const Side side : bothSides) {
            const bool isMovedByOther =
                finding->movesDifferently() && finding->isInBoth() && finding->actions()[side] == Action::Delete;
            const ResourceChange* fresh =
                isMovedByOther ? plans[side]->changes().find(finding->address(opposite(side))) : nullptr;
            if (fresh != nullptr && fresh->change.action() == Action::Create) {
                renames.push_back({finding->entries[side], fresh, side});
            }
        }
    }
    return renames;
}

bool otherPlanActsOn(const Finding& old, const Renamed& renamed) {
    const ResourceChange* other = renamed.within ? old.entries[opposite(*renamed.within)] : nullptr;
    return other != nullptr && other->isPlanned() &&
           (other->address != renamed.to->address || other->change.destroys());
}

Row renamedRow(const MaskedPlansPtr& masked, const Renamed& renamed, Row from, Row to) {
    Row row{.kind = RowKind::Fold,
            .fold = Fold::Renamed,
            .name = concat(from.name, " → ", to.name),
            .cells = {from.cells.left, to.cells.right},
            .address = to.address,
            .destroys = from.destroys,
            .isPlanned = from.isPlanned || to.isPlanned,
            .count = 2,
            .placing = {.serial = std::min(from.placing.serial, to.placing.serial),
                        .rank = std::min(from.placing.rank, to.placing.rank)},
            .children = editsBetween(masked, renamed)};
    // What the other plan edits as it moves the object.
    std::ranges::copy_if(from.children, std::back_inserter(row.children),
                         [](const Row& value) { return value.kind == RowKind::Attribute; });
    row.children = foldedWithin(std::move(row.children));
    if (renamed.within) {
        row.cells = from.cells;
        row.cells[*renamed.within].action = Action::Replace;
    }
    Rows halves;
    for (Row* half : {&from, &to}) {
        half->children = foldedWithin(std::move(half->children));
        halves.push_back(std::move(*half));
    }
    row.children.emplace_back(foldOf(Fold::Halves, std::move(halves))).onRequest = true;
    return row;
}

} // namespace

void joinRenamed(const MaskedPlansPtr& masked, const CalloutList& callouts, std::vector<const Finding*>& findings,
                 Rows& rows) {
    std::vector<Renamed> renames = movedByOnePlan(masked->plans, findings);
    for (const Callout& callout : callouts) {
        if (callout.renamed) {
            renames.push_back(*callout.renamed);
        }
    }
    if (renames.empty()) {
        return;
    }
    std::unordered_map<const ResourceChange*, std::size_t> positions;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        for (const Side side : bothSides) {
            if (findings[i]->topic == Topic::Resource && findings[i]->present[side]) {
                positions.emplace(findings[i]->entries[side], i);
            }
        }
    }
    std::vector<bool> isGone(rows.size());
    for (const Renamed& renamed : renames) {
        if (!positions.contains(renamed.from) || !positions.contains(renamed.to)) {
            continue;
        }
        const std::size_t from = positions.at(renamed.from);
        const std::size_t to = positions.at(renamed.to);
        // One row cannot also say what the other plan does to either address, unless it moves the one to the other.
        if (from == to || findings[from] == nullptr || findings[to] == nullptr || findings[to]->isInBoth() ||
            otherPlanActsOn(*findings[from], renamed)) {
            continue;
        }
        rows[std::min(from, to)] = renamedRow(masked, renamed, std::move(rows[from]), std::move(rows[to]));
        findings[from] = findings[to] = nullptr;
        isGone[std::max(from, to)] = true;
    }
    std::erase_if(rows,
                  [&, first = rows.data()](const Row& row) { return isGone[static_cast<std::size_t>(&row - first)]; });
    std::erase_if(findings, [&, first = findings.data()](const Finding* const& finding) {
        return isGone[static_cast<std::size_t>(&finding - first)];
    });
}

} // namespace plandiff
