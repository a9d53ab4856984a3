#include "core/review/subject_rows.h"

#include "core/base/parallel.h"
#include "core/base/unicode.h"
#include "core/compare/removed_blocks.h"
#include "core/compare/source_edits.h"
#include "core/review/action_cells.h"
#include "core/review/cause_rows.h"
#include "core/review/naming.h"
#include "core/review/new_resources.h"
#include "core/review/renames.h"
#include "core/review/value_rows.h"
#include "core/review/value_text.h"

#include <map>
#include <utility>

namespace plandiff {
namespace {

/// By consequence, the lowest first: what newly destroys, other changes of action, edits, and what follows from those.
int rankOf(const Finding& finding, const SubjectOptions& options) {
    const int base = static_cast<int>(finding.topic) * 10;
    if (finding.topic != Topic::Resource) {
        return base;
    }
    if (const std::optional<Side> destroyer = finding.soleDestroyer()) {
        return base + (destroyer == Side::Right ? 0 : 1);
    }
    const PerSide<Action> actions = finding.actions();
    if (!finding.planned || (finding.isInBoth() && actions == PerSide<Action>{Action::NoOp, Action::NoOp})) {
        return base + (finding.isInBoth() ? 6 : 7);
    }
    if (options.areOfOnePlan) {
        return base + (actions.right == Action::Create || actions.right == Action::Read ? 3 : 2);
    }
    if (options.causes != nullptr && finding.isInBoth() && options.causes->of(finding).onlyFollows()) {
        return base + 5;
    }
    return base + (!finding.isInBoth() ? 3 : (actions.left != actions.right ? 2 : 4));
}

struct RankedFinding {
    const Finding* finding = nullptr;
    const Finding* leader = nullptr; ///< the replacement that it follows from, or else itself
    int rank = 0;                    ///< the leader's
    std::pair<int, int> place;       ///< under the leader: its own rank, and how many replacements away it is
};

/// What follows from a replacement stands under it. In a report that may be cut short, no update comes before a
/// destroy.
RankedFinding ranking(const Finding& finding, std::size_t findings, const SubjectOptions& options) {
    constexpr int farthest = 64;             // it also ends a cycle
    constexpr std::size_t fitsAReport = 400; // at about five lines each
    RankedFinding ranked{&finding, &finding, 0, {rankOf(finding, options), 0}};
    const bool mayFollow = options.causes != nullptr && finding.topic == Topic::Resource &&
                           (findings <= fitsAReport || finding.soleDestroyer());
    for (; mayFollow && ranked.place.second < farthest; ++ranked.place.second) {
        const Finding* replaced = options.causes->of(*ranked.leader).followsReplacementOf;
        if (replaced == nullptr) {
            break;
        }
        ranked.leader = replaced;
    }
    ranked.rank = rankOf(*ranked.leader, options);
    return ranked;
}

/// What forces a replacement comes first, and what the plans only start from or order differently last.
void rankValues(Rows& rows) {
    const auto rank = [](const Row& row) {
        return std::pair(!row.forcesReplacement,
                         !row.endsDiffer || row.source->node.kind == ValueDiff::Kind::Reordered);
    };
    if (!std::ranges::is_sorted(rows, {}, rank)) {
        std::ranges::stable_sort(rows, {}, rank);
    }
}

Cell plainCell(const std::string& text) {
    return {.after = text.empty() ? ShownValue{.kind = ShownValue::Kind::Absent, .text = "(absent)"}
                                  : ShownValue{.text = text}};
}

class SubjectBuilder {
public:
    SubjectBuilder(const MaskedPlansPtr& masked, const SubjectOptions& options)
        : m_masked(masked), m_options(options),
          m_removed(each(masked->plans, [](const Plan* plan) { return provisionersOfRemoved(*plan); })) {}

    Row rowOf(const Finding& finding) const {
        const bool hasEntry = finding.entries.left != nullptr || finding.entries.right != nullptr;
        Row row = hasEntry ? rowOfEntry(finding.entry(), finding.topic) : namedRow(finding);
        row.isPlanned = finding.planned;
        addValues(finding, row);
        if (hasEntry || finding.topic == Topic::Output) {
            row.cells = perSide(
                [&](Side side) { return actionCell(finding.entries[side], finding.changes[side], m_masked->masker); });
        }
        nameByWhatIsDeleted(finding, row);
        addPresence(finding, row);
        if (hasEntry) {
            addWhatEntriesHold(finding, row);
        } else if (finding.topic != Topic::Output && row.children.size() == 1 && row.children.front().name.empty()) {
            mergeWithSoleValue(row);
        }
        if (m_options.chooser != nullptr) {
            m_options.chooser->placeSubject(row, finding);
        }
        return row;
    }

    NewResource newResourceOf(const Finding& finding, const RowSourcePtr& source) const {
        const Side side = finding.onlySide();
        return {source, side, m_masked->plans[side]->configuration().find(finding.name), listsProvisioners(finding)};
    }

private:
    Row namedRow(const Finding& finding) const {
        Row row{.kind = RowKind::Subject,
                .topic = finding.topic,
                .name =
                    finding.topic == Topic::Hint ? nameOfHint(finding.hint, m_masked->masker) : printable(finding.name),
                .isSection = finding.isSection || finding.isDataSource};
        if (finding.isDataSource) {
            row.address = row.name;
        }
        if (const Invocation& action = finding.invocation; action.lifecycleTrigger().exists()) {
            row.notes.push_back(
                {Say::Trigger, {printable(action.triggeringEvent()), printable(action.triggeringResource())}});
        }
        if (finding.topic == Topic::Tool) {
            row.cells = perSide([&](Side side) { return plainCell(printable(m_masked->plans[side]->tool())); });
        }
        return row;
    }

    void addValues(const Finding& finding, Row& subject) const {
        std::optional<FoldChooser::ForValues> folds;
        if (m_options.chooser != nullptr) {
            folds.emplace(*m_options.chooser, finding);
        }
        std::vector<const ValueDiff*> made;
        const auto onRow = [&](Row& row, const ValueDiff& node, const ValueDiff* parent) {
            row.placing.joins = folds ? folds->of(row, node, parent) : Fold::None;
            row.placing.serial = static_cast<std::uint32_t>(made.size());
            made.push_back(&node);
        };
        Rows& rows = subject.children;
        // A row is large, and a resource gets one more for what is unchanged.
        rows.reserve(finding.mainDetail() != nullptr ? finding.mainDetail()->diff.children.size() + 1 : 0);
        for (const Detail& detail : finding.details) {
            addValueRows(sourceOfDetail(m_masked, detail, finding.changes), detail.diff, rows, onRow);
        }
        std::vector<const ValueDiff*> nodes(rows.size());
        std::ranges::transform(rows, nodes.begin(), [&](const Row& row) { return made[row.placing.serial]; });
        if (m_options.causes != nullptr) {
            addCauseNotes(*m_options.causes, finding, nodes, rows);
        }
        rankValues(rows);
    }

    /// Where one plan deletes an object and the other moves it, it goes by the address that is deleted.
    static void nameByWhatIsDeleted(const Finding& finding, Row& row) {
        for (const Side side : bothSides) {
            if (finding.movesDifferently() && finding.isInBoth() && finding.actions()[side] == Action::Delete &&
                finding.address(side) == finding.entries[opposite(side)]->previousAddress()) {
                Deed deed = *row.cells[opposite(side)].deed;
                deed.movedTo = printable(finding.address(opposite(side)));
                row.name = deed.movedFrom;
                row.cells[opposite(side)].deed = std::make_shared<const Deed>(std::move(deed));
            }
        }
    }

    void addPresence(const Finding& finding, Row& row) const {
        const Side side = finding.onlySide();
        if (finding.topic == Topic::Drift) {
            addDriftNotes(finding, row);
        } else if (!finding.isInBoth() && !m_options.areOfOnePlan) {
            row.notes.push_back({.say = Say::OnlyIn, .side = side});
            if (finding.topic == Topic::Variable && m_masked->plans[opposite(side)]->isDirect()) {
                row.notes.back() = {.say = Say::MayHaveDefault, .side = opposite(side)};
            } else if (finding.isDataSource &&
                       m_masked->plans[opposite(side)]->changes().find(finding.name) != nullptr) {
                row.notes.back().say = Say::ReadWhilePlanning;
            }
        } else if (finding.topic == Topic::Unstable) {
            row.notes.push_back({Say::Unstable});
        } else if (finding.isInBoth() && finding.details.empty() && !showsActions(row) &&
                   finding.topic != Topic::Tool) {
            row.notes.push_back({Say::SameValues});
        }
    }

    void addDriftNotes(const Finding& finding, Row& row) const {
        const bool isDeleted = !finding.isInBoth() && finding.actions()[finding.onlySide()] == Action::Delete;
        constexpr std::array kinds{Say::DriftFilledIn, Say::ChangedOutside, Say::ChangedOutsideOrByUpgrade,
                                   Say::DriftOfOwnState};
        row.notes.push_back({isDeleted && finding.isFromOutside() ? Say::DriftDeleted
                                                                  : kinds.at(static_cast<std::size_t>(finding.drift))});
        if (finding.isInBoth()) {
            row.notes.push_back({Say::DriftSeenDifferently});
        } else if (!m_options.areOfOnePlan) {
            row.notes.push_back({.say = Say::DriftSeenOnlyBy, .side = finding.onlySide()});
        }
    }

    /// A plain value needs no row below its name.
    static void mergeWithSoleValue(Row& subject) {
        Row value = std::move(subject.children.front());
        value.topic = subject.topic;
        value.name = std::move(subject.name);
        value.isPlanned = subject.isPlanned;
        value.isSection = subject.isSection;
        std::ranges::copy_if(subject.notes, std::back_inserter(value.notes),
                             [](const Note& note) { return note.say != Say::OnlyIn; });
        value.placing = {.likeness = mixHash(hashText(value.name), value.placing.likeness)};
        subject = std::move(value);
    }

    /// Where only one plan has the block, its own row lists them.
    bool listsProvisioners(const Finding& finding) const {
        const auto runsThem = [&](Side side) {
            return finding.changes[side].makesAnew() || finding.changes[side].destroys();
        };
        const auto hasBlock = [&](Side side) {
            return m_masked->plans[side]->configuration().find(finding.name).raw.exists();
        };
        return finding.topic == Topic::Resource && onEitherSide(runsThem) &&
               (m_options.areOfOnePlan ||
                (hasBlock(Side::Left) && hasBlock(Side::Right) && finding.actions().left != finding.actions().right));
    }

    void addWhatEntriesHold(const Finding& finding, Row& row) const {
        row.destroys = finding.soleDestroyer().has_value();
        row.source = sourceOfChanges(m_masked, {Scope::Kind::Resource, finding.name}, finding.changes);
        if (!finding.isInBoth()) {
            row.placing.likeness = json::hashOf(finding.entry().raw);
        }
        if (finding.isNewInOnePlan()) {
            row.loadChildren = [resource = newResourceOf(finding, row.source),
                                others = std::exchange(row.children, {})] {
                Rows rows = others;
                std::ranges::move(contentsOf(resource), std::back_inserter(rows));
                return rows;
            };
            return;
        }
        addIdentity(finding, row);
        addUnspokenRows(finding, row);
        addProvisionerOfRemoved(finding, row);
        if (listsProvisioners(finding)) {
            const Side side =
                finding.present.right && finding.actions().right != Action::NoOp ? Side::Right : Side::Left;
            const ConfigResource block = m_masked->plans[side]->configuration().find(finding.name);
            std::ranges::move(provisionerRows(m_masked, block, side), std::back_inserter(row.children));
        }
        if (std::ranges::any_of(allOf(row.source->node.values), &PlanValue::isObject)) {
            row.children.push_back(unchangedFold(row.source));
        }
    }

    void addProvisionerOfRemoved(const Finding& finding, Row& row) const {
        const Side side = finding.changes.right.destroys() ? Side::Right : Side::Left;
        if (finding.topic != Topic::Resource || !finding.changes[side].destroys()) {
            return;
        }
        if (const auto found = m_removed[side].find(blockAddressOf(finding.address(side)));
            found != m_removed[side].end()) {
            const SourceItem& item = *found->second;
            row.notes.push_back(
                {Say::RunsProvisioner, {printable(concat(item.path, ":", std::to_string(item.lines.front().number)))}});
        }
    }

    static void addIdentity(const Finding& finding, Row& row) {
        const auto goes = [&](Side side) {
            return finding.actions()[side] == Action::Delete || finding.actions()[side] == Action::Forget;
        };
        const Side side = goes(Side::Right) || (finding.present.right && !goes(Side::Left)) ? Side::Right : Side::Left;
        const Change& change = finding.changes[side];
        if (!finding.planned) {
            return;
        }
        row.identity = identityOfResource(*row.source, change.before(),
                                          goes(side) || change.imports() ? Identified::Fully : Identified::Briefly);
        // The address says it already, or a row below says more of it.
        std::erase_if(row.identity, [&](const Identifier& identifier) {
            const std::string_view text = identifier.value;
            const bool isInAddress =
                contains(row.name, text) || row.name.ends_with(concat(".", text.substr(1, text.size() - 2)));
            return (isInAddress && !goes(side)) || std::ranges::any_of(row.children, [&](const Row& value) {
                       return value.cells[side].before && value.cells[side].before->text == identifier.value &&
                              value.placing.joins == Fold::None;
                   });
        });
    }

    /// Two actions can read the same and still differ, in a secret key or in a reason that goes without saying.
    static void addUnspokenRows(const Finding& finding, Row& row) {
        if (!finding.isInBoth() || finding.actions().left != finding.actions().right) {
            return;
        }
        const auto deeds = each(row.cells, [](const Cell& cell) { return *cell.deed; });
        if (deeds.left == deeds.right && finding.changes.left.replacePaths() != finding.changes.right.replacePaths()) {
            row.notes.push_back({Say::UnderHiddenKey});
        }
        if (deeds.left.reason != deeds.right.reason && finding.actions().right == Action::Replace) {
            row.children.push_back({.name = "action_reason",
                                    .cells = each(deeds, [](const Deed& deed) { return plainCell(deed.reason); }),
                                    .path = {"action_reason"},
                                    .endsDiffer = true});
        }
    }

    const MaskedPlansPtr& m_masked;
    const SubjectOptions& m_options;
    PerSide<std::map<std::string, const SourceItem*>> m_removed;
};

/// Each fold stands where its first instance stood.
void foldNewInstances(const SubjectBuilder& builder, std::vector<const Finding*>& findings, Rows& rows) {
    std::map<std::tuple<std::string, Side, Action, std::string_view>, std::vector<std::size_t>> blocks;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Finding* finding = findings[i];
        if (finding != nullptr && finding->topic == Topic::Resource && finding->isNewInOnePlan() &&
            rows[i].placing.joins == Fold::None && contains(finding->name, "[")) {
            const Side side = finding->onlySide();
            blocks[{withAnyKey(finding->name), side, finding->actions()[side], finding->entry().actionReason()}]
                .push_back(i);
        }
    }
    std::vector<bool> isTaken(rows.size());
    for (const auto& [block, positions] : blocks) {
        if (positions.size() < 2 || std::get<0>(block).empty()) {
            continue;
        }
        std::vector<NewResource> instances;
        Rows subjects;
        for (const std::size_t position : positions) {
            instances.push_back(builder.newResourceOf(*findings[position], rows[position].source));
            subjects.push_back(std::move(rows[position]));
            isTaken[position] = position != positions.front();
        }
        rows[positions.front()] = foldOfNewInstances(std::move(instances), std::move(subjects));
    }
    eraseTaken(rows, isTaken);
}

} // namespace

Rows subjectRows(const MaskedPlansPtr& masked, const Findings& findings, const SubjectOptions& options) {
    std::vector<RankedFinding> ranked(findings.size());
    std::ranges::transform(findings, ranked.begin(),
                           [&](const Finding& finding) { return ranking(finding, findings.size(), options); });
    std::ranges::stable_sort(ranked, [](const RankedFinding& first, const RankedFinding& second) {
        if (first.rank != second.rank || first.leader->name != second.leader->name) {
            return first.rank != second.rank ? first.rank < second.rank
                                             : isNaturallyLess(first.leader->name, second.leader->name);
        }
        return first.place != second.place ? first.place < second.place
                                           : isNaturallyLess(first.finding->name, second.finding->name);
    });
    std::vector<const Finding*> order(ranked.size());
    std::ranges::transform(ranked, order.begin(), &RankedFinding::finding);

    const SubjectBuilder builder(masked, options);
    Rows rows(order.size());
    const auto makeRow = [&](std::size_t i) {
        options.job.throwIfCancelled();
        rows[i] = builder.rowOf(*order[i]);
        rows[i].placing.serial = static_cast<std::uint32_t>(i);
        rows[i].placing.rank = ranked[i].rank;
        // At once, so that the next row can have the same memory. New instances are folded by their sources.
        if (options.areOnlyPrinted && !order[i]->isNewInOnePlan()) {
            keepOnlyPrinted(rows[i]);
        }
    };
    forEachInParallel(rows.size(), makeRow, rowsWorthAThread);
    if (options.callouts != nullptr) {
        joinRenamed(masked, *options.callouts, order, rows);
    }
    foldNewInstances(builder, order, rows);
    return rows;
}

Row untouchedRow(const MaskedPlansPtr& masked, const ResourceChange& entry) {
    Row row = rowOfEntry(entry, Topic::Resource);
    row.cells.right = actionCell(&entry, entry.change, masked->masker);
    row.cells.left = masked->isOfOnePlan ? Cell() : row.cells.right;
    row.isSame = true;
    row.source = sourceOfChanges(masked, {Scope::Kind::Resource, std::string(entry.address)},
                                 {masked->isOfOnePlan ? Change() : entry.change, entry.change});
    row.loadChildren = [source = row.source] { return unchangedRows(sourcesInside(source), false); };
    return row;
}

std::string nameOfHint(const Hint& hint, const Masker& masker) {
    const std::string path = formatMaskedPath(masker.maskPath(hint.resource(), hint.attribute()));
    return concat(printable(hint.resource()), path.empty() || path.starts_with('[') ? "" : ".", path);
}

} // namespace plandiff
