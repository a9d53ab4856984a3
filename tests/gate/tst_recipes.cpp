// Runs the shell steps of the manual's CI recipes against a real Terraform or OpenTofu.
#include "core/text/yaml.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"

#include <QProcess>
#include <QStandardPaths>

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// Every `run`, and each line of a `script`, in their order. Atlantis' own `init` step is written out.
std::string scriptOf(json::Value steps) {
    std::string script;
    for (const json::Value step : steps) {
        script +=
            concat(step.text() == "init" ? "terraform init" : (step.isString() ? step : step["run"]).text(), "\n");
    }
    return script;
}

class Pipeline {
public:
    explicit Pipeline(const QString& tool) {
        create_directory(std::filesystem::path(m_scratch.path("bin")));
        std::filesystem::create_symlink(tool.toStdString(), m_scratch.path("bin/terraform"));
        std::filesystem::create_symlink(PLANDIFF_CLI_PATH, m_scratch.path("bin/plandiff-cli"));
        m_scratch.writeProgram("bin/gh", "echo \"$@\" >gh-called\n");
        m_scratch.write("key", "0123456789abcdef");
        setInput("approved");
    }

    void setInput(const std::string& input) const {
        m_scratch.write("main.tf", concat("resource \"terraform_data\" \"a\" {\n  input = \"", input, "\"\n}\n"));
    }
    bool hasApplied() const { return contains(readFile(m_scratch.path("terraform.tfstate")), "terraform_data"); }

    /// Empty if it succeeds.
    std::string failureOf(const std::string& script) const {
        QProcess shell;
        shell.setWorkingDirectory(QString::fromStdString(m_scratch.path()));
        shell.setProcessChannelMode(QProcess::MergedChannels);
        const std::string environment =
            concat("export PATH=$PWD/bin:$PATH CHECKPOINT_DISABLE=1 RUNNER_TEMP=$PWD GITHUB_PATH=path GITHUB_SHA=abc "
                   "CI_COMMIT_SHA=abc HEAD_COMMIT=abc PULL_REQUEST=1 ",
                   "PLANFILE=$PWD/default.tfplan PLANDIFF_KEY=0123 PLANDIFF_KEY_FILE=key PLANDIFF_URL=file:/"
                   "/" PLANDIFF_CLI_PATH " PLANDIFF_SHA256=$(sha256sum <" PLANDIFF_CLI_PATH " | cut -c-64)\n");
        shell.start(QStringLiteral("bash"), {QStringLiteral("-ec"), QString::fromStdString(environment + script)});
        shell.waitForFinished(-1);
        return shell.exitCode() == 0 ? "" : shell.readAll().toStdString();
    }

private:
    Scratch m_scratch;
};

} // namespace

class TestRecipes : public QObject {
    Q_OBJECT

private slots:
    // The file, and the keys that lead to the steps of its review and of its apply.
    void recipe_data() {
        addTextRows({{"GitHub Actions", "github-actions.yml", "jobs.review.steps jobs.apply.steps"},
                     {"GitLab CI", "gitlab-ci.yml", "review.script apply.script"},
                     {"Atlantis", "atlantis.yaml", "workflows.plandiff.plan.steps workflows.plandiff.apply.steps"}});
    }

    void recipe() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        QString tool = QStandardPaths::findExecutable(QStringLiteral("tofu"));
        tool = tool.isEmpty() ? QStandardPaths::findExecutable(QStringLiteral("terraform")) : tool;
        if (tool.isEmpty()) {
            QSKIP("neither tofu nor terraform is on PATH");
        }
        const ParsedYaml recipe = parseYaml(readFile(testFile("../docs/recipes/" + input)), 20, 100000);
        std::vector<std::string> scripts;
        for (const std::string_view keys : split(expected, ' ')) {
            json::Value steps = recipe.document->root();
            for (const std::string_view key : split(keys, '.')) {
                steps = steps[key];
            }
            scripts.push_back(scriptOf(recipe.document->root()["default"]["before_script"]) + scriptOf(steps));
        }
        const Pipeline pipeline(tool);
        COMPARE_TEXT(pipeline.failureOf(scripts[0]), "");
        pipeline.setInput("pushed later");
        VERIFY_HAS(pipeline.failureOf(scripts[1]), "Resources that differ: terraform_data.a.");
        QVERIFY(!pipeline.hasApplied());
        pipeline.setInput("approved");
        COMPARE_TEXT(pipeline.failureOf(scripts[1]), "");
        QVERIFY(pipeline.hasApplied());
    }
};

QTEST_GUILESS_MAIN(TestRecipes)
#include "tst_recipes.moc"
