#include "core/review/hidden_reason.h"

#include "core/review/row_source.h"

namespace plandiff {
namespace {

SecretReason firstReasonIn(const RowSourcePtr& source, int& placesLeft) {
    for (const PlanValue& value : allOf(source->node.values)) {
        if (const Concealment found =
                value.exists() ? source->masker().whyHidden(value, source->secrecy) : Concealment()) {
            return found.reason;
        }
    }
    for (const RowSourcePtr& part : sourcesInside(source)) {
        if (const SecretReason reason = --placesLeft > 0 ? firstReasonIn(part, placesLeft) : SecretReason::None;
            reason != SecretReason::None) {
            return reason;
        }
    }
    return SecretReason::None;
}

} // namespace

SecretReason whyHidden(const Row& row) {
    int placesLeft = 500; // a tooltip waits for this
    return row.sensitive && row.source ? firstReasonIn(row.source, placesLeft) : SecretReason::None;
}

} // namespace plandiff
