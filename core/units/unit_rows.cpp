#include "core/units/unit_rows.h"

#include "core/base/unicode.h"
#include "core/present/nesting.h"
#include "core/present/row_digest.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace plandiff {
namespace {

bool holdsDifferences(const Row& group) {
    return group.group == Group::Changes || group.group == Group::Context || group.group == Group::Saved;
}

bool showsValue(const Row& row) {
    return row.kind == RowKind::Attribute ||
           (row.kind == RowKind::Fold && hasCells(row) && !row.cells.right.action && !row.cells.left.action);
}

void addRepeatables(const Row& row, bool isTop, std::map<std::string, Repeatable>& found) {
    if (row.onRequest || row.isSame) {
        return;
    }
    // Two secrets can read alike, so those go by a digest of what is hidden.
    if (showsValue(row) && !row.sensitive) {
        std::string key = wholeLabelOf(row);
        for (const Side side : bothSides) {
            key += concat("\n", row.cells[side].before.value_or(""), "\n",
                          row.cells[side].after.value_or(row.cells[side].summary.text));
        }
        found[row.id] = {std::to_string(hashText(key)) + row.cells.right.summary.text, wholeLabelOf(row)};
    } else if (isTop && row.kind == RowKind::Subject) {
        found[row.id] = {digestOf(row, "units"), row.label};
    }
    // What only one plan has is one difference, and not one for each attribute.
    const bool isOnOneSide = row.cells.left.action.has_value() != row.cells.right.action.has_value();
    for (const Row& child : (row.kind == RowKind::Subject && !isOnOneSide) || row.kind == RowKind::Branch
                                ? std::span(row.children)
                                : std::span<const Row>()) {
        addRepeatables(child, false, found);
    }
}

void detach(Row& row, bool mayLoad) {
    constexpr std::size_t mostLoaded = 100;
    // The HTML report shows the equal members beside a change.
    if (row.loadChildren && row.isSame && row.kind == RowKind::Fold && mayLoad && row.count <= mostLoaded) {
        row.children = row.loadChildren();
        row.loadChildren = nullptr;
        mayLoad = false;
    }
    row.loadChildren =
        row.loadChildren && row.kind != RowKind::Attribute ? std::function([] { return std::vector<Row>(); }) : nullptr;
    row.reveal = nullptr;
    row.source = nullptr;
    for (Row& child : row.children) {
        detach(child, mayLoad && row.kind != RowKind::Fold);
    }
}

void moveCellsLeft(Row& row) {
    std::swap(row.cells.left, row.cells.right);
    std::ranges::for_each(row.children, moveCellsLeft);
}

bool saysMore(const Row& row) {
    return !row.isSame && !row.onRequest && !(row.kind == RowKind::Fold && row.loadChildren);
}

class RepeatTaker {
public:
    explicit RepeatTaker(const FolderReport& folders) {
        for (const Unit& unit : folders.units) {
            for (const auto& [id, repeatable] : unit.repeatables) {
                m_repeats[repeatable.key].units.insert(&unit);
            }
        }
    }

    /// Takes the repeats out of `rows`, and then each row that they leave with nothing to say.
    void take(const Unit& unit, std::vector<Row>& rows) {
        std::erase_if(rows, [&](Row& row) {
            if (const auto own = unit.repeatables.find(row.id);
                own != unit.repeatables.end() && m_repeats[own->second.key].units.size() > 1) {
                add(unit, own->second, row);
                return true;
            }
            const bool saidMore = std::ranges::any_of(row.children, saysMore);
            take(unit, row.children);
            const auto isMinor = [&](Side side) {
                return !row.cells[side].action || row.cells[side].action == Action::NoOp ||
                       row.cells[side].action == Action::Update;
            };
            return saidMore && std::ranges::none_of(row.children, saysMore) && isMinor(Side::Left) &&
                   isMinor(Side::Right) && row.cells.left.action.has_value() == row.cells.right.action.has_value();
        });
    }

    std::vector<Row> finish() {
        std::vector<Row> rows;
        for (Repeat* repeat : m_order) {
            std::vector<std::string> names;
            for (const Row& place : repeat->places) {
                if (names.empty() || names.back() != place.note) {
                    names.push_back(place.note);
                }
            }
            Row& row = rows.emplace_back(std::move(repeat->row));
            const std::string where = fmt::format("in {}: {}", counted(names.size(), "unit"), listed(names, 3));
            row.count = repeat->places.size();
            Row places{
                .kind = RowKind::Fold, .label = where, .count = row.count, .children = std::move(repeat->places)};
            if (row.kind == RowKind::Subject) {
                row.children.insert(row.children.begin(), std::move(places));
            } else {
                row.kind = RowKind::Fold;
                row.note = where;
                row.children = std::move(places.children);
            }
        }
        return rows;
    }

private:
    struct Repeat {
        std::set<const Unit*> units;
        Row row;
        std::vector<Row> places;
    };

    void add(const Unit& unit, const Repeatable& repeatable, const Row& row) {
        Repeat& repeat = m_repeats[repeatable.key];
        if (repeat.places.empty()) {
            m_order.push_back(&repeat);
            repeat.row = row;
            repeat.row.label = repeatable.label;
            repeat.row.address = row.kind == RowKind::Subject ? row.address : "";
        }
        const auto place = [&](const Row& at) {
            repeat.places.push_back({.kind = RowKind::Subject,
                                     .label = at.address.empty() ? repeatable.label : at.address,
                                     .note = printable(unit.name)});
        };
        if (row.kind == RowKind::Fold && !row.children.empty()) {
            std::ranges::for_each(row.children, place);
        } else {
            place(row);
        }
    }

    std::map<std::string, Repeat> m_repeats;
    std::vector<Repeat*> m_order;
};

Row overviewOf(const FolderReport& folders) {
    Row group{.kind = RowKind::Group, .label = "Units", .note = "worst first", .isOverview = true};
    Row quiet{.kind = RowKind::Fold};
    for (const Unit& unit : folders.units) {
        (unit.isQuiet() ? quiet : group)
            .children.push_back({.kind = RowKind::Subject,
                                 .label = printable(unit.name),
                                 .note = unit.inWords(),
                                 .destroys = unit.newlyDestroyed > 0});
        // Equal plans that destroy are still worth a line.
        if (const std::string& both = unit.report.answers.whatBothDo;
            unit.isQuiet() && contains(both, "both destroy")) {
            group.children.push_back(quiet.children.back());
            group.children.back().note = concat("The same. Both would do: ", both, ".");
        }
    }
    if (quiet.count = quiet.children.size(); quiet.count > 0) {
        quiet.label = concat(counted(quiet.count, "unit"), quiet.count == 1 ? " is" : " are", " the same");
        group.children.push_back(std::move(quiet));
    }
    group.count = folders.units.size();
    return group;
}

} // namespace

std::map<std::string, Repeatable> repeatablesIn(const Report& report) {
    std::map<std::string, Repeatable> found;
    for (const Row& group : report.review) {
        for (const Row& row :
             holdsDifferences(group) && !report.isOfOnePlan ? std::span(group.children) : std::span<const Row>()) {
            addRepeatables(row, true, found);
        }
    }
    return found;
}

Report detached(Report report) {
    for (std::vector<Row>* groups : {&report.groups, &report.review}) {
        std::ranges::for_each(*groups, [](Row& group) { detach(group, true); });
    }
    return report;
}

Report asOneReport(const FolderReport& folders) {
    Report report = summaryOf(folders);
    report.review.push_back(overviewOf(folders));
    RepeatTaker repeats(folders);
    std::vector<Row> groups;
    for (const Unit& unit : folders.units) {
        for (Row group : unit.report.review) {
            repeats.take(unit, group.children);
            if (group.group == Group::Order || std::ranges::none_of(group.children, saysMore)) {
                continue;
            }
            group.label = concat(printable(unit.name), ": ", group.label);
            if (unit.report.isOfOnePlan) {
                group.note = unit.kind == UnitKind::LeftOnly ? "only on the left" : "only on the right";
            }
            if (unit.kind == UnitKind::LeftOnly) {
                moveCellsLeft(group);
            }
            groups.push_back(std::move(group));
        }
    }
    if (std::vector<Row> rows = repeats.finish(); !rows.empty()) {
        report.review.push_back(
            {.kind = RowKind::Group, .label = "In several units", .count = rows.size(), .children = std::move(rows)});
    }
    std::ranges::move(groups, std::back_inserter(report.review));
    return report;
}

} // namespace plandiff
