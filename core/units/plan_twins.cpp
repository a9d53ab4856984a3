#include "core/units/plan_twins.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compare/common_form.h"

#include <algorithm>

namespace plandiff {
namespace {

struct TwinCandidate {
    std::string name;
    std::optional<PlanLikeness> likeness; ///< nothing if it cannot be read without a tool
    bool isTaken = false;
};

std::vector<TwinCandidate> candidatesOf(const FolderFiles& files, const std::vector<std::string>& names,
                                        const Job& job) {
    std::vector<TwinCandidate> candidates(names.size());
    forEachInParallel(names.size(), [&](std::size_t i) {
        candidates[i].name = names[i];
        try {
            candidates[i].likeness =
                likenessOf(*loadPlan(files.at(names[i]).read(job), {.job = job, .readsDirectly = true}));
        } catch (const Error&) {
            candidates[i].likeness.reset(); // it stays a unit of its own, which tells why
        }
    });
    return candidates;
}

/// `tfplan` and `tfplan.json`, or `prod.tfplan` and `prod.json`.
bool areNamedAlike(std::string_view json, std::string_view saved) {
    const auto withoutEnding = [](std::string_view name) {
        const std::size_t dot = name.find_last_of("./");
        return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
    };
    return withoutEnding(json) == saved || withoutEnding(json) == withoutEnding(saved);
}

} // namespace

std::map<std::string, std::string> findTwins(const FolderFiles& files, const std::vector<std::string>& jsonPlans,
                                             const std::vector<std::string>& savedPlans, const Job& job) {
    if (jsonPlans.empty() || savedPlans.empty()) {
        return {};
    }
    std::vector<TwinCandidate> jsons = candidatesOf(files, jsonPlans, job);
    std::vector<TwinCandidate> saveds = candidatesOf(files, savedPlans, job);
    std::map<std::string_view, std::vector<TwinCandidate*>> byChanges;
    for (TwinCandidate& json : jsons) {
        if (json.likeness) {
            byChanges[json.likeness->changes].push_back(&json);
        }
    }
    std::map<std::string, std::string> twins;
    for (const bool needsName : {true, false}) {
        for (TwinCandidate& saved : saveds) {
            if (saved.isTaken || !saved.likeness) {
                continue;
            }
            const std::vector<TwinCandidate*>& alike = byChanges[saved.likeness->changes];
            // A saved plan holds only the variables that were supplied, and its JSON the defaults too.
            const auto json = std::ranges::find_if(alike, [&](const TwinCandidate* one) {
                return !one->isTaken && (!needsName || areNamedAlike(one->name, saved.name)) &&
                       std::ranges::includes(one->likeness->variables, saved.likeness->variables);
            });
            if (json != alike.end()) {
                (*json)->isTaken = saved.isTaken = true;
                twins.emplace((*json)->name, saved.name);
            }
        }
    }
    return twins;
}

} // namespace plandiff
