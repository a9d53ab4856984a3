#include "app/cli/commands.h"
#include "core/base/parallel.h"

namespace plandiff::cli {
namespace {

bool fails(const Report& report, FailOn level) {
    return report.verdict == Verdict::ChangesDiffer || (level >= FailOn::Context && differs(report.verdict)) ||
           (level == FailOn::Callouts && !report.callouts.empty());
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

Status runDiff(const Arguments& arguments, const Files& files, const Console& console) {
    const auto [plans, schema] = inParallel(
        [&] {
            return perSideInParallel(
                [&](Side side) { return files.load(side == Side::Left ? arguments.plan : arguments.rightPlan); });
        },
        [&] { return schemaFor(arguments, files); });
    files.tellNotices(*plans.left);
    files.tellNotices(*plans.right);

    const Report report = explain(plans, explainOptions(arguments, schema));
    deliver(report, arguments, files, console);

    const Status status = fails(report, arguments.failOn) ? Status::Differs : Status::Same;
    if (console.finished) {
        console.finished(status);
    }
    return status;
}

} // namespace plandiff::cli
