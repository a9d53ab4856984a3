#include "core/review/links.h"

#include <algorithm>

namespace plandiff {

std::vector<Link> linksOf(const Row& row) {
    std::vector<Link> links;
    for (const Note& note : row.notes) {
        if (note.say == Say::EditedAt || note.say == Say::BlockEditedAt) {
            links.push_back({Link::Kind::SourceLine, note.names.back()});
        } else if (note.say == Say::Follows || note.say == Say::UsedBy) {
            for (const std::string& name : note.names) {
                links.push_back({Link::Kind::Name, name});
            }
        }
    }
    return links;
}

const Row* rowNamed(const Rows& groups, std::string_view unit, std::string_view name) {
    const auto goesOnAfter = [](std::string_view whole, std::string_view start) {
        return whole.starts_with(start) &&
               (whole.size() == start.size() || contains(".[", whole.substr(start.size(), 1)));
    };
    for (const Row& row : groups) {
        if (row.topic && row.unit == unit && (goesOnAfter(row.name, name) || goesOnAfter(name, row.name))) {
            return &row;
        }
        if (const Row* found = row.topic ? nullptr : rowNamed(row.children, unit, name)) {
            return found;
        }
    }
    return nullptr;
}

} // namespace plandiff
