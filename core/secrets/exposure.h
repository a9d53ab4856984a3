// Whether the places that a value reaches are hidden or shown, by the reference graph.
#pragma once

#include "core/plan/references.h"
#include "core/secrets/secrecy.h"

namespace plandiff {

struct Exposure {
    bool hidden = false; ///< a marked or write-only argument, a credential, a sensitive variable or output
    bool unseen = false; ///< a place that often takes secrets: a provider, a connection, a provisioner's environment
    bool open = false;   ///< any other

    Exposure& operator|=(Exposure other) {
        return *this = {hidden || other.hidden, unseen || other.unseen, open || other.open};
    }
};

/// A JSON plan has no locals, so it may reach more places than this knows. Borrows the plan.
class Exposures {
public:
    Exposures(const Plan& plan, const MarkIndex& marks);

    /// Of the uses that take just that place of the symbol's value, by `placeOf`. Uses of a place above it count too.
    Exposure at(const Symbol& symbol, std::uint64_t place) const;
    /// Of all uses of a symbol. Of an argument that is a place itself, also its own.
    Exposure of(const Symbol& symbol) const;

private:
    void addUsesIn(const Symbol& user);
    void add(const Reference& use, Exposure exposure);

    const ReferenceGraph& m_graph;
    const MarkIndex& m_marks;
    std::map<std::pair<const Symbol*, std::uint64_t>, Exposure> m_places;
    std::unordered_map<const Symbol*, Exposure> m_symbols;
};

} // namespace plandiff
