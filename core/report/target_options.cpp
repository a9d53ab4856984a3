#include "core/report/target_options.h"

#include <map>
#include <set>

namespace plandiff {
namespace {

using AddressesByUnit = std::map<std::string, std::set<std::string>>;

void collectTargets(const Row& row, AddressesByUnit& targets) {
    const bool isInResource =
        !row.address.empty() && !row.summary && (row.kind != RowKind::Fold || row.children.empty());
    if (isResource(row) || isInResource) {
        targets[row.unit].insert(row.address);
        return;
    }
    for (const Row& child : row.children) {
        collectTargets(child, targets);
    }
}

} // namespace

std::string targetOptions(const std::vector<const Row*>& rows) {
    AddressesByUnit targets;
    for (const Row* row : rows) {
        collectTargets(*row, targets);
    }
    std::vector<std::string> lines;
    for (const auto& [unit, addresses] : targets) {
        std::vector<std::string> options;
        for (const std::string& address : addresses) {
            options.push_back(concat("-target='", replaced(address, "'", R"('\'')"), "'"));
        }
        lines.push_back(concat(targets.size() > 1 ? concat("# ", unit, "\n") : "", join(options, " ")));
    }
    return join(lines, "\n");
}

} // namespace plandiff
