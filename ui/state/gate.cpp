#include "ui/state/gate.h"

#include "core/base/unicode.h"
#include "core/gate/folder_approval.h"

#include <mutex>

namespace plandiff::ui {
namespace {

std::optional<std::string> keyIn(const std::filesystem::path& file) {
    if (file.empty()) {
        return std::nullopt;
    }
    const Source source = readSource(file);
    if (trimmed(source.bytes->view()).empty()) {
        throw Error(ErrorKind::Usage, source.name, "is an empty key", "Make one with `openssl rand -hex 32`.");
    }
    return std::string(source.bytes->view());
}

/// A folder is read again, so each of its plans must be shown to be the one that was reviewed.
FolderApproval gateFolder(const OpenFolders& folders, Side side, const Source* receipt, const GateTerms& terms) {
    const auto changed = [&] {
        return Error(ErrorKind::Usage, folders.paths[side].string(), "has changed since it was opened",
                     "Reload, and look at what changed.");
    };
    std::set<std::pair<std::string, std::string>> shown;
    for (const Unit& unit : folders.report.units) {
        if (unit.kind != (side == Side::Left ? UnitKind::RightOnly : UnitKind::LeftOnly) &&
            unit.kind != UnitKind::Unreadable) {
            const PlanSummary& plan = unit.report.plans[unit.report.isOfOnePlan ? Side::Right : side];
            shown.emplace(plan.name, plan.stableFingerprint);
        }
    }
    const PlanLoader load = [&](const Source& source, const Job& job) {
        PlanPtr plan = loadPlan(source, {.job = job, .readsDirectly = true});
        if (!plan->isDirect() && !shown.contains({printable(plan->name()), plan->fingerprint().text()})) {
            throw changed();
        }
        return plan;
    };
    FolderApproval result = receipt != nullptr ? verifyFolder(folders.paths[side], load, *receipt, terms)
                                               : approveFolder(folders.paths[side], load, terms);
    if (result.refusals.empty() && result.units != shown.size()) {
        throw changed();
    }
    return result;
}

GateResult runGate(const OpenPair& openPair, Side side, const Source* receipt, const GateChoices& choices) {
    GateResult result;
    std::mutex mutex;
    const GateTerms terms{.source = choices.source,
                          .key = keyIn(choices.keyFile),
                          .scheme = choices.scheme,
                          .rules = choices.rules,
                          .onUnbound = [&](const NormalizedPlan& plan, const std::string& sentence) {
                              const std::lock_guard lock(mutex);
                              result.warnings.push_back(concat(printable(plan.name()), ": ", sentence));
                          }};
    std::vector<std::string> incomplete;
    Approval approval;
    if (openPair.folders) {
        const FolderApproval own = gateFolder(*openPair.folders, side, receipt, terms);
        approval = {own.refusals, own.receipt};
        incomplete = own.incomplete;
    } else {
        const NormalizedPlan& plan = *openPair.inputs[side].plan;
        if (plan.isDirect()) {
            throw Error(ErrorKind::Usage, plan.name(),
                        "is a saved plan that has not been converted, so it has no fingerprint",
                        "Convert it first, with the button above the verdict.");
        }
        approval = receipt != nullptr ? Approval{verify(plan, *receipt, terms)} : approve(plan, terms);
        incomplete.assign(plan.plan().isPartial() ? 1 : 0, printable(plan.name()));
    }
    for (const std::string& name : incomplete) {
        result.warnings.push_back(name + " is incomplete: it covers only part of the configuration.");
    }
    return {std::move(approval), std::move(result.warnings)};
}

} // namespace

GateResult approveOpen(const OpenPair& openPair, const GateChoices& choices) {
    return runGate(openPair, openPair.latestSide(), nullptr, choices);
}

GateResult verifyOpen(const OpenPair& openPair, Side side, const Source& receipt, const GateChoices& choices) {
    return runGate(openPair, side, &receipt, choices);
}

} // namespace plandiff::ui
