#include "core/review/pieces.h"

#include "core/base/unicode.h"
#include "core/review/row_source.h"
#include "core/review/value_text.h"
#include "core/text/substitution.h"

#include <ranges>
#include <unordered_map>

namespace plandiff {
namespace {

ShownValue shownPiece(std::string_view piece) {
    return {.kind = ShownValue::Kind::String, .text = inQuotes(concat(piece, piece.ends_with('.') ? "…" : ""))};
}

Pieces piecesOfStrings(const Row& row, const FourValues& values) {
    const std::array<PlanValue, 4> all = allOf(values);
    const auto first = std::ranges::find_if(all, [](const PlanValue& value) { return value.value().isString(); });
    std::optional<std::string_view> ownPiece;
    std::array<std::string_view, 4> pieces;
    for (std::size_t i = 0; i < all.size() && first != all.end(); ++i) {
        if (!all[i].value().isSet() || sameValue(all[i], *first)) {
            continue;
        }
        const auto between = all[i].value().isString()
                                 ? substitutionBetween(first->value().text(), all[i].value().text())
                                 : std::nullopt;
        // The start of an address range says too little of an edit.
        if (!between || (ownPiece && ownPiece != between->left) ||
            (between->left.ends_with('.') && (values.left.changes() || values.right.changes()))) {
            return nullptr;
        }
        ownPiece = between->left;
        pieces[i] = between->right;
    }
    // What a plan adds or removes is an edit of all of it.
    const auto comesOrGoes = [&](Side side) {
        return values[side].changes() &&
               !(values[side].before.value().isString() && values[side].after.value().isString()) &&
               !values[side].after.isUnknown();
    };
    if (!ownPiece || (onEitherSide(comesOrGoes) && ownPiece != first->value().text())) {
        return nullptr;
    }
    auto cells = std::make_shared<PerSide<Cell>>();
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Side side = i < 2 ? Side::Left : Side::Right;
        const auto phase = i % 2 == 0 ? &Cell::before : &Cell::after;
        const std::string_view piece = pieces[i].empty() ? *ownPiece : pieces[i];
        (*cells)[side].changes = values[side].changes();
        if (row.cells[side].*phase && (i % 2 == 1 || values[side].changes() || !row.cells[side].after)) {
            (*cells)[side].*phase = all[i].value().isString() ? shownPiece(piece) : row.cells[side].*phase;
        }
    }
    return cells;
}

/// For a text with secrets in it: each line that differs shows the pieces, so they are not part of a secret.
bool linesShow(const Row& row, const PerSide<Cell>& pieces) {
    const auto shows = [&](const LinePair& pair) {
        const auto& [left, right] = pair.lines;
        const auto between =
            left && right ? substitutionBetween(left->content.text, right->content.text) : std::nullopt;
        return between && !onEitherSide([&](Side side) { return pieces[side].after != shownPiece((*between)[side]); });
    };
    return row.linesOf == LinesOf::Ends && !pieces.left.changes && !pieces.right.changes &&
           std::ranges::any_of(row.lines, &LinePair::changed) &&
           std::ranges::all_of(row.lines, [&](const LinePair& pair) { return !pair.changed || shows(pair); });
}

/// What the plan on that side leaves as it is, under a key that the other plan lacks.
const PlanValue* soleValueOn(Side side, const Row& member) {
    const ValueDiff& node = member.source->node;
    const Transition& other = node.values[opposite(side)];
    const bool isSole = node.step == ValueDiff::Step::Member && !member.sensitive && !other.before.exists() &&
                        !other.after.exists() && !node.values[side].changes();
    return isSole && node.values[side].after.exists() ? &node.values[side].after : nullptr;
}

} // namespace

Pieces piecesOf(const Row& row) {
    const ValueDiff& node = row.source->node;
    const Pieces pieces = node.kind == ValueDiff::Kind::Value && (!row.sensitive || !row.lines.empty())
                              ? piecesOfStrings(row, node.values)
                              : nullptr;
    return pieces && (!row.sensitive || linesShow(row, *pieces)) ? pieces : nullptr;
}

void addPiecesOfKeys(std::span<Row* const> members) {
    std::unordered_map<std::uint64_t, std::vector<Row*>> unpaired; // the right plan's by value, in reverse order
    for (Row* member : members | std::views::reverse) {
        if (const PlanValue* value = soleValueOn(Side::Right, *member)) {
            unpaired[value->hash()].push_back(member);
        }
    }
    for (Row* left : unpaired.empty() ? std::span<Row* const>() : members) {
        const PlanValue* value = soleValueOn(Side::Left, *left);
        const auto alike = value != nullptr ? unpaired.find(value->hash()) : unpaired.end();
        if (alike == unpaired.end() || alike->second.empty()) {
            continue;
        }
        // Keys are sorted, so those that differ in one piece mostly come in the same order.
        Row* right = alike->second.back();
        const auto between = substitutionBetween(left->name, right->name);
        if (between && sameValue(*value, right->source->node.values.right.after)) {
            alike->second.pop_back();
            left->placing.pieces = right->placing.pieces = std::make_shared<const PerSide<Cell>>(
                each(*between, [](std::string_view piece) { return Cell{.after = shownPiece(piece)}; }));
        }
    }
}

} // namespace plandiff
