#include "core/secrets/credential_patterns.h"

#include "core/base/text.h"

namespace plandiff {
namespace {

using enum CredentialPattern::Test;
using enum CredentialPattern::Extent;

/// In a regex of the table, `%WORD%` stands for one of these. Each may use those after it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> abbreviations{{
    {"%NAME%", R"~((?P<name>[\w.-]*%STEM%[\w.-]*))~"},
    {"%PASSWORD%", R"~((?P<name>[\w.-]*(?i:pass|passwd|password|passphrase|pwd|secret)))~"},
    {"%STEM%", "(?i:pass|pw|psk|pat|secret|token|credential|key|auth|bearer|jwt|salt|pepper|seed|cookie|connection|"
               "origin-verify|bundle_|encrypt)"},
    {"%VALUE%", "(?:%QUOTED%|%WORD%)"},
    // An open quote is enough, since text may be cut. The second kind is a string inside a string.
    {"%QUOTED%", R"~((?:"""\s*((?s:.*?))\s*(?:"""|\z)|\\+"([^"\n]*[^"\\\n])|"((?:[^"\\\n]|\\.)*)|)~"
                 R"~('((?:[^'\n]|'')*)))~"},
    // A password may hold `;`, `&`, `,` and quotes, so those end it only where more syntax follows.
    {"%WORD%", R"~(([^\s"'`{\[(=|>;&]\S*?)(?:[;&,][\w .-]+=|[;&]*(?:\s|$|</|\\*["'](?:\W|$))))~"},
    {"%LINE%", R"~(([^\s"'`{\[|>&*!<#].*?),?(?:[ \t]+#.*|[ \t\r]*)$)~"},
    // Between two members of one object in JSON, YAML, HCL or XML, with room for a third.
    {"%NEXT%", R"~(["']?[\s,]+(?:["']?[\w-]+["']?[ \t]*[:=][ \t]*[^\s,{}<>]+[\s,]+)?["']?)~"},
    {"%IS%", R"~(["']?[ \t]*[:=][ \t]*)~"},
    // No letter or digit is before it, unless that is the end of a `\n`.
    {"%START%", R"~((?:^|[^A-Za-z0-9]|\\[nrt]))~"},
}};

// Between ‹ and › stands the sign of a pattern, where that is less than all of it.
// clang-format off
std::vector<CredentialPattern> abbreviatedPatterns() {
    return {
    // A name and its value
    {R"~(%NAME%["'\]]{0,2}[ \t]*(?:=>|:=|\?=|=)[ \t]*%VALUE%)~", Name, "export DB_PASSWORD=«he;ron&7»; run"},
    // An element of a container's `env`, or a line of its file, needs no quotes. A command has options or paths.
    {R"~((?:^[ \t]*(?:- )?|["'])%NAME%=([^\s"'`{\[(=|>;&][^\s;&|"]*(?: +[^\s=;&|<>\\#"'./$-][^\s=;&|<>"]*?)+))~"
     R"~((?:\\*"|'(?:\W|$)|[ \t\r]*$))~", Name, "SMTP_PASSWORD=«grey heron wades»"},
    {R"~(%NAME%[ \t]*:[ \t]+%VALUE%)~", Name, "curl -H 'X-Api-Key: «heron7»' -v"},
    {R"~(%NAME%\\*["'][ \t]*:\s*(?:%QUOTED%|([\w+/.-][^\s,}\]"']*)))~", Name, R"({"token":"«her\"on»","n":1,})"},
    {R"~(^[ \t-]*%PASSWORD%(?:[ \t]+=|:)[ \t]+%LINE%)~", Name, "[db]\npassword = «grey heron» # old\n"},
    {R"~(%NAME%=\{([^{}\s"'](?:[^}\n]|\}\})*)\}[;\s"']?)~", Name, "Uid=app;Pwd={«he;}}ron»};Encrypt=yes"},
    {R"~(%NAME%[ \t]*=[ \t]*<<-?\w+\r?\n\s*((?s:.*?))(?:\r?\n\s*[A-Z]+\r?$|\z))~", Name, "token = <<EOT\n«heron»\nEOT\n"},
    {R"~(\$\{%NAME%:[-=]?([^?+}\s][^}\n]*))~", Name, "run ${DB_PASSWORD:-«heron»}"},
    {R"~(\(\s*["']#?%NAME%["']\s*,\s*%QUOTED%)~", Name, "define('DB_PASSWORD', '«heron»');"},
    {R"~(%NAME%(?:%IS%[\w.$\[("']+)?["'\])]{0,2}[ \t]*(?:\|\||\?\?|[ \t]or[ \t])[ \t]*%QUOTED%)~", Name,
     "connect(process.env.DB_PASSWORD || '«heron»')"},
    {R"~(%NAME%["'\]\\]*\)\.(?:fill|type|send_?[kK]eys)\(%QUOTED%)~", Name, "page.locator('#password').fill('«heron»')"},
    {R"~(%NAME%["']?:[ \t]*(?:[|>][-+\d]*|&\w+)?[ \t\r]*$)~", Name,
     "{{ if .on }}\nsecrets:\n  name: db\n  a: |\n    «heron»\nport: 1", Lines},
    {R"~(%NAME%%IS%[\[{])~", Name, R"(curl -d '{"secrets": {"name": "db", "a": ["«heron»"]}, "b": "c"}')", Brackets},

    // A name, a space and its value
    {R"~((?:^|\s)--?%NAME%[ \t]+(?:%QUOTED%|([^\s"'`{\[(=|<>;&\\-]\S*?)[;"']*(?:\s|$)))~", Setting,
     "Install-Forest -AdminPassword «heron7» -Force"},
    {R"~(^[ \t]*%NAME%[ \t]+(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"'{(=]\S*?));?(?:[ \t]+#.*|[ \t\r]*)$)~", Setting,
     "maxmemory 1gb\nrequirepass «heron»\n"},
    {R"~((?i:header|_param|\b(?:setenv|setx?|env))[ \t]+["']?\$?%NAME%["']?[ \t]+%VALUE%)~", Setting,
     "proxy_set_header X-Api-Key «heron»;"},
    {R"~(\b(?P<name>(?:(?:re)?set|change|update|insecure)-[\w-]*(?i:password))[ \t]+%VALUE%)~", Setting,
     "grafana-cli admin reset-admin-password «heron»"},
    {R"~((?P<name>[\w.-]*(?i:password|passwd|secret|token|api[_-]?key))["']?(?: [^\n|;]*?)?? (?:--body|--value|-b)[ =]%VALUE%)~",
     Name, "gh secret set NPM --repo acme/shop --body «heron»"},
    {R"~(%NAME%[ \t]+["']?([\w+/~.=-]{16,}))~", Random, "aws configure set aws_secret_access_key «Invented0Heron1Key2»"},
    {R"~((?P<name>(?i:password|passwd))[ \t]+[EN]?%QUOTED%)~", Name, "CREATE ROLE app LOGIN PASSWORD '«her''on»';"},
    {R"~(‹(?i:identified(?: with \w+)? by(?: password)?)›\s+%VALUE%)~", None, "CREATE USER app IDENTIFIED BY '«heron»';"},
    {R"~(\b‹login›\s+\S+\s+password\s+(\S+))~", None, "machine example.test login app password «heron»"},
    {R"~(\b‹stats auth ›[^\s:]+:(\S+))~", None, "stats auth admin:«heron»"},
    {R"~(\b(?:user|(?i:setuser)) \S+‹ on ›(?:\S+ )*?["']?>([^\s"']+))~", None, "user app on >«heron» ~app:* +@read"},
    {R"~(\b‹Bearer›[ \t]+%VALUE%)~", None, "Authorization: Bearer «heron»"},
    {R"~(\b‹(?:Basic|Token|token|ApiKey|SSWS|Splunk|GenieKey)[ \t]›+([\w+/=.-]{16,}))~", Random,
     "Authorization: Basic «YWxpY2U6aW52ZW50ZWQ=»"},

    // A name and a value side by side
    {R"~((?i:name|key)%IS%["']?%NAME%%NEXT%(?i:(?:parameter)?value)(?:%IS%(?:%QUOTED%|(\d+))|=%WORD%|:[ \t]+%LINE%))~",
     Name, R"(<add key="DbPassword" value="«heron»"/>)"},
    {R"~((?i:value)%IS%(?:"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|([^\s"'|>,][^\n,]*?))%NEXT%(?i:name|key)%IS%["']?%NAME%)~",
     Name, "- value: «heron»\n  name: API_TOKEN\n- value: a\n- name: B_TOKEN"},
    {R"~(name: ["']?%NAME%["']?\s+value: [|>][-+\d]*\r?$)~", Name, "- name: API_TOKEN\n  value: |\n    «heron»\n", Lines},
    {R"~(\.name["']?=["']?%NAME%["']?[\s,\\]+(?:--set\S*\s+)?\S+\.value["']?=%VALUE%)~", Name,
     "--set env[0].name=API_TOKEN --set env[0].value=«heron» --wait"},

    // XML
    {R"~(<(?:\w+:)?%NAME%(?:\s(?:[^<>]*[^<>/])?)?>\s*(?:<!\[CDATA\[((?s:.*?))(?:\]\]>|\z)|([^<]*[^<\s])\s*</))~", Name,
     "<server><password>«heron»</password></server>"},
    {R"~((?i:name|key)=["']%NAME%["'](?:[^<>]*[^<>/])?>\s*(?:<(?i:value)>\s*)?([^<]*[^<\s])\s*</)~", Name,
     R"(<set-header name="x-functions-key" a="b"> <value>«Invented0Heron1Key2»</value> </set-header>)"},
    {R"~(<(?i:name|key)>%NAME%</\w+>\s*<(?i:value|string)>([^<]+)</)~", Name,
     "<name>db.password</name> <value>«heron»</value>"},
    {R"~((?P<name>(?i:password))>\s*<(?i:value)>([^<]+)</)~", Name,
     "<AdministratorPassword><Value>«heron»</Value></AdministratorPassword>"},

    // Addresses. After a host, digits and a slash are a port and a path, but a database's path has no `@`.
    {R"~(://[^\s/:"'\[]*:([^\s/"']+)@)~", None, "amqp://app:«her@on»@mq/jobs"},
    {R"~(://[^\s/:"'\[]*:((?:\d*[^\d\s/"'@][^\s/"'@]*)?/[^\s"'@]*)@[\w$\[])~", None, "https://app:«he/ron»@host/a"},
    {R"~((?:sql|postgres|redis|mongo|amqp)[\w+]*‹://[^\s/:"'\[]*:(\d+/[^\s"'@?]*)@›)~", None, "redis://:«77/heron»@cache"},
    {R"~(://([^\s/:"'@]{16,})(?::|:x-oauth-basic)?@)~", Random, "https://«Invented0Heron1Key2»@git.example/r"},
    {R"~(\b‹(?:x-access-token|x-token-auth|gitlab-ci-token):›([^\s"'@]+))~", None, "x-access-token:«heron»"},
    {R"~(:([^\s"']+)‹@(?:tcp[46]?|unix|cloudsql[\w-]*)\(›)~", None, "app:«her/on»@tcp(db:3306)/shop"},
    {R"~(‹(?:oracle:\w+:|\bsqlplus (?:-\w+ )*)›\w+/([^\s@]+))~", None, "jdbc:oracle:thin:app/«heron»@db:1521/shop"},

    // Lists of users: pgbouncer's, .pgpass, and hashes as in htpasswd and shadow
    {R"~(^[ \t]*"[^"\s]+"[ \t]+"((?:[^"\n]|"")+)"[ \t\r]*$)~", None, "\"app\" \"«heron»\"\n"},
    {R"~((?:^|["'])[\w.*-]+‹:(?:[56]43\d|\*):›[\w*-]+:[\w.@*-]+:([^\s"']+))~", None, "db:5432:*:app:«heron»"},
    {R"~((‹\$(?:2[abxy]|[156y]|apr1|argon2\w+)\$›[\w./=,+]+\$[\w./=,+$]{16,}))~", Form, "app:«$apr1$salt$Invented0Heron1Hash2»"},

    // The users of file servers in containers, each with its password after its name
    {R"~(‹(?:FTP|SAMBA|SMB)_USERS?=›["']?[\w.-]+[:;|]([^\s"'][^\n"']*))~", None, "SFTP_USERS=app:«heron:1001»"},

    // Commands that take a password under a letter, or under no name
    {R"~(\b‹(?:mysql\w*|mariadb[\w-]*) ›(?:[^\n|;]* )?-p%VALUE%)~", None, "mysql -u app -p«heron» shop"},
    {R"~(\b(?:sshpass|(?:docker|podman|az|oc|cf|registry) login(?: [^\n|;]*?)??|(?:mongo\w*|twine) [^\n|;]*?)‹ -p› ?%VALUE%)~", None,
     "docker login -u app -p «heron» registry.example"},
    {R"~(\b(?:redis-cli(?: [^\n|;]*?)?? -a|(?:sqlcmd|bcp)(?: [^\n|;]*?)?? -P|ldap\w+(?: [^\n|;]*?)?? -w) %VALUE%)~", None,
     "redis-cli -h cache -a «heron» ping"},
    {R"~(\b‹(?:curl|etcdctl) ›(?:(?:[^\n|;]|\\\n)*? )??(?:-u ?|--user[ =])["']?[^\s:"']*:([^\s"']+))~", None, "curl -s -u app:«heron» host"},
    {R"~(\becho (?:-\w )?["']?[\w.-]+:([^\s"'|]+)["']? *\| *(?:sudo )?‹chpasswd›)~", None, "echo 'root:«heron»' | chpasswd"},
    {R"~(\becho (?:-\w )?["']?([^\s"'|]+)["']? *\| *[^\n|]*‹(?:--password-stdin|passwd --stdin)›)~", None,
     "echo «heron» | docker login -u app --password-stdin"},
    {R"~(\b‹(?:(?:ht|mosquitto_)passwd (?:-\w+ )*-\w*b\w* (?:-\w+ )*\S+|net user|rabbitmqctl (?:add_user|change_password))› \S+ (?:%QUOTED%|([^\s"'/]\S*)))~", None,
     "net user app «heron» /add"},
    {R"~(‹(?i:ConvertTo-SecureString)›(?: -(?i:String|AsPlainText|Force))* %QUOTED%)~", None,
     "ConvertTo-SecureString '«$heron7»' -AsPlainText"},
    {R"~(\b‹mc (?:alias set|config host add) ›\S+ \S+ \S+ %VALUE%)~", None, "mc alias set local http://minio app «heron»"},
    {R"~(‹sonar\.login=›%VALUE%)~", None, "sonar-scanner -Dsonar.login=«heron»"},
    {R"~(\bpass(?:in|out|word)? pass:([^\s"']+))~", None, "openssl pkcs12 -passout pass:«heron»"},

    // Private keys: PEM, OpenSSH and PGP; PuTTY. Then a Kubernetes Secret in YAML and in JSON.
    {R"~(BEGIN [A-Z\d ]*‹PRIVATE KEY›(?: BLOCK)?-----\s*((?s:.*?))\s*(?:-----END|\z))~", Form,
     "-----BEGIN EC PRIVATE KEY-----\n«heron»\n-----END EC PRIVATE KEY-----\n"},
    {R"~(‹Private-Lines:›\s*((?s:.*)))~", Form, "Private-Lines: «1\nheron»"},
    {R"~(\bkind"?: ?["']?Secret(?:["'\s]|$))~", None, "#!/bin/sh\nkind: Secret\ndata:\n  a: «heron»\ntype: Opaque", SecretData},

    // Tokens with a well-known prefix: GitHub, GitLab, Atlassian, age; Slack, Stripe, Shopify; Google, DigitalOcean,
    // Vault, Doppler, Tailscale, Grafana, New Relic, Sentry; Docker, model providers, HCP Terraform
    {R"~(%START%(‹(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt|cbt)-|AT[AC]TT|AGE-SECRET-KEY-|)~"
     R"~(xox[bparse]-|xapp-|[sr]k_(?:live|test)_|whsec_|shp(?:at|ss|ca)_|)~"
     R"~(ya29\.|GOCSPX-|do[op]_v1_|hv[sb]\.|dp\.[sp]t\.|tskey-|glsa_|glc_|NRAK-|sntry[su]_|)~"
     R"~(dckr_pat_|sk-ant-|sk-proj-|atlasv1\.)›[\w.-]{16,}))~", Token, "use «ghp_Invented0Heron1Key2» here"},
    // Prefixes that names have too need more after them: Google, Databricks, npm, Hugging Face, JSON Web Tokens
    {R"~(%START%(‹(?:AIza|dapi|npm_|hf_|eyJ(?:hbGci|0eXAi|raWQi))›[\w.-]{30,}))~", Token,
     "«npm_Invented0Heron1Key2Invented0Heron1»"},
    // SendGrid, PyPI, OpenAI
    {R"~(%START%(‹(?:SG\.|pypi-|sk-)›[\w.-]{40,}))~", Token, "«sk-Invented0Heron1Key2Invented0Heron1Key2Inv»"},
    // An Entra client secret, and the keys of Azure's services, which have their signs further in
    {R"~(([\w~.-]{3}‹[78]Q~›[\w~.-]{31,}))~", Form, "login «Inv8Q~ented.Heron_Invented-Heron~Invented» now"},
    {R"~(([\w+/-]*‹(?:\+ASt|\+ACR|\+ABa|ACDb|AzFu|AzSe|AzCa)›[\w+/-]{5,6}==?))~", Form,
     "use «InventedHeronInventedHeronAzFuHeronA==» here"},
    {R"~(([\w+/-]*‹JQQJ99›[\w+/-]{26,}=*))~", Form, "use «InventedHeronJQQJ99InventedHeronInventedHeron» here"},

    // Signed addresses: Azure, AWS, CloudFront, Google; and an Azure Function's key
    {R"~(%START%‹(?:sig|[Ss]ignature)=›([^\s"'<>&;\\]{8,}))~", Form, "https://h/p?X-Amz-Signature=«invented»&a=1"},
    {R"~(‹[?&](?:code|key)=›([^\s"'<>&;\\]{20,}))~", Form, "https://h/api?code=«Invented0Heron1Key2Inv»&a=1"},
    // Webhooks, whose path is the credential
    {R"~(‹(?:hooks\.(?:slack|zapier)\.com/|discord(?:app)?\.com/api/webhooks/|webhook\.office\.com/|)~"
     R"~(outlook\.office\.com/webhook/|events(?:\.eu)?\.pagerduty\.com/integration/|api\.telegram\.org/bot|)~"
     R"~(hooks\.chime\.aws/incomingwebhooks/|alert\.victorops\.com/integrations/|hc-ping\.com/)›([^\s"'<>&;\\]{16,}))~",
     Form, "https://hooks.slack.com/«services/T0/B0/Invented»"},
    {R"~(://[^\s"']+‹/(?:web)?hooks?/›([A-Za-z\d]{20,}))~", Random, "https://chat.example/hooks/«invented0heron1key2inv»"},
    };
}
// clang-format on

std::string spelledOut(std::string regex) {
    for (const auto& [abbreviation, meaning] : abbreviations) {
        regex = replaced(regex, abbreviation, meaning);
    }
    return regex;
}

} // namespace

std::span<const CredentialPattern> credentialPatterns() {
    // Never freed, since a background job may still be searching at exit.
    static const std::vector<CredentialPattern>& patterns = *[] {
        auto* all = new std::vector(abbreviatedPatterns());
        for (CredentialPattern& pattern : *all) {
            const std::string marked = spelledOut(pattern.regex);
            const std::size_t begin = contains(marked, "‹") ? marked.find("‹") : 0;
            pattern.sign = replaced(marked.substr(begin, marked.find("›") - begin), "‹", "");
            pattern.regex = replaced(replaced(marked, "‹", ""), "›", "");
        }
        return all;
    }();
    return patterns;
}

std::string credentialNameRegex() {
    // Most certificates hold a stem by chance, so a sign must follow it. A pair's name may end its line.
    return spelledOut(R"~(%STEM%[\w.-]*(?:[ \t=:?"'\\\]<>|)]|\r?\n[ \t])|(?i:value)%IS%)~");
}

} // namespace plandiff
