#include "core/review/repeat_folds.h"

#include "core/base/parallel.h"
#include "core/review/fold_rows.h"
#include "core/review/folding.h"

#include <map>
#include <unordered_map>
#include <utility>

namespace plandiff {
namespace {

bool isMinor(const Cell& cell) {
    return (cell.action == Action::NoOp || cell.action == Action::Update) && cell.deed->movedFrom.empty() &&
           !cell.deed->imports;
}

/// Whether a subject's own row would say nothing that the folds which it stands under do not.
bool saysNothingMore(const Row& subject) {
    const auto& [left, right] = subject.cells;
    const auto isNews = [](const Row& row) { return isProminent(row) && !onlyFollows(row.placing.joins); };
    if (std::ranges::any_of(subject.children, isNews) || says(subject, Say::OnlyIn)) {
        return false;
    }
    return !showsActions(subject) || ((!left.action || isMinor(left)) && (!right.action || isMinor(right))) ||
           (left.action == right.action && left.action != Action::Forget && *left.deed == *right.deed);
}

class RepeatFolder {
public:
    RepeatFolder(Rows& subjects, bool needsSeveralUnits)
        : m_subjects(subjects), m_needsSeveralUnits(needsSeveralUnits) {}

    Rows take() {
        m_seats.resize(m_subjects.size());
        if (!m_needsSeveralUnits) {
            gather(natureOf);
            gather(substitutionOf);
        }
        gather(sameEditOf);
        std::vector<std::uint8_t> isTaken(m_subjects.size()); // threads cannot share a vector of bool
        forEachInParallel(
            m_subjects.size(), [&](std::size_t i) { isTaken[i] = seatValuesOf(i) ? 0 : 1; }, rowsWorthAThread);
        eraseTaken(m_subjects, {isTaken.begin(), isTaken.end()});
        Rows folds;
        for (Gathered& gathered : m_folds) {
            if (!gathered.subjects.empty()) {
                folds.push_back(foldAcrossSubjects(gathered.fold, std::move(gathered.subjects), gathered.memberCounts));
            }
        }
        return folds;
    }

private:
    using Key = std::pair<Fold, std::uint64_t>;
    using KeyOf = Key (*)(const Row& subject, const Row& value);

    struct At {
        std::size_t subject;
        std::size_t value;
    };
    /// Where a value goes: the position of its fold in `m_folds`, and that of its subject under the fold.
    struct Seat {
        std::size_t fold;
        std::size_t subject;

        auto operator<=>(const Seat&) const = default;
    };
    struct Gathered {
        Fold fold;
        Rows subjects; ///< none if all its values are of one subject
        std::vector<std::size_t> memberCounts;
    };

    static Key natureOf(const Row& /*subject*/, const Row& value) {
        const Fold fold = value.placing.joins;
        return {fold == Fold::NewAttributes || fold == Fold::ServerValues || fold == Fold::NowKnown ? fold : Fold::None,
                0};
    }

    static bool mayRepeat(const Row& value) { return !onlyFollows(value.placing.joins) && value.placing.likeness != 0; }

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
                    value.kind == RowKind::Attribute && !m_seats[i].contains(j) ? keyOf(subject, value) : Key();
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
        if (static_cast<std::size_t>(std::ranges::count_if(members, forces)) < leastMembersOf(Fold::Instances)) {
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
        // The blanks of one resource are one line, however many attributes they are of.
        const auto isBlank = [](const Row& value) { return value.placing.joins == Fold::Blanks; };
        if (isBlank(first) && members.front().subject == members.back().subject &&
            members.size() >= leastMembersOf(fold) &&
            std::ranges::count_if(m_subjects[members.front().subject].children, isBlank) > std::ssize(members)) {
            return;
        }
        // One value in one attribute is better said as one edit.
        if ((m_needsSeveralUnits ? !spansUnits : members.size() < leastMembersOf(fold)) ||
            (fold == Fold::Substitution && std::ranges::none_of(members, isOtherEdit))) {
            return;
        }
        Gathered& gathered = m_folds.emplace_back(Gathered{fold});
        std::optional<std::size_t> previous;
        for (const At at : members) {
            if (std::exchange(previous, at.subject) != at.subject) {
                gathered.memberCounts.push_back(0);
            }
            ++gathered.memberCounts.back();
            m_seats[at.subject][at.value] = {m_folds.size() - 1, gathered.memberCounts.size() - 1};
        }
        gathered.subjects.resize(gathered.memberCounts.size() > 1 ? gathered.memberCounts.size() : 0);
    }

    /// Takes out the subject's values that have a seat. Those of a fold that lies within it come back as that fold.
    std::map<Seat, Rows> takeValuesOf(std::size_t index) {
        Rows& values = m_subjects[index].children;
        std::map<Seat, Rows> taken;
        std::vector<bool> isTaken(values.size());
        for (const auto& [value, seat] : m_seats[index]) {
            taken[seat].push_back(std::move(values[value]));
            isTaken[value] = true;
        }
        eraseTaken(values, isTaken);
        for (auto& [seat, members] : taken) {
            if (m_folds[seat.fold].subjects.empty()) {
                values.push_back(foldOfValues(m_folds[seat.fold].fold, std::move(members)));
            }
        }
        std::erase_if(taken, [&](const auto& own) { return m_folds[own.first.fold].subjects.empty(); });
        return taken;
    }

    /// Puts a copy of the subject under each fold that has values of it. False if that leaves it with nothing to say:
    /// then it goes under the first itself, with all that is left below it.
    bool seatValuesOf(std::size_t index) {
        Row& subject = m_subjects[index];
        std::map<Seat, Rows> taken = takeValuesOf(index);
        const bool stays = taken.empty() || !saysNothingMore(subject);
        const auto first = stays ? std::map<Seat, Rows>::node_type() : taken.extract(taken.begin());
        Rows rest = std::exchange(subject.children, {});
        for (auto& [seat, members] : taken) {
            rowAt(seat) = subject;
            rowAt(seat).children = std::move(members);
        }
        subject.children = stays ? std::move(rest) : foldedWithin(std::move(rest));
        if (!stays) {
            subject.children.insert(subject.children.begin(), std::make_move_iterator(first.mapped().begin()),
                                    std::make_move_iterator(first.mapped().end()));
            rowAt(first.key()) = std::move(subject);
        }
        return stays;
    }

    Row& rowAt(Seat seat) { return m_folds[seat.fold].subjects[seat.subject]; }

    Rows& m_subjects;
    bool m_needsSeveralUnits;
    std::vector<std::map<std::size_t, Seat>> m_seats; ///< by subject and value
    std::vector<Gathered> m_folds;
};

} // namespace

Rows takeRepeats(Rows& subjects, RepeatsAcross across) {
    return RepeatFolder(subjects, across == RepeatsAcross::Units).take();
}

} // namespace plandiff
