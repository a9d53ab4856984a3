#include "core/present/row_digest.h"

#include "core/fingerprint/digest.h"
#include "core/json/canonical.h"
#include "core/present/value_site.h"

#include <fmt/format.h>

namespace plandiff {

namespace {

/// With its length, so that no two lists of pieces read the same.
void add(std::string& message, std::string_view piece) {
    message += fmt::format("{}:{}", piece.size(), piece);
}

void add(std::string& message, const PlanValue& value) {
    add(message, json::canonical(value.value()));
    add(message, json::canonical(value.unknownMask()));
    add(message, json::canonical(value.sensitiveMask()));
}

void add(std::string& message, const Row& row) {
    add(message, row.label);
    for (const Side side : bothSides) {
        add(message, row.cells[side].summary.text);
        add(message, row.reveal && !row.source ? row.reveal()[side].after.value_or("") : "");
        if (row.source && row.kind == RowKind::Attribute) {
            add(message, row.source->node.values[side].before);
            add(message, row.source->node.values[side].after);
        } else if (row.source && row.cells[side].destroys) {
            add(message, row.source->changes[side].before().member("id"));
        }
    }
    for (const Row& child : row.children) {
        if (child.kind != RowKind::Fold || !child.loadChildren) {
            add(message, child);
        }
    }
}

} // namespace

std::string digestOf(const Row& row, std::string_view key) {
    std::string message;
    add(message, row);
    return hmacSha256(key, message);
}

} // namespace plandiff
