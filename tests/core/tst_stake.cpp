// The group "At stake": what its lines say, their order, and that they show no secret.
#include "core/report/review_summary.h"
#include "core/units/compare_folders.h"
#include "core/units/folder_review.h"
#include "core/wording/wording.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace stake_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

Entry deleting(const std::string& address, const std::string& before) {
    return {address, "'delete'", before};
}

std::string policyWith(const std::string& statement) {
    return concat("{'policy':", jsonString(jsonText("{'Statement':" + statement + "}")), "}");
}

Entry policy(const std::string& statement, const std::string& change = "") {
    return at("aws_iam_policy.a", creating(policyWith(statement), change));
}

Entry policyEdit(const std::string& before, const std::string& after) {
    return at("aws_iam_policy.a", updating(policyWith(before), policyWith(after)));
}

Entry cutTo(const std::string& days) {
    return at("aws_cloudwatch_log_group.a",
              updating("{'retention_in_days':365}", concat("{'retention_in_days':", days, "}")));
}

std::string nameOfRow(const Rows& rows, const std::string& id) {
    std::string name;
    for (const Row& row : rows) {
        name += row.id == id ? row.name : nameOfRow(row.children, id);
    }
    return name;
}

std::string stakesIn(const Report& report) {
    std::vector<std::string> lines;
    for (const Row& group : report.review) {
        for (const Row& row : group.group == Group::Risks ? group.children : Rows()) {
            lines.push_back(QString::fromStdString(concat(labelOf(row), ": ", noteOf(row))).simplified().toStdString());
        }
    }
    return join(lines, "\n");
}

} // namespace

class TestStake : public QObject {
    Q_OBJECT

private slots:
    void sentences_data() {
        const auto member = [](const std::string& name, const std::string& who) {
            return at("google_project_iam_member." + name,
                      creating(concat("{'project':'p','role':'roles/viewer','member':'", who, "'}")));
        };
        const std::string reading = "'Action':'s3:GetObject','Resource':'*'";
        const std::string overTls = "'Condition':{'Bool':{'aws:SecureTransport':'true'}}";
        addTextRows({
            {"a database",
             planOf({deleting("aws_db_instance.a",
                              "{'identifier':'orders','skip_final_snapshot':true,'deletion_protection':true}")}),
             "loses data aws_db_instance.a: the database orders is deleted, with no final snapshot\n"
             "will fail aws_db_instance.a: cannot be deleted while deletion_protection is true"},
            {"several alike",
             planOf({deleting("aws_kms_key.a", "{'deletion_window_in_days':7}"),
                     deleting("aws_kms_key.b", "{'deletion_window_in_days':7}")}),
             "loses data aws_kms_key.a and aws_kms_key.b: each key is deleted, and can be restored for 7 days"},
            {"a time", planOf({cutTo("1")}),
             "drops a guard aws_cloudwatch_log_group.a: retention_in_days is cut from 365 days to 1"},
            {"a statement", planOf({policy("{'Sid':'All','NotAction':'iam:*','Resource':'*'}")}),
             "widens access aws_iam_policy.a: grants everything except iam:* on * (in All)"},
            {"a dropped condition",
             planOf({policyEdit(concat("{", reading, ",", overTls, "}"), concat("{", reading, "}"))}),
             "widens access aws_iam_policy.a: grants s3:GetObject on * in more cases, as aws:SecureTransport is "
             "loosened or dropped"},
            {"a denial with a new condition",
             planOf({policyEdit(concat("{'Effect':'Deny',", reading, "}"),
                                concat("{'Effect':'Deny',", reading, ",", overTls, "}"))}),
             "widens access aws_iam_policy.a: denies s3:GetObject on * in fewer cases, as aws:SecureTransport is added "
             "or narrowed"},
            {"a rule",
             planOf({at("aws_security_group.a", creating("{'ingress':[{'protocol':'tcp','from_port':80,'to_port':90,'"
                                                         "cidr_blocks':['0.0.0.0/0'],'self':true}]}"))}),
             "widens access aws_security_group.a: admits 0.0.0.0/0 and self on tcp ports 80-90"},
            {"a new stack",
             planOf({member("a", "user:a"), member("b", "user:b"), member("c", "user:c"), member("d", "user:d"),
                     member("e", "allUsers")}),
             "widens access google_project_iam_member.e: grants roles/viewer on p to allUsers\n"
             "widens access google_project_iam_member.a, google_project_iam_member.b, google_project_iam_member.c and "
             "google_project_iam_member.d: 4 new resources grant access"},
        });
    }

    void sentences() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(stakesIn(describe(load(input))), expected);
    }

    void risksWithOneCauseAreOneLine_data() {
        const std::string database = "aws_db_instance.a: the database a-old is replaced, with no final snapshot";
        addTextRows({
            {"one variable", "env env env",
             "loses data aws_db_instance.a, aws_dynamodb_table.b and aws_sqs_queue.c: the database a-old is replaced, "
             "with no final snapshot; the table b-old and the queue c-old are replaced (all follow var.env)"},
            {"two variables", "site env env",
             concat("loses data ", database,
                    "\nloses data aws_dynamodb_table.b and aws_sqs_queue.c: the table b-old and the queue c-old are "
                    "replaced (both follow var.env)")},
            {"a cause that the plans do not show", "site - -",
             concat("loses data ", database,
                    "\nloses data aws_dynamodb_table.b: the table b-old is replaced\n"
                    "loses data aws_sqs_queue.c: the queue c-old is replaced")},
        });
    }

    void risksWithOneCauseAreOneLine() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::vector<std::string_view> variables = split(input, ' ');
        const auto plan = [&](const std::string& value) {
            std::vector<Entry> entries;
            std::vector<std::string> blocks;
            for (const std::string address : {"aws_db_instance.a", "aws_dynamodb_table.b", "aws_sqs_queue.c"}) {
                const std::string key = entries.empty() ? "identifier" : "name";
                const auto values = [&](const std::string& end) {
                    return concat("{'", key, "':'", address.substr(address.size() - 1), "-", end,
                                  "','skip_final_snapshot':true}");
                };
                const std::string_view variable = variables.at(entries.size());
                blocks.push_back(concat("{'address':'", address, "','expressions':{'", key, "':{'references':['",
                                        variable == "-" ? "local.name" : concat("var.", variable), "']}}}"));
                entries.push_back(value == "old" ? at(address, keeping(values(value)))
                                                 : Entry{address, "'delete','create'", values("old"), values(value),
                                                         concat("'replace_paths':[['", key, "']]")});
            }
            return planOf(entries,
                          concat("'variables':{'env':{'value':'", contains(input, "env") ? value : "",
                                 "'},'site':{'value':'", contains(input, "-") ? "site-" : "", value,
                                 "'}},'configuration':{'root_module':{'resources':[", join(blocks, ","), "]}}"));
        };
        const Report report = compare(plan("old"), plan("new"));
        COMPARE_TEXT(stakesIn(report), expected);
        QCOMPARE(rowsAtStake(report).size(), std::size_t{3});
    }

    void otherRisksOfOneCauseStandUnderIt() {
        const auto plan = [](const std::string& days) {
            std::vector<Entry> entries;
            std::vector<std::string> blocks;
            for (const std::string former : {"30", "60", "90", "99"}) {
                const std::string address = "aws_cloudwatch_log_group.d" + former;
                const std::string before = concat("{'retention_in_days':", former, "}");
                entries.push_back(at(address, updating(before, concat("{'retention_in_days':", days, "}"))));
                blocks.push_back(concat("{'address':'", address,
                                        "','expressions':{'retention_in_days':{'references':['var.days']}}}"));
            }
            return planOf(entries,
                          concat("'variables':{'days':{'value':", days,
                                 "}},'configuration':{'root_module':{'resources':[", join(blocks, ","), "]}}"));
        };
        const Report report = compare(plan("400"), plan("1"));
        VERIFY_HAS(render(report, Format::Text),
                   "  drops a guard  4 resources: all follow var.days\n"
                   "      aws_cloudwatch_log_group.d30: retention_in_days is cut from 30 days to 1\n"
                   "      aws_cloudwatch_log_group.d60: retention_in_days is cut from 60 days to 1\n");
        QCOMPARE(rowsAtStake(report).size(), std::size_t{4});
        QCOMPARE(report.review.front().count, std::size_t{4});
        VERIFY_HAS(stakeInWords(*rowsAtStake(report).back()), "drops a guard  aws_cloudwatch_log_group.d99: ");
    }

    void allListsWhatALineHasNoRoomFor() {
        const auto values = [](const std::string& on) {
            return replaced(
                "{'deletion_protection':@,'settings':[{'deletion_protection_enabled':@,'backup_configuration':"
                "[{'enabled':@,'binary_log_enabled':@,'point_in_time_recovery_enabled':@}]}]}",
                "@", on);
        };
        const Report report =
            describe(load(planOf({at("google_sql_database_instance.a", updating(values("true"), values("false")))})));
        const auto told = [&](bool everyRow) {
            return QString::fromStdString(render(report, Format::Text, {.everyRow = everyRow}))
                .simplified()
                .count(QStringLiteral("goes from true to false"));
        };
        QCOMPARE(told(false), 3);
        QCOMPARE(told(true), 5);
        QCOMPARE(rowsAtStake(report).size(), std::size_t{1});
    }

    void aRiskLeadsToItsOwnElement() {
        const auto values = [](const std::string& description, const std::string& range) {
            return concat("{'ingress':[{'description':'", description,
                          "','cidr_blocks':['10.0.0.0/8'],'protocol':'tcp','from_port':1,'to_port':1},"
                          "{'description':'ssh','cidr_blocks':['",
                          range, "'],'protocol':'tcp','from_port':22,'to_port':22}]}");
        };
        const Report report = describe(
            load(planOf({at("aws_security_group.a", updating(values("a", "10.0.0.0/8"), values("b", "0.0.0.0/0")))})));
        VERIFY_HAS(nameOfRow(report.review, rowsAtStake(report).front()->targetId), "cidr_blocks");
    }

    void aGrantLeadsToWhatIsAddedAndNotToWhatItReplaces() {
        const auto values = [](const std::string& peer) {
            return concat("{'spec':[{'policy_types':['Ingress'],'ingress':[{'from':[", peer, "]}]}]}");
        };
        const Report report = describe(load(planOf({at(
            "kubernetes_network_policy.a",
            updating(values("{'pod_selector':[{'match_labels':{'a':'b'}}]},{'ip_block':[{'cidr':'10.20.0.0/24'}]}"),
                     values("{'pod_selector':[{'match_labels':{'a':'b'}}]},{'ip_block':[{'cidr':'0.0.0.0/0'}]}")))})));
        const std::function<std::string(const Rows&)> endOfTarget = [&](const Rows& rows) {
            std::string text;
            for (const Row& row : rows) {
                text += row.id == rowsAtStake(report).front()->targetId ? row.cells.right.after->text
                                                                        : endOfTarget(row.children);
            }
            return text;
        };
        VERIFY_HAS(endOfTarget(report.review), "0.0.0.0/0");
    }

    void aSettingGoesByItsName() {
        const auto values = [](const std::string& value) {
            return "{'parameter':[{'name':'rds.force_ssl','value':'" + value + "'}]}";
        };
        COMPARE_TEXT(
            stakesIn(describe(load(planOf({at("aws_db_parameter_group.a", updating(values("1"), values("0")))})))),
            "drops a guard aws_db_parameter_group.a: rds.force_ssl goes from 1 to 0");
    }

    void eachRiskOfAResourceLeadsToItsOwnValue() {
        const Report report = describe(load(
            planOf({at("aws_db_instance.a", updating("{'backup_retention_period':7,'deletion_protection':true}",
                                                     "{'backup_retention_period':1,'deletion_protection':false}"))})));
        const Rows& risks = report.review.front().children.at(0).children;
        QCOMPARE(risks.size(), std::size_t{2});
        COMPARE_TEXT(nameOfRow(report.review, risks[0].targetId), "deletion_protection");
        COMPARE_TEXT(nameOfRow(report.review, risks[1].targetId), "backup_retention_period");
    }

    void whatIsNewComesFirst() {
        const Entry queue = deleting("aws_sqs_queue.a", "{'name':'jobs'}");
        const Report report = compare(planOf({queue}), planOf({at("a.a", creating("{}")), cutTo("1"), queue}));
        COMPARE_TEXT(stakesIn(report),
                     "drops a guard aws_cloudwatch_log_group.a: retention_in_days is cut from 365 days to 1\n"
                     "loses data aws_sqs_queue.a: the queue jobs is deleted (in both plans)");
        VERIFY_HAS(everythingShown(report),
                   R"({"kind": "data", "address": "aws_sqs_queue.a", "path": [], "new": false)");
        const auto changes = std::ranges::find(report.review, Group::Changes, &Row::group);
        COMPARE_TEXT(changes->children.front().address, "aws_cloudwatch_log_group.a");
    }

    void whatCannotBeJudgedIsOnlyANote() {
        const Report report =
            describe(load(planOf({at("aws_iam_policy.a", creating("{}", "'after_unknown':{'policy':true}"))})));
        QVERIFY(report.risks.empty());
        VERIFY_HAS(reviewOf(report), "whether it widens access cannot be judged until apply");
    }

    void noSecretIsShown_data() {
        const std::string statement =
            "{'Sid':'heron-invented-7','Action':'a:heron-invented-7','Resource':'heron-invented-7'}";
        const Entry marked = creating("{'v':'heron-invented-7'}", "'after_sensitive':{'v':true}");
        const auto vault = [](const std::string& change) {
            return at("vault_policy.a",
                      creating(concat("{'policy':",
                                      jsonString(R"(path "kv/heron-invented-7" { capabilities = ["read"] })"), "}"),
                               change));
        };
        addTextRows({
            {"a marked policy", planOf({policy(statement, "'after_sensitive':{'policy':true}")}), "aws_iam_policy.a"},
            {"a copy in a policy", planOf({policy(statement), marked}), "aws_iam_policy.a"},
            {"a marked policy of Vault", planOf({vault("'after_sensitive':{'policy':true}")}), "vault_policy.a"},
            {"a copy in one", planOf({marked, vault("")}), "vault_policy.a"},
            {"a marked block",
             planOf({at("aws_security_group.a",
                        creating("{'ingress':[{'protocol':'tcp','cidr_blocks':['heron-invented-7']}]}",
                                 "'after_sensitive':{'ingress':true}"))}),
             "aws_security_group.a"},
            {"a key in marked values",
             planOf({at("helm_release.a", creating("{'values':['heron-invented-7:\\n  privileged: true\\n']}",
                                                   "'after_sensitive':{'values':[true]}"))}),
             "helm_release.a"},
            {"a marked name",
             planOf({{"aws_sqs_queue.a", "'delete'", "{'name':'heron-invented-7'}", "null",
                      "'before_sensitive':{'name':true}"}}),
             "aws_sqs_queue.a"},
        });
    }

    void noSecretIsShown() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const Report report = compare(planOf({}), input);
        VERIFY_HAS(stakesIn(report), expected);
        VERIFY_LACKS(everythingShown(report), "heron-invented-7");
    }

    void hiddenValuesStayHidden() {
        COMPARE_TEXT(stakesIn(compare(planOf({}), planOf({cutTo("1")}), {.hideValues = true})),
                     "drops a guard aws_cloudwatch_log_group.a: retention_in_days is cut");
    }

    void aFolderHasOneGroupForAllItsUnits() {
        const QTemporaryDir folder;
        const std::filesystem::path root = folder.path().toStdString();
        const auto write = [&](const std::string& unit, const Entry& entry) {
            std::filesystem::create_directories(root / unit);
            writeFile(root / unit / "tfplan.json", planOf({entry}));
        };
        for (const std::string unit : {"dev", "prod"}) {
            write("left/" + unit, cutTo("400"));
            write("right/" + unit, cutTo("1"));
        }
        for (const std::string unit : {"left/gone", "left/same", "right/same"}) {
            write(unit, deleting("aws_sqs_queue.a", "{'name':'jobs'}"));
        }
        COMPARE_TEXT(
            stakesIn(reviewOf(compareFolders({root / "left", root / "right"}, {}))),
            "drops a guard aws_cloudwatch_log_group.a: retention_in_days is cut from 365 days to 1; in 2 units: "
            "dev/tfplan.json and prod/tfplan.json\n"
            "loses data aws_sqs_queue.a: the queue jobs is deleted (in both plans); in 1 unit: same/tfplan.json");
    }

    void unitsShareALineOfSeveralResourcesOnlyIfAllOfItIsTheSame() {
        const QTemporaryDir folder;
        const std::filesystem::path root = folder.path().toStdString();
        for (const std::string unit : {"a", "b", "c"}) {
            for (const std::string side : {"left", "right"}) {
                std::filesystem::create_directories(root / side / unit);
            }
            writeFile(root / "left" / unit / "tfplan.json", planOf({}));
            writeFile(root / "right" / unit / "tfplan.json",
                      planOf({deleting("aws_sqs_queue.a", "{'name':'jobs'}"),
                              deleting("aws_sqs_queue.b", unit == "c" ? "{'name':'post'}" : "{'name':'mail'}")}));
        }
        const std::string line = "loses data aws_sqs_queue.a and aws_sqs_queue.b: each queue is deleted; in ";
        COMPARE_TEXT(stakesIn(reviewOf(compareFolders({root / "left", root / "right"}, {}))),
                     concat(line, "2 units: a/tfplan.json and b/tfplan.json\n", line, "1 unit: c/tfplan.json"));
    }
};

const plandiff::testing::Suite<TestStake> suite("stake");

} // namespace stake_suite

#include "tst_stake.moc"
