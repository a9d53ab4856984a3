// The gate, end to end, with each of terraform and tofu that is on PATH. It needs no provider and no network.
#include "app/convert/show_json.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace real_tool_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr std::string_view configuration = R"(
variable "pin" {
  default   = "hunter2-pin"
  sensitive = true
}
resource "terraform_data" "db" {
  input = { size = 20, pin = var.pin }
}
resource "terraform_data" "web" {
  input = [terraform_data.db.id, terraform_data.db.output]
}
)";

constexpr std::string_view everyKindOfValue = R"(
resource "terraform_data" "counted" {
  count            = 2
  triggers_replace = [terraform_data.db.output]
}
resource "terraform_data" "mixed" {
  input = {
    numbers = [0.1, 0.5, -7, 1e30, 18446744073709551617]
    set     = toset(["b", "a", terraform_data.db.id])
    map     = { "a.b" = null, "é" = true, id = terraform_data.db.id }
    nothing = { list = [], text = "" }
  }
}
output "some" {
  value     = { known = 1.25, later = terraform_data.web.id }
  sensitive = true
}
)";

bool runs(const std::string& tool, const Scratch& folder, const std::string& arguments) {
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(folder.path()));
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process.start(QString::fromStdString(tool), QString::fromStdString(arguments).split(u' '));
    return process.waitForFinished(-1) && process.exitCode() == 0;
}

} // namespace

class TestRealTool : public QObject {
    Q_OBJECT

private slots:
    void aReplanPassesAndAnEditIsRefused() {
        if (installedTools().empty()) {
            QSKIP("neither terraform nor tofu is on PATH");
        }
        qputenv("CHECKPOINT_DISABLE", "1");
        for (const std::string& tool : installedTools()) {
            const Scratch folder;
            const auto cli = [&](std::vector<std::string> words, const std::string& input = "") {
                words.insert(words.end(), {"--chdir", folder.path()});
                return runCli(words, input);
            };
            const std::string key = folder.write("key", "0123456789abcdef");
            const auto verify = [&](const std::string& plan) {
                return cli({"verify", folder.path(plan), "--receipt", folder.path("receipt"), "--source", "rev",
                            "--key-file", key});
            };
            folder.write("main.tf", configuration);
            QVERIFY(runs(tool, folder, "init") && runs(tool, folder, "plan -out=first") &&
                    runs(tool, folder, "plan -out=second"));
            COMPARE_TEXT(cli({"approve", folder.path("first"), "--source", "rev", "--allow", "create", "--key-file",
                              key, "-o", folder.path("receipt")})
                             .out,
                         "Approved: 2 create.\n");
            QCOMPARE(verify("second").status, 0);

            folder.write("main.tf", replaced(configuration, "20", "30"));
            QVERIFY(runs(tool, folder, "plan -out=edited"));
            const CliResult refused = verify("edited");
            QCOMPARE(refused.status, 1);
            VERIFY_HAS(refused.err, "Resources that differ: terraform_data.db.");

            const CliResult diff = cli({"diff", folder.path("first"), "-", "--all"}, readFile(folder.path("edited")));
            VERIFY_HAS(diff.out, "input.size  20  │  30");
            VERIFY_LACKS(diff.out, "hunter2");
        }
    }

    void readingDirectlyAgreesWithShowJson() {
        if (installedTools().empty()) {
            QSKIP("neither terraform nor tofu is on PATH");
        }
        qputenv("CHECKPOINT_DISABLE", "1");
        for (const std::string& tool : installedTools()) {
            const Scratch folder;
            folder.write("main.tf", concat(configuration, everyKindOfValue));
            QVERIFY(runs(tool, folder, "init") && runs(tool, folder, "plan -out=create") &&
                    runs(tool, folder, "apply create"));
            folder.write("main.tf",
                         concat(replaced(configuration, "20", "30"),
                                replaced(replaced(everyKindOfValue, "= 2", "= 1"), "\"mixed\"", "\"renamed\""),
                                "moved {\n  from = terraform_data.mixed\n  to = terraform_data.renamed\n}\n"));
            QVERIFY(runs(tool, folder, "plan -out=edit -replace=terraform_data.web") &&
                    runs(tool, folder, "plan -destroy -out=destroy"));
            for (const char* name : {"create", "edit", "destroy"}) {
                const Source source = readSource(folder.path(name));
                const PlanPtr shown = loadPlan(source, {showJsonConverter({tool, folder.path()})});
                QVERIFY(shown->plan().changes().size() >= 5);
                VERIFY_HAS(render(explain({loadPlan(source, {.readsDirectly = true}), shown}), Format::Text),
                           "The plans make the same changes to resources and outputs");
            }
        }
    }
};

const plandiff::testing::Suite<TestRealTool> suite("real_tool");

} // namespace real_tool_suite

#include "tst_real_tool.moc"
