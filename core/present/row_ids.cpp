#include "core/present/row_ids.h"

#include <unordered_set>

namespace plandiff {
namespace {

std::string idFrom(std::uint64_t hash) {
    // Short enough for the small-string buffer.
    std::string id(13, '0');
    for (char& digit : id) {
        digit = "0123456789abcdefghijklmnopqrstuv"[hash & 31U];
        hash >>= 5U;
    }
    return id;
}

std::string withoutDigits(std::string label) {
    std::erase_if(label, [](char c) { return isDigit(c) || c == ',' || c == 's'; }); // and so with no plural
    return label;
}

} // namespace

void adoptChildren(Row& parent, bool keepsIds) {
    std::unordered_set<std::uint64_t> taken;
    const std::uint64_t base = hashText(parent.id);
    for (Row& child : parent.children) {
        // A fold's label holds a count, which a reload may change.
        std::uint64_t hash =
            mixHash(base, child.kind == RowKind::Fold ? hashText(withoutDigits(child.label)) : hashText(child.label));
        if (parent.children.size() > 1 && !taken.insert(hash).second) {
            hash = mixHash(hash, static_cast<std::uint64_t>(&child - parent.children.data()));
        }
        if (!child.id.empty() && keepsIds) {
            continue;
        }
        child.id = idFrom(hash);
        child.group = parent.group;
        if (child.address.empty()) {
            child.address = parent.address;
        }
        adoptChildren(child, keepsIds);
    }
    if (parent.loadChildren) {
        parent.loadChildren = [load = std::move(parent.loadChildren), group = parent.group, id = parent.id,
                               address = parent.address] {
            Row owner{.group = group, .id = id, .address = address, .children = load()};
            adoptChildren(owner);
            return std::move(owner.children);
        };
    }
}

} // namespace plandiff
