#include "app/convert/show_failure.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

/// The tools wrap their messages, and may draw a box around them.
std::string unwrapped(std::string_view errors) {
    std::string text;
    for (const char c : replaced(errors, "│", " ")) {
        if (!isSpace(c) || (!text.empty() && text.back() != ' ')) {
            text += isSpace(c) ? ' ' : c;
        }
    }
    return text;
}

std::string versionAfter(std::string_view text, std::string_view lead) {
    constexpr std::size_t longestVersion = 24;
    const std::size_t at = text.find(lead);
    const std::size_t start = at == std::string_view::npos ? at : text.find_first_of("0123456789", at);
    if (start == std::string_view::npos) {
        return "unknown";
    }
    const std::string_view rest = text.substr(start, longestVersion);
    return {rest.begin(),
            std::ranges::find_if_not(rest, [](char c) { return isAlphanumeric(c) || c == '.' || c == '-'; })};
}

} // namespace

Error encryptedPlan(const std::string& file) {
    return {ErrorKind::Conversion, file, "is an encrypted OpenTofu plan or state",
            "Put `tofu` on PATH and its key in TF_ENCRYPTION, or choose the folder that configures the key (--chdir)."};
}

ShowFailure explainShowFailure(const std::string& file, std::string_view tool, std::string_view folder,
                               std::string_view errors) {
    const std::string text = unwrapped(errors);
    const std::string name = printable(tool);
    const auto failure = [&](std::string cause, std::string nextStep) {
        return Error(ErrorKind::Conversion, file, std::move(cause), std::move(nextStep));
    };
    if (contains(text, "plan file was created by")) {
        const std::string wanted = versionAfter(text, "was created by");
        return {failure(fmt::format("was saved by version {}, and {} is version {}", wanted, name,
                                    versionAfter(text, "but this is")),
                        fmt::format(
                            "Only the version that wrote a plan can read it: choose Terraform or OpenTofu {} (--tool).",
                            wanted)),
                true};
    }
    for (const std::string_view lead : {"root module input variable \"", "input from user for variable var."}) {
        if (const std::size_t at = text.find(lead); at != std::string::npos) {
            const std::string_view rest = std::string_view(text).substr(at + lead.size(), 100);
            const std::string variable(rest.begin(), std::ranges::find_if_not(rest, [](char c) {
                                           return isAlphanumeric(c) || c == '_' || c == '-';
                                       }));
            return {failure(fmt::format("cannot be converted without a value for var.{}", variable),
                            fmt::format("Set TF_VAR_{} as it was for the plan.", variable))};
        }
    }
    if (contains(text, "is encrypted") || contains(text, "decrypt")) {
        return {encryptedPlan(file)};
    }
    if (contains(text, "plugin schemas") || contains(text, "there is no package for") ||
        contains(text, "unavailable provider") || contains(text, "dependency lock file")) {
        return {failure(
            concat("needs providers that are not installed in ", printable(folder)),
            fmt::format("Run `{} init` there, or choose the folder that the plan was made in (--chdir).", name))};
    }
    if (contains(text, ".tf line ")) {
        return {failure(fmt::format("cannot be converted, since the configuration in {} has errors", printable(folder)),
                        fmt::format("Run `{} validate` there, or choose another folder (--chdir).", name)),
                true};
    }
    return {failure(fmt::format("could not be converted by `{} show -json`", name),
                    fmt::format(
                        "Run that command in {} to see why; its output can hold secrets, so it is not repeated here.",
                        printable(folder))),
            true};
}

} // namespace plandiff
