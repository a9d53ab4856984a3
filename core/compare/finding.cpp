#include "core/compare/finding.h"

#include "core/base/text.h"

namespace plandiff {
namespace {

bool isStructure(std::string_view key) {
    return isOneOf(key, {"action_reason",
                         "actions",
                         "address",
                         "applyable",
                         "complete",
                         "depends_on",
                         "deposed",
                         "deposed_key",
                         "ephemeral",
                         "errored",
                         "format_version",
                         "full_name",
                         "identity_schema_version",
                         "index",
                         "invoke_action_trigger",
                         "lifecycle_action_trigger",
                         "mode",
                         "module_address",
                         "name",
                         "alias",
                         "previous_address",
                         "provider_config_key",
                         "provider_name",
                         "reason",
                         "schema_version",
                         "sensitive",
                         "status",
                         "tainted",
                         "terraform_version",
                         "type",
                         "version_constraint"});
}

bool isExpression(std::string_view key) {
    return isOneOf(key, {"count_expression", "for_each_expression", "expression", "expressions", "provisioners"});
}

} // namespace

void Finding::compare(std::string_view key, Scope scope, const ValuePair& values, DiffOptions options) {
    if (!differ(values)) {
        return;
    }
    if (!key.empty()) {
        options.path = {std::string(key)};
    }
    if (std::optional<ValueDiff> diff = diffValues(unchanging(values), options)) {
        details.push_back({key, std::move(scope), std::move(*diff), {}});
    }
}

void Finding::compareOtherMembers(const ValuePair& objects, const std::vector<std::string_view>& handled) {
    json::forEachKey(objects.left, objects.right, [&](std::string_view key, json::Value left, json::Value right) {
        if (std::ranges::count(handled, key) == 0 && !json::equal(left, right)) {
            compare(key, {isStructure(key) ? Scope::Kind::Structure : Scope::Kind::Data, std::string(key)},
                    {left, right}, {.expressions = isExpression(key)});
        }
    });
}

void Finding::dropLeftSide() {
    for (Detail& detail : details) {
        detail.phases.left = {.before = false, .after = false};
        std::erase_if(detail.diff.children, [](const ValueDiff& child) {
            return !child.values.right.after.value().isSet() && !child.values.right.after.holdsUnknown();
        });
    }
    std::erase_if(details, [](const Detail& detail) {
        return detail.diff.kind == ValueDiff::Kind::Inside && detail.diff.children.empty();
    });
}

Finding findingOf(Topic topic, std::string name, const ValuePair& values) {
    return {.topic = topic, .name = std::move(name), .present = each(values, &json::Value::exists)};
}

bool Finding::isNewInOnePlan() const {
    const Change& change = changes[onlySide()];
    return !isInBoth() && entries[onlySide()] != nullptr && !change.before().value().isSet() &&
           (change.action() == Action::Create || change.action() == Action::Read);
}

std::optional<Side> Finding::soleDestroyer() const {
    if (topic != Topic::Resource || changes.left.destroys() == changes.right.destroys()) {
        return std::nullopt;
    }
    return changes.left.destroys() ? Side::Left : Side::Right;
}

bool Finding::movesDifferently() const {
    const auto origins =
        each(entries, [](const ResourceChange* one) { return one != nullptr ? one->previousAddress() : ""; });
    return topic == Topic::Resource && origins.left != origins.right;
}

bool Finding::differsOnlyIn(std::initializer_list<std::string_view> members) const {
    return !details.empty() &&
           std::ranges::all_of(details, [&](const Detail& detail) { return isOneOf(detail.key, members); });
}

const Detail* Finding::mainDetail() const {
    return !details.empty() && details.front().key.empty() ? &details.front() : nullptr;
}

} // namespace plandiff
