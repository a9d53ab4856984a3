// Folds of whole resources, configuration edits and other findings.
#include "core/base/text.h"
#include "core/triage/patterns.h"

#include <algorithm>
#include <map>
#include <set>

namespace plandiff {
namespace {

using Kind = Fold::Kind;
using FindingList = std::vector<const Finding*>;

template <typename Holds>
FindingList openFindings(const Folding& folding, const Holds& holds) {
    FindingList found;
    for (const Finding& finding : folding.comparison.findings) {
        if (holds(finding) && !folding.isFolded(finding)) {
            found.push_back(&finding);
        }
    }
    return found;
}

/// The resource's own row shows each value that differs in this drift.
bool repeatsResource(const Finding& drift, const Finding* resource) {
    const Detail* shown = resource != nullptr && resource->isInBoth() ? resource->mainDetail() : nullptr;
    return shown != nullptr && drift.mainDetail() != nullptr &&
           std::ranges::all_of(drift.mainDetail()->diff.children, [&](const ValueDiff& drifted) {
               const auto same = std::ranges::find(shown->diff.children, drifted.key, &ValueDiff::key);
               const bool isNoise = !onEitherSide(
                   [&](Side side) { return !looksAlike(drifted.values[side].before, drifted.values[side].after); });
               return isNoise || (same != shown->diff.children.end() && !same->isConsequence);
           });
}

/// "module.a.module.b" for `module.a["x"].module.b.aws_vpc.this[0]`, and the block's own name after it if wanted.
std::string withoutKeys(std::string_view address, bool withBlock) {
    const Address parsed = parseAddress(address).value_or(Address());
    std::string text;
    for (const AddressStep& step : parsed.modules) {
        text += concat("module.", step.name, ".");
    }
    return withBlock ? concat(text, parsed.resource) : text;
}

/// The outermost module call that a configuration finding lies in, with a final dot; empty in the root module.
std::string_view outermostModule(std::string_view name) {
    constexpr std::string_view prefix = "module.";
    const std::size_t dot = name.starts_with(prefix) ? name.find('.', prefix.size()) : std::string_view::npos;
    return name.substr(0, dot + 1);
}

bool hasOnlyFoldedRows(Folding& folding, const Finding& finding) {
    return std::ranges::all_of(folding.leavesOf(finding), &Leaf::isFolded);
}

/// Of many new instances, those with a value of their own where most have the same: an open port among closed ones.
void keepOutliers(Folding& folding, FindingList& instances) {
    std::unordered_map<std::uint64_t, std::size_t> counts;
    std::unordered_map<std::uint64_t, std::size_t> mostAtPlace;
    const auto keyOf = [](const Leaf& leaf) {
        return mixHash(placeOf(leaf.node->path), leaf.values()[leaf.finding->onlySide()].after.hash());
    };
    for (const Finding* instance : instances) {
        for (const Leaf& leaf : folding.leavesOf(*instance)) {
            std::size_t& most = mostAtPlace[placeOf(leaf.node->path)];
            most = std::max(most, ++counts[keyOf(leaf)]);
            ++counts[placeOf(leaf.node->path)];
        }
    }
    const std::size_t half = instances.size() / 2;
    std::erase_if(instances, [&](const Finding* instance) {
        return std::ranges::any_of(folding.leavesOf(*instance), [&](const Leaf& leaf) {
            // A place that few instances have at all stands out too.
            const std::size_t most = mostAtPlace[placeOf(leaf.node->path)];
            return counts[keyOf(leaf)] < leastRepeats && (most > half || counts[placeOf(leaf.node->path)] < half);
        });
    });
}

} // namespace

void foldBookkeeping(Folding& folding) {
    std::unordered_map<std::string_view, const Finding*> resources;
    for (const Finding* resource :
         openFindings(folding, [](const Finding& finding) { return finding.topic == Topic::Resource; })) {
        resources.emplace(resource->name, resource);
    }
    const auto driftOf = [&](DriftKind kind) {
        return openFindings(
            folding, [&](const Finding& finding) { return finding.topic == Topic::Drift && finding.drift == kind; });
    };
    folding.fold({Kind::Bookkeeping},
                 openFindings(folding,
                              [&](const Finding& finding) {
                                  return finding.echo || finding.topic == Topic::Hint ||
                                         (finding.topic == Topic::Drift &&
                                          repeatsResource(finding, resources[finding.name]));
                              }),
                 1);
    folding.fold({Kind::Refreshed}, driftOf(DriftKind::FilledIn), 1);
    folding.fold({Kind::OwnDrift}, driftOf(DriftKind::OfAnotherState), 1);
}

void foldDoneWork(Folding& folding) {
    const Relation& relation = folding.comparison.relation;
    if (relation.kind == Relation::Kind::Applied && relation.earlier) {
        folding.fold(
            {.kind = Kind::Done, .side = *relation.earlier},
            openFindings(folding,
                         [&](const Finding& finding) { return finding.planned && isDone(finding, *relation.earlier); }),
            2);
    }
}

void foldMoves(Folding& folding) {
    for (const Side side : bothSides) {
        const auto onlyMoves = [&](const Finding& finding) {
            return finding.movesDifferently() && finding.present[side] &&
                   !finding.entries[side]->previousAddress().empty() && finding.details.empty() &&
                   finding.actions()[side] == Action::NoOp && !finding.changes[side].imports() &&
                   (!finding.present[opposite(side)] || !finding.entries[opposite(side)]->isPlanned());
        };
        folding.fold({.kind = Kind::Moves, .side = side}, openFindings(folding, onlyMoves), 2);
    }
}

void foldModuleEdits(Folding& folding) {
    std::set<std::string, std::less<>> planDifferently; // modules
    for (const Finding* resource : openFindings(
             folding, [](const Finding& finding) { return finding.topic == Topic::Resource && finding.planned; })) {
        planDifferently.emplace(outermostModule(withoutKeys(resource->name, false)));
    }
    // An edit to a block that acts may hide behind an unknown, and one to a provisioner shows nowhere else.
    std::set<std::string, std::less<>> acting;
    for (const ResourceChange* entry : folding.comparison.sameInBoth) {
        if (entry->change.after().holdsUnknown()) {
            acting.insert(withoutKeys(entry->address, true));
        }
    }
    std::map<std::string_view, FindingList> edits;
    for (const Finding* edit :
         openFindings(folding, [](const Finding& finding) { return finding.topic == Topic::Configuration; })) {
        const std::string_view module = outermostModule(edit->name);
        if (!module.empty() && !planDifferently.contains(module) && !acting.contains(edit->name) &&
            std::ranges::count(edit->details, "provisioners", &Detail::key) == 0) {
            edits[module].push_back(edit);
        }
    }
    for (const auto& [module, inside] : edits) {
        folding.fold({Kind::InsideModule, std::string(module.substr(0, module.size() - 1))}, inside, leastRepeats);
    }
}

void foldTwinSources(Folding& folding) {
    std::map<std::pair<std::string_view, std::uint64_t>, FindingList> twins;
    for (const Finding* source :
         openFindings(folding, [](const Finding& finding) { return finding.isDataSource && finding.isInBoth(); })) {
        // They differ in the same attributes, and in the first of them in the same way.
        std::optional<std::uint64_t> key;
        for (const Leaf& leaf : folding.leavesOf(*source)) {
            if (!leaf.isFolded) {
                key = mixHash(key.value_or(mixHash(leaf.values().left.after.hash(), leaf.values().right.after.hash())),
                              placeOf(leaf.node->path));
            }
        }
        if (key) {
            twins[{parseAddress(source->name).value_or(Address()).type, *key}].push_back(source);
        }
    }
    for (const auto& [key, sources] : twins) {
        folding.fold({Kind::TwinSources, std::string(key.first)}, FindingList(sources.begin() + 1, sources.end()), 1);
    }
}

void foldInstances(Folding& folding) {
    std::set<const Finding*> renamed;
    for (const auto& [to, resource] : folding.triage.renamed) {
        renamed.insert({to, resource.from});
    }
    std::map<std::tuple<std::string, Action, Action, bool, bool, std::string_view>, FindingList> alike;
    for (const Finding* resource : openFindings(folding, [&](const Finding& finding) {
             return finding.topic == Topic::Resource && !renamed.contains(&finding);
         })) {
        const auto [left, right] = resource->actions();
        // Those with no other news than a repeated edit stand under that edit.
        const bool staysApart = !resource->isInBoth() || resource->soleDestroyer() ||
                                (left != right && (left == Action::Create || right == Action::Create));
        const bool isNew = !resource->isInBoth() && !resource->entry().change.alters();
        if (staysApart && !resource->movesDifferently() && !resource->entry().change.imports() &&
            (isNew || hasOnlyFoldedRows(folding, *resource))) {
            alike[{withoutKeys(resource->name, true), left, right, resource->present.left, resource->present.right,
                   resource->entry().actionReason()}]
                .push_back(resource);
        }
    }
    for (auto& [key, instances] : alike) {
        if (instances.size() >= leastInstances && !instances.front()->isInBoth()) {
            keepOutliers(folding, instances);
        }
        folding.fold({Kind::Instances, std::get<0>(key)}, instances, leastInstances);
    }
}

} // namespace plandiff
