#include "core/json/canonical.h"
#include "core/secrets/credential_names.h"
#include "core/secrets/needle_index.h"
#include "core/secrets/recent_searches.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <random>
#include <set>

namespace secrets_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// `text` with a secret in the place of `@`.
struct Hiding {
    std::string name;
    Entry entry;
    std::string more;
    std::string schema;
};

std::string inRoot(const std::string& members) {
    return "'configuration':{'root_module':{" + members + "}}";
}

std::vector<Hiding> hidings() {
    const Entry none = creating("{}");
    const std::string state =
        "{'root_module':{'resources':[{'address':'t.a','values':{'v':'@'},'sensitive_values':{'v':true}}]}}";
    const std::string sensitiveInner = "'module':{'variables':{'in':{'sensitive':true}}}";
    return {
        {"a mark", creating("{'v':'@'}", "'after_sensitive':{'v':true}")},
        {"a mark above", creating("{'v':[{'w':['@']}]}", "'after_sensitive':{'v':true}")},
        {"a mark on the root", creating("{'v':'@'}", "'after_sensitive':true")},
        {"a mark on an element", creating("{'v':['plain','@']}", "'after_sensitive':{'v':[false,true]}")},
        {"a mark on before alone", updating("{'v':'old'}", "{'v':'@'}", "'before_sensitive':{'v':true}")},
        {"a key under a mark", creating("{'v':{'@':1}}", "'after_sensitive':{'v':true},'replace_paths':[['v','@']]"),
         "'relevant_attributes':[{'resource':'t.a','attribute':['v','@']}]"},
        {"a mark in the prior state", creating("{'v':'@'}"), "'prior_state':{'values':" + state + "}"},
        {"a mark in the planned values", none, "'planned_values':" + state},
        {"a mark in drift", none,
         "'resource_drift':" + listOf({updating("{'v':1}", "{'v':'@'}", "'after_sensitive':{'v':true}")})},
        {"a mark in a deferred change", none,
         "'deferred_changes':[{'resource_change':{'address':'t.d','change':{'after':{'v':'@'},'after_sensitive':{'v':"
         "true}}}}]"},
        {"a mark in an action", none,
         "'action_invocations':[{'address':'action.a.b','config_values':{'v':'@'},'config_sensitive':{'v':true}}]"},
        {"the schema", creating("{'b':[{'v':'@'}]}"), "",
         "{'block_types':{'b':{'nesting_mode':'set','block':{'attributes':{'v':{'type':'string','sensitive':true}}}}}"
         "}"},
        {"a variable", none,
         "'variables':{'v':{'value':{'a':['@']}}}," + inRoot("'variables':{'v':{'sensitive':true}}")},
        {"a variable's key", none,
         "'variables':{'v':{'value':{'@':1}}}," +
             configured("{'x':{'references':['var.v[\\'@\\']','var.v']}}", "'variables':{'v':{'sensitive':true}}")},
        {"an ephemeral default", none, inRoot("'variables':{'v':{'ephemeral':true,'default':'@'}}")},
        {"an output", none, "'output_changes':{'o':{'actions':['create'],'after':'@','after_sensitive':true}}"},
        {"a module's output", none,
         inRoot("'module_calls':{'m':{'module':{'outputs':{'o':{'sensitive':true,'expression':{'constant_value':'@'}}}}"
                "}}")},
        {"a module argument", none,
         inRoot("'module_calls':{'m':{'expressions':{'in':{'constant_value':'@'}}," + sensitiveInner + "}}")},
        {"a variable that feeds one", none,
         "'variables':{'v':{'value':'@'}}," +
             inRoot("'module_calls':{'m':{'expressions':{'in':{'references':['var.v']}}," + sensitiveInner + "}}")},
        {"a for_each that feeds one", none,
         inRoot("'module_calls':{'m':{'for_each_expression':{'constant_value':{'a':{'k':'@'}}},'expressions':{'in':{'"
                "references':['each.value.k','each.value']}}," +
                sensitiveInner + "}}")},
        {"a credential's name", creating("{'v':{'clientSecret':'@'}}")},
        {"a name and value pair", creating("{'env':[{'name':'DB_PASSWORD','value':'@'}]}")},
        {"a pair in JSON", creating(R"({'v':'[{\'name\':\'API_TOKEN\',\'value\':\'@\'}]'})")},
        {"a variable's name", none, "'variables':{'api_key':{'value':'@'}}"},
        {"an unknown section", none, "'future':[{'password':'@'}]"},
        {"a provider's literal", none,
         "'configuration':{'provider_config':{'p':{'expressions':{'auth':[{'anything':{'constant_value':'@'}}]}}}}"},
        {"a write-only literal", creating("{'w':null}"), configured("{'w':{'constant_value':{'a':'@'}}}")},
        {"a variable for a write-only argument", creating("{'data_wo':null}"),
         "'variables':{'v':{'value':'@'}}," + configured("{'data_wo':{'references':['var.v']}}")},
        {"a dropped key's value", creating("{'o':{'a':null}}"), configured("{'o':{'constant_value':{'b':'@'}}}")},
    };
}

/// An unmarked resource that repeats the secret in every form.
Entry copiesOf(const std::string& secret) {
    const std::string escaped = json::escapeCanonically(secret);
    const std::string twice = json::escapeCanonically(replaced(escaped, "<", "\\u003c"));
    return at("t.copy", creating(concat("{'whole':'", escaped, "','inside':'a ", escaped, " z','script':'one\\nrun ",
                                        escaped, "\\ntwo','json':'{\\'k\\':\\'x", twice, "\\'}','map':{'", escaped,
                                        "':1},'list':[{'name':'", escaped, "','p':1}]}"),
                                 "'importing':{'id':'" + escaped + "'}"));
}

std::string planWith(const Hiding& hiding, const std::string& secret) {
    // In JSON inside a string, a secret is escaped once more.
    const std::string once = json::escapeCanonically(secret);
    const std::string spelt = contains(hiding.entry.after + hiding.more, "\\'@") ? json::escapeCanonically(once) : once;
    const std::string plan = planOf({hiding.entry, copiesOf(secret)}, hiding.more);
    return replaced(replaced(plan, "\\\"@", "\\\"" + spelt), "@", once);
}

std::string changeOf(const std::string& values, const std::string& change = "", const std::string& more = "") {
    return outline(compare(planOf({creating(replaced(values, "@", "1111"), change)}, more),
                           planOf({creating(replaced(values, "@", "2222"), change)}, more)));
}

} // namespace

class TestSecrets : public QObject {
    Q_OBJECT

private slots:
    void plantedSecretsReachNoOutput() {
        std::mt19937 random(4);
        const auto word = [&] {
            std::string text = "Q";
            std::generate_n(std::back_inserter(text), 9, [&] { return "BCDFGHJKLMNPRSTVWXZ23456789"[random() % 27]; });
            return text;
        };
        for (const Hiding& hiding : hidings()) {
            for (const std::string_view awkward : {"", "\"<\\é", "\n"}) {
                const std::array words{word(), word(), word(), word()};
                const std::string left = planWith(hiding, concat(words[0], awkward, words[1]));
                const std::string right = planWith(hiding, concat(words[2], awkward, words[3]));
                const ExplainOptions options{.schema = hiding.schema.empty() ? nullptr : schemaOf(hiding.schema)};
                const std::string shown = everythingShown(compare(left, right, options)) +
                                          everythingShown(compare(planOf({}), right, options)) +
                                          everythingShown(compare(left, left, options)) +
                                          errorOf([&] { load(left.substr(0, random() % left.size())); });
                VERIFY_HAS(shown, "differs");
                for (const std::string& secret : words) {
                    const std::size_t leak = shown.find(secret);
                    QVERIFY2(leak == std::string::npos,
                             concat(hiding.name, ": ", shown.substr(leak == std::string::npos ? 0 : leak - 100, 200))
                                 .c_str());
                }
            }
        }
    }

    void aMarkInOnePlanHidesTheOther() {
        const Report report = compare(planOf({creating("{'pin':12}")}),
                                      planOf({creating("{'pin':34}", "'after_sensitive':{'pin':true}")}));
        VERIFY_HAS(outline(report), "pin: (sensitive) | (sensitive, differs)\n");
    }

    void eachCallOfAModuleHidesItsWriteOnlyLiteral() {
        const Report report = compare(readFile(testFile("field/leak-module-called-twice/left.json")),
                                      readFile(testFile("field/leak-module-called-twice/right.json")));
        VERIFY_HAS(render(report, Format::Text), "(sensitive)");
        VERIFY_LACKS(everythingShown(report), "-invented-");
    }

    void aMarkFollowsAMove() {
        Entry moved = at("t.b", updating("{'pin':12}", "{'pin':34}"));
        moved.entry = "'previous_address':'t.a'";
        VERIFY_LACKS(
            outline(compare(planOf({keeping("{'pin':12}", "'after_sensitive':{'pin':true}")}), planOf({moved}))), "34");
    }

    void aCopiedMapHidesItsPlainKeys() {
        const auto plan = [](const std::string& map) {
            return planOf({creating("{'input':" + map + ",'output':" + map + "}", "'after_sensitive':{'input':true}")});
        };
        VERIFY_LACKS(everythingShown(compare(plan("{'alice':'pw1'}"), plan("{'alice':'pw2'}"))), "alice");
    }

    void anEnvironmentVariableIsHiddenOnlyInItsMarkedMap() {
        const std::string rows = reviewOf(describe(load(planOf(
            {updating("{'open':{'WEB_WORKERS':'2'}}", "{'open':{},'shut':{'WEB_WORKERS':'heron','DB_LOGIN':'egret'}}",
                      "'after_sensitive':{'shut':true}")}))));
        VERIFY_HAS(rows, "open.WEB_WORKERS");
        VERIFY_LACKS(rows, "DB_LOGIN");
    }

    void aSecretThatIsJsonIsNotTakenApart() {
        const auto plan = [](const std::string& value) {
            const std::string secret = R"({\'k\':\')" + value + R"(\'})";
            return planOf(
                {creating("{'s':'" + secret + "','wrapped':'[" + secret + "]'}", "'after_sensitive':{'s':true}")});
        };
        VERIFY_LACKS(everythingShown(compare(plan("first-one"), plan("second-one"))), "-one");
    }

    void aRewrappedSecretIsHidden() {
        VERIFY_LACKS(
            changeOf("{'s':'top @\\nend @','v':'key: |\\n  top\\n  @\\n  end @\\n'}", "'after_sensitive':{'s':true}"),
            "2222");
        VERIFY_HAS(changeOf("{'s':'top one\\nend two','v':'top one @'}", "'after_sensitive':{'s':true}"),
                   "top one 2222");
    }

    void aShortOrRecasedCopyIsHiddenIfItIsNoOrdinaryWord() {
        const auto copied = [](const std::string& secret, const std::string& copy) {
            return changeOf("{'s':'" + secret + "','v':'" + copy + " @'}", "'after_sensitive':{'s':true}");
        };
        VERIFY_HAS(copied("hunter2", "app/hunter2 hunter22"), "app/(sensitive) hunter22 2222");
        VERIFY_HAS(copied("hunter", "app/hunter"), "app/hunter 2222");
        VERIFY_HAS(copied("Grey-Heron7", "a grey-heron7 GREY-HERON7"), "a (sensitive) (sensitive) 2222");
        VERIFY_HAS(copied("Production", "a production"), "a production 2222");
    }

    void aSecretThatIsMostlySpacesIsHidden() {
        const std::string shown = changeOf("{'s':'q r s t u','k':'top one two','v':'say q r s t u @ top  one two.'}",
                                           "'after_sensitive':{'s':true,'k':true}");
        VERIFY_HAS(shown, "say (sensitive) 2222 (sensitive).");
    }

    void needlesAreFoundWhereAPlainSearchFindsThem() {
        std::mt19937 random(18);
        const auto word = [&](std::size_t size) {
            std::string text(size, 'a');
            std::ranges::generate(text, [&] { return "ab\xE9"[random() % (size < 12 ? 2 : 3)]; });
            return text;
        };
        NeedleIndex index;
        NeedleIndex other;
        std::set<std::string> needles;
        std::string text;
        for (int i = 0; i < 300; ++i) {
            const std::string needle = word(NeedleIndex::shortest + (random() % 20));
            (i % 2 == 0 ? index : other).add(needle);
            needles.insert(needle);
            text += word(random() % 9) + needle;
        }
        index.absorb(other);
        std::set<std::pair<std::size_t, std::size_t>> expected;
        for (const std::string& needle : needles) {
            for (std::size_t at = text.find(needle); at != std::string::npos; at = text.find(needle, at + 1)) {
                expected.emplace(at, at + needle.size());
            }
        }
        std::set<std::pair<std::size_t, std::size_t>> found;
        for (const Span& span : index.find(text)) {
            found.emplace(span.begin, span.end);
        }
        QCOMPARE(found, expected);
    }

    void aTextThatWasSearchedBeforeKeepsItsOwnSecrets() {
        RecentSearches recent;
        int searches = 0;
        const auto spansOf = [&](char last) {
            return recent.of(std::string(300, 'x') + last, [&] {
                ++searches;
                return std::vector<Span>(last == 's' ? 1 : 0, {300, 301});
            });
        };
        for (int round = 0; round < 2; ++round) {
            QVERIFY(spansOf('p').empty());
            QCOMPARE(spansOf('s'), (std::vector<Span>{{300, 301}}));
        }
        QCOMPARE(searches, 2);
    }

    // Which plan's search a resource falls to depends on its address.
    void aCredentialIsFoundWhicheverPlanSearchesItsResource() {
        const std::string secret = "{'password':'heron-4711-invented'}";
        for (int i = 0; i < 8; ++i) {
            const auto planWith = [&](const std::string& before, const std::string& after, const std::string& copy) {
                return planOf({at("t.holder" + std::to_string(i), updating(before, after)),
                               at("t.user", creating("{'v':'" + copy + " heron-4711-invented'}"))});
            };
            for (const std::string& left : {planWith(secret, "{}", "a"), planWith("{}", "{}", "a")}) {
                for (const std::string& right : {planWith(secret, "{}", "b"), planWith("{}", secret, "b")}) {
                    VERIFY_HAS(outline(compare(left, right)), "\"b (sensitive)\"");
                    VERIFY_LACKS(everythingShown(compare(right, left)), "heron-4711");
                }
            }
        }
    }

    void aFieldOfASecretJsonObjectIsHidden() {
        VERIFY_HAS(changeOf("{'s':'{\\'k\\':\\'field-@\\'}','v':'field-@'}", "'after_sensitive':{'s':true}"),
                   "v: (sensitive) | (sensitive, differs)");
    }

    void inlineCredentialsAreHidden() {
        VERIFY_LACKS(changeOf("{'v':'run --password @ -H Authorization: Bearer @'}"), "2222");
        VERIFY_HAS(changeOf("{'v':'login --password-stdin @ --token --verbose the password @'}"),
                   "stdin 2222 --token --verbose the password 2222");
        VERIFY_HAS(changeOf("{'v':'pg://app:pw@/db'}"), "pg://app:pw2222/db");
        VERIFY_HAS(outline(compare(planOf({}), planOf({creating("{'v':'pg://app:pw@host/db'}")}))),
                   "pg://app:(sensitive)@host/db");
        VERIFY_HAS(changeOf("{'v':'export DB_PASSWORD=x@; run'}"),
                   "DB_PASSWORD=(sensitive); run\" (differs in a hidden part)");
        VERIFY_HAS(changeOf("{'v':'TOKEN=$(cat @)'}"), "2222");
    }

    void ordinaryValuesStayReadable() {
        VERIFY_HAS(changeOf("{'token_ttl':@}"), "1111 | 2222");
        VERIFY_HAS(changeOf("{'max_tokens':@}"), "1111 | 2222");
        VERIFY_HAS(changeOf("{'s':{'a':'x'},'v':{'a':'y@'}}", "'after_sensitive':{'s':true,'v':{'a':true}}"),
                   "v.a: (sensitive)");
        VERIFY_HAS(changeOf("{'secret':{'secret_name':'n@'}}"), "n2222");
        VERIFY_HAS(changeOf("{'v':'arn:aws:secretsmanager:x:secret:n@'}"), "n2222");
        VERIFY_HAS(changeOf("{'env':[{'name':'A','value':'hidden'},{'name':'B','value':'@'}]}",
                            "'after_sensitive':{'env':[{'value':true},{}]}"),
                   "2222");
        VERIFY_HAS(changeOf("{'s':'prod','v':'prod-@'}", "'after_sensitive':{'s':true}"), "prod-2222");
        VERIFY_HAS(changeOf("{'s':{'size':1},'v':{'size':'@x'}}", "'after_sensitive':{'s':true}"), "v.size");
        VERIFY_HAS(
            changeOf(
                "{'v':'eu-west-1/@'}", "",
                "'configuration':{'provider_config':{'p':{'expressions':{'region':{'constant_value':'eu-west-1'}}}}}"),
            "eu-west-1/2222");
        // A block with no instance plans none of its literals, but they are no secret where they are planned.
        VERIFY_HAS(
            changeOf("{'v':'production-@'}", "",
                     inRoot("'resources':[{'address':'t.off','expressions':{'v':{'constant_value':'production'}}}]")),
            "production-2222");
    }

    void credentialsAreKnownByTheirForm_data() {
        const std::string random = "0inventedA1b2C3d4E5f6G7h8";
        addTextRows({
            {"GitHub", "use ghp_" + random + " here", "use (sensitive) here"},
            {"Stripe",
             "sk_"
             "live_" +
                 random,
             "(sensitive)"},
            {"a name that starts alike", "npm_config_registry_mirror_of_the_team",
             "npm_config_registry_mirror_of_the_team"},
            {"a signed address", "https://h/p?X-Amz-Signature=" + random + "&a=1",
             "https://h/p?X-Amz-Signature=(sensitive)&a=1"},
            {"a webhook", "https://hooks.slack.com/services/T/B/" + random, "https://hooks.slack.com/(sensitive)"},
            {"a token as the user", "https://" + random + "@git.example/r", "https://(sensitive)@git.example/r"},
            {"a key", "-----BEGIN EC PRIVATE KEY-----\\nabc\\n-----END EC PRIVATE KEY-----\\nend",
             R"(KEY-----\n(sensitive)\n-----END EC PRIVATE KEY-----\nend)"},
            {"a certificate", "-----BEGIN CERTIFICATE-----\\nabc\\n", "abc"},
            {"a Secret in a script", "#!/bin/sh\\nkind: Secret\\ndata:\\n  a: b\\ntype: Opaque",
             R"(a: (sensitive)\ntype: Opaque)"},
            {"a header", "Authorization: Basic YWxpY2U6aW52ZW50ZWQ=", "Basic (sensitive)"},
        });
    }

    void credentialsAreKnownByTheirForm() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        VERIFY_HAS(outline(compare(planOf({}), planOf({creating("{'v':'" + input + "'}")}))), expected);
    }

    void aKeyIsSecretIfItsValueLooksRandom() {
        VERIFY_LACKS(changeOf("{'routing_key':'5e1f00aa77c34b0c@'}"), "2222");
        VERIFY_HAS(changeOf("{'routing_key':'orders.created.@'}"), "2222");
        VERIFY_HAS(changeOf("{'public_key':'5e1f00aa77c34b0c@'}"), "2222");
        VERIFY_LACKS(changeOf("{'args':['--password','x@','--port','80']}"), "2222");
    }

    void namesOfSecretsAndSettingsAreShown() {
        VERIFY_HAS(changeOf("{'auth':{'existingSecret':'n@'}}"), "n2222");
        VERIFY_HAS(changeOf("{'secret_key_ref':[{'secret':'n@'}]}"), "n2222");
        VERIFY_HAS(changeOf("{'secret':'arn:aws:secretsmanager:r:1:secret:n@'}"), "n2222");
        VERIFY_HAS(changeOf("{'token':{'ttl':@}}"), "2222");
        VERIFY_LACKS(changeOf("{'secret_key_ref':[{'password':'n@'}]}"), "2222");
    }

    void aPublicWordIsNotBlankedEverywhere() {
        const auto shown = [](const std::string& marked, const std::string& more) {
            return changeOf("{'s':'" + marked + "','v':'x-" + marked +
                                "-@','arn':'arn:aws:s3:::kiln-assets','tags':{'E':'production'}}",
                            "'after_sensitive':{'s':true}", more);
        };
        VERIFY_HAS(
            shown(
                "eu-west-1",
                "'configuration':{'provider_config':{'p':{'expressions':{'region':{'constant_value':'eu-west-1'}}}}}"),
            "x-eu-west-1-2222");
        VERIFY_HAS(shown("kiln-assets", ""), "x-kiln-assets-2222");
        VERIFY_HAS(shown("production", "'variables':{'env':{'value':'production'}}"), "x-production-2222");
        VERIFY_HAS(shown("production", ""), "x-(sensitive)-2222");
        VERIFY_HAS(shown("lowercaseonly", "'variables':{'env':{'value':'lowercaseonly'}}"), "x-(sensitive)-2222");
    }

    void aProvidersPlainUserIsHiddenOnlyWhereItStands() {
        const auto plan = [](const std::string& key, const std::string& text) {
            return planOf({creating("{'image':'" + text + ":16'}")},
                          concat("'configuration':{'provider_config':{'p':{'expressions':{'", key,
                                 "':{'constant_value':'", text, "'}}}}}"));
        };
        const std::string users = reviewOf(compare(plan("username", "postgres"), plan("username", "timescale")));
        VERIFY_HAS(users, jsonText("'postgres:16' │ 'timescale:16'"));
        VERIFY_HAS(users, "username (sensitive)");
        VERIFY_LACKS(everythingShown(describe(load(plan("password", "postgres")))), "postgres");
        VERIFY_LACKS(everythingShown(describe(load(plan("username", "heron-7731")))), "heron");
    }

    void aCredentialInsideTextIsHiddenElsewhere() {
        const auto plan = [](const std::string& word) {
            return planOf({creating("{'url':'pg://u:" + word + "@h','v':'" + word + "'}")});
        };
        VERIFY_LACKS(everythingShown(compare(plan("invented-11"), plan("invented-22"))), "invented");
    }

    void credentialNames() {
        for (const char* name :
             {"password", "DB_PASSWORD", "adminPassword", "secret_access_key", "private_key_pem", "api-key", "APIKEY",
              "password_wo", "auth.token", "password2", "primary_connection_string", "secret_string"}) {
            QVERIFY2(isCredentialName(name), name);
        }
        for (const char* name : {"token_ttl", "key", "key_name", "public_key", "kms_key_id", "secret_arn",
                                 "http_tokens", "creation_token", "password_length", "bypass", "keepers", "data", ""}) {
            QVERIFY2(!isCredentialName(name), name);
        }
    }

    void anOldPlanHidesEverythingAndSaysWhy() {
        const Report report = compare(replaced(planOf({creating("{'v':'first'}")}), "1.9.0", "0.14.11"),
                                      planOf({creating("{'v':'second'}")}));
        VERIFY_HAS(outline(report), "v: (hidden) | (hidden, differs)");
        VERIFY_HAS(noticesOf(report).at(0), "the left plan comes from before Terraform 0.15");
    }

    void noValuesLeavesStructure() {
        const auto plan = [](const std::string& port) {
            return planOf({creating("{'l':[{'name':'visible','port':" + port + "}],'j':'[" + port + "]'}")},
                          "'variables':{'v':{'value':" + port + "}}");
        };
        const std::string shown = everythingShown(compare(plan("7654321"), plan("7654322"), {.hideValues = true}));
        VERIFY_HAS(shown, "l[0].port");
        VERIFY_LACKS(shown, "765432");
        VERIFY_LACKS(shown, "visible");
    }

    void revealingOutlivesTheReport() {
        const Row row = compare(planOf({creating("{'password':'one'}")}), planOf({creating("{'password':'two'}")}))
                            .review
                            .at(1) // after "Why"
                            .children[0]
                            .children[0];
        QVERIFY(row.sensitive);
        COMPARE_TEXT(row.reveal().cells.right.after->text, "\"two\"");
    }

    // The plans share out the search of what both hold.
    void aPasswordOfAnUntouchedResourceIsHiddenWhereItIsCopied() {
        std::vector<Entry> untouched;
        std::string copies;
        for (char letter = 'a'; letter <= 'p'; ++letter) {
            const std::string password = std::string("heron-invented-") + letter;
            untouched.push_back(at(std::string("t.") + letter, keeping("{'password':'" + password + "'}")));
            copies += password + " ";
        }
        std::vector<Entry> edited = untouched;
        edited.push_back(at("t.copy", creating("{'note':'copies of " + copies + "'}")));
        const std::string shown = everythingShown(compare(planOf(untouched), planOf(edited)));
        VERIFY_HAS(shown, "copies of");
        VERIFY_LACKS(shown, "heron-invented");
    }
};

const plandiff::testing::Suite<TestSecrets> suite("secrets");

} // namespace secrets_suite

#include "tst_secrets.moc"
