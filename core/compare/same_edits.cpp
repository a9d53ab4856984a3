#include "core/compare/same_edits.h"

#include "core/compare/indirect_reads.h"
#include "core/compare/source_configuration.h"
#include "core/fingerprint/edits.h"
#include "core/fingerprint/feeds.h"

#include <algorithm>

namespace plandiff {
namespace {

class PlanEdits {
public:
    explicit PlanEdits(const Plan& plan)
        : m_plan(plan), m_fromSources(plan.isDirect() ? configurationFromSources(plan) : nullptr),
          m_declarations(m_fromSources ? m_fromSources->root() : plan["configuration"],
                         m_fromSources ? Declarations::Lookup::ByAddress : Declarations::Lookup::ByMembers) {}

    ResourceEdits of(const ResourceChange& entry) const { return {entry, m_declarations, Scheme::Edits2}; }
    /// With those that only saved plans show, if `other` is one too.
    Feeds feeds(const Plan& other) const {
        Feeds all = feedsOf(m_plan, m_declarations);
        if (m_plan.saved() != nullptr && other.saved() != nullptr) {
            all.merge(indirectReadsOf(m_plan));
        }
        return all;
    }

private:
    const Plan& m_plan;
    std::unique_ptr<json::Document> m_fromSources;
    Declarations m_declarations;
};

template <typename Counts>
bool sameMembers(json::Value left, json::Value right, const Counts& counts) {
    bool same = left.kind() == right.kind() && (left.isObject() || json::equal(left, right));
    json::forEachKey(left, right, [&](std::string_view key, json::Value a, json::Value b) {
        same = same && (!counts(key) || json::equal(a, b));
    });
    return same;
}

/// Compares the action, the target, the block and the rest, but neither the edits nor what forces a replacement.
bool sameApartFromEdits(const ResourceEdits& left, const ResourceEdits& right) {
    return left.isWhole == right.isWhole && left.target == right.target &&
           sameMembers(left.entry->raw, right.entry->raw, [](std::string_view key) { return key != "change"; }) &&
           sameMembers(left.entry->change.raw(), right.entry->change.raw(),
                       [&](std::string_view key) { return key != "replace_paths" && left.keeps(key); }) &&
           sameOrNull(left.block, right.block) && sameOrNull(left.provider, right.provider);
}

bool sameEdit(const BoundEdit& left, const BoundEdit& right) {
    return left.path == right.path && sameOrNull(left.from, right.from) && sameOrNull(left.to, right.to) &&
           json::equal(left.unknown, right.unknown);
}

bool sameResourceEdits(const ResourceEdits& left, const ResourceEdits& right) {
    return sameApartFromEdits(left, right) && std::ranges::equal(left.edits, right.edits, sameEdit) &&
           json::equal(left.entry->change.raw()["replace_paths"], right.entry->change.raw()["replace_paths"]);
}

bool sameOutput(const Change& left, const Change& right) {
    return left.raw().key() == right.raw().key() &&
           std::ranges::all_of(outputMembersOf(Scheme::Edits2),
                               [&](std::string_view key) { return sameOrNull(left.raw()[key], right.raw()[key]); });
}

/// What a change starts from and ends at, in one place.
struct Course {
    json::Value start;
    json::Value end;
    json::Value unknown;

    Course below(const PathStep& step) const {
        return {childAt(start, step), childAt(end, step), unknown.isTrue() ? unknown : childAt(unknown, step)};
    }
};

Course courseAt(const Change& change, const Path& path) {
    Course course{change.raw()["before"], change.raw()["after"], change.raw()["after_unknown"]};
    for (const PathStep& step : path) {
        course = course.below(step);
    }
    return course;
}

/// Where the approved end is unknown, any value fits.
bool endFits(const Course& approved, const Course& actual) {
    if (approved.unknown.isTrue() || actual.unknown.isTrue()) {
        return approved.unknown.isTrue();
    }
    if (approved.unknown.holdsTrue() && approved.end.isObject() && actual.end.isObject()) {
        const std::vector<std::string_view> keys = keysAtTheEnd(approved.end, approved.unknown);
        return keys == keysAtTheEnd(actual.end, actual.unknown) && std::ranges::all_of(keys, [&](std::string_view key) {
                   return endFits(approved.below(std::string(key)), actual.below(std::string(key)));
               });
    }
    if (approved.unknown.holdsTrue() && approved.end.isArray() && actual.end.isArray()) {
        bool fits = approved.end.size() == actual.end.size();
        for (std::size_t i = 0; fits && i < approved.end.size(); ++i) {
            fits = endFits(approved.below(i), actual.below(i));
        }
        return fits;
    }
    return !actual.unknown.holdsTrue() && sameOrNull(approved.end, actual.end);
}

/// Whether each place that is unknown in `mask` is unknown in `other`.
bool isUnknownInOther(json::Value mask, json::Value other) {
    if (!mask.holdsTrue() || other.isTrue()) {
        return true;
    }
    bool isCovered = mask.kind() == other.kind();
    for (std::size_t i = 0; isCovered && i < mask.size(); ++i) {
        isCovered = isUnknownInOther(mask.at(i), mask.isObject() ? other[mask.at(i).key()] : other.at(i));
    }
    return isCovered;
}

/// The planned change of the same object in `plan`; null if there is none.
const ResourceChange* plannedTwinOf(const ResourceChange& entry, const Plan& plan) {
    const std::span<const ResourceChange> candidates = plan.changes().at(entry.address);
    const auto twin = std::ranges::find_if(candidates, [&](const ResourceChange& candidate) {
        return candidate.deposed == entry.deposed && candidate.isPlanned();
    });
    return twin == candidates.end() ? nullptr : &*twin;
}

class RetryCheck {
public:
    explicit RetryCheck(const PlanPair& plans)
        : m_hasProgressed(std::ranges::any_of(plannedChanges(*plans.left), [&](const ResourceChange* entry) {
              return plannedTwinOf(*entry, *plans.right) == nullptr;
          })) {}

    bool covers(const ResourceEdits& approved, const ResourceEdits& actual) const {
        const auto endsAlike = [&](const BoundEdit& edit) {
            return endsAsApproved(approved.entry->change, actual.entry->change, edit.path);
        };
        const auto startsAlike = [&](const BoundEdit& edit) {
            const Course left = courseAt(approved.entry->change, edit.path);
            return left.unknown.isTrue() || sameOrNull(left.start, courseAt(actual.entry->change, edit.path).start);
        };
        return sameApartFromEdits(approved, actual) && std::ranges::all_of(approved.edits, endsAlike) &&
               std::ranges::all_of(actual.edits, endsAlike) && std::ranges::all_of(actual.edits, startsAlike);
    }

    bool coversOutput(const Change& approved, const Change& actual) const {
        return approved.exists() && sameOrNull(approved.actions(), actual.actions()) &&
               sameOrNull(approved.raw()["after_sensitive"], actual.raw()["after_sensitive"]) &&
               endsAsApproved(approved, actual, {});
    }

private:
    bool endsAsApproved(const Change& approved, const Change& actual, const Path& path) const {
        const Course left = courseAt(approved, path);
        const Course right = courseAt(actual, path);
        return endFits(left, right) && (m_hasProgressed || (isUnknownInOther(left.unknown, right.unknown) &&
                                                            isUnknownInOther(right.unknown, left.unknown)));
    }

    /// Some approved change is no longer planned. Only then can an apply have made an unknown value known.
    bool m_hasProgressed;
};

} // namespace

bool makeSameEdits(const PlanPair& plans) {
    if (!sameMembers(plans.left->root(), plans.right->root(), countsWhole) ||
        !std::ranges::equal(plannedOutputs(*plans.left), plannedOutputs(*plans.right), sameOutput)) {
        return false;
    }
    const PlanEdits left(*plans.left);
    const PlanEdits right(*plans.right);
    const auto sameResource = [&](const ResourceChange* a, const ResourceChange* b) {
        return sameResourceEdits(left.of(*a), right.of(*b));
    };
    return std::ranges::equal(plannedChanges(*plans.left), plannedChanges(*plans.right), sameResource) &&
           left.feeds(*plans.right) == right.feeds(*plans.left);
}

bool doesNothingNew(const PlanPair& plans) {
    if (!sameMembers(plans.left->root(), plans.right->root(), countsWhole)) {
        return false;
    }
    const RetryCheck check(plans);
    const PlanEdits left(*plans.left);
    const PlanEdits right(*plans.right);
    const auto isApproved = [&](const ResourceChange* entry) {
        const ResourceChange* approved = plannedTwinOf(*entry, *plans.left);
        return approved != nullptr && check.covers(left.of(*approved), right.of(*entry));
    };
    const auto isApprovedOutput = [&](const Change& output) {
        return check.coversOutput(plans.left->outputChange(output.raw().key()), output);
    };
    if (!std::ranges::all_of(plannedOutputs(*plans.right), isApprovedOutput) ||
        !std::ranges::all_of(plannedChanges(*plans.right), isApproved)) {
        return false;
    }
    const Feeds approvedFeeds = left.feeds(*plans.right);
    return std::ranges::all_of(right.feeds(*plans.left), [&](const auto& feed) {
        const auto approved = approvedFeeds.find(feed.first);
        return approved == approvedFeeds.end() || approved->second == feed.second;
    });
}

} // namespace plandiff
