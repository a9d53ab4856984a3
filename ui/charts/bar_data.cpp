#include "ui/charts/bar_data.h"

#include "ui/support/strings.h"

#include <span>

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
                toQt(concat("Not drawn: no-op, ", grouped(counts[0]), " left and ", grouped(counts[1]), " right"));
        } else {
            content.bars.push_back({toQt(nameOf(action)), counts, {Facet::Kind::Action, std::string(nameOf(action))}});
        }
    }
    if (content.bars.empty()) {
        content.remark = toQt("Neither plan acts on a resource");
    }
    return content;
}

BarData tallyBars(Facet::Kind kind, std::string_view noun, const std::vector<Tally>& tallies) {
    BarData content{.title = toQt(concat("Differences by ", noun)),
                    .names = {"Changes", "Context"},
                    .tones = {lookOf(Group::Changes).tone, lookOf(Group::Context).tone},
                    .isStacked = true};
    for (const Tally& tally : std::span(tallies).first(std::min(tallies.size(), mostBars))) {
        content.bars.push_back(
            {toQt(tally.name.empty() ? "(root)" : tally.name), {tally.changes, tally.context}, {kind, tally.name}});
    }
    if (tallies.size() > mostBars) {
        content.remark = toQt(concat("The top ", grouped(mostBars), " of ", counted(tallies.size(), noun)));
    } else if (tallies.empty()) {
        content.remark = toQt("No resource differs");
    }
    return content;
}

} // namespace

BarData barsBy(Facet::Kind kind, const Comparison& comparison) {
    if (kind == Facet::Kind::Action) {
        return actionBars(comparison.report->plans);
    }
    return kind == Facet::Kind::Module ? tallyBars(kind, "module", comparison.tallies.modules)
                                       : tallyBars(kind, "type", comparison.tallies.types);
}

} // namespace plandiff::ui
