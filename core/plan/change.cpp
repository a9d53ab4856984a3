#include "core/plan/change.h"

#include <algorithm>

namespace plandiff {
namespace {

Action classify(json::Value actions) {
    if (!actions.isArray()) {
        return Action::Other;
    }
    const std::string_view first = actions.at(0).text();
    if (actions.size() == 1) {
        for (const Action action :
             {Action::NoOp, Action::Create, Action::Update, Action::Delete, Action::Forget, Action::Read}) {
            if (first == nameOf(action)) {
                return action;
            }
        }
    }
    const std::string_view second = actions.at(1).text();
    const std::string_view besideCreate = first == "create" ? second : first;
    const bool replaces = actions.size() == 2 && (first == "create" || second == "create") &&
                          (besideCreate == "delete" || besideCreate == "forget");
    return replaces ? Action::Replace : Action::Other;
}

} // namespace

Change::Change(json::Value raw)
    : m_raw(raw), m_values{PlanValue(raw["before"], {}, raw["before_sensitive"]),
                           PlanValue(raw["after"], raw["after_unknown"], raw["after_sensitive"])},
      m_action(classify(raw["actions"])), m_destroys(m_action != Action::NoOp && does("delete")),
      m_forgets(m_action != Action::NoOp && does("forget")), m_imports(raw["importing"].isSet()),
      m_hasReplacePaths(raw["replace_paths"].size() > 0) {}

bool Change::does(std::string_view word) const {
    return std::ranges::any_of(m_raw["actions"], [&](json::Value action) { return action.text() == word; });
}

std::vector<Path> Change::replacePaths() const {
    std::vector<Path> paths;
    std::ranges::transform(m_hasReplacePaths ? m_raw["replace_paths"] : json::Value(), std::back_inserter(paths),
                           pathFromJson);
    return paths;
}

ResourceChange::ResourceChange(json::Value entry, const Configuration* configuration)
    : raw(entry), address(entry["address"].isString() ? entry["address"].text() : std::string_view()),
      deposed(entry["deposed"].text()), change(entry["change"]),
      block(configuration != nullptr ? configuration->find(address) : ConfigResource()), m_type(entry["type"].text()),
      m_providerName(entry["provider_name"].text()), m_previousAddress(entry["previous_address"].text()),
      m_actionReason(entry["action_reason"].text()),
      m_editedAttributes(change.alters() ? differingKeys(change.before(), change.after())
                                         : std::vector<std::string_view>()),
      m_isData(entry["mode"].text() == "data"),
      m_isPlanned(change.action() != Action::NoOp || raw["previous_address"].isSet() || change.imports()) {}

SchemaType schemaTypeOf(json::Value entry, const Schema* schema) {
    if (schema == nullptr) {
        return {};
    }
    return schema->resource(entry["provider_name"].text(), entry["mode"].text(), entry["type"].text());
}

} // namespace plandiff
