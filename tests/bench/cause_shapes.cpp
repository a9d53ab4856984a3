#include "tests/bench/plan_text.h"
#include "tests/bench/shapes.h"

#include <optional>

namespace plandiff::bench {
namespace {

std::string numbered(std::size_t number) {
    return std::to_string(number + 1'000'000);
}

/// Each module's resource takes the id of that in the module which `sourceOf` gives, or else a variable. The right
/// plan replaces them all.
std::string linkedModules(Side side, std::size_t size,
                          const std::function<std::optional<std::size_t>(std::size_t)>& sourceOf) {
    const auto changeOfModule = [&](std::size_t i) {
        const std::string address = concat("module.m", numbered(i));
        const std::string before =
            concat("{'id':'", scrambled(i), "','source':'", sourceOf(i) ? scrambled(*sourceOf(i)) : "left", "'}");
        const std::string replacement = concat("'delete','create'],'replace_paths':[['source']],'after':",
                                               sourceOf(i) ? "{},'after_unknown':{'id':true,'source':true}"
                                                           : "{'source':'right'},'after_unknown':{'id':true}");
        return concat("{'address':'", address, ".example_thing.r','module_address':'", address,
                      "','mode':'managed','type':'example_thing','name':'r','change':{'before':", before,
                      ",'actions':[", side == Side::Left ? concat("'no-op'],'after':", before) : replacement, "}}");
    };
    const auto callOfModule = [&](std::size_t i) {
        return concat("'m", numbered(i), "':{'source':'./m','expressions':{'source_id':{'references':['",
                      sourceOf(i) ? concat("module.m", numbered(*sourceOf(i)), ".id") : "var.release",
                      "']}},'module':{'variables':{'source_id':{}},"
                      "'outputs':{'id':{'expression':{'references':['example_thing.r.id','example_thing.r']}}},"
                      "'resources':[{'address':'example_thing.r','mode':'managed','type':'example_thing','name':'r',"
                      "'expressions':{'source':{'references':['var.source_id']}}}]}}");
    };
    return planOf(listOf(size, changeOfModule), "{}", "{}",
                  concat(",'variables':{'release':{'value':'", nameOf(side),
                         "'}},'configuration':{'root_module':{'module_calls':{", listOf(size, callOfModule), "}}}"));
}

std::string moduleChains(Side side, std::size_t size) {
    constexpr std::size_t depth = 50;
    return linkedModules(side, size,
                         [](std::size_t i) { return i % depth == 0 ? std::nullopt : std::optional(i - 1); });
}

std::string moduleCycle(Side side, std::size_t size) {
    return linkedModules(side, size, [&](std::size_t i) { return (i + 1) % size; });
}

} // namespace

const std::vector<Shape>& causeShapes() {
    static const std::vector<Shape> shapes{
        {"chains", "modules in chains 50 deep", 2000, moduleChains},
        {"cycle", "modules in one cycle, as in a damaged plan", 2000, moduleCycle},
    };
    return shapes;
}

} // namespace plandiff::bench
