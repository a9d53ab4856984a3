#include "core/gate/fingerprint_check.h"

#include "core/base/text.h"
#include "core/fingerprint/digest.h"

#include <fmt/format.h>

namespace plandiff {

void requireFingerprint(const NormalizedPlan& plan) {
    if (plan.isDirect()) {
        throw Error(ErrorKind::SavedPlan, plan.name(), "a saved plan that is read directly has no fingerprint",
                    "Convert it with the tool that wrote it.");
    }
}

Refusals checkFingerprint(const NormalizedPlan& plan, const Fingerprint& expected,
                          const std::optional<std::string>& key) {
    requireFingerprint(plan);
    if (expected.keyed && !key) {
        throw Error(ErrorKind::Usage, "", "the fingerprint is keyed",
                    "Give its key to `plandiff-cli verify` with --key-file.");
    }
    if (!expected.keyed && key) {
        throw Error(ErrorKind::Usage, "", "a key was given, but the fingerprint is not keyed",
                    "Make the fingerprint with the same --key-file, or leave the key out.");
    }
    const Fingerprint actual = key ? plan.keyedFingerprint(expected.scheme, *key) : plan.fingerprint(expected.scheme);
    if (sameDigest(actual.hex, expected.hex)) {
        return {};
    }
    Refusals refusals{fmt::format("The plan's fingerprint is {}, not {}.", actual.text(), expected.text())};
    if (expected.scheme == Scheme::Strict1) {
        refusals.emplace_back("The mere order in which Terraform writes its lists can change a strict1 fingerprint. "
                              "Compare the two plans to find "
                              "out, or use stable1, which ignores it.");
    }
    return refusals;
}

} // namespace plandiff
