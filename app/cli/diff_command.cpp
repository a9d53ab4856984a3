#include "app/cli/commands.h"
#include "core/base/parallel.h"

namespace plandiff::cli {
namespace {

bool fails(const Report& report, FailOn level) {
    return report.verdict == Verdict::ChangesDiffer || (level >= FailOn::Context && differs(report.verdict)) ||
           (level == FailOn::Callouts && !report.callouts.empty());
}

} // namespace

Status runDiff(const Arguments& arguments, const Files& files, const Console& console) {
    const auto [plans, schema] = inParallel(
        [&] {
            return perSideInParallel(
                [&](Side side) { return files.load(side == Side::Left ? arguments.plan : arguments.rightPlan); });
        },
        [&] { return arguments.schema ? loadSchema(files.read(*arguments.schema)) : nullptr; });
    files.tellNotices(*plans.left);
    files.tellNotices(*plans.right);

    const Report report = explain(
        plans,
        {.schema = schema, .hideValues = arguments.hideValues, .strictFingerprint = arguments.format == Format::Json});
    RenderOptions options{.colour = arguments.colour.value_or(console.colour && !arguments.output),
                          .everyRow = arguments.everyRow};
    options.sizeLimit = arguments.everyRow ? 0 : options.sizeLimit;
    files.deliver(render(report, arguments.format, options));

    const Status status = fails(report, arguments.failOn) ? Status::Differs : Status::Same;
    if (console.finished) {
        console.finished(status);
    }
    return status;
}

} // namespace plandiff::cli
