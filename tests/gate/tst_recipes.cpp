// Runs the shell steps of the manual's CI recipes against a real Terraform or OpenTofu.
#include "core/text/yaml.h"
#include "tests/support/checks.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QStandardPaths>

namespace recipes_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

namespace fs = std::filesystem;

QString realTool() {
    const QString tofu = QStandardPaths::findExecutable(QStringLiteral("tofu"));
    return tofu.isEmpty() ? QStandardPaths::findExecutable(QStringLiteral("terraform")) : tofu;
}

class Pipeline {
public:
    /// `variables` are what the service sets, as a shell assigns them.
    Pipeline(const std::string& recipe, std::string shell, const std::string& toolName, std::string variables)
        : m_recipe(parseYaml(readFile(testFile("../docs/recipes/" + recipe)), 20, 100000)), m_shell(std::move(shell)),
          m_variables(std::move(variables)) {
        create_directory(fs::path(folder.path("bin")));
        fs::create_symlink(PLANDIFF_CLI_PATH, folder.path("bin/plandiff-cli"));
        fs::create_symlink(realTool().toStdString(), folder.path("bin/" + toolName));
        folder.write("key", "0123456789abcdef");
        setInput("approved");
    }

    json::Value recipe() const { return m_recipe.document->root(); }

    void setInput(const std::string& input) const {
        folder.write("main.tf", concat("resource \"terraform_data\" \"a\" {\n  input = \"", input, "\"\n}\n"));
    }
    std::string state(const std::string& file = "terraform.tfstate") const { return readFile(folder.path(file)); }

    /// Runs each `run`, or each line of a `script`, in a shell of its own. Empty if all succeed.
    std::string failureOf(json::Value steps, const std::string& moreVariables = "") const {
        for (const json::Value step : steps) {
            // `init` is Atlantis' own step.
            folder.write("step",
                         step.text() == "init" ? "terraform9.9.9 init" : (step.isString() ? step : step["run"]).text());
            const CliResult result = runInShell(concat("cd \"$1\" && export PATH=$PWD/bin:$PATH CHECKPOINT_DISABLE=1 ",
                                                       m_variables, " ", moreVariables, " && ", m_shell, " step"),
                                                folder.path());
            if (result.status != 0) {
                return concat("exit ", std::to_string(result.status), "\n", result.out, result.err);
            }
        }
        return "";
    }

    Scratch folder;

private:
    ParsedYaml m_recipe;
    std::string m_shell;
    std::string m_variables;
};

void appliesOnlyWhatWasReviewed(const Pipeline& pipeline, json::Value review, json::Value apply) {
    COMPARE_TEXT(pipeline.failureOf(review), "");
    pipeline.setInput("pushed later");
    VERIFY_HAS(pipeline.failureOf(apply), "Resources that differ in an edit: terraform_data.a.");
    VERIFY_LACKS(pipeline.state(), "terraform_data");
    pipeline.setInput("approved");
    COMPARE_TEXT(pipeline.failureOf(apply), "");
    VERIFY_HAS(pipeline.state(), "terraform_data");
}

} // namespace

class TestRecipes : public QObject {
    Q_OBJECT

private slots:
    void init() {
        if (realTool().isEmpty()) {
            QSKIP("neither tofu nor terraform is on PATH");
        }
    }

    void gitHub() {
        const Pipeline pipeline("github-actions.yml", "bash -e", "terraform",
                                "GITHUB_SHA=abc GITHUB_REPOSITORY=o/r GITHUB_RUN_ID=7 PULL_REQUEST=1 PLANNED_HEAD=head "
                                "PLANDIFF_KEY=0123");
        // `gh api PATH --jq FILTER` is answered from the file that is named as the path ends.
        pipeline.folder.writeProgram("bin/gh", "[ \"$1\" != api ] || jq -r \"$4\" \"${2##*/}\"\n");
        pipeline.folder.write("1", R"({"head":{"sha":"head"}})");
        const json::Value jobs = pipeline.recipe()["jobs"];
        const auto review = [&](const std::string& state, const std::string& environment) {
            pipeline.folder.write("approvals", jsonText(concat("[{'state':'", state, "','environments':[{'name':'",
                                                               environment, "'}]}]")));
        };

        pipeline.folder.write("approvals", "[]");
        VERIFY_HAS(pipeline.failureOf(jobs["apply"]["steps"]), "Nobody approved");
        review("rejected", "production");
        VERIFY_HAS(pipeline.failureOf(jobs["apply"]["steps"]), "Nobody approved");
        review("approved", "preproduction");
        VERIFY_HAS(pipeline.failureOf(jobs["apply"]["steps"]), "Nobody approved");
        review("approved", "production");
        VERIFY_HAS(pipeline.failureOf(jobs["apply"]["steps"], "PLANNED_HEAD=older"), "has a later commit");
        appliesOnlyWhatWasReviewed(pipeline, jobs["review"]["steps"], jobs["apply"]["steps"]);
    }

    void gitLab() {
        const Pipeline pipeline("gitlab-ci.yml", "sh -e", "terraform", "CI_COMMIT_SHA=abc PLANDIFF_KEY_FILE=key");
        const json::Value recipe = pipeline.recipe();
        COMPARE_TEXT(pipeline.failureOf(recipe["default"]["before_script"]), "");
        appliesOnlyWhatWasReviewed(pipeline, recipe["review"]["script"], recipe["apply"]["script"]);
    }

    void atlantis() {
        const Pipeline pipeline = atlantisIn("default");
        const json::Value workflow = pipeline.recipe()["workflows"]["plandiff"];
        appliesOnlyWhatWasReviewed(pipeline, workflow["plan"]["steps"], workflow["apply"]["steps"]);
        for (const fs::path& file : fs::directory_iterator(pipeline.folder.path())) {
            VERIFY_LACKS(file.filename().string(), "tfplan");
        }
    }

    void atlantisKeepsTheWorkspaceItsVariablesAndTheCommentsArguments() {
        const Pipeline pipeline = atlantisIn("staging");
        pipeline.setInput("${terraform.workspace} ${var.file} ${var.comment}");
        pipeline.folder.write("variables.tf", "variable \"file\" {}\nvariable \"comment\" {}\n");
        create_directory(fs::path(pipeline.folder.path("env")));
        pipeline.folder.write("env/staging.tfvars", "file = \"large\"\n");
        const json::Value workflow = pipeline.recipe()["workflows"]["plandiff"];
        // atlantis plan -w staging -- -var 'comment=a, b'
        COMPARE_TEXT(
            pipeline.failureOf(workflow["plan"]["steps"], R"(COMMENT_ARGS='\-\v\a\r,\c\o\m\m\e\n\t\=\a\,\ \b')"), "");
        COMPARE_TEXT(pipeline.failureOf(workflow["apply"]["steps"]), "");
        VERIFY_HAS(pipeline.state("terraform.tfstate.d/staging/terraform.tfstate"), "staging large a, b");
        VERIFY_LACKS(pipeline.state(), "terraform_data");
    }

private:
    static Pipeline atlantisIn(const std::string& workspace) {
        return {"atlantis.yaml", "sh", "terraform9.9.9",
                concat("ATLANTIS_TERRAFORM_DISTRIBUTION=terraform ATLANTIS_TERRAFORM_VERSION=9.9.9 HEAD_COMMIT=abc "
                       "PLANDIFF_KEY_FILE=key COMMENT_ARGS= WORKSPACE=",
                       workspace, " PLANFILE=$PWD/", workspace, ".tfplan")};
    }
};

const plandiff::testing::Suite<TestRecipes> suite("recipes");

} // namespace recipes_suite

#include "tst_recipes.moc"
