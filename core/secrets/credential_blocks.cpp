#include "core/secrets/credential_blocks.h"

#include <re2/re2.h>

#include <algorithm>

namespace plandiff {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string_view viewOf(re2::StringPiece piece) {
    return {piece.data(), piece.size()};
}

void addIfSecret(std::string_view text, std::string_view value, const Naming& naming, std::vector<Span>& spans) {
    if (!value.empty() && naming.hides(value) && !isPlaceholder(text, spanIn(text, value))) {
        spans.push_back(spanIn(text, value));
    }
}

std::string_view unquoted(std::string_view value) {
    const bool isQuoted = value.size() > 1 && contains("\"'", value.substr(0, 1)) && value.back() == value.front();
    return isQuoted ? value.substr(1, value.size() - 2) : value;
}

} // namespace

bool isPlaceholder(std::string_view text, Span value) {
    // A password can start with `$` too, so only a name that is written as variables are counts as one.
    static const RE2 placeholder(R"~(\$+[{(]|\{\{|@[({]|<%|%\{|<<-?[A-Z]+$|%[A-Z_]+%|%s$|)~"
                                 R"~(\$+(?:\d|[A-Z]+\d?|[A-Z]+(?:_[A-Z\d]+)+|[a-z]+(?:_[a-z\d]+)+|env:\w+|)~"
                                 R"~(password|pass|token|secret|key)(?:$|[\s,:/\\)"']))~",
                                 RE2::Latin1);
    re2::StringPiece rest(text.data() + value.begin, value.end - value.begin);
    return contains("${@<%", text.substr(value.begin, 1)) && RE2::Consume(&rest, placeholder);
}

std::size_t addIndentedValues(std::string_view text, std::size_t lineEnd, const Naming& naming,
                              std::vector<Span>& spans) {
    static const RE2 member(R"~((?:- +)*(?:["']?([\w./-]+)["']?:(?:\s+|$))?(.*))~", RE2::Latin1);
    struct Parent {
        std::size_t indent = 0;
        Naming naming;
        bool holdsText = false; ///< as after `key: |`, where a colon makes no key
    };
    const auto opensText = [](std::string_view line) {
        const std::size_t last = line.find_last_not_of("-+0123456789 \t\r");
        return last != npos && (line[last] == '|' || line[last] == '>') && (last == 0 || line[last - 1] == ' ');
    };
    const std::size_t lineStart = text.substr(0, lineEnd).rfind('\n') + 1;
    std::vector<Parent> parents{
        {text.find_first_not_of(" \t-", lineStart) - lineStart, naming, opensText(textAt(text, {lineStart, lineEnd}))}};
    while (lineEnd < text.size()) {
        const std::string_view line = textAt(text, {lineEnd + 1, std::min(text.find('\n', lineEnd + 1), text.size())});
        const std::string_view content = trimmed(line);
        if (!content.empty() && !content.starts_with("{{") && !content.starts_with("%{")) {
            // A list may stand as far left as its key.
            const std::size_t indent = spanIn(line, content).begin + (content.starts_with("- ") ? 1 : 0);
            while (!parents.empty() && indent <= parents.back().indent) {
                parents.pop_back();
            }
            if (parents.empty()) {
                break;
            }
            re2::StringPiece key;
            re2::StringPiece value(content.data(), content.size());
            if (!parents.back().holdsText) {
                RE2::FullMatch(re2::StringPiece(value), member, &key, &value);
            }
            if (!key.empty()) {
                parents.push_back({spanIn(line, content).begin + content.find_first_not_of("- "),
                                   parents.back().naming.member(viewOf(key)), opensText(viewOf(value))});
            }
            if (key.empty() || !parents.back().holdsText) {
                addIfSecret(text, unquoted(viewOf(value)), parents.back().naming, spans);
            }
        }
        lineEnd = spanIn(text, line).end;
    }
    return lineEnd;
}

std::size_t addBracketedValues(std::string_view text, std::size_t bracket, const Naming& naming,
                               std::vector<Span>& spans) {
    static const RE2 token(R"~((?:["']?([\w./-]+)["']?\s*[:=]>?\s*)?(?:([\[\]{}])|"((?:[^"\\]|\\.)*)"|'([^']*)'))~",
                           RE2::Latin1);
    std::vector<Naming> open{naming};
    re2::StringPiece rest(text.data() + bracket + 1, text.size() - bracket - 1);
    re2::StringPiece key;
    re2::StringPiece sign;
    re2::StringPiece inDouble;
    re2::StringPiece inSingle;
    while (!open.empty() && RE2::FindAndConsume(&rest, token, &key, &sign, &inDouble, &inSingle)) {
        const Naming inner = key.empty() ? open.back() : open.back().member(viewOf(key));
        if (sign == "[" || sign == "{") {
            open.push_back(inner);
        } else if (!sign.empty()) {
            open.pop_back();
        } else {
            addIfSecret(text, viewOf(inDouble.empty() ? inSingle : inDouble), inner, spans);
        }
    }
    return open.empty() ? text.size() - rest.size() : text.size();
}

std::size_t addSecretData(std::string_view text, std::size_t searched, std::size_t kind, std::vector<Span>& spans) {
    static const RE2 section(R"~((?m)\b(?:data|stringData)"?:[ \t\r]*(\{|$))~", RE2::Latin1);
    const std::size_t opener = textAt(text, {searched, kind}).rfind("\n---");
    const std::string_view document = text.substr(0, text.find("\n---", kind));
    std::size_t at = searched + (opener == npos ? 0 : opener);
    for (re2::StringPiece bracket; at < document.size();) {
        re2::StringPiece rest(document.data() + at, document.size() - at);
        if (!RE2::FindAndConsume(&rest, section, &bracket)) {
            break;
        }
        at = document.size() - rest.size();
        at = bracket.empty() ? addIndentedValues(document, at, Naming::ofSecretData(), spans)
                             : addBracketedValues(document, at - 1, Naming::ofSecretData(), spans);
    }
    return document.size();
}

} // namespace plandiff
