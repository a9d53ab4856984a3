#include "app/cli/commands.h"
#include "core/base/parallel.h"
#include "core/platform/files.h"
#include "core/review/rule_drafts.h"
#include "core/rules/rules_file.h"
#include "core/units/compare_folders.h"

#include <fmt/format.h>

namespace plandiff::cli {
namespace {

bool fails(const Report& report, std::size_t callouts, FailOn level) {
    if (!report.forbidden.empty()) {
        return true;
    }
    const Verdict verdict = unexpectedVerdict(report);
    switch (level) {
    case FailOn::New:
        return report.overview.edits == Overview::Edits::Differ;
    case FailOn::Edits:
        return report.overview.edits != Overview::Edits::Same;
    case FailOn::Changes:
        return verdict == Verdict::ChangesDiffer;
    case FailOn::Context:
        return differs(verdict);
    case FailOn::Sources:
        return differs(verdictToShow(report));
    case FailOn::Callouts:
        break;
    }
    return differs(verdict) || callouts > 0;
}

ExplainOptions explainOptions(const Arguments& arguments, const SchemaPtr& schema) {
    const bool isJson = arguments.format == Format::Json;
    return {.schema = schema,
            .hideValues = arguments.hideValues,
            .strictFingerprint = isJson,
            .trustsMarks = arguments.trustsMarks,
            .isOnlyPrinted = true};
}

SchemaPtr schemaFor(const Arguments& arguments, const Files& files) {
    return arguments.schema ? loadSchema(files.read(*arguments.schema)) : nullptr;
}

template <typename AnyReport>
void deliver(const AnyReport& report, const Arguments& arguments, const Files& files, const Console& console) {
    RenderOptions options{.colour = arguments.colour.value_or(console.colour && !arguments.output),
                          .everyRow = arguments.everyRow};
    options.sizeLimit = arguments.everyRow ? 0 : options.sizeLimit;
    files.deliver(render(report, arguments.format, options));
}

Status diffFolders(const Arguments& arguments, const Files& files, const Console& console) {
    FolderOptions options{explainOptions(arguments, schemaFor(arguments, files)),
                          perSide([&](Side side) { return files.loader(side, Files::Fallback::ReadDirectly, true); })};
    options.explain.rules = files.rules();
    std::mutex mutex;
    constexpr std::string_view wipe = "\r\x1b[K";
    if (console.showsProgress) {
        options.onUnit = [&](const Unit&, std::size_t done, std::size_t total) {
            const std::lock_guard lock(mutex);
            console.err << wipe << fmt::format("Compared {} of {}\r", grouped(done), counted(total, "unit"))
                        << std::flush;
        };
    }
    const FolderReport report =
        compareFolders({platform::pathFrom(arguments.plan), platform::pathFrom(arguments.rightPlan)}, options);
    console.err << (console.showsProgress ? wipe : "") << std::flush;
    deliver(report, arguments, files, console);
    Status status = Status::Same;
    for (const Unit& unit : report.units) {
        if (unit.kind == UnitKind::Unreadable) {
            tell(console, unit.problem);
        }
        const bool differs = unit.kind != UnitKind::Pair || fails(unit.report, unit.callouts(), arguments.failOn);
        status = std::max(status, unit.kind == UnitKind::Unreadable ? Status::Trouble
                                                                    : (differs ? Status::Differs : Status::Same));
    }
    return status;
}

/// Keeps all that the file holds, comments too. Throws Error if it is no rules file.
std::string withDraftsAdded(Source file, const std::vector<Rule>& drafts) {
    std::set<std::pair<std::string, std::string>> covered;
    const RulesPtr former = loadRules(file);
    for (const Rule& rule : former->list) {
        covered.emplace(rule.address, rule.path);
    }
    for (const Rule& draft : drafts) {
        if (!covered.contains({draft.address, draft.path})) {
            file = sourceFromBytes(file.name, withRuleAppended(file, draft));
        }
    }
    return std::string(file.bytes->view());
}

} // namespace

Status runShow(const Arguments& arguments, const Files& files, const Console& console) {
    const RulesPtr rules = files.rules();
    const PlanPtr plan = files.plan(Files::Fallback::ReadDirectly);
    ExplainOptions options = explainOptions(arguments, schemaFor(arguments, files));
    options.rules = rules;
    const Report report = describe(plan, options);
    deliver(report, arguments, files, console);
    return report.forbidden.empty() ? Status::Same : Status::Differs;
}

Status runSuggestRules(const Files& files) {
    const std::vector<Rule> rules = suggestRules(files.pair());
    if (const std::optional<Source> former = files.formerOutput()) {
        files.deliver(withDraftsAdded(*former, rules));
        return Status::Same;
    }
    files.deliver(rulesAsYaml(rules, rules.empty()
                                         ? "Nothing in these two plans looks as if it moves by itself."
                                         : "Drafted from two plans. Keep a rule only if you agree with its reason."));
    return Status::Same;
}

Status runDiff(const Arguments& arguments, const Files& files, const Console& console) {
    if (arguments.plan != "-" && arguments.rightPlan != "-" &&
        areFoldersOfPlans({platform::pathFrom(arguments.plan), platform::pathFrom(arguments.rightPlan)})) {
        return diffFolders(arguments, files, console);
    }
    const RulesPtr rules = files.rules();
    const auto [plans, schema] = inParallel([&] { return files.pair(); }, [&] { return schemaFor(arguments, files); });
    ExplainOptions options = explainOptions(arguments, schema);
    options.rules = rules;
    const Report report = explain(plans, options);
    deliver(report, arguments, files, console);

    const Status status = fails(report, report.callouts.size(), arguments.failOn) ? Status::Differs : Status::Same;
    if (console.finished) {
        console.finished(status);
    }
    return status;
}

} // namespace plandiff::cli
