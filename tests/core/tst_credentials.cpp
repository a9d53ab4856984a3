// Credentials that text spells out: the table of patterns, and what must stay readable beside them.
#include "core/fingerprint/digest.h"
#include "core/secrets/credential_patterns.h"
#include "core/secrets/credential_search.h"
#include "tests/support/checks.h"
#include "tests/support/encodings.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

namespace credentials_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string withoutSigns(std::string_view example) {
    return replaced(replaced(example, "«", ""), "»", "");
}

/// With « and » around each stretch that is found.
std::string withSigns(std::string_view text, const std::vector<Span>& found) {
    std::vector<bool> isHidden(text.size() + 1);
    for (const Span& span : found) {
        std::fill_n(isHidden.begin() + static_cast<std::ptrdiff_t>(span.begin), span.end - span.begin, true);
    }
    std::string result;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        if (isHidden[at] != (at > 0 && isHidden[at - 1])) {
            result += isHidden[at] ? "«" : "»";
        }
        result += text.substr(at, 1);
    }
    return result;
}

std::string shownOf(const std::string& text) {
    const std::string plan = replaced(planOf({creating("{'v':@}")}), "@", jsonString(text));
    return withBase64Decoded(everythingShown(compare(planOf({}), plan)));
}

} // namespace

class TestCredentials : public QObject {
    Q_OBJECT

private slots:
    void eachPatternFindsItsExample_data() {
        QTest::addColumn<std::size_t>("row");
        for (std::size_t row = 0; row < credentialPatterns().size(); ++row) {
            QTest::addRow("%zu", row) << row;
        }
    }

    void eachPatternFindsItsExample() {
        QFETCH(std::size_t, row);
        const std::string_view example = credentialPatterns()[row].example;
        const std::string text = withoutSigns(example);
        VERIFY_HAS(example, "«");
        COMPARE_TEXT(withSigns(text, findCredentialsByRow(text, row)), example);
        COMPARE_TEXT(withSigns(text, findCredentials(text)), example);
        for (const std::string& wrapped : {text, "{\"a\":" + jsonString(text) + "}", base64Of("#!/bin/sh\n" + text)}) {
            VERIFY_LACKS(shownOf(wrapped), contains(text, "nvented") ? "nvented" : "heron");
        }
    }

    /// Of a pattern's example, the stretches that are one word come nearest to matching it.
    void noPatternMatchesWhatIsNotSearched() {
        std::size_t tried = 0;
        for (std::size_t row = 0; row < credentialPatterns().size(); ++row) {
            const std::string example = withoutSigns(credentialPatterns()[row].example);
            for (std::size_t begin = 0; begin < example.size(); ++begin) {
                for (std::size_t size = 1;
                     begin + size <= example.size() && isTooPlainForCredential(example.substr(begin, size));
                     ++size, ++tried) {
                    QVERIFY(findCredentialsByRow(example.substr(begin, size), row).empty());
                }
            }
        }
        QVERIFY(tried > 1000);
        QVERIFY(!findCredentials("hvs.Invented0Heron1K").empty()); // the shortest token
    }

    void justTheCredentialIsFound_data() {
        QTest::addColumn<std::string>("example");
        for (const char* example : {
                 "run\nDB_PASSWORD='«$heron7Invented9»'\nx\n",
                 "password=«$ecret»",
                 "Server=db;Password=«heron»;User Id=app",
                 "cache.test:6380,password=«her,on»,ssl=False",
                 "X-Origin-Verify: «heron»",
                 "X-Origin-Verify-Value: «heron»",
                 "ssl_verify: full",
                 "RESTIC_PASSWORD=«correct horse battery»\nTZ=UTC",
                 "PGPASSWORD=«heron» psql -h db",
                 "environment:\n  - SMTP_PASSWORD=«grey heron»\n  - 'A_TOKEN=«blue heron»'\n{{ end }}",
                 "docker run -e \"SMTP_PASSWORD=«grey heron»\" app",
                 "DB_PASSWORD=«heron» ./migrate up",
                 "API_TOKEN=«heron»; make deploy",
                 "etcdctl --user root:«heron» get a",
                 "mosquitto_passwd -c -b «users» app «heron»",
                 "consul agent -encrypt «SW52ZW50ZWQwSGVyb24xS2V5Mg==» -server",
                 "encrypt = \"«SW52ZW50ZWQwSGVyb24xS2V5Mg==»\"\nencrypt = true\nencrypted = yes",
                 "UPDATE users SET password = NULL, token = gen_random_uuid() WHERE id = 1",
                 "NEO4J_AUTH=«neo4j/heron»",
                 "NEO4J_AUTH=none",
                 "PROXY_AUTH=«app:heron»",
                 "AUTH=keycloak:8080 OTHER_AUTH=https://sso.test THIRD_AUTH=app:$PW",
                 "value.converter.basic.auth.user.info=«app:heron»",
                 "BUNDLE_GEMS__EXAMPLE__COM=«9a45:77c0» BUNDLE_WITHOUT=test",
                 "  user ops insecure-password «heron»",
                 "redis-cli acl setuser app on '>«heron»'",
                 "https://h/?path=/a&token=«heron»&b=1",
                 "sh -c \"run --key=a PASSWORD=\\\"«heron»\\\" now\"",
                 "env[\"API_TOKEN\"] = \"«heron»\"",
                 "secret = \"\"\"\n«one\ntwo»\n\"\"\"",
                 "[OUTPUT]\n    HTTP_User app\n    HTTP_Passwd «heron»\n",
                 "ENV DB_PASSWORD «heron»",
                 "postgres://app@server:«heron»@db/a",
                 "env:\n- name: DB_PASSWORD\n  value: «grey heron»\n- name: PORT\n  value: 80\n{{ end }}",
                 "[{\"name\":\"DB_PASSWORD\",\"type\":\"x\",\"value\":\"«heron»\"},{\"name\":\"A\",\"value\":\"b\"},]",
                 "<add value=\"«heron»\" key=\"DbPassword\"/><add key=\"Port\" value=\"80\"/>",
                 "<password><![CDATA[«he<ron»]]></password>",
                 "echo '{\"data\":{\"a\":\"«heron»\"},\"kind\":\"Secret\",\"type\":\"Opaque\"}' | kubectl apply -f -",
                 "cat <<EOF\npassword: |\n  «a: heron»\nport: 1\nEOF",
                 "gh secret set DB_PASSWORD --body «heron»",
                 "az keyvault secret set --vault-name shop --name db --value '«heron»'",
                 "page.fill('#password', '«heron»'); page.fill('#user', 'app')",
                 "page.locator('input[name=\"password\"]').type('«heron»')",
                 "connect(os.getenv(\"DB_PASSWORD\") or \"«heron»\", os.getenv(\"DB_USER\") or \"app\")",
                 "const pw = «env.A» ?? '«heron»';",
                 "aws iam update-account-password-policy --minimum-password-length 12",
                 "PASSWORD=$DB_PASSWORD TOKEN=$(cat f) SECRET=${a.b} API_KEY='{{ .key }}' mysql -p$1",
                 "proxy_pass http://api:8080;\nserver_tokens off;\nproxy_set_header Authorization $http_authorization;",
                 "ssl_certificate_key /etc/tls/tls.key;\nprivate_key /etc/tls/tls.key\n",
                 "Token expired",
                 "kubectl create secret generic db --from-file=key.pem",
                 "login --password-stdin --token --verbose",
                 "https://host:8443/users/a@example.test",
                 "arn:aws:secretsmanager:eu-west-1:1:secret:db-AbC123",
                 "- name: DB_PASSWORD\n  valueFrom: a\n- name: PORT\n  value: 80\n",
                 "{\"password\":null,\"token\":true,\"secret\":{\"secretName\":\"db\"}}",
                 "<set-header name=\"x-api-key\"><value>{{backend-key}}</value></set-header>",
                 "mysql --port=3306 -u app -p shop",
             }) {
            QTest::newRow(replaced(example, "\n", " ").c_str()) << std::string(example);
        }
    }

    void justTheCredentialIsFound() {
        QFETCH(std::string, example);
        const std::string text = withoutSigns(example);
        COMPARE_TEXT(withSigns(text, findCredentials(text)), example);
    }

    void textThatWouldBeReadOverAndOverIsHiddenWhole() {
        const std::string text = replaced(std::string(500, '.'), ".", "key=");
        COMPARE_TEXT(withSigns(text, findCredentials(text)), "«" + text + "»");
    }

    void anySiblingThatHoldsANameCanTellOfAValue() {
        const auto shown = [](const std::string& name) {
            return everythingShown(
                compare(planOf({}), planOf({creating("{'variable_name':'" + name + "','value':'heron'}")})));
        };
        VERIFY_LACKS(shown("DB_PASSWORD"), "heron");
        VERIFY_HAS(shown("REGION"), "heron");
    }

    void aFileOrALabelCanTellOfWhatItHolds() {
        const std::string shown = everythingShown(compare(
            planOf({}),
            planOf({creating(
                "{'a':{'file':'/run/secrets/"
                "db_password','content':'heron'},'b':{'label':'headers.X-Api-Key','value':'egret'},"
                "'c':{'filename':'token.txt','content':'crane'},'d':{'file':'/etc/motd','content':'stork'}}")})));
        for (const char* secret : {"heron", "egret", "crane"}) {
            VERIFY_LACKS(shown, secret);
        }
        VERIFY_HAS(shown, "stork");
    }

    void aFlagBesideAValueCanCallItSecret() {
        const auto shown = [](const std::string& flag) {
            return everythingShown(
                compare(planOf({}), planOf({creating("{'masked':" + flag + ",'value':'db.heron.test'}")})));
        };
        VERIFY_LACKS(shown("true"), "heron");
        VERIFY_HAS(shown("false"), "heron");
    }

    void aCommandThatIsAListOfWordsHidesItsPassword() {
        const std::string shown = everythingShown(compare(
            planOf({}), planOf({creating("{'a':['redis-cli','-h','cache','-a','heron','ping'],'b':['mysql','-pegret'],"
                                         "'c':['ls','-a','folder']}")})));
        VERIFY_LACKS(shown, "heron");
        VERIFY_LACKS(shown, "egret");
        for (const char* open : {"cache", "ping", "folder"}) {
            VERIFY_HAS(shown, open);
        }
    }

    void aHeadersKeyIsHiddenWhereARuleMatchesIt() {
        const std::string shown = everythingShown(compare(
            planOf({}),
            planOf({creating(
                "{'a':{'http_header_name':'X-Api-Key','values':['heron']},'b':{'search_string':'x8k3j9q2mfy7tr5wz1'},"
                "'c':{'search_string':'/admin'},'OTLP_HEADERS':'team=y9l4k9q2mfy7tr5wz1','d':'up --authkey egret',"
                "'e':'twine upload -u ci -p stork dist'}")})));
        for (const char* secret : {"heron", "x8k3j9", "y9l4k9", "egret", "stork"}) {
            VERIFY_LACKS(shown, secret);
        }
        VERIFY_HAS(shown, "/admin");
    }

    void theWordPasswordIsNotHiddenEverywhere() {
        const std::string rows = reviewOf(describe(load(planOf({creating(
            "{'a':{'password':{'format':'uuid','hint':'password'}},'b':'login --password-stdin','token.$':'$.t'}")}))));
        VERIFY_HAS(rows, "format = \"uuid\", hint = (sensitive)");
        VERIFY_HAS(rows, "login --password-stdin");
        VERIFY_HAS(reviewOf(describe(load(planOf({creating("{'db_pass':'password','b':'password'}")})))),
                   "b (sensitive)");
        VERIFY_HAS(rows, "\"$.t\"");
    }

    void anEditThatShowsDoesNotCoverUpOneThatIsHidden() {
        const auto rowsFor = [](const std::string& after) {
            return reviewOf(
                describe(load(planOf({updating("{'v':'host=a;password=heron'}", "{'v':'" + after + "'}")}))));
        };
        VERIFY_HAS(rowsFor("host=b;password=egret"), "a hidden part differs too");
        VERIFY_LACKS(rowsFor("host=b;password=heron"), "hidden part");
    }

    void anAnnotationThatNamesASecretIsShown() {
        VERIFY_HAS(
            everythingShown(compare(planOf({}), planOf({creating("{'ingress.kubernetes.io/auth-secret':'logins'}")}))),
            "logins");
    }

    void aWebhookWithARandomPathIsSecret() {
        const std::string shown = everythingShown(compare(
            planOf({}), planOf({creating("{'webhook_url':'https://a.test/in/x8k3j9q2mfy7tr5wz1','webhook':'https://"
                                         "b.test/deploy','url':'https://c.test/hooks/y9l4k9q2mfy7tr5wz1bnc4'}")})));
        VERIFY_LACKS(shown, "x8k3j9");
        VERIFY_LACKS(shown, "y9l4k9");
        VERIFY_HAS(shown, "b.test/deploy");
        VERIFY_HAS(shown, "c.test/hooks/");
    }

    void aScriptThatIsPlannedAsItsDigestShowsItsEditAndNoCredential() {
        const auto digestOf = [](const std::string& line) { return commonDigestsOf("#!/bin/sh\n" + line).at(2); };
        const auto planWith = [&](const std::string& line) {
            return planOf({creating("{'script':'" + digestOf(line) + "'}")},
                          configured("{'script':{'constant_value':'#!/bin/sh\\n" + line + "'}}"));
        };
        const Report report = compare(planWith("install nginx"), planWith("install curl PASSWORD=heron"));
        VERIFY_HAS(reviewOf(report), "install curl PASSWORD=(sensitive)");
        VERIFY_HAS(reviewOf(report), digestOf("install nginx"));
        VERIFY_LACKS(everythingShown(report), digestOf("install curl PASSWORD=heron"));
        VERIFY_LACKS(everythingShown(report), "heron");
    }

    void aShortKeyLooksRandomIfItMixesCaseAndDigits() {
        const std::string shown = everythingShown(compare(
            planOf({}),
            planOf({creating("{'X-Auth':'Jd83k0Lq0Zx7Vb2','sig':'Ab09x8Yz7Wv6','sort_key':'CreatedAt2026'}")})));
        VERIFY_LACKS(shown, "Jd83k0");
        VERIFY_LACKS(shown, "Ab09x8");
        VERIFY_HAS(shown, "CreatedAt2026");
    }

    void aPermissionOrAPlaceholderIsNoCredential() {
        const auto shown = [](const std::string& value) {
            return everythingShown(compare(planOf({}), planOf({creating("{'id-token':'" + value + "'}")})));
        };
        for (const char* open : {"write", "inherit", "${{ secrets.NPM_READ }}", "${DB_PASSWORD}", "{{ .Values.x }}"}) {
            VERIFY_HAS(shown(open), concat("\"", open, "\""));
        }
        for (const char* secret : {"${A:-heron}", "${A}heron${B}", "${heron", "heron}"}) {
            VERIFY_LACKS(shown(secret), "heron");
        }
    }

    void aPairMayStandInTwoElementsOrTwoKeys() {
        const auto shown = [](const std::string& values) {
            return everythingShown(compare(planOf({}), planOf({creating(values)})));
        };
        const std::string list =
            shown("{'set':[{'name':'e[0].value','value':'heron'},{'name':'e[1].value','value':'"
                  "plover'},{'name':'e[0].name','value':'API_TOKEN'},{'name':'e[1].name','value':'A'}]}");
        VERIFY_LACKS(list, "heron");
        VERIFY_HAS(list, "plover");
        VERIFY_LACKS(shown("{'set':{'e[0].name':'API_TOKEN','e[0].value':'heron'}}"), "heron");
    }
};

const plandiff::testing::Suite<TestCredentials> suite("credentials");

} // namespace credentials_suite

#include "tst_credentials.moc"
