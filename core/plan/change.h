// Typed views of an entry of `resource_changes` or `resource_drift`, and of its `change`.
#pragma once

#include "core/plan/action.h"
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

    PlanValue before() const { return PlanValue(m_raw["before"], {}, m_raw["before_sensitive"]); }
    PlanValue after() const { return PlanValue(m_raw["after"], m_raw["after_unknown"], m_raw["after_sensitive"]); }
    Transition values() const { return {before(), after()}; }
    /// Changes an object that exists, in place or by replacing it.
    bool alters() const { return m_action == Action::Update || m_action == Action::Replace; }
    bool makesAnew() const { return m_action == Action::Create || m_action == Action::Replace; }
    /// Alone or in a replacement. A forgotten object is not destroyed.
    bool destroys() const { return does("delete"); }
    bool forgets() const { return does("forget"); }
    /// An ephemeral resource, which OpenTofu 1.11 lists in every plan. Its action is `Other`, and it changes nothing.
    bool opens() const { return actions().size() == 1 && does("open"); }
    bool createsFirst() const { return actions().at(0).text() == "create"; }
    std::vector<Path> replacePaths() const;
    bool imports() const { return m_raw["importing"].isSet(); }

private:
    json::Value m_raw;
    Action m_action = Action::Other;
};

struct ResourceChange {
    explicit ResourceChange(json::Value entry);

    std::string_view type() const { return raw["type"].text(); }
    std::string_view providerName() const { return raw["provider_name"].text(); }
    std::string_view previousAddress() const { return raw["previous_address"].text(); }
    std::string_view actionReason() const { return raw["action_reason"].text(); }
    bool isData() const { return raw["mode"].text() == "data"; }
    /// Anything but a no-op that neither moves nor imports.
    bool isPlanned() const { return m_isPlanned; }

    json::Value raw;
    std::string_view address;
    std::string_view deposed;
    Change change;

private:
    bool m_isPlanned;
};

/// The type of an entry of a list of changes or of a module's `resources`. `schema` may be null.
SchemaType schemaTypeOf(json::Value entry, const Schema* schema);

} // namespace plandiff
