// The block or section that a line stands in.
#include "core/text/sections.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace sections_suite {

using namespace plandiff;
using namespace plandiff::testing;

class TestSections : public QObject {
    Q_OBJECT

private slots:
    // The heading of the line that holds @.
    void headings_data() {
        addTextRows({
            {"nginx", "server {\n  location / { return 204; }\n  location /admin/ { # }\n    deny @;\n  }\n}",
             "server › location /admin/"},
            {"after a block", "server {\nlocation ~ \"a{2\" {\nset $a ${b};\n}\nlisten @;\n}", "server"},
            {"the top level", "events {\n}\nuser @;", ""},
            {"a brace below its name", "upstream api\n{\n  server @;\n}", "upstream api"},
            {"TOML", "[server]\nport = 1\n[database] # main\nhosts = [\n[1, 2]\n]\n\ntimeout = @", "[database]"},
            {"a section's own line", "[a]\n[b@]", ""},
            {"YAML", "a:\n  b: 1\nspec:\n  containers:\n  - name: db\n  - name: web\n    image: @",
             "spec › containers › name: web"},
            {"after a YAML list", "a:\n- x\nb: @", ""},
            {"only the innermost", "a:\n b:\n  c:\n   d: |\n    @", "b › c › d"},
            {"HCL", "path \"secret/*\" {\n  allowed = {\n    a = @\n  }\n}", "path \"secret/*\" › allowed"},
            {"a function", "#!/bin/sh\n# don't {\ndeploy() {\n  [ -f x ]\n  echo it's ${#a} @\n}", "deploy()"},
            {"a heredoc", "cat >/etc/a.ini <<'END'\n[main]\nx = @\nEND", "cat >/etc/a.ini <<'END' › [main]"},
            {"after a heredoc", "f() {\ncat <<END\n[main]\na {\nEND\necho @\n}", "f()"},
            {"tags", "<VirtualHost *:80>\n  <Directory />\n  <Location /a>\n    Require @\n",
             "<VirtualHost *:80> › <Location /a>"},
            {"INI", "[server]\nport = 1\n[database]\n; a comment {\npool = @", "[database]"},
            {"a shell test is no section", "[ -d /srv ]\nls @", ""},
            {"too many closers", "}\n}\na {\n@", "a"},
        });
    }

    void headings() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::vector<std::string_view> views = split(input, '\n');
        const std::vector<std::string> lines(views.begin(), views.end());
        const auto marked = std::ranges::find_if(lines, [](const std::string& line) { return contains(line, "@"); });
        COMPARE_TEXT(Sections(lines).headingOf(static_cast<std::size_t>(marked - lines.begin())), expected);
    }
};

const plandiff::testing::Suite<TestSections> suite("sections");

} // namespace sections_suite

#include "tst_sections.moc"
