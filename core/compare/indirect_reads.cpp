#include "core/compare/indirect_reads.h"

#include "core/base/text.h"
#include "core/compare/source_edits.h"
#include "core/compare/unseen_values.h"
#include "core/fingerprint/edits.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

using AttributeNames = std::set<std::string_view>;

struct IndirectRead {
    AttributeNames attributes; ///< that the references name themselves
    bool passesObjectOn = false;
};

/// By the address of the block that is read.
std::map<std::string, IndirectRead> indirectReadsIn(const std::vector<const Symbol*>& code) {
    std::map<std::string, IndirectRead> reads;
    for (const Symbol* user : code) {
        for (const auto& [target, key, path] : user->inputs) {
            if (target->kind != Symbol::Kind::Resource) {
                continue;
            }
            if (const std::string* attribute = firstKeyOf(path); attribute == nullptr) {
                reads[target->address()].passesObjectOn = true;
            } else if (key.empty() && target->repetition() != nullptr) {
                reads[target->address()].attributes.insert(*attribute);
            }
        }
    }
    return reads;
}

/// What the code may take from an object: `c`, for `each.value.c` and for `lookup(b, "c")`.
AttributeNames namesTakenIn(const std::vector<const Symbol*>& code) {
    AttributeNames names;
    for (const Symbol* symbol : code) {
        for (const SourceItem* item : symbol->sources) {
            for (const SourceLine& line : item->lines) {
                std::string_view previous;
                for (const auto& [kind, text] : line.pieces) {
                    if (kind == HclToken::Kind::Text || (kind == HclToken::Kind::Name && previous == ".")) {
                        names.insert(text);
                    }
                    previous = text;
                }
            }
        }
    }
    return names;
}

void addValuesRead(const StateResource& instance, const IndirectRead& read, const AttributeNames& taken, Feeds& feeds) {
    const auto isTaken = [&](json::Value attribute) { return taken.contains(attribute.key()); };
    // As by `jsonencode`.
    const bool isUsedWhole = std::ranges::none_of(instance.values(), isTaken);
    for (const json::Value attribute : instance.values()) {
        if (read.attributes.contains(attribute.key()) || (read.passesObjectOn && (isUsedWhole || isTaken(attribute)))) {
            feeds.emplace(concat(instance.address(), ".", attribute.key()), canonicalOrNull(attribute));
        }
    }
}

} // namespace

Feeds indirectReadsOf(const Plan& plan) {
    const std::vector<const Symbol*> code = codeOfUnseenValues(plan);
    const std::map<std::string, IndirectRead> reads = indirectReadsIn(code);
    if (reads.empty()) {
        return {};
    }
    Feeds feeds;
    for (const auto& [block, read] : reads) {
        feeds.try_emplace(block);
    }
    const AttributeNames taken = namesTakenIn(code);
    forEachStateResource(plan.priorValues()["root_module"], [&](json::Value raw) {
        const StateResource instance{raw};
        const auto read = reads.find(blockAddressOf(instance.address()));
        if (read != reads.end() &&
            std::ranges::none_of(plan.changes().at(instance.address()), &ResourceChange::isPlanned)) {
            addValuesRead(instance, read->second, taken, feeds);
        }
    });
    return feeds;
}

} // namespace plandiff
