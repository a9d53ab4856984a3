// Which other resource an edit comes from, within one plan. It remembers what it has followed, so it is for one thread.
#pragma once

#include "core/causes/accountant.h"
#include "core/plan/edit_tree.h"

namespace plandiff {

struct Origin {
    const ResourceChange* entry = nullptr; ///< one that the plan acts on
    bool isUnknown = false;                ///< what comes from it is unknown until apply
    Path taken;
    const Symbol* local = nullptr; ///< the first on the way, if there is one
};

class Origins {
public:
    explicit Origins(const Plan& plan) : m_contrast(plan), m_accountant(m_contrast) {}
    Origins(const Origins&) = delete;
    Origins& operator=(const Origins&) = delete;

    /// `edit` has its whole path in the resource.
    std::optional<Origin> of(const ResourceChange& entry, const Edit& edit);
    /// Of an instance that `count` or `for_each` no longer has.
    std::optional<Origin> ofRemoval(const ResourceChange& entry, const Symbol& block);

    Contrast& contrast() { return m_contrast; }

private:
    std::optional<Origin> settle(const ResourceChange& entry, const Writing& writing, Claim claim);

    Contrast m_contrast;
    Accountant m_accountant;
};

/// The argument of `block` that `path` starts in. Null if there is none, or no block.
const Symbol* argumentAt(const Symbol* block, const Path& path);

} // namespace plandiff
