#include "core/secrets/credential_forms.h"

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

constexpr std::size_t npos = std::string_view::npos;

enum class Shape : std::uint8_t {
    Token,      ///< the sign and the token that it opens
    After,      ///< what follows the sign, to the end of the address or of its parameter
    KeyBlock,   ///< from the sign to its END line
    SecretData, ///< the values under `data` and `stringData` in the YAML around the sign
};

struct Form {
    std::string_view sign;
    Shape shape = Shape::Token;
    std::size_t leastLength = 16; ///< of what follows the sign; shorter text is a name that starts alike
};

// clang-format off
constexpr std::array forms{
    // Private keys: PEM, OpenSSH and PGP; PuTTY; age
    Form{"PRIVATE KEY-----", Shape::KeyBlock}, Form{"PRIVATE KEY BLOCK-----", Shape::KeyBlock},
    Form{"Private-Lines:", Shape::KeyBlock}, Form{"AGE-SECRET-KEY-"},
    // GitHub, GitLab, Bitbucket and Atlassian
    Form{"ghp_"}, Form{"gho_"}, Form{"ghu_"}, Form{"ghs_"}, Form{"ghr_"}, Form{"github_pat_"},
    Form{"glpat-"}, Form{"glrt-"}, Form{"gldt-"}, Form{"glptt-"}, Form{"glcbt-"}, Form{"ATATT"}, Form{"ATCTT"},
    // Slack, Stripe, Shopify, SendGrid
    Form{"xoxb-"}, Form{"xoxp-"}, Form{"xoxa-"}, Form{"xoxr-"}, Form{"xoxs-"}, Form{"xoxe-"}, Form{"xapp-"},
    Form{"sk_live_"}, Form{"sk_test_"}, Form{"rk_live_"}, Form{"rk_test_"}, Form{"whsec_"},
    Form{"shpat_"}, Form{"shpss_"}, Form{"shpca_"}, Form{"SG.", Shape::Token, 40},
    // Google, DigitalOcean, Vault, Databricks, Doppler, Tailscale, Grafana, New Relic, Sentry
    Form{"AIza", Shape::Token, 30}, Form{"ya29."}, Form{"GOCSPX-"}, Form{"dop_v1_"}, Form{"doo_v1_"},
    Form{"hvs."}, Form{"hvb."}, Form{"dapi", Shape::Token, 32}, Form{"dp.st."}, Form{"dp.pt."}, Form{"tskey-"},
    Form{"glsa_"}, Form{"glc_"}, Form{"NRAK-"}, Form{"sntrys_"}, Form{"sntryu_"},
    // Package registries and model providers
    Form{"npm_", Shape::Token, 30}, Form{"pypi-", Shape::Token, 40}, Form{"dckr_pat_"}, Form{"hf_", Shape::Token, 30},
    Form{"sk-ant-"}, Form{"sk-proj-"}, Form{"sk-", Shape::Token, 40},
    // A JSON Web Token, and the second half of an HCP Terraform token
    Form{"eyJhbGci", Shape::Token, 30}, Form{"eyJ0eXAi", Shape::Token, 30}, Form{"eyJraWQi", Shape::Token, 30},
    Form{"atlasv1."},
    // Signed addresses: Azure, AWS, CloudFront, Google; and an Azure Function's key
    Form{"sig=", Shape::After, 8}, Form{"Signature=", Shape::After, 8}, Form{"signature=", Shape::After, 8},
    Form{"?code=", Shape::After, 20}, Form{"&code=", Shape::After, 20}, Form{"?key=", Shape::After, 20},
    Form{"&key=", Shape::After, 20},
    // Webhooks, whose path is the credential
    Form{"hooks.slack.com/", Shape::After}, Form{"discord.com/api/webhooks/", Shape::After},
    Form{"discordapp.com/api/webhooks/", Shape::After}, Form{"webhook.office.com/", Shape::After},
    Form{"outlook.office.com/webhook/", Shape::After}, Form{"hooks.zapier.com/", Shape::After},
    Form{"events.pagerduty.com/integration/", Shape::After}, Form{"events.eu.pagerduty.com/integration/", Shape::After},
    Form{"api.telegram.org/bot", Shape::After}, Form{"hooks.chime.aws/incomingwebhooks/", Shape::After},
    Form{"alert.victorops.com/integrations/", Shape::After}, Form{"hc-ping.com/", Shape::After},
    // Kubernetes
    Form{"kind: Secret", Shape::SecretData},
};
// clang-format on

bool isTokenCharacter(char c) {
    return isAlphanumeric(c) || c == '_' || c == '-' || c == '.';
}

Span tokenAt(std::string_view text, std::size_t at, const Form& form) {
    const std::string_view rest = text.substr(at + form.sign.size());
    const std::string_view body(rest.begin(), std::ranges::find_if_not(rest, isTokenCharacter));
    // A name has words, and no digit or capital.
    const bool isRandom = std::ranges::any_of(body, [](char c) { return isDigit(c) || isUpper(c); });
    return body.size() >= form.leastLength && isRandom ? Span{at, at + form.sign.size() + body.size()} : Span();
}

Span textAfter(std::string_view text, std::size_t begin, const Form& form) {
    const std::size_t end = std::min(text.find_first_of(" \t\r\n\"'<>&;\\", begin), text.size());
    return end - begin >= form.leastLength && text[begin] != '$' ? Span{begin, end} : Span();
}

Span keyBlock(std::string_view text, std::size_t begin) {
    const std::size_t end = std::min(text.find("-----END", begin), text.size());
    const std::string_view body = trimmed(text.substr(begin, end - begin));
    const auto first = static_cast<std::size_t>(body.data() - text.data());
    return {first, first + body.size()};
}

/// The lines of the document at `at` that are indented below `data:` or `stringData:`, but for their keys.
/// Returns where that document ends.
std::size_t addSecretData(std::string_view text, std::size_t at, std::size_t searched, std::vector<Span>& spans) {
    const std::size_t opener = text.substr(searched, at - searched).rfind("\n---");
    const std::size_t begin = searched + (opener == npos ? 0 : opener);
    const std::size_t end = std::min(text.find("\n---", at), text.size());
    std::size_t sectionIndent = npos;
    std::size_t keyIndent = npos;
    for (const std::string_view line : split(text.substr(begin, end - begin), '\n')) {
        const std::string_view content = trimmed(line);
        const auto indent = static_cast<std::size_t>(content.data() - line.data());
        if (content.empty() || content.starts_with("{{")) {
            continue;
        }
        if (sectionIndent == npos || indent <= sectionIndent) {
            sectionIndent = content == "data:" || content == "stringData:" ? indent : npos;
            keyIndent = npos;
            continue;
        }
        keyIndent = std::min(keyIndent, indent);
        const std::string_view value = indent == keyIndent ? trimmed(content.substr(content.find(':') + 1)) : content;
        const auto first = static_cast<std::size_t>(value.data() - text.data());
        spans.push_back({first, first + value.size()});
    }
    return end;
}

const std::vector<const Form*>& formsStartingWith(char first) {
    static const auto index = [] {
        std::array<std::vector<const Form*>, 256> byFirstByte;
        for (const Form& form : forms) {
            byFirstByte.at(static_cast<unsigned char>(form.sign.front())).push_back(&form);
        }
        return byFirstByte;
    }();
    return index.at(static_cast<unsigned char>(first));
}

} // namespace

std::vector<Span> findCredentialsByForm(std::string_view text) {
    std::vector<Span> spans;
    std::size_t searchedForData = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        // `\n` before a token is how a script or JSON ends a line.
        const bool inWord = at > 0 && isAlphanumeric(text[at - 1]) && !(at > 1 && text[at - 2] == '\\');
        if (inWord && isAlphanumeric(text[at])) {
            continue;
        }
        for (const Form* form : formsStartingWith(text[at])) {
            if (!text.substr(at).starts_with(form->sign)) {
                continue;
            }
            const std::size_t after = at + form->sign.size();
            Span span;
            if (form->shape == Shape::Token) {
                span = tokenAt(text, at, *form);
            } else if (form->shape == Shape::After) {
                span = textAfter(text, after, *form);
            } else if (form->shape == Shape::KeyBlock) {
                const bool closes =
                    contains(text.substr(at - std::min<std::size_t>(at, 20), std::min<std::size_t>(at, 20)), "-END ");
                span = closes ? Span() : keyBlock(text, after);
            } else if (at >= searchedForData && (after == text.size() || isSpace(text[after]))) {
                searchedForData = addSecretData(text, at, searchedForData, spans);
            }
            if (span.begin < span.end) {
                spans.push_back(span);
                at = span.end - 1;
                break;
            }
        }
    }
    std::erase_if(spans, [](const Span& span) { return span.begin == span.end; });
    return spans;
}

} // namespace plandiff
