#include "core/compare/expected.h"

#include "core/json/canonical.h"
#include "core/rules/excused_plan.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace plandiff {
namespace {

/// One for each of `allOf(values)`: an element can have another index or name in each.
using Cursors = std::array<RuleCursor, 4>;

Cursors cursorsAt(const ValueDiff& parent, const ValueDiff& child, Cursors cursors) {
    const std::array<PlanValue, 4> arrays = allOf(parent.values);
    const std::array<PlanValue, 4> items = allOf(child.values);
    for (std::size_t i = 0; i < cursors.size(); ++i) {
        RuleCursor& cursor = cursors.at(i);
        if (child.step == ValueDiff::Step::Element) {
            const json::Value element = items.at(i).value();
            // Where there is none, it counts as covered if the others are.
            const PlanValue& standIn =
                child.values.right.latest().exists() ? child.values.right.latest() : child.values.left.latest();
            cursor = element.exists() ? cursor.element(element.positionIn(arrays.at(i).value()), element)
                                      : cursor.element(child.indexes.front(), standIn.value());
        } else {
            cursor = child.step == ValueDiff::Step::Member ? cursor.member(child.key) : cursor.inside(child.layer);
        }
    }
    return cursors;
}

std::string excusedText(const PlanValue& item, const RuleCursor& cursor, RuleUses& uses) {
    std::string text;
    if (cursor.appendValue(text, item.value(), uses)) {
        text += item.exists() ? "" : "absent";
        cursor.appendMask(text, item.unknownMask(), item.value(), uses);
        cursor.appendMask(text, item.sensitiveMask(), item.value(), uses);
    }
    return text;
}

class Splitter {
public:
    explicit Splitter(RuleUses& used) : m_used(used) {}

    /// Takes what is covered out of `node`, and gives it back by rule. A node with nothing left becomes Equal.
    std::map<const Rule*, ValueDiff> split(ValueDiff& node, const Cursors& cursors) {
        std::map<const Rule*, ValueDiff> taken;
        if (std::ranges::all_of(cursors, &RuleCursor::isOutside)) {
            return taken;
        }
        if (const Rule* rule = node.kind == ValueDiff::Kind::Inside ? nullptr : ruleCovering(node, cursors)) {
            taken.emplace(rule, node);
            node.kind = ValueDiff::Kind::Equal;
            return taken;
        }
        std::vector<ValueDiff> children = std::exchange(node.children, {});
        std::vector<ValueDiff> kept;
        for (ValueDiff& child : children) {
            for (auto& [rule, part] : split(child, cursorsAt(node, child, cursors))) {
                ValueDiff& way = taken.try_emplace(rule, node).first->second;
                way.kind = ValueDiff::Kind::Inside;
                way.children.push_back(std::move(part));
            }
            if (child.kind != ValueDiff::Kind::Equal) {
                kept.push_back(std::move(child));
            }
        }
        node.children = std::move(kept);
        if (node.kind == ValueDiff::Kind::Inside && node.children.empty() && !taken.empty()) {
            node.kind = ValueDiff::Kind::Equal;
        }
        return taken;
    }

private:
    const Rule* ruleCovering(const ValueDiff& node, const Cursors& cursors) {
        const std::array<PlanValue, 4> items = allOf(node.values);
        RuleUses uses;
        const auto text = [&](std::size_t i) { return excusedText(items.at(i), cursors.at(i), uses); };
        if (text(0) != text(2) || text(1) != text(3) || uses.empty()) {
            return nullptr;
        }
        m_used.insert(uses.begin(), uses.end());
        return *uses.begin();
    }

    RuleUses& m_used;
};

bool mayBeExpected(const Finding& finding) {
    switch (finding.topic) {
    case Topic::Drift:
        return true;
    case Topic::Resource:
    case Topic::Deferred:
    case Topic::Output:
    case Topic::Variable:
    case Topic::PriorState:
    case Topic::PlannedValue:
        return finding.isInBoth() && !finding.isSection &&
               json::equal(finding.changes.left.actions(), finding.changes.right.actions());
    default:
        return false;
    }
}

/// Returns whether all of the finding is expected.
bool splitFinding(Finding& finding, const RuleTree& rules, Expected& expected) {
    const auto main = std::ranges::find(finding.details, "", &Detail::key);
    if (main == finding.details.end()) {
        return false;
    }
    const bool hasEntries = finding.entries.left != nullptr || finding.entries.right != nullptr;
    const RuleCursor root(rules, finding.name,
                          hasEntries ? finding.entry().isData()
                                     : finding.isDataSource || main->scope.kind != Scope::Kind::Resource);

    std::map<const Rule*, ValueDiff> taken = Splitter(expected.used).split(main->diff, {root, root, root, root});
    if (taken.empty()) {
        return false;
    }
    std::vector<Detail> details = std::exchange(finding.details, {});
    for (auto& [rule, part] : taken) {
        expected.byRule[rule].emplace_back(finding).details = {{{}, main->scope, std::move(part), main->phases}};
    }
    if (main->diff.kind == ValueDiff::Kind::Equal) {
        details.erase(main);
    }
    finding.details = std::move(details);
    finding.isPartlyExpected = true;
    // An entry also differs in what its row puts into words.
    const auto entries = perSide([&](Side side) {
        RuleUses unused;
        return finding.entries[side] != nullptr
                   ? excusedEntry(*finding.entries[side], finding.topic == Topic::Drift, rules, unused)
                   : "";
    });
    return finding.details.empty() && entries.left == entries.right;
}

} // namespace

Expected setAsideExpected(Comparison& ofOnePlan, const RuleTree& rules) {
    Expected expected;
    std::erase_if(ofOnePlan.findings, [&](Finding& finding) {
        const bool hadValues = finding.mainDetail() != nullptr;
        if (finding.topic == Topic::Drift || finding.actions().right == Action::Update) {
            splitFinding(finding, rules, expected);
        }
        // An update still happens, whatever is expected of it.
        return finding.topic == Topic::Drift && hadValues && finding.details.empty();
    });
    return expected;
}

Expected setAsideExpected(Comparison& comparison, const PerSide<PlanPtr>& plans, const RuleTree& rules) {
    Expected expected{.excused = plans};
    if (!differs(comparison.verdict)) {
        return expected;
    }
    expected.excused = excuse(plans, rules);
    comparison.verdict = decideVerdict(expected.excused);
    Findings others;
    for (Finding& finding : comparison.findings) {
        const bool isWhole = mayBeExpected(finding) && splitFinding(finding, rules, expected);
        if (isWhole || !differs(comparison.verdict)) {
            comparison.whollyExpected.push_back(finding);
        }
        if (!isWhole) {
            (differs(comparison.verdict) ? others : expected.following).push_back(std::move(finding));
        }
    }
    // No rule covers the code, so an edit there is news again once the row that it repeated is set aside.
    std::unordered_set<std::string_view> setAside;
    for (const Finding& finding : comparison.whollyExpected) {
        setAside.insert(finding.name);
    }
    for (Finding& finding : others) {
        finding.echo = finding.echo && !(finding.topic == Topic::Configuration && setAside.contains(finding.name));
    }
    comparison.findings = std::move(others);
    if (!differs(comparison.verdict)) {
        comparison.plannedEchoes = comparison.priorEchoes = 0;
    }
    comparison.verdict = withSavedDifferences(comparison.verdict, comparison.saved);
    return expected;
}

} // namespace plandiff
