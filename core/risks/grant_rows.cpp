// Reads a resource's grants as a row of the tables describes them.
#include "core/base/text.h"
#include "core/risks/grant.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

std::vector<RiskValue> valuesAtPaths(ResourceReader& reader, const ReadPlace& subject, const ClausePaths& paths,
                                     Moment moment) {
    std::vector<RiskValue> values;
    std::set<Path> enclosing; // a block is not read whole once a value inside it has been read
    for (ClausePath path : paths) {
        const std::string_view firstEnd = path.upTo.empty() ? std::string_view() : path.keys.back();
        path.keys.resize(path.keys.size() - (path.upTo.empty() ? 0 : 1));
        for (const ReadPlace& place : reader.follow(subject, path, moment)) {
            const PlanValue& found = place.at(moment);
            RiskValue value = path.upTo.empty() ? RiskValue{place.path, found}
                                                : RiskValue{withStep(place.path, std::string(firstEnd)),
                                                            found.member(firstEnd), found.member(path.upTo)};
            const json::Value raw = value.value.value();
            // In a list, even "" is a value: it is the core group of Kubernetes.
            const bool isListed = raw.isString() && std::holds_alternative<std::size_t>(value.path.back());
            const bool saysSomething =
                value.value.isUnknown() || raw.isTrue() || raw.isObject() || isListed || !raw.text().empty();
            if (!saysSomething || place.isLeftToProvider || (raw.isObject() && enclosing.contains(value.path))) {
                continue;
            }
            for (Path above = value.path; paths.size() > 1 && above.size() > subject.path.size() + 1;) {
                above.pop_back();
                enclosing.insert(above);
            }
            values.push_back(std::move(value));
        }
    }
    return values;
}

/// With all protocols, AWS wants the ports from 0 to 0.
bool hasNoRealPorts(const Grant& grant, const std::vector<RiskValue>& ports) {
    const auto protocols = grant.dimensions.find(static_cast<std::uint64_t>(Facet::What));
    return protocols != grant.dimensions.end() &&
           std::ranges::any_of(protocols->second.terms(), &GrantTerm::isEverything) && ports.size() == 1 &&
           ports.front().value.isDefaultLike() && ports.front().upTo.isDefaultLike();
}

/// Nothing if a part that it needs is empty, as in a rule with no sources.
std::optional<Grant> grantAt(ResourceReader& reader, const GrantRow& row, const ReadPlace& subject, Moment moment) {
    Grant grant{.isDenial = row.verb == GrantRow::Verb::Denies || row.verb == GrantRow::Verb::Rejects,
                .path = subject.path,
                .name = subject.path.empty() ? std::nullopt : reader.nameAt(subject, moment)};
    for (const GrantRow::Part& part : row.parts) {
        std::vector<RiskValue> values = valuesAtPaths(reader, subject, part.paths, moment);
        if (values.empty() && !part.isAllIfEmpty) {
            return std::nullopt;
        }
        if (values.empty() || (part.facet == Facet::Ports && hasNoRealPorts(grant, values))) {
            continue;
        }
        const TermStyle style{part.facet, part.isScope};
        GrantDimension dimension(part.facet, values.front().path);
        for (RiskValue& value : values) {
            dimension.add({std::move(value), style, reader.stakes().inclusions});
        }
        for (RiskValue& value : valuesAtPaths(reader, subject, part.exceptions, moment)) {
            dimension.exceptions.emplace_back(std::move(value), style, reader.stakes().inclusions);
        }
        const std::uint64_t key = part.facet == Facet::Limit ? hashText(part.paths.front().keys.back())
                                                             : static_cast<std::uint64_t>(part.facet);
        grant.dimensions.emplace(key, std::move(dimension));
    }
    return grant;
}

void addHolder(ResourceReader& reader, const GrantRow& row, Moment moment, std::span<Grant> grants) {
    std::map<std::string, std::uint64_t> holder;
    std::optional<RiskValue> name;
    for (const ClausePath& path : row.holder) {
        for (const ReadPlace& place : reader.follow(reader.root(moment), path.keys)) {
            const bool isPart = std::ranges::any_of(row.parts, [&](const GrantRow::Part& part) {
                return place.path.front() == PathStep(std::string(part.paths.front().keys.front()));
            });
            const std::string_view text = place.at(moment).value().text();
            if (text.empty() || isPart || place.known.is(Role::Given) || place.known.is(Role::Moves)) {
                continue;
            }
            // A state may spell in full what the configuration gives by its last part: b/logs and logs.
            holder[formatPath(place.path)] = hashText(lowerCased(text.substr(text.rfind('/') + 1)));
            // A project or a region names the holder only where nothing else does.
            if (!name || !place.known.is(Role::Public)) {
                name = {place.path, place.at(moment)};
            }
        }
    }
    for (Grant& grant : grants) {
        grant.row = &row;
        grant.holder = holder;
        grant.holderName = name;
    }
}

} // namespace

std::vector<Grant> readGrants(ResourceReader& reader, const GrantRow& row, Moment moment) {
    std::vector<Grant> grants;
    bool isInForce = false;
    for (const ReadPlace& subject : reader.subjectsOf(row, reader.root(moment))) {
        if (subject.at(moment).isUnknown()) {
            isInForce = true;
            // What the provider fills in may deny all that was denied, and nobody has asked it to allow more.
            for (const bool isDenial : {true, false}) {
                if (isDenial || !subject.isLeftToProvider) {
                    grants.push_back(
                        {.isDenial = isDenial, .isUncertain = !subject.isLeftToProvider, .path = subject.path});
                }
            }
            continue;
        }
        const Answer applies = reader.passes(subject, row.conditions, moment);
        if (applies == Answer::No) {
            continue;
        }
        isInForce = true;
        if (row.verb == GrantRow::Verb::AwsPolicy) {
            std::ranges::move(readAwsPolicy(reader, subject, moment), std::back_inserter(grants));
        } else if (std::optional<Grant> grant = grantAt(reader, row, subject, moment)) {
            grant->isUncertain = applies != Answer::Yes;
            grants.push_back(std::move(*grant));
        }
    }
    if (row.verb == GrantRow::Verb::Fences && !isInForce) {
        Grant& toAll = grants.emplace_back();
        for (const KeyPath& keys : row.subjects) {
            if (!keys.empty() && reader.root().values.member(keys.front()).latest().exists()) {
                toAll.path = {std::string(keys.front())};
            }
        }
    }
    addHolder(reader, row, moment, grants);
    return grants;
}

} // namespace plandiff
