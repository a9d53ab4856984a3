// The block or section that a line of a configuration file or script stands in. It goes by indentation and by
// `[section]` lines, so it serves nginx, INI, TOML, YAML, HCL and shell scripts with no parser for any.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace plandiff {

/// Borrows the lines. Linear in their number.
class Sections {
public:
    explicit Sections(std::span<const std::string> lines);

    /// The innermost few, as in `server › location /admin/` or `[database]`. Empty for a line that stands in none.
    std::string headingOf(std::size_t line) const;

private:
    std::span<const std::string> m_lines;
    std::vector<std::size_t> m_parents; ///< for each line, the one that opens its block
};

} // namespace plandiff
