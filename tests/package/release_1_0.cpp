// Written against release 1.0 (6975e74), with every header that it released. It must build and pass unchanged.
#include "core/base/atomic_file.h"
#include "core/base/bytes.h"
#include "core/base/descriptor.h"
#include "core/base/error.h"
#include "core/base/job.h"
#include "core/base/parallel.h"
#include "core/base/per_side.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/compare/verdict.h"
#include "core/fingerprint/normalized_plan.h"
#include "core/fingerprint/scheme.h"
#include "core/gate/approval.h"
#include "core/gate/fingerprint_check.h"
#include "core/input/reader.h"
#include "core/input/source.h"
#include "core/json/canonical.h"
#include "core/plan/schema.h"
#include "core/present/report.h"
#include "core/present/row.h"
#include "core/report/formats.h"
#include "core/report/render.h"

#include <iostream>

using namespace plandiff;
namespace fs = std::filesystem;

namespace {

void require(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

void useReport(const PerSide<PlanPtr>& plans, const fs::path& scratch) {
    const SchemaPtr schema = loadSchema(sourceFromBytes("schema", R"({"format_version":"1.0"})"));
    const Report report = explain(plans, {schema, false, true, Job()});
    require(report.verdict == Verdict::ChangesDiffer && differs(report.verdict), "the verdict");
    require(report.plans.left.stableFingerprint == summarize(*plans.left).stableFingerprint, "the summary");
    require(report.callouts.front().advice->kind == "flip-flop", "the callout");
    const Row& changes = report.groups.at(1);
    const Row& resource = changes.children.front();
    require(changes.group == Group::Changes && keywordOf(changes.group) == "changes", "the group");
    require(resource.kind == RowKind::Subject && !resource.type.empty() && hasCells(resource), "the row");
    require(resource.cells.left.action == Action::Update && !isUnchanged(resource), "the action");
    require(contains(rowAsMarkdown(resource), resource.address), "the row as Markdown");
    require(render(report, Format::Json) == renderJson(report), "the JSON report");

    const std::string text = render(report, Format::Text, {false, true, githubCommentLimit});
    writeFileAtomically(scratch / "report.txt", text, {});
    require(readSource(scratch / "report.txt").bytes->view() == text, "the file");
}

void useGate(const PerSide<PlanPtr>& plans) {
    const GateTerms terms{"revision", parseAllowedActions({"update"}), "key"};
    const Source receipt = sourceFromBytes("receipt", approve(*plans.left, terms).receipt);
    require(verify(*plans.left, receipt, terms).empty(), "an approved plan");
    require(!verify(*plans.right, receipt, terms).empty(), "another plan");
    const Fingerprint strict = parseFingerprint(plans.left->fingerprint(Scheme::Strict1).text());
    require(checkFingerprint(*plans.left, strict).empty() && schemeNamed("strict1") == strict.scheme, "a fingerprint");
}

void usePlan(const NormalizedPlan& loaded) {
    const Item after = loaded.plan().changes().begin()->change.after();
    require(after.isObject() && loaded.plan().actionCounts()[Action::Update] == 1, "the typed view");
    require(json::canonical(loaded.normalForm(Scheme::Stable1)).starts_with('{'), "the canonical bytes");
    try {
        readPlanInput(sourceFromBytes("empty", ""), ReadOptions());
        require(false, "an empty file");
    } catch (const Error& error) {
        require(error.kind() == ErrorKind::NotAPlan && error.file() == "empty", "the error");
    }
}

void useHelpers() {
    require(concat(counted(1000, "plan"), " ", inQuotes("\n")) == R"(1,000 plans "\n")", "the text helpers");
    std::string text;
    appendUtf8(text, U'é');
    appendUnicodeEscape(text, 0x1F600);
    std::size_t position = 0;
    require(nextCharacter(text, position) == U'é' && text.substr(position) == "\\ud83d\\ude00", "the Unicode helpers");
    require(Bytes("ab").size() == 2 && !Descriptor() && !Descriptor().writeAll("a"), "the buffers");
}

} // namespace

int main(int argc, char** argv) try {
    require(argc == 3, "two folders: the examples, and one to write in");
    const PerSide<PlanPtr> plans = perSideInParallel([&](Side side) {
        return loadPlan(readSource(fs::path(argv[1]) / concat("flip-flop-", nameOf(side), ".json")));
    });
    useReport(plans, argv[2]);
    useGate(plans);
    usePlan(*plans.left);
    useHelpers();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "plandiff " PLANDIFF_VERSION " fails on: " << error.what() << '\n';
    return 1;
}
