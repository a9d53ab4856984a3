#include "core/risks/grant.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

using GrantList = std::vector<const Grant*>;

Answer termCovers(const GrantTerm& wide, const GrantTerm& narrow) {
    if (wide.isUnknown() || narrow.isUnknown()) {
        return wide.isEverything() ? Answer::Yes : Answer::NotUntilApply;
    }
    return wide.covers(narrow) ? Answer::Yes : Answer::No;
}

bool haveOneHolder(const Grant& first, const Grant& second) {
    return std::ranges::all_of(first.holder, [&](const auto& attribute) {
        const auto other = second.holder.find(attribute.first);
        return other == second.holder.end() || other->second == attribute.second;
    });
}

/// Splits a grant, one dimension after another, into parts that the same other grants cover so far. The work goes with
/// the number of such parts, where the combinations of terms could be millions.
class ExcessSearch {
public:
    struct Terms {
        Answer enough = Answer::Yes; ///< NotUntilApply gives unknown values the benefit of the doubt
        bool ignoresLimits = false;
    };

    ExcessSearch(const Grant& grant, Terms terms, std::ptrdiff_t& budget)
        : m_grant(grant), m_terms(terms), m_budget(budget) {}

    /// False if all is covered.
    bool run(std::span<const Grant* const> others) {
        for (const Grant* other : others) {
            if (--m_budget < 0) {
                break;
            }
            if (mayCover(*other)) {
                m_candidates.push_back(other);
            }
        }
        return search(m_grant.dimensions.begin(), m_candidates);
    }

    std::unordered_set<const GrantTerm*> uncovered;
    std::optional<Path> limit; ///< the last that stood in the way

private:
    using Position = decltype(Grant::dimensions)::const_iterator;

    bool isEnough(const GrantDimension& wide, const GrantTerm& term, const GrantDimension& narrow) {
        if (wide.facet == Facet::Limit && m_terms.ignoresLimits) {
            return true;
        }
        const bool covers = m_budget >= 0 && wide.covers(term, narrow, m_budget) >= m_terms.enough;
        if (!covers && wide.facet == Facet::Limit) {
            limit = wide.path;
        }
        return covers;
    }

    bool mayCover(const Grant& other) {
        static const GrantTerm everything;
        static const GrantDimension withNoExceptions(Facet::Limit);
        return (!other.isUncertain || m_terms.enough != Answer::Yes) && haveOneHolder(m_grant, other) &&
               std::ranges::all_of(other.dimensions, [&](const auto& own) {
                   return m_grant.dimensions.contains(own.first) || isEnough(own.second, everything, withNoExceptions);
               });
    }

    bool search(Position at, const GrantList& candidates) {
        if (at == m_grant.dimensions.end()) {
            return candidates.empty();
        }
        std::map<GrantList, std::vector<const GrantTerm*>> parts;
        for (const GrantTerm& term : at->second.terms()) {
            GrantList covering;
            for (auto other = candidates.begin(); other != candidates.end() && --m_budget >= 0; ++other) {
                const auto wide = (*other)->dimensions.find(at->first);
                if (wide == (*other)->dimensions.end() || isEnough(wide->second, term, at->second)) {
                    covering.push_back(*other);
                }
            }
            parts[std::move(covering)].push_back(&term);
        }
        bool found = false;
        for (const auto& [covering, terms] : parts) {
            if (search(std::next(at), covering)) {
                uncovered.insert(terms.begin(), terms.end());
                found = true;
            }
        }
        return found;
    }

    const Grant& m_grant;
    Terms m_terms;
    std::ptrdiff_t& m_budget;
    GrantList m_candidates;
};

} // namespace

void GrantDimension::add(GrantTerm term) {
    if (!term.isUnknown() && !m_hashes.insert(term.hash()).second) {
        return;
    }
    if (!term.isPlain()) {
        m_wideTerms.push_back(m_terms.size());
    }
    m_terms.push_back(std::move(term));
}

Answer GrantDimension::covers(const GrantTerm& term, const GrantDimension& narrow, std::ptrdiff_t& budget) const {
    Answer answer = term.isUnknown()                 ? Answer::NotUntilApply
                    : m_hashes.contains(term.hash()) ? Answer::Yes
                                                     : Answer::No;
    for (auto wide = m_wideTerms.begin(); wide != m_wideTerms.end() && answer != Answer::Yes; ++wide, --budget) {
        answer = std::max(answer, termCovers(m_terms[*wide], term));
    }
    for (const GrantTerm& exception : exceptions) {
        Answer isLeftOut = exception.overlaps(term) ? Answer::No : Answer::Yes;
        if (exception.isUnknown() || term.isUnknown()) {
            isLeftOut = Answer::NotUntilApply;
        }
        for (const GrantTerm& own : narrow.exceptions) {
            isLeftOut = std::max(isLeftOut, termCovers(own, exception));
        }
        budget -= 1 + std::ssize(narrow.exceptions);
        answer = std::min(answer, budget >= 0 ? isLeftOut : Answer::No);
        if (answer == Answer::No) {
            break;
        }
    }
    return answer;
}

bool Grant::isOfTraffic() const {
    using enum GrantRow::Verb;
    return row->verb == Admits || row->verb == Rejects || row->verb == Fences;
}

std::uint64_t Grant::hash() const {
    std::uint64_t sum = isUncertain ? 1 : 0;
    for (const auto& [key, dimension] : dimensions) {
        for (const GrantTerm& term : dimension.terms()) {
            sum += mixHash(key, term.hash());
        }
        for (const GrantTerm& term : dimension.exceptions) {
            sum += mixHash(~key, term.hash());
        }
    }
    for (const auto& [attribute, value] : holder) {
        sum += mixHash(hashText(attribute), value);
    }
    return sum;
}

std::optional<Excess> excessOf(const Grant& grant, std::span<const Grant* const> others, std::ptrdiff_t& budget) {
    ExcessSearch possible(grant, {}, budget);
    if (!possible.run(others)) {
        return std::nullopt;
    }
    ExcessSearch certain(grant, {.enough = Answer::NotUntilApply}, budget);
    if (grant.isUncertain || !certain.run(others)) {
        return Excess{.isUndecided = true, .terms = std::move(possible.uncovered)};
    }
    const bool isOnlyALimit =
        certain.limit &&
        !ExcessSearch(grant, {.enough = Answer::NotUntilApply, .ignoresLimits = true}, budget).run(others);
    return Excess{.terms = std::move(certain.uncovered), .limit = isOnlyALimit ? certain.limit : std::nullopt};
}

} // namespace plandiff
