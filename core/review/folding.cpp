#include "core/review/folding.h"

#include "core/review/branches.h"
#include "core/review/fold_rows.h"
#include "core/review/naming.h"

#include <map>
#include <set>
#include <unordered_map>
#include <utility>

namespace plandiff {
namespace {

// Beside the ranks of subjects: repeats follow all that is planned only once, and echoes follow everything.
constexpr int rankOfRepeats = 1000;
constexpr int rankOfEchoes = 2000;

/// Fewer resources than this fit on a screen, and each that is destroyed is worth its own row.
constexpr std::size_t leastInstances = 12;

/// Fewer read as well apart.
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
        return leastInstances;
    default:
        return 1;
    }
}

bool showsSameValues(const PerSide<Cell>& first, const PerSide<Cell>& second) {
    return !onEitherSide([&](Side side) {
        return first[side].before != second[side].before || first[side].after != second[side].after;
    });
}

bool isMinor(const Cell& cell) {
    return (cell.action == Action::NoOp || cell.action == Action::Update) && cell.deed->movedFrom.empty() &&
           !cell.deed->imports;
}

/// Whether a subject's own row would say nothing that the folds which it stands under do not.
bool saysNothingMore(const Row& subject) {
    const auto& [left, right] = subject.cells;
    const auto isNews = [](const Row& row) {
        return isProminent(row) && row.placing.joins != Fold::Computed && row.placing.joins != Fold::Repeated;
    };
    if (std::ranges::any_of(subject.children, isNews) || says(subject, Say::OnlyIn)) {
        return false;
    }
    return !showsActions(subject) || ((!left.action || isMinor(left)) && (!right.action || isMinor(right))) ||
           (left.action == right.action && left.action != Action::Forget && *left.deed == *right.deed);
}

/// Finds the values that fold across subjects, and takes them out.
class RepeatFolder {
public:
    RepeatFolder(Rows& subjects, bool needsSeveralUnits)
        : m_subjects(subjects), m_needsSeveralUnits(needsSeveralUnits) {}

    Rows take() {
        m_foldOfValue.reserve(m_subjects.size());
        for (const Row& subject : m_subjects) {
            m_foldOfValue.emplace_back(subject.children.size(), none);
        }
        if (!m_needsSeveralUnits) {
            gather(natureOf);
            gather(substitutionOf);
        }
        gather(sameEditOf);
        std::vector<bool> isTaken(m_subjects.size());
        for (std::size_t i = 0; i < m_subjects.size(); ++i) {
            isTaken[i] = !takeValuesOf(i);
        }
        eraseTaken(m_subjects, isTaken);
        Rows folds;
        for (Gathered& gathered : m_folds) {
            if (!gathered.subjects.empty()) {
                const bool isEdit = gathered.fold == Fold::SameEdit || gathered.fold == Fold::Substitution;
                folds
                    .emplace_back(
                        foldAcrossSubjects(gathered.fold, std::move(gathered.subjects), gathered.memberCounts))
                    .placing.rank = rankOfRepeats + (isEdit ? 0 : 2);
            }
        }
        return folds;
    }

private:
    using Key = std::pair<Fold, std::uint64_t>;
    using KeyOf = Key (*)(const Row& subject, const Row& value);
    static constexpr std::size_t none = SIZE_MAX;

    struct At {
        std::size_t subject;
        std::size_t value;
    };
    struct Gathered {
        Fold fold;
        bool isAcross;
        Rows subjects;
        std::vector<std::size_t> memberCounts;
    };

    static Key natureOf(const Row& /*subject*/, const Row& value) {
        const Fold fold = value.placing.joins;
        return {fold == Fold::NewAttributes || fold == Fold::ServerValues || fold == Fold::NowKnown ? fold : Fold::None,
                0};
    }

    static bool mayRepeat(const Row& value) {
        return value.placing.joins != Fold::Computed && value.placing.joins != Fold::Repeated &&
               value.placing.likeness != 0;
    }

    static Key substitutionOf(const Row& /*subject*/, const Row& value) {
        if (!value.placing.pieces || !mayRepeat(value)) {
            return {};
        }
        std::uint64_t hash = 0;
        for (const Cell* cell : {&value.placing.pieces->left, &value.placing.pieces->right}) {
            hash = mixHash(mixHash(hash, cell->before ? hashText(cell->before->text) : 0),
                           cell->after ? hashText(cell->after->text) : 0);
        }
        return {Fold::Substitution, hash};
    }

    static Key sameEditOf(const Row& subject, const Row& value) {
        const bool repeats = mayRepeat(value) && !value.path.empty() && value.children.empty();
        return {repeats ? Fold::SameEdit : Fold::None,
                mixHash(value.placing.likeness, static_cast<std::uint64_t>(*subject.topic))};
    }

    const Row& valueAt(At at) const { return m_subjects[at.subject].children[at.value]; }

    void gather(KeyOf keyOf) {
        std::vector<std::pair<Fold, std::vector<At>>> alike; // in the order in which they come
        std::unordered_map<std::uint64_t, std::size_t> positions;
        for (std::size_t i = 0; i < m_subjects.size(); ++i) {
            const Row& subject = m_subjects[i];
            const bool isOpen =
                subject.kind == RowKind::Subject && subject.topic && subject.placing.joins == Fold::None;
            for (std::size_t j = 0; isOpen && j < subject.children.size(); ++j) {
                const Row& value = subject.children[j];
                const auto [fold, hash] =
                    value.kind == RowKind::Attribute && m_foldOfValue[i][j] == none ? keyOf(subject, value) : Key();
                if (fold != Fold::None) {
                    const auto [position, isNew] =
                        positions.try_emplace(mixHash(hash, static_cast<std::uint64_t>(fold)), alike.size());
                    (isNew ? alike.emplace_back(fold, std::vector<At>()) : alike[position->second])
                        .second.push_back({i, j});
                }
            }
        }
        for (auto& [fold, members] : alike) {
            admit(fold, members);
        }
    }

    void admit(Fold fold, std::vector<At>& members) {
        // What forces a replacement stays with its resource, unless there are too many to read.
        const auto forces = [&](At at) { return valueAt(at).forcesReplacement; };
        if (static_cast<std::size_t>(std::ranges::count_if(members, forces)) < leastInstances) {
            std::erase_if(members, forces);
        }
        if (members.empty()) {
            return;
        }
        // A hash only proposes. And a hidden value must not share a row with a shown one, which would give it away.
        const Row& first = valueAt(members.front());
        std::erase_if(members, [&](At at) {
            return (fold == Fold::SameEdit && !showsSameValues(first.cells, valueAt(at).cells)) ||
                   (fold == Fold::Substitution && !showsSameValues(*first.placing.pieces, *valueAt(at).placing.pieces));
        });
        const auto isOtherEdit = [&](At at) { return valueAt(at).placing.likeness != first.placing.likeness; };
        const bool spansUnits = m_subjects[members.front().subject].unit != m_subjects[members.back().subject].unit;
        // One value in one attribute is better said as one edit.
        if ((m_needsSeveralUnits ? !spansUnits : members.size() < leastMembersOf(fold)) ||
            (fold == Fold::Substitution && std::ranges::none_of(members, isOtherEdit))) {
            return;
        }
        for (const At at : members) {
            m_foldOfValue[at.subject][at.value] = m_folds.size();
        }
        m_folds.push_back({fold, members.front().subject != members.back().subject});
        m_folds.back().subjects.reserve(m_folds.back().isAcross ? members.size() : 0);
    }

    /// False if that leaves the subject with nothing to say.
    bool takeValuesOf(std::size_t index) {
        Row& subject = m_subjects[index];
        const std::vector<std::size_t>& folds = m_foldOfValue[index];
        if (std::ranges::all_of(folds, [](std::size_t fold) { return fold == none; })) {
            return true;
        }
        std::map<std::size_t, Rows> taken;
        std::vector<bool> isTaken(folds.size());
        for (std::size_t i = 0; i < folds.size(); ++i) {
            if (folds[i] != none) {
                isTaken[i] = true;
                taken[folds[i]].push_back(std::move(subject.children[i]));
            }
        }
        eraseTaken(subject.children, isTaken);
        for (auto& [fold, members] : taken) {
            if (!m_folds[fold].isAcross) {
                subject.children.push_back(foldOfValues(m_folds[fold].fold, std::move(members)));
            }
        }
        std::erase_if(taken, [&](const auto& own) { return !m_folds[own.first].isAcross; });
        const bool stays = taken.empty() || !saysNothingMore(subject);
        Rows rest = std::exchange(subject.children, {});
        // The first fold gets the row itself, with what is left below it, once the others have their copies.
        for (auto own = taken.rbegin(); own != taken.rend(); ++own) {
            auto& [fold, members] = *own;
            Gathered& gathered = m_folds[fold];
            gathered.memberCounts.push_back(members.size());
            if (!stays && fold == taken.begin()->first) {
                rest = foldedWithin(std::move(rest));
                rest.insert(rest.begin(), std::make_move_iterator(members.begin()),
                            std::make_move_iterator(members.end()));
                gathered.subjects.emplace_back(std::move(subject)).children = std::move(rest);
                return false;
            }
            gathered.subjects.emplace_back(subject).children = std::move(members);
        }
        subject.children = std::move(rest);
        return true;
    }

    Rows& m_subjects;
    bool m_needsSeveralUnits;
    std::vector<std::vector<std::size_t>> m_foldOfValue; ///< by subject and value: a position in `m_folds`
    std::vector<Gathered> m_folds;
};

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
    const bool isBare =
        isResource(subject) && !subject.loadChildren && std::ranges::none_of(subject.children, isProminent);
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

Rows foldedWithin(Rows values) {
    const auto keyOf = [](const Row& value) {
        const Fold fold = value.placing.joins;
        return std::pair(fold >= Fold::Computed && fold <= Fold::MoreValues ? fold : Fold::None, std::uint64_t{0});
    };
    for (auto& [fold, members] : takeGroups(values, keyOf)) {
        values.push_back(foldOfValues(fold, std::move(members)));
    }
    const auto rank = [](const Row& row) {
        return std::tuple(row.fold == Fold::Unchanged, row.onRequest, row.kind == RowKind::Fold);
    };
    if (!std::ranges::is_sorted(values, {}, rank)) {
        std::ranges::stable_sort(values, {}, rank);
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
    Rows repeats = RepeatFolder(subjects, false).take();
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
    std::ranges::move(RepeatFolder(subjects, true).take(), std::back_inserter(shared));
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
