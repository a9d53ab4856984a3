#include "core/plan/edit_tree.h"

#include <algorithm>
#include <array>
#include <map>

namespace plandiff {
namespace {

class EditTreeBuilder {
public:
    explicit EditTreeBuilder(const EditOptions& options) : m_options(options) {}

    void fill(Edit& edit) const {
        if (!edit.values.changes()) {
            return;
        }
        if (enters(edit.values, &PlanValue::isObject)) {
            addMembers(edit, differingKeys(edit.values.before, edit.values.after));
        } else if (enters(edit.values, &PlanValue::isArray)) {
            addElements(edit);
        } else if (m_options.opensDocuments) {
            addDocument(edit);
        }
    }

    void fill(Edit& root, const ResourceChange& entry) const {
        if (entry.change.alters() && root.values.before.isObject() && root.values.after.isObject()) {
            addMembers(root, entry.editedAttributes());
        } else {
            fill(root);
        }
    }

private:
    bool enters(const Transition& values, bool (PlanValue::*isContainer)() const) const {
        const auto fits = [&](const PlanValue& value) {
            return (value.*isContainer)() ||
                   (m_options.entersWholeValues && !value.value().isSet() && !value.isUnknown());
        };
        return fits(values.before) && fits(values.after);
    }

    static Edit& addChild(Edit& parent, Edit::Step step, const Transition& values) {
        return parent.children.emplace_back(Edit{.step = step,
                                                 .layer = parent.layer,
                                                 .nesting = parent.nesting,
                                                 .path = parent.path,
                                                 .known = parent.known,
                                                 .values = values});
    }

    void addMembers(Edit& edit, const std::vector<std::string_view>& keys) const {
        edit.children.reserve(keys.size());
        for (const std::string_view key : keys) {
            Edit& member = addChild(edit, Edit::Step::Member, edit.values.member(key));
            member.key = key;
            member.path.emplace_back(std::string(key));
            member.schema = edit.schema.member(key);
            member.known = edit.known.member(key);
            fill(member);
        }
    }

    void addElements(Edit& edit) const {
        const ElementSlots slots(edit.values, edit.known);
        edit.isReordered = areElementsMoved(edit.values, slots.alignment.pairs, edit.ordering()) == Moved::Yes;
        for (const ElementPair& pair : slots.alignment.pairs) {
            if (pair.equal) {
                continue;
            }
            Edit& element = addChild(edit, Edit::Step::Element, slots.valuesAt(pair));
            element.indexes = pair;
            element.path.emplace_back(pair.second ? *pair.second : *pair.first);
            element.schema = edit.schema.element();
            fill(element);
        }
    }

    void addDocument(Edit& edit) const {
        Transition inside = edit.values;
        const bool bothAreText = inside.before.value().isString() && inside.after.value().isString();
        std::optional<OpenedDocuments> opened =
            bothAreText || m_options.entersWholeValues
                ? openDocuments(std::array{&inside.before, &inside.after}, edit.nesting)
                : std::nullopt;
        // Equal documents leave the string itself as the edit: it is only laid out anew.
        if (opened && inside.changes()) {
            Edit& document = addChild(edit, Edit::Step::Inward, inside);
            document.layer = opened->layer;
            document.nesting = opened->nesting;
            document.documents = std::move(opened->documents);
            fill(document);
        }
    }

    const EditOptions& m_options;
};

} // namespace

Edit editTree(const Transition& values, const EditOptions& options) {
    Edit root{.schema = options.schema, .known = options.known, .values = values};
    EditTreeBuilder(options).fill(root);
    return root;
}

Edit editTree(const ResourceChange& entry, const Schema* schema, const EditOptions& options) {
    Edit root{.schema = schemaTypeOf(entry.raw, schema),
              .known = KnownPlace::ofResource(entry.type()),
              .values = entry.change.values()};
    EditTreeBuilder(options).fill(root, entry);
    return root;
}

bool editsOnlyTags(const ResourceChange& entry) {
    if (entry.change.action() != Action::Update) {
        return false;
    }
    const KnownPlace known = KnownPlace::ofResource(entry.type());
    return std::ranges::all_of(entry.editedAttributes(),
                               [&](std::string_view key) { return known.member(key).is(Role::Labels); });
}

void forEachLeaf(const Edit& edit, const std::function<void(const Edit&)>& visit) {
    if (edit.children.empty() && edit.values.changes()) {
        visit(edit);
    }
    for (const Edit& child : edit.children) {
        forEachLeaf(child, visit);
    }
}

ElementSlots::ElementSlots(const Transition& array, const KnownPlace& place) : whole(array) {
    const std::vector<PlanValue> before = array.before.elements();
    const std::vector<PlanValue> after = array.after.elements();
    if (array.changes()) {
        alignment = align(before, after, place);
    } else {
        for (std::size_t i = 0; i < after.size(); ++i) {
            alignment.pairs.push_back({i, i, true});
        }
    }
    for (const ElementPair& pair : alignment.pairs) {
        latest.push_back(pair.second ? after[*pair.second] : before[*pair.first]);
    }
}

Transition ElementSlots::valuesAt(const ElementPair& pair) const {
    constexpr std::size_t noIndex = SIZE_MAX;
    return {whole.before.element(pair.first.value_or(noIndex)), whole.after.element(pair.second.value_or(noIndex))};
}

std::optional<OpenedDocuments> openDocuments(std::span<PlanValue* const> values, Nesting nesting) {
    OpenedDocuments opened{.nesting = nesting};
    std::map<std::string_view, Embedded> known;
    for (PlanValue* value : values) {
        const std::string_view text = value->value().text();
        if (text.empty()) {
            continue;
        }
        const auto [entry, isNew] = known.try_emplace(text);
        Embedded& embedded = entry->second;
        if (isNew && value->value().isString()) {
            embedded = takeAnyApart(text, nesting);
        }
        if (!embedded.document || (!opened.documents.empty() && embedded.layer != opened.layer)) {
            return std::nullopt;
        }
        *value = PlanValue(embedded.root());
        opened.layer = embedded.layer;
        opened.nesting = {std::max(opened.nesting.layers, embedded.nesting.layers),
                          std::max(opened.nesting.growth, embedded.nesting.growth)};
        opened.documents.push_back(embedded.document);
    }
    return opened.documents.empty() ? std::nullopt : std::optional(std::move(opened));
}

} // namespace plandiff
