#include "core/review/cause_rows.h"

#include "core/base/unicode.h"
#include "core/compare/source_edits.h"
#include "core/review/naming.h"
#include "core/review/reason.h"
#include "core/review/targets.h"
#include "core/review/value_text.h"

#include <map>
#include <set>

namespace plandiff {
namespace {

// "Why" is read first, so a default report keeps it to about a screen.
constexpr std::size_t mostChains = 3;
constexpr std::size_t mostSteps = 5;
constexpr std::size_t mostVariables = 10;

std::string locationText(const SourceLocation& location) {
    return location.file.empty() ? "" : concat(printable(location.file), ":", std::to_string(location.line));
}

std::vector<Place> placesOfNames(std::vector<std::string> names) {
    std::ranges::transform(names, names.begin(), printable);
    std::ranges::stable_sort(names, isNaturallyLess);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names.empty() ? std::vector<Place>() : placesOf({names.begin(), names.end()});
}

template <typename Statement>
Row statementRow(Statement statement, std::string name) {
    return {.kind = RowKind::Statement,
            .name = std::move(name),
            .reason = std::make_shared<const Reason>(Reason{std::move(statement)})};
}

/// The roots that one row tells of.
struct RootGroup {
    std::vector<const RootCause*> roots;
    std::vector<const Chain*> chains;   ///< of several steps
    std::vector<std::string> destroyed; ///< by the chains of one step

    bool destroys() const { return !chains.empty() || !destroyed.empty(); }
};

class CauseRows {
public:
    CauseRows(const MaskedPlansPtr& masked, const Comparison& comparison, const Causes& causes, Rows& review)
        : m_masked(masked), m_comparison(comparison), m_causes(causes), m_targets(review) {
        for (Row& group : review) {
            for (Row& row : group.children) {
                if (row.topic == Topic::Variable) {
                    m_variables.emplace(row.name, &row);
                }
            }
        }
    }

    Rows rows() {
        Rows rows;
        std::size_t variables = 0;
        RootGroup moreVariables;
        for (RootGroup& group : groups()) {
            if (group.roots.front()->kind == CauseKind::Variable && group.chains.empty() &&
                ++variables > mostVariables) {
                moreVariables.roots.push_back(group.roots.front());
                std::ranges::move(group.destroyed, std::back_inserter(moreVariables.destroyed));
                continue;
            }
            rows.push_back(rowOf(group));
            // One plan has the same question only of what it destroys or puts off.
            const RootCause& first = *group.roots.front();
            const bool saysNothing =
                first.basis == CauseBasis::HiddenCode && first.suspects.empty() && group.chains.empty();
            rows.back().onRequest = m_masked->isOfOnePlan && (!group.destroys() || saysNothing);
        }
        if (!moreVariables.roots.empty()) {
            rows.emplace_back(rowOf(moreVariables)).onRequest = m_masked->isOfOnePlan && !moreVariables.destroys();
        }
        return rows;
    }

private:
    /// A variable, a provider, and an edit that starts one of the first chains each have a row. The other roots share
    /// one for each basis. What destroys comes first.
    std::vector<RootGroup> groups() const {
        const std::vector<RootCause>& roots = m_causes.roots;
        std::set<std::size_t> startChains;
        for (const Chain& chain : m_causes.chains) {
            if (chain.steps.size() > 1 && startChains.size() < mostChains) {
                startChains.insert(rootOf(chain));
            }
        }
        std::map<std::tuple<CauseKind, CauseBasis, std::size_t>, RootGroup> groups;
        std::vector<RootGroup*> groupOfRoot;
        for (std::size_t i = 0; i < roots.size(); ++i) {
            const RootCause& root = roots[i];
            const bool standsAlone = root.kind == CauseKind::Variable || root.kind == CauseKind::Provider ||
                                     root.basis == CauseBasis::ModuleVersion || startChains.contains(i);
            groupOfRoot.push_back(&groups[{root.kind, root.basis, standsAlone ? i : roots.size()}]);
            groupOfRoot.back()->roots.push_back(&root);
        }
        for (const Chain& chain : m_causes.chains) {
            if (chain.steps.size() > 1) {
                groupOfRoot[rootOf(chain)]->chains.push_back(&chain);
            } else if (chain.side == Side::Right && chain.steps.front().entry->change.destroys()) {
                for (const std::size_t root : chain.roots) {
                    groupOfRoot[root]->destroyed.emplace_back(chain.steps.front().entry->address);
                }
            }
        }
        std::vector<RootGroup> ranked;
        ranked.reserve(groups.size());
        for (auto& [key, group] : groups) {
            ranked.push_back(std::move(group));
        }
        std::ranges::stable_partition(ranked, &RootGroup::destroys);
        return ranked;
    }

    /// A chain is told once, under the root that says the most.
    std::size_t rootOf(const Chain& chain) const {
        return *std::ranges::min_element(chain.roots, {}, [&](std::size_t root) { return m_causes.roots[root].kind; });
    }

    /// One plan's row tells only of what is destroyed, and so names only what may have led to that.
    std::vector<std::string> suspectsOf(const RootGroup& group) const {
        const RootCause& root = *group.roots.front();
        if (!m_masked->isOfOnePlan || !group.destroys()) {
            return root.suspects;
        }
        std::set<std::string_view> starts(group.destroyed.begin(), group.destroyed.end());
        std::ranges::for_each(group.chains,
                              [&](const Chain* chain) { starts.insert(chain->steps.front().entry->address); });
        std::set<std::string_view> own;
        for (const auto& [resource, suspects] : root.suspectsByResource) {
            if (starts.contains(resource)) {
                own.insert(suspects.begin(), suspects.end());
            }
        }
        std::vector<std::string> suspects = root.suspects;
        std::erase_if(suspects, [&](const std::string& suspect) { return !own.empty() && !own.contains(suspect); });
        return suspects;
    }

    Row rowOf(const RootGroup& group) {
        const RootCause& first = *group.roots.front();
        RootStatement statement{.kind = first.kind,
                                .basis = first.basis,
                                .someHaveNoSuspect = first.someHaveNoSuspect,
                                .applied = m_comparison.relation.earlier,
                                .isOfOnePlan = m_masked->isOfOnePlan,
                                .isOfSavedPlans = m_masked->plans.right->saved() != nullptr &&
                                                  m_masked->plans.left->saved() != nullptr,
                                .namesItsPlaces = true};
        std::ranges::transform(suspectsOf(group), std::back_inserter(statement.suspects), printable);
        std::set<const Finding*> findings;
        std::set<std::string_view> subjects;
        for (const RootCause* root : group.roots) {
            statement.roots.push_back({printable(root->subject), printable(root->argument),
                                       locationText(root->location), each(root->versions, printable)});
            findings.insert(root->findings.begin(), root->findings.end());
            subjects.insert(root->subject);
        }
        statement.resources = static_cast<std::size_t>(std::ranges::count(findings, Topic::Resource, &Finding::topic));
        std::vector<std::string> names;
        for (const Finding* finding : findings) {
            if (finding->topic == Topic::Resource || statement.resources == 0) {
                names.push_back(finding->name);
                statement.namesItsPlaces =
                    statement.namesItsPlaces &&
                    (subjects.contains(finding->name) || subjects.contains(blockAddressOf(finding->name)));
            }
        }
        const std::string target = printable(group.destroyed.empty() ? names.front() : group.destroyed.front());
        std::ranges::transform(names, std::back_inserter(statement.addresses), printable);
        statement.places = placesOfNames(std::move(names));
        statement.destroyed = placesOfNames(group.destroyed);
        statement.chainsDestroyMore = std::ranges::any_of(group.chains, [](const Chain* chain) {
            return chain->side == Side::Right && chain->steps.back().entry->change.destroys();
        });

        Row row = statementRow(std::move(statement), concat(nameOf(first.kind), " ", printable(first.subject)));
        linkTo(row, target);
        if (group.roots.size() == 1) {
            takeValuesOfVariable(first, row);
        }
        addChains(group.chains, row);
        return row;
    }

    void linkTo(Row& row, const std::string& address) const {
        const Row* target = m_targets.find(address, {});
        row.targetId = target != nullptr ? target->id : "";
    }

    /// Only where they fit one row.
    void takeValuesOfVariable(const RootCause& root, Row& row) const {
        const auto own =
            root.kind == CauseKind::Variable ? m_variables.find(printable(root.subject)) : m_variables.end();
        if (own == m_variables.end()) {
            return;
        }
        Row& variable = *own->second;
        if (showsValues(variable) && variable.lines.empty() && variable.children.empty() && !variable.hasParts &&
            variable.notes.empty()) {
            row.cells = variable.cells;
            row.endsDiffer = variable.endsDiffer;
            row.sensitive = variable.sensitive;
            variable.onRequest = true;
        }
    }

    void addChains(const std::vector<const Chain*>& chains, Row& root) {
        Rows rest;
        MoreChains more;
        std::vector<std::string> ends;
        for (const Chain* chain : chains) {
            const bool isTold = m_chainsTold++ < mostChains;
            addSteps(*chain, isTold ? root.children : rest);
            if (!isTold) {
                ++more.count;
                ends.emplace_back(chain->steps.back().entry->address);
                for (const ChainStep& other : chain->others) {
                    ends.emplace_back(other.entry->address);
                }
            }
        }
        if (more.count > 0) {
            more.ends = placesOfNames(std::move(ends));
            root.children.push_back(standingFor(std::move(more), std::move(rest)));
        }
    }

    template <typename Statement>
    static Row standingFor(Statement statement, Rows rows) {
        Row row = statementRow(std::move(statement), "more");
        row.children = std::move(rows);
        for (Row& child : row.children) {
            child.onRequest = true;
        }
        return row;
    }

    void addSteps(const Chain& chain, Rows& rows) const {
        Rows steps;
        for (const ChainStep& step : chain.steps) {
            const ResourceChange& entry = *step.entry;
            StepStatement statement{.link = step.link,
                                    .action = entry.change.action(),
                                    .side = steps.empty() && chain.side == Side::Left ? std::optional(chain.side)
                                                                                      : std::nullopt,
                                    .address = printable(entry.address),
                                    .path = formatMaskedPath(m_masked->masker.maskPath(entry.address, step.path)),
                                    .isUnknown = step.isUnknown,
                                    .through = printable(step.through),
                                    .isItsOwn = step.through == blockAddressOf(entry.address),
                                    .location = locationText(step.location),
                                    .isLast = &step == &chain.steps.back()};
            if (statement.isLast) {
                std::vector<std::string> destroyed;
                std::vector<std::string> deferred;
                for (const ChainStep& other : chain.others) {
                    (other.entry->change.destroys() ? destroyed : deferred).emplace_back(other.entry->address);
                }
                statement.alsoDestroyed = placesOfNames(std::move(destroyed));
                statement.alsoDeferred = placesOfNames(std::move(deferred));
            }
            linkTo(steps.emplace_back(statementRow(std::move(statement), printable(entry.address))),
                   printable(entry.address));
        }
        if (steps.size() > mostSteps) {
            const auto [first, last] = std::pair(steps.begin() + 2, steps.end() - 2);
            Rows middle(std::make_move_iterator(first), std::make_move_iterator(last));
            const StepStatement skipped{.skipped = middle.size()};
            steps.insert(steps.erase(first, last), standingFor(skipped, std::move(middle)));
        }
        std::ranges::move(steps, std::back_inserter(rows));
    }

    const MaskedPlansPtr& m_masked;
    const Comparison& m_comparison;
    const Causes& m_causes;
    Targets m_targets;
    std::unordered_map<std::string_view, Row*> m_variables;
    std::size_t m_chainsTold = 0;
};

} // namespace

Row causeGroup(const MaskedPlansPtr& masked, const Comparison& comparison, const Causes& causes, Report& report) {
    if (causes.roots.empty()) {
        return {};
    }
    for (const RootCause& root : causes.roots) {
        CauseItem item{root.kind, root.subject, std::string(root.argument), std::string(root.location.file),
                       root.location.line};
        for (const Finding* finding : root.findings) {
            (finding->topic == Topic::Resource ? item.resources : item.outputs).push_back(finding->name);
            // An object that one plan moves has two addresses.
            if (finding->isInBoth() && finding->address(Side::Left) != finding->address(Side::Right)) {
                item.resources.emplace_back(finding->address(Side::Left));
            }
        }
        std::ranges::stable_sort(item.resources, isNaturallyLess);
        item.resources.erase(std::ranges::unique(item.resources).begin(), item.resources.end());
        report.causes.push_back(std::move(item));
    }
    std::ranges::stable_sort(report.causes, {}, &CauseItem::kind);
    Rows rows = CauseRows(masked, comparison, causes, report.review).rows();
    const std::size_t count = rows.size();
    return makeGroup(Group::Causes, count, std::move(rows));
}

} // namespace plandiff
