#include "ui/charts/bar_data.h"

#include "ui/support/strings.h"

#include <span>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

constexpr std::size_t mostBars = 60;

BarData actionBars(const PerSide<PlanSummary>& plans) {
    BarData content{.title = toQt("Actions"), .names = {"Left", "Right"}, .tones = {Tone::Muted, Tone::Accent}};
    for (const Action action : allActions) {
        const std::array counts{plans.left.actions[action], plans.right.actions[action]};
        if (counts[0] + counts[1] == 0) {
            continue;
        }
        // Thousands of no-ops would flatten every other bar.
        if (action == Action::NoOp) {
            content.remark =
                toQt(fmt::format("Not drawn: no-op, {} left and {} right", grouped(counts[0]), grouped(counts[1])));
        } else {
            content.bars.push_back({toQt(nameOf(action)), counts, {Facet::Kind::Action, std::string(nameOf(action))}});
        }
    }
    if (content.bars.empty()) {
        content.remark = toQt("Neither plan acts on a resource");
    }
    return content;
}

BarData countBars(Facet::Kind kind, std::string_view noun, const std::vector<ResourceCount>& counts) {
    BarData content{.title = toQt(concat("Differences by ", noun)),
                    .names = {"Changes", "Context"},
                    .tones = {lookOf(Group::Changes).tone, lookOf(Group::Context).tone},
                    .isStacked = true};
    for (const ResourceCount& count : std::span(counts).first(std::min(counts.size(), mostBars))) {
        content.bars.push_back(
            {toQt(count.name.empty() ? "(root)" : count.name), {count.changes, count.context}, {kind, count.name}});
    }
    if (counts.size() > mostBars) {
        content.remark = toQt(fmt::format("The top {} of {}", grouped(mostBars), counted(counts.size(), noun)));
    } else if (counts.empty()) {
        content.remark = toQt("No resource differs");
    }
    return content;
}

} // namespace

BarData barsBy(Facet::Kind kind, const OpenPair& openPair) {
    if (kind == Facet::Kind::Action) {
        return actionBars(openPair.report->plans);
    }
    return kind == Facet::Kind::Module ? countBars(kind, "module", openPair.breakdown.modules)
                                       : countBars(kind, "type", openPair.breakdown.types);
}

} // namespace plandiff::ui
