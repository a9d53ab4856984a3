#include "core/review/fold_rows.h"

#include "core/review/branches.h"
#include "core/review/naming.h"

#include <map>
#include <unordered_map>

namespace plandiff {
namespace {

using Members = std::vector<const Row*>;

/// Each once, the commonest first.
std::vector<std::string> byFrequency(const std::vector<std::string>& names) {
    std::unordered_map<std::string_view, std::size_t> counts;
    std::vector<std::string> distinct;
    std::ranges::copy_if(names, std::back_inserter(distinct),
                         [&](const std::string& name) { return ++counts[name] == 1; });
    std::ranges::stable_sort(distinct, std::greater(), [&](const std::string& name) { return counts[name]; });
    return distinct;
}

/// Enough of the end of a value's path to know it by: `tags.Name`, `env[name="LOG_LEVEL"].value`, `port`.
std::string shortNameOf(const Row& value, bool namesElement) {
    constexpr std::size_t shortPath = 3;
    const Path& path = value.path;
    const auto isKey = [](const PathStep& step) { return step.index() == 0; };
    const auto key = std::find_if(path.rbegin(), path.rend(), isKey);
    if (key == path.rend() || value.stepEnds.size() < 2) {
        return value.name;
    }
    // `name` and `value` say nothing without the element that they are in.
    const std::size_t steps = value.stepEnds.size();
    const bool isInNamedElement = namesElement && key == path.rbegin() && steps >= shortPath &&
                                  path.size() >= shortPath && !isKey(path[path.size() - 2]) && value.isInNamedElement;
    if (isInNamedElement) {
        const std::string_view tail =
            std::string_view(value.name).substr(steps > shortPath ? value.stepEnds[steps - 4] : 0);
        return std::string(tail.substr(tail.starts_with('.') ? 1 : 0));
    }
    const bool isInMap = std::next(key) != path.rend() && isKey(*std::next(key));
    return formatPath(isInMap ? Path{*std::next(key), *key} : Path{*key});
}

Note namesOf(const Members& members, bool namesElements) {
    std::vector<std::string> names(members.size());
    std::ranges::transform(members, names.begin(), [&](const Row* row) { return shortNameOf(*row, namesElements); });
    std::erase(names, ""); // the whole value of an output
    return {Say::Holds, byFrequency(names)};
}

/// Names the row by the path of its members, with `[*]` where they lie in different elements, and lists those.
void nameByCommonPath(Row& row, const Members& members) {
    const Row& first = *members.front();
    std::optional<std::size_t> lastDiffering;
    for (std::size_t step = 0; step < first.stepEnds.size(); ++step) {
        const bool isShared = std::ranges::all_of(members, [&](const Row* member) {
            return step < member->stepEnds.size() && stepOf(*member, step) == stepOf(first, step);
        });
        row.name += isShared ? stepOf(first, step) : "[*]";
        lastDiffering = isShared ? lastDiffering : step;
    }
    if (lastDiffering) {
        std::vector<std::string> elements;
        for (const Row* member : members) {
            elements.emplace_back(stepOf(*member, std::min(*lastDiffering, member->stepEnds.size() - 1)));
        }
        row.notes.push_back({Say::InElements, byFrequency(elements), members.size()});
    }
}

void describeSameEdit(Row& row, const Members& members) {
    const Row& first = *members.front();
    nameByCommonPath(row, members);
    row.path = first.path;
    row.cells = first.cells;
    row.startsDiffer = first.startsDiffer;
    row.endsDiffer = first.endsDiffer;
    row.sensitive = first.sensitive;
    row.linesOf = first.linesOf;
    row.lines = first.lines;
    row.forcesReplacement = std::ranges::all_of(members, &Row::forcesReplacement);
    std::ranges::copy_if(first.notes, std::back_inserter(row.notes), [&](const Note& note) {
        return std::ranges::all_of(members,
                                   [&](const Row* member) { return std::ranges::count(member->notes, note) > 0; });
    });
}

void describeMembers(Row& row, const Members& members) {
    if (row.fold == Fold::SameEdit) {
        describeSameEdit(row, members);
        return;
    }
    row.count = members.size();
    row.onRequest = row.fold == Fold::Computed || row.fold == Fold::Repeated;
    row.notes.push_back(namesOf(members, row.fold == Fold::Substitution || row.fold == Fold::MoreValues));
    row.notes.back().say = row.fold == Fold::Defaults || row.fold == Fold::Blanks ? Say::HoldsAll : Say::Holds;
    if (row.fold == Fold::Substitution) {
        row.cells = *members.front()->placing.pieces;
        row.endsDiffer = true;
    }
}

void addAddresses(const Row& row, std::vector<std::string_view>& addresses) {
    if (row.topic) {
        addresses.push_back(row.name);
        return;
    }
    for (const Row& child : row.children) {
        addAddresses(child, addresses);
    }
}

Note placesNote(Say say, const Row& fold) {
    std::vector<std::string_view> addresses;
    addAddresses(fold, addresses);
    return {.say = say, .count = addresses.size(), .places = placesOf(addresses)};
}

/// The updates that the fold takes the place of.
void addWhoActs(Row& row) {
    const Rows& subjects = row.children;
    for (const Side side : bothSides) {
        const auto count = static_cast<std::size_t>(std::ranges::count_if(subjects, [&](const Row& subject) {
            return isResource(subject) && subject.cells[side].action == Action::Update &&
                   subject.cells[opposite(side)].action == Action::NoOp;
        }));
        if (count > 0) {
            row.notes.push_back(
                {.say = Say::OnlyOneUpdates, .count = count == subjects.size() ? 0 : count, .side = side});
        }
    }
    if (const auto idle = std::ranges::count(subjects, false, &Row::isPlanned); row.isPlanned && idle > 0) {
        row.notes.push_back({.say = Say::NeitherActs, .count = static_cast<std::size_t>(idle)});
    }
}

/// By their blocks if those are few, and else by their modules.
Note patternOfMoves(const Rows& subjects, Side side) {
    constexpr std::size_t fewBlocks = 3;
    for (const bool byBlock : {true, false}) {
        const auto patternOf = [&](std::string_view address) {
            const std::string_view named = byBlock ? address : parseAddress(address).value_or(Address()).module;
            return subjects.size() <= fewBlocks ? std::string(named) : withAnyKey(named);
        };
        std::vector<std::string> ends;
        std::map<std::pair<std::string, std::string>, bool> known;
        for (const Row& subject : subjects) {
            if (const auto [move, isNew] =
                    known.try_emplace({patternOf(subject.cells[side].deed->movedFrom), patternOf(subject.name)});
                isNew) {
                ends.insert(ends.end(), {move->first.first, move->first.second});
            }
        }
        if (known.size() <= fewBlocks || !byBlock) {
            return {Say::MovesBetween, std::move(ends)};
        }
    }
    return {};
}

} // namespace

Row foldOfValues(Fold fold, Rows values) {
    Row row = foldOf(fold, std::move(values));
    Members members(row.children.size());
    std::ranges::transform(row.children, members.begin(), [](const Row& member) { return &member; });
    describeMembers(row, members);
    return row;
}

Row foldAcrossSubjects(Fold fold, Rows subjects, const std::vector<std::size_t>& memberCounts) {
    Row row = foldOf(fold, std::move(subjects));
    Members members;
    std::vector<std::string> units;
    for (std::size_t i = 0; i < row.children.size(); ++i) {
        for (const Row& member : std::span(row.children[i].children).first(memberCounts[i])) {
            members.push_back(&member);
        }
        if (!row.children[i].unit.empty()) {
            units.push_back(row.children[i].unit);
        }
    }
    row.isPlanned = std::ranges::any_of(row.children, &Row::isPlanned);
    describeMembers(row, members);
    const Say where =
        std::ranges::count(row.children, Topic::Output, &Row::topic) > 0 ? Say::OnSubjects : Say::OnResources;
    row.notes.push_back(placesNote(row.children.front().topic == Topic::Configuration ? Say::InBlocks : where, row));
    if (units = byFrequency(units); units.size() > 1) {
        row.notes.push_back({Say::InUnits, units, units.size()});
    }
    addWhoActs(row);
    return row;
}

Row foldOfSubjects(Fold fold, Rows subjects) {
    Row row = foldOf(fold, std::move(subjects));
    const Row& first = row.children.front();
    const auto side = static_cast<Side>(first.placing.likeness & 1U);
    row.isPlanned = fold != Fold::Echoes && std::ranges::any_of(row.children, &Row::isPlanned);
    row.onRequest = fold == Fold::Echoes || fold == Fold::Restated || fold == Fold::Refreshed;
    if (fold == Fold::Moves) {
        row.notes.push_back(patternOfMoves(row.children, side));
        std::ranges::copy_if(first.notes, std::back_inserter(row.notes),
                             [](const Note& note) { return note.say == Say::OnlyIn; });
        if (first.cells[opposite(side)].action) {
            row.notes.push_back({.say = Say::OnlyIn, .side = side});
        }
    } else if (fold == Fold::Tool) {
        const auto tool = std::ranges::find(row.children, Topic::Tool, &Row::topic);
        row.cells = tool != row.children.end() ? tool->cells : PerSide<Cell>();
        row.count -= tool != row.children.end() ? 1 : 0;
    } else if (fold == Fold::Instances) {
        row.name = withAnyKey(first.name);
        row.cells = first.cells;
        row.destroys = first.destroys;
        row.notes = first.notes;
        Note& keys = row.notes.emplace_back(Note{Say::Holds});
        for (const Row& instance : row.children) {
            keys.names.push_back(keysOfAddress(instance.name));
        }
    } else if (!row.onRequest) {
        row.name = fold == Fold::IdleModule ? first.module : "";
        row.destroys = fold == Fold::Shifted && std::ranges::any_of(row.children, &Row::destroys);
        Note places = placesNote(Say::AtPlaces, row);
        row.count = places.count;
        places.side = fold == Fold::Done ? std::optional(side) : std::nullopt;
        if (fold == Fold::IdleModule) {
            places.places.clear();
            for (const Row& edit : row.children) {
                places.places.push_back({.name = edit.name.substr(std::min(edit.name.size(), row.name.size() + 1))});
            }
        }
        row.notes.push_back(std::move(places));
    }
    return row;
}

} // namespace plandiff
