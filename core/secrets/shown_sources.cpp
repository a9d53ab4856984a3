#include "core/secrets/shown_sources.h"

#include "core/base/unicode.h"
#include "core/secrets/credential_names.h"

#include <algorithm>

namespace plandiff {
namespace {

constexpr std::size_t mostBytesSorted = 120; // of each start, so that a value that repeats costs no more to sort

} // namespace

SourceMasker::SourceMasker(const Masker& masker, std::string shown) : m_masker(masker), m_shown(std::move(shown)) {
    for (std::size_t at = 0; at < m_shown.size(); ++at) {
        if (!isSpace(m_shown[at]) && (at == 0 || !isWordByte(m_shown[at - 1]) || !isWordByte(m_shown[at]))) {
            m_starts.push_back(std::string_view(m_shown).substr(at, mostBytesSorted));
        }
    }
    std::ranges::sort(m_starts);
}

bool SourceMasker::isShown(std::string_view literal) const {
    const auto found = std::ranges::lower_bound(m_starts, literal.substr(0, mostBytesSorted));
    return literal.empty() ||
           (found != m_starts.end() && std::string_view(m_shown)
                                           .substr(static_cast<std::size_t>(found->data() - m_shown.data()))
                                           .starts_with(literal));
}

bool SourceMasker::hides(const SourceItem& item, const SourceLine::Piece& piece) const {
    if (piece.kind == HclToken::Kind::Number) {
        constexpr std::size_t longestPort = 5; // a longer number may be a code or an account
        return m_masker.hidesAll() || isCredentialName(item.name) || item.owner.starts_with("var.") ||
               m_masker.secretText().isSecret(piece.text) || (piece.text.size() > longestPort && !isShown(piece.text));
    }
    const bool isVersion = isOneOf(item.name, {"version", "required_version"}) &&
                           piece.text.find_first_not_of("0123456789.<>=~!, ") == std::string::npos;
    return piece.kind == HclToken::Kind::Text && !isVersion && !isShown(trimmed(piece.text));
}

std::string SourceMasker::masked(std::string_view text) const {
    return printable(m_masker.maskInside(text, m_masker.secrecy({})));
}

std::string SourceMasker::masked(const SourceItem& item, const SourceLine& line) const {
    std::string text;
    std::vector<bool> isLiteral; // for each byte
    bool followsSensitive = false;
    for (const SourceLine::Piece& piece : line.pieces) {
        const bool isNumber = piece.kind == HclToken::Kind::Number;
        followsSensitive = followsSensitive || (piece.kind == HclToken::Kind::Name && piece.text == "sensitive");
        const bool isHidden = hides(item, piece) || (followsSensitive && isNumber);
        text += isHidden ? "(hidden)" : std::string_view(piece.text);
        isLiteral.resize(text.size(), !isHidden && (isNumber || piece.kind == HclToken::Kind::Text));
    }
    const Secrecy secrecy = m_masker.secrecy({});
    std::vector<Span> secrets = m_masker.secretsIn(text, secrecy);
    // What follows `DB_PASSWORD =` is no password if it is only code, as `var.db` is.
    std::erase_if(secrets, [&](const Span& span) {
        const auto at = [&](std::size_t byte) { return isLiteral.begin() + static_cast<std::ptrdiff_t>(byte); };
        return std::count(at(span.begin), at(span.end), true) == 0 &&
               m_masker.secretsIn(textAt(text, span), secrecy).empty();
    });
    return printable(trimmed(withSpansReplaced(text, secrets, m_masker.placeholder())));
}

std::string SourceMasker::inClear(const SourceLine& line) {
    std::string text;
    for (const SourceLine::Piece& piece : line.pieces) {
        text += piece.text;
    }
    return printable(trimmed(text));
}

} // namespace plandiff
