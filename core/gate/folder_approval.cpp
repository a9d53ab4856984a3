#include "core/gate/folder_approval.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/gate/plan_parts.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostUnitsNamed = 20; // a few lines of a CI log

std::string digestOfUnit(const std::string& name, const GateTerms& terms) {
    return nameDigest(terms.key.value_or("no key"), name);
}

/// Calls `judge(name, plan)` for each plan. Units that are refused for one reason are named together.
template <typename Judge>
FolderApproval judgeAll(const PlanFolder& files, const PlanLoader& load, const Judge& judge) {
    if (files.units.empty()) {
        throw holdsNoPlan(files.name);
    }
    FolderApproval result{.units = files.units.size()};
    std::vector<std::string> names;
    for (const auto& [name, file] : files.units) {
        names.push_back(name);
    }
    for (const auto& [name, file] : files.others) {
        result.passedOver.push_back(printable(name));
    }
    std::map<std::string, std::set<std::string>> namesByRefusal;
    std::mutex mutex;
    forEachInParallel(names.size(), [&](std::size_t i) {
        const PlanPtr plan = load(files.units.at(names[i]).read({}), {});
        const Refusals refusals = judge(names[i], *plan);
        const std::lock_guard lock(mutex);
        if (plan->plan().isPartial()) {
            result.incomplete.push_back(printable(names[i]));
        }
        if (!refusals.empty()) {
            namesByRefusal[join(refusals, "\n    ")].insert(printable(names[i]));
        }
    });
    for (const auto& [refusal, units] : namesByRefusal) {
        result.refusals.push_back(concat(listed({units.begin(), units.end()}, mostUnitsNamed), ":\n    ", refusal));
    }
    std::ranges::sort(result.refusals);
    std::ranges::sort(result.incomplete);
    return result;
}

/// A receipt holds only digests, so a missing unit can be named only if its folder is still there.
void nameMissing(const PlanFolder& files, UnitReceipts missing, const GateTerms& terms, Refusals& refusals) {
    constexpr std::size_t mostFileNames = 8;
    std::set<std::string> guesses;
    for (const auto& [name, file] : files.others) {
        guesses.insert(name);
    }
    std::set<std::string> fileNames;
    for (const auto& [name, file] : files.units) {
        if (fileNames.size() < mostFileNames) {
            fileNames.insert(name.substr(name.rfind('/') + 1));
        }
    }
    for (const std::string& folder : files.folders) {
        for (const std::string& fileName : fileNames) {
            guesses.insert(concat(folder, "/", fileName));
        }
    }
    std::vector<std::string> names;
    for (const std::string& guess : guesses) {
        if (missing.erase(digestOfUnit(guess, terms)) > 0) {
            names.push_back(printable(guess));
        }
    }
    if (!names.empty()) {
        refusals.push_back(concat("Units that are missing: ", listed(names, mostUnitsNamed), "."));
    }
    if (!missing.empty()) {
        refusals.push_back(
            fmt::format("The folder lacks {}, which a receipt cannot name.", counted(missing.size(), "approved unit")));
    }
}

} // namespace

FolderApproval approveFolder(const fs::path& folder, const PlanLoader& load, const GateTerms& terms) {
    UnitReceipts receipts;
    std::mutex mutex;
    FolderApproval result =
        judgeAll(listPlanFolder(folder, {}), load, [&](const std::string& name, const NormalizedPlan& plan) {
            Approval approval = approve(plan, terms);
            const std::lock_guard lock(mutex);
            receipts[digestOfUnit(name, terms)] = std::move(approval.receipt);
            return approval.refusals;
        });
    result.receipt = result.refusals.empty() ? writeFolderReceipt(receipts, terms.key) : "";
    return result;
}

FolderApproval verifyFolder(const fs::path& folder, const PlanLoader& load, const Source& receipt,
                            const GateTerms& terms) {
    std::optional<UnitReceipts> approved = readFolderReceipt(receipt, terms.key);
    if (!approved) {
        return {{.refusals = {"The receipt is not keyed, was edited, or was made with another key."}}};
    }
    const PlanFolder files = listPlanFolder(folder, {});
    std::mutex mutex;
    FolderApproval result = judgeAll(files, load, [&](const std::string& name, const NormalizedPlan& plan) {
        std::unique_lock lock(mutex);
        const auto own = approved->extract(digestOfUnit(name, terms));
        lock.unlock();
        return own.empty() ? Refusals{"No such unit was approved."}
                           : verify(plan, sourceFromBytes(receipt.name, own.mapped()), terms);
    });
    if (!approved->empty()) {
        nameMissing(files, std::move(*approved), terms, result.refusals);
    }
    return result;
}

} // namespace plandiff
