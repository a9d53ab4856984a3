#include "core/review/risk_causes.h"

#include "core/base/unicode.h"

#include <algorithm>

namespace plandiff {

RiskCauses::RiskCauses(const Comparison& comparison, const Causes& causes, bool isOfOnePlan)
    : m_causes(causes), m_isOfOnePlan(isOfOnePlan) {
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource && finding.present.right && finding.entry().deposed.empty()) {
            m_findings.emplace(finding.address(Side::Right), &finding);
        }
    }
    for (const Chain& chain : causes.chains) {
        for (const std::vector<ChainStep>* steps : {&chain.steps, &chain.others}) {
            for (const ChainStep& step : chain.side == Side::Right ? *steps : std::span<const ChainStep>()) {
                m_chains.emplace(step.entry->address, &chain);
            }
        }
    }
}

SharedCause RiskCauses::of(const Risk& risk) const {
    const auto finding = m_findings.find(risk.resource->address);
    if (!risk.isNew || !risk.resource->deposed.empty() || finding == m_findings.end()) {
        return {};
    }
    if (const auto found = m_chains.find(risk.resource->address);
        found != m_chains.end() && (risk.kind == RiskKind::Data || risk.kind == RiskKind::Blocked)) {
        const Chain& chain = *found->second;
        const SharedCause root = soleRoot(chain.roots);
        return root.subject.empty() && chain.steps.size() > 1
                   ? SharedCause{printable(chain.steps.front().entry->address)}
                   : root;
    }
    const Detail* values = finding->second->mainDetail();
    if (values != nullptr && !risk.path.empty()) {
        const auto attribute = std::ranges::find_if(values->diff.children, [&](const ValueDiff& child) {
            return !child.path.empty() && child.path.front() == risk.path.front();
        });
        const Attribution own = attribute != values->diff.children.end() ? m_causes.of(*attribute) : Attribution();
        if (!own.roots.empty()) {
            return soleRoot(own.roots);
        }
    }
    return soleRoot(m_causes.of(*finding->second).roots);
}

SharedCause RiskCauses::soleRoot(const std::vector<std::size_t>& roots) const {
    // One plan shows what a value is written with, and not what was edited.
    if (roots.size() != 1 || m_isOfOnePlan) {
        return {};
    }
    const RootCause& root = m_causes.roots[roots.front()];
    return root.kind == CauseKind::Variable || root.kind == CauseKind::Code
               ? SharedCause{printable(root.subject), root.kind == CauseKind::Variable}
               : SharedCause();
}

} // namespace plandiff
