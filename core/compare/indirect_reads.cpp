#include "core/compare/indirect_reads.h"

#include "core/base/text.h"
#include "core/compare/source_edits.h"
#include "core/compare/unseen_values.h"
#include "core/compare/whole_uses.h"
#include "core/fingerprint/edits.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

using AttributeNames = std::set<std::string_view>;

struct IndirectRead {
    AttributeNames attributes;        ///< that the references name themselves
    const Symbol* passedOn = nullptr; ///< the block, if some reference names no attribute
    std::optional<bool> isUsedWhole;  ///< known once an instance is met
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
                reads[target->address()].passedOn = target;
            } else {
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

/// The instances whose values are known beforehand, and no edit binds whole: those left alone, moved or updated.
std::vector<std::pair<std::string_view, PlanValue>> keptInstancesOf(const Plan& plan) {
    std::vector<std::pair<std::string_view, PlanValue>> instances;
    for (const StateResource& instance : untouchedInstances(plan)) {
        instances.emplace_back(instance.address(), instance.values());
    }
    for (const ResourceChange* entry : plannedChanges(plan)) {
        if (entry->change.action() == Action::NoOp || entry->change.action() == Action::Update) {
            instances.emplace_back(entry->address, entry->change.after());
        }
    }
    return instances;
}

void addValuesRead(std::string_view address, const PlanValue& values, const IndirectRead& read,
                   const AttributeNames& taken, Feeds& feeds) {
    for (const json::Value attribute : values.value()) {
        const std::string_view name = attribute.key();
        const bool isRead = read.attributes.contains(name) ||
                            (read.passedOn != nullptr && (read.isUsedWhole == true || taken.contains(name)));
        if (isRead && !values.member(name).holdsUnknown()) {
            feeds.emplace(concat(address, ".", name), canonicalOrNull(attribute));
        }
    }
}

} // namespace

Feeds indirectReadsOf(const Plan& plan) {
    const std::vector<const Symbol*> code = codeOfUnseenValues(plan);
    std::map<std::string, IndirectRead> reads = indirectReadsIn(code);
    if (reads.empty()) {
        return {};
    }
    Feeds feeds;
    for (const auto& [block, read] : reads) {
        feeds.try_emplace(block);
    }
    const AttributeNames taken = namesTakenIn(code);
    const std::unordered_set<const Symbol*> followed(code.begin(), code.end());
    for (const auto& [address, values] : keptInstancesOf(plan)) {
        const auto found = reads.find(blockAddressOf(address));
        if (found == reads.end()) {
            continue;
        }
        IndirectRead& read = found->second;
        if (read.passedOn != nullptr && !read.isUsedWhole) {
            const auto isTaken = [&](json::Value attribute) { return taken.contains(attribute.key()); };
            read.isUsedWhole =
                std::ranges::none_of(values.value(), isTaken) || isUsedWhole(*read.passedOn, values, followed);
        }
        addValuesRead(address, values, read, taken, feeds);
    }
    return feeds;
}

} // namespace plandiff
