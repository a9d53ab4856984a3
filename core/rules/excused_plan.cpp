#include "core/rules/excused_plan.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/json/object_text.h"
#include "core/json/parser.h"

namespace plandiff {
namespace {

using json::Value;

/// A `twin` is the same place in the other plan, or absent.
class Excuser {
public:
    Excuser(const RuleTree& rules, RuleUses& uses) : m_rules(rules), m_uses(uses) {}

    std::string text;

    void plan(Value root, Value twin) {
        mapChildren(root, [&](Value section, std::size_t) {
            const std::string_view key = section.key();
            if (key == "resource_changes" || key == "resource_drift") {
                return changes(section, twin[key]);
            }
            if (key == "configuration") {
                return mapMember(section, "root_module", [&](Value module) { return configModule(module, ""); });
            }
            if (key == "prior_state") {
                return mapMember(section, "values", [&](Value values) { return state(values, twin[key]["values"]); });
            }
            if (key == "deferred_changes") {
                return mapChildren(section, [&](Value deferred, std::size_t) {
                    return mapMember(deferred, "resource_change", [&](Value change) { return entry(change); });
                });
            }
            if (key == "variables" || key == "output_changes") {
                return named(section, key == "variables" ? "var." : "output.");
            }
            return key == "planned_values" ? state(section, twin[key]) : keep(section);
        });
    }

    bool entry(Value raw) {
        const RuleCursor cursor = cursorOf(raw);
        return mapMember(raw, "change", [&](Value change) { return values(change, cursor); });
    }

    /// It may be in one plan alone, if the value had not moved yet when the other was made.
    bool isExpectedDrift(Value raw) {
        const Change change(raw["change"]);
        RuleUses uses;
        std::string before;
        std::string after;
        cursorOf(raw).appendValue(before, change.raw()["before"], uses);
        cursorOf(raw).appendValue(after, change.raw()["after"], uses);
        const bool isExpected = change.action() == Action::Update && before == after &&
                                !json::equal(change.raw()["before"], change.raw()["after"]);
        if (isExpected) {
            m_uses.merge(uses);
        }
        return isExpected;
    }

private:
    bool keep(Value value) {
        json::appendValue(text, value);
        return true;
    }

    /// `write(child, index)` appends the child, or returns false to leave it out.
    template <typename Write>
    bool mapChildren(Value container, const Write& write) {
        if (!container.isContainer()) {
            return keep(container);
        }
        json::ContainerText out(text, container.kind());
        for (std::size_t i = 0; i < container.size(); ++i) {
            const std::size_t size = text.size();
            out.next(container.at(i).key());
            if (!write(container.at(i), i)) {
                text.resize(size);
            }
        }
        out.close();
        return true;
    }

    template <typename Write>
    bool mapMember(Value object, std::string_view key, const Write& write) {
        return mapChildren(object, [&](Value member, std::size_t) {
            return object.isObject() && member.key() == key ? write(member) : keep(member);
        });
    }

    static Value twinAt(Value list, Value twin, std::size_t index) {
        return list.size() == twin.size() && list.isArray() && twin.isArray() ? twin.at(index) : Value();
    }

    RuleCursor cursorOf(Value resource) const {
        return {m_rules, resource["address"].text(), resource["mode"].text() == "data"};
    }

    /// A change, a resource of a state, a variable or an output: whatever holds values beside their masks.
    bool values(Value holder, const RuleCursor& cursor) {
        return mapChildren(holder, [&](Value member, std::size_t) {
            const std::string_view key = holder.isObject() ? member.key() : "";
            if (isOneOf(key, {"before", "after", "values", "value"})) {
                return cursor.appendValue(text, member, m_uses);
            }
            if (isOneOf(key, {"after_unknown", "after_sensitive", "before_sensitive", "sensitive_values"})) {
                return cursor.appendMask(
                    text, member, holder[key == "sensitive_values" ? "values" : key.substr(0, key.find('_'))], m_uses);
            }
            return keep(member);
        });
    }

    bool named(Value holders, std::string_view prefix) {
        return mapChildren(holders, [&](Value holder, std::size_t) {
            const std::string address = concat(prefix, holders.isObject() ? holder.key() : "");
            const RuleCursor cursor(m_rules, address, true);
            // An output's type spells out the length of a list.
            std::string unused;
            return cursor.appendValue(unused, {}, m_uses)
                       ? values(holder, cursor)
                       : mapChildren(holder, [&](Value member, std::size_t) {
                             return isOneOf(member.key(), {"actions", "sensitive"}) && keep(member);
                         });
        });
    }

    bool changes(Value list, Value twin) {
        const bool isDrift = list.key() == "resource_drift";
        mapChildren(list, [&](Value raw, std::size_t index) {
            const bool differs = !json::equal(raw, twinAt(list, twin, index));
            // A planned change stays even if it is equal, since its block or what feeds it may differ.
            const bool stays = isDrift ? differs && !isExpectedDrift(raw) : differs || ResourceChange(raw).isPlanned();
            return stays && entry(raw);
        });
        return !isDrift || !text.ends_with("[]");
    }

    bool state(Value root, Value twin) {
        return mapChildren(root, [&](Value member, std::size_t) {
            return member.key() == "root_module"
                       ? stateModule(member, twin["root_module"])
                       : (member.key() == "outputs" ? named(member, "output.") : keep(member));
        });
    }

    bool stateModule(Value module, Value twin) {
        return mapChildren(module, [&](Value list, std::size_t) {
            if (!isOneOf(list.key(), {"resources", "child_modules"})) {
                return keep(list);
            }
            return mapChildren(list, [&](Value item, std::size_t index) {
                const Value other = twinAt(list, twin[list.key()], index);
                return !json::equal(item, other) &&
                       (list.key() == "resources" ? values(item, cursorOf(item)) : stateModule(item, other));
            });
        });
    }

    bool configModule(Value module, const std::string& prefix) {
        return mapChildren(module, [&](Value list, std::size_t) {
            if (list.key() == "module_calls") {
                return mapChildren(list, [&](Value call, std::size_t) {
                    return mapMember(call, "module", [&](Value inner) {
                        return configModule(inner, concat(prefix, "module.", call.key(), "."));
                    });
                });
            }
            return list.key() != "resources" ? keep(list) : mapChildren(list, [&](Value block, std::size_t) {
                const std::string address = concat(prefix, block["address"].text());
                return mapMember(block, "expressions",
                                 [&](Value arguments) { return constants(arguments, {m_rules, address, false}); });
            });
        });
    }

    /// What an argument refers to stays bound: only a constant repeats a value.
    bool constants(Value expression, const RuleCursor& cursor) {
        if (cursor.isOutside()) {
            return keep(expression);
        }
        return mapChildren(expression, [&](Value child, std::size_t index) {
            if (expression.isArray()) {
                return constants(child, cursor.element(index, {}));
            }
            return child.key() == "constant_value" ? cursor.appendValue(text, child, m_uses)
                                                   : constants(child, cursor.member(child.key()));
        });
    }

    const RuleTree& m_rules;
    RuleUses& m_uses;
};

PlanPtr excusedPlan(const NormalizedPlan& plan, Value form, Value twin, const RuleTree& rules, RuleUses& uses) {
    Excuser excuser(rules, uses);
    excuser.plan(form, twin);
    return std::make_shared<const NormalizedPlan>(
        Input{plan.name(), json::parse(std::make_shared<Bytes>(excuser.text))}, plan.saved());
}

} // namespace

PlanPtr excuse(const NormalizedPlan& plan, Scheme scheme, const RuleTree& rules, RuleUses& uses) {
    return excusedPlan(plan, plan.normalForm(scheme == Scheme::Strict1 ? scheme : Scheme::Stable1), {}, rules, uses);
}

PerSide<PlanPtr> excuse(const PerSide<PlanPtr>& plans, const RuleTree& rules) {
    return perSideInParallel([&](Side side) {
        RuleUses unused;
        return excusedPlan(*plans[side], plans[side]->plan().root(), plans[opposite(side)]->plan().root(), rules,
                           unused);
    });
}

std::string excusedEntry(const ResourceChange& entry, bool isDrift, const RuleTree& rules, RuleUses& uses) {
    Excuser excuser(rules, uses);
    if (!isDrift || !excuser.isExpectedDrift(entry.raw)) {
        excuser.entry(entry.raw);
    }
    return excuser.text;
}

} // namespace plandiff
