#include "core/hcl/constant.h"

#include "core/base/text.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>

namespace plandiff {
namespace {

using Expression = std::span<const HclToken>;
using LeafReader = std::string (*)(Expression);

constexpr std::size_t mostBrackets = 32; // each level reads all below it

bool keepsItsArguments(const HclToken& function) {
    return function.kind == HclToken::Kind::Name &&
           isOneOf(function.text, {"chomp", "coalesce", "concat", "jsonencode", "merge", "nonsensitive", "sensitive",
                                   "tolist", "tomap", "toset", "tostring", "trimspace", "try", "yamlencode"});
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

std::string jsonOf(Expression expression, LeafReader readLeaf);

std::string objectOf(const std::vector<Expression>& elements, LeafReader readLeaf) {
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
        object.next(key) += jsonOf(value, readLeaf);
    }
    object.close();
    return text;
}

/// What `a ? b : c` may give. Empty for any other expression.
std::vector<Expression> branchesOf(Expression expression) {
    const auto separates = [&](const HclToken& token) {
        return token.depth == expression.front().depth && isOneOf(token.text, {"?", ":"});
    };
    std::vector<Expression> branches;
    for (auto sign = std::ranges::find_if(expression, separates); sign != expression.end();) {
        const auto start = std::next(sign);
        sign = std::find_if(start, expression.end(), separates);
        if (sign == expression.end() || sign->text == ":") {
            branches.emplace_back(start, sign);
        }
    }
    return branches;
}

/// What a `for` expression goes through, which stands for its result. Empty for anything else in brackets.
Expression collectionOf(Expression inside) {
    const auto first = std::ranges::find_if(inside, [](const HclToken& token) { return token.text != "\n"; });
    if (first == inside.end() || first->text != "for") {
        return {};
    }
    const auto findWord = [&](auto from, std::string_view word) {
        return std::find_if(from, inside.end(),
                            [&](const HclToken& token) { return token.depth == first->depth && token.text == word; });
    };
    const Expression clause(findWord(first, "in"), findWord(findWord(first, "in"), ":"));
    return clause.subspan(clause.empty() ? 0 : 1);
}

std::string listOf(const std::vector<Expression>& elements, LeafReader readLeaf) {
    std::vector<std::string> texts(elements.size());
    std::ranges::transform(elements, texts.begin(), [&](Expression element) { return jsonOf(element, readLeaf); });
    return concat("[", join(texts, ","), "]");
}

std::string jsonOf(Expression expression, LeafReader readLeaf) {
    if (expression.empty() || expression.front().depth > mostBrackets) {
        return "null";
    }
    if (const std::vector<Expression> branches = branchesOf(expression); !branches.empty()) {
        return listOf(branches, readLeaf);
    }
    const Expression group = expression.subspan(keepsItsArguments(expression.front()) ? 1 : 0);
    const std::optional<Expression> inside = insideOf(group);
    if (!inside || !isOneOf(group.front().text, {"{", "[", "("})) {
        return readLeaf(expression);
    }
    if (const Expression collection = collectionOf(*inside); !collection.empty()) {
        return jsonOf(collection, readLeaf);
    }
    const std::vector<Expression> elements = elementsOf(*inside, group.front().depth + 1);
    if (group.front().text == "{") {
        return objectOf(elements, readLeaf);
    }
    return group.front().text == "(" && elements.size() == 1 ? jsonOf(elements.front(), readLeaf)
                                                             : listOf(elements, readLeaf);
}

std::string readConstant(Expression leaf) {
    if (leaf.size() == 1) {
        const std::string_view word = leaf.front().text;
        const bool isNumber = !word.starts_with('0') && std::ranges::all_of(word, isDigit);
        return isNumber || word == "true" ? std::string(word) : "null";
    }
    const std::optional<std::string> text = stringOf(leaf);
    return text ? json::stringText(*text) : "null";
}

std::string readReference(Expression leaf) {
    const bool isQuoted = leaf.size() > 2 && leaf[0].text == "\"" && leaf[1].text == "${";
    if (!isQuoted && !isOneOf(leaf.front().text, {"var", "local", "module", "each"})) {
        return "null";
    }
    std::string text;
    for (const HclToken& token : isQuoted ? leaf.subspan(1, leaf.size() - 2) : leaf) {
        text += token.text;
    }
    return json::stringText(isQuoted ? text : concat("${", text, "}"));
}

std::vector<HclToken> codeOf(Expression expression) {
    std::vector<HclToken> code;
    std::ranges::copy_if(expression, std::back_inserter(code), [](const HclToken& token) {
        return token.kind != HclToken::Kind::Space && token.kind != HclToken::Kind::Comment;
    });
    return code;
}

} // namespace

std::string constantText(std::span<const HclToken> expression) {
    return jsonOf(codeOf(expression), readConstant);
}

std::string referencesText(std::span<const HclToken> expression) {
    return jsonOf(codeOf(expression), readReference);
}

} // namespace plandiff
