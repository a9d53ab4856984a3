#include "core/text/sequence_diff.h"
#include "core/text/text_diff.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <random>

namespace compare_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

Report compareValues(const std::string& left, const std::string& right, const ExplainOptions& options = {}) {
    return compare(planOf({creating("{'v':" + left + "}")}), planOf({creating("{'v':" + right + "}")}), options);
}

/// The rows below the one resource.
std::string rowsOf(const Report& report) {
    const std::string text = outline(report);
    return replaced(text.substr(text.find('\n')), "\n  ", "\n").substr(1);
}

std::string repeated(std::size_t count, const std::function<std::string(const std::string&)>& make,
                     std::string_view separator) {
    std::vector<std::string> parts(count);
    for (std::size_t i = 0; i < count; ++i) {
        parts[i] = make(std::to_string(i));
    }
    return join(parts, separator);
}

std::size_t longestCommon(const std::vector<std::uint64_t>& first, const std::vector<std::uint64_t>& second) {
    std::vector table(first.size() + 1, std::vector<std::size_t>(second.size() + 1));
    for (std::size_t i = 0; i < first.size(); ++i) {
        for (std::size_t j = 0; j < second.size(); ++j) {
            table[i + 1][j + 1] = first[i] == second[j] ? table[i][j] + 1 : std::max(table[i][j + 1], table[i + 1][j]);
        }
    }
    return table.back().back();
}

} // namespace

class TestCompare : public QObject {
    Q_OBJECT

private slots:
    // The input is the left value and the right one, with ` vs ` between them.
    void values_data() {
        addTextRows({
            {"an insertion", "[1,2,3] vs [1,9,2,3]", "v[1]: (absent) | 9\n"},
            {"a removal among duplicates", "['a','b','a'] vs ['b','a']", "v[0]: 'a' | (absent)\n"},
            {"a reordering", "[1,2,3] vs [3,1,2]", "v: [1, 2, 3] | [3, 1, 2] # reordered\n"},
            {"reordered and edited", "[1,2,3] vs [2,1,4]", "v[2]: 3 | 4\nv: [1, 2, 3] | [2, 1, 4] # reordered\n"},
            {"paired by name", "[{'name':'a','p':1},{'name':'b','p':2}] vs [{'name':'a','p':3},{'name':'b','p':2}]",
             "v[name='a'].p: 1 | 3\n"},
            {"assignments, paired by name", "['LEVEL=info','N=4'] vs ['A=1','LEVEL=debug','N=8']",
             "v[0]: (absent) | 'A=1'\nv[1]: 'LEVEL=info' | 'LEVEL=debug'\nv[2]: 'N=4' | 'N=8'\n"},
            {"assignments to other names", "['A=1','x'] vs ['B=1','x']",
             "v[0]: 'A=1' | (absent)\nv[0]: (absent) | 'B=1'\n"},
            {"moved, and edited itself",
             "[{'name':'a','p':1},{'name':'b','p':2}] vs [{'name':'b','p':2},{'name':'a','p':3}]",
             "v[name='a'].p: 1 | 3\nv: [name='a', name='b'] | [name='b', name='a'] # reordered\n"},
            {"moved only as an edit would move it in a set",
             "[{'from':'a','name':'x'},{'from':'b','name':'y'}] vs [{'from':'b','name':'y'},{'from':'c','name':'x'}]",
             "v[name='x'].from: 'a' | 'c'\nv: [name='x', name='y'] | [name='y', name='x'] # reordered, unless this is "
             "a set\n"},
            {"moved where no set would have it",
             "[{'from':'a','name':'x'},{'from':'c','name':'y'}] vs [{'from':'c','name':'y'},{'from':'b','name':'x'}]",
             "v[name='x'].from: 'a' | 'b'\nv: [name='x', name='y'] | [name='y', name='x'] # reordered\n"},
            {"paired by likeness, at depth",
             "[[{'a':1,'b':2,'c':3},{'a':7,'b':8,'c':9}]] vs [[{'a':7,'b':8,'c':0},{'a':1,'b':2,'c':3}]]",
             "v[0][a=7].c: 9 | 0\nv[0]: [a=1, a=7] | [a=7, a=1] # reordered\n"},
            {"never paired by id", "[{'id':1,'a':1},0] vs [{'id':1,'a':2},0]",
             "v[a=1]: {a = 1, id = 1} | (absent)\nv[a=2]: (absent) | {a = 2, id = 1}\n"},
            {"null against empty", "{'a':null,'b':[],'c':''} vs {'a':{},'b':null}",
             "v.a: null | {} # computed\nv.b: [] | null # computed\nv.c: '' | (absent) # computed\n"},
            {"JSON in a string", R"('{\'a\':[1]}' vs '{ \'a\': [1,2] }')", "v (JSON) a[1]: (absent) | 2\n"},
            {"JSON formatting", R"('[1]' vs '[ 1 ]')",
             "v: '[1]' | '[ 1 ]' # only white space differs: the JSON is equal\n"},
            {"JSON against other text", R"('[1]' vs '[1')", "v: '[1]' | '[1'\n"},
        });
    }

    void values() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::size_t middle = input.find(" vs ");
        const Report report = compareValues(input.substr(0, middle), input.substr(middle + 4));
        QCOMPARE(report.verdict, Verdict::ChangesDiffer);
        COMPARE_TEXT(rowsOf(report), jsonText(expected));
    }

    void unknownIsNeitherNullNorAbsent() {
        const Report report =
            compare(planOf({creating("{'a':null,'l':[null]}")}),
                    planOf({creating("{'l':[null]}", "'after_unknown':{'a':true,'b':true,'l':[true]}")}));
        COMPARE_TEXT(
            rowsOf(report),
            "a: null | (known after apply)\nb: (absent) | (known after apply)\nl[0]: null | (known after apply)\n");
    }

    void aSchemaSaysSetOrList() {
        for (const std::string shape : {"set", "list"}) {
            const SchemaPtr schema = schemaOf("{'attributes':{'v':{'type':['" + shape + "','number']}}}");
            VERIFY_HAS(rowsOf(compareValues("[1,2]", "[2,1]", {.schema = schema})), shape + " reordered");
            COMPARE_TEXT(rowsOf(compareValues("[1]", "[1,2]", {.schema = schema})),
                         "v[1]: (absent) | 2 # in a " + shape + "\n");
        }
    }

    void aSchemaSaysWhetherAnEditedElementHasMoved() {
        const std::string left = "[{'from':'a','name':'x'},{'from':'b','name':'y'}]";
        const std::string right = "[{'from':'b','name':'y'},{'from':'c','name':'x'}]";
        const auto rowsIn = [&](const std::string& shape) {
            return rowsOf(compareValues(
                left, right,
                {.schema = schemaOf("{'block_types':{'v':{'nesting_mode':'" + shape + "','block':{}}}}")}));
        };
        VERIFY_HAS(rowsIn("list"), "list reordered");
        VERIFY_LACKS(rowsIn("set"), "reordered");
        VERIFY_HAS(rowsOf(compareValues(left, right)), "# reordered, unless this is a set");
    }

    void aSetOfTheTablesHasNoOrder() {
        const auto rowsFor = [](const std::string& type) {
            return reviewOf(describe(load(planOf(
                {at(type + ".a",
                    updating("{'ingress':[{'cidr':'a','port':1},{'cidr':'c','port':2}]}",
                             "{'ingress':[{'cidr':'b','port':3},{'cidr':'c','port':2},{'cidr':'d','port':1}]}"))}))));
        };
        VERIFY_HAS(rowsFor("acme_firewall"), "reordered, unless this is a set");
        VERIFY_HAS(rowsFor("acme_firewall"), "inserted at index 0, unless this is a set");
        VERIFY_LACKS(rowsFor("aws_security_group"), "reordered");
        VERIFY_LACKS(rowsFor("aws_security_group"), "inserted");
    }

    void aLongListInAnotherOrderIsCutBetweenItsElements() {
        const auto steps = [](std::string_view letters) {
            std::vector<std::string> all;
            std::ranges::transform(letters, std::back_inserter(all),
                                   [](char c) { return concat("'run the step ", std::string(1, c), "'"); });
            return concat("[", join(all, ","), "]");
        };
        COMPARE_TEXT(
            replaced(rowsOf(compareValues(steps("abcdefgh"), steps("hbcdefga"))), "run the step ", ""),
            "v: [\"a\", \"b\", (4 more), \"g\", \"h\"] | [\"h\", \"b\", (4 more), \"g\", \"a\"] # reordered\n");
    }

    void hiddenElementsInAnotherOrderStillDiffer() {
        const Report report = compare(planOf({creating("{'passwords':['heron','egret']}")}),
                                      planOf({creating("{'passwords':['egret','heron']}")}));
        VERIFY_HAS(outline(report), "(differs in a hidden part)");
        VERIFY_LACKS(everythingShown(report), "heron");
    }

    void eachLayerOfAStringHasItsOwnName() {
        // In base64, `size: 1` and `size: 2`, each followed by the line `name: web`.
        VERIFY_HAS(rowsOf(compareValues("'c2l6ZTogMQpuYW1lOiB3ZWIK'", "'c2l6ZTogMgpuYW1lOiB3ZWIK'")),
                   "v (base64) (YAML) size: 1 | 2");
    }

    void anEditOfBothPlansSaysWhichOfThemReplaces() {
        const std::string before = "{'size':1,'zone':'a'}";
        const Report report = compare(planOf({updating(before, "{'size':2,'zone':'a'}")}),
                                      planOf({{"t.a", "'delete','create'", before, "{'size':2,'zone':'b'}"}}));
        VERIFY_HAS(reviewOf(report), "t.a: update │ replace\nsize 1 → 2\n");
    }

    void aNewBlockForcesAReplacementThoughItsNeighboursTurnUnknown() {
        const Report report = describe(load(planOf(
            {{"t.a", "'delete','create'", "{'nic':[{'mac':'m','name':'b'}]}", "{'nic':[{'name':'a'},{'name':'b'}]}",
              "'after_unknown':{'nic':[{},{'mac':true}]},'replace_paths':[['nic']]"}})));
        VERIFY_HAS(reviewOf(report), "# forces replacement; inserted at index 0");
    }

    void theBlanksOfAlikeElementsAreOneLine() {
        const auto blocks = [](const std::string& blanks) {
            return concat("{'v':[{'name':'a',", blanks, "},{'name':'b',", blanks, "},{'name':'c',", blanks, "}]}");
        };
        const std::string rows =
            reviewOf(describe(load(planOf({updating(blocks("'x':null,'y':null"), blocks("'x':'','y':[]"))}))));
        VERIFY_HAS(rows, "6 values between null and empty");
    }

    void anElementThatComesIsNotRepeatedFromItsMirror() {
        const std::string rows = reviewOf(describe(load(planOf(
            {at("kubernetes_manifest.a", updating("{'manifest':{'v':[{'name':'b'}]},'object':{'v':[{'name':'b'}]}}",
                                                  "{'manifest':{'v':[{'name':'a'},{'name':'b'}]},'object':{'v':[{'name'"
                                                  ":'a','pull':'x'},{'name':'b'}]}}"))}))));
        VERIFY_HAS(rows, "manifest.v[name=\"a\"]");
        VERIFY_LACKS(rows, "object.v");
    }

    void thePartsOfARemovedElementStandUnderThePlanThatKeepsIt() {
        const std::string before = "{'v':[{'name':'a'},{'name':'b','size':1}]}";
        const Report report = compare(planOf({keeping(before)}), planOf({updating(before, "{'v':[{'name':'a'}]}")}));
        const Row& element =
            std::ranges::find(report.review, Group::Changes, &Row::group)->children.at(0).children.at(0);
        const Rows parts = element.loadChildren();
        QVERIFY(parts.at(0).cells.left.hasValue() && !parts.at(0).cells.right.hasValue());
    }

    void aPlanThatEditsInPlaceIsNotCalledUnchanged() {
        const auto rules = [](const std::string& first, const std::string& second, const std::string& port) {
            return concat("{'v':[{'name':'", first, " of the two rules','p':", port, "},{'name':'", second,
                          " of the two rules','p':", port, "}]}");
        };
        const std::string before = rules("one", "other", "1");
        const std::string text = render(compare(planOf({updating(before, rules("one", "other", "2"))}),
                                                planOf({updating(before, rules("other", "one", "2"))})),
                                        Format::Text);
        VERIFY_HAS(text, "(keeps the order)");
        VERIFY_LACKS(text, "(unchanged)");
    }

    void aNamedElementSaysWhereInAListItIsInserted() {
        const auto rowsFor = [](const std::string& before, const std::string& after) {
            const auto listOfNames = [](const std::string& names) {
                return concat("{'v':[{'name':'", replaced(names, " ", "'},{'name':'"), "'}]}");
            };
            return reviewOf(describe(load(planOf({updating(listOfNames(before), listOfNames(after))}))));
        };
        VERIFY_HAS(rowsFor("web db", "web deny db"), "inserted at index 1");
        VERIFY_HAS(rowsFor("a b", "z a b"), "inserted at index 0");
        VERIFY_LACKS(rowsFor("web db", "web db deny"), "inserted");
        VERIFY_LACKS(rowsFor("a b", "z a b"), "unless");
        VERIFY_HAS(rowsFor("a c", "a b c"), "inserted at index 1, unless this is a set");
    }

    void aReorderingOfBothPlansShowsWhereTheirListsDiffer() {
        const std::string before = "{'v':['a','b','c']}";
        const Report report = compare(planOf({updating(before, "{'v':['c','a','b']}")}),
                                      planOf({updating(before, "{'v':['c','a','b','z']}")}));
        VERIFY_LACKS(outline(report), "reordered");
        VERIFY_HAS(replaced(reviewOf(report), "\"", "'"),
                   "['a', 'b', 'c'] → ['c', 'a', 'b', 'z'] # reordered by both; this is the right plan's list");
    }

    void aNestedStringCanShowThatAnArrayIsNoSet() {
        const auto filters = [](const std::string& first, const std::string& second) {
            return concat("[{'f':[{'q':'", first, "'}],'name':'", first.substr(0, 1), "'},{'f':[{'q':'", second,
                          "'}],'name':'", second.substr(0, 1), "'}]");
        };
        VERIFY_HAS(rowsOf(compareValues(filters("a1", "b1"), filters("b2", "a1"))), "# reordered");
    }

    void aDeleteOfBothPlansHasNoRowsForValuesThatGo() {
        const auto deleting = [](const std::string& size) {
            return planOf({{"t.a", "'delete'", "{'id':'a','size':" + size + "}"}});
        };
        const std::string all = render(compare(deleting("1"), deleting("2")), Format::Text, {.everyRow = true});
        const std::string both = all.substr(all.find("Both plans"));
        VERIFY_HAS(both, "t.a");
        VERIFY_LACKS(both, "→");
    }

    void aPlanThatOnlyEditsIsNotSaidToMove() {
        const std::string before = "{'v':[{'name':'a','p':1},{'name':'b','p':1}]}";
        const Report report = compare(planOf({updating(before, "{'v':[{'name':'a','p':2},{'name':'b','p':1}]}")}),
                                      planOf({updating(before, "{'v':[{'name':'b','p':1},{'name':'a','p':2}]}")}));
        VERIFY_HAS(outline(report),
                   "v: [name=\"a\", name=\"b\"] | [name=\"a\", name=\"b\"] → [name=\"b\", name=\"a\"] # reordered");
    }

    void onePlanShowsThatItMovesWhatItEdits() {
        const Report report = describe(load(planOf({updating("{'v':[{'name':'a','on':null},{'name':'b','on':null}]}",
                                                             "{'v':[{'name':'b','on':''},{'name':'a','on':''}]}")})));
        VERIFY_HAS(replaced(reviewOf(report), "\"", "'"), "[name='a', name='b'] → [name='b', name='a']");
        COMPARE_TEXT(calloutsOf(report), "");
    }

    void anExpressionThatReadsTheSameIsNotCalledRespelt() {
        const auto planWith = [](const std::string& references) {
            return planOf({keeping("{}")}, configured("{'v':{'references':[" + references + "]}}"));
        };
        VERIFY_HAS(reviewOf(compare(planWith("'var.a'"), planWith("'var.a','var.a'"))),
                   "(uses var.a) (differs in the expression)");
    }

    void aLongValueKeepsItsDifferenceInView() {
        const std::string padding(500, '.');
        const Row row = compareValues("'" + padding + "old é" + padding + "'", "'" + padding + "new é" + padding + "'")
                            .review
                            .at(1) // after "Why"
                            .children[0]
                            .children[0];
        const MarkedText shown = summariesOf(row).right;
        QVERIFY(shown.text.size() < 200);
        COMPARE_TEXT(shown.text.substr(shown.marks[0].begin, shown.marks[0].end - shown.marks[0].begin), "new");
        QCOMPARE(row.cells.right.after->text.size(), 1008U);
    }

    void withAllNoValueAndNoLineIsCut() {
        const std::string same(200, 'x');
        for (const std::string rest : {"", "\\nmore"}) {
            const Report report = compareValues(concat("'", same, " a", rest, "'"), concat("'", same, " b", rest, "'"));
            VERIFY_HAS(render(report, Format::Text), "…");
            VERIFY_LACKS(render(report, Format::Text, {.everyRow = true}), "…");
        }
    }

    void textIsComparedByLine() {
        const std::string text = repeated(100, [](const std::string& i) { return "line " + i; }, "\\n");
        const Row row = compareValues("'" + text + "'", "'" + replaced(text, "line 50", "line fifty") + "'")
                            .review
                            .at(1) // after "Why"
                            .children[0]
                            .children[0];
        QCOMPARE(row.lines.size(), 7U);
        QCOMPARE(row.lines[0].skipped, 48U);
        QCOMPARE(row.lines[3].lines.right->number, 51U);
        QVERIFY(row.lines[3].lines.right->content.marks == (std::vector{Span{5, 10}}));
    }

    void driftInOnePlanComparesItsOwnBeforeAndAfter() {
        const std::string drifted =
            planOf({}, "'resource_drift':" + listOf({updating("{'v':'a\\nold'}", "{'v':'a\\nnew'}")}));
        for (const Report& report : {compare(drifted, planOf({})), compare(planOf({}), drifted)}) {
            VERIFY_HAS(render(report, Format::Text), "from     2 │ old\n        to       2 │ new\n");
        }
    }

    void spansStayOnCharacters() {
        const std::string word(30, 'x');
        QVERIFY(changedSpan(word + "é" + word, word + "è" + word).left == (Span{30, 32}));
    }

    void linesOfBase64AreMarkedWhole() {
        const auto marksOf = [](const std::string& middle) {
            return changedSpans(concat("one/", middle, "/two"), concat("uno/", middle, "/dos")).right;
        };
        QVERIFY(marksOf("TUlJRXZRSUJBREFOQmdrcWhraUc5dzBCQVFFRkFBU0NC") == (std::vector{Span{0, 52}}));
        QVERIFY(marksOf("projects/shop/locations/europe/keyRings/main") == (std::vector{Span{0, 3}, Span{49, 52}}));
    }

    void theSubsequenceIsTheLongest() {
        std::mt19937 random(1);
        for (int round = 0; round < 500; ++round) {
            std::vector<std::uint64_t> first(random() % 14);
            std::vector<std::uint64_t> second(random() % 14);
            std::ranges::generate(first, [&] { return random() % 4; });
            std::ranges::generate(second, [&] { return random() % 4; });
            const std::vector<Match> matches = commonSubsequence(first, second).matches;
            QCOMPARE(matches.size(), longestCommon(first, second));
            for (std::size_t i = 0; i < matches.size(); ++i) {
                QCOMPARE(first.at(matches[i].first), second.at(matches[i].second));
                QVERIFY(i == 0 ||
                        (matches[i - 1].first < matches[i].first && matches[i - 1].second < matches[i].second));
            }
        }
    }

    void pastTheBudgetTheResultSaysItIsCoarse() {
        const auto elements = [](const std::string& tag, const std::string& mark) {
            return "[" +
                   repeated(
                       1100,
                       [&](const std::string& i) { return concat("{'a':'", i, mark, "','b':'", tag, "','c':1}"); },
                       ",") +
                   "]";
        };
        VERIFY_LACKS(rowsOf(compareValues(elements("x", ""), elements("y", ""))), "too many edits to pair");
        VERIFY_HAS(rowsOf(compareValues(elements("x", "x"), elements("y", "y"))), "too many edits to pair");
        const std::string up = repeated(2500, [](const std::string& i) { return i; }, "\\n");
        const std::string down =
            repeated(2500, [](const std::string& i) { return std::to_string(2499 - std::stoi(i)); }, "\\n");
        VERIFY_HAS(rowsOf(compareValues("'" + up + "'", "'" + down + "'")), "too many edits to match");
    }

    void actionsInWords_data() {
        addTextRows({
            {"replace", "'delete','create'||'action_reason':'replace_by_request'",
             "no change │ replace, because -replace asked for it"},
            {"create first", "'create','delete'|'replace_paths':[['a',0]]|",
             "no change │ replace (create first), because a[0] changed"},
            {"many paths of one list",
             "'delete','create'|'replace_paths':[['a',0],['a',1],['a',2],['a',3],['a',4],['a',5],['b']]|",
             "no change │ replace, because a and b changed"},
            {"a module's count shrank", "'delete'||'action_reason':'delete_because_no_module'",
             "no change │ delete, because its module instance is not in the configuration"},
            {"import", "'no-op'|'importing':{}|", "no change │ import"},
            {"forget", "'forget'||", "no change │ forget (leaves the object, drops it from state)"},
            {"unfamiliar", "'melt','freeze'||'action_reason':'heat'",
             R"(no change │ ["melt","freeze"], because of heat)"},
        });
    }

    void actionsInWords() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::vector<std::string_view> parts = split(input, '|');
        const Entry entry{.actions = std::string(parts[0]),
                          .before = "{}",
                          .after = "{}",
                          .change = std::string(parts[1]),
                          .entry = std::string(parts[2])};
        const Report report = compare(planOf({keeping("{}")}), planOf({entry}));
        QCOMPARE(report.verdict, Verdict::ChangesDiffer);
        COMPARE_TEXT(actionsOf(std::ranges::find(report.review, Group::Changes, &Row::group)->children[0]), expected);
    }

    void whatDestroysRanksFirst() {
        const Report report =
            compare(planOf({at("t.a", keeping("{'v':1}")), at("t.z", keeping("{'v':1}"))}),
                    planOf({at("t.a", updating("{'v':1}", "{'v':2}")), {"t.z", "'delete'", "{'v':1}"}}));
        COMPARE_TEXT(outline(report), "t.z # no change │ delete\nt.a # no change │ update\n  v: 1 | 1 → 2\n");
        COMPARE_TEXT(headlineOf(report), "Planned changes differ: 2 resources, 1 newly destroyed.");
    }

    void aMoveIsPairedEvenIfItsOldAddressIsReused() {
        Entry moved = at("t.b", keeping("{'v':1}"));
        moved.entry = "'previous_address':'t.a'";
        const Report report = compare(planOf({keeping("{'v':1}")}), planOf({creating("{'v':2}"), moved}));
        COMPARE_TEXT(outline(report),
                     "t.a # create (only in the right plan)\n  v:  | 2\nt.b # no change │ move from t.a\n");
    }

    void anUnknownFromAReferenceIsNotFolded() {
        const std::string config = configured("{'a':{'references':['t.b.id']}}");
        const Report report =
            compare(planOf({keeping("{'a':1,'id':2}")}, config),
                    planOf({updating("{'a':1,'id':2}", "{}", "'after_unknown':{'a':true,'id':true}")}, config));
        COMPARE_TEXT(rowsOf(report), "a: 1 | 1 → (known after apply)\nid: 2 | 2 → (known after apply) # computed\n");
    }

    void theIdOfWhatIsDestroyedIsNeverFolded() {
        const auto plan = [](const std::string& tag) {
            return planOf({{"t.a", "'delete','create'", "{'id':'" + tag + "','v':0,'etag':'" + tag + "'}",
                            "{'v':'" + tag + "'}", "'after_unknown':{'id':true,'etag':true}"}});
        };
        COMPARE_TEXT(
            rowsOf(compare(plan("a"), plan("b"))),
            jsonText("v: 0 → 'a' | 0 → 'b'\netag: 'a' → (known after apply) | 'b' → (known after apply) # computed\n"
                     "id: 'a' → (known after apply) | 'b' → (known after apply)\n"));
    }

    void aCauseStandsOnEachOfItsRows() {
        const auto plan = [](const std::string& n) {
            return planOf({creating("{'m':{'a':" + n + ",'b':" + n + "}}")},
                          "'variables':{'n':{'value':" + n + "}}," +
                              configured("{'m':{'references':['local.a','var.n']}}"));
        };
        COMPARE_TEXT(rowsOf(compare(plan("1"), plan("2"))), "m.a: 1 | 2 # follows var.n\nm.b: 1 | 2 # follows var.n\n");
    }

    void aVariableIsTracedThroughAModule() {
        const auto plan = [](const std::string& size) {
            return planOf({at("module.m[0].t.a", creating("{'size':" + size + "}"))},
                          "'variables':{'n':{'value':" + size +
                              "}},'configuration':{'root_module':{'module_calls':{'m':{'expressions':{'inner':{'"
                              "references':['var.n']}},"
                              "'module':{'resources':[{'address':'t.a','expressions':{'size':{'references':['var.inner'"
                              "]}}}]}}}}}");
        };
        const Report report = compare(plan("1"), plan("2"));
        COMPARE_TEXT(rowsOf(report), "size: 1 | 2 # follows var.n\n");
        COMPARE_TEXT(outline(report, Group::Context), "var.n: 1 | 2\n");
        VERIFY_HAS(reviewOf(report), "var.n 1 │ 2 # module.m[0].t.a\n");
    }

    void aStateDifferenceThatEchoesNothingHasARow() {
        const auto plan = [](const std::string& value, const std::string& stored) {
            return planOf({updating("{'v':0}", "{'v':" + value + "}")},
                          "'prior_state':{'values':{'root_module':{'resources':[{'address':'t.a','values':{'v':" +
                              stored + "}}]}}}");
        };
        COMPARE_TEXT(outline(compare(plan("1", "0"), plan("2", "7")), Group::Context),
                     "t.a (prior state)\n  v: 0 | 7\n");
    }

    void aNewResourcesProvisionerIsShown() {
        const std::string config = replaced(configured("{}"), "'expressions'",
                                            "'provisioners':[{'type':'local-exec','expressions':{'command':{'constant_"
                                            "value':'rm -rf x'}}}],'expressions'");
        VERIFY_HAS(outline(compare(planOf({}), planOf({creating("{}")}, config)), Group::Context), "rm -rf x");
    }

    void sectionsDecideTheVerdict_data() {
        addTextRows({
            {"an unknown key", "'future':{'a':@}", "context-differs"},
            {"an output with no change", "'output_changes':{'o':{'actions':['no-op'],'before':@,'after':@}}",
             "context-differs"},
            {"an output", "'output_changes':{'o':{'actions':['create'],'after':@}}", "changes-differ"},
            {"an invocation", "'action_invocations':[{'address':'action.a.b','config_values':{'a':@}}]",
             "changes-differ"},
            {"a deferred invocation",
             "'deferred_action_invocations':[{'action_invocation':{'address':'action.a.b','config_values':{'a':@}}}]",
             "changes-differ"},
            {"a deferred change",
             "'deferred_changes':[{'resource_change':{'address':'t.a','change':{'actions':['create'],'after':{'a':@}}}}"
             "]",
             "changes-differ"},
            {"drift",
             "'resource_drift':[{'address':'t.a','change':{'actions':['update'],'before':{},'after':{'a':@}}}]",
             "context-differs"},
        });
    }

    void sectionsDecideTheVerdict() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const Report report = compare(planOf({}, replaced(input, "@", "111")), planOf({}, replaced(input, "@", "222")));
        COMPARE_TEXT(nameOf(report.verdict), expected);
        VERIFY_HAS(outline(report, report.verdict == Verdict::ChangesDiffer ? Group::Changes : Group::Context), "222");
    }

    void cancellingStops() {
        QVERIFY_THROWS_EXCEPTION(Cancelled, compareValues("1", "2", {.job = {.isCancelled = [] { return true; }}}));
    }
};

const plandiff::testing::Suite<TestCompare> suite("compare");

} // namespace compare_suite

#include "tst_compare.moc"
