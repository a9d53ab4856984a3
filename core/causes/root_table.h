// The roots that have been found, each once, and how to make one of each kind.
#pragma once

#include "core/causes/causes.h"
#include "core/causes/influences.h"

#include <map>

namespace plandiff {

using RootIndex = std::size_t;

/// Of the first line that differs from the symbol's counterpart, if there is one.
SourceLocation locationOf(const Symbol& symbol, const Symbol* counterpart = nullptr);

class RootTable {
public:
    RootTable(const Contrast& contrast, const Comparison& comparison);

    RootIndex add(RootCause root);
    RootIndex variable(const Influence& variable);
    /// An edit to that symbol of either plan. Inside a module that is new, or has another version, it is that.
    RootIndex code(const Symbol& symbol);
    /// The version of a module around that symbol, if it differs.
    std::optional<RootIndex> moduleVersion(const Symbol& symbol);
    /// If the plans have the resource from different versions of its provider.
    std::optional<RootIndex> upgrade(const Finding& resource);
    RootIndex provider(const ResourceChange& entry, const PerSide<std::string_view>& versions = {});
    RootIndex unexplained(CauseBasis basis, std::span<const std::string> suspects = {}, std::string_view resource = {});

    std::vector<RootCause> take() { return std::move(m_roots); }

private:
    const Contrast& m_contrast;
    std::unordered_map<std::string_view, const Finding*> m_findings; ///< of variables and of drift
    std::vector<RootCause> m_roots;
    std::unordered_map<std::string, RootIndex> m_positions;
    std::unordered_map<const Symbol*, RootIndex> m_ofSymbols;
    std::unordered_map<const SymbolModule*, std::optional<RootIndex>> m_ofModules;
};

} // namespace plandiff
