#include "core/secrets/public_forms.h"

#include "core/base/text.h"
#include "core/secrets/credential_names.h"

#include <re2/re2.h>

#include <algorithm>

namespace plandiff {
namespace {

bool isAllOf(std::string_view text, const RE2& form) {
    constexpr std::size_t longest = 253; // of a host's name
    return text.size() <= longest && RE2::FullMatch({text.data(), text.size()}, form);
}

} // namespace

bool hasPublicForm(std::string_view text) {
    // A passphrase can be words with dots between them, so a host must end as most do.
    static const RE2 form(
        R"~((?:[a-z]+://)?(?:(?:\*\.)?(?:[a-z\d-]+\.)+(?:com|net|org|io|dev|app|cloud|co|gov|edu|eu|de|fr|uk|)~"
        R"~(internal|local|svc|example|test)\.?|localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d{1,5})?/?|)~"
        R"~((?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]*(?::[\da-f]{0,4}){2,7})/\d{1,3}|)~"
        R"~(v?\d{1,4}\.\d{1,3}\.\d{1,4}(?:-[a-z]+\.?\d{0,3})?|)~"
        R"~([a-z\d-]+(?:\.[a-z\d-]+)+(?::\d+)?(?:/[a-z\d._-]+)+:[\w.-]+|)~"
        R"~([a-z]{2,12}(?:-gov)?-(?:north|south|east|west|central){1,2}-?\d{1,2}(?:-?[a-f])?)~",
        RE2::Latin1);
    return isAllOf(text, form) && !looksRandom(text);
}

bool isPublicLeaf(std::string_view text, std::string_view key, std::string_view parentKey) {
    static const RE2 name(R"~([a-z\d*][a-z\d./:_-]*)~", RE2::Latin1);
    static const RE2 port(R"~(\d{1,5})~", RE2::Latin1);
    const std::string word = lastWordOf(key);
    if (word == "port" || word == "ports") {
        return isAllOf(text, port);
    }
    if (word == "type") {
        return !looksRandom(text) && std::ranges::none_of(text, isDigit);
    }
    // Who logs in is half of a credential.
    const bool isCalledPublic =
        (word == "name" && !contains(lowerCased(key), "user") && !contains(lowerCased(key), "login")) ||
        isOneOf(word, {"namespace", "host", "hosts", "hostname", "domain", "version", "image", "repository", "tag",
                       "database", "dbname", "schema", "bucket", "queue", "topic", "cluster"}) ||
        lastWordOf(parentKey) == "labels";
    return hasPublicForm(text) || (isCalledPublic && isAllOf(text, name) && !looksRandom(text));
}

} // namespace plandiff
