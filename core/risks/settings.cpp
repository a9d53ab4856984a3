// Risks that one value decides: a resource that holds data, a switch, a time to keep something for.
#include "core/risks/finders.h"

#include <algorithm>
#include <limits>
#include <set>

namespace plandiff {
namespace {

bool isOn(const SwitchRow& row, const PlanValue& value) {
    return isAmong(value, row.onValues) && (row.offValues.empty() || !isAmong(value, row.offValues));
}

/// The places of the rows with that verb that are on before the change.
std::vector<ReadPlace> switchesOn(ResourceReader& reader, SwitchRow::Verb verb) {
    std::vector<ReadPlace> places;
    for (const SwitchRow& row : reader.stakes().switches) {
        for (ReadPlace& place :
             row.verb == verb ? reader.subjectsOf(row, reader.root(Moment::Before)) : std::vector<ReadPlace>()) {
            if (isOn(row, place.values.before) && reader.passes(place, row.conditions, Moment::Before) == Answer::Yes) {
                places.push_back(std::move(place));
            }
        }
    }
    return places;
}

Risk lossOf(ResourceReader& reader, const DataRow& row) {
    using enum Risk::Aftermath;
    const ReadPlace root = reader.root(Moment::Before);
    const auto passes = [&](const ValueTest& test) { return reader.passes(root, test, Moment::Before) == Answer::Yes; };
    Risk risk{.noun = row.noun, .name = reader.nameAt(root, Moment::Before)};
    if (row.keepsSnapshot) {
        risk.aftermath = passes(*row.keepsSnapshot) ? SnapshotKept : NoSnapshot;
    } else if (row.deletesContents) {
        risk.aftermath = passes(*row.deletesContents) ? ContentsDeleted : OnlyIfEmpty;
    } else if (row.daysToRecover) {
        for (const ReadPlace& days : reader.follow(root, *row.daysToRecover, Moment::Before)) {
            risk.aftermath = days.values.before.isDefaultLike() ? NotKnown : Recoverable;
            risk.before = days.values.before;
            risk.path = days.path;
        }
    }
    return risk;
}

Risk changeAt(const ReadPlace& place, RiskKind kind, Risk::Event event) {
    return {.kind = kind,
            .event = event,
            .path = place.path,
            .isUndecided = place.values.after.isUnknown(),
            .before = place.values.before,
            .after = place.values.after};
}

bool weakens(const SwitchRow& row, const ReadPlace& place) {
    using enum SwitchRow::Verb;
    const Transition& values = place.values;
    const bool isUnknown = values.after.isUnknown();
    if (row.verb == Opens || row.verb == Exposes) {
        return (row.verb == Exposes || values.before.value().isSet()) && !isOn(row, values.before) &&
               (isUnknown ? !place.isInsideUnknown : isOn(row, values.after));
    }
    // Where any text will do, as for the id of a key, it need not be known yet.
    const bool takesAnyText = row.onValues.empty() && row.offValues.empty() && values.before.value().isString();
    return row.verb != Abandons && isOn(row, values.before) && (isUnknown ? !takesAnyText : !isOn(row, values.after));
}

/// A setting with several steps has a row for each, and one edit can take them all. So each place is `raised` once.
void findWeakening(RiskSubject& subject, const SwitchRow& row, const ReadPlace& setting,
                   std::set<std::pair<bool, Path>>& raised) {
    ResourceReader& reader = subject.reader;
    const bool isGuard = row.verb == SwitchRow::Verb::Guards || row.verb == SwitchRow::Verb::Locks;
    const Moment whileOn = isGuard || row.verb == SwitchRow::Verb::Shuts ? Moment::Before : Moment::After;
    for (const ReadPlace& place : reader.follow(setting, row.value)) {
        if (!place.isLeftToProvider && weakens(row, place) &&
            reader.passes(setting, row.conditions, whileOn) != Answer::No &&
            raised.emplace(isGuard, place.path).second) {
            Risk& risk =
                subject.risks.emplace_back(isGuard ? changeAt(place, RiskKind::Protection, Risk::Event::TurnsGuardOff)
                                                   : changeAt(place, RiskKind::Access, Risk::Event::Opens));
            risk.name = row.value.empty() ? std::nullopt : reader.nameAt(setting, whileOn);
        }
    }
}

/// A part that holds data can go while its resource stays, as a table's column does. The row leads to its name.
void findDroppedParts(RiskSubject& subject) {
    ResourceReader& reader = subject.reader;
    for (const DataRow& row : reader.stakes().data) {
        for (const ReadPlace& part :
             row.isOfWhole() ? std::vector<ReadPlace>() : reader.subjectsOf(row, reader.root())) {
            if (const auto& [before, after] = part.values;
                before.value().isString() && !after.exists() && !after.isUnknown()) {
                subject.risks.push_back({.path = part.path, .noun = row.noun, .name = RiskValue{part.path, before}});
            }
        }
    }
}

/// In the attribute's own unit. Nothing if it cannot be read as a time.
std::optional<double> timeKept(const RetentionRow& row, const PlanValue& value) {
    const std::string_view text = value.isEmpty() ? "0" : value.value().text();
    return text == row.forever ? std::numeric_limits<double>::infinity() : secondsIn(text);
}

void findCuts(RiskSubject& subject, const RetentionRow& row, const ReadPlace& block) {
    for (const ReadPlace& place : subject.reader.follow(block, row.time)) {
        const std::optional<double> was = timeKept(row, place.values.before);
        const std::optional<double> willBe = place.values.after.isUnknown() ? 0 : timeKept(row, place.values.after);
        if (!place.isLeftToProvider && was && willBe && *willBe < *was) {
            Risk& risk = subject.risks.emplace_back(changeAt(place, RiskKind::Protection, Risk::Event::CutsRetention));
            risk.unit = row.unit;
            risk.wasForever = *was == std::numeric_limits<double>::infinity();
        }
    }
}

} // namespace

bool isAbandoned(ResourceReader& reader) {
    return !switchesOn(reader, SwitchRow::Verb::Abandons).empty();
}

void findDestruction(RiskSubject& subject) {
    ResourceReader& reader = subject.reader;
    if (subject.action() == Action::Update) {
        findDroppedParts(subject);
    }
    if (!reader.entry().change.destroys() || isAbandoned(reader)) {
        return;
    }
    const auto row = std::ranges::find_if(reader.stakes().data, [&](const DataRow& own) {
        return own.isOfWhole() && reader.passes(reader.root(), own.conditions, Moment::Before) == Answer::Yes;
    });
    if (row != reader.stakes().data.end()) {
        subject.risks.push_back(lossOf(reader, *row));
    }
    for (const ReadPlace& lock : switchesOn(reader, SwitchRow::Verb::Locks)) {
        subject.risks.push_back(changeAt(lock, RiskKind::Blocked, Risk::Event::DestroysLocked));
    }
}

void findWeakerSettings(RiskSubject& subject) {
    ResourceReader& reader = subject.reader;
    if (subject.action() == Action::Delete && !subject.leavesItsWhole) {
        return;
    }
    std::set<std::pair<bool, Path>> raised;
    for (const SwitchRow& row : reader.stakes().switches) {
        for (const ReadPlace& setting : reader.subjectsOf(row, reader.root())) {
            findWeakening(subject, row, setting, raised);
        }
    }
    if (subject.action() == Action::Create) {
        return;
    }
    for (const RetentionRow& row : reader.stakes().retentions) {
        for (const ReadPlace& block : reader.subjectsOf(row, reader.root())) {
            if (reader.passes(block, row.conditions, Moment::After) != Answer::No) {
                findCuts(subject, row, block);
            }
        }
    }
}

} // namespace plandiff
