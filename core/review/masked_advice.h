// Turns a callout, which holds plan text in clear, into advice, which does not.
#pragma once

#include "core/callouts/callout.h"
#include "core/review/advice.h"
#include "core/review/masked_plans.h"

#include <unordered_map>

namespace plandiff {

struct Comparison;

class AdviceMasker {
public:
    AdviceMasker(MaskedPlansPtr masked, const Comparison& comparison);

    Advice adviceOf(const Callout& callout);

private:
    void addEdits(const Callout& callout, Advice& advice);
    std::optional<std::string_view> shown(const QuotedText& quoted) const;
    std::vector<std::string> snippetOf(const Callout& callout) const;

    MaskedPlansPtr m_masked;
    std::unordered_map<std::string_view, const Detail*> m_differences;
    /// What the entry of the last callout edits. One resource's callouts come in a run.
    const ResourceChange* m_editor = nullptr;
    std::optional<Detail> m_edits;
};

} // namespace plandiff
