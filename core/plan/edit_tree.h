// What one plan edits in a value: members by their keys, elements aligned, and documents in strings opened.
// `compare` walks two of these side by side, a level at a time, with `ElementSlots` and `openDocuments`.
#pragma once

#include "core/plan/alignment.h"
#include "core/plan/change.h"
#include "core/plan/element_order.h"
#include "core/text/embedded.h"

#include <functional>
#include <memory>

namespace plandiff {

using Documents = std::vector<std::shared_ptr<const json::Document>>;

/// A place whose `before` and `after` differ. It borrows the plan.
struct Edit {
    /// How a place is reached from its parent.
    enum class Step : std::uint8_t { Root, Member, Element, Inward /* into the document in a string */ };

    Step step = Step::Root;
    bool isReordered = false;  ///< an array whose remaining elements come in another order
    Layer layer = Layer::Json; ///< of the document that it lies in
    Nesting nesting;
    std::string_view key;
    /// An element goes by the index that it ends at, or else had. A document adds no step of its own.
    Path path;
    ElementPair indexes; ///< of an element: `first` before, and `second` after
    SchemaType schema;
    KnownPlace known;
    Transition values;
    /// None where the value is edited as a whole: a scalar, or a value that comes, goes or turns unknown.
    std::vector<Edit> children;
    Documents documents; ///< own the values below an Inward step

    bool isInDocument() const { return nesting.layers > 0; }
    Ordering ordering() const { return orderingAt(schema, known, nesting); }
    bool adds() const { return !values.before.exists(); }
    bool removes() const { return !values.after.exists(); }
};

struct EditOptions {
    SchemaType schema;
    KnownPlace known = KnownPlace::ofAnyValue();
    bool opensDocuments = true;
    /// Also go into a container that comes or goes whole, as the attributes of a create do.
    bool entersWholeValues = false;
};

/// The root has no children if nothing is edited.
Edit editTree(const Transition& values, const EditOptions& options = {});
/// Of a resource, whose type decides the schema and the place, and not `options`. `schema` may be null.
Edit editTree(const ResourceChange& entry, const Schema* schema, const EditOptions& options = {});

/// One tag on every resource is a common edit, which most searches can pass over.
bool editsOnlyTags(const ResourceChange& entry);

/// Calls `visit` with each edit that has no children, in reading order.
void forEachLeaf(const Edit& edit, const std::function<void(const Edit&)>& visit);

/// The elements of an array within one plan, each with what it was and what it becomes.
struct ElementSlots {
    explicit ElementSlots(const Transition& array, const KnownPlace& place = KnownPlace::ofAnyValue());

    Transition valuesAt(const ElementPair& pair) const;

    Transition whole;
    Alignment alignment;
    std::vector<PlanValue> latest; ///< for each of the alignment's pairs
};

struct OpenedDocuments {
    Layer layer = Layer::Json;
    Nesting nesting;
    Documents documents;
};

/// Replaces each string among `values` by the document that it holds. Nothing, and `values` are of no more use, unless
/// every string that is not empty holds a document of one kind.
std::optional<OpenedDocuments> openDocuments(std::span<PlanValue* const> values, Nesting nesting);

} // namespace plandiff
