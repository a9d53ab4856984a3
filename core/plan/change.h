// Typed views of an entry of `resource_changes` or `resource_drift`, and of its `change`.
#pragma once

#include "core/plan/action.h"
#include "core/plan/configuration.h"
#include "core/plan/path.h"
#include "core/plan/plan_value.h"
#include "core/plan/schema.h"

namespace plandiff {

/// A resource's `change`, or a member of `output_changes`.
class Change {
public:
    Change() = default;
    explicit Change(json::Value raw);

    json::Value raw() const { return m_raw; }
    bool exists() const { return m_raw.exists(); }
    Action action() const { return m_action; }
    /// As the plan spells them.
    json::Value actions() const { return m_raw["actions"]; }
    /// Whether `actions` holds that word.
    bool does(std::string_view word) const;

    const PlanValue& before() const { return m_values.before; }
    const PlanValue& after() const { return m_values.after; }
    const Transition& values() const { return m_values; }
    /// Changes an object that exists, in place or by replacing it.
    bool alters() const { return m_action == Action::Update || m_action == Action::Replace; }
    bool makesAnew() const { return m_action == Action::Create || m_action == Action::Replace; }
    /// Alone or in a replacement. A forgotten object is not destroyed.
    bool destroys() const { return m_destroys; }
    bool forgets() const { return m_forgets; }
    /// An ephemeral resource, which OpenTofu 1.11 lists in every plan. Its action is `Other`, and it changes nothing.
    bool opens() const { return m_action == Action::Other && actions().size() == 1 && does("open"); }
    bool createsFirst() const { return actions().at(0).text() == "create"; }
    std::vector<Path> replacePaths() const;
    bool imports() const { return m_imports; }

private:
    json::Value m_raw;
    // Every stage goes through all changes, and looking these up in the document each time would miss the cache.
    Transition m_values;
    Action m_action = Action::Other;
    bool m_destroys = false;
    bool m_forgets = false;
    bool m_imports = false;
    bool m_hasReplacePaths = false;
};

struct ResourceChange {
    explicit ResourceChange(json::Value entry, const Configuration* configuration = nullptr);

    std::string_view type() const { return m_type; }
    std::string_view providerName() const { return m_providerName; }
    std::string_view previousAddress() const { return m_previousAddress; }
    std::string_view actionReason() const { return m_actionReason; }
    bool isData() const { return m_isData; }
    /// Anything but a no-op that neither moves nor imports.
    bool isPlanned() const { return m_isPlanned; }
    /// Those whose values an update or a replacement changes, sorted. None for any other action.
    const std::vector<std::string_view>& editedAttributes() const { return m_editedAttributes; }

    json::Value raw;
    std::string_view address;
    std::string_view deposed;
    Change change;
    ConfigResource block; ///< that declares it, if the plan has one

private:
    std::string_view m_type;
    std::string_view m_providerName;
    std::string_view m_previousAddress;
    std::string_view m_actionReason;
    std::vector<std::string_view> m_editedAttributes;
    bool m_isData;
    bool m_isPlanned;
};

/// The type of an entry of a list of changes or of a module's `resources`. `schema` may be null.
SchemaType schemaTypeOf(json::Value entry, const Schema* schema);

} // namespace plandiff
