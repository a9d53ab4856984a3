#include "tests/bench/plan_text.h"
#include "tests/bench/shapes.h"

namespace plandiff::bench {
namespace {

std::string numbered(std::string_view word, std::size_t number) {
    return concat(word, std::to_string(number + 1'000'000));
}

/// Lines of 64 base64 digits.
std::string noise(std::string_view seed, std::size_t digits) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t i = 0, hash = hashText(seed); i < digits; ++i) {
        hash = mixHash(hash, i);
        text.append(i > 0 && i % 64 == 0 ? "\\n" : "") += alphabet[hash % 64];
    }
    return text + "\\n";
}

std::string blockOf(std::string_view name, const std::string& expressions) {
    return concat("{'address':'example_thing.", name, "','mode':'managed','type':'example_thing','name':'", name,
                  "','expressions':{", expressions, "}}");
}

std::string configurationOf(const std::string& blocks) {
    return concat(",'configuration':{'root_module':{'resources':[", blocks, "]}}");
}

std::string onePlan(const Resource& resource, const std::string& expressions) {
    return flatPlan(1, [&](std::size_t) { return resource; }, configurationOf(blockOf(resource.name, expressions)));
}

std::string mapOf(std::size_t size, std::string_view key, std::string_view value) {
    return concat(
        "{", listOf(size, [&](std::size_t i) { return concat("'", numbered(key, i), "':'", numbered(value, i), "'"); }),
        "}");
}

std::string bannerSecrets(Side side, std::size_t size) {
    const std::string script = listOf(
        20, [&](std::size_t i) { return concat(std::string(79, '#'), "\\necho ", numbered(nameOf(side), i)); }, "\\n");
    return flatPlan(size, [&](std::size_t i) {
        return Resource{numbered("k", i), "null",
                        concat("{'values':'", std::string(40, '#'), "\\n",
                               noise(numbered(nameOf(side), i), 24 + (i % 300)), "','script':'", script, "'}"),
                        "{'values':true}"};
    });
}

std::string pemKeys(Side side, std::size_t size) {
    return flatPlan(size, [&](std::size_t i) {
        const auto pem = [&](std::string_view kind, std::size_t digits) {
            return concat("'-----BEGIN ", kind, "-----\\n", noise(concat(kind, numbered(nameOf(side), i)), digits),
                          "-----END ", kind, "-----\\n'");
        };
        return Resource{
            numbered("k", i), "null",
            concat("{'key':", pem("RSA PRIVATE KEY", 1588 + (4 * (i % 3))), ",'cert':", pem("CERTIFICATE", 1200), "}"),
            "{'key':true}"};
    });
}

std::string writtenList(Side side, std::size_t size) {
    const std::string items = listOf(size, [](std::size_t i) {
        return concat("{'name':'", numbered("r", i), "','value':'", numbered("v", i), "'}");
    });
    return onePlan({"r", "null", concat("{'env':[", items, "],'v':'", nameOf(side), "'}"), "{}"},
                   concat("'env':{'constant_value':[", items, "]}"));
}

std::string nestedBlocks(Side side, std::size_t size) {
    const auto rules = [&](std::string_view value, std::string_view open, std::string_view close) {
        return concat("'rules':[",
                      listOf(size,
                             [&](std::size_t i) {
                                 return concat("{'name':", open, "'", numbered("r", i), "'", close,
                                               ",'action':[{'v':", open, "'", value, "'", close, "}]}");
                             }),
                      "]");
    };
    return onePlan({"r", concat("{", rules("old", "", ""), "}"), concat("{", rules(nameOf(side), "", ""), "}"), "{}"},
                   rules(nameOf(side), "{'constant_value':", "}"));
}

std::string replacePaths(Side side, std::size_t size) {
    const std::string paths = listOf(size, [](std::size_t i) { return concat("['data','", numbered("key", i), "']"); });
    return onePlan({"m", concat("{'data':", mapOf(size, "key", "old"), "}"),
                    concat("{'data':", mapOf(size, "key", nameOf(side)), "}"), "{}",
                    concat(",'replace_paths':[", paths, "]")},
                   "");
}

std::string droppedKeys(Side side, std::size_t size) {
    return onePlan({"m", "null", concat("{'data':", mapOf(size, "KEY", "v"), ",'v':'", nameOf(side), "'}"), "{}"},
                   concat("'data':{'constant_value':", mapOf(size, "key", "v"), "}"));
}

std::string forEachVariable(Side side, std::size_t size) {
    const auto tags = [&](std::size_t i) { return concat("{'team':'", numbered(nameOf(side), i), "'}"); };
    const std::string users = listOf(size, [&](std::size_t i) { return concat("'", numbered("u", i), "':", tags(i)); });
    return flatPlan(
        size,
        [&](std::size_t i) {
            return Resource{concat("r[\\'", numbered("u", i), "\\']"), "null", concat("{'tags':", tags(i), "}"), "{}"};
        },
        concat(configurationOf(blockOf("r", "'tags':{'references':['var.users']}")), ",'variables':{'users':{'value':{",
               users, "}}}"));
}

std::string alikeSets(Side side, std::size_t size) {
    const auto rules = [](std::string_view note) {
        return concat("{'ingress':[",
                      listOf(900,
                             [&](std::size_t i) {
                                 return concat("{'cidr':'", scrambled(i),
                                               "','protocol':'tcp','from_port':443,'to_port':443,'note':'", note, "'}");
                             }),
                      "]}");
    };
    return flatPlan(size,
                    [&](std::size_t i) { return Resource{numbered("s", i), rules("old"), rules(nameOf(side)), "{}"}; });
}

std::string firewallRules(Side side, std::size_t count, std::size_t depth) {
    const auto rule = [&](Side leaf) {
        std::string statement = concat("{'byte_match':[{'search':'", nameOf(leaf), "'}]}");
        for (std::size_t i = 0; i < depth; ++i) {
            statement = concat("{'and_statement':[{'statement':[", statement, ",{'geo':[{'codes':['", numbered("C", i),
                               "']}]}]}]}");
        }
        return concat("[{'name':'r','statement':[", statement, "]}]");
    };
    const std::string blocks = listOf(count, [&](std::size_t i) {
        return blockOf(numbered("w", i), concat("'rule':{'constant_value':", rule(Side::Right), "}"));
    });
    return flatPlan(
        count,
        [&](std::size_t i) {
            return Resource{numbered("w", i), concat("{'rule':", rule(opposite(side)), "}"),
                            concat("{'rule':", rule(side), "}"), "{}"};
        },
        configurationOf(blocks));
}

} // namespace

const std::vector<Shape>& awkwardShapes() {
    static const std::vector<Shape> shapes{
        {"banners", "secrets under a ruled line", 500, bannerSecrets},
        {"pem", "PEM keys beside certificates", 400, pemKeys},
        {"written", "objects of one constant list", 10000, writtenList},
        {"blocks", "nested blocks, all edited", 2000, nestedBlocks},
        {"paths", "replace paths", 5000, replacePaths},
        {"dropped", "keys that a provider rewrites", 5000, droppedKeys},
        {"each", "instances fed by one variable", 3000, forEachVariable},
        {"alike", "sets of 900 alike rules", 5, alikeSets},
        {"waf", "flipping rules, 30 deep", 20,
         [](Side side, std::size_t size) { return firewallRules(side, size, 30); }},
        {"depth", "levels of a flipping rule", 10,
         [](Side side, std::size_t size) { return firewallRules(side, 1, size); }},
    };
    return shapes;
}

} // namespace plandiff::bench
