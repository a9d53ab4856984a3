// A plan together with its normal forms and fingerprints. Immutable, and safe to share between threads.
#pragma once

#include "core/fingerprint/order_rules.h"
#include "core/fingerprint/scheme.h"
#include "core/input/reader.h"
#include "core/plan/plan.h"

#include <memory>
#include <mutex>

namespace plandiff {

class NormalizedPlan {
public:
    explicit NormalizedPlan(Input input, SavedFactsPtr saved = {});

    const std::string& name() const { return m_input.name; }
    const std::vector<std::string>& notices() const { return m_input.notices; }

    /// Null unless it came from a saved plan.
    const SavedFactsPtr& saved() const { return m_saved; }
    /// Then it came from a saved plan, of which only the JSON could be had.
    bool wasEncrypted() const { return m_input.wasEncrypted; }
    /// Then its fingerprints are only for comparing it with another such plan, and must not be shown or stored.
    bool isDirect() const { return m_plan.isDirect(); }

    /// The typed view of the `stable1` form.
    const Plan& plan() const { return m_plan; }
    /// Everything but `timestamp`, in the file's order.
    json::Value asWritten() const { return m_asWritten; }
    json::Value normalForm(Scheme scheme) const;
    const std::vector<SortedList>& sortedLists() const { return m_stable.lists; }

    /// `stable1` is hashed once, on the first call. The others are hashed on each call.
    Fingerprint fingerprint(Scheme scheme = Scheme::Stable1) const;
    Fingerprint keyedFingerprint(Scheme scheme, std::string_view key) const;

private:
    struct LazyForm {
        std::once_flag isMade;
        std::unique_ptr<json::Document> document;
    };

    Input m_input;
    SavedFactsPtr m_saved;
    json::Value m_asWritten;
    Normalized m_stable;
    json::Value m_strict;
    Plan m_plan;
    mutable std::once_flag m_isHashed;
    mutable std::string m_stableDigest;
    mutable LazyForm m_edits1;
    mutable LazyForm m_edits2;
};

using PlanPtr = std::shared_ptr<const NormalizedPlan>;

/// Throws Error (running out of memory included) or Cancelled.
PlanPtr loadPlan(const Source& source, const ReadOptions& options = {});

} // namespace plandiff
