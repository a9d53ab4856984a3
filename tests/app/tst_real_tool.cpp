// The gate, end to end, with each of terraform and tofu that is on PATH. It needs no provider and no network.
#include "app/convert/show_json.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"

#include <QProcess>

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
};

QTEST_GUILESS_MAIN(TestRealTool)
#include "tst_real_tool.moc"
