#include "core/review/risk_rows.h"

#include "core/base/unicode.h"
#include "core/review/naming.h"
#include "core/review/risk_causes.h"
#include "core/review/risk_masking.h"
#include "core/review/targets.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace plandiff {
namespace {

using AddressSet = std::unordered_set<std::string>;

struct StakeOfResource {
    Stake stake;
    std::string address;     ///< printable
    std::vector<Path> paths; ///< of each happening
    bool isCreated = false;
    SharedCause cause;
};

bool isAboutAnyOf(const Row& row, const AddressSet& addresses) {
    return addresses.contains(row.address) ||
           (row.kind == RowKind::Fold &&
            std::ranges::any_of(row.children, [&](const Row& child) { return isAboutAnyOf(child, addresses); }));
}

void raiseRows(Rows& groups, const AddressSet& addresses) {
    for (Row& group : groups) {
        if (group.group == Group::Changes || group.group == Group::Both) {
            // A fold of repeats stays where it is: a tag on every resource is not what is at stake.
            std::ranges::stable_partition(group.children, [&](const Row& row) {
                return row.fold != Fold::SameEdit && row.fold != Fold::Substitution && isAboutAnyOf(row, addresses);
            });
        }
    }
}

/// One for each resource and kind, and for what is new apart from what both plans have.
std::vector<StakeOfResource> stakesOf(std::span<const Risk> risks, const Masker& masker, const RiskCauses& causes,
                                      std::vector<RiskItem>& items) {
    std::vector<StakeOfResource> stakes;
    std::map<std::pair<RiskKind, bool>, std::size_t> positions;
    std::optional<RiskMasker> values;
    for (const Risk& risk : risks) {
        if (&risk == risks.data() || risk.resource != (&risk - 1)->resource) {
            values.emplace(masker, *risk.resource);
            positions.clear();
        }
        const RiskItem& item = items.emplace_back(RiskItem{risk.kind, std::string(risk.resource->address),
                                                           values->mask(risk.path), risk.isNew, values->mask(risk)});
        const auto [position, isFirst] = positions.try_emplace({risk.kind, risk.isNew}, stakes.size());
        const SharedCause cause = causes.of(risk);
        if (isFirst) {
            stakes.push_back({{risk.kind, risk.isNew, risk.isBroad},
                              printable(item.address),
                              {},
                              risk.resource->change.action() == Action::Create,
                              cause});
        } else if (stakes[position->second].cause != cause) {
            stakes[position->second].cause = {};
        }
        stakes[position->second].paths.push_back(item.path);
        stakes[position->second].stake.happenings.push_back(item.happening);
    }
    return stakes;
}

/// Each happening of several has a row below, which leads to its own value.
Row rowOfStake(const StakeOfResource& own, const Targets& targets) {
    const auto rowOf = [&](std::vector<Happening> happenings, const Path& path) {
        Stake stake{own.stake.kind, own.stake.isNew, own.stake.isBroad};
        stake.places = {{.name = own.address}};
        stake.happenings = std::move(happenings);
        const auto gives = [](const Happening& one) {
            return one.event == Risk::Event::Grants || one.event == Risk::Event::Admits;
        };
        const Row* target = targets.find(own.address, path, std::ranges::any_of(stake.happenings, gives));
        return Row{.kind = RowKind::Statement,
                   .name = own.address,
                   .address = own.address,
                   .path = path,
                   .stake = std::make_shared<const Stake>(std::move(stake)),
                   .targetId = target != nullptr ? target->id : ""};
    };
    Row row = rowOf(own.stake.happenings, own.paths.front());
    for (std::size_t i = 0; i < own.paths.size() && own.paths.size() > 1; ++i) {
        Row& below = row.children.emplace_back(rowOf({own.stake.happenings[i]}, own.paths[i]));
        below.onRequest = true;
        below.isSame = i < Stake::mostSaidOf(own.stake.kind);
    }
    return row;
}

/// The resources that one line tells of.
struct StakeLine {
    std::vector<const StakeOfResource*> members;
    std::vector<Happening> happenings;

    /// Empty unless all members have the same.
    SharedCause cause() const {
        const SharedCause& first = members.front()->cause;
        return std::ranges::all_of(members, [&](const StakeOfResource* own) { return own->cause == first; })
                   ? first
                   : SharedCause();
    }
};

/// Only `--all` and the window show them.
Rows rowsOfMembers(const StakeLine& line, const Targets& targets) {
    Rows rows;
    rows.reserve(line.members.size());
    for (const StakeOfResource* own : line.members) {
        rows.emplace_back(rowOfStake(*own, targets)).onRequest = true;
    }
    return rows;
}

Row rowOfSeveral(const StakeLine& line, Rows children, const SharedCause& cause = {}) {
    Stake stake = line.members.front()->stake;
    stake.resources = line.members.size();
    stake.cause = cause;
    stake.happenings = line.happenings;
    std::vector<std::string_view> addresses;
    for (const StakeOfResource* own : line.members) {
        stake.isBroad = stake.isBroad || own->stake.isBroad;
        addresses.emplace_back(own->address);
    }
    stake.places = placesOf(addresses);
    return {.kind = RowKind::Statement,
            .name = children.front().name,
            .stake = std::make_shared<const Stake>(std::move(stake)),
            .targetId = children.front().targetId,
            .children = std::move(children)};
}

/// Resources to which the same happens are one line. So are the ordinary grants of new resources, of which a new stack
/// has dozens.
std::vector<StakeLine> linesOfAlike(const std::vector<StakeOfResource>& stakes) {
    constexpr std::size_t mostNewGrantsListed = 3;
    const auto isOrdinaryNewGrant = [](const StakeOfResource& own) {
        return own.isCreated && !own.stake.isBroad &&
               std::ranges::none_of(own.stake.happenings,
                                    [](const Happening& one) { return one.event == Risk::Event::Opens; });
    };
    std::map<bool, std::size_t> newGrants; // by whether the left plan lacks them
    for (const StakeOfResource& own : stakes) {
        newGrants[own.stake.isNew] += isOrdinaryNewGrant(own) ? 1 : 0;
    }
    std::map<std::tuple<RiskKind, bool, std::vector<Happening>>, std::size_t> positions;
    std::vector<StakeLine> lines;
    for (const StakeOfResource& own : stakes) {
        const bool isOneOfMany = isOrdinaryNewGrant(own) && newGrants[own.stake.isNew] > mostNewGrantsListed;
        std::vector<Happening> shared = isOneOfMany ? std::vector<Happening>() : own.stake.happenings;
        for (Happening& happening : shared) {
            happening.name.clear();
            happening.isOfSeveral = true;
        }
        const auto [position, isFirst] = positions.try_emplace({own.stake.kind, own.stake.isNew, shared}, lines.size());
        StakeLine& line = isFirst ? lines.emplace_back() : lines[position->second];
        line.members.push_back(&own);
        line.happenings = isFirst ? own.stake.happenings : shared;
    }
    return lines;
}

Row rowOfLine(const StakeLine& line, const Targets& targets) {
    return line.members.size() == 1 ? rowOfStake(*line.members.front(), targets)
                                    : rowOfSeveral(line, rowsOfMembers(line, targets));
}

/// A few losses fit one line, since each names what is lost. Other risks get a heading and a line each, so that a
/// reader sees which resource has which.
Row rowOfCause(const std::vector<StakeLine>& lines, const Targets& targets) {
    StakeLine all;
    for (const StakeLine& line : lines) {
        std::ranges::copy(line.members, std::back_inserter(all.members));
        std::ranges::copy(line.happenings, std::back_inserter(all.happenings));
    }
    const SharedCause cause = all.cause();
    if (all.members.front()->stake.kind == RiskKind::Data &&
        all.happenings.size() <= Stake::mostSaidOf(RiskKind::Data)) {
        return rowOfSeveral(all, rowsOfMembers(all, targets), cause);
    }
    Rows below;
    for (const StakeLine& line : lines) {
        Row& row = below.emplace_back(rowOfLine(line, targets));
        Stake stake = *row.stake;
        stake.isBelowCause = true;
        row.stake = std::make_shared<const Stake>(std::move(stake));
    }
    Row head = rowOfSeveral({.members = all.members}, std::move(below), cause);
    std::ranges::stable_partition(head.children, [](const Row& row) { return row.stake->isBroad; });
    return head;
}

Rows rowsOfStakes(const std::vector<StakeOfResource>& stakes, const Targets& targets) {
    std::map<std::pair<RiskKind, SharedCause>, std::size_t> positions;
    std::vector<std::vector<StakeLine>> byCause;
    for (StakeLine& line : linesOfAlike(stakes)) {
        const std::pair key(line.members.front()->stake.kind, line.cause());
        const std::size_t position = key.second.subject.empty() || line.happenings.empty()
                                         ? byCause.size()
                                         : positions.try_emplace(key, byCause.size()).first->second;
        (position == byCause.size() ? byCause.emplace_back() : byCause[position]).push_back(std::move(line));
    }
    Rows rows;
    rows.reserve(byCause.size());
    for (const std::vector<StakeLine>& lines : byCause) {
        rows.push_back(lines.size() == 1 ? rowOfLine(lines.front(), targets) : rowOfCause(lines, targets));
    }
    return rows;
}

void noteUndecided(const Risk& risk, const Targets& targets) {
    Row* subject = targets.find(printable(risk.resource->address), {});
    const Note note{risk.kind == RiskKind::Access ? Say::AccessUndecided : Say::ProtectionUndecided};
    if (subject != nullptr && !says(*subject, note.say)) {
        subject->notes.push_back(note);
    }
}

using HappeningsByResource = std::vector<std::pair<std::string, std::vector<Happening>>>;

void addHappenings(const Row& row, HappeningsByResource& all) {
    if (row.stake->resources == 1) {
        all.emplace_back(row.name, row.stake->happenings);
    } else {
        std::ranges::for_each(row.children, [&](const Row& child) { addHappenings(child, all); });
    }
}

Row rankedRiskGroup(Rows rows) {
    std::ranges::stable_sort(rows, {}, [](const Row& row) {
        const Stake& stake = *row.stake;
        constexpr std::array order{RiskKind::Data, RiskKind::Blocked, RiskKind::Access, RiskKind::Protection};
        return std::tuple(!stake.isNew, stake.happenings.empty() && !stake.headsCause(),
                          std::ranges::find(order, stake.kind) - order.begin(), !stake.isBroad);
    });
    std::size_t count = 0;
    std::ranges::for_each(rows, [&](const Row& row) { count += row.stake->resources; });
    return makeGroup(Group::Risks, count, std::move(rows));
}

} // namespace

Row riskGroup(const Analysis& analysis, Report& report) {
    std::vector<Risk> risks = analysis.risks;
    if (risks.empty()) {
        return {};
    }
    std::ranges::stable_sort(
        risks, {}, [](const Risk& risk) { return std::tuple(risk.isUndecided, risk.resource, !risk.isBroad); });
    const auto undecided = std::ranges::find_if(risks, &Risk::isUndecided);
    const RiskCauses causes(analysis.comparison, analysis.causes, report.isOfOnePlan);
    const std::vector<StakeOfResource> stakes =
        stakesOf({risks.begin(), undecided}, analysis.masked->masker, causes, report.risks);

    AddressSet addresses;
    std::ranges::transform(stakes, std::inserter(addresses, addresses.end()), &StakeOfResource::address);
    raiseRows(report.review, addresses);
    const Targets targets(report.review);
    std::for_each(undecided, risks.end(), [&](const Risk& risk) { noteUndecided(risk, targets); });
    return rankedRiskGroup(rowsOfStakes(stakes, targets));
}

Row riskGroupOfUnits(Rows rows) {
    std::map<std::tuple<RiskKind, bool, SharedCause, HappeningsByResource>, std::size_t> positions;
    Rows lines;
    for (Row& row : rows) {
        const Stake& stake = *row.stake;
        HappeningsByResource all;
        addHappenings(row, all);
        const auto [position, isFirst] =
            positions.try_emplace({stake.kind, stake.isNew, stake.cause, std::move(all)}, lines.size());
        if (isFirst) {
            row.notes = {{.say = Say::InUnits, .names = {row.unit}, .count = 1}};
            lines.push_back(std::move(row));
        } else {
            Note& units = lines[position->second].notes.front();
            units.names.push_back(row.unit);
            ++units.count;
        }
    }
    return rankedRiskGroup(std::move(lines));
}

} // namespace plandiff
