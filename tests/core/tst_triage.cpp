// What a review folds, what it puts first, and what it never folds.
#include "core/report/render.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/plans.h"

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::vector<Entry> many(std::size_t count, const std::function<Entry(const std::string&)>& make) {
    std::vector<Entry> entries;
    entries.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        entries.push_back(at("t.r" + std::to_string(i), make(std::to_string(i))));
    }
    return entries;
}

std::string withVariable(const std::string& name, const std::string& value) {
    return concat("'variables':{'", name, "':{'value':'", value, "'}}");
}

/// Each resource gets the tag, and the last one a range too.
std::string tagged(std::size_t count, const std::string& build, const std::string& range) {
    const auto values = [](const std::string& tag, const std::string& cidr) {
        return concat("{'cidr':'", cidr, "','tags':{'Build':'", tag, "'},'tags_all':{'Build':'", tag, "'}}");
    };
    std::vector<Entry> entries =
        many(count, [&](const std::string&) { return updating(values("1000", "x"), values(build, "x")); });
    entries.push_back(at("t.zone", updating(values("1000", "10.0.0.0/8"), values(build, range))));
    return planOf(entries, withVariable("build", build));
}

Entry deleting(const std::string& address) {
    return {address, "'delete'", concat("{'id':'", address, "'}")};
}

} // namespace

class TestTriage : public QObject {
    Q_OBJECT

private slots:
    void theOneOffComesBeforeTheRepeatAtEverySize() {
        const Report report = compare(tagged(400, "1001", "10.0.0.0/8"), tagged(400, "1002", "0.0.0.0/0"));
        COMPARE_TEXT(reviewOf(report),
                     jsonText("~ t.zone: update (in both)\n"
                              "cidr '10.0.0.0/8' │ '10.0.0.0/8' → '0.0.0.0/0'\n"
                              "tags.Build '1000' → '1001' │ '1000' → '1002' # on 401 resources; follows var.build\n"
                              "var.build '1001' │ '1002'\n"));
        const auto withMuchContext = [](const std::string& plan, const std::string& word) {
            std::string variables = "'variables':{";
            for (int i = 0; i < 200; ++i) {
                variables += concat("'v", std::to_string(i), "':{'value':'", word, "'},");
            }
            return replaced(plan, jsonText("'variables':{"), jsonText(variables));
        };
        const std::string cut = render(compare(withMuchContext(tagged(400, "1001", "10.0.0.0/8"), "a"),
                                               withMuchContext(tagged(400, "1002", "0.0.0.0/0"), "b")),
                                       Format::Markdown, {.sizeLimit = 2000});
        VERIFY_HAS(cut, "0.0.0.0/0");
        VERIFY_HAS(cut, "on 401 resources");
        VERIFY_HAS(cut, "Left out");
        VERIFY_HAS(render(report, Format::Text, {.everyRow = true}), "t.r399");
        QCOMPARE(report.resources.size(), std::size_t{401});
    }

    void oneSubstitutionIsOneRowAndAnotherEditIsNotInIt() {
        const auto plan = [](const std::string& env, const std::string& last) {
            std::vector<Entry> entries =
                many(5, [&](const std::string& i) { return creating(concat("{'name':'app-", env, "-", i, "'}")); });
            entries.push_back(at("t.z", creating(concat("{'name':'app-", env, last, "'}"))));
            return planOf(entries, withVariable("env", env));
        };
        COMPARE_TEXT(reviewOf(compare(plan("staging", "-private"), plan("prod", "-public"))),
                     jsonText("+ t.z: create (in both)\nname 'app-staging-private' │ 'app-prod-public'\n"
                              "in 5 values 'staging' │ 'prod' # name; follows var.env\nvar.env 'staging' │ 'prod'\n"));
    }

    void differentSecretsAreNeverOneRow() {
        const auto plan = [](const std::string& stem, bool isShared) {
            return planOf(many(3, [&](const std::string& i) {
                return creating(concat("{'password':'", stem, isShared ? "" : i, "'}"));
            }));
        };
        VERIFY_HAS(reviewOf(compare(plan("osprey-a", true), plan("osprey-b", true))), "on 3 resources");
        const Report apart = compare(plan("osprey-a", false), plan("osprey-b", false));
        VERIFY_LACKS(reviewOf(apart), "on 3 resources");
        VERIFY_LACKS(everythingShown(apart), "osprey");
    }

    void equalPlansNameWhatBothDestroy() {
        const std::string plan =
            planOf({deleting("t.a"), deleting("t.b"), deleting("t.c"), deleting("t.d"), at("t.e", keeping("{}"))});
        const Report report = compare(plan, plan);
        COMPARE_TEXT(report.answers.whatBothDo, "4 deletes; both destroy t.a, t.b, t.c and 1 more");
        VERIFY_HAS(render(report, Format::Text), "Same in both (4 deletes, 1 untouched)");
        VERIFY_HAS(reviewOf(report), "- t.d: delete (in both)");
    }

    void driftAcrossProviderVersionsIsNotBlamedOnAnyone() {
        const auto plan = [](const std::string& version, const std::string& read) {
            const std::string values = concat("{'id':'i','user_data':'", read, "'}");
            return planOf({keeping(values)},
                          concat("'resource_drift':", listOf({updating("{'id':'i','user_data':'hash'}", values)}),
                                 ",'configuration':{'provider_config':{'p':{'version_constraint':'", version,
                                 "'}},'root_module':{'resources':[{'address':'t.a','provider_config_key':'p'}]}}"));
        };
        VERIFY_HAS(reviewOf(compare(plan("5.0", "hash"), plan("6.0", "text"))),
                   "changed outside Terraform, or by the upgrade\n");
        VERIFY_HAS(reviewOf(compare(plan("5.0", "hash"), plan("5.0", "text"))), "changed outside Terraform\n");
    }

    void onePlanShowsWhatItDestroysFirstAndHidesSecrets() {
        const Scratch scratch;
        const std::string path =
            scratch.write("plan.json", planOf({at("t.a", creating("{'password':'osprey-7','size':2}")),
                                               at("t.b", keeping("{'v':1}")), deleting("t.z")}));
        const CliResult shown = runCli({"show", path});
        QCOMPARE(shown.status, 0);
        VERIFY_HAS(shown.out, "The plan destroys 1 resource: 1 create, 1 delete.");
        QVERIFY(shown.out.find("- t.z: delete") < shown.out.find("+ t.a: create"));
        for (const char* format : {"text", "json", "markdown", "html"}) {
            const std::string report = runCli({"show", path, "--format", format, "--all"}).out;
            VERIFY_HAS(report, "(sensitive)");
            VERIFY_LACKS(report, "osprey");
        }
    }

    void onePlanHasTheCalloutsThatNeedNoOther() {
        const std::string values = "{'name':'orders','size':20}";
        const Report report = describe(load(planOf({{"t.old", "'delete'", values}, at("t.new", creating(values))})));
        COMPARE_TEXT(calloutsOf(report), "likely-rename possible t.new\n");
        VERIFY_HAS(reviewOf(report), "t.old → t.new: delete and create");
    }
};

QTEST_GUILESS_MAIN(TestTriage)
#include "tst_triage.moc"
