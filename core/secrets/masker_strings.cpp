// The part of Masker that looks inside strings, through every layer.
#include "core/secrets/credential_blocks.h"
#include "core/secrets/credential_search.h"
#include "core/secrets/masker.h"
#include "core/secrets/trail.h"
#include "core/text/base64.h"
#include "core/text/escapes.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

/// Whether each of those parts of a document is still in one piece in some leaf, and as often.
bool liesInLeaves(std::string_view document, const std::vector<Span>& parts) {
    constexpr std::size_t mostParts = 64; // each is searched for in the whole document
    std::string leaves;
    const Embedded embedded = takeApart(document);
    forEachScalar(PlanValue(embedded.root()), 0,
                  [&](json::Value leaf, std::uint64_t) { leaves.append(leaf.text()).push_back('\0'); });
    std::erase_if(leaves, isSpace);
    const std::vector<Span> whole = merged(parts);
    return whole.size() <= mostParts && std::ranges::all_of(whole, [&](const Span& span) {
               std::string part(textAt(document, span));
               std::erase_if(part, isSpace);
               const std::size_t at = leaves.find(part);
               return at != std::string::npos && !leaves.erase(at, part.size()).empty();
           });
}

} // namespace

std::vector<Span> Masker::secretsIn(std::string_view text, const Secrecy& secrecy) const {
    if (secrecy.isStructure() || text.empty()) {
        return {};
    }
    const Embedded embedded = takeApart(text, secrecy.nesting());
    const bool isDocument = embedded.document != nullptr;
    if (isDocument && (embedded.layer == Layer::Base64 || embedded.layer == Layer::Base64Gzip)) {
        const bool secret =
            !mayTakeApart(text, embedded.layer) || holdsSecret(embedded.root(), secrecy.inside(embedded.nesting));
        return secret ? std::vector<Span>{{0, text.size()}} : std::vector<Span>();
    }
    const auto search = [&] { return spansIn(text, secrecy.nesting()); };
    std::vector<Span> spans =
        m_recent && secrecy.nesting().layers == 0 ? m_recent->of(text, std::ref(search)) : search();
    if (embedded.unchecked ||
        (spans.empty() && isDocument
             ? holdsSecret(embedded.root(), secrecy.inside(embedded.nesting))
             : stillHoldsSecret(withSpansReplaced(text, spans, placeholder()), isDocument, secrecy))) {
        return {{0, text.size()}};
    }
    return spans;
}

SecretReason Masker::reasonInside(std::string_view text, const Secrecy& secrecy) const {
    const std::vector<Span> spans = secretsIn(text, secrecy);
    if (spans.empty()) {
        return SecretReason::None;
    }
    if (!findCredentials(text).empty()) {
        return findCredentials(text, KnownBy::Form).empty() ? SecretReason::Name : SecretReason::Form;
    }
    if (!m_text.find(text).empty()) {
        return SecretReason::Copy;
    }
    const Embedded embedded = takeApart(text, secrecy.nesting());
    SecretReason reason = SecretReason::None;
    Trail trail;
    trail.walk(embedded.root(), [&](json::Value leaf) {
        if (reason == SecretReason::None) {
            reason = whyHidden(PlanValue(leaf), trail.secrecyBelow(secrecy.inside(embedded.nesting))).reason;
        }
    });
    if (!embedded.document && !embedded.unchecked) {
        const Decoded decoded = decodeRun(textAt(text, spans.front()), secrecy.nesting());
        reason =
            decoded.unchecked ? SecretReason::Unchecked : reasonInside(decoded.bytes, secrecy.inside(decoded.nesting));
    }
    // What is left is a secret key, or a secret in an escaped form.
    return embedded.unchecked ? SecretReason::Unchecked : (reason == SecretReason::None ? SecretReason::Copy : reason);
}

std::string Masker::maskInside(std::string_view text, const Secrecy& secrecy) const {
    return withSpansReplaced(text, secretsIn(text, secrecy), placeholder());
}

bool Masker::mayTakeApart(std::string_view text, Layer layer) const {
    if (isMaskedAsText(layer)) {
        return hidesAsMuchOpened(text);
    }
    std::vector<Span> spans = m_text.find(text);
    if (layer == Layer::Base64 || layer == Layer::Base64Gzip) {
        return spans.empty() && findCredentials(text, KnownBy::Form).empty();
    }
    if (layer == Layer::Yaml) {
        std::erase_if(spans, [&](const Span& span) {
            return textAt(text, span).find_first_of("\n#[]{},:'\"&*!") == std::string_view::npos;
        });
        return spans.empty() || liesInLeaves(text, spans);
    }
    return std::ranges::none_of(spans, [&](const Span& span) {
        const std::string_view secret = textAt(text, span);
        return span.begin == 0 || secret.starts_with('[') ||
               contains(replaced(replaced(secret, "\\\\", ""), "\\\"", ""), "\"");
    });
}

bool Masker::hidesAsMuchOpened(std::string_view document) const {
    constexpr std::size_t mostSecrets = 64; // each is searched for in every key and value
    std::vector<std::string_view> secrets;
    for (const Span& span : secretsIn(document, secrecy({}))) {
        secrets.push_back(textAt(document, span));
    }
    if (secrets.empty() || secrets.size() > mostSecrets) {
        return secrets.empty();
    }
    std::multiset<std::string_view> unmet(secrets.begin(), secrets.end());
    const Embedded opened = takeAnyApart(document);
    for (std::vector<json::Value> values{opened.root()}; !values.empty();) {
        const json::Value value = values.back();
        values.pop_back();
        values.insert(values.end(), value.begin(), value.end());
        const std::vector<Span> spans = secretsIn(value.text(), secrecy({}).inside(opened.nesting));
        const std::string shown = concat(value.key(), "\n", withSpansReplaced(value.text(), spans, placeholder()));
        if (std::ranges::any_of(secrets, [&](std::string_view secret) { return contains(shown, secret); })) {
            return false;
        }
        for (const Span& span : spans) {
            unmet.extract(textAt(value.text(), span));
        }
    }
    return unmet.empty();
}

std::vector<Span> Masker::spansIn(std::string_view text, Nesting nesting) const {
    std::vector<Span> spans = m_text.find(text);
    std::ranges::copy(findCredentials(text), std::back_inserter(spans));
    constexpr std::size_t leastDigits = 6; // a secret of four bytes
    std::ranges::copy_if(findBase64(text, leastDigits), std::back_inserter(spans),
                         [&](const Span& run) { return encodesSecret(textAt(text, run), nesting); });
    return merged(std::move(spans));
}

bool Masker::encodesSecret(std::string_view run, Nesting nesting) const {
    // Base64 of any text has capitals; most ids and names have none.
    if (std::ranges::none_of(run, isUpper)) {
        return false;
    }
    // The run may start with the end of a path or of a name, so any of four digits can be the first of a group.
    // A block of whole lines, such as a certificate, starts with a group.
    const std::size_t firstLine = run.find_first_of("\r\n");
    const bool isBlock = firstLine != std::string_view::npos && firstLine % 4 == 0 &&
                         std::ranges::count_if(run, [](char c) { return !isSpace(c); }) % 4 == 0;
    for (std::size_t skipped = 0; skipped < (isBlock ? 1 : 4); ++skipped) {
        const Decoded decoded = decodeRun(run, nesting, skipped);
        if (decoded.unchecked || m_text.isSecret(trimmed(decoded.bytes))) {
            return true;
        }
        if (isReadableText(decoded.bytes)) {
            return !secretsIn(decoded.bytes, secrecy({}).inside(decoded.nesting)).empty();
        }
        // An archive, or text in UTF-16 as PowerShell takes it.
        std::string narrow = decoded.bytes;
        std::erase(narrow, '\0');
        if (!m_text.find(narrow).empty() || !findCredentials(narrow, KnownBy::Form).empty()) {
            return true;
        }
        if (narrow.size() > run.size() / 4 && isReadableText(narrow)) {
            return !secretsIn(narrow, secrecy({}).inside(decoded.nesting)).empty();
        }
    }
    return false;
}

bool Masker::holdsSecret(json::Value value, const Secrecy& secrecy) const {
    if (!value.isContainer()) {
        // What is left of a secret that has been cut out is none.
        const std::string_view text = value.text();
        const bool isCutOut = contains(text, placeholder());
        return (!isCutOut && hides(PlanValue(value), secrecy)) ||
               (isCutOut && text != placeholder() && secrecy.naming().hides(text)) ||
               std::ranges::any_of(secretsIn(text, secrecy),
                                   [&](const Span& span) { return textAt(text, span) != placeholder(); });
    }
    for (std::size_t i = 0; i < value.size(); ++i) {
        const json::Value child = value.at(i);
        const PlanValue item(child);
        if (value.isObject()
                ? !showsKey(child.key(), secrecy, &item) || holdsSecret(child, secrecy.member(child.key(), value))
                : holdsSecret(child, secrecy.element(i, value))) {
            return true;
        }
    }
    return false;
}

// Cutting spans out keeps the text as it was written, but only its structure shows that they were all.
bool Masker::stillHoldsSecret(std::string_view masked, bool wasDocument, const Secrecy& secrecy) const {
    if (wasDocument) {
        const Embedded rest = takeApart(masked, secrecy.nesting());
        return rest.document ? holdsSecret(rest.root(), secrecy.inside(rest.nesting)) : masked != placeholder();
    }
    // A script can hold pieces of JSON, escaped any number of times.
    constexpr int mostEscapings = 12; // each doubles the backslashes
    std::string text = contains(masked, "\\") ? std::string(masked) : "";
    for (int round = 0; round < mostEscapings && contains(text, "\\"); ++round) {
        std::string plainer = unescapedOnce(text);
        if (plainer == text) {
            break;
        }
        text = std::move(plainer);
        if (std::ranges::any_of(spansIn(text, secrecy.nesting()),
                                [&](const Span& span) { return textAt(text, span) != placeholder(); })) {
            return true;
        }
    }
    return false;
}

} // namespace plandiff
