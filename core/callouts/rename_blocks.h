// The blocks that keep a renamed object: `moved` for it or for its whole module, or else `removed` and `import`.
#pragma once

#include "core/callouts/callout.h"
#include "core/callouts/rename_matching.h"

namespace plandiff {

class RenameBlocks {
public:
    /// `plan` is the one with the new addresses.
    RenameBlocks(const std::vector<Rename>& renames, const Plan& plan);

    /// The resources of one module, or the instances of one block, may each be given the same block.
    std::vector<SuggestedBlock> of(const ResourceChange& from, const ResourceChange& to) const;

private:
    std::map<std::string_view, std::string_view> m_modules; ///< those that move whole, by their old addresses
};

} // namespace plandiff
