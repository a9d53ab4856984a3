#include "core/review/row_digest.h"

#include "core/fingerprint/digest.h"
#include "core/json/canonical.h"
#include "core/review/row_source.h"

namespace plandiff {
namespace {

constexpr std::string_view digestPrefix = "2:";

/// With its length, so that no two lists of pieces read the same.
void addPiece(std::string& message, std::string_view piece) {
    message += concat(std::to_string(piece.size()), ":", piece);
}

void addPiece(std::string& message, const PlanValue& value) {
    for (const json::Value part : {value.value(), value.unknownMask(), value.sensitiveMask()}) {
        addPiece(message, json::canonical(part));
    }
}

void addChange(std::string& message, const Row& row, Side side) {
    const Cell& cell = row.cells[side];
    addPiece(message, cell.action ? nameOf(*cell.action) : "");
    if (cell.deed) {
        addPiece(message, cell.deed->movedFrom);
        addPiece(message, cell.deed->reason);
    }
    if (row.source && cell.action) {
        const Change& change = row.source->owner->changes[side];
        for (const std::string_view member : {"actions", "replace_paths", "importing"}) {
            addPiece(message, json::canonical(change.raw()[member]));
        }
        // No other row has the values of what is created, or says which object is destroyed.
        addPiece(message, row.source->phases[opposite(side)].isPresent() || cell.action != Action::Create
                              ? PlanValue()
                              : change.after());
        for (const std::string_view key : cell.destroys ? change.before().keys() : std::vector<std::string_view>()) {
            if (row.source->node.known.member(key).is(Role::Identifies)) {
                addPiece(message, change.before().member(key));
            }
        }
    }
}

void addValue(std::string& message, const Row& row) {
    const Row revealed = row.reveal && !row.source ? row.reveal() : Row();
    addPiece(message, row.source && !row.topic ? formatPath(row.source->node.path) : row.name);
    for (const Side side : bothSides) {
        if (row.source) {
            addPiece(message, row.source->node.values[side].before);
            addPiece(message, row.source->node.values[side].after);
        } else if (const Cell& cell = (row.reveal ? revealed : row).cells[side]; cell.hasValue()) {
            addPiece(message, cell.latest().text);
        }
    }
}

/// Sorted afterwards, so that neither ranking nor folding has a say.
void collectPieces(const Row& row, const std::string& owner, std::vector<std::string>& pieces) {
    if (row.isSame || row.fold == Fold::Unchanged) {
        return;
    }
    std::string own = owner;
    if (row.kind == RowKind::Subject) {
        addPiece(own, concat(std::to_string(static_cast<int>(row.topic.value_or(Topic::Other))), " ", row.name));
        std::string& piece = pieces.emplace_back(own);
        for (const Side side : bothSides) {
            addChange(piece, row, side);
        }
        for (const Note& note : row.notes) {
            if (note.say == Say::Deposed || note.say == Say::OnlyIn) {
                addPiece(piece, note.side ? nameOf(*note.side) : note.names.front());
            }
        }
    } else if (row.kind == RowKind::Attribute) {
        addValue(pieces.emplace_back(owner), row);
        return;
    }
    for (const Row& child : row.children) {
        collectPieces(child, own, pieces);
    }
}

} // namespace

std::string digestOf(const Row& row, std::string_view key) {
    std::vector<std::string> pieces;
    collectPieces(row, row.group == Group::Both ? "both" : "", pieces);
    std::ranges::sort(pieces);
    std::string message;
    for (const std::string& piece : pieces) {
        addPiece(message, piece);
    }
    return concat(digestPrefix, hmacSha256(key, message));
}

bool isFormerDigest(std::string_view digest) {
    return !digest.starts_with(digestPrefix);
}

} // namespace plandiff
