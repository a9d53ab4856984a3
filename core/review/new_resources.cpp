#include "core/review/new_resources.h"

#include "core/base/unicode.h"
#include "core/review/branches.h"
#include "core/review/folding.h"
#include "core/review/naming.h"
#include "core/review/value_rows.h"
#include "core/review/value_text.h"

#include <mutex>
#include <set>

namespace plandiff {
namespace {

PlanValue valuesOf(const NewResource& resource) {
    return resource.source->node.values[resource.side].after;
}

/// Null if a key on the way is secret. The elements at `numbered` go by their indexes, and not by their names.
RowSourcePtr sourceAt(const NewResource& resource, const Path& path, const std::set<Path>& numbered = {}) {
    RowSourcePtr source = withOneValue(*resource.source, valuesOf(resource), resource.side);
    for (auto step = path.begin(); step != path.end() && source; ++step) {
        const Transition values = source->node.values.right.at(*step);
        const auto* key = std::get_if<std::string>(&*step);
        ValueDiff child{.step = key != nullptr ? ValueDiff::Step::Member : ValueDiff::Step::Element,
                        .path = withStep(source->node.path, *step),
                        .known = key != nullptr ? source->node.known.member(*key) : source->node.known,
                        .values = {values, values}};
        if (key != nullptr) {
            const std::vector<std::string_view> keys = source->node.values.right.after.keys();
            const auto own = std::ranges::lower_bound(keys, *key); // which outlives `path`
            child.key = own != keys.end() && *own == *key ? *own : "";
        } else {
            child.indexes = {std::get<std::size_t>(*step)};
        }
        source = enter(source, child);
        if (source && key == nullptr && numbered.contains(child.path)) {
            const auto renamed = std::make_shared<RowSource>(*source);
            renamed->name = concat(source->parent->name, "[", std::to_string(child.indexes.front()), "]");
            renamed->isNamedElement = false;
            source = renamed;
        }
    }
    return source;
}

bool repeatsOriginal(const RowSource& source, const PlanValue& resource) {
    return source.node.known.is(Role::Mirror) &&
           std::ranges::any_of(source.node.known.mirrored(), [&](std::string_view original) {
               const Transition values =
                   Transition{{}, resource.member(original)}.below(std::span(source.node.path).subspan(1));
               return sameValue(values.after, source.node.values.right.after);
           });
}

/// Adds nothing for what is left unset.
void addNewValue(const NewResource& resource, const RowSourcePtr& source, Rows& rows) {
    const PlanValue& value = source->node.values.right.after;
    const bool isAttribute = source->node.path.size() == 1;
    const ConfigValue written =
        isAttribute ? ConfigValue::arguments(resource.block).member(source->node.key) : ConfigValue();
    if (value.isEmpty() && !isWorthListing(*source) && (!written.raw().isSet() || written.isOpaque())) {
        return;
    }
    Row& row = rows.emplace_back(valueRow(source));
    if (value.isUnknown() && written.exists()) {
        if (std::vector<std::string> names = referencesIn(written.raw(), source->masker()); !names.empty()) {
            row.notes.push_back({Say::ComesFrom, std::move(names)});
        }
    } else if (value.isUnknown()) {
        row.placing.joins = isYetToBeGiven(value, source->node.known) || source->node.known.is(Role::Mirror)
                                ? Fold::Computed
                                : Fold::Undecided;
    } else if (repeatsOriginal(*source, valuesOf(resource))) {
        row.placing.joins = Fold::Repeated;
    } else if (value.value().kind() == json::Kind::False && isAttribute && resource.block.raw.exists() &&
               !written.exists()) {
        row.placing.joins = Fold::Defaults;
    }
}

Rows withProvisioners(const NewResource& resource, Rows rows) {
    if (resource.listsProvisioners) {
        std::ranges::move(provisionerRows(resource.source->owner->masked, resource.block, resource.side),
                          std::back_inserter(rows));
    }
    return rows;
}

/// Where the instances of a block have one value, and where each has its own.
class InstanceSplit {
public:
    explicit InstanceSplit(std::vector<NewResource> instances) : m_instances(std::move(instances)) {}

    Rows sharedRows() { return foldedWithin(withProvisioners(m_instances.front(), rowsAt(paths().shared, 0))); }
    Rows ownRows(std::size_t instance) { return foldedWithin(rowsAt(paths().own, instance)); }

private:
    struct Paths {
        std::vector<Path> shared;
        std::vector<Path> own;
        std::set<Path> numbered; ///< elements whose name in one instance would be false of another
    };

    const Paths& paths() {
        std::call_once(m_once, [this] {
            std::vector<PlanValue> values(m_instances.size());
            std::ranges::transform(m_instances, values.begin(), valuesOf);
            splitAt(values, {});
        });
        return m_paths;
    }

    /// The same keys or the same length in all, and no key that must be hidden.
    bool canSplit(const std::vector<PlanValue>& values, const Path& path) const {
        const PlanValue& first = values.front();
        const std::vector<std::string_view> keys = first.keys();
        const auto isLikeFirst = [&](const PlanValue& value) {
            return !value.isMarked() && value.value().kind() == first.value().kind() && value.keys() == keys &&
                   (!first.isArray() || value.value().size() == first.value().size());
        };
        const auto opens = [&](const NewResource& instance) {
            const RowSourcePtr source = sourceAt(instance, path);
            return source && mayOpen(*source) && std::ranges::all_of(keys, [&](std::string_view key) {
                       const PlanValue member = source->node.values.right.after.member(key);
                       return source->masker().showsKey(key, source->secrecy, &member);
                   });
        };
        const bool holdsBlocks = first.isObject() || (first.isArray() && first.element(0).isObject());
        return holdsBlocks && std::ranges::all_of(values, isLikeFirst) && std::ranges::all_of(m_instances, opens);
    }

    void splitAt(const std::vector<PlanValue>& values, const Path& path) {
        const PlanValue& first = values.front();
        const auto isFirst = [&](const PlanValue& value) { return sameValue(value, first) && sameMarks(value, first); };
        if (!path.empty() && std::ranges::all_of(values, isFirst)) {
            m_paths.shared.push_back(path);
            return;
        }
        if (!canSplit(values, path)) {
            m_paths.own.push_back(path);
            return;
        }
        if (!path.empty() && std::holds_alternative<std::size_t>(path.back())) {
            const std::string name = sourceAt(m_instances.front(), path, m_paths.numbered)->name;
            if (std::ranges::any_of(m_instances, [&](const NewResource& instance) {
                    return sourceAt(instance, path, m_paths.numbered)->name != name;
                })) {
                m_paths.numbered.insert(path);
            }
        }
        const std::vector<std::string_view> keys = first.keys();
        for (std::size_t i = 0; i < (first.isArray() ? first.value().size() : keys.size()); ++i) {
            const PathStep step = first.isArray() ? PathStep(i) : PathStep(std::string(keys[i]));
            std::vector<PlanValue> inner(values.size());
            std::ranges::transform(values, inner.begin(),
                                   [&](const PlanValue& value) { return Transition{{}, value}.at(step).after; });
            splitAt(inner, withStep(path, step));
        }
    }

    Rows rowsAt(const std::vector<Path>& paths, std::size_t index) const {
        const NewResource& instance = m_instances[index];
        Rows rows;
        for (const Path& path : paths) {
            const RowSourcePtr source = sourceAt(instance, path, m_paths.numbered);
            for (const RowSourcePtr& part : path.empty() ? sourcesInside(source) : RowSources{source}) {
                addNewValue(instance, part, rows);
            }
        }
        return rows;
    }

    std::vector<NewResource> m_instances;
    std::once_flag m_once;
    Paths m_paths;
};

} // namespace

Rows contentsOf(const NewResource& resource) {
    const RowSourcePtr whole = sourceAt(resource, {});
    Rows rows;
    const RowSources attributes = sourcesInside(whole);
    for (const RowSourcePtr& attribute : attributes) {
        addNewValue(resource, attribute, rows);
    }
    if (attributes.empty() && !valuesOf(resource).isEmpty()) {
        rows.push_back(valueRow(whole));
    }
    return foldedWithin(withProvisioners(resource, std::move(rows)));
}

Rows provisionerRows(const MaskedPlansPtr& masked, const ConfigResource& block, Side side) {
    Rows rows;
    for (const json::Value provisioner : block.raw["provisioners"]) {
        const PlanValue arguments(provisioner["expressions"]);
        const Detail detail{.key = "provisioner", .diff = rootOf({}, {.expressions = true, .path = {"provisioner"}})};
        auto source = std::make_shared<RowSource>(*withOneValue(*sourceOfDetail(masked, detail, {}), arguments, side));
        source->name += concat("[", inQuotes(provisioner["type"].text()), "]");
        std::ranges::transform(sourcesInside(source), std::back_inserter(rows), valueRow);
    }
    return rows;
}

Row foldOfNewInstances(std::vector<NewResource> instances, Rows subjects) {
    const auto split = std::make_shared<InstanceSplit>(std::move(instances));
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        subjects[i].loadChildren = [split, i] { return split->ownRows(i); };
    }
    const Row& first = subjects.front();
    Row row{.kind = RowKind::Fold,
            .fold = Fold::NewInstances,
            .name = withAnyKey(first.address),
            .notes = first.notes,
            .cells = first.cells,
            .isPlanned = true,
            .count = subjects.size(),
            .placing = first.placing};
    row.placing.likeness = 0;
    row.children.push_back(
        {.kind = RowKind::Fold, .fold = Fold::Shared, .loadChildren = [split] { return split->sharedRows(); }});
    std::ranges::move(subjects, std::back_inserter(row.children));
    return row;
}

} // namespace plandiff
