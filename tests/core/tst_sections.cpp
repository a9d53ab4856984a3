// The block or section that a line stands in.
#include "core/text/sections.h"
#include "tests/support/checks.h"

using namespace plandiff;
using namespace plandiff::testing;

class TestSections : public QObject {
    Q_OBJECT

private slots:
    void headsTheLastLine_data() {
        addTextRows({{"nginx", "server {\n  listen 80;\n  location /admin/ {\n    allow 10.0.0.0/8;\n\n    deny all;",
                      "server › location /admin/"},
                     {"after a block", "server {\n  location / {\n    root /a;\n  }\n  listen 80;", "server"},
                     {"INI", "[server]\nport = 1\n[database]\n; a comment\nhost = a\npool = 5", "[database]"},
                     {"YAML", "a:\n  b:\n    c:\n      d:\n        e: 1", "b › c › d"},
                     {"a shell function", "deploy() {\n  cd /srv\n  rm -rf x", "deploy()"},
                     {"a shell test is no section", "[ -d /srv ]\nls", ""},
                     {"none", "set -e\nls", ""}});
    }
    void headsTheLastLine() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::vector<std::string_view> views = split(input, '\n');
        const std::vector<std::string> lines(views.begin(), views.end());
        COMPARE_TEXT(Sections(lines).headingOf(lines.size() - 1), expected);
    }
};

QTEST_GUILESS_MAIN(TestSections)
#include "tst_sections.moc"
