#include "core/text/sections.h"

#include "core/base/text.h"

#include <cstdint>

namespace plandiff {
namespace {

constexpr std::size_t noParent = SIZE_MAX;

bool isSectionLine(std::string_view line) {
    return line.starts_with('[') && trimmed(line).ends_with(']') && !line.starts_with("[ ") && !line.starts_with("[[ ");
}

bool opensNothing(std::string_view text) {
    return text.empty() || text.starts_with('#') || text.starts_with(';') || text.starts_with("//");
}

} // namespace

Sections::Sections(std::span<const std::string> lines) : m_lines(lines), m_parents(lines.size(), noParent) {
    std::size_t section = noParent;
    std::vector<std::pair<std::size_t, std::size_t>> open; // the indentation and the number of each line
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (isSectionLine(lines[i])) {
            section = i;
            open.clear();
            continue;
        }
        const bool isAside = opensNothing(trimmed(lines[i]));
        const std::size_t indentation = lines[i].find_first_not_of(" \t");
        while (!isAside && !open.empty() && open.back().first >= indentation) {
            open.pop_back();
        }
        const bool isInLast = !open.empty() && open.back().first < indentation && !trimmed(lines[i]).empty();
        m_parents[i] = isInLast ? open.back().second : (open.size() > 1 ? open[open.size() - 2].second : section);
        if (!isAside) {
            open.emplace_back(indentation, i);
        }
    }
}

std::string Sections::headingOf(std::size_t line) const {
    constexpr std::size_t mostLevels = 3;
    constexpr std::size_t longestName = 80; // a longer line is a statement that goes on, and no heading
    std::vector<std::string> names;
    for (std::size_t at = m_parents[line]; at != noParent && names.size() < mostLevels; at = m_parents[at]) {
        const std::string_view text = trimmed(m_lines[at]);
        if (text.size() > longestName) {
            break;
        }
        names.emplace(names.begin(), text.substr(0, text.find_last_not_of(" \t{:=\\") + 1));
    }
    std::erase(names, "");
    return join(names, " › ");
}

} // namespace plandiff
