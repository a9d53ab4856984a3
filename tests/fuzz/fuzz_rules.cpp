#include "core/base/error.h"
#include "core/review/explain.h"
#include "core/rules/rules_file.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace plandiff;
    static const PerSide<PlanPtr> plans = perSide([](Side side) {
        const std::string value = side == Side::Left ? "1" : "2";
        return loadPlan(sourceFromBytes(
            "plan",
            concat(
                R"({"variables":{"build":{"value":)", value,
                R"(}},"resource_changes":[{"address":"a.b","change":{"actions":["create"],"after":{"tags_all":{"Build":)",
                value, R"(},"policy":"{\"Statement\":[{\"Sid\":\"Logs\",\"Resource\":)", value,
                R"(}]}"}}},{"address":"a.)", value, R"(","change":{"actions":["delete"]}}]})")));
    });
    const Source source = sourceFromBytes("rules", textOf(data, size));
    try {
        const RulesPtr rules = loadRules(source);
        require(explain(plans, {.rules = rules}).rules->verdict == Verdict::ChangesDiffer,
                "no rule excuses a resource that only one plan has");
        const RulesPtr longer =
            loadRules(sourceFromBytes("rules", withRuleAppended(source, {.address = "var.a", .reason = "r"})));
        require(longer->list.back().address == "var.a", "a rule is appended");
        require(std::ranges::equal(rules->list, std::span(longer->list).first(rules->list.size()), {}, &Rule::inWords,
                                   &Rule::inWords),
                "the others stay");
    } catch (const Error& error) {
        require(error.file() == "rules", "an error names the file");
    }
    return 0;
}
