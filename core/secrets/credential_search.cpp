#include "core/secrets/credential_search.h"

#include "core/secrets/credential_blocks.h"
#include "core/secrets/credential_patterns.h"

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <optional>

namespace plandiff {
namespace {

using Test = CredentialPattern::Test;
using Extent = CredentialPattern::Extent;

RE2::Options overBytes() {
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    return options;
}

/// The table, compiled. Most plans need few of its rows, so each is compiled when it is first needed.
class CompiledPatterns {
public:
    static CompiledPatterns& instance() {
        // Never freed, since a background job may still be searching at exit.
        static CompiledPatterns& patterns = *new CompiledPatterns;
        return patterns;
    }

    /// The rows that may match somewhere in `text`, from one pass over it.
    std::vector<std::size_t> rowsFor(std::string_view text) const {
        std::vector<int> signs;
        if (RE2::Set::ErrorInfo error{};
            !m_signs.Match({text.data(), text.size()}, &signs, &error) && error.kind != RE2::Set::kNoError) {
            throw std::bad_alloc();
        }
        std::vector<std::size_t> rows;
        for (const int sign : signs) {
            std::ranges::copy(m_rowsOfSign[static_cast<std::size_t>(sign)], std::back_inserter(rows));
        }
        return rows;
    }

    const RE2& regexOf(std::size_t row) {
        std::unique_ptr<RE2>& regex = m_rows[row].second;
        std::call_once(m_rows[row].first,
                       [&] { regex = std::make_unique<RE2>("(?m)" + credentialPatterns()[row].regex, overBytes()); });
        return *regex;
    }

private:
    CompiledPatterns() : m_rows(credentialPatterns().size()) {
        m_signs.Add(credentialNameRegex(), nullptr);
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            const CredentialPattern& pattern = credentialPatterns()[row];
            if (contains(pattern.regex, "(?P<name>")) {
                m_rowsOfSign.front().push_back(row);
            } else {
                m_signs.Add("(?m)" + pattern.sign, nullptr);
                m_rowsOfSign.push_back({row});
            }
        }
        m_signs.Compile();
    }

    RE2::Set m_signs{overBytes(), RE2::UNANCHORED};
    std::vector<std::vector<std::size_t>> m_rowsOfSign{1};
    std::deque<std::pair<std::once_flag, std::unique_ptr<RE2>>> m_rows;
};

struct PatternMatch {
    Span whole;
    Span value;
    std::string_view name;
};

std::optional<PatternMatch> nextMatch(const RE2& regex, std::string_view text, std::size_t from) {
    std::vector<re2::StringPiece> groups(static_cast<std::size_t>(regex.NumberOfCapturingGroups()) + 1);
    if (from >= text.size() || !regex.Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED,
                                            groups.data(), static_cast<int>(groups.size()))) {
        return std::nullopt;
    }
    const auto spanOf = [&](re2::StringPiece group) { return spanIn(text, {group.data(), group.size()}); };
    PatternMatch match{.whole = spanOf(groups.front())};
    match.value = {match.whole.end, match.whole.end};
    for (std::size_t i = 1; i < groups.size(); ++i) {
        if (regex.CapturingGroupNames().contains(static_cast<int>(i))) {
            match.name = {groups[i].data(), groups[i].size()};
        } else if (groups[i].data() != nullptr) {
            match.value = spanOf(groups[i]);
        }
    }
    return match;
}

/// `private_key /etc/tls/key.pem`, `set DB_PASSWORD --body`, or a description such as "Token expired".
bool isPathFlagOrProse(std::string_view text, std::string_view name, std::string_view value) {
    const bool isSentence = !contains(text, "\n") && isUpper(text.front()) && name.data() == text.data() &&
                            std::ranges::all_of(name.substr(1), isLower) &&
                            std::ranges::all_of(value.substr(1), [](char c) { return isLower(c) || c == '.'; });
    const bool isFlag =
        value.starts_with("--") && std::ranges::all_of(value, [](char c) { return isLower(c) || c == '-'; });
    return isSentence || isFlag || (value.starts_with('/') && contains(value.substr(1), "/") && !looksRandom(value));
}

bool passes(Test test, std::string_view text, const PatternMatch& match) {
    const std::string_view value = textAt(text, match.value);
    if (value.empty() || isPlaceholder(text, match.value) || isOneOf(value, {"Bearer", "Basic"})) {
        return false;
    }
    const auto isNamed = [&] { return Naming().member(match.name).hides(value); };
    switch (test) {
    case Test::Name:
        return isNamed();
    case Test::Setting:
        return isNamed() && !isPathFlagOrProse(text, match.name, value);
    case Test::Random:
        return looksRandom(value) && (match.name.empty() || isNamed());
    case Test::Token:
        return std::ranges::any_of(value, [](char c) { return isDigit(c) || isUpper(c); });
    default:
        return true;
    }
}

/// Returns where the search goes on. A value that is no credential may hold one, as `path=/a?token=b` does.
std::size_t addSecretsOf(const CredentialPattern& pattern, std::string_view text, const PatternMatch& match,
                         std::size_t searched, std::vector<Span>& spans) {
    if (pattern.extent == Extent::Group) {
        if (!passes(pattern.test, text, match)) {
            return match.value.begin;
        }
        spans.push_back(match.value);
        return match.value.end;
    }
    if (pattern.extent == Extent::SecretData) {
        return addSecretData(text, searched, match.whole.begin, spans);
    }
    const Naming naming = Naming().member(match.name);
    if (!naming.mayHide()) {
        return match.whole.end;
    }
    return pattern.extent == Extent::Lines ? addIndentedValues(text, match.whole.end, naming, spans)
                                           : addBracketedValues(text, match.whole.end - 1, naming, spans);
}

} // namespace

std::vector<Span> findCredentialsByRow(std::string_view text, std::size_t row) {
    const CredentialPattern& pattern = credentialPatterns()[row];
    const RE2& regex = CompiledPatterns::instance().regexOf(row);
    // Real text is read once or twice. `key=key=key=…` would be read again from each name on.
    const std::size_t mostBytesRead = 4096 + (16 * text.size());
    std::vector<Span> spans;
    std::size_t from = 0;
    std::size_t bytesRead = 0;
    while (const std::optional<PatternMatch> match = nextMatch(regex, text, from)) {
        bytesRead += match->whole.end - match->whole.begin;
        if (bytesRead > mostBytesRead) {
            return {{0, text.size()}};
        }
        from = std::max(match->whole.begin + 1, addSecretsOf(pattern, text, *match, from, spans));
    }
    return spans;
}

bool isTooPlainForCredential(std::string_view text) {
    constexpr std::size_t shortestToken = 20; // `hvs.` and sixteen more
    static constexpr ByteSet inWord([](char c) { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.'; });
    return text.size() < shortestToken && std::ranges::all_of(text, [](char c) { return inWord.contains(c); });
}

std::vector<Span> findCredentials(std::string_view text, KnownBy knownBy) {
    if (isTooPlainForCredential(text)) {
        return {};
    }
    std::vector<Span> found;
    for (const std::size_t row : CompiledPatterns::instance().rowsFor(text)) {
        if (knownBy == KnownBy::Either || credentialPatterns()[row].isByForm() == (knownBy == KnownBy::Form)) {
            std::ranges::copy(findCredentialsByRow(text, row), std::back_inserter(found));
        }
    }
    return found;
}

} // namespace plandiff
