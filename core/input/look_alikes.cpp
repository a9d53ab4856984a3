#include "core/input/look_alikes.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/input/zip.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace plandiff {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view streamLog = "is the log stream of `plan -json`, which holds no values to compare";

Error notAPlan(const std::string& name, std::string_view cause, std::string_view nextStep = howToMakeAPlan) {
    return {ErrorKind::NotAPlan, name, std::string(cause), std::string(nextStep)};
}

void refuseOtherDocument(const std::string& name, json::Value root) {
    const auto has = [&](std::string_view key) { return root[key].exists(); };
    if (has("provider_schemas")) {
        throw Error(ErrorKind::ProviderSchema, name, "is a provider schema, not a plan",
                    "Give it with --schema, beside two plans.");
    }
    if (has("remote_plan_format")) {
        throw notAPlan(name, "is only a link to an HCP Terraform run",
                       "Run `terraform show -json` on it while logged in, and open the output.");
    }
    if (has("serial") && has("lineage")) {
        throw notAPlan(name, "is a raw state file, not a plan");
    }
    if (has("format_version") && (has("values") || root.size() == 1)) {
        throw notAPlan(name, "is state, not a plan: `show -json` prints state unless it is given a saved plan");
    }
    if (has("@level") && has("@message")) {
        throw notAPlan(name, streamLog);
    }
    if (has("valid") && has("error_count")) {
        throw notAPlan(name, "is the output of `validate -json`, not a plan");
    }
    throw notAPlan(name, "is JSON but not a Terraform or OpenTofu plan: it has no planned_values or resource_changes");
}

void refuseWrongShape(const std::string& name, json::Value root) {
    const auto refuse = [&](std::string_view key, std::string_view shape) {
        throw Error(ErrorKind::Malformed, name, fmt::format("is not a valid plan: {} is not {}", key, shape),
                    std::string(howToMakeAPlan));
    };
    const auto isListOfObjects = [](json::Value list) {
        return list.isArray() && std::ranges::all_of(list, &json::Value::isObject);
    };
    for (const std::string_view key : {"resource_changes", "resource_drift"}) {
        if (root[key].isSet() && !isListOfObjects(root[key])) {
            refuse(key, "a list of objects");
        }
    }
    for (const std::string_view key :
         {"output_changes", "planned_values", "prior_state", "configuration", "variables"}) {
        if (root[key].isSet() && !root[key].isObject()) {
            refuse(key, "an object");
        }
    }
}

/// How many objects start at the top level.
std::size_t countDocuments(std::string_view text) {
    std::size_t count = 0;
    std::size_t depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (inString) {
            i += c == '\\' ? 1 : 0;
            inString = c != '"';
        } else if (c == '{') {
            count += depth++ == 0 ? 1 : 0;
        } else if (c == '}' && depth > 0) {
            --depth;
        } else {
            inString = c == '"' && depth > 0;
        }
    }
    return count;
}

bool isPlanText(std::string_view text) {
    constexpr std::array phrases{"will perform the following actions"sv,
                                 "Refreshing state..."sv,
                                 "No changes."sv,
                                 " to add, "sv,
                                 "Changes to Outputs:"sv,
                                 "used the selected providers"sv};
    return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(text, phrase); });
}

std::string placeOf(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const auto line = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1;
    const std::size_t column = characterCount(before.substr(before.rfind('\n') + 1)) + 1;
    return fmt::format("line {}, column {}", line, column);
}

Error describeFault(const std::string& name, json::Fault fault, const std::string& place) {
    const auto malformed = [&](std::string_view cause,
                               std::string_view nextStep =
                                   "Export it again with `terraform show -json`, and do not edit or wrap it.") {
        return Error(ErrorKind::Malformed, name, concat(cause, " at ", place), std::string(nextStep));
    };
    switch (fault) {
    case json::Fault::Empty:
        return notAPlan(name, "is empty", concat("Check that the command which wrote it succeeded. ", howToMakeAPlan));
    case json::Fault::Truncated:
        return malformed("is truncated: the JSON ends early,", "Let it finish being written, or export it again.");
    case json::Fault::BadString:
        return malformed("is not valid JSON: a string has a bad escape or a control character");
    case json::Fault::BadUtf8:
        return malformed("is not valid UTF-8", "Export it again, and keep the UTF-8 encoding.");
    case json::Fault::BadNumber:
        return malformed("has a malformed number");
    case json::Fault::HugeExponent:
        return malformed("has a number with an exponent beyond ±1000");
    case json::Fault::DuplicateKey:
        return malformed("has a duplicate key, which readers would take differently,");
    case json::Fault::TooDeep:
        return {ErrorKind::Limit, name, concat("is nested more than 512 levels deep at ", place),
                std::string(howToMakeAPlan)};
    case json::Fault::TooLarge:
        return {ErrorKind::Limit, name, concat("has a key, or numbers, too large to hold at ", place),
                std::string(howToMakeAPlan)};
    case json::Fault::TrailingContent:
        return malformed("has other text after its JSON", "Keep only the output of `terraform show -json`.");
    case json::Fault::Syntax:
        break;
    }
    return malformed("is not valid JSON: there is an unexpected character");
}

/// For a zip that cannot be opened.
bool namesAPlanMember(std::string_view bytes) {
    // A member's header has the length of its name at byte 26, and the name at byte 30.
    for (std::size_t at = 0; at != std::string_view::npos && at + 36 <= bytes.size();
         at = bytes.find("PK\3\4", at + 1)) {
        if (bytes.substr(at + 26, 2) == "\6\0"sv && bytes.substr(at + 30, 6) == "tfplan") {
            return true;
        }
    }
    return false;
}

} // namespace

bool isSavedPlan(const Source& source) try {
    if (!isZip(source.bytes->view())) {
        return false;
    }
    const Zip zip(source, "zip");
    const auto& members = zip.members();
    const auto plan = std::ranges::find(members, "tfplan", &Zip::Member::name);
    // An artifact's file can have that name too. The tool's own starts with field 1 of a protobuf message.
    return plan != members.end() && (std::ranges::count(members, "tfconfig/modules.json", &Zip::Member::name) > 0 ||
                                     zip.read(static_cast<std::size_t>(plan - members.begin()), 1).view() == "\x08");
} catch (const Error&) {
    return namesAPlanMember(source.bytes->view());
}

bool isTar(std::string_view bytes) {
    constexpr std::size_t magicAt = 257;
    const std::string_view magic = bytes.substr(std::min(magicAt, bytes.size()));
    return magic.starts_with("ustar\0"sv) || magic.starts_with("ustar  \0"sv);
}

bool isEncrypted(json::Value root) {
    return root["encrypted_data"].exists() && root["encryption_version"].exists();
}

void refuseBinaryLookAlike(const std::string& name, std::string_view bytes) {
    if (isZip(bytes)) {
        throw notAPlan(name, "is a zip archive but not a saved plan", "Unpack it, and open the plan inside.");
    }
    if (isTar(bytes)) {
        throw notAPlan(name, "is a tar archive", "Unpack it with `tar -xf`, and open the plan or the folder inside.");
    }
    for (const std::string_view magic : {"\xfd\x37zXZ"sv, "\x28\xb5\x2f\xfd"sv, "BZh91AY"sv, "7z\xbc\xaf"sv}) {
        if (bytes.starts_with(magic)) {
            throw notAPlan(name, "is packed with xz, zstd, bzip2 or 7-Zip", "Unpack it, and open what is inside.");
        }
    }
    if (bytes.starts_with("tfplan") && bytes.size() > 6 && bytes[6] < '\t') {
        throw notAPlan(name, "is a plan from Terraform 0.11 or older, which has no JSON form",
                       "Plan again with Terraform 0.12 or later.");
    }
}

void refuseUnlessPlan(const std::string& name, json::Value root) {
    if (root["plan_format_version"].exists()) {
        throw notAPlan(name, "is HCP Terraform's redacted plan, in which different secrets look the same",
                       "Download the run's unredacted `json-output` instead.");
    }
    if (root.isArray() && root.size() > 1 && root.at(0)["format_version"].exists()) {
        throw severalPlans(name, root.size());
    }
    const std::string_view version = root["format_version"].text();
    const std::string_view major = version.substr(0, version.find('.'));
    if (root["format_version"].isSet() && major != "0" && major != "1") {
        const bool isNumber = major.size() == 1 && isDigit(major.front());
        throw notAPlan(name,
                       isNumber ? fmt::format("has format_version {}, and this plandiff reads versions 0 and 1", major)
                                : "has an unknown format_version",
                       "Use a newer plandiff.");
    }
    if (!root["planned_values"].exists() && !root["resource_changes"].exists() && !root["output_changes"].exists()) {
        refuseOtherDocument(name, root);
    }
    refuseWrongShape(name, root);
}

Error severalPlans(const std::string& name, std::size_t count) {
    return notAPlan(
        name, fmt::format("holds {} plans, not one", grouped(count)),
        "Put each plan in a file of its own, as Terragrunt's --json-out-dir does, and compare the folders.");
}

Error explainParseError(const std::string& name, std::string_view text, const json::ParseError& error) {
    const std::string_view content = trimmed(text);
    if (error.fault == json::Fault::TrailingContent && content.starts_with('{')) {
        if (contains(text.substr(0, error.offset), "\"@level\"") &&
            contains(text.substr(0, error.offset), "\"@message\"")) {
            return notAPlan(name, streamLog);
        }
        if (const std::size_t count = countDocuments(content);
            count > 1 && contains(text.substr(error.offset), "format_version")) {
            return severalPlans(name, count);
        }
    }
    if (!content.empty() && !content.starts_with('{') && error.fault != json::Fault::TooDeep) {
        if (contains(content, "\"format_version\"")) {
            const auto start = static_cast<std::size_t>(content.data() - text.data());
            return notAPlan(name,
                            concat("has text before the JSON that is not a known log line, at ", placeOf(text, start)),
                            "Keep only the output of `terraform show -json`.");
        }
        if (isPlanText(content)) {
            return notAPlan(name, "is the text of a plan, as printed for people to read");
        }
        if (!content.starts_with('[')) {
            return notAPlan(name, "is not a plan: it is neither JSON nor a saved plan");
        }
    }
    return describeFault(name, error.fault, placeOf(text, error.offset));
}

} // namespace plandiff
