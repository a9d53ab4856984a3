// The block or section that a line of a configuration file or script stands in. It goes by braces, `[section]` lines,
// indented keys and tags, and heredocs, so it serves nginx, INI, TOML, YAML, HCL and scripts with no parser for any.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace plandiff {

/// Headings quote the lines, so give it masked ones. Linear in their size.
class Sections {
public:
    explicit Sections(std::span<const std::string> lines);

    /// The innermost few, as in `server › location /admin/` or `[database]`. Empty for a line that stands in none.
    std::string headingOf(std::size_t line) const { return m_headings.at(line); }

private:
    std::vector<std::string> m_headings;
};

} // namespace plandiff
