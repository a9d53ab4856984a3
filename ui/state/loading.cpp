#include "ui/state/loading.h"

#include "core/base/parallel.h"
#include "core/compare/plan_order.h"
#include "core/gate/receipt_needs.h"
#include "core/platform/files.h"
#include "core/platform/streams.h"
#include "core/rules/rules_file.h"
#include "ui/state/folder_overview.h"
#include "ui/support/release.h"

#include <utility>

namespace plandiff::ui {
namespace {

struct SideResult {
    std::optional<Error> error;
    std::optional<SchemaInput> schema; ///< the file was a provider schema
    std::optional<Source> receipt;
};

/// Leaves `path` set only if reading it again makes sense.
Source readOnce(std::filesystem::path& path, FileStamp& stamp, const Job& job) {
    if (platform::isNullDevice(path)) {
        throw Error(ErrorKind::NotAPlan, path.string(), "there is no plan on this side",
                    "Git passes /dev/null for a file that was added or deleted. Open a plan to compare the other "
                    "side with.");
    }
    const bool isStandardInput = path == "-";
    stamp = stampOf(path);
    Source source = readSource(isStandardInput ? platform::standardInputPath() : path, job);
    if (isStandardInput) {
        source.name = "standard input";
        source.path.clear();
    }
    if (source.path.empty()) {
        path.clear();
    }
    return source;
}

SideResult loadPlanOrSchema(PlanInput& input, const Services& services, const Job& job) {
    if (input.supply) {
        input.source = std::exchange(input.supply, nullptr)();
    } else if (!input.source) {
        input.source = planIn(readOnce(input.path, input.stamp, job), job);
    }
    try {
        input.plan =
            loadPlan(*input.source, {.convert = input.conversion ? services.converter(*input.conversion) : nullptr,
                                     .job = job,
                                     .readsDirectly = !input.conversion});
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::NotAPlan && needsOfReceipt(*input.source)) {
            return {.receipt = input.source};
        }
        if (error.kind() != ErrorKind::ProviderSchema) {
            throw;
        }
        return {.schema = SchemaInput{input.path, input.stamp, loadSchema(*input.source, job)}};
    }
    input.unconverted = input.plan->isDirect() ? input.source : std::nullopt;
    input.source.reset();
    return {};
}

SideResult loadSide(std::optional<PlanInput>& input, const Services& services, const Job& job) {
    try {
        const bool isUnread = input && !input->plan && (input->source || input->supply || !input->path.empty());
        return isUnread ? loadPlanOrSchema(*input, services, job) : SideResult{};
    } catch (const Error& error) {
        return {.error = error};
    }
}

/// With OrderedByTime, `wantsSwap` says whether the two have yet to change places.
struct Order {
    Sides sides = Sides::AsGiven;
    bool wantsSwap = false;
};

Order orderOf(const PathPair& paths, const PerSide<std::string_view>& timestamps, bool ordersByTime) {
    if (std::error_code ignored; equivalent(paths.left, paths.right, ignored)) {
        return {Sides::OneFile};
    }
    const std::optional<Side> newer = newerOf(timestamps);
    if (ordersByTime) {
        return {newer ? Sides::OrderedByTime : Sides::OfUnknownOrder, newer == Side::Left};
    }
    return {newer == Side::Left ? Sides::LeftIsNewer : Sides::AsGiven};
}

OpenPairPtr orderedOverview(const Request& request, const OpenPair& settings, const Job& job,
                            const std::function<void(OpenPairPtr)>& showEarly) {
    const PathPair& paths = *request.folders;
    OpenPair overview = overviewOf(paths, settings, job, showEarly);
    const PerSide<PlanSummary>& plans = overview.report->plans;
    const Order order = orderOf(paths, {plans.left.timestamp, plans.right.timestamp}, request.ordersByTime);
    if (order.wantsSwap) {
        overview = overviewOf({paths.right, paths.left}, settings, job, showEarly);
    }
    overview.sides = request.purpose == Purpose::Open ? order.sides : Sides::AsGiven;
    return sharedAndReleasedOffGuiThread(std::move(overview));
}

/// `next` has the settings.
OpenPairPtr compare(OpenPair next, const Request& request, const OpenPair& current, const Job& job) {
    next.inputs = perSide([&](Side side) {
        const std::optional<PlanInput>& input = request.plans[side];
        return input && !input->source ? *input : current.inputs[side];
    });
    next.schema = request.schema.value_or(next.schema);
    if (next.isPair() && !next.overview && request.purpose == Purpose::Open) {
        const Order order =
            orderOf(each(next.inputs, &PlanInput::path),
                    each(next.inputs, [](const PlanInput& input) { return input.plan->plan().timestamp(); }),
                    request.ordersByTime && request.plans.left && request.plans.right);
        next.sides = order.sides;
        if (order.wantsSwap) {
            std::swap(next.inputs.left, next.inputs.right);
        }
    }
    if (next.inputs.left.plan || next.inputs.right.plan) {
        next.report = next.makeReport({.job = job});

        next.breakdown = breakdownOf(*next.report);
    }
    return sharedAndReleasedOffGuiThread(std::move(next));
}

/// Empty if that folder has no such unit. It has a path, to be watched, only if it is a file on disk.
PlanInput inputOfUnit(const OpenFolders& folders, Side side, const std::string& name) {
    const PlanFolder& folder = folders.files[side];
    const FolderFiles& files = folder.units.contains(name) ? folder.units : folder.others;
    if (!files.contains(name)) {
        return {};
    }
    const std::filesystem::path path = folders.paths[side] / platform::pathFrom(name);
    std::error_code ignored;
    return {.path = is_regular_file(path, ignored) ? path : std::filesystem::path(),
            .supply = [file = files.at(name)] { return file.read({}); },
            .stamp = stampOf(path)};
}

/// Fills in the unit's files, unless the request brings its own. False if the folders no longer have that unit.
bool enterUnit(Request& request, OpenPair& next) {
    const OpenFolders& folders = *next.overview->folders;
    const auto unit = std::ranges::find(folders.report.units, request.unit, &Unit::name);
    next.unit = request.unit;
    for (const Side side : bothSides) {
        if (!request.plans[side] || request.folders) {
            request.plans[side] = inputOfUnit(folders, side, request.unit);
        }
    }
    return unit != folders.report.units.end();
}

} // namespace

Request requestFor(const PathPair& pair) {
    return {.plans = {PlanInput{.path = pair.left}, PlanInput{.path = pair.right}}};
}

Request requestFor(Side side, PlanInput input) {
    Request request;
    request.plans[side] = std::move(input);
    return request;
}

LoadResult load(Request request, const OpenPair& current, const Services& services, const Job& job,
                const std::function<void(OpenPairPtr)>&
                    showEarly) { // A schema marks secrets, so without the one that was asked for nothing is shown.
    if (auto& input = request.schema; input && !input->schema && !input->path.empty()) {
        input->schema = loadSchema(readOnce(input->path, input->stamp, job), job);
    }
    if (auto& input = request.rules; input && !input->rules && !input->path.empty()) {
        input->rules = loadRules(readOnce(input->path, input->stamp, job));
    }
    const bool isNew = request.purpose == Purpose::Open && request.unit.empty();
    OpenPair next{.schema = request.schema.value_or(current.schema),
                  .rules = request.rules.value_or(current.rules),
                  .trustsMarks = request.trustsMarks.value_or(current.trustsMarks && !isNew)};
    // Any unit can hold a secret of any other, so none is read again alone.
    if (current.openFolders() != nullptr && request.purpose != Purpose::Open) {
        request.folders = request.folders.value_or(current.openFolders()->paths);
        request.unit = current.unit;
    }
    if (request.folders || !request.unit.empty()) {
        next.overview =
            request.folders ? orderedOverview(request, next, job, isNew ? showEarly : nullptr) : request.overview;
        if (!enterUnit(request, next)) {
            return {next.overview};
        }
    }
    const auto sides = perSideInParallel([&](Side side) { return loadSide(request.plans[side], services, job); });

    LoadResult result;
    bool isConvertible = false;
    for (const Side side : bothSides) {
        const auto& [error, schema, receipt] = sides[side];
        if (receipt && request.purpose == Purpose::Reload) {
            throw Error(ErrorKind::NotAPlan, receipt->name, "this is now a receipt, not a plan",
                        "Write the plan again with `terraform show -json`.");
        }
        result.receipt = receipt ? receipt : result.receipt;
        if (schema && request.purpose == Purpose::Reload) {
            throw Error(ErrorKind::ProviderSchema, schema->schema->name(), "this is now a provider schema, not a plan",
                        "Write the plan again with `terraform show -json`.");
        }
        if (schema) {
            request.schema = schema;
        }
        if (error && error->kind() != ErrorKind::SavedPlan) {
            result.errors.push_back(*error);
        }
        if (error && (error->kind() == ErrorKind::SavedPlan || error->kind() == ErrorKind::Conversion)) {
            isConvertible = true;
            request.plans[side]->conversion.reset();
        } else if (schema || error || receipt) {
            request.plans[side].reset();
        }
    }
    if (result.receipt) {
        if (!request.plans.left && !request.plans.right) {
            return result;
        }
        // A plan that comes with a receipt is the one to check, and so the later one.
        request.plans = {std::nullopt, request.plans.left ? request.plans.left : request.plans.right};
    }
    if ((!current.isPair() && current.openFolders() == nullptr) || (result.errors.empty() && !isConvertible)) {
        result.openPair = compare(std::move(next), request, current, job);
    }
    if (isConvertible) {
        result.unconverted = std::move(request);
    }
    return result;
}

} // namespace plandiff::ui
