#include "core/knowledge/stakes.h"

#include "core/base/text.h"

#include <algorithm>

namespace plandiff {
namespace {

// Each in the order of its enum.
constexpr std::array<std::string_view, 6> switchVerbs{"guards", "locks", "shuts", "opens", "exposes", "abandons"};
constexpr std::array<std::string_view, 7> grantVerbs{"allows", "denies",     "admits",      "rejects",
                                                     "fences", "aws-policy", "vault-policy"};
constexpr std::array<std::string_view, 4> facetClauses{"who", "what", "on", "ports"};

using ClauseWords = std::span<const std::string_view>;

std::vector<std::string_view> copyOf(ClauseWords words) {
    return {words.begin(), words.end()};
}

/// With the spaces between them.
std::string_view phraseOf(ClauseWords words) {
    return words.empty() ? std::string_view() : std::string_view(words.front().begin(), words.back().end());
}

ClausePaths clausePaths(ClauseWords words) {
    ClausePaths paths;
    for (std::string_view word : words) {
        const bool isFromRoot = word.starts_with('/');
        word.remove_prefix(isFromRoot ? 1 : 0);
        const std::size_t dots = word.find("..");
        for (KeyPath& keys : expandPath(word.substr(0, dots))) {
            paths.push_back({std::move(keys), isFromRoot,
                             dots != std::string_view::npos ? word.substr(word.rfind('.') + 1) : std::string_view()});
        }
    }
    return paths;
}

KeyPath soleKeyPath(ClauseWords words) {
    return words.empty() ? KeyPath() : clausePaths(words).front().keys;
}

ValueTest valueTest(std::string_view word) {
    const bool isNegated = word.starts_with('!');
    const std::vector<std::string_view> sides = split(word.substr(isNegated ? 1 : 0), '=');
    return {clausePaths(std::span(sides).first(1)).front(),
            sides.size() > 1 ? split(sides[1], ',') : std::vector<std::string_view>(), isNegated};
}

std::optional<ValueTest> soleTest(ClauseWords words) {
    return words.empty() ? std::nullopt : std::optional(valueTest(words.front()));
}

StakeRow stakeRow(const TableRow& row) {
    StakeRow stake{.noun = phraseOf(row.clause("noun")), .reason = row.reason};
    for (const std::string_view subject : row.subjects) {
        std::ranges::move(expandPath(subject), std::back_inserter(stake.subjects));
    }
    std::ranges::transform(row.clause("if"), std::back_inserter(stake.conditions), valueTest);
    for (const std::string_view word : row.clause("unless")) {
        ValueTest& test = stake.conditions.emplace_back(valueTest(word));
        test.isNegated = !test.isNegated;
    }
    return stake;
}

GrantRow grantRow(const TableRow& row, GrantRow::Verb verb) {
    GrantRow grant{stakeRow(row), verb};
    for (std::size_t i = 0; i < facetClauses.size(); ++i) {
        const std::string_view name = facetClauses.at(i);
        const bool isScope = name == "on" && !row.clause("scope").empty();
        GrantRow::Part part{static_cast<Facet>(i), clausePaths(row.clause(isScope ? "scope" : name)),
                            clausePaths(row.clause(concat("but-", name))),
                            std::ranges::count(row.clause("any"), name) > 0, isScope};
        if (!part.paths.empty()) {
            grant.parts.push_back(std::move(part));
        }
    }
    for (ClausePath& limit : clausePaths(row.clause("limit"))) {
        grant.parts.push_back({.facet = Facet::Limit, .paths = {std::move(limit)}, .isAllIfEmpty = true});
    }
    grant.family = phraseOf(row.clause("as"));
    grant.holder = clausePaths(row.clause("at"));
    grant.key = clausePaths(row.clause("key"));
    grant.otherKey = clausePaths(row.clause("or-key"));
    grant.countsWhenNew = phraseOf(row.clause("new")) != "no";
    return grant;
}

} // namespace

Stakes::Stakes(const std::vector<TableRow>& rows) {
    for (const TableRow& row : rows) {
        if (const auto* verb = std::ranges::find(switchVerbs, row.verb); verb != switchVerbs.end()) {
            switches.push_back({stakeRow(row), static_cast<SwitchRow::Verb>(verb - switchVerbs.begin()),
                                copyOf(row.clause("is")), copyOf(row.clause("not")), soleKeyPath(row.clause("value"))});
        } else if (verb = std::ranges::find(grantVerbs, row.verb); verb != grantVerbs.end()) {
            grants.push_back(grantRow(row, static_cast<GrantRow::Verb>(verb - grantVerbs.begin())));
        } else if (row.verb == "holds") {
            const ClausePaths recovery = clausePaths(row.clause("recovery"));
            data.push_back({stakeRow(row), soleTest(row.clause("snapshot")), soleTest(row.clause("forced")),
                            recovery.empty() ? std::nullopt : std::optional(recovery.front())});
        } else if (row.verb == "keeps") {
            const ClauseWords forever = row.clause("forever");
            retentions.push_back({stakeRow(row), soleKeyPath(row.clause("time")), phraseOf(row.clause("unit")),
                                  forever.empty() ? std::nullopt : std::optional(forever.front())});
        } else if (row.verb == "part-of") {
            whole = {stakeRow(row).subjects, copyOf(row.clause("type"))};
        } else if (row.verb == "includes") {
            for (const std::string_view wider : row.subjects) {
                Inclusion& inclusion = inclusions.emplace_back(Inclusion{lowerCased(wider)});
                std::ranges::transform(row.clause("over"), std::back_inserter(inclusion.narrower), lowerCased);
            }
        }
    }
}

} // namespace plandiff
