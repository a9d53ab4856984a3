// What the text of one argument in a saved plan's files says about secrets, by itself.
#pragma once

#include "core/hcl/outline.h"

namespace plandiff {

/// An expression that is not evaluated, as `constantText` and `referencesText` give it.
struct WrittenValue {
    std::string constant;
    std::string passedOn;
};

/// What each call of `sensitive` is given. A number that it computes with counts too.
std::vector<WrittenValue> argumentsOfSensitive(const SourceItem& item);

/// What stands where the patterns of credentials expect one, as in `password = var.v` or `"mysql -p${local.l}"`.
struct WrittenCredentials {
    std::vector<std::string> literals;
    std::vector<std::string> references;
};
WrittenCredentials credentialsWrittenIn(const SourceItem& item);

} // namespace plandiff
