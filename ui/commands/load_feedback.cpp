#include "ui/commands/load_feedback.h"

#include "ui/dialogs/conversion_dialog.h"
#include "ui/support/strings.h"

#include <QTime>

namespace plandiff::ui {
namespace {

std::filesystem::path folderOf(const PlanInput& input) {
    std::error_code ignored;
    return input.path.empty() ? std::filesystem::current_path(ignored) : absolute(input.path, ignored).parent_path();
}

} // namespace

LoadFeedback::LoadFeedback(const Workspace& workspace) : m_workspace(workspace) {
    const Controller* controller = &workspace.controller;
    connect(controller, &Controller::changed, this, &LoadFeedback::loaded);
    connect(controller, &Controller::failed, this, &LoadFeedback::reportErrors);
    connect(controller, &Controller::outdated, this, &LoadFeedback::reportOutdated);
    connect(controller, &Controller::conversionWanted, this, [this](const Request& request, bool afterFailure) {
        if (afterFailure) {
            m_workspace.messages.offer(tr("Convert…"), [this, request] { askToConvert(request); });
        } else {
            askToConvert(request);
        }
    });
}

void LoadFeedback::loaded(Purpose purpose) {
    m_workspace.messages.dismiss();
    const PerSide<PlanInput>& inputs = m_workspace.controller.openPair()->inputs;
    if (purpose == Purpose::Reload) {
        m_workspace.say(tr("Reloaded at %1").arg(QTime::currentTime().toString()));
    } else if (purpose == Purpose::Open && !inputs.left.path.empty() && !inputs.right.path.empty()) {
        m_workspace.settings.addRecentPair({inputs.left.path, inputs.right.path});
    }
}

void LoadFeedback::reportErrors(const std::vector<Error>& errors) {
    const bool showsOlder = m_workspace.controller.openPair()->isPair();
    m_workspace.messages.showErrors(errors, showsOlder ? tr("The comparison below is the previous one.") : QString());
}

void LoadFeedback::reportOutdated(const std::filesystem::path& path) {
    m_workspace.messages.showHint(shownPath(path) + tr(" has changed on disk."),
                                  tr("The window shows what it held before."));
    m_workspace.messages.offer(tr("Reload"), [this] { m_workspace.controller.reload(); });
}

void LoadFeedback::askToConvert(const Request& request) {
    const auto waits = [&](Side side) {
        return request.plans[side] && request.plans[side]->source && !request.plans[side]->conversion;
    };
    if (!waits(Side::Left) && !waits(Side::Right)) {
        m_workspace.controller.open(request);
        return;
    }
    const Side side = waits(Side::Left) ? Side::Left : Side::Right;
    const PlanInput& input = *request.plans[side];
    const std::vector<std::string> tools = m_workspace.controller.services().installedTools();
    auto* dialog = new ConversionDialog(*input.source, suggestionFor(input, tools), tools, &m_workspace.window);
    connect(dialog, &QDialog::accepted, this, [this, dialog, side, next = request]() mutable {
        m_lastConversion = next.plans[side]->conversion = dialog->conversion();
        m_lastPlanFolder = folderOf(*next.plans[side]);
        askToConvert(next);
    });
    dialog->open();
}

Conversion LoadFeedback::suggestionFor(const PlanInput& input, const std::vector<std::string>& tools) const {
    if (m_lastConversion) {
        return folderOf(input) == m_lastPlanFolder ? *m_lastConversion
                                                   : Conversion{m_lastConversion->tool, folderOf(input)};
    }
    return {tools.empty() ? "terraform" : tools.front(), folderOf(input)};
}

} // namespace plandiff::ui
