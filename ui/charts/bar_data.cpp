#include "ui/charts/bar_data.h"

#include "ui/support/strings.h"

#include <span>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

BarData actionBars(const PerSide<PlanSummary>& plans, bool isOfOnePlan) {
    BarData content{.title = toQt("Actions"),
                    .names = {"Left", isOfOnePlan ? "Resources" : "Right"},
                    .tones = {Tone::Muted, Tone::Accent},
                    .isStacked = isOfOnePlan};
    for (const Action action : allActions) {
        const std::array counts{plans.left.actions[action], plans.right.actions[action]};
        if (counts[0] + counts[1] == 0) {
            continue;
        }
        // Thousands of no-ops would flatten every other bar.
        if (action == Action::NoOp) {
            content.remark = toQt(isOfOnePlan ? fmt::format("Not drawn: {} no-op", grouped(counts[1]))
                                              : fmt::format("Not drawn: no-op, {} left and {} right",
                                                            grouped(counts[0]), grouped(counts[1])));
        } else {
            content.bars.push_back(
                {toQt(nameOf(action)), counts, Facet{Facet::Kind::Action, std::string(nameOf(action))}});
        }
    }
    if (content.bars.empty()) {
        content.remark = toQt("Nothing is done to any resource");
    }
    return content;
}

BarData countBars(Facet::Kind kind, std::string_view noun, const std::vector<ResourceCount>& counts) {
    BarData content{.title = toQt(concat("By ", noun)),
                    .names = {"Changes", "Context"},
                    .tones = {lookOf(Group::Changes).tone, lookOf(Group::Context).tone},
                    .isStacked = true};
    for (const ResourceCount& count : counts) {
        const Facet facet{kind, count.name};
        content.bars.push_back({toQt(facet.label()), {count.changes, count.context}, facet});
    }
    if (counts.empty()) {
        content.remark = toQt("Nothing differs");
    }
    return content;
}

} // namespace

BarData fitted(BarData content, std::size_t mostBars) {
    if (content.bars.size() > mostBars) {
        Bar others{toQt(counted(content.bars.size() - mostBars + 1, "other"))};
        for (const Bar& bar : std::span(content.bars).subspan(mostBars - 1)) {
            others.values = {others.values[0] + bar.values[0], others.values[1] + bar.values[1]};
        }
        content.bars.resize(mostBars);
        content.bars.back() = others;
    }
    return content;
}

BarData barsBy(Facet::Kind kind, const OpenPair& openPair) {
    if (kind == Facet::Kind::Action) {
        return actionBars(openPair.report->plans, openPair.report->isOfOnePlan);
    }
    if (openPair.folders) {
        return kind == Facet::Kind::Module ? countBars(kind, "folder", openPair.breakdown.modules)
                                           : countBars(Facet::Kind::Result, "result", openPair.breakdown.types);
    }
    return kind == Facet::Kind::Module ? countBars(kind, "module", openPair.breakdown.modules)
                                       : countBars(kind, "type", openPair.breakdown.types);
}

} // namespace plandiff::ui
