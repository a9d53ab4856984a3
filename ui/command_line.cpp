#include "ui/command_line.h"

#include "core/base/unicode.h"
#include "core/platform/files.h"

#include <CLI/CLI.hpp>

namespace plandiff::ui {
namespace {

constexpr std::string_view help = R"(Usage: plandiff [LEFT [RIGHT]] [--schema FILE] [--rules FILE]

Shows how two Terraform or OpenTofu plans differ, side by side. A plan is the
output of `terraform show -json`, or a saved plan. Two folders of plans open too.
One plan may be `-`, for standard input.

Options:
  --schema FILE  the output of `terraform providers schema -json`
  --rules FILE   the differences that are expected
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

std::optional<Request> requestOf(const std::vector<std::string>& plans, const std::optional<std::string>& schema,
                                 const std::optional<std::string>& rules) {
    if (std::ranges::count(plans, "") > 0 || schema == "" || rules == "") {
        refuse("a file name is empty or missing");
    }
    if (std::ranges::count(plans, "-") + (schema == "-" ? 1 : 0) + (rules == "-" ? 1 : 0) > 1) {
        refuse("standard input can be read only once");
    }
    Request request;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        request.plans[bothSides.at(i)] = PlanInput{.path = platform::pathFrom(plans[i])};
    }
    if (schema) {
        request.schema = SchemaInput{.path = platform::pathFrom(*schema)};
    }
    if (rules) {
        request.rules = RulesInput{.path = platform::pathFrom(*rules)};
    }
    return plans.empty() && !schema && !rules ? std::nullopt : std::optional(request);
}

} // namespace

CommandLine parseCommandLine(std::span<const std::string> arguments) {
    std::vector<std::string> plans;
    std::optional<std::string> schema;
    std::optional<std::string> rules;
    CLI::App parser;
    parser.set_version_flag("--version", "");
    for (const char* name : {"LEFT", "RIGHT"}) {
        parser.add_option_function<std::string>(name, [&](const std::string& path) { plans.push_back(path); });
    }
    parser.add_option_function<std::string>("--schema", [&](const std::string& path) { schema = path; })->take_last();
    parser.add_option_function<std::string>("--rules", [&](const std::string& path) { rules = path; });
    try {
        parser.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        return {.output = std::string(help)};
    } catch (const CLI::CallForVersion&) {
        return {.output = "plandiff " PLANDIFF_VERSION "\n"};
    } catch (const CLI::ParseError& error) {
        refuse(printable(error.what()));
    }
    return {.request = requestOf(plans, schema, rules)};
}

} // namespace plandiff::ui
