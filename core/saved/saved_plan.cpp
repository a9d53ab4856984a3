#include "core/saved/saved_plan.h"

#include "core/base/text.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"
#include "core/saved/change_text.h"
#include "core/saved/packed_numbers.h"
#include "core/saved/packed_value.h"
#include "core/saved/plan_facts.h"
#include "core/saved/plan_fields.h"
#include "core/saved/state_text.h"

#include <algorithm>

namespace plandiff {
namespace {

using json::ContainerText;

constexpr std::uint64_t knownFormat = 3;

Error needsTool(const std::string& file, std::string_view why) {
    return {ErrorKind::SavedPlan, file, concat("is a saved plan that cannot be read directly: ", why),
            "Convert it with `show -json`, using the tool that wrote it."};
}

Error unreadableBackend(const std::string& file) {
    return {ErrorKind::Malformed, file, "is a damaged saved plan: its backend cannot be read",
            "Copy or download it again, or plan again."};
}

bool isAtLeast(std::string_view version, int minor) {
    const std::vector<std::string_view> parts = split(version, '.');
    return parts.size() > 1 && parts[0] != "0" &&
           (parts[0] != "1" || !isNaturallyLess(parts[1], std::to_string(minor)));
}

class PlanWriter {
public:
    PlanWriter(const ArchiveMembers& members, Message& plan, SavedFacts& facts)
        : m_members(members), m_plan(plan), m_facts(facts) {}

    std::string write(std::string_view version) {
        m_out.next("format_version") += json::stringText("1.2");
        m_out.next("terraform_version") += json::stringText(version);
        m_out.next("timestamp") += json::stringText(m_plan.takeBytes(PlanField::Timestamp));
        addFlag("errored", PlanField::Errored);
        addList("resource_changes", PlanField::Resources, [&](Message entry) { return resource(std::move(entry)); });
        addList("resource_drift", PlanField::Drift, [&](Message entry) {
            EntryText drift = resourceChangeText(std::move(entry), m_facts.isOpenTofu);
            m_addresses.push_back(drift.address);
            return drift.action != R"(["no-op"])" || m_facts.mode == "-refresh-only" ? std::move(drift.text) : "";
        });
        addList("relevant_attributes", PlanField::Hints, hint);
        if (isAtLeast(version, 3)) {
            addList("checks", PlanField::Checks, check);
        }
        if (!m_facts.isOpenTofu && isAtLeast(version, 8)) {
            addWhatOnlyTerraformHas();
        }
        addNamed("variables", PlanField::Variables, [](Message& variable) {
            return concat("{\"value\":", unpackValue(variable.takeBytes(2)).value, "}");
        });
        addNamed("output_changes", PlanField::Outputs, [&](Message& output) {
            const bool isSensitive = output.takeNumber(3) != 0;
            return outputChangeText(Message(output.takeBytes(2)), isSensitive, m_facts.isOpenTofu);
        });
        m_out.next("prior_state") += priorStateText(m_members, m_addresses, m_facts.records);
        if (const std::string rest = m_plan.rest() + m_unfamiliar; !rest.empty()) {
            m_out.next(unfamiliarFieldsKey) += json::stringText(rest);
        }
        m_out.close();
        return std::move(m_text);
    }

private:
    void addFlag(std::string_view key, PlanField::Number field) {
        m_out.next(key) += m_plan.takeNumber(field) != 0 ? "true" : "false";
    }

    /// `textOf` leaves an item out by giving no text.
    template <typename TextOf>
    void addList(std::string_view key, PlanField::Number field, const TextOf& textOf) {
        std::vector<std::string> items;
        for (const std::string_view bytes : m_plan.takeAll(field)) {
            items.push_back(textOf(Message(bytes)));
        }
        std::erase(items, "");
        std::ranges::sort(items); // they come in the order of a graph or a map
        if (!items.empty() || field == PlanField::Resources) {
            m_out.next(key) += concat("[", join(items, ","), "]");
        }
    }

    template <typename TextOf>
    void addNamed(std::string_view key, PlanField::Number field, const TextOf& textOf) {
        std::map<std::string_view, Message> messages;
        for (const std::string_view bytes : m_plan.takeAll(field)) {
            Message message(bytes);
            const std::string_view name = message.takeBytes(1);
            if (!messages.emplace(name, std::move(message)).second) {
                throw BadEncoding();
            }
        }
        ContainerText object(m_out.next(key), json::Kind::Object);
        for (auto& [name, message] : messages) {
            object.next(name) += textOf(message);
            m_unfamiliar += message.rest().empty() ? "" : concat(";", name, ":", message.rest());
        }
        object.close();
    }

    void addWhatOnlyTerraformHas() {
        addFlag("applyable", PlanField::Applyable);
        addFlag("complete", PlanField::Complete);
        addList("deferred_changes", PlanField::Deferred, [&](Message deferred) {
            const EntryText entry = resourceChangeText(Message(deferred.takeBytes(2)), false);
            const std::string reason = deferralText(Message(deferred.takeBytes(1)));
            return concat("{\"reason\":", reason, ",\"resource_change\":", entry.text, restOf(deferred));
        });
        addList("action_invocations", PlanField::Invocations, invocationText);
        addList("deferred_action_invocations", PlanField::DeferredInvocations, [](Message deferred) {
            const std::string reason = deferralText(Message(deferred.takeBytes(1)));
            const std::string invocation = invocationText(Message(deferred.takeBytes(2)));
            return concat("{\"reason\":", reason, ",\"action_invocation\":", invocation, restOf(deferred));
        });
    }

    /// Closes the object.
    static std::string restOf(const Message& message) {
        return message.rest().empty()
                   ? "}"
                   : concat(",", json::stringText(unfamiliarFieldsKey), ":", json::stringText(message.rest()), "}");
    }

    std::string resource(Message message) {
        EntryText entry = resourceChangeText(std::move(message), m_facts.isOpenTofu);
        m_facts.records[concat(entry.address, entry.deposed.empty() ? "" : " deposed ", entry.deposed)] = entry.record;
        m_addresses.push_back(entry.address);
        m_facts.dynamicAttributes.insert(entry.dynamicAttributes.begin(), entry.dynamicAttributes.end());
        return entry.isData && entry.action == R"(["delete"])" ? "" : std::move(entry.text);
    }

    static std::string hint(Message message) {
        const std::string resource = json::stringText(message.takeBytes(1));
        const std::string path = join(unpackPath(message.takeBytes(2)), ",");
        return concat("{\"resource\":", resource, ",\"attribute\":[", path, "]", restOf(message));
    }

    static std::string checkHead(Message& message, std::uint32_t addressField) {
        constexpr std::array statuses{"unknown", "pass", "fail", "error"};
        const std::uint64_t status = message.takeNumber(addressField + 1);
        return concat(
            R"({"address":{"to_display":)", json::stringText(message.takeBytes(addressField)),
            "},\"status\":", json::stringText(status < statuses.size() ? statuses.at(status) : std::to_string(status)));
    }

    static std::string check(Message message) {
        message.takeNumber(1); // its kind, which its address tells
        std::vector<std::string> instances;
        for (const std::string_view bytes : message.takeAll(4)) {
            Message instance(bytes);
            std::vector<std::string> problems;
            for (const std::string_view problem : instance.takeAll(3)) {
                problems.push_back(concat("{\"message\":", json::stringText(problem), "}"));
            }
            const std::string head = checkHead(instance, 1);
            instances.push_back(concat(head, ",\"problems\":[", join(problems, ","), "]", restOf(instance)));
        }
        std::ranges::sort(instances);
        const std::string head = checkHead(message, 2);
        return concat(head, ",\"instances\":[", join(instances, ","), "]", restOf(message));
    }

    const ArchiveMembers& m_members;
    Message& m_plan;
    SavedFacts& m_facts;
    std::string m_text;
    ContainerText m_out{m_text, json::Kind::Object};
    std::vector<std::string> m_addresses;
    std::string m_unfamiliar;
};

} // namespace

SavedFactsPtr readSavedFacts(const Source& source, const Job& job) try {
    const ArchiveMembers members = readArchive(source, job);
    refuseSwollenSources(members, source);
    Message plan(memberOf(members, "tfplan"));
    return std::make_shared<const SavedFacts>(takeFacts(members, plan));
} catch (const BadEncoding&) {
    throw unreadableBackend(source.name);
} catch (const json::ParseError&) {
    throw unreadableBackend(source.name);
}

DirectPlan readDirectly(const Source& source, const Job& job) try {
    job.begin("Unpacking");
    const ArchiveMembers members = readArchive(source, job);
    refuseSwollenSources(members, source);
    Message plan(memberOf(members, "tfplan"));
    const std::string_view version = plan.takeBytes(PlanField::ToolVersion);
    if (plan.takeNumber(PlanField::Format) != knownFormat) {
        throw needsTool(source.name, "its format is unfamiliar");
    }
    if (!isAtLeast(version, 1)) {
        throw needsTool(source.name, "it is from before Terraform 1.1");
    }
    SavedFacts facts = takeFacts(members, plan);
    facts.isDirect = true;
    auto document = json::parse(std::make_shared<Bytes>(PlanWriter(members, plan, facts).write(version)));
    PackedNumbers numbers;
    numbers.learnFrom(document->root(), facts);
    if (numbers.findsAny()) {
        document = json::parse(std::make_shared<Bytes>(numbers.unpackedIn(document->root(), facts)));
    }
    return {std::move(document), std::make_shared<const SavedFacts>(std::move(facts))};
} catch (const UnfamiliarAction&) {
    throw needsTool(source.name, "it holds an unfamiliar action");
} catch (const BadEncoding&) {
    throw needsTool(source.name, "it is corrupt, nested too deep, or in an unfamiliar layout");
} catch (const json::ParseError&) {
    throw needsTool(source.name, "it is corrupt, nested too deep, or in an unfamiliar layout");
}

} // namespace plandiff
