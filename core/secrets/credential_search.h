// Finds the credentials that text spells out, by the table in credential_patterns.cpp. Any thread can call it, and it
// takes time linear in the text.
#pragma once

#include "core/base/text.h"

namespace plandiff {

struct CredentialInText {
    Span span;
    /// It would be known anywhere, as a private key is. Otherwise only the text around it gives it away.
    bool byForm = false;
};

/// In no order, and they may overlap. All of a text that would take too long to check.
std::vector<CredentialInText> findCredentials(std::string_view text);
/// By that row of the table alone.
std::vector<CredentialInText> findCredentials(std::string_view text, std::size_t row);

} // namespace plandiff
