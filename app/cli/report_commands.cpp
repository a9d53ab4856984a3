#include "app/cli/commands.h"
#include "core/base/parallel.h"
#include "core/present/rule_drafts.h"
#include "core/rules/rules_file.h"

namespace plandiff::cli {
namespace {

bool fails(const Report& report, FailOn level) {
    const Verdict verdict = unexpectedVerdict(report);
    switch (level) {
    case FailOn::New:
        return report.answers.edits == Overview::Edits::Differ;
    case FailOn::Edits:
        return report.answers.edits != Overview::Edits::Same;
    case FailOn::Changes:
        return verdict == Verdict::ChangesDiffer;
    case FailOn::Context:
        return differs(verdict);
    case FailOn::Callouts:
        break;
    }
    return differs(verdict) || !report.callouts.empty();
}

ExplainOptions explainOptions(const Arguments& arguments, const SchemaPtr& schema) {
    const bool isJson = arguments.format == Format::Json;
    return {.schema = schema,
            .hideValues = arguments.hideValues,
            .strictFingerprint = isJson,
            .flatGroups = isJson,
            .nestable = arguments.format == Format::Html};
}

SchemaPtr schemaFor(const Arguments& arguments, const Files& files) {
    return arguments.schema ? loadSchema(files.read(*arguments.schema)) : nullptr;
}

void deliver(const Report& report, const Arguments& arguments, const Files& files, const Console& console) {
    RenderOptions options{.colour = arguments.colour.value_or(console.colour && !arguments.output),
                          .everyRow = arguments.everyRow};
    options.sizeLimit = arguments.everyRow ? 0 : options.sizeLimit;
    files.deliver(render(report, arguments.format, options));
}

} // namespace

Status runShow(const Arguments& arguments, const Files& files, const Console& console) {
    const PlanPtr plan = files.plan();
    deliver(describe(plan, explainOptions(arguments, schemaFor(arguments, files))), arguments, files, console);
    return Status::Same;
}

Status runSuggestRules(const Files& files) {
    const std::vector<Rule> rules = suggestRules(files.pair());
    files.deliver(rulesAsYaml(rules, rules.empty()
                                         ? "Nothing in these two plans looks as if it moves by itself."
                                         : "Drafted from two plans. Keep a rule only if you agree with its reason."));
    return Status::Same;
}

Status runDiff(const Arguments& arguments, const Files& files, const Console& console) {
    const RulesPtr rules = files.rules();
    const auto [plans, schema] = inParallel([&] { return files.pair(); }, [&] { return schemaFor(arguments, files); });
    ExplainOptions options = explainOptions(arguments, schema);
    options.rules = rules;
    const Report report = explain(plans, options);
    deliver(report, arguments, files, console);

    const Status status = fails(report, arguments.failOn) ? Status::Differs : Status::Same;
    if (console.finished) {
        console.finished(status);
    }
    return status;
}

} // namespace plandiff::cli
