#include "core/present/finding_rows.h"

#include "core/base/parallel.h"
#include "core/base/unicode.h"
#include "core/json/canonical.h"
#include "core/present/action_text.h"
#include "core/present/tree_rows.h"
#include "core/present/value_rows.h"
#include "core/present/value_text.h"
#include "core/triage/triage.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

Row resourceRow(const ResourceChange& entry, Topic topic) {
    const std::optional<Address> parsed = parseAddress(entry.address);
    Row row{.kind = RowKind::Subject, .address = printable(entry.address), .topic = topic};
    row.label = entry.address.empty() ? "(no address)" : row.address;
    if (!entry.deposed.empty()) {
        row.label += fmt::format(" (deposed object {})", printable(entry.deposed));
    }
    row.module = parsed ? printable(parsed->module) : "";
    if (isResource(row)) {
        row.type = printable(parsed ? parsed->type : entry.type());
    }
    return row;
}

Row foldOf(std::string label, std::vector<Row> rows) {
    return {.kind = RowKind::Fold, .label = std::move(label), .count = rows.size(), .children = std::move(rows)};
}

void addUnchangedFold(Row& row, const MaskedPlansPtr& masked, const Finding& finding) {
    std::vector<std::string_view> differing;
    if (const Detail* values = finding.mainDetail()) {
        for (const ValueDiff& attribute : values->diff.children) {
            differing.push_back(attribute.key);
        }
    }
    const auto& [left, right] = finding.changes;
    const std::size_t all = keysOfAny({left.before(), left.after(), right.before(), right.after()}).size();
    if (all > differing.size() && (finding.mainDetail() == nullptr || !differing.empty())) {
        const std::size_t count = all - differing.size();
        const bool isRemoved = left.action() == Action::Delete || right.action() == Action::Delete;
        row.children.push_back({
            .kind = RowKind::Fold,
            .label =
                counted(count, isRemoved ? "removed attribute"
                                         : (left.exists() && right.exists() ? "equal attribute" : "other attribute")),
            .count = count,
            .loadChildren = [masked, scope = Scope{Scope::Kind::Resource, finding.name}, changes = finding.changes,
                             differing] { return attributeRows(sourceOfChanges(masked, scope, changes), differing); },
        });
    }
}

/// The words on a resource's row can hide a difference: they cut long lists and secret keys short.
void addUnspokenRows(Row& row, const Finding& finding, const Masker& masker) {
    if (!finding.isInBoth() || row.cells.left.summary.text != row.cells.right.summary.text) {
        return;
    }
    const auto add = [&](std::string_view key, const auto& values, const auto& format) {
        if (values.left != values.right) {
            Row& child = row.children.emplace_back(Row{.label = std::string(key), .path = {std::string(key)}});
            for (const Side side : bothSides) {
                child.cells[side].after = values[side].empty() ? "(absent)" : format(side);
                child.cells[side].summary.text = *child.cells[side].after;
            }
        }
    };
    add("replace_paths", each(finding.changes, &Change::replacePaths),
        [&](Side side) { return fmt::format("[{}]", join(replacePaths(*finding.entries[side], masker), ", ")); });
    const auto reasons = each(finding.entries, &ResourceChange::actionReason);
    add("action_reason", reasons, [&](Side side) { return inQuotes(reasons[side]); });
}

std::string driftNote(const Finding& finding, bool isOfOnePlan) {
    const Side side = finding.onlySide();
    const std::string where = finding.isInBoth()
                                  ? ", differently in each plan"
                                  : (isOfOnePlan ? "" : fmt::format(", seen only by the {} plan", nameOf(side)));
    if (finding.drift == DriftKind::OfAnotherState) {
        return finding.isInBoth() ? "each state has drifted in its own way"
                                  : fmt::format("the {} state has drifted", nameOf(side));
    }
    if (finding.drift == DriftKind::FilledIn) {
        return finding.isInBoth() ? "nobody changed these; the two refreshes read them differently"
                                  : "the refresh read more than the state held" + where;
    }
    const bool deleted = !finding.isInBoth() && finding.actions()[side] == Action::Delete;
    return fmt::format("{} outside Terraform{}{}", deleted ? "deleted" : "changed",
                       finding.drift == DriftKind::OutsideOrUpgrade ? " or by the upgrade" : "", where);
}

/// What forces a replacement comes first, and what the plans only start from or order differently last.
void rank(ValueRows& values) {
    const auto rankOf = [&](std::size_t i) {
        const ValueDiff& node = *values.nodes[i];
        const bool endsDiffer =
            node.kind != ValueDiff::Kind::Reordered && !sameValue(node.values.left.after, node.values.right.after);
        return std::pair(!node.forcesReplacement, !endsDiffer);
    };
    std::vector<std::pair<std::pair<bool, bool>, std::size_t>> order(values.rows.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        order[i] = {rankOf(i), i};
    }
    if (std::ranges::is_sorted(order)) {
        return;
    }
    std::ranges::sort(order);
    ValueRows ranked;
    for (const auto& [none, i] : order) {
        ranked.rows.push_back(std::move(values.rows[i]));
        ranked.nodes.push_back(values.nodes[i]);
    }
    values.rows = std::move(ranked.rows);
    values.nodes = std::move(ranked.nodes);
}

Row changeRow(const MaskedPlansPtr& masked, const Finding& finding, ValueRows& values) {
    Row row = resourceRow(finding.entry(), finding.topic);
    ActionText text = describeActions(finding.entries, finding.changes, masked->masker);
    row.cells = std::move(text.cells);
    row.note = std::move(text.note);
    row.destroys = finding.soleDestroyer().has_value();
    if (finding.topic != Topic::Resource) {
        row.label += finding.topic == Topic::Drift ? " (drift)" : " (deferred)";
        row.note = finding.topic == Topic::Drift ? driftNote(finding, masked->isOfOnePlan) : row.note;
    }

    rank(values);
    // With the same action and nothing else to show, what the plans start from is the difference.
    if (values.rows.empty() && row.cells.left.summary.text == row.cells.right.summary.text) {
        std::swap(values.rows, values.consequences);
    }

    row.children = std::move(values.rows);
    addUnspokenRows(row, finding, masked->masker);
    if (!values.consequences.empty()) {
        std::string label = counted(values.consequences.size(), "attribute") + " known after apply or left unset";
        row.children.push_back(foldOf(std::move(label), std::move(values.consequences)));
    }
    addUnchangedFold(row, masked, finding);
    if (masked->keepsSources) {
        row.source = sourceOfChanges(masked, {Scope::Kind::Resource, finding.name}, finding.changes);
    }
    return row;
}

std::string_view suffixOf(Topic topic) {
    switch (topic) {
    case Topic::Configuration:
        return " (configuration)";
    case Topic::Check:
        return " (check)";
    case Topic::PriorState:
        return " (prior state)";
    case Topic::PlannedValue:
        return " (planned values)";
    default:
        return "";
    }
}

void describePresence(Row& row, const Finding& finding) {
    if (!finding.isInBoth()) {
        const Side side = finding.onlySide();
        row.note = fmt::format("only in the {} plan", nameOf(side));
        row.cells[side].summary.text = "present";
        row.cells[opposite(side)].summary.text = "not in this plan";
    } else if (finding.topic == Topic::Unstable) {
        row.note =
            "not an edit: with two providers of one type, Terraform names either of them here, anew on each `show`";
    } else if (finding.details.empty()) {
        row.note = "written differently, with the same values";
    }
}

Row namedRow(const MaskedPlansPtr& masked, const Finding& finding, ValueRows& values) {
    Row row{.kind = RowKind::Subject,
            .label = concat(printable(finding.name),
                            finding.isSection || finding.isDataSource ? "" : suffixOf(finding.topic)),
            .topic = finding.topic};
    if (finding.topic == Topic::Output) {
        ActionText text = describeActions({}, finding.changes, masked->masker);
        row.cells = std::move(text.cells);
        row.note = std::move(text.note);
    } else if (!masked->isOfOnePlan) {
        describePresence(row, finding);
    }
    if (const Invocation& action = finding.invocation; action.lifecycleTrigger().exists()) {
        row.label += printable(fmt::format(" ({} of {})", action.triggeringEvent(), action.triggeringResource()));
    }
    // A plain value needs no row below its name.
    if (finding.topic != Topic::Output && values.isWholeValue && values.rows.size() == 1) {
        values.rows.front().label = std::move(row.label);
        values.rows.front().topic = finding.topic;
        values.nodes.clear();
        return std::move(values.rows.front());
    }
    row.children = std::move(values.rows);
    return row;
}

FindingRow findingRow(const MaskedPlansPtr& masked, const Finding& finding) {
    if (finding.topic == Topic::Hint) {
        Row row{.kind = RowKind::Subject, .label = describeHint(finding.hint, masked->masker), .topic = Topic::Hint};
        describePresence(row, finding);
        return {&finding, std::move(row), {}};
    }
    ValueRows values;
    for (const Detail& detail : finding.details) {
        addValueRows(masked, detail, values, detail.key.empty() ? finding.changes : PerSide<Change>());
    }
    const bool hasChange =
        finding.topic == Topic::Resource || finding.topic == Topic::Drift || finding.topic == Topic::Deferred;
    Row row = hasChange ? changeRow(masked, finding, values) : namedRow(masked, finding, values);
    if (const Side lacking = opposite(finding.onlySide()); finding.topic == Topic::Variable && !finding.isInBoth() &&
                                                           masked->plans[lacking]->isDirect() && !masked->isOfOnePlan) {
        addNote(row, fmt::format("not set for the {} plan, so any default applies", nameOf(lacking)));
    }
    if (!finding.affects.empty()) {
        addNote(row, "affects " + printable(listed(finding.affects, 2)));
    }
    return {&finding, std::move(row), std::move(values.nodes)};
}

} // namespace

std::string describeHint(const Hint& hint, const Masker& masker) {
    const std::string_view resource = hint.resource();
    const std::string path = formatMaskedPath(masker.maskPath(resource, hint.attribute()));
    return concat(printable(resource), path.empty() || path.starts_with('[') ? "" : ".", path);
}

std::vector<FindingRow> findingRows(const MaskedPlansPtr& masked, const Findings& findings, const Job& job) {
    std::vector<std::pair<int, const Finding*>> order(findings.size());
    std::ranges::transform(findings, order.begin(),
                           [](const Finding& finding) { return std::pair(rankOf(finding), &finding); });
    std::ranges::stable_sort(order, [](const auto& first, const auto& second) {
        return first.first != second.first ? first.first < second.first
                                           : isNaturallyLess(first.second->name, second.second->name);
    });
    const auto rowOf = [&](const std::pair<int, const Finding*>& ranked) {
        job.throwIfCancelled();
        return findingRow(masked, *ranked.second);
    };
    constexpr std::size_t worthAThread = 500; // fewer rows take under ten milliseconds
    if (order.size() >= worthAThread) {
        return mapInParallel(order, rowOf);
    }
    std::vector<FindingRow> rows(order.size());
    std::ranges::transform(order, rows.begin(), rowOf);
    return rows;
}

Row unchangedRow(const MaskedPlansPtr& masked, const ResourceChange& entry) {
    const PerSide<Change> changes{entry.change, entry.change};
    Row row = resourceRow(entry, Topic::Resource);
    row.cells = describeActions({&entry, &entry}, changes, masked->masker).cells;
    row.count = std::max(entry.change.before().value().size(), entry.change.after().value().size());
    row.loadChildren = [masked, &entry, changes] {
        return attributeRows(sourceOfChanges(masked, {Scope::Kind::Resource, std::string(entry.address)}, changes), {});
    };
    row.source = masked->keepsSources
                     ? sourceOfChanges(masked, {Scope::Kind::Resource, std::string(entry.address)}, changes)
                     : nullptr;
    return row;
}

} // namespace plandiff
