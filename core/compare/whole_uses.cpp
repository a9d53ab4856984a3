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

/// Whether the steps after the name at `at`, such as `[each.key].arn`, come to an attribute of `object`.
bool takesAttribute(const Pieces& pieces, std::size_t at, json::Value object) {
    int depth = 0;
    for (std::size_t i = at + 1; i < pieces.size(); ++i) {
        const std::string& text = pieces[i]->text;
        if (pieces[i]->kind == HclToken::Kind::Sign && (text == "[" || (text == "]" && depth > 0))) {
            depth += text == "[" ? 1 : -1;
        } else if (depth == 0 && pieces[i - 1]->text == ".") {
            // `each.value` is the object itself, even where that has an attribute `value`.
            if (i == at + 2 && pieces[at]->text == "each" ? text == "key" : object[text].exists()) {
                return true;
            }
        } else if (depth == 0 && text != ".") {
            break;
        }
    }
    return false;
}

/// The `v` of `for k, v in a.b`, if the name at `at` is a part of that `a.b`.
std::string_view loopVariableOver(const Pieces& pieces, std::size_t at) {
    while (at >= 2 && pieces[at - 1]->text == ".") {
        at -= 2;
    }
    return at >= 2 && pieces[at - 1]->text == "in" ? std::string_view(pieces[at - 2]->text) : std::string_view();
}

/// Whether code that uses `holder` may keep the object whole. It does if it never names it, as a variable does not.
bool keepsWhole(const Pieces& pieces, const Symbol& holder, json::Value object) {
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
        if (takesAttribute(pieces, at, object)) {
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

bool isEncodedWhole(const Symbol& block, json::Value object, const std::unordered_set<const Symbol*>& code) {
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
                if (callsEncoder(pieces)) {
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
