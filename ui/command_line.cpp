#include "ui/command_line.h"

#include "core/base/unicode.h"

namespace plandiff::ui {
namespace {

constexpr std::string_view help = R"(Usage: plandiff [LEFT [RIGHT]] [--schema FILE]

Shows how two Terraform or OpenTofu plans differ, side by side. A plan is the
output of `terraform show -json`, or a saved plan. One of them may be `-`, for
standard input.

Options:
  --schema FILE  the output of `terraform providers schema -json`
  -h, --help     show this help
  --version      show the version

Examples:
  plandiff approved.json replan.json
  plandiff approved.json <(terraform show -json tfplan)
  git difftool --extcmd plandiff HEAD~ -- plan.json

For scripts and CI, see `plandiff-cli --help`.
)";

[[noreturn]] void refuse(const std::string& cause) {
    throw Error(ErrorKind::Usage, {}, cause, "See `plandiff --help`.");
}

std::optional<Request> requestOf(const std::vector<std::string>& plans, const std::optional<std::string>& schema) {
    if (plans.size() > bothSides.size()) {
        refuse("more than two plans were given");
    }
    if (std::ranges::count(plans, "") > 0 || schema == "") {
        refuse("a file name is empty or missing");
    }
    if (std::ranges::count(plans, "-") + (schema == "-" ? 1 : 0) > 1) {
        refuse("standard input can be read only once");
    }
    Request request;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        request.plans[bothSides.at(i)] = PlanInput{.path = plans[i]};
    }
    if (schema) {
        request.schema = SchemaInput{.path = *schema};
    }
    return plans.empty() && !schema ? std::nullopt : std::optional(request);
}

} // namespace

CommandLine parseCommandLine(std::span<const std::string> arguments) {
    constexpr std::string_view schemaPrefix = "--schema=";
    std::vector<std::string> plans;
    std::optional<std::string> schema;
    bool takesOptions = true;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& argument = arguments[i];
        if (!takesOptions || argument == "-" || !argument.starts_with('-')) {
            plans.push_back(argument);
        } else if (argument == "--") {
            takesOptions = false;
        } else if (argument == "--help" || argument == "-h") {
            return {.output = std::string(help)};
        } else if (argument == "--version") {
            return {.output = "plandiff " PLANDIFF_VERSION "\n"};
        } else if (argument == "--schema") {
            ++i;
            schema = i < arguments.size() ? arguments[i] : std::string();
        } else if (argument.starts_with(schemaPrefix)) {
            schema = argument.substr(schemaPrefix.size());
        } else {
            refuse(concat("there is no option ", printable(argument)));
        }
    }
    return {.request = requestOf(plans, schema)};
}

} // namespace plandiff::ui
