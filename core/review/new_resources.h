// What a resource that one plan creates will hold. The rows are made on request, since a plan can create thousands.
#pragma once

#include "core/review/row_source.h"

namespace plandiff {

struct NewResource {
    RowSourcePtr source; ///< of its change
    Side side = Side::Right;
    ConfigResource block;
    bool listsProvisioners = false;
};

/// Each value that is set, and the names of those that are not known yet.
Rows contentsOf(const NewResource& resource);

/// What the provisioners of a block would run.
Rows provisionerRows(const MaskedPlansPtr& masked, const ConfigResource& block, Side side);

/// `subjects` are the rows of `instances`, which one block declares.
Row foldOfNewInstances(std::vector<NewResource> instances, Rows subjects);

} // namespace plandiff
