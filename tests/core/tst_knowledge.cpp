// Asking the tables about a place, and what follows from their answers: spellings, and which elements are one.
#include "core/json/parser.h"
#include "core/knowledge/knowledge.h"
#include "core/plan/alignment.h"
#include "core/review/rule_drafts.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace knowledge_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// `text` is a type and then keys, with spaces between.
KnownPlace placeAt(std::string_view text) {
    const std::vector<std::string_view> words = split(text, ' ');
    KnownPlace place = KnownPlace::ofResource(words.front());
    for (const std::string_view key : std::span(words).subspan(1)) {
        place = place.member(key);
    }
    return place;
}

std::string rolesOf(const KnownPlace& place) {
    constexpr std::array names{"mirror", "given",      "moves",  "public", "labels",
                               "names",  "identifies", "unique", "session"};
    std::vector<std::string> roles;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (place.is(static_cast<Role>(i))) {
            roles.emplace_back(names.at(i));
        }
    }
    return join(roles, " ");
}

} // namespace

class TestKnowledge : public QObject {
    Q_OBJECT

private slots:
    void roles_data() {
        addTextRows({
            {"of the provider", "aws_vpc arn", "given public identifies"},
            {"overruled for one type", "aws_cloudwatch_event_target arn", "public identifies"},
            {"of another provider", "google_storage_bucket tags_all", ""},
            {"with no rows", "example_thing etag", "moves"},
            {"below a mirror", "aws_vpc tags_all Team", "mirror labels"},
            {"a tag is no id", "aws_vpc tags id", "labels"},
            {"an element's id", "example_thing rule id", "identifies"},
            {"at any depth", "kubernetes_cron_job_v1 spec job_template metadata resource_version", "moves"},
            {"by a pattern", "azurerm_storage_account primary_blob_endpoint", "given public"},
            {"inside a document", "kubectl_manifest yaml_body metadata namespace", "public"},
            {"a Secret's data", "kubectl_manifest yaml_body stringData host", "labels"},
            {"a Secret's key like a field", "kubernetes_secret_v1 data metadata name", "labels"},
            {"a name", "aws_s3_bucket bucket", "names unique"},
            {"what only may name", "example_thing rule key", ""},
        });
    }

    void roles() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        COMPARE_TEXT(rolesOf(placeAt(input)), expected);
    }

    void theDefaultPlaceKnowsNothing() {
        COMPARE_TEXT(rolesOf(KnownPlace().member("id")), "");
        QVERIFY(KnownPlace().namingPaths().empty());
    }

    void detailsOfARole() {
        COMPARE_TEXT(placeAt("aws_db_instance latest_restorable_time").reason(Role::Moves),
                     "RDS moves it every few minutes");
        QVERIFY(placeAt("aws_vpc tags_all Team").mirrored() == KeyPath{"tags"});
        QVERIFY(placeAt("kubernetes_service").namingPaths().front() == (KeyPath{"metadata", "name"}));
        QVERIFY(placeAt("google_project_iam_binding").namingPaths().front() == KeyPath{"role"});
        QVERIFY(placeAt("aws_iam_policy policy Statement").namingPaths().front() == KeyPath{"Sid"});
    }

    void respellings_data() {
        const std::string cpu = "kubernetes_pod_v1 spec container resources limits cpu";
        addTextRows({
            {"a thousandth", cpu + "|0.5|500m", "the spelling of the quantity"},
            {"a thousandth, or minutes", "t a|0.5|500m", ""},
            {"binary units", "t a|1.5Gi|1536Mi", "the spelling of the quantity"},
            {"other units", cpu + "|1G|1Gi", ""},
            {"milli and mega", cpu + "|500m|500M", ""},
            {"a last digit", cpu + "|1Pi|1125899906842625", ""},
            {"seconds", "vault_pki_secret_backend_role max_ttl|48h|172800", "the spelling of the duration"},
            {"seconds, or anything", "t a|48h|172800", ""},
            {"two units", "t a|90m|1h30m0s", "the spelling of the duration"},
            {"another duration", "t a|90m|1h3m", ""},
            {"an Azure id", "t a|/subscriptions/1/resourceGroups/A|/subscriptions/1/resourcegroups/a",
             "one value: letter case"},
            {"an Azure group", "azurerm_subnet resource_group_name|Shop|shop", "one value: letter case"},
            {"any name", "t a|Shop|shop", "letter case"},
            {"a dot", "t a|a.example.|a.example", "a trailing dot"},
            {"a semicolon", "t a|x|x;", "a trailing semicolon"},
        });
    }

    void respellings() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::vector<std::string_view> parts = split(input, '|');
        const Spelling spelling = placeAt(parts[0]).spelling();
        const std::optional<Respelling> found = respellingOf(parts[1], parts[2], spelling);
        COMPARE_TEXT(found ? concat(found == Respelling::CaseOfId ? "one value: " : "", nameOf(*found)) : "", expected);
        QVERIFY(found == respellingOf(parts[2], parts[1], spelling));
    }

    void whatMovesByItselfIsDraftedAsARule() {
        const auto drafted = [](const std::string& address) {
            const auto plan = [&](const std::string& values) {
                return load(replaced(planOf({at(address, keeping(values))}, configured("{}")), "\"t.a\"",
                                     concat("\"", address, "\"")));
            };
            std::string text;
            for (const Rule& rule :
                 suggestRules({plan("{'num_rows':1,'schema':'a'}"), plan("{'num_rows':2,'schema':'b'}")})) {
                text += concat(rule.inWords(), ": ", rule.reason);
            }
            return text;
        };
        COMPARE_TEXT(drafted("google_bigquery_table.a"), "google_bigquery_table.a num_rows: It follows what is stored");
        COMPARE_TEXT(drafted("example_table.a"), "");
    }

    void rulesOfARoleArePairedByTheirResources() {
        const auto rules = json::parseEmbedded(jsonText("[[{'resources':['pods'],'verbs':['get','list']},"
                                                        "{'resources':['secrets'],'verbs':['watch']}],"
                                                        "[{'resources':['secrets'],'verbs':['get','list']}]]"));
        const auto partnerOfSecrets = [&](const KnownPlace& place) {
            const PlanValue lists(rules->root());
            const Alignment alignment = align(lists.element(0).elements(), lists.element(1).elements(), place);
            return std::ranges::find(alignment.pairs, std::optional<std::size_t>(0), &ElementPair::second)->first;
        };
        QVERIFY(partnerOfSecrets(placeAt("kubernetes_role_v1 rule")) == std::size_t{1});
        QVERIFY(partnerOfSecrets(KnownPlace::ofAnyValue()) == std::size_t{0});
    }
};

const plandiff::testing::Suite<TestKnowledge> suite("knowledge");

} // namespace knowledge_suite

#include "tst_knowledge.moc"
