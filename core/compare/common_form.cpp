#include "core/compare/common_form.h"

#include "core/base/text.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"
#include "core/saved/packed_numbers.h"

#include <set>

namespace plandiff {
namespace {

using json::ContainerText;

/// A saved plan holds a number such as 0.1 as text, and outside a dynamic value does not say that it is one.
void appendRespelt(std::string& text, json::Value value) {
    constexpr std::size_t digitsThatFit = 18;
    if (value.isContainer()) {
        ContainerText out(text, value.kind());
        for (const json::Value child : value) {
            appendRespelt(out.next(child.key()), child);
        }
        out.close();
    } else if (value.kind() == json::Kind::Number &&
               (contains(value.text(), ".") || value.text().size() > digitsThatFit)) {
        text += concat("\"", value.text(), "\"");
    } else {
        json::appendValue(text, value);
    }
}

void appendMask(std::string& text, json::Value mask) {
    if (!mask.holdsTrue() || mask.isTrue()) {
        text += mask.isTrue() ? "true" : "false";
        return;
    }
    ContainerText out(text, mask.kind());
    for (const json::Value child : mask) {
        if (mask.isArray() || child.holdsTrue()) {
            appendMask(out.next(child.key()), child);
        }
    }
    out.close();
}

void appendChange(std::string& text, json::Value change) {
    ContainerText out(text, json::Kind::Object);
    for (const std::string_view key : {"actions", "before", "after", "replace_paths"}) {
        appendRespelt(out.next(key), change[key]);
    }
    appendMask(out.next("after_unknown"), change["after_unknown"]);
    out.next("importing") += change["importing"].isSet() ? "{}" : "null";
    out.close();
}

PlanPtr commonFormOf(const NormalizedPlan& plan, std::initializer_list<std::string_view> sections) {
    std::string text;
    ContainerText form(text, json::Kind::Object);
    for (const std::string_view section : sections) {
        ContainerText list(form.next(section), json::Kind::Array);
        for (const json::Value entry : plan.plan()[section]) {
            ContainerText out(list.next(), json::Kind::Object);
            for (const json::Value member : entry) {
                if (isOneOf(member.key(), {"address", "previous_address", "deposed", "mode", "type", "provider_name",
                                           "action_reason"})) {
                    json::appendValue(out.next(member.key()), member);
                }
            }
            appendChange(out.next("change"), entry["change"]);
            out.close();
        }
        list.close();
    }
    form.next("errored") += plan.plan().errored() ? "true" : "false";
    ContainerText outputs(form.next("output_changes"), json::Kind::Object);
    for (const json::Value output : plan.plan()["output_changes"]) {
        appendChange(outputs.next(output.key()), output);
    }
    outputs.close();
    form.close();
    return std::make_shared<const NormalizedPlan>(Input{plan.name(), json::parse(std::make_shared<Bytes>(text))});
}

using AddressSet = std::set<std::string_view>;

/// Only what a create or an update leaves behind has all of its marks.
bool differInDoubtfulMarks(const Change& left, const Change& right, bool bothSaveMarksAlike) {
    const auto isWhole = [](const Change& change) {
        return change.action() == Action::Create || change.action() == Action::Update;
    };
    const auto differ = [&](std::string_view key) { return !json::equal(left.raw()[key], right.raw()[key]); };
    return differ("after_sensitive") ? !(bothSaveMarksAlike && isWhole(left) && isWhole(right))
                                     : differ("before_sensitive");
}

void appendWithoutMarks(std::string& text, json::Value entry) {
    ContainerText out(text, json::Kind::Object);
    for (const json::Value member : entry) {
        if (member.key() == "change") {
            appendWithoutMarks(out.next(member.key()), member);
        } else if (!member.key().ends_with("_sensitive")) {
            json::appendValue(out.next(member.key()), member);
        }
    }
    out.close();
}

PlanPtr withoutMarksOf(const AddressSet& addresses, const NormalizedPlan& plan) {
    std::string text;
    ContainerText form(text, json::Kind::Object);
    form.next("timestamp") += concat("\"", json::escapeCanonically(plan.plan().timestamp()), "\"");
    for (const json::Value section : plan.asWritten()) {
        if (section.key() != "resource_changes") {
            json::appendValue(form.next(section.key()), section);
            continue;
        }
        ContainerText list(form.next(section.key()), json::Kind::Array);
        for (const json::Value entry : section) {
            addresses.contains(entry["address"].text()) ? appendWithoutMarks(list.next(), entry)
                                                        : json::appendValue(list.next(), entry);
        }
        list.close();
    }
    form.close();
    return std::make_shared<const NormalizedPlan>(Input{plan.name(), json::parse(std::make_shared<Bytes>(text))},
                                                  plan.saved());
}

/// What one plan shows to be a number is one in the other too.
PerSide<PlanPtr> withNumbersAlike(const PerSide<PlanPtr>& plans) {
    PackedNumbers numbers;
    for (const Side side : bothSides) {
        numbers.learnFrom(plans[side]->asWritten(), *plans[side]->saved());
    }
    if (!numbers.findsAny()) {
        return plans;
    }
    return each(plans, [&](const PlanPtr& plan) -> PlanPtr {
        std::string text = numbers.unpackedIn(plan->asWritten(), *plan->saved());
        text.insert(1, concat("\"timestamp\":", json::stringText(plan->plan().timestamp()), ","));
        return std::make_shared<const NormalizedPlan>(Input{plan->name(), json::parse(std::make_shared<Bytes>(text))},
                                                      plan->saved());
    });
}

} // namespace

PerSide<PlanPtr> comparableFormsOf(const PerSide<PlanPtr>& plans) {
    if (plans.left->isDirect() != plans.right->isDirect()) {
        return each(plans,
                    [](const PlanPtr& plan) { return commonFormOf(*plan, {"resource_changes", "resource_drift"}); });
    }
    if (!plans.left->isDirect()) {
        return plans;
    }
    const Plan& left = plans.left->plan();
    const Plan& right = plans.right->plan();
    AddressSet doubtful;
    for (const ResourceChange& entry : left.changes()) {
        for (const ResourceChange& other : right.changes().at(entry.address)) {
            if (entry.deposed == other.deposed &&
                differInDoubtfulMarks(entry.change, other.change, left.savesMarks() == right.savesMarks())) {
                doubtful.insert(entry.address);
            }
        }
    }
    return withNumbersAlike(
        doubtful.empty() ? plans : each(plans, [&](const PlanPtr& plan) { return withoutMarksOf(doubtful, *plan); }));
}

PlanLikeness likenessOf(const NormalizedPlan& plan) {
    const Plan& view = plan.plan();
    std::vector<std::string> actions;
    for (const Invocation& invocation : view.invocations()) {
        actions.emplace_back(invocation.address());
    }
    std::ranges::sort(actions);
    PlanLikeness likeness{concat(view.timestamp(), view.errored() ? " errored " : " ",
                                 commonFormOf(plan, {"resource_changes"})->fingerprint().hex, join(actions, " "))};
    for (const std::string_view name : view.variableNames()) {
        std::string text(name);
        appendRespelt(text, view.variable(name));
        likeness.variables.insert(std::to_string(hashText(text)));
    }
    return likeness;
}

} // namespace plandiff
