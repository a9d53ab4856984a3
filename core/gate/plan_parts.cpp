#include "core/gate/plan_parts.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/fingerprint/digest.h"

#include <algorithm>
#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t partDigits = 24;     // 96 bits, as receipts store them
constexpr std::size_t mostPartsNamed = 20; // a few lines of a CI log

struct Part {
    std::string name;
    std::string_view plural; ///< of its kind
    std::string digest;
};

class Parts {
public:
    explicit Parts(std::string_view key) : m_key(key) {}

    void add(const std::string& name, std::string_view plural, json::Value value) {
        // Entries that share an address are chained into one digest.
        Part& part = m_parts[nameDigest(m_key, name)];
        part = {
            name, plural,
            hmacSha256(m_key, fmt::format("plandiff part\n{}\n{}\n", part.digest, name), value).substr(0, partDigits)};
    }

    PartDigests digests() const {
        PartDigests digests;
        for (const auto& [id, part] : m_parts) {
            digests.emplace(id, part.digest);
        }
        return digests;
    }

    /// A part that the plan lacks can be named only if its name is among `likelyNames`.
    void compareWith(PartDigests approved, std::string_view noun, std::string_view missing,
                     const std::vector<std::string_view>& likelyNames, Refusals& refusals) const {
        std::map<std::string, std::vector<std::string>> namesByWords;
        for (const auto& [id, part] : m_parts) {
            const auto found = approved.extract(id);
            if (found.empty() || found.mapped() != part.digest) {
                const std::string_view ifNew = part.plural == "Resources" ? " that were not approved" : " that are new";
                namesByWords[concat(part.plural, found.empty() ? ifNew : " that differ")].push_back(
                    printable(part.name));
            }
        }
        for (const std::string_view name : likelyNames) {
            if (!approved.empty() && approved.erase(nameDigest(m_key, name)) > 0) {
                namesByWords[std::string(missing)].push_back(printable(name));
            }
        }
        for (auto& [words, names] : namesByWords) {
            std::ranges::sort(names, isNaturallyLess);
            refusals.push_back(concat(words, ": ", listed(names, mostPartsNamed), "."));
        }
        if (!approved.empty()) {
            refusals.push_back(fmt::format("The plan lacks {}, which a receipt cannot name.",
                                           counted(approved.size(), concat("approved ", noun))));
        }
    }

private:
    std::string_view m_key;
    std::map<std::string, Part> m_parts; ///< by the digest of the name
};

json::Value formOf(const NormalizedPlan& plan, Scheme scheme) {
    return plan.normalForm(scheme == Scheme::Edits1 ? scheme : Scheme::Stable1);
}

Parts sectionsOf(json::Value form, std::string_view key) {
    Parts parts(key);
    for (const json::Value section : form) {
        parts.add(std::string(section.key()), "Sections", section);
    }
    return parts;
}

Parts resourcesOf(json::Value form, Scheme scheme, std::string_view key) {
    Parts parts(key);
    for (const json::Value item : form["resource_changes"]) {
        const ResourceChange entry(scheme == Scheme::Edits1 ? item["entry"] : item);
        parts.add(
            concat(entry.address, entry.deposed.empty() ? "" : fmt::format(" (deposed object {})", entry.deposed)),
            entry.isPlanned() ? "Resources" : "Untouched resources", item);
    }
    return parts;
}

Parts inputsOf(const Plan& plan, json::Value form, std::string_view key) {
    Parts parts(key);
    for (const json::Value variable : form["variables"]) {
        parts.add(concat("var.", variable.key()), "Variables", variable);
    }
    for (const json::Value output : form["output_changes"]) {
        parts.add(concat("output.", output.key()), "Outputs", output);
    }
    for (const auto& [address, source] : plan.dataSources()) {
        parts.add(std::string(address), "Data sources", source.values());
    }
    return parts;
}

} // namespace

std::string nameDigest(std::string_view key, std::string_view name) {
    return hmacSha256(key, concat("plandiff name\n", name)).substr(0, partDigits);
}

void addPartDigests(Receipt& receipt, const NormalizedPlan& plan, std::string_view key) {
    const json::Value form = formOf(plan, receipt.fingerprint.scheme);
    receipt.sections = sectionsOf(form, key).digests();
    receipt.resources = resourcesOf(form, receipt.fingerprint.scheme, key).digests();
    receipt.inputs = inputsOf(plan.plan(), form, key).digests();
}

Refusals nameDifferences(const NormalizedPlan& plan, const Receipt& receipt, std::string_view key) {
    const Scheme scheme = receipt.fingerprint.scheme;
    const json::Value form = formOf(plan, scheme);
    std::vector<std::string_view> known;
    forEachStateResource(plan.plan().priorValues()["root_module"],
                         [&](json::Value resource) { known.push_back(resource["address"].text()); });
    for (const ResourceChange& entry : plan.plan().changes()) {
        known.insert(known.end(), {entry.address, entry.previousAddress()});
    }

    Refusals refusals;
    resourcesOf(form, scheme, key)
        .compareWith(receipt.resources, "resource",
                     scheme == Scheme::Edits1 ? "Approved changes that this plan does not make"
                                              : "Resources that are missing",
                     known, refusals);
    if (receipt.inputs) {
        inputsOf(plan.plan(), form, key)
            .compareWith(*receipt.inputs, "variable, output or data source", {}, {}, refusals);
    }
    sectionsOf(form, key).compareWith(receipt.sections, "section", "Sections that are missing",
                                      {"variables", "planned_values", "resource_changes", "resource_drift",
                                       "output_changes", "prior_state", "configuration", "relevant_attributes",
                                       "checks", "applyable", "complete", "errored", "deferred_changes",
                                       "action_invocations", "deferred_action_invocations"},
                                      refusals);
    return refusals;
}

} // namespace plandiff
