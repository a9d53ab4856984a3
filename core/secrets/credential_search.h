// Finds the credentials that text spells out, by the table in credential_patterns.cpp. Any thread can call it, and it
// takes time linear in the text.
#pragma once

#include "core/base/text.h"

namespace plandiff {

enum class KnownBy : std::uint8_t {
    Form,    ///< it would be known anywhere, as a private key is
    Context, ///< only the text around it gives it away
    Either,
};

/// In no order, and they may overlap. All of a text that would take too long to check.
std::vector<Span> findCredentials(std::string_view text, KnownBy knownBy = KnownBy::Either);
/// One short word, as most keys and names are. No row of the table matches that, so it is not searched.
bool isTooPlainForCredential(std::string_view text);

/// By that row of the table alone.
std::vector<Span> findCredentialsByRow(std::string_view text, std::size_t row);

} // namespace plandiff
