// Puts the rows of the findings into the folds that triage chose.
#include "core/present/fold_rows.h"
#include "core/present/groups.h"
#include "core/present/headline.h"
#include "core/present/value_rows.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <utility>

namespace plandiff {
namespace {

// Ranks beside those of `rankOf`: repeats follow all that is planned only once, and bookkeeping follows everything.
constexpr int rankOfRepeats = 1000;
constexpr int rankOfBookkeeping = 2000;

struct RankedRow {
    int rank = 0;
    bool planned = false;
    Row row;
};

struct Gathered {
    std::size_t plainRows = 0;
    std::size_t hiddenRows = 0;
    const Finding* firstFinding = nullptr;
    bool isAcross = false;
    bool planned = false;
    std::vector<Row> resources;
    std::vector<FindingRow> findings;
};

bool isRealRow(const Row& row) {
    return row.kind == RowKind::Attribute || (!row.loadChildren && !row.onRequest);
}

class ReviewBuilder {
public:
    ReviewBuilder(const MaskedPlansPtr& masked, const Triage& triage)
        : m_masked(masked), m_triage(triage), m_gathered(triage.folds.size()) {}

    std::vector<RankedRow> build(std::vector<FindingRow> rows) {
        std::ranges::for_each(rows, [this](const FindingRow& entry) { count(entry); });
        std::unordered_map<const Finding*, FindingRow*> oldSelves;
        for (const auto& [to, renamed] : m_triage.renamed) {
            oldSelves[renamed.from] = nullptr;
        }
        for (FindingRow& entry : rows) {
            if (const auto old = oldSelves.find(entry.finding); old != oldSelves.end()) {
                old->second = &entry;
            }
        }
        for (FindingRow& entry : rows) {
            if (const auto renamed = m_triage.renamed.find(entry.finding); renamed != m_triage.renamed.end()) {
                addRenamed(*oldSelves.at(renamed->second.from), entry, renamed->second);
            } else if (!oldSelves.contains(entry.finding)) {
                add(std::move(entry));
            }
        }
        addFolds();
        return std::move(m_rows);
    }

private:
    const Fold& foldAt(std::size_t index) const { return m_triage.folds[index]; }

    std::optional<std::size_t> foldOf(const ValueDiff* node) const {
        const auto found = m_triage.foldOfValue.find(node);
        return found != m_triage.foldOfValue.end() ? std::optional(found->second) : std::nullopt;
    }

    void count(const FindingRow& entry) {
        for (std::size_t i = 0; i < entry.nodes.size(); ++i) {
            if (const std::optional<std::size_t> index = foldOf(entry.nodes[i])) {
                Gathered& gathered = m_gathered[*index];
                ++(entry.row.children[i].sensitive ? gathered.hiddenRows : gathered.plainRows);
                gathered.firstFinding = gathered.firstFinding != nullptr ? gathered.firstFinding : entry.finding;
                gathered.isAcross = gathered.isAcross || gathered.firstFinding != entry.finding;
            }
        }
    }

    /// A hidden value must not share a label with a shown one, which would give it away.
    bool takes(std::size_t index, const Row& row) const {
        const Fold::Kind kind = foldAt(index).kind;
        const Gathered& gathered = m_gathered[index];
        if (row.sensitive && (describesValues(kind) || (kind == Fold::Kind::SameEdit && gathered.plainRows > 0))) {
            return false;
        }
        return row.sensitive || (kind != Fold::Kind::SameEdit && kind != Fold::Kind::Substitution) ||
               gathered.plainRows > 1;
    }

    /// Whether the resource's own row would say nothing that the folds it stands under do not.
    bool saysNothingMore(const FindingRow& entry) const {
        const Finding& finding = *entry.finding;
        const auto isMinor = [&](Side side) {
            const Change& change = finding.changes[side];
            return !finding.present[side] ||
                   ((change.action() == Action::NoOp || change.action() == Action::Update) && !change.imports());
        };
        const bool sameWords = entry.row.cells.left.summary.text == entry.row.cells.right.summary.text;
        const bool isNamedAbove =
            !finding.changes.right.destroys() || m_triage.overview.destroyedByBoth.size() <= mostDestroyedNamed;
        const bool isMinorInBoth = isMinor(Side::Left) && isMinor(Side::Right) && !finding.movesDifferently() &&
                                   (finding.isInBoth() || m_masked->isOfOnePlan);
        return std::ranges::none_of(entry.row.children, isRealRow) && ((sameWords && isNamedAbove) || isMinorInBoth);
    }

    /// Moves folded rows out of the resource. Returns a copy of its row, with its members, for each fold across
    /// resources.
    std::map<std::size_t, Row> extract(FindingRow& entry) const {
        std::vector<Row> children = std::exchange(entry.row.children, {});
        std::map<std::size_t, std::vector<Row>> members;
        std::vector<Row> kept;
        for (std::size_t i = 0; i < children.size(); ++i) {
            const std::optional<std::size_t> index = i < entry.nodes.size() ? foldOf(entry.nodes[i]) : std::nullopt;
            // The folds that a resource has anyway hold its computed and its equal values.
            children[i].onRequest = children[i].kind == RowKind::Fold;
            (index && takes(*index, children[i]) ? members[*index] : kept).push_back(std::move(children[i]));
        }
        std::map<std::size_t, Row> across;
        for (auto& [index, rows] : members) {
            if (m_gathered[index].isAcross || foldAt(index).kind == Fold::Kind::ProviderVersion) {
                across.emplace(index, entry.row).first->second.children = std::move(rows);
            } else {
                kept.insert(std::ranges::find_if(kept, &Row::onRequest),
                            foldWithinResource(foldAt(index), std::move(rows)));
            }
        }
        entry.row.children = std::move(kept);
        return across;
    }

    void add(FindingRow entry) {
        const Finding& finding = *entry.finding;
        entry.row.isPlanned = finding.planned;
        if (finding.topic == Topic::Resource || finding.topic == Topic::Output || finding.topic == Topic::Deferred) {
            entry.row.note.clear(); // its cells say it
        }
        const bool onlyStartsApart = startsApartOnly(entry);
        std::map<std::size_t, Row> across = extract(entry);
        const auto whole = m_triage.foldOfFinding.find(&finding);
        const bool joinsFold = whole != m_triage.foldOfFinding.end() &&
                               (foldAt(whole->second).kind != Fold::Kind::Instances || !finding.isInBoth() ||
                                std::ranges::none_of(entry.row.children, isRealRow));
        const bool vanishes = !joinsFold && !across.empty() && saysNothingMore(entry);
        if (vanishes) {
            std::ranges::move(entry.row.children, std::back_inserter(across.begin()->second.children));
        }
        for (auto& [index, resource] : across) {
            m_gathered[index].planned = m_gathered[index].planned || finding.planned;
            m_gathered[index].resources.push_back(std::move(resource));
        }
        if (joinsFold) {
            // There is one row for all bookkeeping.
            const std::size_t index = foldAt(whole->second).kind == Fold::Kind::Bookkeeping
                                          ? *(m_bookkeeping = m_bookkeeping.value_or(whole->second))
                                          : whole->second;
            m_gathered[index].planned = m_gathered[index].planned || finding.planned;
            m_gathered[index].findings.push_back(std::move(entry));
        } else if (!vanishes) {
            const int rank = rankOf(finding) + (editsAlike(entry) ? 1 : 0);
            if (onlyStartsApart) {
                addSharedEdits(entry.row, finding);
            }
            explainIfBare(entry.row, !across.empty());
            m_rows.push_back({rank, finding.planned, std::move(entry.row)});
        }
    }

    /// Both plans update it, and no value that differs is one that they change.
    static bool startsApartOnly(const FindingRow& entry) {
        return entry.finding->topic == Topic::Resource &&
               entry.finding->actions() == PerSide<Action>{Action::Update, Action::Update} && !entry.nodes.empty() &&
               std::ranges::none_of(entry.nodes, [](const ValueDiff* node) {
                   return node->values.left.changes() || node->values.right.changes();
               });
    }

    /// Both plans update it, and what is left on its own row is no edit of either, as a clock that has moved.
    static bool editsAlike(const FindingRow& entry) {
        return entry.finding->topic == Topic::Resource &&
               entry.finding->actions() == PerSide<Action>{Action::Update, Action::Update} &&
               std::ranges::none_of(entry.row.children, [](const Row& row) {
                   return isRealRow(row) && (row.sensitive || !hasCells(row) || onEitherSide([&](Side side) {
                                                 return row.cells[side].before != row.cells[side].after;
                                             }));
               });
    }

    void addSharedEdits(Row& resource, const Finding& finding) const {
        std::vector<Row> edits = ownEditRows(m_masked, *finding.entries.right);
        // An edit that differs as a rule expects is no longer among the finding's differences.
        std::erase_if(edits, [&](const Row& edit) {
            PerSide<Transition> values = each(finding.changes, &Change::values);
            for (auto step = edit.path.begin(); step != edit.path.end() && values.right.latest().isContainer();
                 ++step) {
                values = {values.left.at(*step), values.right.at(*step)};
            }
            return !sameValue(values.left.after, values.right.after);
        });
        for (Row& edit : edits) {
            addNote(edit, "in both plans");
        }
        constexpr std::size_t mostListed = 4; // more would bury what differs
        if (edits.size() > mostListed) {
            edits = {{.kind = RowKind::Fold,
                      .label = counted(edits.size(), "edit") + " that both plans make",
                      .count = edits.size(),
                      .children = edits}};
        }
        resource.children.insert(std::ranges::find_if_not(resource.children, isRealRow),
                                 std::make_move_iterator(edits.begin()), std::make_move_iterator(edits.end()));
    }

    /// A row with nothing under it should still say why it is there.
    static void explainIfBare(Row& row, bool hasRepeats) {
        if (!hasRepeats && !row.children.empty() && std::ranges::none_of(row.children, isRealRow)) {
            row.children.front().onRequest = false;
        }
    }

    void addRenamed(FindingRow& from, FindingRow& to, const RenamedResource& renamed) {
        Row row{.kind = RowKind::Subject,
                .label = fmt::format("{} → {}", from.row.label, to.row.label),
                .address = to.row.address,
                .module = to.row.module,
                .type = to.row.type,
                .destroys = from.row.destroys,
                .topic = Topic::Resource,
                .isPlanned = from.finding->planned || to.finding->planned};
        row.cells = renamed.within ? from.row.cells : PerSide<Cell>{from.row.cells.left, to.row.cells.right};
        if (renamed.within) {
            row.cells[*renamed.within] = {
                .summary = {"delete and create"}, .action = Action::Replace, .destroys = true};
        }
        ValueRows edits;
        if (renamed.edits) {
            addValueRows(m_masked, *renamed.edits, edits);
        }
        row.children = std::move(edits.rows);
        for (Row& edit : renamed.within ? std::span(row.children) : std::span<Row>()) {
            // The old value is the one that the other plan keeps.
            if (renamed.within == Side::Left) {
                std::swap(edit.cells.left, edit.cells.right);
            }
            addNote(edit, m_masked->isOfOnePlan ? "was " + edit.cells.left.summary.text : "");
        }
        Row& halves = row.children.emplace_back(
            Row{.kind = RowKind::Fold, .label = "under each address", .count = 2, .onRequest = true});
        for (FindingRow* half : {&from, &to}) {
            halves.children.emplace_back(std::move(half->row)).note.clear();
        }
        const bool planned = row.isPlanned;
        m_rows.push_back({std::min(rankOf(*from.finding), rankOf(*to.finding)), planned, std::move(row)});
    }

    void addFolds() {
        for (std::size_t index = 0; index < m_gathered.size(); ++index) {
            Gathered& gathered = m_gathered[index];
            const Fold& fold = foldAt(index);
            if (!gathered.resources.empty()) {
                const bool isEdit = fold.kind == Fold::Kind::SameEdit || fold.kind == Fold::Kind::Substitution;
                m_rows.push_back({rankOfRepeats + (isEdit ? 0 : 2), gathered.planned,
                                  foldAcrossResources(fold, std::move(gathered.resources))});
            } else if (!gathered.findings.empty()) {
                const Finding& first = *gathered.findings.front().finding;
                const bool keepsItsRank = first.soleDestroyer().has_value() && fold.kind == Fold::Kind::Instances;
                const bool followsItsKin = fold.kind == Fold::Kind::InsideModule ||
                                           fold.kind == Fold::Kind::TwinSources ||
                                           fold.kind == Fold::Kind::SourcesSaidAbove;
                Row row = foldOfFindings(fold, std::move(gathered.findings), m_masked->isOfOnePlan);
                const int rank = keepsItsRank || followsItsKin
                                     ? rankOf(first)
                                     : (row.onRequest ? rankOfBookkeeping : rankOfRepeats + 1);
                m_rows.push_back({rank, gathered.planned && fold.kind != Fold::Kind::Bookkeeping, std::move(row)});
            }
        }
    }

    const MaskedPlansPtr& m_masked;
    const Triage& m_triage;
    std::vector<Gathered> m_gathered; ///< for each fold
    std::optional<std::size_t> m_bookkeeping;
    std::vector<RankedRow> m_rows;
};

} // namespace

DifferenceGroups reviewGroups(const MaskedPlansPtr& masked, const Comparison& comparison, const Triage& triage,
                              std::vector<FindingRow> rows) {
    std::optional<Row> tool = takeToolRow(*masked, rows);
    std::vector<RankedRow> ranked = ReviewBuilder(masked, triage).build(std::move(rows));
    if (tool) {
        const bool planned = tool->group == Group::Changes;
        ranked.push_back({planned ? rankOfRepeats : 0, planned, std::move(*tool)});
    }
    if (std::vector<Row> sections = repeatingSections(comparison); !sections.empty()) {
        const std::size_t count = comparison.plannedEchoes + comparison.priorEchoes;
        ranked.push_back({rankOfBookkeeping,
                          false,
                          {.kind = RowKind::Fold,
                           .label = counted(count, "repeat") + " of the above in other sections",
                           .count = count,
                           .children = std::move(sections),
                           .onRequest = true}});
    }
    std::ranges::stable_sort(ranked, {}, &RankedRow::rank);
    // Where the fingerprints differ, some row must say where.
    const bool allOnRequest = std::ranges::all_of(ranked, [](const RankedRow& entry) { return entry.row.onRequest; });
    const GroupCounts counts(comparison.findings);
    std::vector<Row> changes;
    std::vector<Row> context;
    for (RankedRow& entry : ranked) {
        entry.row.onRequest = entry.row.onRequest && (!allOnRequest || masked->isOfOnePlan);
        (entry.planned || counts.context == 0 ? changes : context).push_back(std::move(entry.row));
    }
    // Context can lie wholly inside a fold of planned changes.
    const std::size_t contextCount = context.empty() ? 0 : counts.context;
    return {makeGroup(Group::Changes, counts.changes, std::move(changes)),
            makeGroup(Group::Context, contextCount, std::move(context))};
}

} // namespace plandiff
