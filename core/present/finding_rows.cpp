#include "core/present/finding_rows.h"

#include "core/base/unicode.h"
#include "core/json/canonical.h"
#include "core/present/action_text.h"
#include "core/present/value_rows.h"
#include "core/present/value_text.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

void addNote(Row& row, std::string_view note) {
    row.note += concat(row.note.empty() || note.empty() ? "" : "; ", note);
}

Row resourceRow(json::Value entry) {
    const std::string_view address = entry["address"].text();
    const std::optional<Address> parsed = parseAddress(address);
    Row row{.kind = RowKind::Subject, .address = printable(address)};
    row.label = address.empty() ? "(no address)" : row.address;
    if (const std::string_view deposed = entry["deposed"].text(); !deposed.empty()) {
        row.label += fmt::format(" (deposed object {})", printable(deposed));
    }
    row.module = parsed ? printable(parsed->module) : "";
    row.type = printable(parsed ? parsed->type : entry["type"].text());
    return row;
}

std::string causeNote(const std::vector<Cause>& causes) {
    std::vector<std::string> notes;
    std::vector<std::string> sources;
    for (const Cause& cause : causes) {
        if (cause.kind == Cause::Kind::Configuration || cause.kind == Cause::Kind::Drift) {
            notes.emplace_back(cause.kind == Cause::Kind::Drift ? "changed outside Terraform"
                                                                : "edited in the configuration");
        } else {
            sources.push_back(printable(cause.name));
        }
    }
    if (!sources.empty()) {
        notes.push_back("follows " + listed(sources, 2));
    }
    return join(notes, "; ");
}

/// Causes go on the first row of their attribute, and what forces a replacement goes first.
void annotate(std::vector<Row>& rows, const Finding& finding) {
    const ValuePair paths = memberOf(memberOf(finding.raw, "change"), "replace_paths");
    const auto forces = [&](const Row& row) {
        return std::ranges::any_of(bothSides, [&](Side side) {
            return std::ranges::any_of(paths[side], [&](json::Value steps) {
                const Path path = pathFromJson(steps);
                const auto [a, b] = std::ranges::mismatch(path, row.path);
                return !row.path.empty() && (a == path.end() || b == row.path.end());
            });
        });
    };
    const auto attributeOf = [](const Row& row) {
        const auto* key = row.path.empty() ? nullptr : std::get_if<std::string>(&row.path.front());
        return key != nullptr ? std::string_view(*key) : std::string_view();
    };
    for (auto first = rows.begin(); first != rows.end();) {
        const auto last =
            std::find_if(first, rows.end(), [&](const Row& row) { return attributeOf(row) != attributeOf(*first); });
        for (Row& row : std::span(first, last)) {
            addNote(row, forces(row) ? "forces replacement" : "");
        }
        if (const auto causes = finding.causes.find(attributeOf(*first)); causes != finding.causes.end()) {
            // A plan does not say which part of an attribute a reference feeds.
            addNote(*first, concat(last - first > 1 ? formatPath({first->path.front()}) + ": " : "",
                                   causeNote(causes->second)));
        }
        first = last;
    }
    if (either(paths).exists()) {
        std::ranges::stable_partition(rows, forces);
    }
}

Row foldOf(std::string label, std::vector<Row> rows) {
    return {.kind = RowKind::Fold, .label = std::move(label), .count = rows.size(), .children = std::move(rows)};
}

void addUnchangedFold(Row& row, const MaskedPlansPtr& masked, const Finding& finding) {
    const ValuePair changes = memberOf(finding.raw, "change");
    std::vector<std::string_view> differing;
    if (const Detail* values = finding.mainDetail()) {
        for (const ValueDiff& attribute : values->diff.children) {
            differing.push_back(attribute.key);
        }
    }
    const Change left(changes.left);
    const Change right(changes.right);
    const std::size_t all = keysOfAny({left.before(), left.after(), right.before(), right.after()}).size();
    if (all > differing.size() && (finding.mainDetail() == nullptr || !differing.empty())) {
        const std::size_t count = all - differing.size();
        row.children.push_back({
            .kind = RowKind::Fold,
            .label = counted(count, onBothSides(changes) ? "equal attribute" : "other attribute"),
            .count = count,
            .loadChildren = [masked, scope = Scope{Scope::Kind::Resource, finding.name}, changes,
                             differing] { return attributeRows(masked, scope, changes, differing); },
        });
    }
}

/// The words on a resource's row can hide a difference: they cut long lists and secret keys short.
void addUnspokenRows(Row& row, const Finding& finding, const Masker& masker) {
    if (row.cells.left.summary.text != row.cells.right.summary.text) {
        return;
    }
    const auto add = [&](std::string_view key, const ValuePair& values, const auto& format) {
        if (differ(values)) {
            Row& child = row.children.emplace_back(Row{.label = std::string(key), .path = {std::string(key)}});
            for (const Side side : bothSides) {
                child.cells[side].after = values[side].exists() ? format(side) : "(absent)";
                child.cells[side].summary.text = *child.cells[side].after;
            }
        }
    };
    add("replace_paths", memberOf(memberOf(finding.raw, "change"), "replace_paths"),
        [&](Side side) { return fmt::format("[{}]", join(replacePaths(finding.raw[side], masker), ", ")); });
    for (const std::string_view key : {"action_reason", "previous_address"}) {
        add(key, memberOf(finding.raw, key),
            [&](Side side) { return printable(json::canonical(finding.raw[side][key])); });
    }
}

std::string driftNote(const Finding& finding) {
    if (onBothSides(finding.raw)) {
        return "drift differs between the plans";
    }
    const Side side = finding.raw.left.exists() ? Side::Left : Side::Right;
    const bool deleted = Change(finding.raw[side]["change"]).action() == Action::Delete;
    return fmt::format("{} outside Terraform, seen only by the {} plan", deleted ? "deleted" : "changed", nameOf(side));
}

Row changeRow(const MaskedPlansPtr& masked, const Finding& finding, ValueRows values) {
    const ValuePair changes = memberOf(finding.raw, "change");
    Row row = resourceRow(either(finding.raw));
    ActionText text = describeActions(finding.raw, changes, masked->masker);
    row.cells = std::move(text.cells);
    row.note = std::move(text.note);
    if (finding.topic == Topic::Resource) {
        row.destroys = Change(changes.left).does("delete") != Change(changes.right).does("delete");
    } else {
        row.type.clear();
        row.label += finding.topic == Topic::Drift ? " (drift)" : " (deferred)";
        row.note = finding.topic == Topic::Drift ? driftNote(finding) : row.note;
    }

    // With the same action and nothing else to show, what the plans start from is the difference.
    if (values.rows.empty() && row.cells.left.summary.text == row.cells.right.summary.text) {
        std::swap(values.rows, values.consequences);
    }
    annotate(values.rows, finding);
    row.children = std::move(values.rows);
    addUnspokenRows(row, finding, masked->masker);
    if (!values.consequences.empty()) {
        std::string label = counted(values.consequences.size(), "attribute") + " merely unknown or unset";
        row.children.push_back(foldOf(std::move(label), std::move(values.consequences)));
    }
    addUnchangedFold(row, masked, finding);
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
    if (!onBothSides(finding.raw)) {
        const Side side = finding.raw.left.exists() ? Side::Left : Side::Right;
        row.note = fmt::format("only in the {} plan", nameOf(side));
        row.cells[side].summary.text = "present";
        row.cells[opposite(side)].summary.text = "not in this plan";
    } else if (finding.details.empty()) {
        row.note = "written differently, with the same values";
    }
}

Row namedRow(const MaskedPlansPtr& masked, const Finding& finding, ValueRows values) {
    const bool saysItsKind =
        isOneOf(finding.name, {"configuration", "prior_state", "planned_values"}) || finding.name.starts_with("check.");
    Row row{.kind = RowKind::Subject,
            .label = concat(printable(finding.name), saysItsKind ? "" : suffixOf(finding.topic))};
    if (finding.topic == Topic::Output) {
        ActionText text = describeActions({}, finding.raw, masked->masker);
        row.cells = std::move(text.cells);
        row.note = std::move(text.note);
    } else {
        describePresence(row, finding);
    }
    if (const json::Value trigger = either(finding.raw)["lifecycle_action_trigger"];
        finding.topic == Topic::Invocation && trigger.exists()) {
        row.label += printable(fmt::format(" ({} of {})", trigger["action_trigger_event"].text(),
                                           trigger["triggering_resource_address"].text()));
    }
    // A plain value needs no row below its name.
    if (finding.topic != Topic::Output && values.rows.size() == 1 && values.rows.front().path.empty() &&
        values.rows.front().label == "value") {
        values.rows.front().label = std::move(row.label);
        return std::move(values.rows.front());
    }
    row.children = std::move(values.rows);
    return row;
}

} // namespace

std::string describeHint(json::Value hint, const Masker& masker) {
    const std::string_view resource = hint["resource"].text();
    const std::string path = formatMaskedPath(masker.maskPath(resource, pathFromJson(hint["attribute"])));
    return concat(printable(resource), path.empty() || path.starts_with('[') ? "" : ".", path);
}

Row findingRow(const MaskedPlansPtr& masked, const Finding& finding) {
    if (finding.topic == Topic::Hint) {
        Row row{.kind = RowKind::Subject, .label = describeHint(either(finding.raw), masked->masker)};
        describePresence(row, finding);
        return row;
    }
    ValueRows values;
    for (const Detail& detail : finding.details) {
        addValueRows(masked, detail, values);
    }
    const bool hasChange =
        finding.topic == Topic::Resource || finding.topic == Topic::Drift || finding.topic == Topic::Deferred;
    Row row = hasChange ? changeRow(masked, finding, std::move(values)) : namedRow(masked, finding, std::move(values));
    if (!finding.affects.empty()) {
        addNote(row, "affects " + printable(listed(finding.affects, 2)));
    }
    return row;
}

Row unchangedRow(const MaskedPlansPtr& masked, json::Value entry) {
    const ValuePair changes{entry["change"], entry["change"]};
    Row row = resourceRow(entry);
    row.cells = describeActions({entry, entry}, changes, masked->masker).cells;
    row.count = std::max(changes.left["before"].size(), changes.left["after"].size());
    row.loadChildren = [masked, entry, changes] {
        return attributeRows(masked, {Scope::Kind::Resource, std::string(entry["address"].text())}, changes, {});
    };
    return row;
}

} // namespace plandiff
