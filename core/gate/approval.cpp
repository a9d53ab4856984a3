#include "core/gate/approval.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/fingerprint/digest.h"
#include "core/gate/plan_parts.h"
#include "core/gate/receipt.h"
#include "core/gate/saved_bindings.h"
#include "core/json/utf8_check.h"
#include "core/risks/forbidden.h"
#include "core/rules/excused_plan.h"
#include "core/secrets/secret_keys.h"

#include <algorithm>
#include <fmt/format.h>

namespace plandiff {
namespace {

void requireSource(const GateTerms& terms) {
    if (trimmed(terms.source).empty() || json::findInvalidUtf8(terms.source)) {
        throw Error(ErrorKind::Usage, "", "the source revision is empty or not UTF-8",
                    "Give it as in --source \"$(git rev-parse HEAD)\".");
    }
}

void append(Refusals& refusals, const Refusals& more) {
    std::set<std::string> said(refusals.begin(), refusals.end());
    std::ranges::copy_if(more, std::back_inserter(refusals),
                         [&](const std::string& refusal) { return said.insert(refusal).second; });
}

/// What refuses a plan whatever its fingerprint.
Refusals checkTerms(const NormalizedPlan& plan, const GateTerms& terms) {
    Refusals refusals = checkGuards(plan.plan(), terms.allowed);
    if (terms.rules) {
        std::ranges::move(breachesInWords(findBreaches(plan.plan(), *terms.rules)), std::back_inserter(refusals));
    }
    return refusals;
}

Fingerprint fingerprintOf(const NormalizedPlan& plan, Scheme scheme, const GateTerms& terms) {
    return terms.key ? plan.keyedFingerprint(scheme, *terms.key) : plan.fingerprint(scheme);
}

/// Of what the rules say, so that comments and layout can change. Empty if there are none.
std::string digestOfRules(const GateTerms& terms) {
    if (!terms.rules) {
        return {};
    }
    std::string message = "plandiff rules\n";
    const auto add = [&](std::string_view heading, const auto& fields) {
        message += heading;
        for (const std::string& field : fields) {
            message += fmt::format("{}:{}", field.size(), field);
        }
    };
    // Stored receipts were made when `expected` was the only list, so its rules have no heading.
    for (const auto& [heading, list] :
         {std::pair{"", &terms.rules->list}, {"secret", &terms.rules->secret}, {"public", &terms.rules->shown}}) {
        for (const Rule& rule : *list) {
            add(heading, std::array{rule.address, rule.path, rule.like.value_or(""), rule.until, rule.reason});
        }
    }
    for (const Prohibition& rule : terms.rules->forbidden) {
        add("forbidden", std::array{rule.address, rule.reason});
        add("action", rule.actions);
        add("risk", rule.risks);
        add("except", rule.except);
    }
    return hmacSha256(terms.key.value_or("no key"), message);
}

/// One for today, and one more for the time after each day on which a rule expires: an unchanged plan must still
/// pass then.
PlanPtr addBindings(Receipt& receipt, const NormalizedPlan& plan, const GateTerms& terms) {
    PlanPtr first;
    for (std::string day = terms.today; receipt.bindings.empty() || !receipt.bindings.back().until.empty();
         day = receipt.bindings.back().dayAfter()) {
        RuleUses unused;
        const PlanPtr excused = excuse(plan, terms.scheme, RuleTree(*terms.rules, day), unused);
        Binding& binding =
            receipt.bindings.emplace_back(Binding{.fingerprint = fingerprintOf(*excused, terms.scheme, terms)});
        for (const Rule& rule : terms.rules->list) {
            if (!rule.until.empty() && !rule.hasExpired(day) && (binding.until.empty() || rule.until < binding.until)) {
                binding.until = rule.until;
            }
        }
        first = first ? first : excused;
    }
    return first;
}

/// `plan` is without what the receipt's rules cover.
Refusals explainRefusal(const NormalizedPlan& plan, const Receipt& receipt, const GateTerms& terms) {
    Refusals refusals = terms.key ? nameDifferences(plan, receipt, *terms.key)
                                  : Refusals{"Approve with --key-file to have a refusal name what differs."};
    const std::optional<Fingerprint>& edits = receipt.edits2 ? receipt.edits2 : receipt.edits1;
    if (edits && fingerprintOf(plan, edits->scheme, terms) == *edits) {
        refusals.push_back(fmt::format("The plan makes the approved edits, as {} binds them: only things outside them "
                                       "differ. To let those pass, approve with --scheme edits2, or expect them with "
                                       "--rules.",
                                       nameOf(edits->scheme)));
    }
    return refusals;
}

Refusals checkPlan(const NormalizedPlan& plan, const Receipt& receipt, const GateTerms& terms) {
    Refusals refusals = checkFingerprint(plan, receipt.fingerprint, terms.key);
    if (!refusals.empty() && !terms.rules) {
        append(refusals, explainRefusal(plan, receipt, terms));
    }
    if (refusals.empty() || !terms.rules) {
        return refusals;
    }
    const auto binding = std::ranges::find_if(
        receipt.bindings, [&](const Binding& each) { return each.until.empty() || terms.today <= each.until; });
    RuleUses unused;
    const PlanPtr excused = excuse(plan, receipt.fingerprint.scheme, RuleTree(*terms.rules, terms.today), unused);
    if (sameDigest(fingerprintOf(*excused, receipt.fingerprint.scheme, terms).hex, binding->fingerprint.hex)) {
        return {};
    }
    refusals = {"It differs from the approved plan in more than the rules expect."};
    // The parts were digested under the rules of the day of approval.
    append(refusals,
           binding == receipt.bindings.begin()
               ? explainRefusal(*excused, receipt, terms)
               : Refusals{fmt::format("A rule has expired since the approval, after {}.", (binding - 1)->until)});
    return refusals;
}

Refusals withSecretKeysHidden(Refusals refusals, const NormalizedPlan& plan, const GateTerms& terms) {
    if (!refusals.empty()) {
        const SecretKeys keys({&plan.plan()}, terms.rules);
        for (std::string& refusal : refusals) {
            refusal = keys.hiddenIn(refusal);
        }
    }
    return refusals;
}

} // namespace

Approval approve(const NormalizedPlan& plan, const GateTerms& terms) {
    requireSource(terms);
    requireFingerprint(plan);
    if (Refusals refusals = checkTerms(plan, terms); !refusals.empty()) {
        return {withSecretKeysHidden(std::move(refusals), plan, terms), {}};
    }
    Receipt receipt{fingerprintOf(plan, terms.scheme, terms), terms.source, terms.allowed, plan.plan().actionCounts()};
    receipt.rules = digestOfRules(terms);
    const PlanPtr excused = terms.rules ? addBindings(receipt, plan, terms) : nullptr;
    addSavedBindings(receipt, plan, terms);
    const NormalizedPlan& bound = excused ? *excused : plan;
    if (!bindsOnlyEdits(terms.scheme)) {
        receipt.edits1 = fingerprintOf(bound, Scheme::Edits1, terms);
        receipt.edits2 = fingerprintOf(bound, Scheme::Edits2, terms);
    }
    if (terms.key) {
        addPartDigests(receipt, bound, *terms.key);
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
    if (!receipt.rules.empty() && !terms.rules) {
        throw Error(ErrorKind::Usage, receiptSource.name, "was made with rules", "Give the same ones with --rules.");
    }
    if (receipt.rules != digestOfRules(terms)) {
        return {receipt.rules.empty() ? "Rules were given, but none were approved."
                                      : "The rules are not those that were approved."};
    }

    Refusals refusals = checkPlan(plan, receipt, terms);
    ActionCounts counts = plan.plan().actionCounts();
    if (bindsOnlyEdits(receipt.fingerprint.scheme)) {
        counts[Action::NoOp] = receipt.counts[Action::NoOp];
    }
    if (counts != receipt.counts) {
        refusals.push_back(fmt::format("The plan has {}; the approved one had {}.",
                                       plan.plan().actionCounts().inWords(), receipt.counts.inWords()));
    }
    if (receipt.source != terms.source) {
        refusals.push_back(fmt::format("The source revision is {}, but {} was approved.", inQuotes(terms.source),
                                       inQuotes(receipt.source)));
    }
    checkSavedBindings(plan, receipt, terms, refusals);
    append(refusals, checkGuards(plan.plan(), receipt.allowed));
    append(refusals, checkTerms(plan, terms));
    return withSecretKeysHidden(std::move(refusals), plan, terms);
}

Refusals verify(const NormalizedPlan& plan, const Fingerprint& expected, const GateTerms& terms) {
    Refusals refusals = checkFingerprint(plan, expected, terms.key);
    append(refusals, checkTerms(plan, terms));
    return withSecretKeysHidden(std::move(refusals), plan, terms);
}

} // namespace plandiff
