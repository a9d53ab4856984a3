#include "core/gate/saved_bindings.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/compare/indirect_reads.h"
#include "core/compare/unseen_values.h"
#include "core/fingerprint/digest.h"
#include "core/rules/excused_plan.h"

#include <algorithm>
#include <fmt/format.h>

namespace plandiff {
namespace {

std::string withLength(std::string_view text) {
    return fmt::format("{}:{}", text.size(), text);
}

std::string versionsOf(const SavedFacts& facts) {
    std::string text;
    for (const TextByName* versions : {&facts.providerVersions, &facts.moduleVersions}) {
        for (const auto& [name, version] : *versions) {
            text += concat(withLength(name), withLength(version));
        }
        text += '\n';
    }
    return text;
}

std::string filesOf(const SavedFacts& facts) {
    std::string text;
    for (const SourceFile& file : facts.files) {
        text += concat(withLength(file.module), withLength(file.path), withLength(file.text));
    }
    return text;
}

/// What `diff` would hold against the plan under that scheme, without comments and layout.
std::string codeOf(const Plan& plan, Scheme scheme) {
    std::vector<const Symbol*> symbols;
    if (bindsOnlyEdits(scheme)) {
        symbols = sourcesOfUnseenValues(plan);
    } else {
        for (const Symbol& symbol : plan.references().symbols()) {
            symbols.push_back(&symbol);
        }
    }
    std::map<std::string, std::string> code;
    const auto add = [&](const SourceItem* item) {
        // The `terraform` block can hold the backend's credentials, which each job may have its own of.
        if (!item->essence.empty() && item->owner != "terraform") {
            code[concat(withLength(item->module), withLength(item->owner), withLength(item->variant),
                        withLength(item->name))] += item->essence;
        }
    };
    for (const Symbol* symbol : symbols) {
        std::ranges::for_each(symbol->sources, add);
    }
    std::ranges::for_each(plan.references().unreadSources(), add);
    std::string text = "\n"; // never empty, since having no such code is bound too
    for (const auto& [name, essence] : code) {
        text += concat(name, withLength(essence));
    }
    return text;
}

std::string digestOfFact(std::string_view kind, const std::string& text, const GateTerms& terms) {
    return text.empty() ? "" : hmacSha256(terms.key.value_or("no key"), concat("plandiff ", kind, "\n", text));
}

/// Without what the rules cover on that day. Empty if the code has no such read.
std::string digestOfReads(const NormalizedPlan& plan, const GateTerms& terms, const std::string& day) {
    RuleUses unused;
    const PlanPtr excused = terms.rules ? excuse(plan, Scheme::Edits2, RuleTree(*terms.rules, day), unused) : nullptr;
    std::string text;
    for (const auto& [name, value] : indirectReadsOf(excused ? excused->plan() : plan.plan())) {
        text += concat(withLength(name), withLength(value));
    }
    return digestOfFact("reads", text, terms);
}

/// An unchanged plan must still pass after a rule has expired.
std::string digestsOfReads(const NormalizedPlan& plan, const Receipt& receipt, const GateTerms& terms) {
    std::string digests = digestOfReads(plan, terms, terms.today);
    for (const Binding& binding : receipt.bindings) {
        if (!digests.empty() && !binding.until.empty()) {
            digests += concat(" ", digestOfReads(plan, terms, binding.dayAfter()));
        }
    }
    return digests;
}

PartDigests digestsOfResults(const SavedFacts& facts, const GateTerms& terms) {
    PartDigests digests;
    for (const auto& [call, result] : facts.functionResults) {
        digests.emplace(digestOfFact("call", call, terms), digestOfFact("result", concat(call, result), terms));
    }
    return digests;
}

bool readsFileIntoUnseenValue(const Plan& plan) {
    const std::vector<const Symbol*> readers = fileReadersOf(plan);
    const std::vector<const Symbol*> code = codeOfUnseenValues(plan);
    return std::ranges::find_first_of(code, readers) != code.end();
}

/// These are not in the plan's code, so the source revision may not cover them.
void checkUnseenInputs(const NormalizedPlan& plan, const SavedDigests& approved, const GateTerms& terms,
                       Refusals& refusals) {
    if (!approved.reads.empty() &&
        std::ranges::count(split(approved.reads, ' '), digestOfReads(plan, terms, terms.today)) == 0) {
        refusals.emplace_back("A data source or a resource has another stored value, which may go into a provisioner "
                              "or a value that is unknown until apply. `plandiff-cli diff` of the two plans shows it.");
    }
    // A call that only one plan made had other arguments, and those are bound elsewhere.
    if (std::ranges::any_of(digestsOfResults(*plan.saved(), terms), [&](const auto& result) {
            const auto same = approved.results.find(result.first);
            return same != approved.results.end() && same->second != result.second;
        })) {
        refusals.emplace_back(
            "A call of file(), templatefile() or the like gave another result, which may go into a provisioner or a "
            "value that is unknown until apply. Look for a file that is generated or not committed.");
    }
}

void tellUnbound(const NormalizedPlan& plan, const GateTerms& terms, const std::string& sentence) {
    if (terms.onUnbound) {
        terms.onUnbound(plan, sentence);
    }
}

} // namespace

void addSavedBindings(Receipt& receipt, const NormalizedPlan& plan, const GateTerms& terms) {
    if (plan.wasEncrypted()) {
        tellUnbound(plan, terms,
                    "the plan is encrypted, so the receipt binds no workspace, backend, state lineage or .tf files.");
    }
    if (const SavedFactsPtr& facts = plan.saved()) {
        const Scheme scheme = receipt.fingerprint.scheme;
        receipt.saved = {.workspace = digestOfFact("workspace", facts->workspace, terms),
                         .lineage = digestOfFact("lineage", facts->lineage, terms),
                         .backend = digestOfFact("backend", facts->backendLocation, terms),
                         .versions = bindsOnlyEdits(scheme) ? "" : digestOfFact("versions", versionsOf(*facts), terms),
                         .code = digestOfFact("code", codeOf(plan.plan(), scheme), terms),
                         .files = digestOfFact("files", filesOf(*facts), terms),
                         .reads = bindsOnlyEdits(scheme) ? digestsOfReads(plan, receipt, terms) : "",
                         .results =
                             readsFileIntoUnseenValue(plan.plan()) ? digestsOfResults(*facts, terms) : PartDigests()};
    }
}

void checkSavedBindings(const NormalizedPlan& plan, const Receipt& receipt, const GateTerms& terms,
                        Refusals& refusals) {
    const SavedDigests& approved = receipt.saved;
    if (!plan.saved()) {
        if (plan.wasEncrypted()) {
            tellUnbound(
                plan, terms,
                "the plan is encrypted, so its workspace, backend, state lineage and .tf files were not checked.");
        } else if (approved != SavedDigests()) {
            tellUnbound(plan, terms,
                        "a JSON plan has no workspace, backend, state lineage or .tf files, so the approved ones were "
                        "not checked. Verify the saved plan itself.");
        }
        return;
    }
    const SavedFacts& facts = *plan.saved();
    const auto differs = [&](const std::string& digest, std::string_view kind, const std::string& text) {
        return !digest.empty() && digest != digestOfFact(kind, text, terms);
    };
    if (differs(approved.backend, "backend", facts.backendLocation)) {
        refusals.emplace_back("The plan is for another backend: its state is not kept where the approved one's is.");
    }
    if (differs(approved.workspace, "workspace", facts.workspace)) {
        refusals.push_back(
            fmt::format("The plan is for the workspace {}, and another was approved.", inQuotes(facts.workspace)));
    }
    if (differs(approved.lineage, "lineage", facts.lineage)) {
        refusals.emplace_back("The plan is for another state: its lineage is not the approved one's.");
    }
    if (differs(approved.versions, "versions", versionsOf(facts))) {
        refusals.emplace_back(
            "The plan was made with other versions of its providers or modules than the approved one.");
    }
    const Scheme scheme = receipt.fingerprint.scheme;
    if (refusals.empty() && approved.files != digestOfFact("files", filesOf(facts), terms) &&
        differs(approved.code, "code", codeOf(plan.plan(), scheme))) {
        refusals.push_back(
            concat("The source revision is the approved one, but the plan's .tf files differ",
                   bindsOnlyEdits(scheme) ? " in what reaches a provisioner, a provider or an unknown value" : "",
                   ". Look for an edit that is not committed, a generated file, or a module that is not "
                   "pinned."));
    }
    if (refusals.empty()) {
        checkUnseenInputs(plan, approved, terms, refusals);
    }
}

} // namespace plandiff
