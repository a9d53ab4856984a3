// Saved plans that are read directly. Each folder of tests/saved has a pair, beside the `show -json` of each.
#include "core/gate/approval.h"
#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/saved_plans.h"
#include "tests/support/suite.h"

namespace saved_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

PlanPtr direct(const std::string& zip) {
    return loadPlan(sourceFromBytes("tfplan", zip), {.readsDirectly = true});
}

std::string fileOf(const std::string& pair, std::string_view name) {
    return readFile(testFile("saved/" + pair) / name);
}

PerSide<PlanPtr> directPair(const std::string& pair) {
    return {direct(fileOf(pair, "left.tfplan")), direct(fileOf(pair, "right.tfplan"))};
}

PlanPtr converted(const std::string& pair, Side side) {
    const std::string shown = fileOf(pair, concat(nameOf(side), ".json"));
    return loadPlan(sourceFromBytes("tfplan", fileOf(pair, concat(nameOf(side), ".tfplan"))),
                    {.convert = [&](const SavedPlan&, const Job&) { return Bytes(shown); }});
}

std::string small() {
    return fileOf("tf-target", "left.tfplan");
}

/// The small plan with more protobuf fields.
std::string smallWith(const std::string& fields) {
    ArchiveMembers members = membersOf(small());
    members["tfplan"] += fields;
    return zipOf(members);
}

std::string entryWith(std::uint64_t action, const std::string& packed, const std::string& more = "") {
    return fieldOf(3, fieldOf(13, "t.a") + fieldOf(9, fieldOf(1, action) + fieldOf(2, fieldOf(1, packed)) + more));
}

std::string smallBeside(const std::string& name, const std::string& content) {
    ArchiveMembers members = membersOf(small());
    members[name] = content;
    return zipOf(members);
}

} // namespace

class TestSaved : public QObject {
    Q_OBJECT

private slots:
    void aPair_data() {
        QTest::addColumn<std::string>("pair");
        for (const std::filesystem::path& folder : allCases("saved")) {
            QTest::newRow(folder.filename().c_str()) << folder.filename().string();
        }
    }

    void aPair() {
        QFETCH(std::string, pair);
        const auto document = json::parseEmbedded(fileOf(pair, "case.json"));
        const json::Value wanted = document->root();
        const PerSide<PlanPtr> plans = directPair(pair);
        const Report report = explain(plans);
        QVERIFY(differs(report.verdict));
        QCOMPARE(report.verdict == Verdict::ChangesDiffer, wanted["verdict"].text() == "changes-differ");
        QVERIFY(report.resources == explain({converted(pair, Side::Left), converted(pair, Side::Right)}).resources);
        for (const json::Value kind : wanted["saved"]) {
            QVERIFY(std::ranges::count(report.saved.value(), kind.text(),
                                       [](const SavedItem& item) { return nameOf(item.kind); }) > 0);
        }
        for (const json::Value word : wanted["shows"]) {
            VERIFY_HAS(render(report, Format::Text), word.text());
        }
        const std::string shown = everythingShown(report) + everythingShown(describe(plans.right));
        for (const json::Value secret : wanted["hides"]) {
            VERIFY_LACKS(shown, secret.text());
        }
        QCOMPARE(explain({plans.left, directPair(pair).left}).verdict, Verdict::Identical);
    }

    void itAgreesWithShowJsonButIsNeverCalledTheSame_data() { aPair_data(); }

    void itAgreesWithShowJsonButIsNeverCalledTheSame() {
        QFETCH(std::string, pair);
        for (const Side side : bothSides) {
            const Report report = explain({directPair(pair)[side], load(fileOf(pair, concat(nameOf(side), ".json")))});
            VERIFY_HAS(headlineOf(report),
                       "the same changes to resources and outputs, but the rest could not be compared");
            QCOMPARE(report.verdict, Verdict::ContextDiffers);
        }
    }

    void besideConvertedPlansSourcesCountToo() {
        const std::string pair = "tf-provisioner-local";
        const Report report = explain({converted(pair, Side::Left), converted(pair, Side::Right)});
        QCOMPARE(report.verdict, Verdict::ContextDiffers);
        QCOMPARE(report.overview.edits, Overview::Edits::Differ);
        VERIFY_HAS(reviewOf(report), "main.tf:2 local.cmd");
    }

    void encryptedPlansSayWhatWasNotCompared() {
        const PlanPtr plan = loadPlan(readSource(testFile("inputs/tofu-1.11.5-encrypted.tfplan")),
                                      {.convert = [](const SavedPlan&, const Job&) { return Bytes(planOf({})); }});
        VERIFY_HAS(join(noticesOf(explain({plan, plan})), " "), "which cannot be read from an encrypted plan");
    }

    void whatChangedNamesTheSettings() {
        VERIFY_HAS(render(explain(directPair("ot-workspace")), Format::Text), "What changed: the workspace\n");
        VERIFY_HAS(render(explain(directPair("ot-provider-version")), Format::Text),
                   "What changed: the version of provider hashicorp/null\n");
    }

    void aRefreshHasNotDoneWhatADestroyPlanned() {
        for (const Report& report : {explain(directPair("tf-modes")), explain({converted("tf-modes", Side::Left),
                                                                               converted("tf-modes", Side::Right)})}) {
            VERIFY_HAS(headlineOf(report), "10 no longer planned");
            VERIFY_LACKS(reviewOf(report), "terraform_data.u (prior state)");
        }
    }

    void aValueThatMayLackItsMarkIsShownOnlyOnTrust() {
        const PerSide<PlanPtr> plans = directPair("tf-secrets-replace");
        VERIFY_LACKS(everythingShown(explain(plans)), "P384");
        VERIFY_HAS(reviewOf(explain(plans, {.trustsMarks = true})), "\"P256\" → \"P384\"");
    }

    void aVariableThatWasNotSetMayHaveADefault() {
        const std::string variable = fieldOf(2, fieldOf(1, "v") + fieldOf(2, fieldOf(1, "\xa1z")));
        VERIFY_HAS(reviewOf(explain({direct(small()), direct(smallWith(variable))})),
                   "var.v (absent) │ (hidden) # not set for the left plan, so any default applies");
    }

    void whatIsNotUnderstoodIsStillCompared() {
        const std::string value = "\x81\xa1k\x01";
        const std::string marked = fieldOf(4, fieldOf(1, fieldOf(1, "k")));
        for (const auto& [left, right] :
             {std::pair{fieldOf(99, "one"), fieldOf(99, "hunter2")},
              {entryWith(1, value, fieldOf(77, "one")), entryWith(1, value, fieldOf(77, "hunter2"))},
              {entryWith(0, value), entryWith(0, value, marked)}}) {
            const Report report = explain({direct(smallWith(left)), direct(smallWith(right))});
            QVERIFY(differs(report.verdict));
            VERIFY_LACKS(everythingShown(report), "hunter2");
        }
    }

    void anActionIsReadAsShowPrintsIt() {
        const std::string arguments = "\x82\xa1k\xa6secret\xa1n\xd4" + std::string(2, '\0');
        const std::string action = fieldOf(1, "module.m.action.p_run.a[0]") + fieldOf(2, "provider[\"h/x/p\"]") +
                                   fieldOf(4, fieldOf(1, arguments)) + fieldOf(5, fieldOf(1, fieldOf(1, "k"))) +
                                   fieldOf(6, fieldOf(1, "t.a") + fieldOf(2, 2) + fieldOf(4, 1));
        const PlanPtr plan =
            direct(smallWith(fieldOf(30, action) + fieldOf(31, fieldOf(1, fieldOf(1, 5)) + fieldOf(2, action))));
        COMPARE_TEXT(
            json::canonical(plan->plan()["action_invocations"].at(0)),
            jsonText(
                "{'address':'module.m.action.p_run.a[0]','config_sensitive':{'k':true},'config_unknown':{'n':true},"
                "'config_values':{'k':'secret'},'lifecycle_action_trigger':{'action_trigger_block_index':0,"
                "'action_trigger_event':'AfterCreate','actions_list_index':1,'triggering_resource_address':'t.a'},"
                "'name':'a','provider_name':'h/x/p','type':'p_run'}"));
        COMPARE_TEXT(plan->plan()["deferred_action_invocations"].at(0)["reason"].text(), "deferred_prereq");
        VERIFY_LACKS(everythingShown(describe(plan)), "\"secret\"");
    }

    // The key as a state holds it, and as an address does.
    void anInstanceOfTheStateHasTheAddressOfItsChange_data() {
        addTextRows({{"a template's signs", "a${b}%{c}", "a$${b}%%{c}"},
                     {"a no-break space", "é\u00a0$${", "é\\u00a0$$${"},
                     {"a private character", "\\\\U\U000F0000", "\\\\U\\U000f0000"}});
    }

    void anInstanceOfTheStateHasTheAddressOfItsChange() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string address = concat("t.a[\"", expected, "\"]");
        ArchiveMembers members =
            membersOf(smallWith(fieldOf(3, fieldOf(13, address) + fieldOf(9, fieldOf(2, fieldOf(1, "\x80"))))));
        members["tfstate"] =
            jsonText("{'resources':[{'type':'t','name':'a','instances':[{'index_key':'" + input + "'}]}]}");
        const PlanPtr plan = direct(zipOf(members));
        COMPARE_TEXT(plan->plan().priorValues()["root_module"]["resources"].at(0)["address"].text(), address);
    }

    void knownFieldsAreNamed() {
        const std::string importing = fieldOf(5, fieldOf(2, 1) + fieldOf(3, fieldOf(1, "\x81\xa1k\x01")));
        const PlanPtr plan = direct(smallWith(fieldOf(22, fieldOf(1, "call") + fieldOf(2, "result")) +
                                              fieldOf(28, "token") + entryWith(1, "\x80", importing)));
        VERIFY_LACKS(json::canonical(plan->asWritten()), "unfamiliar_fields");
        VERIFY_HAS(json::canonical(plan->asWritten()), jsonText("'importing':{'identity':{'k':1},'unknown':true}"));
        const PlanPtr other = direct(smallWith(fieldOf(22, fieldOf(1, "call") + fieldOf(2, "another"))));
        const std::string text = render(explain({plan, other}), Format::Text);
        VERIFY_HAS(text, "result of 1 call of file()");
        VERIFY_HAS(text, "ephemeral variables that were set");
    }

    void aNumberThatIsPackedAsTextIsToldByTheOtherPlan() {
        const auto shownFor = [](const std::string& left, const std::string& right) {
            return reviewOf(explain({direct(smallWith(entryWith(1, "\x81\xa1n" + left))),
                                     direct(smallWith(entryWith(1, "\x81\xa1n" + right)))}));
        };
        const std::string tenth = "\xa3"
                                  "0.1";
        VERIFY_HAS(shownFor(tenth, "\x02"), "n 0.1 │ 2");
        VERIFY_HAS(shownFor(tenth, "\xa3"
                                   "0.2"),
                   "n \"0.1\" │ \"0.2\"");
        VERIFY_HAS(shownFor("\x92\xc4\x08\"string\"" + tenth, "\x92\xc4\x08\"number\"" + tenth), "n \"0.1\" │ 0.1");
    }

    void badInput_data() {
        std::string corrupt = small();
        corrupt[60] = static_cast<char>(~corrupt[60]);
        addTextRows({
            {"cut short", small().substr(0, 900), "cut short"},
            {"a flipped byte", corrupt, "corrupt"},
            {"a bomb", smallBeside("tfconfig/m-/big.tf", std::string(std::size_t{64} << 20U, ' ')),
             "unpacks to far more"},
            {"a bomb of tokens", smallBeside("tfconfig/m-/big.tf", std::string(std::size_t{16} << 20U, '(')),
             "configuration files that unpack to far more"},
            {"a name that leads outside", smallBeside("../x", "x"), "a name that no tool writes"},
            {"deep msgpack", smallWith(entryWith(1, std::string(100000, '\x91') + '\x01')), "nested too deep"},
            {"an array that claims billions", smallWith(entryWith(1, "\xdd\xff\xff\xff\xf0")), "corrupt"},
            {"an unfamiliar action", smallWith(entryWith(42, "\x80")),
             "unfamiliar action. Convert it with `show -json`"},
            {"an unfamiliar format", smallBeside("tfplan", fieldOf(1, 4) + fieldOf(14, "2.0.0")),
             "its format is unfamiliar"},
            {"Terraform 1.0", smallBeside("tfplan", fieldOf(1, 3) + fieldOf(14, "1.0.11")), "before Terraform 1.1"},
            {"encrypted", readFile(testFile("inputs/tofu-1.11.5-encrypted.tfplan")), "encrypted"},
        });
    }

    void badInput() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        VERIFY_HAS(errorOf([&] { direct(input); }), expected);
    }

    void aReceiptBindsTheWorkspace() {
        for (const GateTerms& terms : {GateTerms{.source = "r"}, GateTerms{.source = "r", .key = "k"}}) {
            const std::string text = approve(*converted("ot-workspace", Side::Left), terms).receipt;
            VERIFY_LACKS(text, "staging");
            const auto refusalsOf = [&](const PlanPtr& plan) {
                return join(verify(*plan, sourceFromBytes("receipt", text), terms), " ");
            };
            COMPARE_TEXT(refusalsOf(converted("ot-workspace", Side::Left)), "");
            COMPARE_TEXT(refusalsOf(load(fileOf("ot-workspace", "right.json"))), "");
            VERIFY_HAS(refusalsOf(converted("ot-workspace", Side::Right)), "workspace \"prod\"");
        }
    }

    void aReceiptBindsTheLineage() {
        const GateTerms terms{.source = "r"};
        const auto withLineage = [](const std::string& lineage) {
            return loadPlan(
                sourceFromBytes("tfplan", smallBeside("tfstate", jsonText("{'lineage':'" + lineage + "'}"))),
                {.convert = [](const SavedPlan&, const Job&) { return Bytes(planOf({})); }});
        };
        const Source receipt = sourceFromBytes("receipt", approve(*withLineage("a"), terms).receipt);
        QVERIFY(verify(*withLineage("a"), receipt, terms).empty());
        VERIFY_HAS(join(verify(*withLineage("b"), receipt, terms), " "), "lineage");
    }

    void withNoToolOnlyDiffAndShowReadDirectly() {
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        qputenv("PATH", "/nonexistent");
        const std::string left = testFile("saved/tf-target/left.tfplan");
        const CliResult result = runCli({"diff", left, testFile("saved/tf-target/right.tfplan")});
        QCOMPARE(result.status, 1);
        VERIFY_HAS(result.err, "so it is read directly");
        QCOMPARE(runCli({"show", left}).status, 0);
        QCOMPARE(runCli({"diff", left, left, "--tool", "tofu"}).status, 2);
        QCOMPARE(runCli({"fingerprint", left}).status, 2);
    }

    void eachSideIsConvertedInItsOwnFolder() {
        const Scratch scratch;
        const std::string tool = scratch.writeProgram("tool", "cat shown.json");
        std::vector<std::string> words{"diff", "--tool", tool};
        for (const std::string side : {"left", "right"}) {
            std::filesystem::create_directory(scratch.path(side));
            scratch.write(side + "/shown.json", planOf({creating("{'in':'" + side + " folder'}")}));
            words.insert(words.end(), {testFile("saved/tf-target/" + side + ".tfplan"), "--chdir", scratch.path(side)});
        }
        VERIFY_HAS(runCli(words).out, "\"left folder\"  │  \"right folder\"");
    }

    void failOnSources() {
        const Scratch scratch;
        std::vector<std::string> words{"diff", scratch.write("left", small()),
                                       scratch.write("right", smallBeside("tfconfig/m-/notes.tf", "# Only a comment.")),
                                       "--direct"};
        QCOMPARE(runCli(words).status, 0);
        words.insert(words.end(), {"--fail-on", "sources"});
        QCOMPARE(runCli(words).status, 1);
    }
};

const plandiff::testing::Suite<TestSaved> suite("saved");

} // namespace saved_suite

#include "tst_saved.moc"
