// Which fold a value or a whole finding belongs in by its nature. Each has one nature, so no fold depends on another
// having run. It reads the values in clear, and changes no verdict.
#pragma once

#include "core/compare/comparison.h"
#include "core/review/overview.h"
#include "core/review/row_source.h"

#include <set>
#include <unordered_map>
#include <unordered_set>

namespace plandiff {

/// Borrows the comparison. Any thread can use it.
class FoldChooser {
public:
    FoldChooser(const PlanPair& plans, const Comparison& comparison, const Overview& overview, const Causes& causes,
                const CalloutList& callouts);

    /// Sets `placing.joins`, and `placing.likeness` where the fold is one of several.
    void placeSubject(Row& row, const Finding& finding) const;

    /// Chooses for the values of one finding.
    class ForValues {
    public:
        ForValues(const FoldChooser& chooser, const Finding& finding);

        Fold of(const Row& row, const ValueDiff& node, const ValueDiff* parent);

    private:
        bool repeatsAnotherRow(const RowSource& source, const ValueDiff& node);

        const FoldChooser& m_chooser;
        const Finding& m_finding;
        std::optional<std::unordered_set<std::uint64_t>> m_said; ///< of the finding's other rows, once a mirror asks
    };

private:
    void learnGivenValues(const Finding& finding);
    bool refersToGivenValue(const ValueDiff& node, const ValueDiff* parent) const;
    bool isServerValue(const Finding& finding, const Row& row, const ValueDiff& node, const ValueDiff* parent) const;
    bool isNowKnown(const Finding& finding, const ValueDiff& node) const;
    bool driftRepeatsResource(const Finding& drift) const;
    bool restatesDeferredRead(const Finding& finding) const;
    std::optional<std::size_t> shiftOf(const Finding& finding) const;

    const Comparison& m_comparison;
    const Causes& m_causes;
    bool m_doesNothingNew;
    bool m_providerDiffers;
    std::unordered_map<std::string_view, const Finding*> m_resources;
    std::unordered_set<std::uint64_t> m_givenPairs;  ///< one object's ids in two states
    std::unordered_set<std::uint64_t> m_plannedEnds; ///< only if a data source or the code differs
    std::set<std::string, std::less<>> m_busyModules;
    std::unordered_map<const ResourceChange*, std::size_t> m_shifted; ///< with the position of the callout
};

} // namespace plandiff
