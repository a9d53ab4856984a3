// What each risk says, in a line.
#include "core/wording/wording.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t mostValuesOfRisk = 4;

/// With `lead` in front, or nothing at all.
std::string extentInWords(std::string_view lead, const ShownExtent& extent, std::string_view everything) {
    const std::string values = extent.isEverything ? std::string(everything) : listed(extent.values, mostValuesOfRisk);
    if (values.empty()) {
        return {};
    }
    return concat(lead, values, extent.exceptions.empty() ? "" : " except ",
                  listed(extent.exceptions, mostValuesOfRisk));
}

/// Each provider has its own word for any protocol, any port and any destination.
bool isAnyInFirewall(const ShownExtent& extent) {
    return extent.isEverything || std::ranges::any_of(extent.values, [](const std::string& value) {
               return isOneOf(value, {"*", "-1", "all"});
           });
}

std::string rightsInWords(const Happening& risk) {
    std::string what = extentInWords("", risk.what, "everything");
    if (!risk.noun.empty()) {
        what = what.empty() ? std::string(risk.noun) : fmt::format("{} ({})", what, risk.noun);
    }
    return concat(what.empty() ? "access" : what, extentInWords(" on ", risk.on, "everything"),
                  extentInWords(" to ", risk.who, "anyone"));
}

std::string trafficInWords(const Happening& risk) {
    const std::string who =
        risk.who.values == std::vector<std::string>{"*"} ? "anyone" : extentInWords("", risk.who, "anyone");
    const std::string protocol = isAnyInFirewall(risk.what) ? "" : extentInWords(" ", risk.what, "");
    const bool isOnePort = risk.ports.values.size() == 1 && !contains(risk.ports.values.front(), "-");
    const std::string ports =
        isAnyInFirewall(risk.ports)
            ? concat(" on any", protocol, " port")
            : extentInWords(concat(" on", protocol, isOnePort ? " port " : " ports "), risk.ports, "");
    return concat(who.empty() ? "traffic" : who, ports,
                  isAnyInFirewall(risk.on) ? "" : extentInWords(" of ", risk.on, ""),
                  risk.noun.empty() ? "" : " to the ", risk.noun);
}

std::string_view fateInWords(Action action) {
    return action == Action::Replace ? "replaced" : "deleted";
}

/// They all have the same fate.
std::string lossInWords(std::span<const Happening> losses) {
    constexpr std::array<std::string_view, 6> aftermaths{"",
                                                         ", after a final snapshot",
                                                         ", with no final snapshot",
                                                         ", with all that it holds",
                                                         ", which fails unless it is empty",
                                                         ", and can be restored for {} days"};
    std::vector<std::string> things;
    for (const Happening& loss : losses) {
        things.push_back(
            concat(loss.isOfSeveral ? "each " : "the ", loss.noun, loss.name.empty() ? "" : " ", loss.name));
    }
    const Happening& first = losses.front();
    return concat(listed(things, things.size()), things.size() > 1 ? " are " : " is ", fateInWords(first.action),
                  replaced(aftermaths.at(static_cast<std::size_t>(first.aftermath)), "{}", first.before));
}

bool isPlainLoss(const Happening& risk) {
    return risk.event == Risk::Event::Destroys && risk.aftermath == Risk::Aftermath::NotKnown && !risk.isOfSeveral;
}

std::string switchInWords(const Happening& risk) {
    const std::string& setting = risk.name.empty() ? risk.attribute : risk.name;
    if (risk.before.empty() && risk.after.empty()) {
        return setting + " changes";
    }
    if (risk.before.empty()) {
        return risk.isBlock ? setting + " is added" : concat(setting, " is ", risk.after);
    }
    return risk.after.empty() ? fmt::format("{} was {}, and is removed", setting, risk.before)
                              : fmt::format("{} goes from {} to {}", setting, risk.before, risk.after);
}

std::string cutInWords(const Happening& risk) {
    const std::string unit = risk.unit.empty() ? "" : concat(" ", risk.unit);
    if (risk.wasForever) {
        return fmt::format("{} is cut from no limit to {}{}", risk.attribute, risk.after, unit);
    }
    return risk.before.empty() ? risk.attribute + " is cut"
                               : fmt::format("{} is cut from {}{} to {}", risk.attribute, risk.before, unit,
                                             risk.after.empty() ? "none" : risk.after);
}

std::string ruleInWords(std::string_view verb, const std::string& object, const Happening& risk) {
    return concat(verb, object, risk.name.empty() ? "" : fmt::format(" (in {})", risk.name));
}

std::string gainInWords(std::string_view verb, const std::string& object, const Happening& risk) {
    return concat(ruleInWords(verb, object, risk),
                  risk.limit.empty() ? "" : fmt::format(" in more cases, as {} is loosened or dropped", risk.limit));
}

std::string happeningInWords(const Happening& risk) {
    using enum Risk::Event;
    switch (risk.event) {
    case Destroys:
        return lossInWords({&risk, 1});
    case TurnsGuardOff:
    case Opens:
        return switchInWords(risk);
    case CutsRetention:
        return cutInWords(risk);
    case DropsPreventDestroy:
        return "prevent_destroy is no longer set";
    case Grants:
        return gainInWords("grants ", rightsInWords(risk), risk);
    case Admits:
        // With no rule to name, the attribute says where the fence was.
        return risk.who.isEverything && risk.name.empty() && !risk.attribute.empty()
                   ? gainInWords(risk.attribute + " admits ", trafficInWords(risk), risk)
                   : gainInWords("admits ", trafficInWords(risk), risk);
    case DropsDenial:
    case StopsRejecting: {
        const std::string object = risk.event == DropsDenial ? rightsInWords(risk) : trafficInWords(risk);
        return risk.limit.empty() ? ruleInWords("no longer denies ", object, risk)
                                  : fmt::format("{} in fewer cases, as {} is added or narrowed",
                                                ruleInWords("denies ", object, risk), risk.limit);
    }
    case DestroysLocked:
        return fmt::format("cannot be {} while {} is {}", fateInWords(risk.action), risk.attribute,
                           risk.before.empty() ? "on" : risk.before);
    }
    return {};
}

} // namespace

std::string_view kindInWords(RiskKind kind) {
    constexpr std::array<std::string_view, 4> kinds{"loses data", "drops a guard", "widens access", "will fail"};
    return kinds.at(static_cast<std::size_t>(kind));
}

std::string inWords(const Happening& happening) {
    return happeningInWords(happening);
}

std::string labelOf(const Stake& stake, bool saysKind) {
    const std::string places = stake.headsCause() ? counted(stake.resources, "resource")
                                                  : inWords(Note{.say = Say::AtPlaces, .places = stake.places});
    return saysKind ? fmt::format("{:13}  {}", kindInWords(stake.kind), places) : places;
}

std::string noteOf(const Stake& stake) {
    std::string cause = stake.cause.subject.empty()
                            ? ""
                            : concat(stake.resources == 2 ? "both" : "all", " follow ",
                                     stake.cause.isVariable ? "" : "the change to ", stake.cause.subject);
    if (stake.headsCause()) {
        return cause;
    }
    std::span<const Happening> said =
        std::span(stake.happenings).first(std::min(Stake::mostSaidOf(stake.kind), stake.happenings.size()));
    const std::size_t unsaid = stake.happenings.size() - said.size();
    std::vector<std::string> parts;
    while (!said.empty()) {
        const auto sharesFate = [&](const Happening& other) {
            return isPlainLoss(other) && other.action == said.front().action;
        };
        const auto losses = static_cast<std::size_t>(std::ranges::find_if_not(said, sharesFate) - said.begin());
        parts.push_back(losses > 0 ? lossInWords(said.first(losses)) : happeningInWords(said.front()));
        said = said.subspan(std::max<std::size_t>(losses, 1));
    }
    if (unsaid > 0) {
        parts.push_back(concat("and ", grouped(unsaid), " more"));
    }
    return concat(parts.empty() ? concat(counted(stake.resources, "new resource"), " grant access") : join(parts, "; "),
                  cause.empty() ? "" : fmt::format(" ({})", cause), stake.isNew ? "" : " (in both plans)");
}

} // namespace plandiff
