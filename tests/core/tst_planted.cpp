// A seeded property, the law of folds: an edit planted in any written attribute of a noisy pair appears in the
// default text and Markdown reports.
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <random>

namespace planted_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr std::size_t resourceCount = 24;

struct Attribute {
    std::string name;
    std::string usual;  ///< its value; empty if it is usually not written
    std::string edited; ///< what the planted edit writes
    std::vector<std::string> needles;
};

std::vector<Attribute> attributes() {
    return {
        {"size", "'small'", "'planted'", {"size", "planted"}},
        {"retention", "", "0", {"retention"}},
        {"encrypted", "", "false", {"encrypted"}},
        {"engine", "", "'planted'", {"engine", "planted"}},
        {"tags", "{'Team':'a'}", "{'Team':'planted'}", {"planted"}},
        {"zones", "['a','b']", "['a','planted','b']", {"zones", "planted"}},
        {"rule",
         "[{'port':22,'from':['10/8']},{'port':80,'from':['10/8']}]",
         "[{'port':22,'from':['planted']},{'port':80,'from':['10/8']}]",
         {"rule", "planted"}},
        {"policy", R"('{\'Action\':[\'get\']}')", R"('{\'Action\':[\'get\',\'planted\']}')", {"policy", "planted"}},
        {"script", R"('#!/bin/sh\na\nb\n')", R"('#!/bin/sh\r\na\r\nplanted\r\n')", {"script", "planted"}},
        {"digest", "'0123456789abcdef0123456789abcdef'", "'ffff456789abcdef0123456789abcdef'", {"digest", "ffff"}},
        {"source", "@t.usual.id", "@t.planted.id", {"source", "t.planted"}},
    };
}

/// What else sets the two plans apart.
struct Noise {
    bool buildTag = false;
    bool newerProvider = false;
    bool twoStates = false;
    std::vector<PerSide<std::string>> actions;
};

struct Resource {
    Entry entry;
    std::string block;
};

Resource resourceFor(Side side, std::size_t index, const Noise& noise, const Attribute* planted) {
    const std::string address = "t.r" + std::to_string(index);
    const std::string own = noise.twoStates ? concat(nameOf(side), "-env") : "one-env";
    const bool edits = planted != nullptr || noise.buildTag;
    const std::string action =
        edits && noise.actions[index][side] == "'no-op'" ? "'update'" : noise.actions[index][side];
    const bool anew = contains(action, "create");
    const std::string named =
        concat("'name':'", own, "-", address, "'", noise.newerProvider && side == Side::Right ? ",'region':'r'" : "");
    const std::string id = concat("'id':'id-", std::to_string(hashText(own + address)), "',");

    std::vector<std::string> before{id + named, "'tags_all':{}"};
    std::vector<std::string> after{anew ? named : id + named, noise.buildTag
                                                                  ? concat("'tags_all':{'Build':'", nameOf(side), "'}")
                                                                  : "'tags_all':{}"};
    std::vector<std::string> unknown{anew ? "'id':true" : "'id':false"};
    std::vector<std::string> expressions{"'name':{'references':['local.name']}"};
    for (const Attribute& attribute : attributes()) {
        const std::string key = "'" + attribute.name + "':";
        const std::string& value =
            planted != nullptr && planted->name == attribute.name ? attribute.edited : attribute.usual;
        const bool refers = value.starts_with('@');
        before.push_back(key + (attribute.usual.empty() ? "null" : (refers ? "'old'" : attribute.usual)));
        if ((refers && action != "'no-op'") || (value.empty() && anew && attribute.name == "engine")) {
            unknown.push_back(key + "true");
        } else {
            after.push_back(refers || value.empty() ? before.back() : key + value);
        }
        if (!value.empty()) {
            expressions.push_back(refers ? concat(key, "{'references':['", value.substr(1), "']}")
                                         : concat(key, "{'constant_value':", value, "}"));
        }
    }
    return {
        {address, action, action == "'create'" ? "null" : "{" + join(before, ",") + "}", "{" + join(after, ",") + "}",
         "'after_unknown':{" + join(unknown, ",") + "}"},
        concat("{'address':'", address, "','mode':'managed','type':'t','expressions':{", join(expressions, ","), "}}")};
}

std::string noisyPlan(Side side, const Noise& noise, std::size_t target, const Attribute* planted) {
    std::vector<Entry> entries;
    std::vector<std::string> blocks;
    for (std::size_t i = 0; i < resourceCount; ++i) {
        const Resource resource = resourceFor(side, i, noise, i == target ? planted : nullptr);
        entries.push_back(resource.entry);
        blocks.push_back(resource.block);
    }
    return planOf(entries, concat("'configuration':{'provider_config':{'p':{'version_constraint':'",
                                  noise.newerProvider && side == Side::Right ? "6" : "5",
                                  "'}},'root_module':{'resources':[", join(blocks, ","), "]}}"));
}

} // namespace

class TestPlanted : public QObject {
    Q_OBJECT

private slots:
    void aPlantedEditIsInTheDefaultReports() {
        constexpr std::array actions{"'no-op'", "'update'", "'create'", "'delete','create'"};
        std::mt19937 random(3);
        for (int round = 0; round < 12; ++round) {
            for (const Attribute& attribute : attributes()) {
                Noise noise{random() % 2 == 0, random() % 2 == 0, random() % 2 == 0, {}};
                const std::size_t target = random() % resourceCount;
                for (std::size_t i = 0; i < resourceCount; ++i) {
                    const char* usual = actions.at(random() % actions.size());
                    noise.actions.push_back(
                        {usual, i == target || random() % 8 == 0 ? actions.at(random() % actions.size()) : usual});
                }
                const Side side = random() % 2 == 0 ? Side::Left : Side::Right;
                const auto plans = perSide(
                    [&](Side which) { return noisyPlan(which, noise, target, which == side ? &attribute : nullptr); });
                const Report report = compare(plans.left, plans.right);
                for (const Format format : {Format::Text, Format::Markdown}) {
                    const std::string shown = render(report, format);
                    VERIFY_HAS(shown, "t.r" + std::to_string(target));
                    for (const std::string& needle : attribute.needles) {
                        VERIFY_HAS(shown, needle);
                    }
                }
            }
        }
    }
};

const plandiff::testing::Suite<TestPlanted> suite("planted");

} // namespace planted_suite

#include "tst_planted.moc"
