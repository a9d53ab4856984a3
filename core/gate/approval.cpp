#include "core/gate/approval.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/fingerprint/digest.h"
#include "core/json/utf8_check.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

namespace plandiff {
namespace {

// These digests only name what differs; the whole fingerprint decides.
constexpr std::size_t partDigits = 24;     // 96 bits, as receipt version 1 stores them
constexpr std::size_t mostPartsNamed = 20; // a few lines of a CI log

struct Part {
    std::string name;
    std::string digest;
};

/// By the digest of the name.
using Parts = std::map<std::string, Part>;

std::string nameDigest(std::string_view key, std::string_view name) {
    return hmacSha256(key, concat("plandiff name\n", name)).substr(0, partDigits);
}

void addPart(Parts& parts, std::string_view key, const std::string& name, json::Value value) {
    // Entries that share an address are chained into one digest.
    Part& part = parts[nameDigest(key, name)];
    part = {name,
            hmacSha256(key, fmt::format("plandiff part\n{}\n{}\n", part.digest, name), value).substr(0, partDigits)};
}

Parts sectionsOf(const Plan& plan, std::string_view key) {
    Parts parts;
    for (const json::Value section : plan.root()) {
        addPart(parts, key, std::string(section.key()), section);
    }
    return parts;
}

Parts resourcesOf(const Plan& plan, std::string_view key) {
    Parts parts;
    for (const ResourceChange& entry : plan.changes()) {
        addPart(parts, key,
                concat(entry.address, entry.deposed.empty() ? "" : fmt::format(" (deposed object {})", entry.deposed)),
                entry.raw);
    }
    return parts;
}

PartDigests digestsOf(const Parts& parts) {
    PartDigests digests;
    for (const auto& [id, part] : parts) {
        digests.emplace(id, part.digest);
    }
    return digests;
}

/// A part that the plan lacks can be named only if its name is among `likelyNames`.
void nameDifferences(std::string_view noun, const Parts& actual, PartDigests approved, std::string_view key,
                     const std::vector<std::string_view>& likelyNames, Refusals& refusals) {
    std::vector<std::string> changed;
    std::vector<std::string> added;
    std::vector<std::string> missing;
    for (const auto& [id, part] : actual) {
        const auto found = approved.extract(id);
        if (found.empty() || found.mapped() != part.digest) {
            (found.empty() ? added : changed).push_back(printable(part.name));
        }
    }
    for (const std::string_view name : likelyNames) {
        if (!approved.empty() && approved.erase(nameDigest(key, name)) > 0) {
            missing.push_back(printable(name));
        }
    }
    for (const auto& [names, words] : {std::pair{&changed, " that differ: "},
                                       {&added, " that were not approved: "},
                                       {&missing, " that are missing: "}}) {
        std::ranges::sort(*names);
        if (!names->empty()) {
            refusals.push_back(
                concat(noun == "section" ? "Sections" : "Resources", words, listed(*names, mostPartsNamed), "."));
        }
    }
    if (!approved.empty()) {
        refusals.push_back(fmt::format("The plan lacks {}, which a receipt cannot name.",
                                       counted(approved.size(), concat("approved ", noun))));
    }
}

void nameDifferences(const Plan& plan, const Receipt& receipt, std::string_view key, Refusals& refusals) {
    nameDifferences("section", sectionsOf(plan, key), receipt.sections, key,
                    {"variables", "planned_values", "resource_changes", "resource_drift", "output_changes",
                     "prior_state", "configuration", "relevant_attributes", "checks", "applyable", "complete",
                     "errored", "deferred_changes", "action_invocations", "deferred_action_invocations"},
                    refusals);
    std::vector<std::string_view> known;
    forEachStateResource(plan.priorValues()["root_module"],
                         [&](json::Value resource) { known.push_back(resource["address"].text()); });
    for (const ResourceChange& entry : plan.changes()) {
        if (!entry.previousAddress().empty()) {
            known.push_back(entry.previousAddress());
        }
    }
    nameDifferences("resource", resourcesOf(plan, key), receipt.resources, key, known, refusals);
}

void requireSource(const GateTerms& terms) {
    if (trimmed(terms.source).empty() || json::findInvalidUtf8(terms.source)) {
        throw Error(ErrorKind::Usage, "", "the source revision is empty or not UTF-8",
                    "Give it as in --source \"$(git rev-parse HEAD)\".");
    }
}

void append(Refusals& refusals, const Refusals& more) {
    std::ranges::copy_if(more, std::back_inserter(refusals),
                         [&](const std::string& refusal) { return std::ranges::count(refusals, refusal) == 0; });
}

} // namespace

Approval approve(const NormalizedPlan& plan, const GateTerms& terms) {
    requireSource(terms);
    if (Refusals refusals = checkGuards(plan.plan(), terms.allowed); !refusals.empty()) {
        return {std::move(refusals), {}};
    }
    Receipt receipt{plan.fingerprint(), terms.source, terms.allowed, plan.plan().actionCounts()};
    if (terms.key) {
        receipt.fingerprint = plan.keyedFingerprint(Scheme::Stable1, *terms.key);
        receipt.sections = digestsOf(sectionsOf(plan.plan(), *terms.key));
        receipt.resources = digestsOf(resourcesOf(plan.plan(), *terms.key));
    }
    return {{}, writeReceipt(receipt, terms.key)};
}

Refusals verify(const NormalizedPlan& plan, const Source& receiptSource, const GateTerms& terms) {
    requireSource(terms);
    const auto [receipt, authentic] = readReceipt(receiptSource, terms.key);
    if (receipt.fingerprint.keyed && !terms.key) {
        throw Error(ErrorKind::Usage, receiptSource.name, "is a keyed receipt", "Give its key with --key-file.");
    }
    if (terms.key && !authentic) {
        return {receipt.fingerprint.keyed
                    ? "The receipt was edited, or made with another key."
                    : "A key was given, but the receipt is not keyed, so anyone could have written it."};
    }
    Refusals refusals = checkFingerprint(plan, receipt.fingerprint, terms.key);
    if (!refusals.empty() && terms.key) {
        nameDifferences(plan.plan(), receipt, *terms.key, refusals);
    }
    if (const ActionCounts& counts = plan.plan().actionCounts(); counts != receipt.counts) {
        refusals.push_back(
            fmt::format("The plan has {}; the approved one had {}.", counts.inWords(), receipt.counts.inWords()));
    }
    if (receipt.source != terms.source) {
        refusals.push_back(fmt::format("The source revision is {}, but {} was approved.", inQuotes(terms.source),
                                       inQuotes(receipt.source)));
    }
    append(refusals, checkGuards(plan.plan(), receipt.allowed));
    append(refusals, checkGuards(plan.plan(), terms.allowed));
    return refusals;
}

Refusals verify(const NormalizedPlan& plan, const Fingerprint& expected, const GateTerms& terms) {
    Refusals refusals = checkFingerprint(plan, expected, terms.key);
    append(refusals, checkGuards(plan.plan(), terms.allowed));
    return refusals;
}

} // namespace plandiff
