// Values as one printable line, in the style of HCL.
#pragma once

#include "core/knowledge/knowledge.h"
#include "core/review/row.h"
#include "core/secrets/masker.h"

namespace plandiff {

struct ValueStyle {
    bool isExpression = false; ///< the value is a configuration expression or block
    KnownPlace known;          ///< what the server will give out is left out of the brief text
    /// Past it, a container ends in `…`. Only for a row that opens to its parts.
    std::size_t mostBytes = SIZE_MAX;
};

/// A hash of each secret that a value's text leaves out, in order. It must not be stored in a row.
using HiddenParts = std::vector<std::uint64_t>;

/// With no masker, nothing is hidden: that is only for revealing a value on request.
ShownValue showValue(const PlanValue& value, const Secrecy& secrecy, const Masker* masker, ValueStyle style = {},
                     HiddenParts* hidden = nullptr);

/// In quotes, unless it is a plain name.
std::string keyText(std::string_view key);

/// It is unknown only because the server gives it out.
inline bool isYetToBeGiven(const PlanValue& value, const KnownPlace& known) {
    return value.isUnknown() && (known.is(Role::Given) || known.is(Role::Moves));
}

/// What an expression refers to, masked, but for the instance's own index or key.
std::vector<std::string> referencesIn(json::Value expression, const Masker& masker);

/// A path that `Masker::maskPath` returned, with a sign of where it was cut.
std::string formatMaskedPath(const Masker::MaskedPath& masked);

} // namespace plandiff
