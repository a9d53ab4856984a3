#include "core/saved/change_text.h"

#include "core/base/text.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"
#include "core/plan/address.h"
#include "core/saved/packed_value.h"
#include "core/saved/plan_fields.h"
#include "core/saved/saved_plan.h"

#include <algorithm>
#include <span>

namespace plandiff {
namespace {

// The fields of Terraform's planfile.proto.
enum ChangeField : std::uint32_t {
    Action = 1,
    Values,
    BeforeMarks,
    AfterMarks,
    Importing,
    GeneratedConfig,
    BeforeIdentity,
    AfterIdentity
};

/// `holds` says which values the change has: b for before, a for after, and s for one that is the same in both.
struct ActionShape {
    std::string_view words;
    std::string_view holds;
};

ActionShape shapeOf(std::uint64_t action, bool isOpenTofu) {
    static constexpr std::array<ActionShape, 9> shared{{{"no-op", "s"},
                                                        {"create", "a"},
                                                        {"read", "ba"},
                                                        {"update", "ba"},
                                                        {},
                                                        {"delete", "b"},
                                                        {"delete create", "ba"},
                                                        {"create delete", "ba"},
                                                        {"forget", "b"}}};
    if (action < shared.size() && !shared.at(action).words.empty()) {
        return shared.at(action);
    }
    if (action == 9) {
        return isOpenTofu ? ActionShape{"open", ""} : ActionShape{"create forget", "ba"};
    }
    if (action == 10 && isOpenTofu) {
        return {"forget create", "ba"};
    }
    throw UnfamiliarAction();
}

std::string reasonOf(std::uint64_t reason, bool isOpenTofu) {
    constexpr std::array names{"",
                               "replace_because_tainted",
                               "replace_by_request",
                               "replace_because_cannot_update",
                               "delete_because_no_resource_config",
                               "delete_because_wrong_repetition",
                               "delete_because_count_index",
                               "delete_because_each_key",
                               "delete_because_no_module",
                               "replace_by_triggers",
                               "read_because_config_unknown",
                               "read_because_dependency_pending",
                               "delete_because_no_move_target",
                               "read_because_check_nested",
                               "delete_because_enabled_false",
                               "forgot_because_lifecycle_destroy_in_state",
                               "forgot_because_lifecycle_destroy_in_config"};
    constexpr std::size_t sharedNames = 14;
    return reason < (isOpenTofu ? names.size() : sharedNames) ? names.at(reason)
                                                              : "reason number " + std::to_string(reason);
}

std::vector<PackedPath> takePaths(Message& message, std::uint32_t field) {
    std::vector<PackedPath> paths;
    std::ranges::transform(message.takeAll(field), std::back_inserter(paths), unpackPath);
    return paths;
}

void addIfAny(json::ContainerText& object, std::string_view key, std::string_view text) {
    if (!text.empty()) {
        object.next(key) += json::stringText(text);
    }
}

void addValueIfAny(json::ContainerText& object, std::string_view key, std::string_view packed) {
    if (const std::string value = unpackValue(packed).value; value != "null") {
        object.next(key) += value;
    }
}

std::string maskText(const std::vector<PackedPath>& paths, const std::string& value) {
    return paths.empty() ? "false" : maskOf(paths, json::parse(std::make_shared<Bytes>(value))->root());
}

std::string nameOfNumber(std::uint64_t number, std::initializer_list<std::string_view> names) {
    return number < names.size() ? std::string(std::span(names)[number]) : "number " + std::to_string(number);
}

void appendLifecycleTrigger(std::string& text, Message trigger) {
    json::ContainerText out(text, json::Kind::Object);
    addIfAny(out, "triggering_resource_address", trigger.takeBytes(1));
    addIfAny(out, "action_trigger_event",
             nameOfNumber(trigger.takeNumber(2), {"", "BeforeCreate", "AfterCreate", "BeforeUpdate", "AfterUpdate",
                                                  "BeforeDestroy", "AfterDestroy", "Invoke"}));
    out.next("action_trigger_block_index") += std::to_string(trigger.takeNumber(3));
    out.next("actions_list_index") += std::to_string(trigger.takeNumber(4));
    addIfAny(out, "on_failure", nameOfNumber(trigger.takeNumber(5), {"", "taint", "continue"}));
    addIfAny(out, unfamiliarFieldsKey, trigger.rest());
    out.close();
}

/// Leaves `out` open. `into` gets the action and the marks.
void appendChange(json::ContainerText& out, Message change, bool isSensitive, bool isOpenTofu, EntryText& into) {
    const ActionShape shape = shapeOf(change.takeNumber(Action), isOpenTofu);
    const std::vector<std::string_view> packed = change.takeAll(Values);
    if (packed.size() != shape.holds.size() && !shape.holds.empty()) {
        throw BadEncoding();
    }
    const auto valueOf = [&](std::string_view letters) {
        const std::size_t at = shape.holds.find_first_of(letters);
        return at == std::string_view::npos ? UnpackedValue() : unpackValue(packed[at]);
    };
    const UnpackedValue before = valueOf("bs");
    const UnpackedValue after = shape.holds == "s" ? before : valueOf("a");
    into.action = concat("[\"", replaced(shape.words, " ", "\",\""), "\"]");

    for (const UnpackedValue* value : {&before, &after}) {
        into.dynamicAttributes.insert(into.dynamicAttributes.end(), value->dynamicMembers.begin(),
                                      value->dynamicMembers.end());
    }

    out.next("actions") += into.action;
    out.next("before") += before.value;
    out.next("after") += after.value;
    out.next("after_unknown") += after.unknown;
    for (const auto& [key, field, value] :
         {std::tuple{"before_sensitive", BeforeMarks, &before.value}, {"after_sensitive", AfterMarks, &after.value}}) {
        const std::string mask = maskText(takePaths(change, field), *value);
        out.next(key) += isSensitive ? "true" : mask;
        into.record += mask;
    }
    if (change.has(Importing)) {
        Message importing(change.takeBytes(Importing));
        json::ContainerText object(out.next("importing"), json::Kind::Object);
        addIfAny(object, "id", importing.takeBytes(1));
        if (!isOpenTofu && importing.takeNumber(2) != 0) {
            object.next("unknown") += "true";
        }
        addValueIfAny(object, "identity", importing.takeBytes(isOpenTofu ? 2 : 3));
        addIfAny(object, unfamiliarFieldsKey, importing.rest());
        object.close();
    }
    addIfAny(out, "generated_config", change.takeBytes(GeneratedConfig));
    addValueIfAny(out, "before_identity", change.takeBytes(BeforeIdentity));
    addValueIfAny(out, "after_identity", change.takeBytes(AfterIdentity));
    addIfAny(out, unfamiliarFieldsKey, change.rest());
}

} // namespace

std::string_view providerNameIn(std::string_view providerAddress) {
    const std::vector<std::string_view> parts = split(providerAddress, '"');
    return parts.size() > 2 ? parts[1] : providerAddress;
}

EntryText resourceChangeText(Message entry, bool isOpenTofu) {
    EntryText result{.address = std::string(entry.takeBytes(EntryField::CurrentAddress))};
    if (result.address.empty() || !entry.has(EntryField::Change)) {
        throw BadEncoding();
    }
    const Address parsed = parseAddress(result.address).value_or(Address());
    result.isData = parsed.resource.starts_with("data.");
    const std::string_view provider = entry.takeBytes(EntryField::Provider);
    const std::string_view previous = entry.takeBytes(EntryField::PreviousAddress);
    const std::string_view deposed = entry.takeBytes(EntryField::Deposed);
    result.moves = !previous.empty() && previous != result.address;
    result.deposed = deposed;
    result.record = concat(provider, "\n", entry.takeBytes(EntryField::Private));

    json::ContainerText out(result.text, json::Kind::Object);
    addIfAny(out, "address", result.address);
    addIfAny(out, "mode",
             result.isData ? "data" : (parsed.resource.starts_with("ephemeral.") ? "ephemeral" : "managed"));
    addIfAny(out, "type", parsed.type);
    addIfAny(out, "previous_address", result.moves ? previous : "");
    addIfAny(out, "deposed", deposed);
    addIfAny(out, "provider_name", providerNameIn(provider));
    addIfAny(out, "action_reason", reasonOf(entry.takeNumber(EntryField::Reason), isOpenTofu));
    json::ContainerText change(out.next("change"), json::Kind::Object);
    appendChange(change, Message(entry.takeBytes(EntryField::Change)), false, isOpenTofu, result);
    for (std::string& attribute : result.dynamicAttributes) {
        attribute = concat(parsed.type, ".", attribute);
    }
    std::vector<std::string> paths;
    for (const PackedPath& path : takePaths(entry, EntryField::ReplacePaths)) {
        paths.push_back(concat("[", join(path, ","), "]"));
    }
    if (!paths.empty()) {
        change.next("replace_paths") += concat("[", join(paths, ","), "]");
    }
    change.close();
    addIfAny(out, unfamiliarFieldsKey, entry.rest());
    out.close();
    return result;
}

std::string invocationText(Message invocation) {
    enum Field : std::uint32_t { Address = 1, Provider, Arguments = 4, Marks, LifecycleTrigger, InvokeTrigger };
    std::string text;
    json::ContainerText out(text, json::Kind::Object);
    const std::string_view address = invocation.takeBytes(Address);
    const std::vector<AddressStep> steps = tokenise(address).value_or(std::vector<AddressStep>());
    addIfAny(out, "address", address);
    addIfAny(out, "type", steps.size() > 2 ? steps[steps.size() - 2].name : "");
    addIfAny(out, "name", steps.size() > 2 ? steps.back().name : "");
    const std::string_view provider = invocation.takeBytes(Provider);
    addIfAny(out, "provider_name", providerNameIn(provider));
    const bool isDefaultProvider = provider.starts_with("provider[") && provider.ends_with("\"]");
    addIfAny(out, "provider_config", isDefaultProvider ? "" : provider);
    const UnpackedValue arguments = unpackValue(invocation.takeBytes(Arguments));
    out.next("config_values") += arguments.value;
    out.next("config_unknown") += arguments.unknown;
    out.next("config_sensitive") += maskText(takePaths(invocation, Marks), arguments.value);
    if (invocation.has(LifecycleTrigger)) {
        appendLifecycleTrigger(out.next("lifecycle_action_trigger"), Message(invocation.takeBytes(LifecycleTrigger)));
    }
    if (invocation.has(InvokeTrigger)) {
        Message trigger(invocation.takeBytes(InvokeTrigger));
        json::ContainerText object(out.next("invoke_action_trigger"), json::Kind::Object);
        addIfAny(object, "calling_resource_address", trigger.takeBytes(1));
        addIfAny(object, unfamiliarFieldsKey, trigger.rest());
        object.close();
    }
    addIfAny(out, unfamiliarFieldsKey, invocation.rest());
    out.close();
    return text;
}

std::string deferralText(Message deferral) {
    const std::string reason =
        nameOfNumber(deferral.takeNumber(1),
                     {"unknown", "instance_count_unknown", "resource_config_unknown", "provider_config_unknown",
                      "absent_prereq", "deferred_prereq", "excluded", "not_included"});
    if (!deferral.rest().empty()) {
        throw BadEncoding();
    }
    return json::stringText(reason);
}

std::string outputChangeText(Message change, bool isSensitive, bool isOpenTofu) {
    EntryText result;
    json::ContainerText out(result.text, json::Kind::Object);
    appendChange(out, std::move(change), isSensitive, isOpenTofu, result);
    out.close();
    return result.text;
}

} // namespace plandiff
