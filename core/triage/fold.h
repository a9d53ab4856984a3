// One row that stands for many differences.
// The law of folds: its label is true of everything in it, and it opens. A value that the configuration writes or a
// plan changes is folded only where the label states how it differs.
#pragma once

#include "core/base/per_side.h"

#include <cstdint>
#include <string>

namespace plandiff {

struct Fold {
    enum class Kind : std::uint8_t {
        // Of values, across resources or within one
        SameEdit,
        Substitution,    ///< `texts` stand in for each other
        ProviderVersion, ///< attributes that one version of `subject` lacks; `texts` are its constraints, if they
                         ///< differ
        GivenByCloud,    ///< ids that differ since there are two states
        NowKnown,        ///< unknown in the earlier plan, and known in the later
        // Of values, within one resource
        Mirror,    ///< `tags_all` where it repeats `tags`
        SaidAbove, ///< context whose difference a planned change shows already
        TurnsUnknown,
        Shift,           ///< numbers that all differ by `subject`
        DroppedDefaults, ///< empty or zero fields that a plan drops from a document
        Digests,
        // Of whole findings
        Moves,
        Done,
        Instances,        ///< many resources of `subject` to which the same is done
        InsideModule,     ///< edits inside the module `subject`, which plans the same
        Refreshed,        ///< drift that nobody caused
        OwnDrift,         ///< of each of two states
        TwinSources,      ///< further data sources of the type `subject` that differ alike
        SourcesSaidAbove, ///< data sources that differ in their id, and else only as other rows show
        Bookkeeping,      ///< what only repeats other rows
    };

    Kind kind = Kind::SameEdit;
    std::string subject;
    PerSide<std::string> texts; ///< in clear
    std::string variable;       ///< whose values match, as `var.build`
    Side side = Side::Left;     ///< the plan that moves, or the earlier one
};

} // namespace plandiff
