#include "core/secrets/collected_secrets.h"

#include "core/knowledge/secret_names.h"
#include "core/secrets/credential_names.h"
#include "core/secrets/public_forms.h"
#include "core/secrets/secret_text.h"
#include "core/text/yaml.h"

#include <algorithm>

namespace plandiff {
namespace {

bool isTooShort(json::Value scalar) {
    return scalar.text().size() < (scalar.isString() ? 1 : SecretText::shortestNumber);
}

bool isPublicAt(std::string_view text, const SecretSite& site) {
    return site.certainty != Certainty::Certain &&
           (secretNames().isAddressOfSecret(text) ||
            (site.certainty == Certainty::Leaf &&
             (site.place.is(Role::Public) || isPublicLeaf(text, site.key, site.parentKey))));
}

} // namespace

void CollectedSecrets::add(json::Value scalar, const SecretSite& site, Nesting nesting) {
    if (!isTooShort(scalar) && !m_seen[site.certainty].contains(scalar.text()) && !isPublicAt(scalar.text(), site)) {
        add(nesting.layers == 0 ? scalar.text() : copies.emplace_back(scalar.text()), site, nesting);
    }
}

void CollectedSecrets::add(std::string_view text, const SecretSite& site, Nesting nesting) {
    m_seen[site.certainty].insert(text);
    Embedded embedded = takeApart(text, nesting);
    texts.push_back({text, site.certainty, embedded.document != nullptr});
    embedded = embedded.document ? embedded : readLoosely(text, nesting);
    // Base64 only spells the same secret in another way.
    const bool isEncoded = embedded.layer == Layer::Base64 || embedded.layer == Layer::Base64Gzip;
    addLeaves(embedded.root(), {.place = site.place, .certainty = isEncoded ? site.certainty : Certainty::Leaf},
              embedded.nesting);
}

// `jsondecode` and `yamldecode` take a secret apart, and a provider may write it back in another syntax.
void CollectedSecrets::addLeaves(json::Value value, const SecretSite& site, Nesting nesting) {
    for (const json::Value child : value) {
        addLeaves(child, value.isObject() ? site.member(child.key()) : site, nesting);
    }
    const std::string_view text = value.text();
    if (isTooShort(value) || site.key == yamlFormKey || secretNames().isPlainDocumentKey(site.key)) {
        return;
    }
    SecretSite own = site;
    own.certainty = Naming().member(site.key).hides(text) ? Certainty::Certain : site.certainty;
    const bool isShortWord =
        text.size() < SecretText::shortestInside && (!value.isString() || std::ranges::none_of(text, isDigit));
    if (site.key.empty() || !(isShortWord || (isLabelName(site.key) && !looksRandom(text) && !contains(text, "\n")))) {
        add(value, own, nesting);
    } else if (!isPublicAt(text, own)) {
        texts.push_back({copies.emplace_back(text), own.certainty, false, hashText(site.key)});
    }
}

// Only what is no plain word is hidden elsewhere, since a word after `token:` is often prose.
void CollectedSecrets::addFromText(std::string_view credential) {
    const bool isNoWord = std::ranges::any_of(credential, isDigit) && !credential.starts_with('/');
    if (credential.size() < SecretText::shortestInside || !(isNoWord || looksRandom(credential))) {
        wordsInText.emplace_back(credential);
    } else if (!m_seen[Certainty::Certain].contains(credential)) {
        add(std::string_view(copies.emplace_back(credential)), {.certainty = Certainty::Certain}, {});
    }
}

} // namespace plandiff
