#include "core/fingerprint/normalized_plan.h"

#include "core/fingerprint/digest.h"
#include "core/fingerprint/edits_form.h"
#include "core/saved/saved_plan.h"

#include <utility>

namespace plandiff {

NormalizedPlan::NormalizedPlan(Input input, SavedFactsPtr saved)
    : m_input(std::move(input)), m_saved(std::move(saved)), m_asWritten(withoutTimestamp(*m_input.document)),
      m_stable(normalize(*m_input.document, m_asWritten, Scheme::Stable1)),
      m_strict(normalize(*m_input.document, m_asWritten, Scheme::Strict1).root),
      m_plan(m_stable.root, m_input.document->root()["timestamp"].text(), m_saved.get()) {}

json::Value NormalizedPlan::normalForm(Scheme scheme) const {
    if (bindsOnlyEdits(scheme)) {
        LazyForm& form = scheme == Scheme::Edits1 ? m_edits1 : m_edits2;
        std::call_once(form.isMade, [&] { form.document = editsFormOf(m_plan, scheme); });
        return form.document->root();
    }
    return scheme == Scheme::Stable1 ? m_stable.root : m_strict;
}

Fingerprint NormalizedPlan::fingerprint(Scheme scheme) const {
    if (scheme != Scheme::Stable1) {
        return {scheme, false, sha256(normalForm(scheme))};
    }
    std::call_once(m_isHashed, [this] { m_stableDigest = sha256(m_stable.root); });
    return {scheme, false, m_stableDigest};
}

Fingerprint NormalizedPlan::keyedFingerprint(Scheme scheme, std::string_view key) const {
    return {scheme, true, hmacSha256(key, "", normalForm(scheme))};
}

PlanPtr loadPlan(const Source& source, const ReadOptions& options) try {
    Input input = readPlanInput(source, options);
    SavedFactsPtr saved;
    if (const std::optional<Source> zip = std::exchange(input.savedPlan, {}); zip && input.document) {
        saved = readSavedFacts(*zip, options.job);
    } else if (zip) {
        DirectPlan direct = readDirectly(*zip, options.job);
        input.document = std::move(direct.document);
        saved = std::move(direct.facts);
    }
    options.job.begin("Sorting");
    return std::make_shared<NormalizedPlan>(std::move(input), std::move(saved));
} catch (const std::bad_alloc&) {
    throw outOfMemory(source.name);
}

} // namespace plandiff
