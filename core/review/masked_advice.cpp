#include "core/review/masked_advice.h"

#include "core/base/unicode.h"
#include "core/compare/comparison.h"
#include "core/review/value_rows.h"
#include "core/review/value_text.h"

#include <set>

namespace plandiff {
namespace {

/// An instance's key can hold any character.
struct NameEscaper {
    static void escape(std::string& name) { name = printable(name); }
    static void escape(std::vector<std::string>& names) { std::ranges::transform(names, names.begin(), printable); }

    void operator()(ElementCrosses& facts) const {
        escape(facts.input);
        escape(facts.variables);
    }
    void operator()(ResourcesFight& facts) const { escape(facts.rival); }
    void operator()(ElementsChurn& /*facts*/) const {}
    void operator()(EditRepeats& facts) const { escape(facts.witness); }
    void operator()(KeyIsDropped& facts) const { escape(facts.variable); }
    void operator()(ProviderDiffers& facts) const { facts.sources = each(facts.sources, printable); }
    void operator()(ObjectIsRenamed& facts) const {
        escape(facts.from);
        escape(facts.to);
    }
    void operator()(IndexesShift& facts) const {
        escape(facts.block);
        escape(facts.list);
    }
    void operator()(PlanIsPartial& /*facts*/) const {}
};

/// In HCL, `${` and `%{` start a template.
std::string asHclString(std::string_view text) {
    return replaced(replaced(inQuotes(text), "${", "$${"), "%{", "%%{");
}

} // namespace

AdviceMasker::AdviceMasker(MaskedPlansPtr masked, const Comparison& comparison) : m_masked(std::move(masked)) {
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource) {
            m_differences.emplace(finding.name, finding.mainDetail());
        }
    }
}

std::optional<std::string_view> AdviceMasker::shown(const QuotedText& quoted) const {
    const Masker& masker = m_masked->masker;
    const Masker::MaskedPath path = masker.maskPath(quoted.address, quoted.path);
    const bool isSecret = path.cut || masker.hides(quoted.value, path.secrecy) ||
                          !masker.secretsIn(quoted.value.value().text(), path.secrecy).empty();
    return isSecret || quoted.text.empty() ? std::nullopt : std::optional(quoted.text);
}

std::vector<std::string> AdviceMasker::snippetOf(const Callout& callout) const {
    std::vector<std::string> lines;
    for (const SuggestedBlock& block : callout.blocks) {
        const std::string from = printable(block.from);
        const std::string to = printable(block.to);
        const std::optional<std::string_view> text = block.text ? shown(*block.text) : std::nullopt;
        if (block.kind == SuggestedBlock::Kind::Removed) {
            lines.insert(lines.end(), {"removed {", "  from = " + from, "  lifecycle { destroy = false }", "}"});
        } else if (block.kind == SuggestedBlock::Kind::Import) {
            lines.insert(lines.end(), {"import {", "  to = " + to, "  id = " + asHclString(text.value_or("")), "}"});
        } else if (block.text && !text) {
            return {};
        } else {
            lines.insert(lines.end(), {"moved {", "  from = " + from,
                                       concat("  to   = ", to, text ? concat("[", asHclString(*text), "]") : ""), "}"});
        }
    }
    return lines;
}

void AdviceMasker::addEdits(const Callout& callout, Advice& advice) {
    if (m_editor != callout.editor) {
        m_editor = callout.editor;
        const ComparableChanges changes = makeComparable({Change(), m_editor->change});
        std::optional<ValueDiff> diff =
            diffValues(changes.values, {.known = KnownPlace::ofResource(m_editor->type()), .attributes = true});
        m_edits = {{},
                   {Scope::Kind::Resource, std::string(m_editor->address)},
                   std::move(diff).value_or(ValueDiff()),
                   changes.phases};
    }
    const std::set<Path> wanted(callout.edits.begin(), callout.edits.end());
    const auto isWanted = [&](const ValueDiff& leaf) {
        for (Path path = leaf.path; !path.empty(); path.pop_back()) {
            if (wanted.contains(path)) {
                return true;
            }
        }
        const auto below = wanted.lower_bound(leaf.path);
        return below != wanted.end() && std::ranges::mismatch(leaf.path, *below).in1 == leaf.path.end();
    };
    Detail own = *m_edits;
    if (keepLeaves(own.diff, isWanted)) {
        addValueRows(sourceOfDetail(m_masked, own, {Change(), m_editor->change}), own.diff, advice.edits);
    }
    for (Row& row : advice.edits) {
        row.source = nullptr; // advice outlives the plans of a unit
        row.loadChildren = nullptr;
        row.reveal = nullptr;
        row.children.clear();
    }
}

Advice AdviceMasker::adviceOf(const Callout& callout) {
    const Masker& masker = m_masked->masker;
    const std::string address = callout.address.value_or("");
    const Masker::MaskedPath path = masker.maskPath(address, callout.path);
    const auto differences = m_differences.find(address);
    const std::optional<std::string> place =
        differences != m_differences.end() && differences->second != nullptr && !path.cut
            ? nameOfPath(sourceOfDetail(m_masked, *differences->second, {}), differences->second->diff, callout.path)
            : std::nullopt;
    Advice advice{.callout = callout.kind,
                  .certain = callout.certain,
                  .facts = callout.facts,
                  .isIn = callout.isIn,
                  .isOfOnePlan = m_masked->isOfOnePlan,
                  .place = place.value_or(formatMaskedPath(path)),
                  .hidesKeys = path.cut,
                  .snippet = snippetOf(callout)};
    std::visit(NameEscaper(), advice.facts);
    if (callout.kind == CalloutKind::DroppedKey) {
        advice.container =
            formatMaskedPath(masker.maskPath(address, Path(callout.path.begin(), callout.path.end() - 1)));
    }

    const auto keyAt = [&](const Path& key) {
        return masker.maskPath(address, key).cut ? "" : inQuotes(std::get<std::string>(key.back()));
    };
    std::ranges::transform(callout.keys, std::back_inserter(advice.keys), keyAt);
    const auto itemOf = [&](const QuotedText& item) { return shown(item) ? inQuotes(item.text) : ""; };
    std::ranges::transform(callout.left, std::back_inserter(advice.left), itemOf);
    std::ranges::transform(callout.entered, std::back_inserter(advice.entered), itemOf);
    if (callout.element && callout.element->mapKey) {
        advice.entry = keyAt(withStep(callout.path, std::string(*callout.element->mapKey)));
    } else if (callout.element) {
        constexpr std::size_t mostElementBytes = 140; // its row has all of it
        const Secrecy secrecy = path.secrecy.anyElement();
        advice.element = path.cut || masker.hides(callout.element->value, secrecy)
                             ? ShownValue{.kind = ShownValue::Kind::Hidden}
                             : showValue(callout.element->value, secrecy, &masker, {.mostBytes = mostElementBytes});
    }
    if (callout.editor != nullptr) {
        addEdits(callout, advice);
    }
    return advice;
}

} // namespace plandiff
