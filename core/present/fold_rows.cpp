#include "core/present/fold_rows.h"

#include "core/base/unicode.h"
#include "core/present/cells.h"
#include "core/present/value_rows.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace plandiff {
namespace {

using Members = std::vector<const Row*>;

constexpr std::size_t mostNamed = 3; // about a line; the rest are counted, and the fold opens

/// `rules[*].port`.
std::string withAnyIndex(const Path& path) {
    std::string text;
    for (const PathStep& step : path) {
        const auto* key = std::get_if<std::string>(&step);
        if (key != nullptr) {
            appendKey(text, *key);
        } else {
            text += "[*]";
        }
    }
    return text;
}

std::string sharedLabel(const Members& members) {
    const bool isShared =
        std::ranges::all_of(members, [&](const Row* row) { return row->label == members.front()->label; });
    return isShared ? members.front()->label : withAnyIndex(members.front()->path);
}

/// The commonest first.
std::vector<std::string> byFrequency(const std::vector<std::string>& names) {
    std::map<std::string_view, std::size_t> counts;
    std::vector<std::string> distinct;
    std::ranges::copy_if(names, std::back_inserter(distinct),
                         [&](const std::string& name) { return ++counts[name] == 1; });
    std::ranges::stable_sort(distinct, std::greater(), [&](const std::string& name) { return counts[name]; });
    return distinct;
}

std::vector<std::string> attributesOf(const Members& members) {
    std::vector<std::string> names(members.size());
    std::ranges::transform(members, names.begin(), [](const Row* row) {
        const auto key =
            std::find_if(row->path.rbegin(), row->path.rend(), [](const PathStep& step) { return step.index() == 0; });
        return key == row->path.rend() ? row->label
                                       : (row->path.size() <= 2 ? withAnyIndex(row->path) : formatPath({*key}));
    });
    return byFrequency(names);
}

void describeSameEdit(Row& row, const Members& members) {
    const Row& first = *members.front();
    row.label = sharedLabel(members);
    row.path = first.path;
    row.sensitive = first.sensitive;
    row.cells = first.cells;
    const auto readsAlike = [&](const Row* member) {
        return !onEitherSide(
            [&](Side side) { return member->cells[side].summary.text != first.cells[side].summary.text; });
    };
    if (std::ranges::all_of(members, readsAlike)) {
        row.lines = first.lines;
        row.linesWithinPlan = first.linesWithinPlan;
        return;
    }
    // They start from different values, or some are created, so say only where each plan ends.
    const auto plain = std::ranges::find_if(members, [](const Row* member) {
        return !onEitherSide([&](Side side) {
            return member->cells[side].before && member->cells[side].before != member->cells[side].after;
        });
    });
    constexpr std::size_t mostBytes = 160; // as for any cell
    for (const Side side : bothSides) {
        row.cells[side] = {plain != members.end() ? (*plain)->cells[side].summary
                                                  : excerpt(first.cells[side].after.value_or(""), {}, mostBytes),
                           {},
                           first.cells[side].after};
    }
}

/// `extent` is as in "on 27 resources".
void describeValues(Row& row, const Fold& fold, const Members& members, const std::string& extent) {
    const std::vector<std::string> attributes = attributesOf(members);
    const std::string names = listed(attributes, mostNamed);
    switch (fold.kind) {
    case Fold::Kind::SameEdit: {
        describeSameEdit(row, members);
        const bool sharesNote =
            std::ranges::all_of(members, [&](const Row* member) { return member->note == members.front()->note; });
        row.note = extent;
        addNote(row, sharesNote && (fold.variable.empty() || !contains(members.front()->note, fold.variable))
                         ? members.front()->note
                         : "");
        break;
    }
    case Fold::Kind::Substitution:
        row.label = fmt::format("in {}", counted(members.size(), "value"));
        row.note = names;
        for (const Side side : bothSides) {
            const std::string text = inQuotes(fold.texts[side]);
            row.cells[side].summary = {text, {{0, text.size()}}};
        }
        break;
    case Fold::Kind::ProviderVersion:
        row.label = fold.subject.empty() ? "provider version" : "provider " + printable(fold.subject);
        row.note = fmt::format("adds or drops {}, which neither plan edits: {}",
                               counted(attributes.size(), "attribute"), names);
        for (const Side side : fold.subject.empty() ? std::span<const Side>() : std::span<const Side>(bothSides)) {
            row.cells[side].summary.text = fold.texts[side].empty() ? "any version" : printable(fold.texts[side]);
        }
        break;
    case Fold::Kind::GivenByCloud:
        row.label = fmt::format("{} that the cloud gave out, or references to them",
                                members.size() == 1 ? "1 id" : grouped(members.size()) + " ids and the like");
        row.note = "they differ, as these are two states";
        break;
    case Fold::Kind::NowKnown:
        row.label = fmt::format("{} known by now", counted(members.size(), "value"));
        row.note = fmt::format("the {} plan left them unknown: {}", nameOf(fold.side), names);
        break;
    case Fold::Kind::TurnsUnknown:
        row.label = fmt::format("{} of elements known only after apply", counted(members.size(), "value"));
        row.note = names;
        break;
    case Fold::Kind::Shift:
        row.label = sharedLabel(members);
        row.note = fmt::format("{} by {} in the right plan, {}", fold.subject.starts_with('-') ? "less" : "greater",
                               fold.subject.substr(fold.subject.starts_with('-') ? 1 : 0), extent);
        break;
    case Fold::Kind::DroppedDefaults:
        row.label = fmt::format("{} dropped from the document", counted(members.size(), "empty or zero field"));
        row.note = names;
        break;
    case Fold::Kind::Digests:
        row.label = counted(members.size(), "digest") + " differ";
        row.note = names;
        break;
    default:
        row.label = fmt::format("{} that {} another row", counted(members.size(), "value"),
                                members.size() == 1 ? "repeats" : "repeat");
        row.note = names;
        row.onRequest = true;
    }
    addNote(row, fold.variable.empty() ? "" : "follows " + printable(fold.variable));
}

/// Updates that the fold takes the place of.
void addUpdatesOfOnePlan(Row& row, const std::vector<Row>& resources) {
    for (const Side side : bothSides) {
        const auto count = static_cast<std::size_t>(std::ranges::count_if(resources, [&](const Row& resource) {
            return resource.cells[side].action == Action::Update &&
                   resource.cells[opposite(side)].action == Action::NoOp;
        }));
        addNote(row, count == 0 ? ""
                                : fmt::format("only the {} plan updates {}", nameOf(side),
                                              count == resources.size() ? "them" : grouped(count) + " of them"));
    }
}

/// `aws_iam_role.svc[*]`, so that the moves of one block read as one.
std::string withAnyKey(std::string_view address) {
    std::vector<std::string> steps;
    for (const AddressStep& step : tokenise(address).value_or(std::vector<AddressStep>())) {
        steps.push_back(concat(step.name, step.key.empty() ? "" : "[*]"));
    }
    return printable(join(steps, "."));
}

std::string patternOfMoves(const std::vector<FindingRow>& members, Side side) {
    std::vector<std::string> blocks;
    std::vector<std::string> modules;
    for (const FindingRow& member : members) {
        const ResourceChange& entry = *member.finding->entries[side];
        blocks.push_back(fmt::format("{} → {}", withAnyKey(entry.previousAddress()), withAnyKey(entry.address)));
        const auto moduleOf = [](std::string_view address) {
            const std::string_view module = parseAddress(address).value_or(Address()).module;
            return module.empty() ? "the root module" : withAnyKey(module);
        };
        const PerSide<std::string> ends{moduleOf(entry.previousAddress()), moduleOf(entry.address)};
        modules.push_back(ends.left == ends.right ? "within " + ends.left
                                                  : fmt::format("from {} to {}", ends.left, ends.right));
    }
    blocks = byFrequency(blocks);
    return listed(blocks.size() <= 2 ? blocks : byFrequency(modules), mostNamed);
}

} // namespace

bool describesValues(Fold::Kind kind) {
    return kind != Fold::Kind::SameEdit && kind != Fold::Kind::ProviderVersion && kind != Fold::Kind::NowKnown &&
           kind != Fold::Kind::TurnsUnknown && kind != Fold::Kind::Mirror;
}

Row foldWithinResource(const Fold& fold, std::vector<Row> members) {
    Row row{.kind = RowKind::Fold, .count = members.size(), .children = std::move(members)};
    Members all(row.children.size());
    std::ranges::transform(row.children, all.begin(), [](const Row& member) { return &member; });
    describeValues(row, fold, all, "in " + counted(all.size(), "element"));
    return row;
}

Row foldAcrossResources(const Fold& fold, std::vector<Row> resources) {
    Row row{.kind = RowKind::Fold, .count = resources.size(), .children = std::move(resources)};
    Members all;
    for (const Row& resource : row.children) {
        for (const Row& member : resource.children) {
            if (member.kind == RowKind::Attribute) {
                all.push_back(&member);
            }
        }
    }
    const bool isOfCode = row.children.front().topic == Topic::Configuration;
    describeValues(row, fold, all,
                   isOfCode ? fmt::format("in {} of the configuration", counted(row.count, "block"))
                            : "on " + counted(row.count, "resource"));
    addUpdatesOfOnePlan(row, row.children);
    return row;
}

Row foldOfFindings(const Fold& fold, std::vector<FindingRow> members, bool isOfOnePlan) {
    Row row{.kind = RowKind::Fold, .count = members.size()};
    std::vector<std::string> names(members.size());
    std::ranges::transform(members, names.begin(),
                           [](const FindingRow& member) { return printable(member.finding->name); });
    switch (fold.kind) {
    case Fold::Kind::Moves:
        row.label = fmt::format("{} with no other edit", counted(row.count, "move"));
        row.note = patternOfMoves(members, fold.side);
        addNote(row, isOfOnePlan ? "" : fmt::format("only in the {} plan", nameOf(fold.side)));
        break;
    case Fold::Kind::Done:
        row.label = fmt::format("Done since the {} plan", nameOf(fold.side));
        row.note = listed(names, 2 * mostNamed);
        break;
    case Fold::Kind::Instances:
        row.label = fmt::format("{} of {}", counted(row.count, "instance"), printable(fold.subject));
        row.cells = members.front().row.cells;
        row.destroys = members.front().row.destroys;
        break;
    case Fold::Kind::InsideModule:
        row.label = printable(fold.subject);
        row.note = fmt::format("{} inside it, and it plans the same", counted(row.count, "edit"));
        break;
    case Fold::Kind::Refreshed:
        row.label = fmt::format("Drift that nobody caused, on {}", counted(row.count, "resource"));
        row.note = "a refresh read what the state lacked, such as an empty value for null";
        row.onRequest = true;
        break;
    case Fold::Kind::OwnDrift:
        row.label = fmt::format("Each state's own drift, on {}", counted(row.count, "resource"));
        row.note = listed(names, mostNamed);
        break;
    case Fold::Kind::TwinSources:
        row.label = fmt::format("{} more {}", grouped(row.count), printable(fold.subject));
        row.note = "the same attributes differ";
        break;
    case Fold::Kind::SourcesSaidAbove:
        row.label = row.count == 1 ? names.front() : counted(row.count, "data source");
        row.note = row.count == 1 ? "differs in its id, and as the other rows show"
                                  : "differ in their ids, and as the other rows show";
        break;
    default:
        row.label = "Terraform's own bookkeeping";
        row.note = "the same differences again in other sections, versions of schemas, and its list of what to display";
        row.onRequest = true;
    }
    for (FindingRow& member : members) {
        row.children.push_back(std::move(member.row));
    }
    return row;
}

} // namespace plandiff
