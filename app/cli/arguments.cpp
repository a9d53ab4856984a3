#include "app/cli/arguments.h"

#include "core/base/unicode.h"
#include "core/platform/files.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace plandiff::cli {
namespace {

constexpr const char* examples =
    R"(A plan is the output of `terraform show -json`, or a saved plan; `-` is standard input.
diff, approve and verify also take folders of plans.
Exit status: 0 same or approved, 1 differs or refused, 2 trouble.

Examples:
  plandiff-cli diff approved.json replan.json
  plandiff-cli diff approved.json replan.json --format html -o report.html
  plandiff-cli show plan.json --format markdown
  terraform show -json tfplan | plandiff-cli fingerprint -
  plandiff-cli approve tfplan --source "$REV" --scheme edits2 --allow create,update -o receipt.json
  plandiff-cli verify tfplan --receipt receipt.json --source "$REV")";

CLI::Option* addText(CLI::App& command, const std::string& name, std::optional<std::string>& target,
                     const std::string& kind, const std::string& help) {
    return command
        .add_option_function<std::string>(
            name, [&target](const std::string& value) { target = value; }, help)
        ->type_name(kind);
}

template <typename Target, typename Choice>
void addChoice(CLI::App& command, const std::string& name, Target& target,
               const std::vector<std::pair<std::string, Choice>>& choices, const std::string& help) {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& choice : choices) {
        names.push_back(choice.first);
    }
    const auto choose = [&target, choices, names, name](const std::string& word) {
        const auto found = std::ranges::find(names, word);
        if (found == names.end()) {
            throw CLI::ValidationError(concat(name, " takes one of ", join(names, ", ")));
        }
        target = choices[static_cast<std::size_t>(found - names.begin())].second;
    };
    command.add_option_function<std::string>(name, choose, help)->type_name(join(names, "|"));
}

class Parser {
public:
    Parser()
        : m_app("Compares two Terraform or OpenTofu plans, and gates an apply on an approved one.", "plandiff-cli") {
        m_app.set_version_flag("--version", "plandiff-cli " PLANDIFF_VERSION, "Print the version");
        m_app.require_subcommand(0, 1);
        addReportCommands();
        addPlanCommands();
        addGateCommands();
        for (CLI::App* command : m_app.get_subcommands({})) {
            command
                ->add_option("--tool", m_arguments.conversion.tool,
                             "Converts a saved plan (default: terraform, then tofu)")
                ->type_name("PROGRAM");
            const bool takesTwo = command->get_option_no_throw("RIGHT") != nullptr;
            const auto takeFolder = [this, takesTwo, given = 0](const std::string& folder) mutable {
                if (++given > (takesTwo ? 2 : 1)) {
                    throw CLI::ValidationError("is given more often than there are plans");
                }
                m_arguments.rightFolder = platform::pathFrom(folder);
                if (given == 1) {
                    m_arguments.conversion.folder = platform::pathFrom(folder);
                }
            };
            command->add_option("--chdir")
                ->description(concat("The initialised folder of a saved plan (default: this one)",
                                     takesTwo ? ". Give it twice for one on each side" : ""))
                ->type_name("FOLDER")
                ->take_all()
                ->each(takeFolder);
        }
    }

    Arguments parse(const std::vector<std::string>& words) {
        const auto usage = [&](const std::string& cause) {
            const std::string command = !words.empty() && isCommand(words.front()) ? words.front() + " " : "";
            return Error(ErrorKind::Usage, "", cause, fmt::format("See `plandiff-cli {}--help`.", command));
        };
        if (words.empty() || (!words.front().starts_with('-') && !isCommand(words.front()))) {
            throw usage(words.empty() ? "no command was given" : inQuotes(words.front()) + " is not a command");
        }
        try {
            std::vector<std::string> reversed(words.rbegin(), words.rend());
            m_app.parse(reversed);
        } catch (const CLI::CallForVersion& version) {
            return {.helpText = concat(version.what(), "\n")};
        } catch (const CLI::CallForHelp&) {
            // Not as a footer, which CLI11 2.5 and later would re-wrap.
            return {.helpText = fmt::format("{}\n\n{}\n", trimmed(m_app.help()), examples)};
        } catch (const CLI::ParseError& error) {
            throw usage(printable(error.what()));
        }
        if (m_arguments.command == Command::Help) {
            throw usage("no command was given");
        }
        if (m_arguments.command == Command::Verify && !m_arguments.fingerprint && !m_arguments.receipt) {
            throw usage("verify needs --fingerprint or --receipt");
        }
        return m_arguments;
    }

private:
    bool isCommand(const std::string& word) {
        return std::ranges::any_of(m_app.get_subcommands({}),
                                   [&](const CLI::App* command) { return command->get_name() == word; });
    }

    CLI::App& add(Command which, const std::string& name, const std::string& help) {
        CLI::App& command = *m_app.add_subcommand(name, help);
        command.callback([this, which] { m_arguments.command = which; });
        const bool takesTwo = which == Command::Diff || which == Command::SuggestRules;
        command
            .add_option(takesTwo ? "LEFT" : "PLAN", m_arguments.plan,
                        takesTwo ? "The earlier or approved plan" : "The plan")
            ->required()
            ->type_name("");
        if (takesTwo) {
            command.add_option("RIGHT", m_arguments.rightPlan, "The other plan")->required()->type_name("");
        }
        return command;
    }

    void addReportOptions(CLI::App& command) {
        addChoice<Format, Format>(
            command, "--format", m_arguments.format,
            {{"text", Format::Text}, {"json", Format::Json}, {"markdown", Format::Markdown}, {"html", Format::Html}},
            "Default: text");
        addText(command, "-o,--output", m_arguments.output, "FILE", "Write the report there, whole or not at all");
        addText(command, "--schema", m_arguments.schema, "FILE", "The output of `terraform providers schema -json`");
        command.add_flag("--direct", m_arguments.readsDirectly, "Read saved plans without terraform or tofu");
        command.add_flag("--trust-marks", m_arguments.trustsMarks,
                         "Show all values of those, though a secret may lack its mark");
        command.add_flag("--no-values", m_arguments.hideValues, "Show structure alone");
        command.add_flag("--all", m_arguments.everyRow, "Open the folds and cut nothing short, in text and Markdown");
        addChoice<std::optional<bool>, std::optional<bool>>(
            command, "--color", m_arguments.colour, {{"auto", std::nullopt}, {"always", true}, {"never", false}},
            "Default: on a terminal, unless NO_COLOR is set");
    }

    void addReportCommands() {
        CLI::App& diff = add(Command::Diff, "diff", "Say whether and how two plans differ");

        addReportOptions(diff);
        addChoice<FailOn, FailOn>(diff, "--fail-on", m_arguments.failOn,
                                  {{"new", FailOn::New},
                                   {"edits", FailOn::Edits},
                                   {"changes", FailOn::Changes},
                                   {"context", FailOn::Context},
                                   {"callouts", FailOn::Callouts},
                                   {"sources", FailOn::Sources}},
                                  "What gives exit 1 (default: context)");
        addRules(diff);
        CLI::App& show = add(Command::Show, "show", "Say what one plan does, destroys first");
        addReportOptions(show);
        addRules(show);
        CLI::App& suggest = add(Command::SuggestRules, "suggest-rules", "Draft rules for what seems to move by itself");
        addText(suggest, "-o,--output", m_arguments.output, "FILE", "Write them there, whole or not at all");
    }

    CLI::Option* addRules(CLI::App& command) {
        return addText(command, "--rules", m_arguments.rules, "FILE", "What is expected, forbidden, secret or public");
    }

    void addScheme(CLI::App& command) {
        addChoice<Scheme, Scheme>(command, "--scheme", m_arguments.scheme,
                                  {{"stable1", Scheme::Stable1},
                                   {"strict1", Scheme::Strict1},
                                   {"edits1", Scheme::Edits1},
                                   {"edits2", Scheme::Edits2}},
                                  "Default: stable1. edits2 binds only what an apply would do, and supersedes edits1");
    }

    void addKeyFile(CLI::App& command) {
        addText(command, "--key-file", m_arguments.keyFile, "FILE", "Use HMACs under this file's bytes");
    }

    void addPlanCommands() {
        CLI::App& fingerprint = add(Command::Fingerprint, "fingerprint", "Print a plan's fingerprint");
        CLI::App& canonical = add(Command::Canonical, "canonical", "Print the bytes that are hashed, secrets in clear");
        CLI::App& summary =
            add(Command::Summary, "summary", "Print the fingerprint and action counts: safe for a public log");
        for (CLI::App* command : {&fingerprint, &canonical, &summary}) {
            addScheme(*command);
        }
        addKeyFile(fingerprint);
        addKeyFile(summary);
    }

    void addGateCommands() {
        const std::string sourceHelp = "The revision that the plan was made from";
        CLI::App& approve = add(Command::Approve, "approve", "Write a receipt for a plan");
        addText(approve, "--source", m_arguments.source, "REV", sourceHelp)->required();
        addText(approve, "-o,--output", m_arguments.output, "RECEIPT", "Where to write the receipt")->required();

        CLI::App& verify = add(Command::Verify, "verify", "Check a plan against a fingerprint or a receipt");
        CLI::Option* fingerprint =
            addText(verify, "--fingerprint", m_arguments.fingerprint, "FP", "The approved fingerprint");
        CLI::Option* receipt =
            addText(verify, "--receipt", m_arguments.receipt, "RECEIPT", "The receipt from `approve`")
                ->excludes(fingerprint);
        receipt->needs(addText(verify, "--source", m_arguments.source, "REV", sourceHelp)->needs(receipt));
        addScheme(approve);
        addRules(approve);
        addRules(verify)->needs(receipt);
        for (CLI::App* command : {&approve, &verify}) {
            addText(*command, "--allow", m_arguments.allow, "ACTIONS", "Refuse any other action, as in create,update");
            addKeyFile(*command);
        }
    }

    CLI::App m_app;
    Arguments m_arguments;
};

} // namespace

Arguments parseArguments(const std::vector<std::string>& words) {
    return Parser().parse(words);
}

} // namespace plandiff::cli
