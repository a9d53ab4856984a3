// Narrowing a grant or a range is never a risk, and the reverse edit always is.
#include "core/json/parser.h"
#include "core/risks/risks.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/json_edit.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <random>

namespace grants_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// Each rung lies strictly within the one before it.
using Ladder = std::vector<std::string>;

/// A random network and two within it, in the address space whose first byte is `space`.
Ladder networks(std::mt19937& random, std::size_t space) {
    const auto address = static_cast<std::uint32_t>((space << 24U) | (random() & 0xFFFFFFU));
    const bool isIpv6 = random() % 3 == 0;
    Ladder ladder;
    for (std::size_t bits = 8 + (random() % 8); ladder.size() < 3; bits += 1 + (random() % 8)) {
        const std::uint32_t own = address & ~(0xFFFFFFFFU >> bits);
        const QString text = isIpv6 ? QString::asprintf("%x:%x::/%zu", own >> 16U, own & 0xFFFFU, bits)
                                    : QString::asprintf("%u.%u.%u.%u/%zu", own >> 24U, (own >> 16U) & 255U,
                                                        (own >> 8U) & 255U, own & 255U, bits);
        ladder.push_back(text.toStdString());
    }
    return ladder;
}

Ladder portRanges(std::mt19937& random, const std::string& between) {
    Ladder ladder;
    for (std::size_t first = 1 + (random() % 900), last = 2000 + (random() % 60000); ladder.size() < 3;) {
        ladder.push_back(concat(std::to_string(first), between, std::to_string(last)));
        first += random() % 2 == 0 ? 1 + (random() % 200) : 0;
        last -= 1 + (random() % 200);
    }
    return ladder;
}

/// A kind of resource. Its rules are `rule` with a rung of each ladder for @0, @1 and so on. `space` differs for each
/// rule, so that no rule covers another.
struct Shape {
    std::string type;
    std::function<std::string(const std::string& rules)> values;
    std::string rule;
    std::function<std::vector<Ladder>(std::mt19937&, std::size_t space)> ladders;
    bool denies = false;
    std::string separator = ",";
};

std::function<std::string(const std::string&)> within(const std::string& shape) {
    return [shape](const std::string& rules) { return replaced(shape, "@", rules); };
}

std::function<std::string(const std::string&)> withinText(const std::string& key, const std::string& shape) {
    return [key, shape](const std::string& rules) {
        return concat("{'", key, "':", jsonString(jsonText(replaced(shape, "@", rules))), "}");
    };
}

std::vector<Shape> shapes() {
    const auto statements = [](std::mt19937& random, std::size_t space) {
        const std::string bucket = "'arn:aws:s3:::b" + std::to_string(space);
        const Ladder ranges = networks(random, space);
        const std::string condition = ",'Condition':{'IpAddress':{'aws:SourceIp':'";
        return std::vector<Ladder>{{"'Action':'*'", "'NotAction':'iam:*'", "'NotAction':['iam:*','kms:*']",
                                    "'Action':['s3:*','sqs:*']", "'Action':'s3:*'", "'Action':'s3:Get*'",
                                    "'Action':['s3:GetObject','s3:GetBucketAcl']", "'Action':'s3:GetObject'"},
                                   {bucket + "/*'", bucket + "/logs/*'", bucket + "/logs/a'"},
                                   {"'*'", "{'AWS':['arn:aws:iam::1:root','arn:aws:iam::2:root']}",
                                    "{'AWS':'arn:aws:iam::1:root'}", "{'AWS':'arn:aws:iam::1:role/a'}"},
                                   {"", condition + ranges[0] + "'}}", condition + ranges[1] + "'}}",
                                    condition + ranges[1] + "'},'Bool':{'aws:SecureTransport':'true'}}"}};
    };
    const auto firewall = [](const std::string& any, const std::string& between) {
        return [any, between](std::mt19937& random, std::size_t space) {
            return std::vector<Ladder>{networks(random, space), portRanges(random, between), {any, "tcp"}};
        };
    };
    const std::string nsgRule = "{'direction':'Inbound','access':'Allow','source_address_prefixes':['@0'],'destination_"
                                "port_range':'@1','protocol':'@2'}";
    return {
        {"aws_s3_bucket_policy", withinText("policy", "{'Statement':[@]}"),
         "{'Effect':'Allow',@0,'Resource':@1,'Principal':@2@3}", statements},
        {"aws_s3_bucket_policy", withinText("policy", "{'Statement':[@]}"),
         "{'Effect':'Deny',@0,'Resource':@1,'Principal':@2@3}", statements, true},
        {"aws_security_group", within("{'ingress':[@]}"), "{'cidr_blocks':['@0'],'from_port':@1,'protocol':'@2'}",
         firewall("-1", ",'to_port':")},
        {"azurerm_network_security_group", within("{'security_rule':[@]}"), nsgRule, firewall("*", "-")},
        {"azurerm_network_security_group", within("{'security_rule':[@]}"), replaced(nsgRule, "Allow", "Deny"),
         firewall("*", "-"), true},
        {"kubernetes_network_policy_v1", within("{'spec':[{'ingress':[@]}]}"),
         "{'from':[{'ip_block':[{'cidr':'@0'}]}],'ports':[{'port':@1}]}",
         [](std::mt19937& random, std::size_t space) {
             return std::vector{networks(random, space), portRanges(random, ",'end_port':")};
         }},
        {"kubernetes_cluster_role_v1", within("{'rule':[@]}"),
         "{'api_groups':['@0'],'verbs':[@1],'resources':[@2],'resource_names':[@3]}",
         [](std::mt19937&, std::size_t space) {
             return std::vector<Ladder>{{"g" + std::to_string(space)},
                                        {"'*'", "'get','list'", "'get'"},
                                        {"'*'", "'pods','secrets'", "'pods'"},
                                        {"", "'a','b'", "'b'"}};
         }},
        {"google_project_iam_policy", withinText("policy_data", "{'bindings':[@]}"),
         "{'role':'roles/@0','members':[@1]@2}",
         [](std::mt19937&, std::size_t space) {
             const std::string service = "s" + std::to_string(space);
             return std::vector<Ladder>{{service + ".admin", service + ".objectAdmin", service + ".objectViewer"},
                                        {"'allUsers'", "'allAuthenticatedUsers'", "'user:a','user:b'", "'user:a'"},
                                        {"", ",'condition':{'expression':'x'}"}};
         }},
        {"vault_policy", withinText("policy", "@"), "path '@0' { capabilities = [@1] }",
         [](std::mt19937&, std::size_t space) {
             const std::string mount = "kv" + std::to_string(space);
             return std::vector<Ladder>{
                 {mount + "/*", mount + "/+/app/*", mount + "/data/app/*", mount + "/data/app/db"},
                 {"'read','update','sudo'", "'read','update'", "'read'"}};
         },
         false, "\n"},
    };
}

/// The values of a resource with a few rules, and the same with one rule narrower or gone, in another order.
std::pair<std::string, std::string> wideAndNarrow(const Shape& shape, std::mt19937& random) {
    std::vector<std::string> wide;
    std::vector<std::string> narrow;
    for (std::size_t space = 11 + (random() % 4); space >= 11; --space) {
        const bool isEdited = wide.empty();
        wide.push_back(shape.rule);
        narrow.push_back(shape.rule);
        const std::vector<Ladder> ladders = shape.ladders(random, space);
        for (std::size_t i = 0; i < ladders.size(); ++i) {
            const std::size_t rung = random() % ladders[i].size();
            const std::size_t lower =
                isEdited && random() % 2 == 0 ? rung + (random() % (ladders[i].size() - rung)) : rung;
            wide.back() = replaced(wide.back(), "@" + std::to_string(i), ladders[i][rung]);
            narrow.back() = replaced(narrow.back(), "@" + std::to_string(i), ladders[i][lower]);
        }
        if (isEdited && wide.back() == narrow.back()) {
            narrow.pop_back();
        }
    }
    std::ranges::shuffle(narrow, random);
    return {shape.values(join(wide, shape.separator)), shape.values(join(narrow, shape.separator))};
}

} // namespace

class TestGrants : public QObject {
    Q_OBJECT

private slots:
    void narrowingIsNeverARiskAndWideningAlwaysIs() {
        std::mt19937 random(1);
        for (const Shape& shape : shapes()) {
            for (int round = 0; round < 150; ++round) {
                auto [more, less] = wideAndNarrow(shape, random);
                if (shape.denies) {
                    std::swap(more, less);
                }
                const PlanPtr narrowing = load(planOf({at(shape.type + ".a", updating(more, less))}));
                QVERIFY2(findRisks(narrowing->plan()).empty(), concat("a risk in ", more, "\n", less).c_str());
                const PlanPtr widening = load(planOf({at(shape.type + ".a", updating(less, more))}));
                const std::vector<Risk> risks = findRisks(widening->plan());
                QVERIFY2(!risks.empty(), concat("no risk in ", less, "\n", more).c_str());
                QVERIFY(risks.front().kind == RiskKind::Access && !risks.front().isUndecided);
            }
        }
    }

    void anyValueAnywhereIsReadAndCoversItself() {
        const std::vector<std::string> odd{"null",
                                           "true",
                                           "-1",
                                           "''",
                                           "[]",
                                           "{}",
                                           "[[[]],[null]]",
                                           "{'a':{'':[1]}}",
                                           "'*'",
                                           "'-'",
                                           "'::/129'",
                                           "'1.2.3/'",
                                           "'1:2:3:4:5:6:7:8::'",
                                           "'9-1'",
                                           "'path '",
                                           "'{}'"};
        std::mt19937 random(2);
        for (const Shape& shape : shapes()) {
            for (int round = 0; round < 60; ++round) {
                const std::string values = wideAndNarrow(shape, random).first;
                const auto document = json::parseEmbedded(jsonText(values));
                const std::vector<ValueAt> places = valuesIn(document->root());
                const std::string damaged = withReplaced(
                    document->root(), places[1 + (random() % (places.size() - 1))].path, odd[random() % odd.size()]);
                const auto risksOf = [&](const std::string& before, const std::string& after) {
                    return findRisks(load(planOf({{shape.type + ".a", "'delete','create'", before, after}}))->plan())
                        .size();
                };
                risksOf(values, damaged);
                risksOf(damaged, values);
                QVERIFY2(risksOf(damaged, damaged) == 0, damaged.c_str());
            }
        }
    }
};

const plandiff::testing::Suite<TestGrants> suite("grants");

} // namespace grants_suite

#include "tst_grants.moc"
