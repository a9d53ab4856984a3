#include "tests/bench/shapes.h"

#include "tests/bench/plan_text.h"

namespace plandiff::bench {
namespace {

Resource typical(std::size_t number, bool edited) {
    return {"r" + std::to_string(number + 1'000'000), valuesOf(number, false), valuesOf(number, edited)};
}

std::string fewEdits(Side side, std::size_t size) {
    return flatPlan(size, [&](std::size_t i) { return typical(i, side == Side::Right && i < 5); });
}

std::string allEdited(Side side, std::size_t size) {
    return flatPlan(size, [&](std::size_t i) { return typical(i, side == Side::Right); });
}

std::string oneTagEverywhere(Side side, std::size_t size) {
    return flatPlan(size, [&](std::size_t i) {
        const auto values = [&](std::string_view build) {
            return valuesOf(i, false, concat(",'tags_all':{'Build':'", build, "'}"));
        };
        return Resource{typical(i, false).name, values("1000"), values(side == Side::Left ? "1001" : "1002")};
    });
}

std::string oneValue(Side side, const std::function<std::string(bool)>& make) {
    return flatPlan(1, [&](std::size_t) {
        return Resource{"huge", concat("{'v':", make(false), "}"), concat("{'v':", make(side == Side::Right), "}"),
                        "{}"};
    });
}

std::string hugeSet(Side side, std::size_t size) {
    return oneValue(side, [&](bool edited) {
        const auto element = [&](std::size_t i) {
            return concat("{'cidr':'", scrambled(i), "','port':", edited && i % (size / 10) == 0 ? "8443" : "443",
                          ",'protocol':'tcp','zone':'z", std::to_string(i), "'}");
        };
        return concat("[", listOf(size, element), "]");
    });
}

std::string hugeString(Side side, std::size_t size) {
    return oneValue(side, [&](bool edited) {
        return concat(
            "'",
            listOf(
                size,
                [&](std::size_t i) { return concat("echo ", scrambled(i), edited && i == size / 2 ? " edited" : ""); },
                "\\n"),
            "'");
    });
}

std::string manySecrets(Side side, std::size_t size) {
    return flatPlan(size, [&](std::size_t i) {
        const auto values = [&](std::size_t seed) {
            return valuesOf(
                i, false,
                concat(",'pin':'s3cr3t-pin-", scrambled(seed), "','pin_url':'db/s3cr3t-pin-", scrambled(seed), "/x'"));
        };
        return Resource{typical(i, false).name, values(i), values(side == Side::Right ? i + size : i), "{'pin':true}"};
    });
}

std::string manyHints(Side side, std::size_t size) {
    const auto hint = [&](std::size_t i) {
        return concat("{'resource':'example_thing.r", scrambled(side == Side::Left ? i : size - 1 - i),
                      "','attribute':['id']}");
    };
    return flatPlan(
        1, [&](std::size_t i) { return typical(i, side == Side::Right); },
        concat(",'relevant_attributes':[", listOf(size, hint), "]"));
}

std::string manyRenames(Side side, std::size_t size) {
    return flatPlan(side == Side::Left ? size : 2 * size, [&](std::size_t i) {
        Resource old = typical(i % size, false);
        if (side == Side::Left) {
            return old;
        }
        return i < size ? Resource{old.name, old.before, "null"} : Resource{old.name + "_new", "null", old.after};
    });
}

/// Chains of modules, fifty deep.
std::string deepModules(Side side, std::size_t size) {
    constexpr std::size_t depth = 50;
    std::vector<std::string> changes;
    const auto chain = [&](std::size_t first, bool planned) {
        std::string module;
        std::string text;
        for (std::size_t i = first * depth; i < (first + 1) * depth; ++i) {
            module += concat("module.m", module.empty() ? std::to_string(first) : "", ".");
            const Resource resource = typical(i, side == Side::Right && (i + 1) % depth == 0);
            text +=
                concat("{'address':'", module.substr(0, module.size() - 1), "','resources':[",
                       stateOf(resource, module, planned ? resource.after : resource.before), "],'child_modules':[");
            if (planned) {
                changes.push_back(changeOf(resource, module));
            }
        }
        return text + listOf(depth, [](std::size_t) { return "]}"; }, "");
    };
    const auto root = [&](bool planned) {
        return concat("{'child_modules':[", listOf(size / depth, [&](std::size_t i) { return chain(i, planned); }),
                      "]}");
    };
    const std::string planned = root(true);
    return planOf(join(changes, ","), planned, root(false), "");
}

} // namespace

const std::vector<Shape>& plainShapes() {
    static const std::vector<Shape> shapes{
        {"small", "resources, five edited", 5, fewEdits},
        {"resources", "resources, five edited", 2000, fewEdits},
        {"differing", "resources, all edited", 2000, allEdited},
        {"tag", "resources, one tag on all", 2000, oneTagEverywhere},
        {"set", "elements of one set, ten edited", 10000, hugeSet},
        {"string", "lines of one string, one edited", 50000, hugeString},
        {"secrets", "secrets, all changed and copied", 2000, manySecrets},
        {"hints", "hints, reversed", 10000, manyHints},
        {"renames", "resources, all renamed", 2000, manyRenames},
        {"modules", "modules, in chains 50 deep", 2000, deepModules},
    };
    return shapes;
}

} // namespace plandiff::bench
