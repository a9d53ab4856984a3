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
    const OpenPair& open = *m_workspace.controller.openPair();
    if (purpose == Purpose::Reload) {
        m_workspace.say(tr("Reloaded at %1").arg(QTime::currentTime().toString()));
        return;
    }
    const PathPair paths =
        open.openFolders() != nullptr ? open.openFolders()->paths : each(open.inputs, &PlanInput::path);
    const bool isNew = purpose == Purpose::Open || purpose == Purpose::Progress;
    if (!paths.left.empty() && !paths.right.empty()) {
        if (isNew) {
            m_workspace.settings.addRecentPair(paths);
        }
        if (open.rules.rules || purpose == Purpose::Rearrange) {
            m_workspace.settings.setRulesOf(paths, open.rules.path);
        }
    }
    if (isNew) {
        reportSides();
    }
}

void LoadFeedback::reportSides() {
    const OpenPair& open = *m_workspace.controller.openPair();
    MessageBar& messages = m_workspace.messages;
    const QString left = open.titles().left;
    switch (open.sides) {
    case Sides::AsGiven:
        return;
    case Sides::OneFile:
        messages.showHint(tr("Both sides are %1.").arg(left),
                          tr("It is compared with itself. Open the other plan on one side."));
        return;
    case Sides::OrderedByTime:
        messages.showHint(tr("%1 was planned first, so it is on the left.").arg(left), {});
        break;
    case Sides::OfUnknownOrder:
        messages.showHint(tr("These plans do not say which came first."),
                          tr("Check that %1, on the left, is the earlier or approved one.").arg(left));
        break;
    case Sides::LeftIsNewer:
        messages.showHint(tr("The left plan is newer than the right."),
                          tr("The earlier or approved one usually goes on the left."));
        break;
    }
    messages.offer(tr("Swap"), [this] { m_workspace.controller.swap(); });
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
