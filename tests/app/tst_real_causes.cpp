// Seeded single edits to a stack of modules, planned by the real OpenTofu, or else Terraform. The cause that is named
// is the edit that was made or, from JSON alone, unexplained; and never another. It needs no provider and no network.
#include "app/convert/show_json.h"
#include "core/causes/causes.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/suite.h"

#include <QProcess>

#include <random>

namespace real_causes_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr std::size_t moduleCount = 4;

/// `@name@` is a knob, which one edit turns. `#` is a module's number.
constexpr std::string_view rootFile = R"(variable "release" {}
variable "size" { default = "small" }
variable "zone" { default = "north" }
variable "large" { default = false }
locals {
  label = "@label@-${var.zone}"
}
resource "terraform_data" "pending" {
  input = var.release
}
resource "terraform_data" "base" {
  input            = { size = var.size, replicas = var.large ? 5 : 1 }
  triggers_replace = "@image@"
}
)";

constexpr std::string_view callFile = R"(module "m#" {
  source   = "./m#"
  name     = local.label
  tier     = "@tier#@"
  upstream = UPSTREAM
  @waits#@
}
)";

constexpr std::string_view moduleFile = R"(variable "name" {}
variable "tier" {}
variable "upstream" {}
locals {
  suffix = "@suffix#@"
  full   = "${var.name}-${var.tier}-${local.suffix}"
}
data "terraform_remote_state" "site" {
  backend = "local"
  config  = { path = "site.tfstate" }
}
resource "terraform_data" "store" {
  triggers_replace = local.full
}
resource "terraform_data" "server" {
  input            = "@note#@"
  triggers_replace = [var.upstream, data.terraform_remote_state.site.outputs.region]
}
output "out" {
  value = [terraform_data.server.output, terraform_data.store.id]
}
)";

constexpr std::string_view siteState = R"({"version": 4, "terraform_version": "1.0.0", "serial": 1, "lineage": "l",
  "outputs": {"region": {"value": "eu", "type": "string"}}, "resources": []})";

struct Knob {
    std::string name; ///< in the files, or else the -var flag
    std::string cause;
    std::string location;     ///< in saved plans
    bool mayBeHidden = false; ///< from JSON
};

/// One of each kind for each module, and those of the root.
std::vector<std::vector<Knob>> knobsByKind() {
    std::vector<std::vector<Knob>> kinds{{{"-var=size=medium", "variable var.size", "main.tf:2"}},
                                         {{"-var=zone=south", "variable var.zone", "main.tf:3"}},
                                         {{"-var=large=true", "variable var.large", "main.tf:4"}},
                                         {{"label", "code local.label", "main.tf:6", true}},
                                         {{"image", "code terraform_data.base triggers_replace", "main.tf:13"}}};
    for (const Knob& knob :
         {Knob{"tier#", "code module.m# tier", "m#.tf:4"}, Knob{"waits#", "code module.m# depends_on", "m#.tf:6"},
          Knob{"suffix#", "code module.m#.local.suffix", "m#/main.tf:5", true},
          Knob{"note#", "code module.m#.terraform_data.server input", "m#/main.tf:16"}}) {
        kinds.emplace_back();
        for (std::size_t module = 0; module < moduleCount; ++module) {
            const auto numbered = [&](const std::string& text) { return replaced(text, "#", std::to_string(module)); };
            kinds.back().push_back(
                {numbered(knob.name), numbered(knob.cause), numbered(knob.location), knob.mayBeHidden});
        }
    }
    return kinds;
}

std::string withKnobs(std::string_view text, const std::string& turned) {
    std::string filled;
    bool isKnob = false;
    for (const std::string_view piece : split(text, '@')) {
        if (isKnob && piece.starts_with("waits")) {
            filled += piece == turned ? "depends_on = [terraform_data.pending]" : "";
        } else {
            filled += concat(piece, isKnob && piece == turned ? "-edited" : "");
        }
        isKnob = !isKnob;
    }
    return filled;
}

class Stack {
public:
    Stack(std::string tool, std::mt19937& random) : m_tool(std::move(tool)) {
        for (std::size_t module = 0; module < moduleCount; ++module) {
            const std::size_t source = random() % (module + 1);
            m_upstreams.push_back(source == module ? "terraform_data.base.output"
                                                   : concat("module.m", std::to_string(source), ".out"));
            std::filesystem::create_directory(m_folder.path(concat("m", std::to_string(module))));
        }
        m_folder.write("site.tfstate", siteState);
        write("");
        run({"init"});
        run({"apply", "-auto-approve", "-var=release=1"});
    }

    /// As JSON, as a saved plan that is read directly, and as both together.
    std::array<PlanPtr, 3> plan(const std::string& turned) {
        write(turned);
        run({"plan", "-out=plan", "-var=release=2", turned.starts_with('-') ? turned : "-input=false"});
        const Source json = sourceFromBytes("plan.json", run({"show", "-json", "plan"}));
        const PlanPtr direct = loadPlan(readSource(m_folder.path("plan")), {.readsDirectly = true});
        auto facts = std::make_shared<SavedFacts>(*direct->saved());
        facts->isDirect = false;
        return {loadPlan(json), direct, std::make_shared<NormalizedPlan>(readPlanInput(json, {}), facts)};
    }

private:
    void write(const std::string& turned) const {
        m_folder.write("main.tf", withKnobs(rootFile, turned));
        for (std::size_t module = 0; module < moduleCount; ++module) {
            const std::string number = std::to_string(module);
            m_folder.write(
                concat("m", number, ".tf"),
                withKnobs(replaced(replaced(callFile, "#", number), "UPSTREAM", m_upstreams[module]), turned));
            m_folder.write(concat("m", number, "/main.tf"), withKnobs(replaced(moduleFile, "#", number), turned));
        }
    }

    std::string run(const std::vector<std::string>& arguments) const {
        QStringList words;
        std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
        QProcess process;
        process.setWorkingDirectory(QString::fromStdString(m_folder.path()));
        process.start(QString::fromStdString(m_tool), words);
        if (!process.waitForFinished(-1) || process.exitCode() != 0) {
            throw std::runtime_error(process.readAllStandardError().toStdString());
        }
        return process.readAllStandardOutput().toStdString();
    }

    std::string m_tool;
    Scratch m_folder;
    std::vector<std::string> m_upstreams;
};

std::string rootsOf(const PerSide<PlanPtr>& plans) {
    const Comparison comparison = comparePlans(plans, nullptr, {});
    std::vector<std::string> roots;
    for (const RootCause& root : findCauses({&plans.left->plan(), &plans.right->plan()}, comparison, {}).roots) {
        const std::string location = root.location.file.empty()
                                         ? ""
                                         : concat(" at ", root.location.file, ":", std::to_string(root.location.line));
        roots.push_back(concat(trimmed(concat(nameOf(root.kind), " ", root.subject, " ", root.argument)), location));
    }
    return join(roots, "; ");
}

} // namespace

class TestRealCauses : public QObject {
    Q_OBJECT

private slots:
    void theCauseIsTheEditThatWasMade() {
        const std::vector<std::string> tools = installedTools();
        if (tools.empty()) {
            QSKIP("neither terraform nor tofu is on PATH");
        }
        qputenv("CHECKPOINT_DISABLE", "1");
        const auto tofu = std::ranges::find_if(tools, [](const std::string& tool) { return contains(tool, "tofu"); });
        for (const unsigned seed : {1U, 2U}) {
            std::mt19937 random(seed);
            Stack stack(tofu != tools.end() ? *tofu : tools.front(), random);
            const auto [json, direct, converted] = stack.plan("");
            for (const std::vector<Knob>& kind : knobsByKind()) {
                const Knob& knob = kind[random() % kind.size()];
                const std::array<PlanPtr, 3> edited = stack.plan(knob.name);
                const auto said = [&](const std::string& roots) { return concat(knob.name, ": ", roots); };
                COMPARE_TEXT(said(rootsOf({json, edited[0]})), said(knob.mayBeHidden ? "unexplained" : knob.cause));
                COMPARE_TEXT(said(rootsOf({direct, edited[1]})), said(concat(knob.cause, " at ", knob.location)));
                COMPARE_TEXT(said(rootsOf({converted, edited[2]})), said(concat(knob.cause, " at ", knob.location)));
                COMPARE_TEXT(said(rootsOf({edited[0], json})), said(knob.mayBeHidden ? "unexplained" : knob.cause));
            }
        }
    }
};

const plandiff::testing::Suite<TestRealCauses> suite("real_causes");

} // namespace real_causes_suite

#include "tst_real_causes.moc"
