// What a plan puts at stake, one example a row. tst_grants.cpp has the laws of narrowing and widening.
#include "core/risks/risks.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/plans.h"
#include "tests/support/risk_text.h"
#include "tests/support/suite.h"

namespace risks_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

Entry changeOf(const std::string& type, const std::string& before, const std::string& after,
               const std::string& unknown = "") {
    const std::string actions = before == "null" ? "'create'" : after == "null" ? "'delete'" : "'update'";
    return {concat(type, contains(type, ".") ? "" : ".a"), actions, before, after,
            unknown.empty() ? "" : "'after_unknown':" + unknown};
}

std::string edit(const std::string& type, const std::string& before, const std::string& after,
                 const std::string& unknown = "") {
    return planOf({changeOf(type, before, after, unknown)});
}

/// `shape` with each of the two in the place of its @.
std::string editIn(const std::string& type, const std::string& shape, const std::string& before,
                   const std::string& after) {
    return edit(type, replaced(shape, "@", before), replaced(shape, "@", after));
}

std::string textValue(const std::string& key, const std::string& text) {
    return concat("{'", key, "':", jsonString(jsonText(text)), "}");
}

std::string policyEdit(const std::string& before, const std::string& after) {
    const auto values = [](const std::string& statements) {
        return textValue("policy", concat("{'Statement':[", statements, "]}"));
    };
    return edit("aws_iam_policy", values(before), values(after));
}

std::string vaultEdit(const std::string& before, const std::string& after) {
    return edit("vault_policy", textValue("policy", before), textValue("policy", after));
}

std::string linesOf(const std::vector<Risk>& risks) {
    std::vector<std::string> lines;
    std::ranges::transform(risks, std::back_inserter(lines),
                           [](const Risk& risk) { return concat(risk.isNew ? "" : "old ", textOf(risk)); });
    return join(lines, "; ");
}

void compareRow() {
    QFETCH(std::string, input);
    QFETCH(std::string, expected);
    COMPARE_TEXT(linesOf(findRisks(load(input)->plan())), expected);
}

} // namespace

class TestRisks : public QObject {
    Q_OBJECT

private slots:
    void destruction_data() {
        addTextRows({
            {"no snapshot", edit("aws_db_instance", "{'skip_final_snapshot':true}", "null"),
             "data destroys no-snapshot"},
            {"a snapshot", edit("aws_db_instance", "{'skip_final_snapshot':false}", "null"), "data destroys snapshot"},
            {"a replica", edit("aws_db_instance", "{'replicate_source_db':'main'}", "null"), ""},
            {"forced", edit("google_storage_bucket", "{'force_destroy':true}", "null"), "data destroys forced"},
            {"recoverable", edit("aws_kms_key", "{'deletion_window_in_days':7}", "null"),
             "data destroys deletion_window_in_days recoverable 7>none"},
            {"abandoned", edit("google_sql_database", "{'deletion_policy':'ABANDON'}", "null"), ""},
            {"forgotten", planOf({{"aws_dynamodb_table.a", "'forget'", "{}"}}), ""},
            {"a view", edit("google_bigquery_table", "{'view':[{'query':'x'}]}", "null"), ""},
            {"by a manifest's kind", edit("kubernetes_manifest", "{'manifest':{'kind':'Namespace'}}", "null"),
             "data destroys"},
            {"another kind", edit("kubernetes_manifest", "{'manifest':{'kind':'ConfigMap'}}", "null"), ""},
            {"a rotated password", planOf({{"aws_secretsmanager_secret_version.a", "'delete','create'", "{}", "{}"}}),
             ""},
            {"locked", edit("aws_lb", "{'enable_deletion_protection':true}", "null"),
             "blocked locked enable_deletion_protection true>none"},
            {"unlocked too late",
             planOf({{"google_container_cluster.a", "'delete','create'", "{'deletion_protection':true}",
                      "{'deletion_protection':false}"}}),
             "blocked locked deletion_protection true>none; protection off deletion_protection true>false"},
            {"an audit trail", edit("aws_cloudtrail", "{'enable_logging':true}", "null"),
             "protection off enable_logging true>none"},
            {"a dropped column",
             edit("google_bigquery_table", textValue("schema", "[{'name':'a'},{'name':'b'}]"),
                  textValue("schema", "[{'name':'a'}]")),
             "data destroys schema[1].name"},
            {"a new column",
             edit("google_bigquery_table", textValue("schema", "[{'name':'b'}]"),
                  textValue("schema", "[{'name':'a'},{'name':'b'}]")),
             ""},
            {"a type with no rows", edit("example_database", "{'deletion_protection':true}", "null"), ""},
        });
    }
    void destruction() { compareRow(); }

    void settings_data() {
        const std::string days = "{'retention_in_days':@}";
        const Entry versioning = changeOf("aws_s3_bucket_versioning",
                                          "{'bucket':'b','versioning_configuration':[{'status':'Enabled'}]}", "null");
        const std::string rules = "{'lifecycle_rule':[{'action':[{'type':'Delete'}],'condition':[{'age':@}]},"
                                  "{'action':[{'type':'SetStorageClass'}],'condition':[{'age':@0}]}]}";
        const std::string pod = "{'spec':[{'container':[@]}]}";
        const std::string agent = "{'name':'agent','security_context':[{'privileged':true}]}";
        addTextRows({
            {"a guard goes off", editIn("aws_db_instance", "{'deletion_protection':@}", "true", "false"),
             "protection off deletion_protection true>false"},
            {"a web firewall lets all in",
             edit("aws_wafv2_web_acl", "{'default_action':[{'allow':[],'block':[{'custom_response':[]}]}]}",
                  "{'default_action':[{'allow':[{'custom_request_handling':[]}],'block':[]}]}"),
             R"(access opens default_action[0].block[0] {"custom_response":[]}>none)"},
            {"a classic one does", editIn("aws_waf_web_acl", "{'default_action':[{'type':'@'}]}", "BLOCK", "ALLOW"),
             "access opens default_action[0].type BLOCK>ALLOW"},
            {"a guard goes on", editIn("aws_db_instance", "{'deletion_protection':@}", "false", "true"), ""},
            {"its block goes", editIn("google_storage_bucket", "{'versioning':[@]}", "{'enabled':true}", ""),
             "protection off versioning[0].enabled true>none"},
            {"its resource goes", planOf({versioning}),
             "protection off versioning_configuration[0].status Enabled>none"},
            {"with the bucket", planOf({changeOf("aws_s3_bucket", "{'id':'b'}", "null"), versioning}),
             "data destroys if-empty"},
            {"another key", edit("aws_cloudwatch_log_group", "{'kms_key_id':'k'}", "{}", "{'kms_key_id':true}"), ""},
            {"a queue's encryption", editIn("aws_sqs_queue", "{'sqs_managed_sse_enabled':@}", "true", "false"),
             "protection off sqs_managed_sse_enabled true>false"},
            {"cut", editIn("aws_cloudwatch_log_group", days, "365", "1"), "protection cut retention_in_days 365>1"},
            {"to for ever", editIn("aws_cloudwatch_log_group", days, "365", "0"), ""},
            {"from for ever", editIn("aws_cloudwatch_log_group", days, "0", "365"),
             "protection cut retention_in_days 0>365"},
            {"a new one", edit("aws_cloudwatch_log_group", "null", "{'retention_in_days':1}"), ""},
            {"unknown", edit("aws_cloudwatch_log_group", "{'retention_in_days':9}", "{}", "{'retention_in_days':true}"),
             "undecided cut retention_in_days 9>?"},
            {"durations", editIn("google_spanner_database", "{'version_retention_period':'@'}", "2d", "36h"),
             "protection cut version_retention_period 2d>36h"},
            {"objects expire sooner", editIn("google_storage_bucket", rules, "365", "30"),
             "protection cut lifecycle_rule[0].condition[0].age 365>30"},
            {"new and public", edit("aws_db_instance", "null", "{'publicly_accessible':true}"),
             "access opens publicly_accessible none>true"},
            {"public by default", edit("azurerm_mssql_server", "null", "{'public_network_access_enabled':true}"), ""},
            {"a privileged container", editIn("kubernetes_pod_v1", pod, "{'name':'a'}", "{'name':'a'}," + agent),
             "access opens spec[0].container[1].security_context[0].privileged none>true"},
            {"that only moves", editIn("kubernetes_pod_v1", pod, agent, "{'name':'a'}," + agent), ""},
            {"in Helm's values", editIn("helm_release", "{'values':['a:\\n  privileged: @\\n']}", "false", "true"),
             "access opens values[0].a.privileged false>true"},
        });
    }
    void settings() { compareRow(); }

    void policies_data() {
        const auto allow = [](const std::string& rest) { return concat("{'Effect':'Allow',", rest, "}"); };
        const std::string read = allow("'Action':'s3:GetObject','Resource':'*'");
        const std::string deny = "{'Effect':'Deny','Action':['s3:Delete*','kms:*'],'Resource':'*'}";
        const auto from = [&](const std::string& range) {
            return allow(concat("'Action':'a:b','Condition':{'IpAddress':{'aws:SourceIp':'", range, "'}}"));
        };
        addTextRows({
            {"only the gain", policyEdit(read, allow("'Action':['s3:getobject','s3:PutObject'],'Resource':'*'")),
             "access grants policy.Statement[0] what=s3:PutObject on=*"},
            {"merged",
             policyEdit(allow("'Action':'a','Resource':['x','y']") + "," + allow("'Action':'b','Resource':'*'"),
                        allow("'Action':['a','b'],'Resource':'x'")),
             ""},
            {"crossed",
             policyEdit(allow("'Action':'a','Resource':'x'") + "," + allow("'Action':'b','Resource':'y'"),
                        allow("'Action':['a','b'],'Resource':'x'")),
             "access grants policy.Statement[0] what=b on=x"},
            {"part of a denial", policyEdit(deny, replaced(deny, ",'kms:*'", "")),
             "access undenies policy.Statement[0] what=kms:* on=*"},
            {"a new denial", policyEdit(read, read + "," + deny), ""},
            {"all but", policyEdit(read, allow("'NotAction':'iam:*','Resource':'*'")),
             "access grants policy.Statement[0] what=all!iam:* on=*"},
            {"within all but", policyEdit(allow("'NotAction':'iam:*','Resource':'*'"), read), ""},
            {"one of the exceptions", policyEdit(allow("'NotAction':'s3:Get*','Resource':'*'"), read),
             "access grants policy.Statement[0] what=s3:GetObject on=*"},
            {"a narrower condition", policyEdit(from("10.0.0.0/8"), from("10.1.0.0/16")), ""},
            {"no condition", policyEdit(from("10.0.0.0/8"), allow("'Action':'a:b'")),
             "access grants policy.Statement[0] what=a:b "
             "limit=policy.Statement[0].Condition.IpAddress[\"aws:SourceIp\"]"},
            {"one role of an account",
             policyEdit(allow("'Principal':{'AWS':'arn:aws:iam::1:root'}"),
                        allow("'Principal':{'AWS':'arn:aws:iam::1:role/a'}")),
             ""},
            {"another account",
             policyEdit(allow("'Principal':{'AWS':'arn:aws:iam::1:root'}"),
                        allow("'Principal':{'AWS':'arn:aws:iam::12:root'}")),
             "access grants policy.Statement[0] who=arn:aws:iam::12:root"},
            {"unknown",
             edit("aws_iam_policy", textValue("policy", "{'Statement':" + read + "}"), "{}", "{'policy':true}"),
             "undecided grants policy"},
            {"left to the provider",
             replaced(planOf({changeOf("aws_s3_bucket", "null", "{}", "{'policy':true}")}, configured("{}")), "\"t.a\"",
                      "\"aws_s3_bucket.a\""),
             ""},
            {"sudo",
             vaultEdit("path 'sys/*' { capabilities = ['read'] }",
                       "path 'sys/*' {\n # 'x'\n capabilities = ['read', 'sudo'] }"),
             "access grants policy what=sudo on=sys/*"},
            {"a longer path",
             vaultEdit("path 'kv/+/a*' { capabilities = ['read'] }", "path 'kv/x/ab' { capabilities = ['read'] }"), ""},
            {"the specific rule goes",
             vaultEdit("path 'kv/*' { capabilities = ['read', 'update'] } path 'kv/prod' { capabilities = ['read'] }",
                       "path 'kv/*' { capabilities = ['read', 'update'] }"),
             "access grants policy what=update on=kv/prod"},
            {"Vault in JSON", vaultEdit("{'path':{'a':{'capabilities':['deny']}}}", "{'path':{}}"),
             "access undenies policy what=all on=a"},
        });
    }
    void policies() { compareRow(); }

    void roles_data() {
        const std::string assignment = "{'principal_id':'p','role_definition_name':'@','scope':'/subscriptions/1'}";
        const std::string scoped = "{'principal_id':'p','role_definition_name':'Reader','scope':'/subscriptions/@'}";
        const auto member = [](const std::string& name) {
            return concat("{'project':'p','role':'roles/viewer','member':'", name, "'}");
        };
        addTextRows({
            {"a higher role", editIn("azurerm_role_assignment", assignment, "Reader", "Owner"),
             "access grants who=p what=Owner on=/subscriptions/1"},
            {"a lower one",
             editIn("azurerm_role_assignment", assignment, "Storage Blob Data Owner", "Storage Blob Data Reader"), ""},
            {"a narrower scope",
             editIn("azurerm_role_assignment", scoped, "1/resourceGroups/A", "1/resourcegroups/a/providers/x"), ""},
            {"a longer name", editIn("azurerm_role_assignment", scoped, "1", "12"),
             "access grants who=p what=Reader on=/subscriptions/12"},
            {"a shifted count",
             planOf({changeOf("google_project_iam_member.a[0]", member("user:a"), member("user:b")),
                     changeOf("google_project_iam_member.a[1]", member("user:b"), "null")}),
             ""},
            {"a member becomes a binding",
             planOf({changeOf("google_project_iam_binding", "null", "{'role':'r','members':['m']}"),
                     changeOf("google_project_iam_member", "{'role':'r','member':'m'}", "null")}),
             ""},
            {"a binding has one more",
             planOf({changeOf("google_project_iam_binding", "null", "{'role':'r','members':['m','n']}"),
                     changeOf("google_project_iam_member", "{'role':'r','member':'m'}", "null")}),
             "access grants who=n what=r"},
            {"another bucket",
             editIn("google_storage_bucket_iam_member", "{'bucket':'@','role':'r','member':'m'}", "b/logs", "data"),
             "access grants who=m what=r on=data"},
            {"the same bucket",
             editIn("google_storage_bucket_iam_member", "{'bucket':'@','role':'r','member':'m'}", "b/logs", "logs"),
             ""},
            {"to an unknown member", edit("google_project_iam_member", "null", "{'role':'r'}", "{'member':true}"),
             "access grants who=? what=r"},
            {"perhaps the same one",
             edit("google_project_iam_member", "{'role':'r','member':'m'}", "{'role':'r'}", "{'member':true}"),
             "undecided grants who=? what=r"},
            {"a verb",
             editIn("kubernetes_role_v1", "{'rule':[{'api_groups':[''],'resources':['secrets'],'verbs':[@]}]}", "'get'",
                    "'get','list'"),
             "access grants rule[0] what=list on=secrets"},
            {"any name",
             editIn("kubernetes_role_v1", "{'rule':[{'resources':['secrets'],'verbs':['get'],'resource_names':[@]}]}",
                    "'a'", ""),
             "access grants rule[0] what=get on=secrets limit=rule[0].resource_names[0]"},
        });
    }
    void roles() { compareRow(); }

    void networks_data() {
        const std::string ssh = "'protocol':'tcp','from_port':22,'to_port':22,'cidr_blocks':['10.0.0.0/8']";
        const std::string fence = "{'network_rules':[{'default_action':@}]}";
        const std::string peers = "{'spec':[{'ingress':[{'from':[@]}]}]}";
        const std::string web = "'pod_selector':[{'match_labels':{'app':'web'}}]";
        addTextRows({
            {"to the world",
             edit("aws_security_group", concat("{'ingress':[{", ssh, "}]}"),
                  concat("{'ingress':[{", replaced(ssh, "10.0.0.0/8", "0.0.0.0/0"), "}]}")),
             "access admits ingress[0] who=0.0.0.0/0 what=tcp ports=22"},
            {"from all protocols",
             editIn("aws_security_group", "{'ingress':[{@}]}",
                    "'protocol':'-1','from_port':0,'to_port':0,'cidr_blocks':['10.0.0.0/8']", ssh),
             ""},
            {"into a resource of its own",
             planOf({changeOf("aws_security_group", concat("{'id':'sg-1','ingress':[{", ssh, "}]}"),
                              "{'id':'sg-1','ingress':[]}"),
                     changeOf("aws_security_group_rule", "null",
                              concat("{'type':'ingress','security_group_id':'sg-1',", ssh, "}"))}),
             ""},
            {"outbound", edit("aws_security_group_rule", "null", concat("{'type':'egress',", ssh, "}")), ""},
            {"IPv6 too",
             editIn("google_compute_firewall", "{'allow':[{'protocol':'tcp'}],'source_ranges':[@]}", "'0.0.0.0/0'",
                    "'0.0.0.0/0','::/0'"),
             "access admits allow[0] who=::/0 what=tcp on=all ports=all"},
            {"first and last address",
             editIn("azurerm_mssql_firewall_rule", "{'start_ip_address':'10.0.0.5','end_ip_address':'10.0.@'}", "0.9",
                    "1.0"),
             "access admits who=10.0.0.5-10.0.1.0"},
            {"a fence comes down", editIn("azurerm_storage_account", fence, "'Deny'", "'Allow'"),
             "access admits network_rules who=all"},
            {"a fence goes up", editIn("azurerm_storage_account", fence, "'Allow'", "'Deny','ip_rules':['192.0.2.1']"),
             ""},
            {"fewer labels", editIn("kubernetes_network_policy", peers, "{" + web + "}", "{'pod_selector':[{}]}"),
             R"(access admits spec[0].ingress[0] who={"pod_selector":[{}]} ports=all)"},
            {"more labels", editIn("kubernetes_network_policy", peers, "{'pod_selector':[{}]}", "{" + web + "}"), ""},
            {"other namespaces",
             editIn("kubernetes_network_policy", peers, "{'pod_selector':[{}]}",
                    "{'namespace_selector':[{}],'pod_selector':[{}]}"),
             R"(access admits spec[0].ingress[0] who={"namespace_selector":[{}],"pod_selector":[{}]} ports=all)"},
        });
    }
    void networks() { compareRow(); }

    void aNamedSettingGuardsOnlyUnderItsName() {
        const auto risksOf = [](const std::string& name) {
            const std::string shape = "{'parameter':[{'name':'" + name + "','value':'@'}]}";
            return linesOf(findRisks(load(editIn("aws_db_parameter_group", shape, "1", "0"))->plan()));
        };
        COMPARE_TEXT(risksOf("rds.force_ssl"), "protection off parameter[0].value 1>0");
        COMPARE_TEXT(risksOf("log_connections"), "");
    }

    void anInternalLoadBalancerAdmitsNobodyFromOutside() {
        const std::string shape =
            "{'metadata':[{'annotations':{@}}],'spec':[{'type':'LoadBalancer','port':[{'port':80}]}]}";
        const std::string internal = "'networking.gke.io/load-balancer-type':'Internal'";
        COMPARE_TEXT(
            linesOf(findRisks(load(edit("kubernetes_service_v1", "null", replaced(shape, "@", internal)))->plan())),
            "");
        COMPARE_TEXT(linesOf(findRisks(load(editIn("kubernetes_service_v1", shape, internal, ""))->plan())),
                     "access admits spec[0] who=all ports=80");
    }

    void aWriterThatBecomesAReaderGainsNothing() {
        const std::string shape = "{'principal_id':'p','scope':'/s','role_definition_name':'Service RBAC @'}";
        COMPARE_TEXT(linesOf(findRisks(load(editIn("azurerm_role_assignment", shape, "Writer", "Reader"))->plan())),
                     "");
        VERIFY_HAS(linesOf(findRisks(load(editIn("azurerm_role_assignment", shape, "Reader", "Writer"))->plan())),
                   "access grants");
    }

    void aRuleThatFollowsItsRenamedNetworkGainsNothing() {
        const auto movedTo = [](const std::string& network) {
            const std::string rule = "{'allow':[{'protocol':'tcp'}],'source_ranges':['10.0.0.0/8'],'network':'@'}";
            return linesOf(findRisks(
                load(planOf(
                         {changeOf("google_compute_firewall", replaced(rule, "@", "old"), replaced(rule, "@", network)),
                          {"google_compute_network.a", "'delete','create'", "{'name':'old'}", "{'name':'new'}"}}))
                    ->plan()));
        };
        COMPARE_TEXT(movedTo("new"), "");
        VERIFY_HAS(movedTo("other"), "access admits");
    }

    void eachStepOutwardOfCloudRunsIngressIsOneRisk() {
        const auto count = [](const std::string& before, const std::string& after) {
            return findRisks(
                       load(editIn("google_cloud_run_v2_service", "{'ingress':'INGRESS_TRAFFIC_@'}", before, after))
                           ->plan())
                .size();
        };
        QCOMPARE(count("INTERNAL_ONLY", "INTERNAL_LOAD_BALANCER"), std::size_t{1});
        QCOMPARE(count("INTERNAL_ONLY", "ALL"), std::size_t{1});
        QCOMPARE(count("INTERNAL_LOAD_BALANCER", "ALL"), std::size_t{1});
        QCOMPARE(count("ALL", "INTERNAL_LOAD_BALANCER"), std::size_t{0});
    }

    void aRiskThatBothPlansHaveIsNotNew() {
        const auto cutTo = [](const std::string& days) {
            return load(planOf({changeOf("aws_cloudwatch_log_group", "{'retention_in_days':365}",
                                         concat("{'retention_in_days':", days, "}")),
                                changeOf("aws_sqs_queue", "{}", "null")}));
        };
        const PlanPtr left = cutTo("30");
        const PlanPtr right = cutTo("1");
        COMPARE_TEXT(linesOf(findRisks({&left->plan(), &right->plan()})),
                     "protection cut retention_in_days 365>1; old data destroys");
    }

    void preventDestroyBetweenSavedPlans() {
        const PlanPtr json = load(planOf({at("module.app[0].t.a[1]", keeping("{}")), at("t.a", keeping("{}"))}));
        const auto sources = [](const std::string& lifecycle) {
            return SavedFacts{
                .files = {{"app", "app/main.tf",
                           concat("resource \"t\" \"a\" {\n  lifecycle {\n    ", lifecycle, "\n  }\n}\n")}}};
        };
        const SavedFacts on = sources("prevent_destroy = true");
        const Plan guarded(json->plan().root(), {}, &on);
        for (const SavedFacts& off : {sources("prevent_destroy = false"), sources("# prevent_destroy = true")}) {
            const Plan unguarded(json->plan().root(), {}, &off);
            const std::vector<Risk> risks = findRisks({&guarded, &unguarded});
            COMPARE_TEXT(linesOf(risks), "protection prevent_destroy");
            COMPARE_TEXT(risks.front().resource->address, "module.app[0].t.a[1]");
            QVERIFY(findRisks({&unguarded, &guarded}).empty());
        }
        QVERIFY(findRisks({&guarded, &json->plan()}).empty());
    }

    void aValueInAMarkedDocumentStaysMarked() {
        Entry entry = changeOf("aws_iam_policy", "null", textValue("policy", "{'Statement':{'Action':'a'}}"));
        entry.change = "'after_sensitive':{'policy':true}";
        const PlanPtr plan = load(planOf({entry}));
        QVERIFY(findRisks(plan->plan()).at(0).what.values.at(0).value.isMarked());
    }
};

const plandiff::testing::Suite<TestRisks> suite("risks");

} // namespace risks_suite

#include "tst_risks.moc"
