#include "core/review/groups.h"

#include "core/base/unicode.h"
#include "core/compare/shared_edits.h"
#include "core/review/action_cells.h"
#include "core/review/folding.h"
#include "core/review/subject_rows.h"

#include <set>
#include <unordered_map>

namespace plandiff {
namespace {

/// The entries of the states that only repeat a finding have no rows of their own.
void addRepeatingSections(const Comparison& comparison, Rows& subjects) {
    for (const auto& [section, count] :
         {std::pair{"planned_values", comparison.plannedEchoes}, {"prior_state", comparison.priorEchoes}}) {
        if (count > 0) {
            subjects.push_back(
                {.kind = RowKind::Subject,
                 .topic = Topic::Other,
                 .name = section,
                 .notes = {{.say = Say::RepeatsDifferences, .count = count}},
                 .placing = {.joins = Fold::Echoes,
                             .serial = static_cast<std::uint32_t>(comparison.findings.size() + subjects.size())}});
        }
    }
}

/// Both plans can make one edit, the one by an update and the other by a replacement.
void addLeftActionIfOther(const Finding& finding, const Masker& masker, Row& subject) {
    Cell left = actionCell(finding.entries.left, finding.changes.left, masker);
    if (isResource(subject) && (left.action != subject.cells.right.action || *left.deed != *subject.cells.right.deed)) {
        subject.cells.left = std::move(left);
    }
}

} // namespace

Rows differenceGroups(const Analysis& analysis) {
    const Comparison& comparison = analysis.comparison;
    const bool isOfOnePlan = analysis.masked->isOfOnePlan;
    const FoldChooser chooser(analysis.masked->plans, comparison, analysis.summary.overview, analysis.causes,
                              analysis.callouts);
    Rows subjects = subjectRows(analysis.masked, comparison.findings,
                                {&chooser, &analysis.callouts, isOfOnePlan, analysis.options.job, &analysis.causes,
                                 analysis.options.isOnlyPrinted});
    addRepeatingSections(comparison, subjects);
    Rows rows = arrange(std::move(subjects));

    // Where the fingerprints differ, some row must say where.
    const bool mustShowAll = !isOfOnePlan && std::ranges::all_of(rows, &Row::onRequest);
    const auto isNews = [](const Finding& finding) { return !finding.echo && finding.topic != Topic::Hint; };
    const auto count = [&](bool isPlanned) {
        return static_cast<std::size_t>(std::ranges::count_if(comparison.findings, [&](const Finding& finding) {
            return isNews(finding) && finding.planned == isPlanned;
        }));
    };
    const bool hasOnlyChanges = count(false) == 0 && count(true) > 0;
    Rows changes;
    Rows context;
    for (Row& row : rows) {
        row.onRequest = row.onRequest && !mustShowAll;
        (row.isPlanned || hasOnlyChanges ? changes : context).push_back(std::move(row));
    }
    // Context can lie wholly inside a fold of planned changes.
    const std::size_t contextCount = context.empty() ? 0 : std::max<std::size_t>(count(false), mustShowAll ? 1 : 0);
    Rows groups;
    groups.push_back(makeGroup(Group::Changes, count(true), std::move(changes)));
    groups.push_back(makeGroup(Group::Context, contextCount, std::move(context)));
    return groups;
}

Row bothGroup(const Analysis& analysis, const Rows& differences) {
    std::set<std::string_view> listed;
    for (const Row& group : differences) {
        for (const Row& row : group.children) {
            listed.insert(isResource(row) ? std::string_view(row.name) : "");
        }
    }
    std::unordered_map<std::string, const Finding*> differing;
    for (const Finding& finding : analysis.comparison.findings) {
        if (finding.topic == Topic::Resource && finding.changes.left.alters() && finding.changes.right.alters()) {
            differing[printable(finding.name)] = &finding;
        } else if (finding.topic == Topic::Resource) {
            differing.try_emplace(printable(finding.name));
        }
    }
    const Comparison shared{.findings = editsOfBoth(analysis.compared, analysis.comparison,
                                                    analysis.options.schema.get(), analysis.options.job)};
    const FoldChooser chooser(analysis.masked->plans, shared, {}, analysis.causes, analysis.callouts);
    Rows subjects =
        subjectRows(analysis.masked, shared.findings,
                    {&chooser, nullptr, true, analysis.options.job, nullptr, analysis.options.isOnlyPrinted});
    for (Row& subject : subjects) {
        const bool isNew = subject.loadChildren || subject.fold == Fold::NewInstances;
        subject.placing = isNew ? Row::Placing{Fold::SharedCreates, 0, subject.placing.serial, subject.placing.rank}
                                : subject.placing;
        subject.destroys = false;
        // This group is kept short, and `show` names these.
        for (Row& value : subject.children) {
            value.placing.joins = value.placing.joins == Fold::Reset ? Fold::Computed : value.placing.joins;
        }
        // Of a resource that differs, what only follows from its action is no news, unless no other row has the action.
        const auto isEdit = [](const Row& row) {
            return row.kind == RowKind::Attribute && row.placing.joins == Fold::None && row.cells.right.changes;
        };
        subject.onRequest = isResource(subject) && differing.contains(subject.name) &&
                            std::ranges::none_of(subject.children, isEdit) &&
                            (listed.contains(subject.name) || !subject.cells.right.destroys);
        if (const auto own = differing.find(subject.name); own != differing.end() && own->second != nullptr) {
            addLeftActionIfOther(*own->second, analysis.masked->masker, subject);
        }
    }
    return makeGroup(Group::Both, shared.findings.size(), arrange(std::move(subjects)));
}

Row untouchedGroup(const Analysis& analysis) {
    std::vector<const ResourceChange*> untouched = analysis.comparison.sameInBoth;
    std::erase_if(untouched, [](const ResourceChange* entry) { return entry->isPlanned(); });
    Row group = makeGroup(Group::Unchanged, untouched.size(), {});
    group.isSame = true;
    group.loadChildren = [masked = analysis.masked, untouched] {
        Rows rows(untouched.size());
        std::ranges::transform(untouched, rows.begin(),
                               [&](const ResourceChange* entry) { return untouchedRow(masked, *entry); });
        std::ranges::stable_sort(rows, isNaturallyLess, &Row::name);
        return rows;
    };
    adoptChildren(group);
    return group;
}

} // namespace plandiff
