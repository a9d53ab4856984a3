// The row of each resource, output or other thing that differs, with a row below it for each of its values.
#pragma once

#include "core/callouts/callout.h"
#include "core/review/fold_choice.h"

namespace plandiff {

struct SubjectOptions {
    const FoldChooser* chooser = nullptr;  ///< without one, nothing is to be folded
    const CalloutList* callouts = nullptr; ///< for their renames
    /// The findings are what one plan does, or what both do, and not what differs.
    bool areOfOnePlan = false;
    Job job;
    const Causes* causes = nullptr; ///< for the notes on values, and to put what follows under what it follows from
    bool areOnlyPrinted = false;
};

/// The most important first, and ready for `arrange`.
Rows subjectRows(const MaskedPlansPtr& masked, const Findings& findings, const SubjectOptions& options);

/// A resource that neither plan acts on.
Row untouchedRow(const MaskedPlansPtr& masked, const ResourceChange& entry);

/// `aws_instance.web.tags["a"]`, from an entry of `relevant_attributes`.
std::string nameOfHint(const Hint& hint, const Masker& masker);

} // namespace plandiff
