// Folders of plans. tests/units holds two real Terragrunt runs.
#include "core/json/parser.h"
#include "core/units/compare_folders.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/encodings.h"
#include "tests/support/saved_plans.h"
#include "tests/support/suite.h"

#include <atomic>

namespace units_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

class Folders : public Scratch {
public:
    void add(const std::string& name, std::string_view content) const {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        write(name, content);
    }

    void addPair(const std::string& name, std::string_view left, std::string_view right) const {
        add("left/" + name, left);
        add("right/" + name, right);
    }

    CliResult diff(std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"diff", path("left"), path("right")});
        return runCli(more);
    }

    std::string statuses() const {
        std::string all;
        for (const Unit& unit : compareFolders({path("left"), path("right")}).units) {
            all += concat(unit.name, " ", unit.status(), "\n");
        }
        return all;
    }
};

std::string sized(int size) {
    return planOf({creating("{'size':" + std::to_string(size) + "}")});
}

std::string terragruntRun(Side side) {
    return testFile(concat("units/", nameOf(side)));
}

std::string savedFile(const std::string& name) {
    return readFile(testFile("saved/" + name));
}

std::string tarOf(const std::string& content) {
    std::string header(512, '\0');
    return header.replace(0, 9, "plan.json").replace(257, 5, "ustar") + content;
}

} // namespace

class TestUnits : public QObject {
    Q_OBJECT

private slots:
    void twoTerragruntRuns() {
        const auto diff = [](const std::string& format) {
            return runCli({"diff", terragruntRun(Side::Left), terragruntRun(Side::Right), "--format", format});
        };
        const auto wanted = json::parseEmbedded(readFile(testFile("units/units.json")));
        const auto report = json::parseEmbedded(diff("json").out);
        QCOMPARE(report->root()["units"].size(), wanted->root().size());
        for (const json::Value unit : report->root()["units"]) {
            COMPARE_TEXT(unit["status"].text(), wanted->root()[unit["name"].text()].text());
        }
        for (const char* format : {"text", "markdown", "html"}) {
            const CliResult result = diff(format);
            QCOMPARE(result.status, 1);
            VERIFY_HAS(result.out, "Nothing plans the destruction of its");
            VERIFY_HAS(result.out, "2 units are the same");
            VERIFY_LACKS(result.out, "In several units"); // two new resources share only their region
        }
    }

    void theWorstComesFirst() {
        const Folders folders;
        folders.addPair("a", sized(1), sized(1));
        folders.addPair("b", sized(1), planOf({creating("{'size':1}")}, "'variables':{'v':{'value':1}}"));
        folders.add("right/c", sized(1));
        folders.addPair("d", sized(1), sized(2));
        folders.add("left/e", sized(1));
        folders.addPair("f", planOf({keeping("{}")}), planOf({{"t.a", "'delete'", "{}"}}));
        folders.addPair("g", sized(1), sized(1).substr(0, 60));
        COMPARE_TEXT(folders.statuses(), "g unreadable\nf changes-differ\ne left-only\nd changes-differ\nc right-only\n"
                                         "b context-differs\na identical\n");
        const CliResult result = folders.diff();
        QCOMPARE(result.status, 2);
        VERIFY_HAS(result.out, "size  1  │  2");
    }

    void whatIsNoPlanIsPassedOver() {
        const Folders folders;
        folders.addPair("app/any name", sized(1), sized(1));
        folders.add("left/README.md", "Words.\n");
        folders.add("left/package.json", "{\"name\":\"x\"}");
        folders.add("right/terraform.tfstate", readFile(testFile("inputs/terraform.tfstate")));
        folders.add("right/.terragrunt-cache/plan.json", sized(2));
        std::filesystem::create_directory_symlink(folders.path("left"), folders.path("left/loop"));
        COMPARE_TEXT(folders.statuses(), "app/any name identical\n");
        QCOMPARE(folders.diff().status, 0);
        VERIFY_HAS(folders.diff().out, "Passed over 4 other files: README.md, loop, package.json and 1 more.");
    }

    void whatStandsForAPlanIsUnreadable() {
        const Folders folders;
        folders.addPair("a/tfplan.json", "", "");
        folders.addPair("b/out", sized(1), "Error: no credentials\n");
        COMPARE_TEXT(folders.statuses(), "a/tfplan.json unreadable\nb/out unreadable\n");
    }

    void aSavedPlanBesideItsJsonIsOneUnit() {
        const Folders folders;
        for (const std::string side : {"left", "right"}) {
            folders.add(side + "/a/tfplan", readFile(testFile("saved/tf-secrets-create/" + side + ".tfplan")));
            folders.add(side + "/a/tfplan.json", readFile(testFile("saved/tf-secrets-create/" + side + ".json")));
        }
        COMPARE_TEXT(folders.statuses(), "a/tfplan.json changes-differ\n");
    }

    void aUnitKeepsWhatOnlyItsSavedPlanHolds() {
        const Folders folders;
        for (const std::string side : {"left", "right"}) {
            folders.add(side + "/a/out", savedFile("ot-workspace/" + side + ".tfplan"));
            folders.add(side + "/a/shown.json", savedFile("ot-workspace/" + side + ".json"));
        }
        QCOMPARE(listPlanFolder(folders.path("left"), {}).units.size(), 1U);
        VERIFY_HAS(folders.diff().out, "staging");
        runCli({"approve", folders.path("left"), "--source=r", "-o", folders.path("receipt")});
        VERIFY_HAS(runCli({"verify", folders.path("right"), "--source=r", "--receipt", folders.path("receipt")}).err,
                   "workspace");
    }

    void everySavedPlanIsTheTwinOfItsOwnJsonAlone() {
        const Folders folders;
        std::size_t plans = 0;
        for (const auto& pair : std::filesystem::directory_iterator(testFile("saved"))) {
            for (const std::string side : {"left", "right"}) {
                const std::string name = concat(pair.path().filename().string(), "/", side);
                folders.add(concat("own/", name, ".tfplan"), savedFile(name + ".tfplan"));
                folders.add(concat("own/", name, ".json"), savedFile(name + ".json"));
                ++plans;
            }
        }
        QCOMPARE(listPlanFolder(folders.path("own"), {}).units.size(), plans);

        const std::string json = savedFile("tf-modes/left.json");
        const std::string time(load(json)->plan().timestamp());
        const std::string other = savedFile("tf-modes/right.json");
        for (const std::string& stale :
             {replaced(json, time, "2001-01-01T00:00:00Z"), replaced(other, load(other)->plan().timestamp(), time)}) {
            folders.add("stale/tfplan", savedFile("tf-modes/left.tfplan"));
            folders.add("stale/tfplan.json", stale);
            QCOMPARE(listPlanFolder(folders.path("stale"), {}).units.size(), 2U);
        }
    }

    void dotFoldersAndLinksAreEntered() {
        const Folders folders;
        folders.addPair("prod/.terragrunt-stack/db/tfplan.json", sized(1), sized(2));
        folders.addPair(".terraform/modules/m/plan.json", sized(1), sized(2));
        folders.addPair("dev/p", sized(1), sized(1));
        folders.add("store/p", sized(3));
        std::filesystem::create_directory_symlink("dev", folders.path("left/live"));
        std::filesystem::create_directory_symlink("../store", folders.path("right/live"));
        std::filesystem::create_directory_symlink("../right", folders.path("store/back"));
        std::filesystem::create_directory_symlink("..", folders.path("left/up"));
        COMPARE_TEXT(folders.statuses(),
                     "live/p changes-differ\nprod/.terragrunt-stack/db/tfplan.json changes-differ\n"
                     "live/back/dev/p right-only\n"
                     "live/back/prod/.terragrunt-stack/db/tfplan.json right-only\ndev/p identical\n");
    }

    // The input names the files of one folder. Those with `=` hold a plan, and the others the log of `plan -json`.
    void aFileNamedLikeAPlanMustBeOne_data() {
        addTextRows({
            {"alone", "tfplan.json", "tfplan.json"},
            {"packed", "plan.json.gz", "plan.json.gz"},
            {"two of them", "plan.txt prod.tfplan", "plan.txt prod.tfplan"},
            {"beside a plan", "plan.txt =tfplan.json", ""},
            {"beside its own plan", "prod.tfplan.txt =prod.tfplan.json =dev.tfplan.json", ""},
            {"beside a plan below", "plan.txt =below/tfplan.json", "plan.txt"},
            {"named as another unit", "prod.tfplan.json =dev.tfplan.json", "prod.tfplan.json"},
            {"other names", "plan.md planning.txt tfplan.log", ""},
        });
    }

    void aFileNamedLikeAPlanMustBeOne() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const Folders folders;
        folders.addPair("other/p", sized(1), sized(1));
        for (const std::string_view name : split(input, ' ')) {
            const std::string content = name.starts_with('=') ? sized(1) : jsonText("{'@level':'info','@message':'x'}");
            folders.addPair(concat("u/", name.substr(name.starts_with('=') ? 1 : 0)), content, content);
        }
        std::vector<std::string> unreadable;
        for (const Unit& unit : compareFolders({folders.path("left"), folders.path("right")}).units) {
            if (unit.kind == UnitKind::Unreadable) {
                unreadable.push_back(unit.name.substr(2));
            }
        }
        COMPARE_TEXT(join(unreadable, " "), expected);
        QCOMPARE(runCli({"approve", folders.path("left"), "--source=r", "-o", "-"}).status, expected.empty() ? 0 : 2);
    }

    void aPlanIsFoundInsideAnyWrapping() {
        const Folders folders;
        std::string log;
        for (int i = 0; i < 400; ++i) {
            log += "::debug::a line of the wrapper\n";
        }
        folders.addPair("a.log", log + sized(1), log + sized(2));
        folders.addPair("b.zip", zipOf({{"x", sized(1)}, {"notes", "x"}}), zipOf({{"y", sized(2)}}));
        folders.addPair("c.zip", zipOf({{"x", sized(1)}, {"y", sized(1)}}), zipOf({{"x", sized(1)}, {"y", sized(2)}}));
        folders.addPair("code.zip", zipOf({{"empty.json", ""}}), zipOf({{"package.json", "{}"}}));
        folders.add("right/cut.zip", zipOf({{"x", sized(1)}}).substr(0, 50));
        folders.add("right/cut.gz", gzipOf(sized(1)).substr(0, 50));
        folders.add("right/plans.tar.gz", gzipOf(tarOf(sized(1))));
        folders.add("right/code.tar.gz", gzipOf(tarOf("{}")));
        COMPARE_TEXT(folders.statuses(), "cut.gz unreadable\ncut.zip unreadable\nplans.tar.gz unreadable\n"
                                         "a.log changes-differ\nb.zip changes-differ\nc.zip/y changes-differ\n"
                                         "c.zip/x identical\n");
        VERIFY_HAS(folders.diff().err, "Unpack it with `tar -xf`");
    }

    void aZipIsThePlanOrTheFolderThatItHolds() {
        const Folders folders;
        const std::string one =
            folders.write("one.zip", zipOf({{"a/plan.json", sized(1)}, {"a/plan.txt", "Plan: 1 to add, "}}));
        const std::string two = folders.write(
            "two.zip", zipOf({{"a\\plan.json", sized(1)}, {"b/plan.json", sized(2)}, {"__MACOSX/._tfplan", "x"}}));
        const std::string twice = folders.write("twice.zip", zipOf({{"inner.zip", readFile(one)}}));
        const std::string plain = folders.write("plain", sized(1));
        folders.add("dir/a/plan.json", sized(1));
        QCOMPARE(runCli({"diff", one, plain}).status, 0);
        QCOMPARE(runCli({"diff", twice, "-"}, readFile(one)).status, 0);
        COMPARE_TEXT(runCli({"fingerprint", one}).out, runCli({"fingerprint", plain}).out);
        VERIFY_HAS(runCli({"diff", one, folders.path("dir")}).out, "The one unit is the same");
        VERIFY_HAS(runCli({"diff", one, two}).out, "2 units: 1 only on the right, 1 the same");
        VERIFY_HAS(runCli({"diff", two, plain}).err, "holds 2 plans, not one");
        VERIFY_HAS(runCli({"show", two}).err, "Only diff, approve and verify take several");
        COMPARE_TEXT(runCli({"approve", two, "--source=r", "-o", folders.path("receipt")}).out, "Approved: 2 units.\n");
        QCOMPARE(runCli({"verify", folders.path("dir"), "--source=r", "--receipt", folders.path("receipt")}).status, 1);

        const std::string saved = folders.write("saved.zip", zipOf({{"tfplan", savedFile("tf-modes/left.tfplan")}}));
        QCOMPARE(runCli({"diff", saved, testFile("saved/tf-modes/left.tfplan"), "--direct"}).status, 0);
        VERIFY_HAS(runCli({"show", folders.write("none.zip", zipOf({{"a", "b"}}))}).err, "holds no plan");
        const std::string bomb = zipOf({{"x", std::string(std::size_t{24} << 20U, ' ')}});
        VERIFY_HAS(
            runCli({"show", folders.write("bomb.zip", zipOf({{"a.zip", bomb}, {"b.zip", bomb}, {"c", ""}}))}).err,
            "unpacks to far more");
    }

    void theGateSaysWhatItPassedOver() {
        const Folders folders;
        folders.add("left/a/p", sized(1));
        folders.add("left/b/job.log", "Error: no credentials");
        const std::string receipt = folders.path("left/receipt.json");
        VERIFY_HAS(runCli({"approve", folders.path("left"), "--source=r", "-o", receipt}).err, "no plan: b/job.log.");
        const CliResult verified = runCli({"verify", folders.path("left"), "--source=r", "--receipt", receipt});
        QCOMPARE(verified.status, 0);
        VERIFY_HAS(verified.err, "b/job.log and receipt.json");
    }

    void anOutputReplacesNoPlan() {
        const Folders folders;
        for (const char* name : {"tfplan", "tfplan.json"}) {
            const std::string content = savedFile(contains(name, ".") ? "tf-modes/left.json" : "tf-modes/left.tfplan");
            folders.addPair(name, content, content);
        }
        for (const char* name : {"left/tfplan", "left/tfplan.json"}) {
            const std::string before = readFile(folders.path(name));
            VERIFY_HAS(folders.diff({"-o", folders.path(name)}).err, "is a plan, and was left as it is");
            QCOMPARE(runCli({"approve", folders.path("left"), "--source=r", "-o", folders.path(name)}).status, 2);
            QVERIFY(readFile(folders.path(name)) == before);
        }
        for (int run = 0; run < 2; ++run) {
            QCOMPARE(folders.diff({"--format=json", "-o", folders.path("left/plan.json")}).status, 0);
        }
    }

    void draftedRulesAreAddedToThoseInTheFile() {
        const Folders folders;
        const auto planAt = [](const std::string& time) {
            return planOf({keeping("{'restorable':'" + time + "'}")}, configured("{}"));
        };
        const std::string left = folders.write("left", planAt("2027-01-01T10:00:00Z"));
        const std::string right = folders.write("right", planAt("2027-01-01T10:05:00Z"));
        const std::string own = "# Ours.\nversion: 1\nexpected:\n  - address: t.b\n    path: n\n    reason: counts\n";
        const std::string rules = folders.write("rules", own);
        QCOMPARE(runCli({"suggest-rules", left, right, "-o", rules}).status, 0);
        const std::string added = readFile(rules);
        QVERIFY(added.starts_with(own));
        VERIFY_HAS(added, "restorable");
        QCOMPARE(runCli({"suggest-rules", left, right, "-o", rules}).status, 0);
        COMPARE_TEXT(readFile(rules), added);
        QCOMPARE(runCli({"suggest-rules", left, right, "-o", folders.write("notes", "Mine.")}).status, 2);
        COMPARE_TEXT(readFile(folders.path("notes")), "Mine.");
    }

    void theScriptsOfAllUnitsAreNotedOnce() {
        const Folders folders;
        for (const std::string name : {"a", "b"}) {
            const std::string plan =
                replaced(planOf({creating("{}")}, configured("{},'provisioners':[{}]")), "t.a", "t." + name);
            folders.addPair(name, plan, plan);
        }
        VERIFY_HAS(folders.diff().out, "a provisioner of t.a and t.b runs");
    }

    void readingDirectlyIsNotedOnce() {
        const Folders folders;
        const std::string plan = readFile(testFile("saved/tf-secrets-create/left.tfplan"));
        folders.addPair("a/tfplan", plan, readFile(testFile("saved/tf-secrets-create/right.tfplan")));
        folders.add("right/new/tfplan", plan);
        const std::string text = folders.diff({"--direct"}).out;
        VERIFY_HAS(text, "read directly");
        QCOMPARE(text.find("read directly"), text.rfind("read directly"));
    }

    void aRepeatIsSaidOnce() {
        const Folders folders;
        for (const std::string name : {"a", "b", "c"}) {
            const auto plan = [&](const std::string& build) {
                return planOf({at("t." + name, creating("{'tags':{'Build':'" + build + "'}}"))});
            };
            folders.addPair(name, plan("old"), plan("new"));
        }
        const std::string text = folders.diff().out;
        VERIFY_HAS(text, "in 3 units: a, b and c");
        QCOMPARE(text.find("\"new\""), text.rfind("\"new\""));
    }

    void aSecretOfOneUnitIsHiddenInAll() {
        const Folders folders;
        const std::string marking = planOf({creating("{'pin':'heron-plinth-42'}", "'after_sensitive':{'pin':true}")});
        folders.addPair("z-equal", marking, marking);
        folders.addPair("a", sized(1), planOf({creating("{'url':'db/heron-plinth-42/x'}")}));
        folders.add("right/b", planOf({creating("{'note':'heron-plinth-42'}")}));
        for (const char* format : {"text", "json", "markdown", "html"}) {
            const std::string text = folders.diff({"--all", "--format", format}).out;
            VERIFY_HAS(text, "db/");
            VERIFY_LACKS(text, "heron");
        }
    }

    /// The search for where a variable shows reads such a text before the other units' secrets are known.
    void aSecretOfOneUnitIsHiddenBesideAnothersVariable() {
        const Folders folders;
        const std::string marking = planOf({creating("{'pin':'heron-plinth-42'}", "'after_sensitive':{'pin':true}")});
        folders.addPair("a", marking, marking);
        for (const std::size_t length : {0U, 300U}) {
            const std::string values =
                concat("{'url':'db/Kiln4711/x','note':'Kiln4711 heron-plinth-42 ", std::string(length, '.'), "'}");
            folders.add(
                concat("right/b", std::to_string(length)),
                planOf(
                    {creating(values, "'after_sensitive':{'url':true}")},
                    "'variables':{'v':{'value':'Kiln4711'}},'configuration':{'root_module':{'variables':{'v':{}}}}"));
        }
        const std::string text = folders.diff({"--all"}).out;
        VERIFY_HAS(text, "Kiln4711 (sensitive)");
        VERIFY_LACKS(text, "heron");
    }

    void markdownSharesItsRoom() {
        const Folders folders;
        const auto crowded = [](const std::string& unit, const std::string& side) {
            std::vector<Entry> entries;
            entries.reserve(300);
            for (int i = 0; i < 300; ++i) {
                const std::string name = unit + std::to_string(i);
                entries.push_back(at(concat("t", name, ".r"),
                                     creating(concat("{'", name, "':'", std::to_string(hashText(name + side)),
                                                     std::string(60, '.'), "'}"))));
            }
            return planOf(entries);
        };
        for (const std::string unit : {"a", "b", "c"}) {
            folders.addPair(unit + "/plan.json", crowded(unit, "l"), crowded(unit, "r"));
        }
        folders.addPair("z/plan.json", sized(1111), sized(2222));
        const std::string text = folders.diff({"--format", "markdown"}).out;
        QVERIFY(text.size() <= RenderOptions().sizeLimit);
        QVERIFY(folders.diff({"--format", "markdown", "--all"}).out.size() > RenderOptions().sizeLimit);
        for (const char* part : {"ta0.r", "tb0.r", "tc0.r", "2222"}) {
            VERIFY_HAS(text, part);
        }
    }

    void theOptionsOfDiffApply() {
        const Folders folders;
        folders.addPair("a", sized(1111), sized(2222));
        const std::string rules =
            folders.write("rules", "version: 1\nexpected:\n- {address: t.a, path: size, reason: grows}\n");
        const CliResult excused = folders.diff({"--rules", rules});
        COMPARE_TEXT(excused.err, "");
        QCOMPARE(excused.status, 0);
        VERIFY_LACKS(folders.diff({"--no-values"}).out, "2222");
        folders.addPair("a", sized(1), planOf({creating("{'size':1}")}, "'variables':{'v':{'value':1}}"));
        QCOMPARE(folders.diff().status, 1);
        QCOMPARE(folders.diff({"--fail-on", "changes"}).status, 0);
        QCOMPARE(folders.diff({"-o", folders.path("left/a")}).status, 2);
        COMPARE_TEXT(readFile(folders.path("left/a")), sized(1));
    }

    void mistakesSayWhatToDo() {
        const Folders folders;
        folders.add("left/prod/a.json", sized(1));
        folders.add("right/notes", "");
        VERIFY_HAS(folders.diff().err, "holds no plan");
        folders.add("right/a.json", sized(1));
        VERIFY_HAS(folders.diff().err, "no path in common: the left has prod/a.json, and the right a.json");
        VERIFY_HAS(runCli({"diff", folders.path("left"), folders.path("right/a.json")}).err, "a folder on both sides");
        for (std::size_t i = 0; i < mostUnits; ++i) {
            std::filesystem::create_hard_link(folders.path("right/a.json"), folders.path("right/" + std::to_string(i)));
        }
        VERIFY_HAS(folders.diff().err, "more than 10,000 plans");
    }

    void progressIsToldAndCanBeCancelled() {
        std::atomic<std::size_t> told = 0;
        FolderOptions options{.onUnit = [&](const Unit&, std::size_t, std::size_t) { ++told; }};
        const PerSide<std::filesystem::path> runs{terragruntRun(Side::Left), terragruntRun(Side::Right)};
        QCOMPARE(compareFolders(runs, options).units.size(), 6U);
        QCOMPARE(told.exchange(0), 6U);
        options.explain.job.isCancelled = [&] { return told > 0; };
        QVERIFY_THROWS_EXCEPTION(Cancelled, compareFolders(runs, options));
    }

    void oneReceiptCoversAFolder_data() {
        addTextRows(
            {{"plain", "--scheme=stable1", ""}, {"keyed", "--key-file=-", ""}, {"edits1", "--scheme=edits1", ""}});
    }

    void oneReceiptCoversAFolder() {
        QFETCH(std::string, input);
        const Folders folders;
        folders.addPair("network/plan.json", sized(1), sized(1));
        folders.addPair("storage/plan.json", sized(2), sized(2));
        const std::string receipt = folders.path("receipt");
        COMPARE_TEXT(runCli({"approve", folders.path("left"), "--source", "r", "-o", receipt, input}, "key").out,
                     "Approved: 2 units.\n");
        const bool isKeyed = input.starts_with("--key");
        VERIFY_LACKS(readFile(receipt), "network");
        const auto verify = [&] {
            return runCli({"verify", folders.path("right"), "--source=r", "--receipt", receipt,
                           isKeyed ? input : "--allow=create"},
                          "key");
        };
        COMPARE_TEXT(verify().out, "Verified: 2 units.\n");
        folders.add("right/network/plan.json", sized(3));
        VERIFY_HAS(verify().err, "network/plan.json");
        VERIFY_LACKS(verify().err, "storage");
        std::filesystem::remove(folders.path("right/network/plan.json"));
        QCOMPARE(verify().status, 1);
        folders.add("right/network/plan.json", sized(1));
        folders.add("right/added/plan.json", sized(1));
        QCOMPARE(verify().status, 1);
        VERIFY_HAS(verify().err, "added/plan.json");
    }

    void aStoredReceiptStillVerifies() {
        const auto verify = [](Side side) {
            return runCli({"verify", terragruntRun(side), "--source", "rev", "--key-file", "-", "--receipt",
                           testFile("gate/receipts/v3-folder.json")},
                          "key");
        };
        QCOMPARE(verify(Side::Left).status, 0);
        VERIFY_HAS(verify(Side::Right).err, "prod/network/tfplan.json");
    }
};

const plandiff::testing::Suite<TestUnits> suite("units");

} // namespace units_suite

#include "tst_units.moc"
