#include "ui/state/controller.h"

#include <utility>

namespace plandiff::ui {
namespace {

/// Reads again each file for which `isWanted(path, stamp)` holds.
template <typename Predicate>
Request rereading(const OpenPair& current, const Predicate& isWanted) {
    Request request{.purpose = Purpose::Reload};
    for (const Side side : bothSides) {
        const PlanInput& input = current.inputs[side];
        if (!input.path.empty() && isWanted(input.path, input.stamp)) {
            request.plans[side] = PlanInput{.path = input.path, .conversion = input.conversion};
        }
    }
    if (!current.schema.path.empty() && isWanted(current.schema.path, current.schema.stamp)) {
        request.schema = SchemaInput{.path = current.schema.path};
    }
    if (!current.rules.path.empty() && isWanted(current.rules.path, current.rules.stamp)) {
        request.rules = RulesInput{.path = current.rules.path};
    }
    return request;
}

} // namespace

Controller::Controller(Services services, QObject* parent) : QObject(parent), m_services(std::move(services)) {
    connect(&m_watcher, &FileWatcher::changed, this, &Controller::fileChanged);
    connect(&m_jobs, &JobRunner::stageChanged, this, &Controller::showEarlyResult);
    connect(&m_jobs, &JobRunner::failed, this, [this](const Error& error) {
        emit failed({error});
        startNext();
    });
}

bool Controller::openFolders(const Request& request) {
    const auto isGiven = each(request.plans, [](const std::optional<PlanInput>& input) { return input.has_value(); });
    if (isGiven == PerSide<bool>()) {
        return false;
    }
    PathPair folders = m_openPair->openFolders() != nullptr ? m_openPair->openFolders()->paths : m_givenFolders;
    for (const Side side : bothSides) {
        folders[side] = isGiven[side] ? request.plans[side]->path : folders[side];
    }
    const Side given = isGiven.left ? Side::Left : Side::Right;
    const bool awaitsOther = !isGiven[opposite(given)] && folders[opposite(given)].empty();
    if (awaitsOther ? !isFolderOfPlans(folders[given]) : !areFoldersOfPlans(folders)) {
        return false;
    }
    if (folders.left.empty() || folders.right.empty()) {
        m_givenFolders = folders;
        emit folderWanted(folders.left.empty() ? Side::Left : Side::Right);
        return true;
    }
    m_givenFolders = {};
    cancel();
    enqueue([next = Request{.schema = request.schema,
                            .rules = request.rules,
                            .folders = folders,
                            .ordersByTime = request.ordersByTime}](const OpenPair&) { return next; });
    return true;
}

void Controller::openUnit(const std::string& name) {
    if (const OpenFolders* folders = m_openPair->openFolders(); folders != nullptr && folders->isComplete) {
        cancel();
        enqueue([next = Request{.unit = name, .overview = m_openPair->overview ? m_openPair->overview : m_openPair}](
                    const OpenPair&) { return next; });
    }
}

void Controller::showOverview() {
    if (m_openPair->overview) {
        cancel();
        publish(m_openPair->overview, Purpose::Return);
    }
}

void Controller::showEarlyResult() {
    std::unique_lock lock(m_early->mutex);
    if (const OpenPairPtr overview = std::exchange(m_early->overview, nullptr)) {
        lock.unlock();
        publish(overview, std::exchange(m_early->wasShown, true) ? Purpose::Progress : Purpose::Open);
    }
}

void Controller::open(const Request& request) {
    if (openFolders(request)) {
        return;
    }
    if (request.plans.left && request.plans.right) {
        cancel();
    }
    enqueue([request](const OpenPair&) { return request; });
}

void Controller::swap() {
    enqueue([](const OpenPair& current) {
        const OpenFolders* folders = current.openFolders();
        return Request{.plans = {current.inputs.right, current.inputs.left},
                       .purpose = Purpose::Rearrange,
                       .folders = folders != nullptr
                                      ? std::optional(PathPair{folders->paths.right, folders->paths.left})
                                      : std::nullopt};
    });
}

void Controller::reload() {
    // One that has not started yet will read the newest files anyway.
    if (!std::exchange(m_hasReloadWaiting, true)) {
        enqueue([this](const OpenPair& current) {
            m_hasReloadWaiting = false;
            return rereading(current, [](const auto&...) { return true; });
        });
    }
}

void Controller::close() {
    cancel();
    publish(std::make_shared<const OpenPair>(), Purpose::Open);
}

void Controller::cancel() {
    m_steps.clear();
    m_hasReloadWaiting = false;
    m_jobs.cancel();
}

void Controller::enqueue(Step step) {
    m_steps.push_back(std::move(step));
    if (!m_jobs.isBusy()) {
        startNext();
    }
}

void Controller::startNext() {
    if (m_steps.empty()) {
        return;
    }
    Request request = m_steps.front()(*m_openPair);
    m_steps.pop_front();
    const Purpose purpose = request.purpose;
    m_early = std::make_shared<EarlyResult>();
    const auto showEarly = [early = m_early](OpenPairPtr overview) {
        const std::lock_guard lock(early->mutex);
        early->overview = std::move(overview);
    };
    m_jobs.run(
        [request = std::move(request), current = m_openPair, services = m_services, showEarly](const Job& job) mutable {
            return load(std::move(request), *current, services, job, showEarly);
        },
        [this, purpose](const LoadResult& result) { finish(result, m_early->wasShown ? Purpose::Progress : purpose); });
}

void Controller::finish(const LoadResult& result, Purpose purpose) {
    if (result.openPair) {
        publish(result.openPair, purpose);
    }
    if (!result.errors.empty()) {
        emit failed(result.errors);
    }
    if (result.receipt) {
        emit receiptGiven(*result.receipt);
    }
    if (result.unconverted) {
        emit conversionWanted(*result.unconverted, !result.errors.empty());
    }
    startNext();
}

void Controller::publish(OpenPairPtr openPair, Purpose purpose) {
    m_openPair = std::move(openPair);
    m_watcher.watch(m_openPair->files());
    emit changed(purpose);
}

void Controller::fileChanged(const std::filesystem::path& path) {
    // Converting runs provider programs, so it never starts by itself.
    const auto isSavedPlan = [&](const PlanInput& input) { return input.conversion && input.path == path; };
    if (!m_reloadsOnChange || isSavedPlan(m_openPair->inputs.left) || isSavedPlan(m_openPair->inputs.right)) {
        emit outdated(path);
        return;
    }
    enqueue([](const OpenPair& current) {
        Request request =
            rereading(current, [](const auto& file, const FileStamp& stamp) { return stampOf(file) != stamp; });
        for (const Side side : bothSides) {
            if (current.inputs[side].conversion) {
                request.plans[side].reset();
            }
        }
        return request;
    });
}

} // namespace plandiff::ui
