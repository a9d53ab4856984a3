// The words for each kind of note.
#include "core/wording/wording.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostPlacesNamed = 6;

std::string movesInWords(const std::vector<std::string>& ends) {
    std::vector<std::string> moves;
    const auto named = [](const std::string& pattern) { return pattern.empty() ? "the root module" : pattern; };
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
        moves.push_back(ends[i] == ends[i + 1] ? "within " + named(ends[i])
                                               : concat(named(ends[i]), " → ", named(ends[i + 1])));
    }
    return listed(moves, 3);
}

std::string differsInWords(Respelling what) {
    return concat(nameOf(what), what == Respelling::LineEndings ? " differ" : " differs");
}

std::string sameDocumentInWords(const Note& note) {
    const bool isEncoding = note.layer == Layer::Base64 || note.layer == Layer::Base64Gzip;
    return fmt::format("{}: the {} is equal",
                       note.respelling && !isEncoding ? "only " + differsInWords(*note.respelling) : "formatting only",
                       isEncoding ? "text" : nameOf(*note.layer));
}

std::string directInWords(const Note& note) {
    return concat(
        note.side
            ? fmt::format("The {} plan was read directly, and the other is JSON. Only their changes to resources and "
                          "outputs, and their drift, could be compared: not variables, configuration, state, checks, "
                          "actions or sources. Convert the saved plan to compare it all.",
                          nameOf(*note.side))
            : "A saved plan that is read directly, as here, has no fingerprint.",
        note.say == Say::DirectMayShow
            ? " A secret that lacks its mark is shown."
            : " Variables are hidden, and so are values that could lack a sensitive mark, as in a replacement.");
}

std::string idleRulesInWords(const Note& note, std::size_t mostNamed) {
    const bool haveExpired = note.say == Say::ExpiredRules;
    return fmt::format("{} in {}{}: {}.", counted(note.names.size() - 1, haveExpired ? "expired rule" : "unused rule"),
                       note.names.front(), haveExpired ? ", excusing nothing" : "",
                       listed({note.names.begin() + 1, note.names.end()}, mostNamed));
}

} // namespace

std::string listedWithin(const std::vector<std::string>& names, std::size_t room) {
    std::size_t count = 0;
    for (std::size_t used = 0; count < names.size() && (count == 0 || used + names[count].size() <= room); ++count) {
        used += names[count].size() + 2;
    }
    return listed(names, count);
}

std::string placesInWords(const std::vector<Place>& places, std::size_t room) {
    std::vector<std::string> names;
    std::size_t used = 0;
    std::size_t rest = 0;
    for (const Place& place : places) {
        std::string name = place.kind == Place::Kind::Address
                               ? place.name
                               : fmt::format("{} {} {}", grouped(place.count),
                                             place.kind == Place::Kind::InModule ? "in" : "of", place.name);
        if (used += name.size() + 2; names.empty() || (used <= room && names.size() < mostPlacesNamed) ||
                                     (rest == 0 && &place == &places.back())) {
            names.push_back(std::move(name));
        } else {
            rest += place.count;
        }
    }
    if (rest > 0) {
        names.push_back(grouped(rest) + " more");
    }
    return listed(names, names.size());
}

std::string inWords(const Note& note, bool namesAll) {
    const auto most = [&](std::size_t few) { return namesAll ? SIZE_MAX : few; };
    constexpr std::size_t line = 90;
    const std::vector<std::string>& names = note.names;
    const std::string_view side = note.side ? nameOf(*note.side) : "";
    const std::string_view collection = note.ordering == Ordering::Set ? "set" : "list";
    const bool isInDoubt = note.ordering == Ordering::ListOrSet;
    const std::string_view doubt = isInDoubt ? ", unless this is a set" : "";
    switch (note.say) {
    case Say::Reordered:
        return note.ordering && !isInDoubt ? concat(collection, " reordered") : concat("reordered", doubt);
    case Say::ReorderedByBoth:
        return concat("reordered by both", doubt, "; this is the right plan's ", isInDoubt ? "value" : "list");
    case Say::InCollection:
        return concat("in a ", collection);
    case Say::Inserted:
        return fmt::format("inserted at index {}{}", note.count, doubt);
    case Say::MarkedDifferently:
        return "same value, marked sensitive differently";
    case Say::MarkedOnlyIn:
        return fmt::format("same value, marked sensitive only in the {} plan", side);
    case Say::MarkChanges:
        return concat("same value, ", note.side == Side::Right ? "newly" : "no longer", " marked sensitive");
    case Say::SameDocument:
        return sameDocumentInWords(note);
    case Say::Respelt:
        return "only " + differsInWords(*note.respelling);
    case Say::AlsoRespelt:
        return differsInWords(*note.respelling) + " too";
    case Say::HiddenPartToo:
        return "a hidden part differs too";
    case Say::UnderHiddenKey:
        return "differs under a hidden key";
    case Say::ElementsUnpaired:
        return "too many edits to pair the elements: each shows as removed or added";
    case Say::LinesUnmatched:
        return "too many edits to match the lines";
    case Say::OnlyStartsDiffer:
        return "same result, but these starting values differ";
    case Say::ComesFrom:
        return "uses " + listed(names, 3);
    case Say::HoldsAll:
        return listed(names, names.size());
    case Say::PlanTime:
        return "each plan's own time, as from plantimestamp()";
    case Say::EditedInCode:
        return "edited in the configuration";
    case Say::ChangedOutside:
        return "changed outside Terraform";
    case Say::ChangedOutsideOrByUpgrade:
        return "changed outside Terraform, or by the upgrade";
    case Say::Follows:
        return "follows " + listed(names, 2);
    case Say::Unexplained:
        return "not explained";
    case Say::RestIsUnexplained:
        return "the rest is not explained";
    case Say::EditedAt:
        return join(names, ", ");
    case Say::BlockEditedAt:
        return "edited: " + join(names, ", ");
    case Say::RunsProvisioner:
        return "runs the provisioner at " + names.front();
    case Say::UsedBy:
        return "used by " + listed(names, 2);
    case Say::OnlyIn:
        return fmt::format("only in the {} plan", side);
    case Say::Deposed:
        return "deposed object " + names.front();
    case Say::Trigger:
        return concat(names.front(), " of ", names.back());
    case Say::Unstable:
        return "not an edit: with two providers of one type, Terraform names either of them here, anew on each `show`";
    case Say::SameValues:
        return "written differently, with the same values";
    case Say::MayHaveDefault:
        return fmt::format("not set for the {} plan, so any default applies", side);
    case Say::ReadWhilePlanning:
        return fmt::format("the {} plan has read it already", side);
    case Say::DriftOfOwnState:
        return "drifted within its own environment";
    case Say::DriftFilledIn:
        return "nobody changed it; the refresh read more than the state held";
    case Say::DriftDeleted:
        return "deleted outside Terraform";
    case Say::DriftSeenOnlyBy:
        return fmt::format("seen only by the {} plan", side);
    case Say::DriftSeenDifferently:
        return "seen differently by each plan";
    case Say::OnlyLayout:
        return "only comments, layout or the place of a block differ";
    case Say::RepeatsDifferences:
        return "repeats " + counted(note.count, "difference");
    case Say::SameItems:
        return fmt::format("the same {} in another order", counted(note.count, "item"));
    case Say::ListOf:
        return fmt::format("of {} ({})", names.front(), names.back());
    case Say::Reason:
        return names.front();
    case Say::Holds:
        return listedWithin(names, line);
    case Say::InElements:
        return "in " + listedWithin(names, line);
    case Say::OnResources:
    case Say::OnSubjects:
        return note.count > std::min(note.places.size(), mostPlacesNamed) && note.places.size() > 1
                   ? fmt::format("on {}{}: {}", counted(note.count, "resource"),
                                 note.say == Say::OnSubjects ? " and outputs" : "", placesInWords(note.places))
                   : "on " + placesInWords(note.places);
    case Say::InBlocks:
        return fmt::format("in {} of the configuration: {}", counted(note.count, "block"), placesInWords(note.places));
    case Say::AccessUndecided:
        return "whether it widens access cannot be judged until apply";
    case Say::ProtectionUndecided:
        return "whether it drops a guard cannot be judged until apply";
    case Say::InUnits:
        return fmt::format("in {}: {}", counted(note.count, "unit"), listedWithin(names, line));
    case Say::AtPlaces:
        return placesInWords(note.places);
    case Say::MovesBetween:
        return movesInWords(names);
    case Say::OnlyOneUpdates:
        return fmt::format("only the {} plan updates {}", side,
                           note.count == 0 ? "them" : grouped(note.count) + " of them");
    case Say::NeitherActs:
        return fmt::format("no plan acts on {} of them", grouped(note.count));
    case Say::ByRules:
        return "by the rules in " + names.front();
    case Say::StrictDiffers:
        return "stable1 ignores this, but strict1 does not";
    case Say::FingerprintsAgree:
        return "the fingerprint ignores this";
    case Say::OnlyOnOneSide:
        return concat("only on the ", side);
    case Say::ValuesHidden:
        return "Values are hidden on request.";
    case Say::LacksMarks:
        return fmt::format("All values are hidden: {} from before Terraform 0.15, which does not mark what is secret.",
                           note.side ? concat("the ", side, " plan comes")
                                     : (note.count == 1 ? "the plan comes" : "both plans come"));
    case Say::DirectMayHide:
    case Say::DirectMayShow:
        return directInWords(note);
    case Say::SourcesNotCompared:
        return "Not compared: sources, workspace and backend, which a JSON plan does not hold.";
    case Say::EncryptedNotCompared:
        return "Not compared: sources, workspace and backend, which cannot be read from an encrypted plan.";
    case Say::ScriptsNotCompared:
        return fmt::format("Not compared, since no plan holds it: any script that a provisioner of {} runs.",
                           listed(names, most(3)));
    case Say::FilesNotCompared:
        return fmt::format("Not compared, since no plan holds it: any template or other file that {} reads.",
                           listed(names, most(3)));
    case Say::UnknownsNotCompared:
        return fmt::format(
            "Not compared, since only a saved plan holds it: the code of what is unknown until apply in {}.",
            listed(names, most(1)));
    case Say::PassedOver:
        return fmt::format("Passed over {}: {}.", counted(note.count, "other file"), listed(names, most(3)));
    case Say::UnusedRules:
    case Say::ExpiredRules:
        break;
    }
    return idleRulesInWords(note, most(5));
}

} // namespace plandiff
