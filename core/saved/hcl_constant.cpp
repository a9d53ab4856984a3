#include "core/saved/hcl_constant.h"

#include "core/base/text.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"
#include "core/saved/packed_value.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>

namespace plandiff {
namespace {

using Expression = std::span<const HclToken>;

constexpr std::size_t mostBrackets = 32; // each level reads all below it

bool keepsItsArguments(const HclToken& function) {
    return function.kind == HclToken::Kind::Name &&
           isOneOf(function.text, {"chomp", "concat", "jsonencode", "merge", "nonsensitive", "sensitive", "tolist",
                                   "tomap", "toset", "tostring", "trimspace", "yamlencode"});
}

/// What stands between the first token and the last, if those are one pair of brackets or quotes.
std::optional<Expression> insideOf(Expression group) {
    if (group.size() < 2 || group.front().kind != HclToken::Kind::Sign || group.back().depth != group.front().depth) {
        return std::nullopt;
    }
    const Expression inside = group.subspan(1, group.size() - 2);
    const bool isOne =
        std::ranges::none_of(inside, [&](const HclToken& token) { return token.depth <= group[0].depth; });
    return isOne ? std::optional(inside) : std::nullopt;
}

std::optional<std::string> stringOf(Expression literal) {
    const std::optional<Expression> inside = insideOf(literal);
    if (!inside || (literal.front().text != "\"" && !literal.front().text.starts_with("<<"))) {
        return std::nullopt;
    }
    std::string text;
    for (const HclToken& token : *inside) {
        if (token.kind == HclToken::Kind::Sign) {
            return std::nullopt;
        }
        text += token.text;
    }
    text = replaced(replaced(text, "$${", "${"), "%%{", "%{");
    if (literal.front().text != "\"") {
        return text.erase(0, text.find('\n') + 1);
    }
    const auto unescaped = json::parseEmbedded(concat("[\"", text, "\"]")); // HCL's escapes are JSON's, and \U
    return unescaped ? std::string(unescaped->root().at(0).text()) : text;
}

std::vector<Expression> elementsOf(Expression inside, std::size_t depth) {
    const auto separates = [&](const HclToken& token) {
        return token.depth == depth && isOneOf(token.text, {",", "\n"});
    };
    std::vector<Expression> elements;
    for (auto start = std::ranges::find_if_not(inside, separates); start != inside.end();) {
        const auto end = std::find_if(start, inside.end(), separates);
        elements.emplace_back(start, end);
        start = std::find_if_not(end, inside.end(), separates);
    }
    return elements;
}

std::string jsonOf(Expression expression);

std::string objectOf(const std::vector<Expression>& elements) {
    std::map<std::string, Expression> members;
    for (const Expression element : elements) {
        const auto sign = std::ranges::find_if(element, [&](const HclToken& token) {
            return token.depth == element.front().depth && isOneOf(token.text, {"=", ":"});
        });
        const Expression key(element.begin(), sign);
        if (sign != element.end()) {
            members[key.size() == 1 ? std::string(key.front().text) : stringOf(key).value_or("")] = {std::next(sign),
                                                                                                     element.end()};
        }
    }
    std::string text;
    json::ContainerText object(text, json::Kind::Object);
    for (const auto& [key, value] : members) {
        object.next(key) += jsonOf(value);
    }
    object.close();
    return text;
}

std::string jsonOf(Expression expression) {
    if (expression.size() == 1) {
        const std::string_view word = expression.front().text;
        const bool isNumber = !word.starts_with('0') && std::ranges::all_of(word, isDigit);
        return isNumber || word == "true" ? std::string(word) : "null";
    }
    if (const std::optional<std::string> text = stringOf(expression)) {
        return jsonString(*text);
    }
    const Expression group = expression.subspan(!expression.empty() && keepsItsArguments(expression.front()) ? 1 : 0);
    const std::optional<Expression> inside = insideOf(group);
    if (!inside || !isOneOf(group.front().text, {"{", "[", "("}) || group.front().depth > mostBrackets) {
        return "null";
    }
    const std::vector<Expression> elements = elementsOf(*inside, group.front().depth + 1);
    if (group.front().text == "{") {
        return objectOf(elements);
    }
    std::vector<std::string> texts(elements.size());
    std::ranges::transform(elements, texts.begin(), jsonOf);
    return group.front().text == "(" && texts.size() == 1 ? texts.front() : concat("[", join(texts, ","), "]");
}

} // namespace

std::string constantText(std::span<const HclToken> expression) {
    std::vector<HclToken> code;
    std::ranges::copy_if(expression, std::back_inserter(code), [](const HclToken& token) {
        return token.kind != HclToken::Kind::Space && token.kind != HclToken::Kind::Comment;
    });
    return jsonOf(code);
}

} // namespace plandiff
