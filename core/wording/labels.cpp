// What rows are called, and the words beside them.
#include "core/wording/wording.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

std::string groupLabel(const Row& group) {
    constexpr std::array<std::string_view, 12> titles{"Units",
                                                      "At stake",
                                                      "Why",
                                                      "Callouts",
                                                      "In several units",
                                                      "Planned changes",
                                                      "Context",
                                                      "Sources and settings",
                                                      "Both plans",
                                                      "Expected",
                                                      "Order only",
                                                      "Unchanged"};
    return concat(group.unit, group.unit.empty() ? "" : ": ", titles.at(static_cast<std::size_t>(group.group)));
}

void countActionsBelow(const Row& row, ActionCounts& counts) {
    if (row.topic && row.cells.right.action) {
        ++counts[*row.cells.right.action];
        return;
    }
    for (const Row& child : row.children) {
        countActionsBelow(child, counts);
    }
}

std::string foldLabel(const Row& row) {
    const std::size_t count = row.count;
    const auto values = [&](std::string_view one, std::string_view many) {
        return concat(counted(count, "value"), " ", count == 1 ? one : many);
    };
    switch (row.fold) {
    case Fold::Computed:
        return counted(count, "value") + " known after apply or left unset";
    case Fold::Reset:
        return "set before, known after apply";
    case Fold::Repeated:
        return values("that repeats another row", "that repeat other rows");
    case Fold::Blanks:
        return counted(count, "value") + " between null and empty, false or 0";
    case Fold::Unknowns:
        return counted(count, "value") + " known after apply";
    case Fold::Undecided:
        return "known after apply";
    case Fold::Defaults:
        return "false by default";
    case Fold::MoreValues:
        return counted(count, "more value");
    case Fold::Unchanged:
        return row.isSame ? "unchanged" : "its other values";
    case Fold::Substitution:
        return "in " + counted(count, "value");
    case Fold::NewAttributes:
        return counted(count, "value") + " that only one version of the provider has, and no plan edits";
    case Fold::ServerValues:
        return counted(count, "value") + " that the server gives out or moves";
    case Fold::NowKnown:
        return counted(count, "value") + " that the earlier plan left unknown";
    case Fold::Instances:
    case Fold::NewInstances:
        return concat(counted(count, "instance"), " of ", row.name);
    case Fold::Shared:
        return "in all of them";
    case Fold::Halves:
        return "under each address";
    case Fold::Moves:
        return counted(count, "move") + " with no other edit";
    case Fold::Shifted: {
        const auto destroyed = static_cast<std::size_t>(std::ranges::count_if(row.children, &Row::destroys));
        return concat(
            counted(count, "instance"), destroyed == count ? " that are replaced or destroyed" : " that change",
            " only as the indexes shift",
            destroyed > 0 && destroyed < count ? fmt::format(", which replaces or destroys {}", grouped(destroyed))
                                               : "");
    }
    case Fold::Done:
        return fmt::format("Done since the {} plan", nameOf(*row.notes.front().side));
    case Fold::SharedCreates: {
        ActionCounts counts;
        countActionsBelow(row, counts);
        return actionsInWords(counts);
    }
    case Fold::IdleModule:
        return fmt::format("{} inside {}, which plans the same", counted(count, "edit"), row.name);
    case Fold::Refreshed:
        return concat("Drift that nobody caused, on ", counted(count, "resource"));
    case Fold::OwnDrift:
        return concat("Drift within each environment, on ", counted(count, "resource"));
    case Fold::Restated:
        return counted(count, "place") + " where the same shows again";
    case Fold::Echoes:
        return "The same differences again, in other sections of the plans";
    case Fold::Tool:
        return "Tool";
    case Fold::SamePlaces:
        return "the same in " + counted(count, "more place");
    case Fold::CoveredByRules:
        return counted(count, "more place") + " where the rules cover all that differs";
    case Fold::UnusedRules:
        return counted(count, "unused rule");
    case Fold::ExpiredRules:
        return counted(count, "expired rule");
    case Fold::QuietUnits:
        return concat(counted(count, "unit"), count == 1 ? " is" : " are", " the same");
    case Fold::None:
    case Fold::SameEdit:
    case Fold::Renamed:
    case Fold::SourceFile:
    case Fold::Rule:
        break;
    }
    return row.name;
}

std::string_view suffixOf(const Row& row) {
    switch (row.isSection || !row.topic ? Topic::Other : *row.topic) {
    case Topic::Drift:
        return " (drift)";
    case Topic::Deferred:
        return " (deferred)";
    case Topic::Configuration:
        return " (configuration)";
    case Topic::Check:
        return " (check)";
    case Topic::PriorState:
        return " (prior state)";
    case Topic::Hint:
        return " (relevant_attributes)";
    case Topic::PlannedValue:
        return " (planned values)";
    default:
        return "";
    }
}

/// The label has it.
bool isPartOfLabel(const Note& note) {
    return note.say == Say::Deposed || note.say == Say::Trigger || note.say == Say::ListOf;
}

std::string extentOfFold(const Row& row) {
    switch (row.fold) {
    case Fold::SourceFile:
        return counted(row.count, "edit");
    case Fold::Rule:
        return counted(row.count, "difference");
    case Fold::Tool:
        return row.count == 0 ? ""
                              : fmt::format("{} {} only in the provider's registry host",
                                            counted(row.count, "resource"), row.count == 1 ? "differs" : "differ");
    default:
        return {};
    }
}

} // namespace

bool isLabelAName(const Row& row) {
    if (row.kind == RowKind::Callout) {
        return !row.address.empty() && row.advice->moreRenames == 0;
    }
    return row.kind != RowKind::Group && row.kind != RowKind::Statement &&
           (row.kind != RowKind::Fold || row.fold == Fold::SameEdit || row.fold == Fold::Renamed ||
            row.fold == Fold::SourceFile);
}

std::string labelOf(const Row& row) {
    if (row.stake) {
        return labelOf(*row.stake, !row.stake->isBelowCause);
    }
    if (row.kind == RowKind::Group || row.kind == RowKind::Fold) {
        return row.kind == RowKind::Group ? (row.name.empty() ? groupLabel(row) : row.name) : foldLabel(row);
    }
    if (row.kind == RowKind::Callout && !isLabelAName(row)) {
        return subjectOf(*row.advice);
    }
    if (row.reason) {
        return labelOf(*row.reason);
    }
    if (row.name.empty()) {
        const bool isFurtherDiff = !row.lines.empty() && !showsValues(row);
        return isFurtherDiff
                   ? (row.linesOf == LinesOf::Starts ? "what they start from" : "what the right plan also edits")
                   : (row.kind == RowKind::Attribute ? "value" : "(no address)");
    }
    std::string label = row.name;
    for (const Note& note : row.notes) {
        label += !isPartOfLabel(note)
                     ? ""
                     : (note.say == Say::ListOf ? " " + inWords(note) : concat(" (", inWords(note), ")"));
    }
    return label.append(suffixOf(row));
}

std::string labelFrom(const Row& row, std::size_t start) {
    if (start == 0 || start >= row.name.size()) {
        return labelOf(row);
    }
    const std::string_view rest = trimmed(std::string_view(row.name).substr(start));
    return std::string(rest.substr(rest.starts_with('.') ? 1 : 0));
}

std::string noteOf(const Row& row) {
    if (row.kind == RowKind::Callout) {
        return concat(titleOf(*row.advice), row.advice->place.empty() ? "" : " in ", row.advice->place);
    }
    if (row.reason) {
        return noteOf(*row.reason);
    }
    if (row.summary) {
        return inWords(*row.summary);
    }
    std::vector<std::string> parts{row.stake ? noteOf(*row.stake) : extentOfFold(row)};
    for (const Note& note : row.notes) {
        // The action says which plan has it.
        if (!isPartOfLabel(note) && !(note.say == Say::OnlyIn && showsActions(row))) {
            parts.push_back(inWords(note));
        }
    }
    std::erase(parts, "");
    return join(parts, "; ");
}

std::string identityOf(const Row& row) {
    std::vector<std::string> parts;
    parts.reserve(row.identity.size());
    for (const auto& [name, value] : row.identity) {
        parts.push_back(concat(name, " = ", value));
    }
    return join(parts, ", ");
}

} // namespace plandiff
