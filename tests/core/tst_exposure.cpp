// Secrets and only secrets: inputs that reach hidden places, public parts of marked values, rules, and the reasons.
#include "core/gate/approval.h"
#include "core/json/parser.h"
#include "core/rules/rules_file.h"
#include "core/secrets/masker.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace exposure_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

const char* const marksS = "'after_sensitive':{'s':true}";

/// As if `plan` had been converted from a saved plan with that main.tf, if there is one. In it, ' stands for ".
PlanPtr withSource(const std::string& plan, const std::string& source) {
    const SavedFacts facts{.files = {{"", "main.tf", jsonText(source)}}};
    return std::make_shared<NormalizedPlan>(readPlanInput(sourceFromBytes("plan", plan), {}),
                                            source.empty() ? nullptr : std::make_shared<SavedFacts>(facts));
}

/// What `var.v` is used for. Each @ is its value.
struct Use {
    std::string name;
    Entry entry = creating("{}");
    std::string block;  ///< more members of the block of `t.a`
    std::string module; ///< more members of the root module
    std::string source;
    std::string value = "'@'";
};

std::string shownOf(const Use& use, const PerSide<std::string>& values) {
    return everythingShown(explain(each(values, [&](const std::string& value) {
        const std::string root =
            concat("'variables':{'v':{}},'resources':[{'address':'t.a'", use.block.empty() ? "" : ",", use.block, "}]",
                   use.module.empty() ? "" : ",", use.module);
        const std::string plan = planOf({use.entry}, concat("'variables':{'v':{'value':", use.value,
                                                            "}},'configuration':{'root_module':{", root, "}}"));
        return withSource(replaced(plan, "@", value), replaced(use.source, "@", value));
    })));
}

std::string feeding(const std::string& argument, const std::string& reference = "var.v") {
    return concat("'expressions':{'", argument, "':{'references':['", reference, "']}}");
}

std::string provisioning(const std::string& argument) {
    return concat("'provisioners':[{'type':'local-exec',", feeding(argument), "}]");
}

std::string inResource(const std::string& body) {
    return concat("variable 'v' {}\nresource 't' 'a' {\n", body, "\n}\n");
}

std::string shownAlone(const std::vector<Entry>& entries, const std::string& more = "", const std::string& rules = "") {
    std::string plan = planOf(entries, more);
    for (const Entry& entry : entries) {
        const std::string start = concat("{\"address\":\"", entry.address, "\"");
        const std::size_t type = plan.find("\"type\":\"t\"", plan.find(start));
        plan.replace(type + 8, 1, entry.address.substr(0, entry.address.find('.')));
    }
    const RulesPtr loaded = rules.empty() ? nullptr : loadRules(sourceFromBytes("rules", "version: 1\n" + rules));
    return everythingShown(describe(load(plan), {.rules = loaded})) +
           everythingShown(compare(planOf({}), plan, {.rules = loaded}));
}

std::string ruleFor(const std::string& list, const std::string& path, const std::string& address = "t.a") {
    return concat(list, ":\n  - address: ", address, path.empty() ? "" : "\n    path: ", path, "\n    reason: r\n");
}

} // namespace

class TestExposure : public QObject {
    Q_OBJECT

private slots:
    void aVariableThatReachesOnlyHiddenPlacesIsHidden() {
        const Entry unknown = creating("{}", concat(marksS, ",'after_unknown':{'s':true}"));
        const std::string plainModule = "'module_calls':{'m':{" + feeding("in") +
                                        ",'module':{'variables':{'in':{}},'resources':[{'address':'t.b'," +
                                        feeding("password", "var.in") + "}]}}}";
        for (const Use& use : std::vector<Use>{
                 {"marked text", creating("{'s':'login/@'}", marksS), feeding("s")},
                 {"marked text that is unknown", unknown, feeding("s")},
                 {"marked text, through a local", creating("{'s':'login/@'}", marksS), feeding("s", "local.l")},
                 {"a credential in text, through a local", creating("{'v':'run PASSWORD=@'}"), feeding("v", "local.l")},
                 {"a nested block", creating("{}"), "'expressions':{'b':[{'password':{'references':['var.v']}}]}"},
                 {"a member", unknown, feeding("s", "var.v.a"), "", "", "{'a':['@'],'b':1}"},
                 {"an environment", creating("{}"), provisioning("environment")},
                 {"a module's plain variable", creating("{}"), "", plainModule},
                 {"part of a module's sensitive variable", creating("{}"), "",
                  "'module_calls':{'m':{'expressions':{'in':{'references':['var.v','var.u']}},'module':{'variables':{'"
                  "in':{'sensitive':true}}}}}"},
                 {"a connection", creating("{}"), "", "", inResource("connection {\npassword = var.v\n}")},
                 {"a provisioner's connection", creating("{}"), "", "",
                  inResource("provisioner 'file' {\nconnection {\nprivate_key = trimspace(var.v)\n}\n}")},
                 {"a command's password", creating("{}"), provisioning("command"), "",
                  inResource("provisioner 'local-exec' {\ncommand = 'mysql -p${var.v} db'\n}")},
                 {"a local in a connection", creating("{}"), "", "",
                  "locals {\nl = 'x${var.v}'\n}\n" + inResource("connection {\npassword = local.l\n}")},
                 {"sensitive()", creating("{}"), "", "", "variable 'v' {}\nlocals {\nl = sensitive(var.v)\n}\n"},
             }) {
            const std::string shown = shownOf(use, {"heronleft", "heronright"});
            QVERIFY2(contains(shown, "var.v") && !contains(shown, "heron"), use.name.c_str());
        }
    }

    void aSecretKeyOfForEachIsHiddenInAddresses() {
        const auto plan = [](const std::string& key) {
            const auto keyed = [](const std::string& name, const std::string& own) {
                return concat(name, "[\\'", own, "\\']");
            };
            const Entry holder = creating(concat("{'v':'", key, "'}"), "'after_sensitive':{'v':true}");
            return planOf({at(keyed("t.a", key), holder), at(keyed("module.m", key) + ".t.b", creating("{}")),
                           at(keyed("t.c", "ordinary"), creating("{}"))});
        };
        const Report report = compare(plan("Zq81xKp2vT"), plan("Wm40yHs7cB"), {.strictFingerprint = true});
        const std::string shown = everythingShown(report);
        VERIFY_LACKS(shown, "Zq81xKp2vT");
        VERIFY_LACKS(shown, "Wm40yHs7cB");
        VERIFY_HAS(shown, "module.m[\"(sensitive 2)\"].t.b");
        VERIFY_HAS(shown, "t.c[\"ordinary\"]");
        QCOMPARE(report.verdict, Verdict::ChangesDiffer);
        const PlanPtr left = load(plan("Zq81xKp2vT"));
        COMPARE_TEXT(report.plans.left.stableFingerprint, left->fingerprint().text());
        COMPARE_TEXT(report.plans.left.strictFingerprint, left->fingerprint(Scheme::Strict1).text());

        const std::string refusal =
            join(approve(*left, {.source = "r", .allowed = parseAllowedActions({"update"})}).refusals, "");
        VERIFY_HAS(refusal, "t.a[\"(sensitive 1)\"]");
        VERIFY_LACKS(refusal, "Zq81xKp2vT");
    }

    void aVariableThatReachesAnOpenPlaceIsShown() {
        const std::string both = "'expressions':{'s':{'references':['var.v']},'v':{'references':['var.v']}}";
        for (const Use& use : std::vector<Use>{
                 {"no known use"},
                 {"a command", creating("{}"), provisioning("command")},
                 {"a condition", creating("{'s':'a @','v':1}", marksS), both},
                 {"a name, through a local", creating("{'s':'a @','v':'x-@'}", marksS), feeding("s")},
                 {"another member", creating("{'s':'x'}", marksS), feeding("s", "var.v.a"), "", "", "{'a':1,'b':'@'}"},
             }) {
            QVERIFY2(contains(shownOf(use, {"staging", "production"}), "\"production\""), use.name.c_str());
        }
        VERIFY_HAS(shownOf({"a host", creating("{}"), provisioning("environment")}, {"a.example", "b.example"}),
                   "b.example");
        VERIFY_LACKS(
            shownOf({"a digest", creating("{'s':'a @','v':'5e1f'}", marksS), both}, {"Heron7Left", "Heron7Right"}),
            "Heron7");
    }

    void aNumberInTheSourcesIsHiddenIfItIsSecret() {
        const auto shown = [](const std::string& local, const Entry& entry) {
            return shownOf({"", entry, feeding("s", "local.l"), "",
                            "locals {\nl = " + local + "\n}\n" + inResource("s = 'pin=${local.l}'"), "1"},
                           {"4829", "9041"});
        };
        VERIFY_LACKS(shown("sensitive(@)", creating("{}")), "= sensitive(9041");
        VERIFY_LACKS(shown("[@, sensitive(731)]", creating("{}")), "(731");
        VERIFY_LACKS(shown("sensitive(format('%d', @))", creating("{}")), " 9041)");
        VERIFY_LACKS(shown("@", creating("{'s':'pin=@'}", marksS)), "l = 9041");
        VERIFY_HAS(shown("@", creating("{'s':'pin=@'}")), "l = 9041");
    }

    void readDirectlyWhatAnUpdateRemovesMayLackItsMark() {
        const auto shown = [](const std::string& before, const std::string& after) {
            const auto facts = std::make_shared<SavedFacts>(SavedFacts{.isDirect = true});
            const std::string plan = planOf({updating(before, after)});
            return everythingShown(
                describe(std::make_shared<NormalizedPlan>(readPlanInput(sourceFromBytes("plan", plan), {}), facts)));
        };
        VERIFY_LACKS(shown("{'set':[{'value':'heron'}]}", "{'set':null}"), "heron");
        VERIFY_LACKS(shown("{'b':[{'c':[{'value':'heron'}]}]}", "{'b':[{'c':[]}]}"), "heron");
        // The planned value would have the mark of its attribute, even as null.
        VERIFY_HAS(shown("{'note':'plover'}", "{'note':null}"), "plover");
        VERIFY_HAS(shown("{'tags':{'a':'plover'}}", "{'tags':{}}"), "plover");
        VERIFY_HAS(shown("{'b':[{'c':'a'},{'c':'plover'}]}", "{'b':[{'c':'a'}]}"), "plover");
    }

    void publicLeavesOfAMarkedValueShowElsewhere_data() {
        addTextRows({
            {"a namespace", "namespace|shop-staging", "shown"},
            {"a name", "serviceName|orders-api", "shown"},
            {"a database", "database|monitoring", "shown"},
            {"a host", "relay|mail.shop.example", "shown"},
            {"an address", "a|https://10.0.0.17:8443", "shown"},
            {"a range", "a|10.20.0.0/16", "shown"},
            {"a version", "a|v1.28.10", "shown"},
            {"an image", "a|registry.example/shop/api:1.16", "shown"},
            {"a type", "type|PostgreSQL", "shown"},
            {"a port", "db_port|15432", "shown"},
            {"a secret's address", "a|https://shop.vault.azure.net/secrets/db", "shown"},
            {"a number", "pin|15432", "hidden"},
            {"a user", "username|orders-api", "hidden"},
            {"a passphrase", "a|grey.heron.wading", "hidden"},
            {"a password like a host", "password|mail.shop.example", "hidden"},
            {"a random name", "name|5e1f00aa77c34b0c9d", "hidden"},
            {"an address with a path", "a|https://shop.example/hook/heron", "hidden"},
        });
    }

    void publicLeavesOfAMarkedValueShowElsewhere() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string leaf(split(input, '|')[1]);
        const std::string map = concat("{'", split(input, '|')[0], "':'", leaf, "'}");
        for (const std::string& marked : {map, "'" + replaced(map, "'", "\\'") + "'"}) {
            const Entry owner = creating("{'s':" + marked + "}", marksS);
            VERIFY_LACKS(shownAlone({owner}), leaf);
            QCOMPARE(contains(shownAlone({owner, at("t.b", creating(map))}), leaf), expected == "shown");
        }
    }

    void aMarkedScalarStaysSecretWhateverItsForm() {
        VERIFY_LACKS(shownAlone({creating("{'s':'db.shop.example','v':'db.shop.example'}", marksS)}), "db.shop");
    }

    void aLeafThatIsAlsoTheNameOfAResourceIsPublic() {
        const Entry named = at("t.b", creating("{'name':'shop-cluster'}"));
        VERIFY_HAS(shownAlone({creating("{'s':{'context':'shop-cluster'}}", marksS), named}), "shop-cluster");
        VERIFY_LACKS(shownAlone({creating("{'s':'shop-cluster'}", marksS), named}), "shop-cluster");
    }

    void theTablesSayWhatIsPublicInAManifest() {
        const std::string shown = shownAlone(
            {at("kubectl_manifest.a", creating("{'yaml_body':'metadata:\\n  labels:\\n    a: Shop_Team_One\\nspec:\\n  "
                                               "b: Heron_Invented\\n'}",
                                               "'after_sensitive':{'yaml_body':true}")),
             at("t.b", creating("{'v':'Shop_Team_One Heron_Invented'}"))});
        VERIFY_HAS(shown, "Shop_Team_One (sensitive)");
    }

    void aSubscriptionIsPublic() {
        const std::string shown =
            shownAlone({creating("{'v':'/subscriptions/0000-1111/x heron-invented'}")},
                       "'configuration':{'provider_config':{'p':{'expressions':{'subscription_id':{'"
                       "constant_value':'0000-1111'},'other':{'constant_value':'heron-invented'}}}}}");
        VERIFY_HAS(shown, "/subscriptions/0000-1111/x (sensitive)");
    }

    void whatAMarkedArgumentOnlyCopiesIsPublic() {
        const auto shown = [](const std::string& text, const std::string& reference) {
            return shownAlone({creating("{'s':'" + text + "'}", marksS), at("t.b", creating("{'url':'" + text + "'}"))},
                              "'configuration':{'root_module':{'resources':[{'address':'t.a'," +
                                  feeding("s", reference) + "},{'address':'t.b'}]}}");
        };
        VERIFY_HAS(shown("https://queue.example/1/orders", "t.b.url"), "/1/orders");
        VERIFY_LACKS(shown("https://queue.example/1/orders", "t.b.other"), "/1/orders");
        VERIFY_LACKS(shown("https://hook.example/5e1f00aa77c34b0c9d", "t.b.url"), "5e1f00aa");
        VERIFY_LACKS(shown("generated-words", "t.b.url"), "generated-words");
    }

    void whatARotatedSecretReplacesInAnUnmarkedCopyIsHidden() {
        const std::string declared = "'variables':{'v':{'value':'heron-Zx9Lm4'}},'configuration':{'root_module':{"
                                     "'variables':{'v':{'sensitive':true}}}}";
        const std::vector<std::function<std::string(const std::string&)>> encodings{
            [](const std::string& text) { return text; },
            [](const std::string& text) { return base64Of(gzipOf(text)); }};
        for (const auto& encode : encodings) {
            const auto values = [&](const std::string& version, const std::string& token) {
                return concat(
                    "{'data':", jsonString(encode(concat("pull app:", version, "\nenrol ", token, " --pool a\n"))),
                    ",'copy':'", token, "'}");
            };
            const std::string shown = withBase64Decoded(
                shownAlone({updating(values("1.4", "osprey-Kq2Tr8"), values("1.5", "heron-Zx9Lm4"))}, declared));
            VERIFY_LACKS(shown, "Kq2Tr8");
            VERIFY_LACKS(shown, "Zx9Lm4");
            VERIFY_HAS(shown, "pull app:1.4");
            VERIFY_HAS(shown, "enrol (sensitive) --pool a");
        }
    }

    void aPlainDigestOfASecretIsHidden() {
        const std::string shown = shownAlone({creating(
            "{'s':'Winter2027y','id':'da417bf4c0ab8028574099615a2f4d86b041a83a','sum':'Ylg2/6qjPERbYPqx6avfoZ0boW1z"
            "fkIbRvVjIYHyMuo=','other':'b7c003381bf65beacb2e22bbbed5301f48bce903'}",
            marksS)});
        VERIFY_LACKS(shown, "da417bf4");
        VERIFY_LACKS(shown, "Ylg2/6qj");
        VERIFY_HAS(shown, "b7c00338");
    }

    void aPathCanNameTheValueBesideIt() {
        const std::string shown = shownAlone({creating(
            "{'key':[{'name':'','path':'db/password','value':'heron7'},{'path':'db/host','value':'osprey'}]}")});
        VERIFY_LACKS(shown, "heron7");
        VERIFY_HAS(shown, "osprey");
    }

    void aRuleMakesAValueSecret() {
        const std::vector<Entry> entries{
            creating(
                "{'seed':'plover-wharf','n':731,'l':[{'name':'a','n':732},{'name':'b','n':733}],'doc':'{\\'k\\':\\'"
                "heron-wharf\\'}'}"),
            at("t.b", creating("{'v':'plover-wharf, heron-wharf, wren-wharf'}"))};
        const auto shown = [&](const std::string& path, const std::string& address = "t.a") {
            return shownAlone(entries, "'variables':{'v':{'value':'wren-wharf'}}", ruleFor("secret", path, address));
        };
        VERIFY_LACKS(shown("seed"), "plover");
        VERIFY_HAS(shown("seed", "t.c"), "plover");
        VERIFY_LACKS(shown("n"), " 731");
        VERIFY_LACKS(shown("l[name=\"a\"].n"), " 732");
        VERIFY_HAS(shown("l[name=\"a\"].n"), " 733");
        VERIFY_LACKS(shown("doc (JSON) k"), "heron");
        VERIFY_LACKS(shown("", "var.v"), "wren");
    }

    void aRuleLiftsOnlyTheMark() {
        const auto shown = [](const std::string& value, const std::string& rules) {
            return shownAlone(
                {creating("{'s':" + value + ",'o':'wren-wharf'}", "'after_sensitive':{'s':true,'o':true}")}, "", rules);
        };
        VERIFY_HAS(shown("'open wren-wharf PASSWORD=heron'", ruleFor("public", "s")),
                   "open (sensitive) PASSWORD=(sensitive)");
        VERIFY_LACKS(shown("'plover'", ruleFor("public", "s") + ruleFor("secret", "s")), "plover");
        VERIFY_LACKS(shown("'plover'", ruleFor("public", "s", "t.b")), "plover");
        for (const auto& [value, path] :
             {std::pair{"{'a':'plover','Heron':'heron'}", "s.a"}, {"['plover','heron']", "s[0]"}}) {
            VERIFY_HAS(shown(value, ruleFor("public", path)), "plover");
            VERIFY_LACKS(lowerCased(shown(value, ruleFor("public", path))), "heron");
        }
        VERIFY_LACKS(shown("'{\\'a\\':1,\\'b\\':\\'heron\\'}'", ruleFor("public", "s (JSON) a")), "heron");
    }

    void eachHiddenValueSaysWhy() {
        using enum SecretReason;
        const std::string values =
            "{'s':'heron-invented','copy':'x heron-invented','password':'p','line':'run --token t',"
            "'key':'use ghp_Invented0Heron1Key2','seed':'a','open':'b','deep':'" +
            std::string(99, '[') + std::string(99, ']') + "','packed':'" + base64Of("#!/bin/sh\nPASSWORD=x\n") + "'}";
        const PlanPtr plan =
            load(planOf({creating(values, marksS)},
                        "'variables':{'v':{'value':'wren'}}," + configured("{'s':{'references':['var.v']},'w':{'"
                                                                           "constant_value':'c'}}",
                                                                           "'variables':{'v':{}}")));
        const RulesPtr rules = loadRules(sourceFromBytes("rules", "version: 1\n" + ruleFor("secret", "seed")));
        const Masker masker({&plan->plan()}, nullptr, {.rules = rules});
        const auto why = [&](const Masker& own, std::string_view key) {
            return own.whyHidden(plan->plan().changes().begin()->change.after().member(key),
                                 own.secrecy({Scope::Kind::Resource, "t.a"}).member(key));
        };
        for (const auto& [key, reason] : std::map<std::string, SecretReason>{{"s", Mark},
                                                                             {"copy", Copy},
                                                                             {"password", Name},
                                                                             {"line", Name},
                                                                             {"key", Form},
                                                                             {"seed", SecretReason::Rule},
                                                                             {"open", None},
                                                                             {"deep", Unchecked},
                                                                             {"packed", Name}}) {
            QVERIFY2(why(masker, key).reason == reason, key.c_str());
        }
        QCOMPARE(why(masker, "seed").rule, rules->secret.data());
        QCOMPARE(why(Masker({&plan->plan()}, nullptr, {.hideValues = true}), "open").reason, Request);

        const auto texts = json::parseEmbedded(jsonText("['wren','c']"));
        const auto reasonOf = [&](std::size_t text, const Secrecy& secrecy) {
            return masker.whyHidden(PlanValue(texts->root().at(text)), secrecy).reason;
        };
        QCOMPARE(reasonOf(0, masker.secrecy({Scope::Kind::Variable, "v"})), OnlyHiddenUses);
        QCOMPARE(reasonOf(1, masker.secrecy({Scope::Kind::ResourceConfig, "t.a"}).member("w")), Unplanned);
        QCOMPARE(reasonOf(1, masker.secrecy({Scope::Kind::Provider, "p"}).member("host")), ProviderArgument);
    }
};

const plandiff::testing::Suite<TestExposure> suite("exposure");

} // namespace exposure_suite

#include "tst_exposure.moc"
