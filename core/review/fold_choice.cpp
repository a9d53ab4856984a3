#include "core/review/fold_choice.h"

#include "core/base/unicode.h"
#include "core/plan/likeness.h"
#include "core/review/naming.h"
#include "core/text/ordered_members.h"

namespace plandiff {
namespace {

using VisitLeaf = std::function<void(const ValueDiff& leaf, const ValueDiff* parent)>;

void visitLeaves(const ValueDiff& node, const ValueDiff* parent, const VisitLeaf& visit) {
    if (node.kind != ValueDiff::Kind::Inside) {
        visit(node, parent);
    }
    for (const ValueDiff& child : node.children) {
        visitLeaves(child, &node, visit);
    }
}

void visitLeaves(const Finding& finding, const VisitLeaf& visit) {
    if (const Detail* values = finding.mainDetail()) {
        visitLeaves(values->diff, nullptr, visit);
    }
}

bool isUnwritten(const ValueDiff& node) {
    return !onEitherSide([&](Side side) { return node.written(side) > Writes::Nothing; });
}

bool hasSameExpression(const ValueDiff& node) {
    const auto& [left, right] = node.configuration;
    return !left.expressions().empty() && left.hasSameExpressions(right);
}

/// Neither plan gives it a value of its own.
bool isKept(const ValueDiff& node) {
    return !onEitherSide(
        [&](Side side) { return node.values[side].changes() && !node.values[side].after.isUnknown(); });
}

std::uint64_t hashOfEnds(const ValueDiff& node) {
    return mixHash(node.values.left.after.hash(), node.values.right.after.hash());
}

std::uint64_t hashOfPair(std::string_view left, std::string_view right) {
    return mixHash(hashText(left), hashText(right));
}

std::uint64_t hashOfStarts(const ValueDiff& node) {
    return hashOfPair(node.values.left.before.value().text(), node.values.right.before.value().text());
}

std::uint64_t hashOfValues(const ValueDiff& node) {
    return mixHash(hashOfEnds(node), mixHash(node.values.left.before.hash(), node.values.right.before.hash()));
}

/// Equal for an element that comes or goes and for its copy in a mirror, where the server has added its defaults.
std::optional<std::uint64_t> hashOfArrival(const ValueDiff& node) {
    const std::array<PlanValue, 4> values = allOf(node.values);
    if (node.step != ValueDiff::Step::Element || std::ranges::all_of(values, &PlanValue::exists)) {
        return std::nullopt;
    }
    std::uint64_t hash = mixHash(placeOf(Path(node.path.begin() + 1, node.path.end())), node.indexes.front());
    for (const PlanValue& value : values) {
        const std::optional<Identity> name = identityOf(value, node.known);
        if (value.exists() && !name) {
            return std::nullopt;
        }
        hash = mixHash(hash, name ? name->hash() : 0);
    }
    return hash;
}

/// A provider writes every attribute of a resource or block, as null if need be. So a missing one is not in its schema.
bool isLackedByOneVersion(const Finding& finding, const ValueDiff& node, const ValueDiff* parent) {
    const bool hasSchema =
        finding.isDataSource || ((finding.topic == Topic::Resource || finding.topic == Topic::Drift) &&
                                 finding.isInBoth() && finding.entry().type() != "terraform_data");
    const bool isAttribute = node.step == ValueDiff::Step::Member && !node.isInDocument() &&
                             (parent->step == ValueDiff::Step::Root || parent->step == ValueDiff::Step::Element);
    return hasSchema && isAttribute && onEitherSide([&](Side side) {
               const Transition& lacking = node.values[opposite(side)];
               const Transition& own = node.values[side];
               const Change& change = finding.changes[side];
               const Writes written = node.written(side);
               if (lacking.before.exists() || lacking.after.exists() || written == Writes::Literal) {
                   return false;
               }
               if (finding.topic == Topic::Drift) {
                   return own.before.isEmpty(); // the first refresh with the new version fills it in
               }
               // A new object has the provider's defaults, and its computed values are unknown.
               const bool isUnset = own.after.isDefaultLike() || own.after.isUnknown();
               const bool isDefault =
                   change.makesAnew() && isUnset && (written == Writes::Nothing || own.after.isEmpty());
               return change.action() == Action::Create
                          ? isDefault
                          : !own.changes() || (isDefault && looksAlike(own.before, own.after));
           });
}

/// For a value that is not the main one: it lies in `identity`, `before_identity` or `after_identity`.
bool isOfIdentity(const ValueDiff& node) {
    return std::get<std::string>(node.path.front()).ends_with("identity");
}

/// In a document, `false` and a member that is added were written by someone.
bool isBlank(const ValueDiff& node) {
    const std::array<PlanValue, 4> values = allOf(node.values);
    const auto isDropped = [&](Side side) {
        return node.values[side].before.exists() && !node.values[side].after.exists();
    };
    const auto isFalse = [](const PlanValue& value) { return value.value().kind() == json::Kind::False; };
    return node.step == ValueDiff::Step::Member && std::ranges::all_of(values, &PlanValue::isDefaultLike) &&
           looksAlike(values[1], values[3]) && looksAlike(values[2], values[3]) &&
           (!node.isInDocument() || (onEitherSide(isDropped) && std::ranges::none_of(values, isFalse)));
}

/// A block that comes or goes has a row of its own, and blocks that move have one for their order.
bool onlyListsBlock(const ValueDiff& node, const ValueDiff* parent) {
    return node.isInDocument() && node.layer == Layer::Hcl && node.kind == ValueDiff::Kind::Value &&
           (node.step == ValueDiff::Step::Element ? parent->key : node.key) == orderOfChildrenKey;
}

bool turnsUnknownInElement(const ValueDiff& node) {
    const bool isInElement = node.step == ValueDiff::Step::Member && passesElement(node.path);
    return isInElement && isKept(node) &&
           onEitherSide([&](Side side) { return node.values[side].after.isUnknown(); }) &&
           (sameValue(node.values.left.before, node.values.right.before) ||
            sameValue(node.values.left.after, node.values.right.after));
}

/// An optional argument that is taken out of the code turns unknown in a replacement, just as an id does.
bool mayDropSetting(const Finding& finding, const ValueDiff& node) {
    const bool isServers = node.known.is(Role::Given) || node.known.is(Role::Moves) || node.known.is(Role::Mirror) ||
                           node.known.is(Role::Identifies);
    const auto loses = [&](Side side) {
        return finding.changes[side].action() == Action::Replace && !node.values[side].before.isDefaultLike() &&
               node.values[side].after.isUnknown();
    };
    return finding.topic == Topic::Resource && node.path.size() == 1 && !isServers && onEitherSide(loses);
}

/// What a data source reads, and a constant that a module is given, mostly turn up again in a planned change.
bool mayRestate(const Finding& finding) {
    return finding.isDataSource || finding.topic == Topic::Configuration;
}

/// Other rows show all that differs in it, but for an id, which a data source often makes from the rest.
bool onlyRestates(const Row& subject, const Finding& finding) {
    const auto repeats = [](const Row& value) { return value.placing.joins == Fold::Repeated; };
    const auto saysNothingNew = [&](const Row& value) {
        return repeats(value) || value.isSame || (value.source && value.source->node.known.is(Role::Given));
    };
    return mayRestate(finding) && std::ranges::any_of(subject.children, repeats) &&
           std::ranges::all_of(subject.children, saysNothingNew);
}

/// `module.a` for anything inside it; empty in the root module.
std::string_view outermostModule(std::string_view name) {
    constexpr std::string_view prefix = "module.";
    const std::size_t end = name.starts_with(prefix) ? name.find_first_of(".[", prefix.size()) : std::string_view::npos;
    return end == std::string_view::npos ? "" : name.substr(0, end);
}

std::optional<Side> soleMover(const Finding& finding) {
    for (const Side side : bothSides) {
        if (finding.movesDifferently() && finding.present[side] && !finding.entries[side]->previousAddress().empty() &&
            finding.details.empty() && finding.actions()[side] == Action::NoOp && !finding.changes[side].imports() &&
            (!finding.present[opposite(side)] || !finding.entries[opposite(side)]->isPlanned())) {
            return side;
        }
    }
    return std::nullopt;
}

} // namespace

FoldChooser::FoldChooser(const PlanPair& plans, const Comparison& comparison, const Overview& overview,
                         const Causes& causes, const CalloutList& callouts)
    : m_comparison(comparison), m_causes(causes), m_doesNothingNew(overview.edits == Overview::Edits::NothingNew),
      m_providerDiffers(!overview.providers.empty()) {
    for (std::size_t i = 0; i < callouts.size(); ++i) {
        for (const ResourceChange* entry : callouts[i].shifted) {
            m_shifted.emplace(entry, i);
        }
    }
    const bool anyMayRestate = std::ranges::any_of(comparison.findings, mayRestate);
    std::size_t attributesLacking = 0;
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource) {
            m_resources.emplace(finding.name, &finding);
            m_busyModules.emplace(finding.planned ? outermostModule(finding.name) : "");
        }
        if (comparison.relation.kind == Relation::Kind::TwoStates && finding.isInBoth()) {
            learnGivenValues(finding);
        }
        if (anyMayRestate && finding.planned) {
            visitLeaves(finding,
                        [&](const ValueDiff& leaf, const ValueDiff*) { m_plannedEnds.insert(hashOfEnds(leaf)); });
        }
        for (const ValueDiff& attribute : finding.mainDetail() != nullptr
                                              ? std::span(finding.mainDetail()->diff.children)
                                              : std::span<const ValueDiff>()) {
            attributesLacking += isLackedByOneVersion(finding, attribute, &finding.mainDetail()->diff) ? 1 : 0;
        }
    }
    // A lock file can move a version with no constraint changing. A missing member of an element proves little.
    constexpr std::size_t leastToShowUpgrade = 3;
    m_providerDiffers = m_providerDiffers || attributesLacking >= leastToShowUpgrade;
    // An edit to the code may hide behind a value that is not known yet.
    for (const ResourceChange& entry : plans.right->changes()) {
        if (entry.isPlanned() && entry.change.after().holdsUnknown()) {
            m_busyModules.emplace(outermostModule(entry.address));
        }
    }
}

void FoldChooser::learnGivenValues(const Finding& finding) {
    std::vector<std::uint64_t> given;
    std::unordered_set<std::uint64_t> chosen;
    visitLeaves(finding, [&](const ValueDiff& leaf, const ValueDiff*) {
        if (leaf.known.is(Role::Given) && isUnwritten(leaf) && leaf.values.left.before.value().isString()) {
            given.push_back(hashOfStarts(leaf));
        } else {
            chosen.insert(hashOfStarts(leaf));
        }
    });
    // An id can be the name that its author chose.
    std::ranges::copy_if(given, std::inserter(m_givenPairs, m_givenPairs.end()),
                         [&](std::uint64_t pair) { return !chosen.contains(pair); });
}

bool FoldChooser::refersToGivenValue(const ValueDiff& node, const ValueDiff* parent) const {
    if (m_givenPairs.empty() || !isKept(node) || !(isUnwritten(node) || hasSameExpression(node))) {
        return false;
    }
    if (m_givenPairs.contains(hashOfStarts(node))) {
        return true;
    }
    // A set of ids is sorted by them, so its elements need not line up.
    constexpr std::size_t mostElements = 64; // the search is quadratic
    const auto texts = each(node.values, [](const Transition& own) { return own.before.value().text(); });
    const auto all = perSide([&](Side side) {
        return node.step == ValueDiff::Step::Element ? parent->values[side].before.value() : json::Value();
    });
    return all.left.size() <= mostElements && all.right.size() <= mostElements &&
           std::ranges::any_of(
               all.right,
               [&](json::Value other) { return m_givenPairs.contains(hashOfPair(texts.left, other.text())); }) &&
           std::ranges::any_of(all.left, [&](json::Value other) {
               return m_givenPairs.contains(hashOfPair(other.text(), texts.right));
           });
}

bool FoldChooser::isServerValue(const Finding& finding, const Row& row, const ValueDiff& node,
                                const ValueDiff* parent) const {
    const bool isOfTwoStates = m_comparison.relation.kind == Relation::Kind::TwoStates;
    if (!row.source->owner->isMainValue) {
        return isOfTwoStates && isOfIdentity(node);
    }
    if (finding.topic == Topic::Configuration) {
        return false;
    }
    if (node.known.is(Role::Moves) && isUnwritten(node) && (finding.topic == Topic::Drift || isKept(node))) {
        return true;
    }
    // A secret that no argument sets was generated, as a key or a password is.
    const bool isGenerated = node.path.size() == 1 && node.written(Side::Right) == Writes::Nothing && row.sensitive;
    const bool isMade = node.known.is(Role::Given) || node.known.is(Role::Unique) || isGenerated;
    // Within one state another id means another object, and so does the id of what is destroyed in any.
    const bool namesWhatGoes = node.path.size() == 1 && node.known.is(Role::Identifies) &&
                               onEitherSide([&](Side side) { return finding.changes[side].destroys(); });
    return isOfTwoStates && !namesWhatGoes &&
           ((isMade && isUnwritten(node) && isKept(node)) || refersToGivenValue(node, parent));
}

bool FoldChooser::isNowKnown(const Finding& finding, const ValueDiff& node) const {
    const Relation& relation = m_comparison.relation;
    if (relation.kind != Relation::Kind::Applied || !relation.earlier) {
        return false;
    }
    const Side later = opposite(*relation.earlier);
    const bool isSameWork = finding.actions().left == finding.actions().right && m_doesNothingNew;
    return node.values[*relation.earlier].after.isUnknown() && !node.values[later].after.isUnknown() &&
           !node.values[later].changes() && (isUnwritten(node) || hasSameExpression(node)) &&
           (isSameWork || finding.actions()[later] != Action::Create);
}

/// The resource's own row shows each value that differs in this drift.
bool FoldChooser::driftRepeatsResource(const Finding& drift) const {
    const auto resource = m_resources.find(drift.name);
    const Detail* shown =
        resource != m_resources.end() && resource->second->isInBoth() ? resource->second->mainDetail() : nullptr;
    const auto isShown = [&](const ValueDiff& drifted) {
        const auto same = std::ranges::find(shown->diff.children, drifted.key, &ValueDiff::key);
        const bool isEdit = onEitherSide(
            [&](Side side) { return !looksAlike(drifted.values[side].before, drifted.values[side].after); });
        return !isEdit || (same != shown->diff.children.end() && !same->isConsequence);
    };
    return shown != nullptr && drift.mainDetail() != nullptr &&
           std::ranges::all_of(drift.mainDetail()->diff.children, isShown);
}

/// A data source that one plan reads at apply is among its planned values, and in the other plan's state.
bool FoldChooser::restatesDeferredRead(const Finding& finding) const {
    const bool isOfValues = finding.topic == Topic::PriorState || finding.topic == Topic::PlannedValue;
    const auto resource = isOfValues && !finding.isInBoth() ? m_resources.find(finding.name) : m_resources.end();
    return resource != m_resources.end() && resource->second->entry().change.action() == Action::Read;
}

/// The index shift that is all that either plan does to it.
std::optional<std::size_t> FoldChooser::shiftOf(const Finding& finding) const {
    std::optional<std::size_t> shift;
    for (const ResourceChange* entry : {finding.entries.left, finding.entries.right}) {
        if (m_shifted.contains(entry)) {
            shift = m_shifted.at(entry);
        } else if (entry != nullptr && entry->isPlanned()) {
            return std::nullopt;
        }
    }
    return shift;
}

void FoldChooser::placeSubject(Row& row, const Finding& finding) const {
    const Relation& relation = m_comparison.relation;
    const auto join = [&](Fold fold, std::uint64_t likeness = 0) {
        row.placing.joins = fold;
        row.placing.likeness = likeness;
    };
    const std::string_view module = finding.topic == Topic::Configuration ? outermostModule(finding.name) : "";
    if (finding.topic == Topic::Tool || (finding.hostOnly && !finding.echo)) {
        join(Fold::Tool);
    } else if (finding.echo || finding.topic == Topic::Hint) {
        join(Fold::Echoes);
    } else if (finding.topic == Topic::Drift &&
               (driftRepeatsResource(finding) || finding.drift == DriftKind::FilledIn)) {
        join(driftRepeatsResource(finding) ? Fold::Restated : Fold::Refreshed);
    } else if (finding.topic == Topic::Drift && finding.drift == DriftKind::OfAnotherState) {
        join(Fold::OwnDrift);
    } else if (restatesDeferredRead(finding) || (!finding.planned && onlyRestates(row, finding)) ||
               (finding.isProviderVersion && m_providerDiffers && !finding.differsOnlyIn({"version_constraint"}))) {
        join(Fold::Restated);
    } else if (relation.kind == Relation::Kind::Applied && relation.earlier && finding.planned &&
               isDone(finding, *relation.earlier, m_causes)) {
        join(Fold::Done, static_cast<std::uint64_t>(*relation.earlier));
    } else if (const std::optional<std::size_t> shift = shiftOf(finding)) {
        join(Fold::Shifted, *shift);
    } else if (const std::optional<Side> mover = soleMover(finding)) {
        join(Fold::Moves, static_cast<std::uint64_t>(*mover));
    } else if (!module.empty() && !m_busyModules.contains(module) &&
               std::ranges::count(finding.details, "provisioners", &Detail::key) == 0) {
        join(Fold::IdleModule, hashText(module));
        row.module = printable(module);
    }
}

FoldChooser::ForValues::ForValues(const FoldChooser& chooser, const Finding& finding)
    : m_chooser(chooser), m_finding(finding) {}

bool FoldChooser::ForValues::repeatsAnotherRow(const RowSource& source, const ValueDiff& node) {
    constexpr std::size_t shortestTelling = 12; // shorter values coincide
    const auto isTelling = [&](Side side) { return node.values[side].after.value().text().size() >= shortestTelling; };
    if (mayRestate(m_finding) && onEitherSide(isTelling) && m_chooser.m_plannedEnds.contains(hashOfEnds(node))) {
        return true;
    }
    if (!node.known.is(Role::Mirror) || !isUnwritten(node) || !source.owner->isMainValue) {
        return false;
    }
    const ValueDiff& root = m_finding.mainDetail()->diff;
    if (!m_said) {
        m_said.emplace();
        visitLeaves(m_finding, [&](const ValueDiff& leaf, const ValueDiff*) {
            if (!leaf.known.is(Role::Mirror) && !leaf.isConsequence) {
                m_said->insert(mixHash(hashText(leaf.key), hashOfValues(leaf)));
                if (const std::optional<std::uint64_t> arrival = hashOfArrival(leaf)) {
                    m_said->insert(*arrival);
                }
            }
        });
    }
    if (const std::optional<std::uint64_t> arrival = hashOfArrival(node); arrival && m_said->contains(*arrival)) {
        return true;
    }
    const bool isSpent = isKept(node) && onEitherSide([&](Side side) { return node.values[side].after.isUnknown(); });
    const auto isRepeatOf = [&](std::string_view original) {
        const auto differsThere = [&](Side side) {
            const Transition values = root.values[side].member(original).below(std::span(node.path).subspan(1));
            const auto isCopy = [](const PlanValue& copy, const PlanValue& own) {
                return copy.isUnknown() || (!own.isUnknown() && looksAlike(own, copy));
            };
            return !isCopy(node.values[side].before, values.before) || !isCopy(node.values[side].after, values.after);
        };
        return std::ranges::count(root.children, original, &ValueDiff::key) > 0 &&
               (isSpent || (!node.isInDocument() && !onEitherSide(differsThere)));
    };
    // Of two mirrors with a value that no other row has, the first tells of it.
    return !m_said->insert(mixHash(hashText(node.key), hashOfValues(node))).second ||
           std::ranges::any_of(node.known.mirrored(), isRepeatOf);
}

Fold FoldChooser::ForValues::of(const Row& row, const ValueDiff& node, const ValueDiff* parent) {
    const RowSource& source = *row.source;
    if (node.forcesReplacement) {
        return Fold::None;
    }
    const bool isGivenAnew =
        isKept(node) && isUnwritten(node) && sameValue(node.values.left.before, node.values.right.before) &&
        (node.known.is(Role::Given) || node.known.is(Role::Moves) || node.known.is(Role::Mirror)) &&
        onEitherSide([&](Side side) { return node.values[side].after.isUnknown(); });
    if (node.isConsequence || isGivenAnew) {
        return mayDropSetting(m_finding, node) ? Fold::Reset : Fold::Computed;
    }
    if (repeatsAnotherRow(source, node) || onlyListsBlock(node, parent)) {
        return Fold::Repeated;
    }
    const bool lacksIdentity = !source.owner->isMainValue && parent == nullptr && isOfIdentity(node) &&
                               node.values.left.after.value().isSet() != node.values.right.after.value().isSet();
    if (m_chooser.m_providerDiffers &&
        (lacksIdentity || (source.owner->isMainValue && isLackedByOneVersion(m_finding, node, parent)))) {
        return Fold::NewAttributes;
    }
    if (m_chooser.isServerValue(m_finding, row, node, parent)) {
        return Fold::ServerValues;
    }
    if (m_chooser.isNowKnown(m_finding, node)) {
        return Fold::NowKnown;
    }
    if (isBlank(node) &&
        !onEitherSide([&](Side side) { return node.written(side) == Writes::Literal && !node.isInDocument(); })) {
        return Fold::Blanks;
    }
    return turnsUnknownInElement(node) ? Fold::Unknowns : Fold::None;
}

} // namespace plandiff
