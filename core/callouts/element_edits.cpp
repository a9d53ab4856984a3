#include "core/callouts/element_edits.h"

#include "core/base/text.h"
#include "core/plan/alignment.h"
#include "core/plan/likeness.h"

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
    void add(const Transition& element, const Context& context, const Transition& whole,
             std::optional<std::string_view> mapKey) {
        const std::size_t self = edits.size();
        for (const bool created : {false, true}) {
            if (const PlanValue& own = created ? element.after : element.before; own.exists()) {
                edits.push_back({created, context.direct, own, created ? element.before : element.after, mapKey, m_path,
                                 created ? context.placeAfter : context.placeBefore, context.schema, whole, self,
                                 context.parent});
            }
        }
    }

    void visitObject(const Transition& values, Context context) {
        // Only a map gains or loses keys; the members of an object that appears come with it.
        const bool isResource = m_path.empty();
        context.direct = context.direct && values.before.isObject() && values.after.isObject();
        for (const std::string_view key : differingKeys(values.before, values.after)) {
            const Transition member = values.member(key);
            Context inner = context;
            if (!isResource && member.before.exists() != member.after.exists()) {
                inner.parent = edits.size();
                inner.direct = false;
                add(member, context, values, key);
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
            add(element, context, values, std::nullopt);
            m_path.emplace_back(pair.first ? *pair.first : *pair.second);
            visit(element, inner);
            m_path.pop_back();
        }
    }

    Path m_path;
};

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
    std::vector<PlanValue> owners(edit.path.size());
    for (std::optional<std::size_t> parent = edit.parent; parent; parent = edits[*parent].parent) {
        const ElementEdit& outer = edits[*parent];
        owners[outer.path.size()] = outer.partner.exists() ? outer.partner : outer.element;
    }
    return writtenCollections(block, edit.path, owners);
}

} // namespace plandiff
