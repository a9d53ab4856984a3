// The input is a zip, or else a plan's protobuf, state and source with a line of dashes between them, which would
// hardly ever get past a zip's checksums.
#include "core/report/render.h"
#include "core/review/explain.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/support/saved_plans.h"

using namespace plandiff;

namespace {

PlanPtr loadParts(std::string_view text) {
    constexpr std::string_view dashes = "\n-----\n";
    ArchiveMembers members;
    std::string_view rest = text;
    for (const char* name : {"tfplan", "tfstate", "tfconfig/m-/main.tf"}) {
        const std::string& member = members[name] = rest.substr(0, rest.find(dashes));
        rest.remove_prefix(std::min(rest.size(), member.size() + dashes.size()));
    }
    return loadPlan(sourceFromBytes("plan", text.starts_with("PK") ? std::string(text) : testing::zipOf(members)),
                    {.readsDirectly = true});
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const PlanPtr empty = loadParts(testing::fieldOf(1, 3) + testing::fieldOf(14, "1.9.0"));
    PlanPtr plan;
    try {
        plan = loadParts(textOf(data, size));
    } catch (const Error& error) {
        require(error.file() == "plan", "an error names the file");
        return 0;
    }
    require(explain({plan, plan}).verdict == Verdict::Identical, "a plan is itself");
    const Report report = explain({empty, plan});
    require(plan->plan().changes().size() == 0 || differs(report.verdict), "a change is a difference");
    require(!render(report, Format::Text, {.everyRow = true}).empty(), "it has a report");
    return 0;
}
