#include "core/causes/origins.h"

#include <algorithm>

namespace plandiff {

const Symbol* argumentAt(const Symbol* block, const Path& path) {
    const auto* name = firstKeyOf(path);
    const Symbol* part = block != nullptr && name != nullptr ? block->part(*name) : nullptr;
    return part != nullptr && part->kind == Symbol::Kind::Argument ? part : nullptr;
}

std::optional<Origin> Origins::settle(const ResourceChange& entry, const Writing& writing, Claim claim) {
    m_accountant.settle(writing, {&claim, 1});
    const auto& [found, hidden] = writing.influences;
    for (const Blame& blame : claim.blames) {
        const ResourceChange* source = m_contrast.plans().right->changes().find(blame.address);
        if (acts(source) && source != &entry) {
            const auto local = std::ranges::find(hidden, Symbol::Kind::Local, &Symbol::kind);
            const bool isUnseen =
                local != hidden.end() && std::ranges::count(found, blame.influence.symbol, &Influence::symbol) == 0;
            return Origin{source, blame.isUnknown, blame.influence.path, isUnseen ? *local : blame.influence.local};
        }
    }
    return std::nullopt;
}

std::optional<Origin> Origins::of(const ResourceChange& entry, const Edit& edit) {
    const Symbol* block = m_contrast.plans().right->references().resource(entry.address);
    const Symbol* argument = argumentAt(block, edit.path);
    Writing writing{entry.address};
    if (argument != nullptr) {
        writing.influences = m_accountant.tracer().of(*argument);
    }
    const bool mayBeDynamic = edit.path.size() > 1 && (argument == nullptr || isBlock(argument->raw));
    writing.unseenIn = block != nullptr && mayBeDynamic && !m_contrast.seesSources() ? block->module : nullptr;
    return settle(entry, writing, {{edit.values.before, edit.values.after}});
}

std::optional<Origin> Origins::ofRemoval(const ResourceChange& entry, const Symbol& block) {
    return settle(entry, m_accountant.repetitionOf(block, entry.address), {{entry.change.before(), {}}, entry.address});
}

} // namespace plandiff
