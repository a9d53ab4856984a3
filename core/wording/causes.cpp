// The words of the "Why" group: a line for each root, and for each step of a chain.
#include "core/review/reason.h"
#include "core/wording/wording.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t halfALine = 70;

/// `module.net (port, main.tf:4)`.
std::string namesOfRoots(const RootStatement& statement) {
    std::vector<std::string> names;
    for (auto root = statement.roots.begin(); root != statement.roots.end();) {
        std::vector<std::string> details;
        const std::string& subject = root->subject;
        for (; root != statement.roots.end() && root->subject == subject; ++root) {
            details.push_back(
                concat(root->argument, root->argument.empty() || root->location.empty() ? "" : " at ", root->location));
        }
        std::erase(details, "");
        names.push_back(concat(subject, details.empty() ? "" : concat(" (", listed(details, 3), ")")));
    }
    constexpr std::size_t mostOfALine = 100;
    return listedWithin(names, mostOfALine);
}

std::string unexplainedInWords(const RootStatement& statement) {
    std::vector<std::string> suspects = statement.suspects;
    if (statement.isOfOnePlan) {
        return suspects.empty() ? "Not explained by this plan"
                                : concat("The code, or ", listedWithin(suspects, halfALine),
                                         " (one plan cannot show which was edited)");
    }
    if (statement.isOfSavedPlans) {
        return "Not explained by these plans (perhaps a file that the code reads, or the provider)";
    }
    std::erase_if(suspects, [](const std::string& name) { return name.starts_with("var."); });
    return fmt::format("Not explained by these plans (perhaps {}; compare saved plans)",
                       suspects.empty() ? "an edited expression or dynamic block"
                                        : concat(listedWithin(suspects, halfALine / 2),
                                                 statement.someHaveNoSuspect ? ", or an edited expression" : ""));
}

std::string rootInWords(const RootStatement& statement) {
    const std::string names = namesOfRoots(statement);
    const PerSide<std::string>& versions = statement.roots.front().versions;
    const std::string whichVersions =
        versions.left.empty() ? "" : fmt::format(" ({} │ {})", versions.left, versions.right);
    const bool isOfOnePlan = statement.isOfOnePlan;
    switch (statement.basis) {
    case CauseBasis::None:
        break;
    case CauseBasis::Edited:
        return "The code is edited in " + names;
    case CauseBasis::Added:
        return "Only the right plan's code has " + names;
    case CauseBasis::Removed:
        return concat(isOfOnePlan ? "The code no longer has " : "Only the left plan's code has ", names);
    case CauseBasis::Configured:
        return "The configuration of " + names;
    case CauseBasis::ModuleVersion:
        return fmt::format("The {} of {}{}", statement.roots.front().argument, statement.roots.front().subject,
                           whichVersions);
    case CauseBasis::Moved:
        return isOfOnePlan ? "A moved block" : "A moved block in one plan's code";
    case CauseBasis::Imported:
        return isOfOnePlan ? "An import block" : "An import block in one plan's code";
    case CauseBasis::Forgotten:
        return isOfOnePlan ? "A removed block" : "A removed block in one plan's code";
    case CauseBasis::Drift:
        return "A change outside Terraform to " + names;
    case CauseBasis::DriftOrUpgrade:
        return "A change outside Terraform, or the provider's upgrade, to " + names;
    case CauseBasis::MovesByItself:
        return "A value that moves by itself in " + names;
    case CauseBasis::Read:
        return fmt::format("What {} read", names);
    case CauseBasis::Clock:
        return "The time of each plan, as from plantimestamp()";
    case CauseBasis::OwnApply:
        return statement.applied
                   ? fmt::format("The {} plan was applied in between, at least in part", nameOf(*statement.applied))
                   : "One plan was applied in between, at least in part";
    case CauseBasis::AnotherApply:
        return "Another apply changed the state in between";
    case CauseBasis::Tainted:
        return "An apply failed halfway, or someone tainted the object";
    case CauseBasis::HiddenCode:
    case CauseBasis::HiddenInput:
        return unexplainedInWords(statement);
    case CauseBasis::States:
        return "Not explained by these plans (their states differ)";
    case CauseBasis::PartialPlan:
        return "One plan failed, or left some resources out";
    case CauseBasis::Requested:
        return "The option -replace";
    case CauseBasis::DestroyMode:
        return "The option -destroy";
    }
    if (statement.kind == CauseKind::Provider) {
        return concat("The version of provider ", names, whichVersions);
    }
    if (statement.kind == CauseKind::TwoStates) {
        return "The plans are for different environments";
    }
    return statement.roots.size() == 1 ? statement.roots.front().subject : names;
}

/// Which resources a root accounts for, and which of them it destroys.
std::string reachInWords(const RootStatement& statement) {
    const bool namesNothing = statement.roots.front().subject.empty();
    std::string destroyed = placesInWords(statement.destroyed, halfALine);
    destroyed += !destroyed.empty() && statement.chainsDestroyMore ? ", besides those below" : "";
    if (!destroyed.empty() && (statement.isOfOnePlan || statement.destroyed == statement.places)) {
        return statement.namesItsPlaces && statement.destroyed == statement.places ? "" : "destroys " + destroyed;
    }
    std::string all = statement.resources > (statement.namesItsPlaces ? statement.roots.size() : 1)
                          ? counted(statement.resources, "resource")
                          : "";
    if (!statement.namesItsPlaces && destroyed.empty() &&
        (statement.resources < 2 || (namesNothing && statement.kind == CauseKind::Unexplained))) {
        all = placesInWords(statement.places, halfALine);
    }
    return destroyed.empty() ? all : concat(all, all.empty() ? "" : "; ", "destroys ", destroyed);
}

std::string_view doneTo(Action action) {
    switch (action) {
    case Action::Create:
        return "is created";
    case Action::Replace:
        return "is replaced";
    case Action::Delete:
        return "is destroyed";
    case Action::Forget:
        return "is forgotten";
    case Action::Read:
        return "is not read until apply";
    default:
        return "is updated";
    }
}

std::string stepInWords(const StepStatement& step) {
    if (step.skipped > 0) {
        return fmt::format("and so on through {},", counted(step.skipped, "more resource"));
    }
    const std::string at = step.location.empty() ? "" : concat(" (", step.location, ")");
    const std::string done = concat(step.address, " ", doneTo(step.action));
    const std::string value =
        step.path.empty() ? "" : concat(step.path, at, step.isUnknown ? " is unknown" : " changes");
    const std::string way = step.through.empty() ? "" : " by way of " + step.through;
    std::string words;
    switch (step.link) {
    case ChainLink::None:
        words = concat(step.side ? "In the left plan, " : "", done);
        if (step.action != Action::Update || step.path.empty()) {
            words += value.empty() ? at : ", because its " + value;
        } else {
            words += step.isUnknown ? ", and its " + value
                                    : fmt::format(" ({}{}{})", step.path, at.empty() ? "" : " at ", step.location);
        }
        break;
    case ChainLink::Unknown:
    case ChainLink::Changed:
        words = concat("so ", done, ", because its ", value, way);
        break;
    case ChainLink::DependsOn:
        words = concat("so ", done, ", because of ",
                       step.isItsOwn ? "its depends_on" : "the depends_on of " + step.through, at);
        break;
    case ChainLink::Pending:
        words = concat("so ", done, ", because it refers to that");
        break;
    case ChainLink::Trigger:
        words = concat("so ", done, ", because of replace_triggered_by");
        break;
    case ChainLink::Repetition:
        words = concat("so ", done, ", because its count or for_each depends on that", way);
        break;
    }
    if (!step.alsoDestroyed.empty()) {
        words += ". That also destroys " + placesInWords(step.alsoDestroyed, halfALine);
    } else if (!step.alsoDeferred.empty()) {
        words += ". That also defers " + placesInWords(step.alsoDeferred, halfALine);
    }
    return words + (step.isLast ? "." : ",");
}

} // namespace

std::string labelOf(const Reason& reason) {
    if (const auto* more = std::get_if<MoreChains>(&reason.statement)) {
        return fmt::format("{} to {}.", counted(more->count, "more chain") + (more->count == 1 ? " leads" : " lead"),
                           placesInWords(more->ends, halfALine));
    }
    const auto* root = std::get_if<RootStatement>(&reason.statement);
    return root != nullptr ? rootInWords(*root) : stepInWords(std::get<StepStatement>(reason.statement));
}

std::string briefLabelOf(const Reason& reason) {
    const auto* root = std::get_if<RootStatement>(&reason.statement);
    switch (root != nullptr ? root->basis : CauseBasis::None) {
    case CauseBasis::Edited:
        return namesOfRoots(*root) + ", edited";
    case CauseBasis::Added:
    case CauseBasis::Configured:
        return namesOfRoots(*root) + (root->basis == CauseBasis::Added ? ", added" : ", as configured");
    case CauseBasis::Removed:
        return namesOfRoots(*root) + ", removed";
    case CauseBasis::Drift:
        return namesOfRoots(*root) + ", changed outside Terraform";
    case CauseBasis::HiddenCode:
    case CauseBasis::HiddenInput:
    case CauseBasis::States:
        return "Not explained";
    default:
        return labelOf(reason);
    }
}

std::string noteOf(const Reason& reason) {
    const auto* root = std::get_if<RootStatement>(&reason.statement);
    return root != nullptr ? reachInWords(*root) : "";
}

} // namespace plandiff
