#include "core/review/folding.h"

#include "core/review/branches.h"
#include "core/review/fold_rows.h"
#include "core/review/naming.h"
#include "core/review/repeat_folds.h"

#include <map>
#include <set>
#include <utility>

namespace plandiff {
namespace {

// Beside the ranks of subjects: repeats follow all that is planned only once, and echoes follow everything.
constexpr int rankOfRepeats = 1000;
constexpr int rankOfEchoes = 2000;

Rows takeRankedRepeats(Rows& subjects, RepeatsAcross across) {
    Rows repeats = takeRepeats(subjects, across);
    for (Row& repeat : repeats) {
        const bool isEdit = repeat.fold == Fold::SameEdit || repeat.fold == Fold::Substitution;
        repeat.placing.rank = rankOfRepeats + (isEdit ? 0 : 2);
    }
    return repeats;
}

/// Groups the rows for which `keyOf` gives a fold, where there are enough of them. The others stay.
template <typename KeyOf>
std::vector<std::pair<Fold, Rows>> takeGroups(Rows& rows, const KeyOf& keyOf) {
    std::map<std::pair<Fold, std::uint64_t>, std::vector<std::size_t>> alike;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (const std::pair<Fold, std::uint64_t> key = keyOf(rows[i]); key.first != Fold::None) {
            alike[key].push_back(i);
        }
    }
    std::vector<std::pair<Fold, Rows>> groups;
    std::vector<bool> isTaken(rows.size());
    for (const auto& [key, positions] : alike) {
        if (positions.size() >= leastMembersOf(key.first)) {
            Rows& members = groups.emplace_back(key.first, Rows()).second;
            for (const std::size_t position : positions) {
                members.push_back(std::move(rows[position]));
                isTaken[position] = true;
            }
        }
    }
    eraseTaken(rows, isTaken);
    return groups;
}

void takeWholeSubjects(Rows& subjects, Rows& folds, std::pair<Fold, std::uint64_t> (*keyOf)(const Row&)) {
    for (auto& [fold, members] : takeGroups(subjects, keyOf)) {
        const Row::Placing first = members.front().placing;
        Row& row = folds.emplace_back(foldOfSubjects(fold, std::move(members)));
        const bool keepsItsRank = fold == Fold::Instances || fold == Fold::Shifted || fold == Fold::IdleModule ||
                                  (fold == Fold::Tool && !row.isPlanned);
        row.placing = {.serial = first.serial,
                       .rank = keepsItsRank ? first.rank : (row.onRequest ? rankOfEchoes : rankOfRepeats + 1)};
    }
}

std::pair<Fold, std::uint64_t> instancesKeyOf(const Row& subject) {
    const auto isOwn = [](const Row& row) { return isProminent(row) && row.fold != Fold::Reset; };
    const bool isBare = isResource(subject) && !subject.loadChildren && std::ranges::none_of(subject.children, isOwn);
    std::uint64_t hash = isBare ? hashText(withAnyKey(subject.name)) + hashText(subject.unit) : 0;
    for (const Cell* cell : {&subject.cells.left, &subject.cells.right}) {
        if (!isBare ||
            (cell->deed && (!cell->deed->movedFrom.empty() || cell->deed->imports || says(subject, Say::Deposed)))) {
            return {};
        }
        hash = !cell->deed ? mixHash(hash, 0)
                           : mixHash(mixHash(hash, static_cast<std::uint64_t>(*cell->action) * 2 +
                                                       (cell->deed->createsFirst ? 1 : 0)),
                                     hashText(concat(cell->deed->reason, join(cell->deed->forcedBy, ","), ";",
                                                     join(cell->deed->forcedByUnknown, ","))));
    }
    return {Fold::Instances, hash};
}

/// A data source changes nothing, and what it reads often differs in a dozen digests at once.
void limitValuesOfDataSource(Row& subject) {
    constexpr std::size_t mostListed = 2;
    std::vector<Row*> plain;
    for (Row& value : subject.children) {
        if (value.kind == RowKind::Attribute && value.placing.joins == Fold::None) {
            plain.push_back(&value);
        }
    }
    for (Row* value : plain.size() > 2 * mostListed ? std::span(plain).subspan(mostListed) : std::span<Row*>()) {
        value->placing.joins = Fold::MoreValues;
    }
}

void finishSubject(Row& subject, bool isInAFoldToo) {
    if (subject.kind != RowKind::Subject) {
        return;
    }
    if (subject.topic == Topic::PriorState && subject.isSection && !subject.address.empty()) {
        limitValuesOfDataSource(subject);
    }
    subject.children = foldedWithin(std::move(subject.children));
    // A row with nothing under it should still say why it is there.
    const auto& [left, right] = subject.cells;
    const bool isSelfEvident =
        left.action != right.action && right.action != Action::Update && left.action != Action::Update;
    if (!isInAFoldToo && !isSelfEvident && !subject.children.empty() && !subject.children.front().isSame &&
        std::ranges::none_of(subject.children, isProminent)) {
        subject.children.front().onRequest = false;
    }
}

bool isMadeByArrange(Fold fold) {
    return fold != Fold::None && fold != Fold::NewInstances && fold != Fold::Renamed && fold != Fold::Unchanged;
}

void liftValues(Rows rows, Rows& values) {
    for (Row& row : rows) {
        if (row.kind == RowKind::Branch || isMadeByArrange(row.fold)) {
            liftValues(std::move(row.children), values);
        } else {
            row.placing.joins = row.placing.joins == Fold::MoreValues ? Fold::None : row.placing.joins;
            values.emplace_back(std::move(row)).nameStart = 0;
        }
    }
}

void liftSubjects(Rows rows, std::map<std::uint32_t, Row>& subjects) {
    for (Row& row : rows) {
        if (isMadeByArrange(row.fold)) {
            liftSubjects(std::move(row.children), subjects);
        } else if (row.kind == RowKind::Subject) {
            Rows values = std::exchange(row.children, {});
            const std::uint32_t serial = row.placing.serial;
            liftValues(std::move(values), subjects.try_emplace(serial, std::move(row)).first->second.children);
        } else {
            const std::uint32_t serial = row.placing.serial;
            subjects.emplace(serial, std::move(row));
        }
    }
}

Row withAllValues(Row subject, const Rows& shared) {
    Rows values = shared;
    std::ranges::move(subject.loadChildren ? subject.loadChildren() : std::move(subject.children),
                      std::back_inserter(values));
    subject.loadChildren = nullptr;
    subject.children.clear();
    liftValues(std::move(values), subject.children);
    return subject;
}

/// Both plans update it, and neither edits any of the values that are left below it, as with a clock.
bool onlyStartsDifferently(const Row& subject) {
    const auto isEdit = [](const Row& value) { return value.cells.left.changes || value.cells.right.changes; };
    return subject.cells.left.action == Action::Update && subject.cells.right.action == Action::Update &&
           !subject.children.empty() && std::ranges::none_of(subject.children, isEdit);
}

} // namespace

std::size_t leastMembersOf(Fold fold) {
    switch (fold) {
    case Fold::Blanks:
    case Fold::ServerValues:
    case Fold::Moves:
    case Fold::Shifted:
    case Fold::Done:
        return 2;
    case Fold::SameEdit:
    case Fold::Unknowns:
    case Fold::Defaults:
    case Fold::NowKnown:
    case Fold::IdleModule:
        return 3;
    case Fold::Substitution:
        return 4;
    case Fold::Instances:
        return 12; // fewer resources fit on a screen, and each that is destroyed is worth its own row
    default:
        return 1;
    }
}

Rows foldedWithin(Rows values) {
    const auto keyOf = [](const Row& value) {
        const Fold fold = value.placing.joins;
        return std::pair(fold >= Fold::Computed && fold <= Fold::MoreValues ? fold : Fold::None, std::uint64_t{0});
    };
    std::vector<std::pair<Fold, Rows>> groups = takeGroups(values, keyOf);
    const auto rank = [](const Row& row) {
        return std::tuple(row.fold == Fold::Unchanged, row.onRequest, row.kind == RowKind::Fold);
    };
    if (!std::ranges::is_sorted(values, {}, rank)) {
        std::ranges::stable_sort(values, {}, rank);
    }
    for (auto& [fold, members] : groups) {
        Row row = foldOfValues(fold, std::move(members));
        const auto place = std::ranges::upper_bound(values, rank(row), {}, rank);
        values.insert(place, std::move(row));
    }
    return withBranches(std::move(values));
}

Rows arrange(Rows subjects) {
    for (Row& subject : subjects) {
        for (std::size_t i = 0; i < subject.children.size() && subject.kind == RowKind::Subject; ++i) {
            subject.children[i].placing.serial = static_cast<std::uint32_t>(i);
        }
        if (subject.placing.joins != Fold::None) {
            finishSubject(subject, false);
        }
    }
    Rows folds;
    takeWholeSubjects(subjects, folds,
                      [](const Row& subject) { return std::pair(subject.placing.joins, subject.placing.likeness); });
    Rows repeats = takeRankedRepeats(subjects, RepeatsAcross::Subjects);
    std::set<std::uint32_t> inRepeats;
    for (const Row& repeat : repeats) {
        for (const Row& subject : repeat.children) {
            inRepeats.insert(subject.placing.serial);
        }
    }
    for (Row& subject : subjects) {
        if (subject.placing.joins == Fold::None) {
            if (onlyStartsDifferently(subject)) {
                subject.placing.rank = rankOfRepeats - 1;
            }
            finishSubject(subject, inRepeats.contains(subject.placing.serial));
        }
    }
    takeWholeSubjects(subjects, folds, instancesKeyOf);
    for (Rows* more : {&folds, &repeats}) {
        std::ranges::move(*more, std::back_inserter(subjects));
    }
    const auto rank = [](const Row& row) {
        return std::pair(row.placing.rank, row.placing.rank < rankOfRepeats ? row.placing.serial : 0);
    };
    if (!std::ranges::is_sorted(subjects, {}, rank)) {
        std::ranges::stable_sort(subjects, {}, rank);
    }
    return subjects;
}

Rows takeSharedByUnits(Rows& subjects) {
    // A variable, or a resource that only one plan has, is one difference as a whole.
    std::map<std::uint64_t, std::vector<std::size_t>> alike;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        if (subjects[i].placing.joins == Fold::None && subjects[i].placing.likeness != 0) {
            const std::uint64_t side = subjects[i].cells.left.action ? 1 : 0;
            alike[mixHash(subjects[i].placing.likeness, side)].push_back(i);
        }
    }
    Rows shared;
    std::vector<bool> isTaken(subjects.size());
    for (const auto& [likeness, positions] : alike) {
        const Row& first = subjects[positions.front()];
        const auto isLikeFirst = [&](std::size_t i) {
            return subjects[i].name == first.name && showsSameValues(subjects[i].cells, first.cells);
        };
        if (positions.size() > 1 && std::ranges::all_of(positions, isLikeFirst)) {
            Row& row = shared.emplace_back(first);
            finishSubject(row, false);
            Note& units = row.notes.emplace_back(Note{.say = Say::InUnits, .count = positions.size()});
            for (const std::size_t position : positions) {
                units.names.push_back(subjects[position].unit);
                isTaken[position] = true;
            }
        }
    }
    std::ranges::stable_sort(shared, {}, [](const Row& row) { return std::pair(row.placing.rank, row.name); });
    eraseTaken(subjects, isTaken);
    std::ranges::move(takeRankedRepeats(subjects, RepeatsAcross::Units), std::back_inserter(shared));
    return shared;
}

Rows unfolded(Rows arranged) {
    std::map<std::uint32_t, Row> bySerial;
    liftSubjects(std::move(arranged), bySerial);
    Rows subjects;
    subjects.reserve(bySerial.size());
    for (auto& [serial, subject] : bySerial) {
        if (subject.kind == RowKind::Subject) {
            std::ranges::stable_sort(subject.children, {}, [](const Row& value) { return value.placing.serial; });
        }
        subjects.push_back(std::move(subject));
    }
    return subjects;
}

Rows flattened(Rows arranged) {
    Rows subjects;
    for (Row& row : unfolded(std::move(arranged))) {
        if (row.fold == Fold::NewInstances) {
            Rows shared;
            forEachChild(row.children.front(), [&](const Row& value) { shared.push_back(value); });
            for (Row& instance : std::span(row.children).subspan(1)) {
                subjects.push_back(withAllValues(std::move(instance), shared));
            }
        } else if (row.fold == Fold::Renamed) {
            for (Row& half : row.children.back().children) {
                subjects.push_back(withAllValues(std::move(half), {}));
            }
        } else {
            subjects.push_back(row.kind == RowKind::Subject ? withAllValues(std::move(row), {}) : std::move(row));
        }
    }
    return subjects;
}

} // namespace plandiff
