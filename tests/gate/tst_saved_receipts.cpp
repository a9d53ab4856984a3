// What a receipt binds of a saved plan beyond its JSON.
#include "core/gate/approval.h"
#include "core/saved/message.h"
#include "core/saved/plan_fields.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/saved_plans.h"
#include "tests/support/suite.h"

namespace saved_receipts_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr std::string_view mainFile = "tfconfig/m-/main.tf";

std::string fileOf(const std::string& name) {
    return readFile(testFile("saved/tf-provisioner-local/" + name));
}

/// The JSON stays that of the left plan, so that only what it leaves out can differ.
PlanPtr converted(const ArchiveMembers& members) {
    const Converter show = [](const SavedPlan&, const Job&) { return Bytes(fileOf("left.json")); };
    return loadPlan(sourceFromBytes("tfplan", zipOf(members)), {.convert = show});
}

ArchiveMembers leftWith(std::string_view member, std::string_view more) {
    ArchiveMembers members = membersOf(fileOf("left.tfplan"));
    members[std::string(member)] += more;
    return members;
}

ArchiveMembers withHttpBackend(std::string_view address, std::string_view password) {
    const auto packed = [](std::string_view text) {
        return static_cast<char>(0xA0U + text.size()) + std::string(text);
    };
    const std::string settings =
        concat("\x82", packed("address"), packed(address), packed("password"), packed(password));
    ArchiveMembers members = membersOf(fileOf("left.tfplan"));
    std::string& plan = members["tfplan"];
    plan = replaced(
        plan, fieldOf(PlanField::Backend, Message(plan).takeBytes(PlanField::Backend)),
        fieldOf(PlanField::Backend, fieldOf(1, "http") + fieldOf(2, fieldOf(1, settings)) + fieldOf(3, "default")));
    return members;
}

std::string refusalOf(const ArchiveMembers& approved, const ArchiveMembers& actual, Scheme scheme) {
    const GateTerms terms{.source = "rev", .key = "key", .scheme = scheme};
    const Source receipt = sourceFromBytes("receipt", approve(*converted(approved), terms).receipt);
    return join(verify(*converted(actual), receipt, terms), "\n");
}

} // namespace

class TestSavedReceipts : public QObject {
    Q_OBJECT

private slots:
    void theBackendIsBoundButNotItsCredentials() {
        const ArchiveMembers approved = withHttpBackend("https://example.org/dev", "first");
        for (const Scheme scheme : allSchemes) {
            COMPARE_TEXT(refusalOf(approved, withHttpBackend("https://example.org/dev", "second"), scheme), "");
            VERIFY_HAS(refusalOf(approved, withHttpBackend("https://example.org/prod", "first"), scheme),
                       "another backend");
        }
    }

    void codeThatDecidesTheApplyIsBoundWithinOneRevision() {
        const ArchiveMembers approved = membersOf(fileOf("left.tfplan"));
        ArchiveMembers otherCommand = approved;
        otherCommand[std::string(mainFile)] = membersOf(fileOf("right.tfplan")).at(std::string(mainFile));
        const ArchiveMembers signedIn =
            leftWith(mainFile, "\n# A note\nterraform {\n  backend \"http\" { password = \"p\" }\n}\n");
        for (const Scheme scheme : allSchemes) {
            VERIFY_HAS(refusalOf(approved, otherCommand, scheme), "the plan's .tf files differ");
            COMPARE_TEXT(refusalOf(approved, signedIn, scheme), "");
        }
    }

    void idleCodeAndVersionsAreBoundOnlyWithTheWholePlan() {
        const ArchiveMembers approved = membersOf(fileOf("left.tfplan"));
        const ArchiveMembers idle = leftWith(mainFile, "\nlocals {\n  unused = 1\n}\n");
        const ArchiveMembers upgraded =
            leftWith(".terraform.lock.hcl", "\nprovider \"example.org/acme/p\" {\n  version = \"2.0.0\"\n}\n");
        VERIFY_HAS(refusalOf(approved, idle, Scheme::Stable1), "the plan's .tf files differ");
        VERIFY_HAS(refusalOf(approved, upgraded, Scheme::Stable1), "other versions of its providers");
        COMPARE_TEXT(refusalOf(approved, idle, Scheme::Edits2) + refusalOf(approved, upgraded, Scheme::Edits2), "");
    }

    void aStoredReceiptStillVerifies() {
        const Source receipt = readSource(testFile("gate/receipts/v1-saved.json"));
        const auto said = [&](const ArchiveMembers& members) {
            return join(verify(*converted(members), receipt, {.source = "rev"}), "\n");
        };
        COMPARE_TEXT(said(membersOf(fileOf("left.tfplan"))), "");
        VERIFY_HAS(said(withHttpBackend("https://example.org/dev", "p")), "another backend");
    }

    void whatCannotBeBoundOrCheckedIsSaid() {
        const Scratch scratch;
        const std::string json = scratch.write("plan.json", fileOf("left.json"));
        const std::string tool = scratch.writeProgram("show", concat("cat ", json, "\n"));
        const std::string encrypted =
            scratch.write("encrypted", R"({"meta":{},"encrypted_data":"AAAA","encryption_version":"v0"})");
        const auto said = [&](const std::string& command, const std::string& plan) {
            const CliResult result = runCli({command, plan, "--tool", tool, "--source", "rev",
                                             command == "approve" ? "-o" : "--receipt", scratch.path("receipt")});
            return result.status == 0 ? result.err : "it failed";
        };
        VERIFY_HAS(said("approve", encrypted), "encrypted, so the receipt binds no workspace, backend");
        VERIFY_HAS(said("verify", encrypted), "were not checked");
        COMPARE_TEXT(said("verify", json), "");
        COMPARE_TEXT(said("approve", scratch.write("saved", fileOf("left.tfplan"))), "");
        VERIFY_HAS(said("verify", json), "Verify the saved plan itself.");
    }
};

const plandiff::testing::Suite<TestSavedReceipts> suite("saved_receipts");

} // namespace saved_receipts_suite

#include "tst_saved_receipts.moc"
