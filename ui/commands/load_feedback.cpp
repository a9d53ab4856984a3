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
    connect(controller, &Controller::folderWanted, this, [this](Side side) {
        m_workspace.messages.showHint(toQt(concat("Now drop the ", nameOf(side), " folder.")),
                                      tr("Plans are found at any depth, and paired by their paths."));
    });
    connect(&workspace.page.offerBar().convert(), &Chip::clicked, this, [this] {
        const OpenPair& open = *m_workspace.controller.openPair();
        askToConvert({.plans = each(open.inputs,
                                    [](const PlanInput& input) {
                                        return std::optional(input.unconverted ? PlanInput{.path = input.path,
                                                                                           .source = input.unconverted,
                                                                                           .stamp = input.stamp}
                                                                               : input);
                                    }),
                      .unit = open.unit,
                      .overview = open.overview});
    });
    connect(&workspace.page.offerBar().trust(), &Chip::clicked, this, [this] {
        m_workspace.controller.open(
            {.purpose = Purpose::Rearrange, .trustsMarks = !m_workspace.controller.openPair()->trustsMarks});
    });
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
    } else if (const OpenFolders* folders = m_workspace.controller.openPair()->openFolders()) {
        if (purpose == Purpose::Open) {
            m_workspace.settings.addRecentPair(folders->paths);
        }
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
    const Side first = waits(Side::Left) ? Side::Left : Side::Right;
    const PlanInput& input = *request.plans[first];
    std::vector<Source> plans{*input.source};
    if (first == Side::Left && waits(Side::Right)) {
        plans.push_back(*request.plans.right->source);
    }
    const std::vector<std::string> tools = m_workspace.controller.services().installedTools();
    auto* dialog = new ConversionDialog(plans, suggestionFor(input, tools),
                                        folderOf(*request.plans[plans.size() > 1 ? Side::Right : first]), tools,
                                        &m_workspace.window);
    connect(dialog, &QDialog::accepted, this, [this, dialog, first, count = plans.size(), next = request]() mutable {
        m_lastConversion = next.plans[first]->conversion = dialog->conversion(0);
        m_lastPlanFolder = folderOf(*next.plans[first]);
        if (count > 1) {
            next.plans.right->conversion = dialog->conversion(1);
        }
        m_workspace.controller.open(next);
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
