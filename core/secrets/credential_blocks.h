// The values below a credential's name in text that is no well-formed document: a template, or a script with a piece
// of YAML or JSON in it. Each function adds their spans, and returns where the block ends.
#pragma once

#include "core/base/text.h"
#include "core/secrets/credential_names.h"

namespace plandiff {

/// `part` is a view into `text`.
inline Span spanIn(std::string_view text, std::string_view part) {
    const auto begin = static_cast<std::size_t>(part.data() - text.data());
    return {begin, begin + part.size()};
}

/// Whether that value only says where the credential comes from: `$DB_PASSWORD`, `${var.x}`, `{{ .Values.x }}`.
bool isPlaceholder(std::string_view text, Span value);

/// The lines that are indented below the one that ends at `lineEnd`.
std::size_t addIndentedValues(std::string_view text, std::size_t lineEnd, const Naming& naming,
                              std::vector<Span>& spans);
/// The strings in the bracket that opens at `bracket`.
std::size_t addBracketedValues(std::string_view text, std::size_t bracket, const Naming& naming,
                               std::vector<Span>& spans);
/// The data of the Kubernetes Secret whose kind stands at `kind`. Nothing before `searched` is read.
std::size_t addSecretData(std::string_view text, std::size_t searched, std::size_t kind, std::vector<Span>& spans);

} // namespace plandiff
