#include "core/callouts/element_edits.h"

#include "core/base/text.h"
#include "core/compare/alignment.h"
#include "core/compare/likeness.h"

#include <algorithm>

namespace plandiff {
namespace {

class EditFinder {
public:
    struct Context {
        SchemaType schema;
        std::uint64_t placeBefore = 0;
        std::uint64_t placeAfter = 0;
        bool direct = true;
        std::optional<std::size_t> parent;
    };

    void visit(const Transition& values, const Context& context) {
        if (values.after.isUnknown() || !values.changes()) {
            return;
        }
        if (values.before.isArray() || values.after.isArray()) {
            visitArray(values, context);
        } else if (values.before.isObject() || values.after.isObject()) {
            visitObject(values, context);
        }
    }

    ElementEdits edits;

private:
    void add(const Transition& element, const Context& context, std::size_t siblings,
             std::optional<std::string_view> mapKey) {
        const std::size_t self = edits.size();
        for (const bool created : {false, true}) {
            if (const PlanValue& own = created ? element.after : element.before; own.exists()) {
                edits.push_back({created, context.direct, own, created ? element.before : element.after, mapKey, m_path,
                                 created ? context.placeAfter : context.placeBefore, siblings, context.schema, self,
                                 context.parent});
            }
        }
    }

    void visitObject(const Transition& values, Context context) {
        // Only a map gains or loses keys; the members of an object that appears come with it.
        const bool isResource = m_path.empty();
        context.direct = context.direct && values.before.isObject() && values.after.isObject();
        for (const std::string_view key : keysOfAny({values.before, values.after})) {
            const Transition member = values.member(key);
            Context inner = context;
            if (!isResource && member.before.exists() != member.after.exists()) {
                inner.parent = edits.size();
                inner.direct = false;
                add(member, context, 0, key);
            }
            if (member.before.isContainer() || member.after.isContainer()) {
                inner.schema = context.schema.member(key);
                inner.placeBefore = mixHash(context.placeBefore, hashText(key));
                inner.placeAfter = mixHash(context.placeAfter, hashText(key));
                m_path.emplace_back(std::string(key));
                visit(member, inner);
                m_path.pop_back();
            }
        }
    }

    void visitArray(const Transition& values, const Context& context) {
        const auto placeWithin = [](std::uint64_t place, const PlanValue& element) {
            const std::optional<Identity> identity = identityOf(element);
            return identity ? mixHash(place, identity->hash()) : place;
        };
        const std::vector<PlanValue> before = values.before.elements();
        const std::vector<PlanValue> after = values.after.elements();
        for (const ElementPair& pair : align(before, after).pairs) {
            if (pair.equal) {
                continue;
            }
            const Transition element{pair.first ? before[*pair.first] : PlanValue(),
                                     pair.second ? after[*pair.second] : PlanValue()};
            const Context inner{context.schema.element(), placeWithin(context.placeBefore, element.before),
                                placeWithin(context.placeAfter, element.after),
                                context.direct && pair.first && pair.second, edits.size()};
            add(element, context, std::max(before.size(), after.size()), std::nullopt);
            m_path.emplace_back(pair.first ? *pair.first : *pair.second);
            visit(element, inner);
            m_path.pop_back();
        }
    }

    Path m_path;
};

bool mayBeNamed(const ConfigValue& element, const std::optional<Identity>& identity) {
    const ConfigValue name = identity ? element.member(identity->key) : ConfigValue();
    return !name.exists() || name.describes(PlanValue(identity->value));
}

} // namespace

ElementEdits elementEdits(const ResourceChange& entry, const Schema* schema) {
    EditFinder finder;
    if (entry.change.after().isObject()) {
        finder.visit(entry.change.values(), {.schema = schemaTypeOf(entry.raw, schema)});
    }
    return std::move(finder.edits);
}

std::vector<ConfigValue> writtenCollections(const ConfigResource& block, const ElementEdits& edits,
                                            const ElementEdit& edit) {
    std::vector<std::optional<Identity>> names(edit.path.size());
    for (std::optional<std::size_t> parent = edit.parent; parent; parent = edits[*parent].parent) {
        names[edits[*parent].path.size()] = identityOf(edits[*parent].element);
    }
    std::vector<ConfigValue> candidates{ConfigValue::arguments(block)};
    for (std::size_t depth = 0; depth < edit.path.size(); ++depth) {
        std::vector<ConfigValue> inner;
        for (const ConfigValue& candidate : candidates) {
            if (const auto* key = std::get_if<std::string>(&edit.path[depth])) {
                inner.push_back(candidate.member(*key));
            } else if (!candidate.isArray()) {
                inner.push_back(candidate);
            } else {
                for (const auto& [none, element] : candidate.children()) {
                    inner.push_back(mayBeNamed(element, names[depth]) ? element : ConfigValue());
                }
            }
        }
        std::erase_if(inner, [](const ConfigValue& written) { return !written.exists(); });
        candidates = std::move(inner);
    }
    return candidates;
}

std::vector<ConfigValue> writtenElements(const std::vector<ConfigValue>& collections, const PlanValue& element,
                                         std::optional<std::string_view> mapKey) {
    std::vector<ConfigValue> found;
    for (const ConfigValue& collection : collections) {
        if (collection.isOpaque()) {
            found.push_back(collection);
        }
        for (const auto& [key, written] : collection.children()) {
            if (key == mapKey.value_or("") && written.raw().isSet() && written.describes(element)) {
                found.push_back(written);
            }
        }
    }
    return found;
}

} // namespace plandiff
