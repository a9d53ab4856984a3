// Builds small plans from short text, in which ' stands for ", and prints reports back.
#pragma once

#include "core/report/render.h"
#include "core/review/explain.h"
#include "core/wording/wording.h"

#include <filesystem>

namespace plandiff::testing {

std::string jsonText(std::string_view text);

struct Entry {
    std::string address = "t.a";
    std::string actions = "'update'";
    std::string before = "null";
    std::string after = "null";
    std::string change; ///< more members of `change`
    std::string entry;  ///< more members of the entry
};

Entry creating(const std::string& after, const std::string& change = "");
Entry updating(const std::string& before, const std::string& after, const std::string& change = "");
Entry keeping(const std::string& values, const std::string& change = "");
Entry at(const std::string& address, Entry entry);

std::string listOf(const std::vector<Entry>& entries);
/// `more` holds more top-level members.
std::string planOf(const std::vector<Entry>& entries, const std::string& more = "");
/// The top-level member for a configuration with one resource, `t.a`. `more` holds more members of the root module.
std::string configured(const std::string& expressions, const std::string& more = "");

PlanPtr load(const std::string& text);
/// `block` is the schema of the type `t`.
SchemaPtr schemaOf(const std::string& block);
Report compare(const std::string& left, const std::string& right, ExplainOptions options = {});

/// A line for each row of the group but the folds of echoes and unchanged things:
/// `label: left | right # note`, indented by depth.
std::string outline(const Report& report, Group group = Group::Changes);
/// The rows of the default text report, with single spaces and no headings.
std::string reviewOf(const Report& report);
/// A line for each callout: `kind certainty address path`.
std::string calloutsOf(const Report& report);
/// All four formats, and every row that can be loaded.
std::string everythingShown(const Report& report);

std::filesystem::path testFile(const std::string& name);
std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view content);
/// The folders of tests/cases or tests/field, sorted.
std::vector<std::filesystem::path> allCases(const std::string& collection = "cases");

/// What the Error that `action` throws says, or "no error".
std::string errorOf(const std::function<void()>& action);

} // namespace plandiff::testing
