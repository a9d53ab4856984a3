#include "core/compare/whole_uses.h"

#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

using Pieces = std::vector<const SourceLine::Piece*>;

/// Without spaces.
Pieces piecesOfCode(const Symbol& symbol) {
    Pieces pieces;
    for (const SourceItem* item : symbol.sources) {
        for (const SourceLine& line : item->lines) {
            for (const SourceLine::Piece& piece : line.pieces) {
                if (piece.kind != HclToken::Kind::Space && piece.kind != HclToken::Kind::Newline) {
                    pieces.push_back(&piece);
                }
            }
        }
    }
    return pieces;
}

bool callsEncoder(const Pieces& pieces) {
    return std::ranges::adjacent_find(pieces, [](const SourceLine::Piece* name, const SourceLine::Piece* next) {
               return name->kind == HclToken::Kind::Name &&
                      (name->text == "provider"
                           ? next->text.starts_with(':')
                           : next->text == "(" &&
                                 isOneOf(name->text, {"jsonencode", "yamlencode", "templatefile", "templatestring"}));
           }) != pieces.end();
}

/// Where the `a.b.c` starts that has the name at `at`.
std::size_t startOfReference(const Pieces& pieces, std::size_t at) {
    while (at >= 2 && pieces[at - 1]->text == ".") {
        at -= 2;
    }
    return at;
}

/// The position of the bracket that closes the one at `open`, or the last.
std::size_t endOfBrackets(const Pieces& pieces, std::size_t open) {
    int depth = 0;
    for (std::size_t i = open; i < pieces.size(); ++i) {
        if (pieces[i]->kind == HclToken::Kind::Sign) {
            depth += isOneOf(pieces[i]->text, {"(", "["}) ? 1 : (isOneOf(pieces[i]->text, {")", "]"}) ? -1 : 0);
        }
        if (depth == 0) {
            return i;
        }
    }
    return pieces.size() - 1;
}

/// Whether the steps after the piece at `at`, such as `[each.key].arn`, come to an attribute of `object`.
bool stepsToAttribute(const Pieces& pieces, std::size_t at, const PlanValue& object) {
    for (std::size_t i = at + 1; i + 1 < pieces.size() && isOneOf(pieces[i]->text, {".", "["}); ++i) {
        if (pieces[i]->text == "[") {
            i = endOfBrackets(pieces, i);
            continue;
        }
        const std::string& name = pieces[++i]->text;
        // `each.value` is the object itself, even where that has an attribute `value`.
        if (i == at + 2 && pieces[at]->text == "each" ? name == "key" : object.member(name).exists()) {
            return true;
        }
    }
    return false;
}

/// Of the name at `at`: `a.b[0].id`, `one(a.b).id`, `lookup(a.b, "id")` and `length(a.b)` each take only a part.
bool takesAPart(const Pieces& pieces, std::size_t at, const PlanValue& object) {
    const std::size_t start = startOfReference(pieces, at);
    const bool isFirstArgument = start >= 2 && pieces[start - 1]->text == "(";
    return stepsToAttribute(pieces, at, object) ||
           (isFirstArgument && (isOneOf(pieces[start - 2]->text, {"lookup", "length", "keys", "can"}) ||
                                stepsToAttribute(pieces, endOfBrackets(pieces, start - 1), object)));
}

/// The `v` of `for k, v in a.b`, if the name at `at` is a part of that `a.b`.
std::string_view loopVariableOver(const Pieces& pieces, std::size_t at) {
    const std::size_t start = startOfReference(pieces, at);
    return start >= 2 && pieces[start - 1]->text == "in" ? std::string_view(pieces[start - 2]->text)
                                                         : std::string_view();
}

/// Whether code that uses `holder` may keep the object whole. It does if it never names it, as a variable does not.
bool keepsWhole(const Pieces& pieces, const Symbol& holder, const PlanValue& object) {
    std::set<std::string_view> names{
        holder.kind == Symbol::Kind::Repetition ? "each" : holder.name.substr(holder.name.rfind('.') + 1)};
    bool isNamed = false;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        const bool isArgumentName = at == 0 && pieces.size() > 1 && pieces[1]->text == "=";
        if (pieces[at]->kind != HclToken::Kind::Name || isArgumentName || !names.contains(pieces[at]->text) ||
            (at + 1 < pieces.size() && pieces[at + 1]->text == "in")) {
            continue;
        }
        isNamed = true;
        if (takesAPart(pieces, at, object)) {
            continue;
        }
        const std::string_view variable = loopVariableOver(pieces, at);
        if (variable.empty()) {
            return true;
        }
        names.insert(variable);
    }
    return !isNamed;
}

} // namespace

bool isUsedWhole(const Symbol& block, const PlanValue& object, const std::unordered_set<const Symbol*>& code) {
    std::unordered_set<const Symbol*> reached;
    for (std::vector holders{&block}; !holders.empty();) {
        const Symbol& holder = *holders.back();
        holders.pop_back();
        for (const Symbol* user : holder.users) {
            if (!code.contains(user) || reached.contains(user)) {
                continue;
            }
            const Pieces pieces = user->kind == Symbol::Kind::Variable ? Pieces() : piecesOfCode(*user);
            if (keepsWhole(pieces, holder, object)) {
                const auto isCode = [&](const Symbol* next) { return code.contains(next); };
                const bool isLast = user->kind != Symbol::Kind::Repetition && std::ranges::none_of(user->users, isCode);
                if (isLast || callsEncoder(pieces)) {
                    return true;
                }
                reached.insert(user);
                holders.push_back(user);
            }
        }
    }
    return false;
}

} // namespace plandiff
