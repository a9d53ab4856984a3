#include "core/gate/plan_parts.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/fingerprint/digest.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace plandiff {
namespace {

constexpr std::size_t partDigits = 24;     // 96 bits, as receipts store them
constexpr std::size_t mostPartsNamed = 20; // a few lines of a CI log

/// One way in which a part can differ, with a digest of its own.
struct Facet {
    std::string_view how; ///< as it goes on from "Resources that differ"
    std::vector<json::Value> values;
};

/// What a refusal calls the parts of one kind.
struct PartKind {
    std::string_view plural;
    std::string_view whenNew = " that are new";
};

constexpr std::string_view notApproved = " that were not approved";

struct Part {
    std::string name;
    PartKind kind;
    std::vector<std::string_view> facets;
    std::string digest; ///< those of the facets, one after another
};

class Parts {
public:
    explicit Parts(std::string_view key) : m_key(key) {}

    void add(const std::string& name, PartKind kind, json::Value value) {
        add(name, kind, std::vector<Facet>{{"", {value}}});
    }

    void add(const std::string& name, PartKind kind, const std::vector<Facet>& facets) {
        // Entries that share an address are chained into one digest, as the values of a facet are.
        Part& part = m_parts[nameDigest(m_key, name)];
        const std::string earlier = std::exchange(part, {name, kind}).digest;
        for (const Facet& facet : facets) {
            std::string digest = earlier;
            for (const json::Value value : facet.values) {
                digest = hmacSha256(m_key, fmt::format("plandiff part\n{}\n{}\n", digest, name), value);
            }
            part.facets.push_back(facet.how);
            part.digest += digest.substr(0, partDigits);
        }
    }

    /// Leaves out the parts that only this plan or only `approved` has.
    void keepShared(PartDigests& approved) {
        std::erase_if(m_parts, [&](const auto& part) { return !approved.contains(part.first); });
        std::erase_if(approved, [&](const auto& part) { return !m_parts.contains(part.first); });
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
            if (found.empty()) {
                namesByWords[concat(part.kind.plural, part.kind.whenNew)].push_back(printable(part.name));
            } else if (found.mapped() != part.digest) {
                const auto digit = std::ranges::mismatch(part.digest, found.mapped()).in1 - part.digest.begin();
                const std::size_t facet =
                    std::min(static_cast<std::size_t>(digit) / partDigits, part.facets.size() - 1);
                namesByWords[concat(part.kind.plural, " that differ", part.facets[facet])].push_back(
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
    const json::Value form = plan.normalForm(bindsOnlyEdits(scheme) ? scheme : Scheme::Stable1);
    return scheme == Scheme::Edits2 ? form.at(0) : form;
}

Parts sectionsOf(json::Value form, Scheme scheme, std::string_view key) {
    Parts parts(key);
    for (const json::Value section : form) {
        // `edits2` names each of these by its members.
        if (scheme != Scheme::Edits2 || !isOneOf(section.key(), {"resource_changes", "output_changes", "variables"})) {
            parts.add(std::string(section.key()), {"Sections"}, section);
        }
    }
    return parts;
}

/// Of a resource in `edits2`. A refusal names the first that differs.
std::vector<Facet> facetsOf(json::Value item) {
    const json::Value change = item["entry"]["change"];
    return {{" in their action", {change["actions"]}},
            {Change(change).destroys() ? " in what is destroyed" : " in which object they are", {change["target"]}},
            {" in an edit", {change["edits"]}},
            {" in their code or their provider's settings", {item["block"], item["provider"]}},
            {" in a move, an import or the reason for their action", {item["entry"]}}};
}

Parts resourcesOf(json::Value form, Scheme scheme, std::string_view key) {
    Parts parts(key);
    for (const json::Value item : form["resource_changes"]) {
        const ResourceChange entry(bindsOnlyEdits(scheme) ? item["entry"] : item);
        parts.add(
            concat(entry.address, entry.deposed.empty() ? "" : fmt::format(" (deposed object {})", entry.deposed)),
            entry.isPlanned() ? PartKind{"Resources", notApproved} : PartKind{"Untouched resources"},
            scheme == Scheme::Edits2 ? facetsOf(item) : std::vector<Facet>{{"", {item}}});
    }
    return parts;
}

Parts inputsOf(const Plan& plan, json::Value form, Scheme scheme, std::string_view key) {
    Parts parts(key);
    for (const json::Value variable : form["variables"]) {
        parts.add(concat("var.", variable.key()), {"Variables"}, variable);
    }
    for (const json::Value output : form["output_changes"]) {
        parts.add(concat("output.", output.key()), {"Outputs", notApproved}, output);
    }
    if (scheme != Scheme::Edits2) {
        for (const auto& [address, source] : plan.dataSources()) {
            parts.add(std::string(address), {"Data sources"}, source.values());
        }
    }
    return parts;
}

Parts feedPartsOf(const NormalizedPlan& plan, Scheme scheme, std::string_view key) {
    Parts parts(key);
    for (const json::Value feed : scheme == Scheme::Edits2 ? plan.normalForm(scheme).at(1) : json::Value()) {
        parts.add(std::string(feed.key()), {"Inputs to unknown values or provisioners"}, feed);
    }
    return parts;
}

} // namespace

std::string nameDigest(std::string_view key, std::string_view name) {
    return hmacSha256(key, concat("plandiff name\n", name)).substr(0, partDigits);
}

void addPartDigests(Receipt& receipt, const NormalizedPlan& plan, std::string_view key) {
    const Scheme scheme = receipt.fingerprint.scheme;
    const json::Value form = formOf(plan, scheme);
    receipt.sections = sectionsOf(form, scheme, key).digests();
    receipt.resources = resourcesOf(form, scheme, key).digests();
    receipt.inputs = inputsOf(plan.plan(), form, scheme, key).digests();
    receipt.feeds = feedPartsOf(plan, scheme, key).digests();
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
                     bindsOnlyEdits(scheme) ? "Approved changes that this plan does not make"
                                            : "Resources that are missing",
                     known, refusals);
    if (receipt.inputs) {
        inputsOf(plan.plan(), form, scheme, key)
            .compareWith(*receipt.inputs, "variable, output or data source", {}, {}, refusals);
    }
    sectionsOf(form, scheme, key)
        .compareWith(receipt.sections, "section", "Sections that are missing",
                     {"variables", "planned_values", "resource_changes", "resource_drift", "output_changes",
                      "prior_state", "configuration", "relevant_attributes", "checks", "applyable", "complete",
                      "errored", "deferred_changes", "action_invocations", "deferred_action_invocations"},
                     refusals);

    Parts feeds = feedPartsOf(plan, scheme, key);
    PartDigests approvedFeeds = receipt.feeds;
    if (!refusals.empty()) {
        feeds.keepShared(approvedFeeds); // the others come and go with what is named above
    }
    feeds.compareWith(approvedFeeds, "input", {}, {}, refusals);
    return refusals;
}

} // namespace plandiff
