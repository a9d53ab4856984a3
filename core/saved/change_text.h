// The changes of a saved plan, as the JSON text that `show -json` would print.
#pragma once

#include "core/saved/message.h"

namespace plandiff {

/// An action that this plandiff has no name for.
struct UnfamiliarAction : std::exception {
    const char* what() const noexcept override { return "unfamiliar action"; }
};

struct EntryText {
    std::string text;
    std::string address;
    std::string action; ///< as a JSON array
    std::string deposed;
    std::string record;                         ///< what `show -json` leaves out, and the marks
    std::vector<std::string> dynamicAttributes; ///< as SavedFacts has them
    bool isData = false;
    bool moves = false;
};

// These throw BadEncoding, UnfamiliarAction or json::ParseError.
EntryText resourceChangeText(Message entry, bool isOpenTofu);
std::string invocationText(Message invocation);
/// The `reason` of a deferred change or invocation, as JSON text.
std::string deferralText(Message deferral);
/// Marks all of the value if `isSensitive`.
std::string outputChangeText(Message change, bool isSensitive, bool isOpenTofu);

/// `hashicorp/aws` with its host, from `module.a.provider["…"].alias`.
std::string_view providerNameIn(std::string_view providerAddress);

} // namespace plandiff
