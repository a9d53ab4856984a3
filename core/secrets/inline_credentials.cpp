#include "core/secrets/inline_credentials.h"

#include "core/secrets/credential_names.h"

namespace plandiff {
namespace {

bool isNameCharacter(char c) {
    return isAlphanumeric(c) || c == '_' || c == '-' || c == '.';
}

/// `at` is the colon of `://`.
Span urlPassword(std::string_view text, std::size_t at) {
    const std::size_t start = at + 3;
    const std::string_view authority = text.substr(start, text.find_first_of("/ \t\r\n\"'", start) - start);
    const std::size_t end = authority.rfind('@');
    const std::size_t colon = authority.find(':');
    if (end == std::string_view::npos) {
        return {};
    }
    // With no password, the user can be a token, as in a Git remote or a Sentry DSN.
    return colon < end ? Span{start + colon + 1, start + end}
                       : (looksRandom(authority.substr(0, end)) ? Span{start, start + end} : Span());
}

/// `at` is the `=`, `:` or space after a name.
Span assignedValue(std::string_view text, std::size_t at) {
    std::size_t nameEnd = at;
    while (nameEnd > 0 && at - nameEnd < 2 && (text[nameEnd - 1] == '"' || text[nameEnd - 1] == ' ')) {
        --nameEnd;
    }
    std::size_t nameStart = nameEnd;
    while (nameStart > 0 && isNameCharacter(text[nameStart - 1])) {
        --nameStart;
    }
    const std::string_view name = text.substr(nameStart, nameEnd - nameStart);
    // A bare colon is a separator, as in an ARN or an IAM action. A space assigns only after a flag or in a header.
    const bool colonAssigns = at + 1 < text.size() && (text[at + 1] == ' ' || text[at - 1] == '"');
    const bool isScheme = text[at] == ' ' && (name == "Bearer" || name == "Basic");
    const bool assigns =
        text[at] == ' ' ? nameEnd == at && (name.starts_with("--") || isScheme) : text[at] == '=' || colonAssigns;
    const Naming naming = !assigns ? Naming() : (isScheme ? Naming::ofScheme(name) : Naming().member(name));
    const std::size_t start = naming.mayHide() ? text.find_first_not_of(' ', at + 1) : std::string_view::npos;
    if (start == std::string_view::npos || (text[at] == ' ' && text[start] == '-')) {
        return {};
    }
    const bool quoted = text[start] == '"' || text[start] == '\'';
    const std::size_t first = start + (quoted ? 1 : 0);
    const std::size_t end =
        quoted ? text.find_first_of(std::string{text[start], '\n'}, first) : text.find_first_of(" \t\r\n;&\"'", first);
    const std::string_view value = text.substr(first, end - first);
    const bool isReference =
        value.empty() || value.front() == '$' || (!quoted && contains("{[(`=|>", value.substr(0, 1)));
    return isReference || !naming.hides(value) || isOneOf(value, {"Bearer", "Basic"})
               ? Span()
               : Span{first, first + value.size()};
}

} // namespace

std::vector<Span> findInlineCredentials(std::string_view text) {
    static constexpr ByteSet afterName([](char c) { return c == ':' || c == '=' || c == ' '; });
    std::vector<Span> spans;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (!afterName.contains(text[at])) {
            continue;
        }
        if (const Span span = text.substr(at, 3) == "://" ? urlPassword(text, at) : assignedValue(text, at);
            span.begin < span.end && text[span.begin] != '$') {
            spans.push_back(span);
            at = span.end;
        }
    }
    return spans;
}

} // namespace plandiff
