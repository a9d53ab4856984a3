#include "core/base/unicode.h"
#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "tests/support/checks.h"
#include "tests/support/command_line.h"
#include "tests/support/json_edit.h"
#include "tests/support/suite.h"

#define ZLIB_CONST
#include <zlib.h>

#include <sys/stat.h>

namespace input_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

std::string plan() {
    return planOf({creating("{'password':'hunter2-é😀','ports':[[1] ]}")});
}

std::string pretty() {
    return replaced(replaced(plan(), ",\"", ",\n\""), "[[1] ]", "[\n[1] ]");
}

std::string gzipped(const std::string& content) {
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, content.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(content.data());
    stream.avail_in = static_cast<uInt>(content.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string utf16(const std::string& text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : QString::fromStdString("x" + text).toStdU16String().substr(1)) {
        bytes += static_cast<char>(bigEndian ? unit >> 8U : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8U);
    }
    return bytes;
}

std::string prefixed(const std::string& prefix, const std::string& text) {
    return prefix + replaced(text, "\n", "\n" + prefix) + "\n";
}

std::string sample(const std::string& name) {
    return readFile(testFile("inputs/" + name));
}

std::string withMember(const std::string& member) {
    return "{" + member + "," + plan().substr(1);
}

} // namespace

class TestInput : public QObject {
    Q_OBJECT

private slots:
    void readsAsTheCleanFile_data() {
        const std::string mark = "\xEF\xBB\xBF";
        const std::string actions = concat("[command]terraform-bin show -json\n", plan(), "\n::debug::stdout: ", plan(),
                                           "%0A\n::set-output name=stdout::", plan(), "\n");
        addTextRows({
            {"pretty with CRLF", replaced(pretty(), "\n", "\r\n"), ""},
            {"byte order mark", mark + plan(), ""},
            {"UTF-16", utf16(mark + plan(), false), ""},
            {"UTF-16, big-endian", utf16(mark + plan(), true), ""},
            {"UTF-16 with no mark", utf16(plan(), false), ""},
            {"gzip", gzipped(plan()), ""},
            {"gzip in two members", gzipped(plan().substr(0, 9)) + gzipped(plan().substr(9)), ""},
            {"gzip twice", gzipped(gzipped(plan())), ""},
            {"GitHub Actions", actions, "skipped 3 log lines"},
            {"a downloaded Actions log", prefixed("2026-01-02T03:04:05.6789012Z ", "##[group]Run\n" + plan()),
             "skipped 1 log line; skipped the log prefix on 1 line"},
            {"Jenkins' timestamps", prefixed("[2026-03-02T10:02:11.482Z] ", pretty()),
             "skipped the log prefix on 11 lines"},
            {"GitLab's timestamps", prefixed("2026-03-02T10:02:11.482000Z 01O ", plan()),
             "skipped the log prefix on 1 line"},
            {"Terragrunt's JSON log",
             jsonText("{'time':'2026-03-02T10:02:11Z', 'level':'debug', 'msg':'x'}\n") + plan(), "skipped 1 log line"},
            {"Terragrunt's prefix", prefixed("[live/prod app] ", plan()), "skipped the log prefix on 1 line"},
            {"Terragrunt's prefix on every line", prefixed("[app] ", pretty()), "skipped the log prefix on 11 lines"},
            {"Terragrunt's logs",
             concat("10:02:11.482 INFO   [app] Downloading\ntime=2024-01-01T00:00:00Z level=warning msg=x\nWARN[0001] "
                    "x\n[terragrunt] 2020/01/01 x\n",
                    pretty()),
             "skipped 4 log lines"},
            {"coloured",
             concat("\x1b[0;90m10:02:11.482\x1b[0m \x1b[0;32mINFO  \x1b[0m x\n\x1b[0;90m10:02:11.483\x1b[0m "
                    "\x1b[0;37mSTDOUT\x1b[0m \x1b[0;38;5;66m[app] \x1b[0m\x1b[0;36mtofu: \x1b[0m",
                    plan(), "\x1b[0m\n"),
             "skipped 1 log line; skipped the log prefix on 1 line"},
            {"a log line after the plan", plan() + "\n10:02:11.482 WARN   x", "skipped 1 log line"},
            {"all at once", gzipped(utf16(mark + replaced(actions, "\n", "\r\n"), false)), "skipped 3 log lines"},
        });
    }

    void readsAsTheCleanFile() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const PlanPtr loaded = load(input);
        COMPARE_TEXT(loaded->fingerprint().text(), load(plan())->fingerprint().text());
        COMPARE_TEXT(join(loaded->notices(), "; "), expected);
    }

    void refusalNamesTheCause_data() {
        const std::string other = planOf({});
        addTextRows({
            {"empty", "", "is empty"},
            {"truncated", "\n" + plan().substr(0, 30), "is truncated: the JSON ends early, at line 2, column 31"},
            {"truncated before a log line", plan().substr(0, 30) + "\n::debug::stdout: " + plan(), "is truncated"},
            {"truncated gzip", gzipped(plan()).substr(0, 40), "gzip file that is truncated"},
            {"truncated UTF-16", utf16(plan(), false).substr(0, 41), "is truncated"},
            {"three plans", concat(plan(), "\n", other, other), "holds 3 plans"},
            {"an array of plans", concat("[", plan(), ",", other, "]"), "holds 2 plans"},
            {"Terragrunt's plan text",
             prefixed("[a] ", sample("plan-human.txt")) + prefixed("[b] ", sample("plan-human.txt")),
             "is the text of a plan"},
            {"where two units belong", prefixed("[a] ", plan()) + prefixed("[b] ", other), "--json-out-dir"},
            {"two Terragrunt units", prefixed("[a] ", plan()) + prefixed("[b] ", other), "holds 2 plans"},
            {"another plan in a log line", concat("10:02:11.482 INFO   ", other, "\n", plan()), "not a known log line"},
            {"unknown text first", "hello hunter2\n" + plan(), "not a known log line, at line 1"},
            {"unknown text last", plan() + "\nhunter2", "other text after its JSON at line 2"},
            {"log lines alone", "::debug::" + plan(), "only log lines"},
            {"duplicate key", withMember(R"("hunter2":1,"hunter2":2)"), "duplicate key"},
            {"malformed number", withMember(R"("n":01)"), "malformed number at line 1, column 6"},
            {"Windows-1252", withMember("\"n\":\"caf\xe9\""), "not valid UTF-8 at line 1, column 10"},
            {"too deep", withMember("\"n\":" + std::string(100000, '[')), "more than 512 levels deep"},
            {"format 2", replaced(plan(), "\"1.2\"", "\"2.0\""), "format_version 2"},
            {"changes of the wrong type", R"({"resource_changes":"hunter2"})", "resource_changes is not a list"},
            {"any other JSON", "[1]", "not a Terraform or OpenTofu plan"},
            {"redacted", withMember(R"("plan_format_version":"1.1")"), "redacted"},
            {"a link to a run", R"({"remote_plan_format":1,"run_id":"x"})", "link to an HCP Terraform run"},
            {"a schema", readFile(testFile("cases/flip-delete-then-create/schema.json")), "provider schema"},
            {"another zip", "PK\3\4" + std::string(60, 'x'), "zip archive but not a saved plan"},
            {"shown state", sample("state-show.json"), "is state"},
            {"empty state", sample("state-show-empty.json"), "is state"},
            {"raw state", sample("terraform.tfstate"), "raw state"},
            {"log stream", sample("plan-stream.jsonl"), "log stream"},
            {"plan text", sample("plan-human.txt"), "text of a plan"},
            {"coloured plan text", sample("plan-human-color.txt"), "text of a plan"},
            {"0.11", sample("terraform-0.11.14.tfplan"), "0.11"},
            {"validate", sample("validate.json"), "validate"},
            {"encrypted", sample("tofu-1.11.5-encrypted.tfplan"), "encrypted"},
            {"saved", sample("terraform-1.15.5.tfplan"), "saved plan"},
        });
    }

    void refusalNamesTheCause() {
        QFETCH(std::string, input);
        QFETCH(std::string, expected);
        const std::string message = errorOf([&] { load(input); });
        QVERIFY(message.starts_with("plan.json: "));
        VERIFY_HAS(message, expected);
        VERIFY_LACKS(message, "hunter2");
    }

    void oddPlansOpen() {
        for (const char* text : {R"({"resource_changes":[]})", R"({"format_version":"1.2","resource_changes":null})",
                                 R"({"planned_values":{}})"}) {
            QCOMPARE(load(text)->plan().changes().size(), 0U);
        }
        QCOMPARE(load(planOf({creating("{}"), creating("{}")}))->plan().actionCounts()[Action::Create], 2U);
    }

    void unreadableFilesAreNamed() {
        const Scratch scratch;
        VERIFY_HAS(errorOf([&] { readSource(scratch.path()); }), "is a folder");
        VERIFY_HAS(errorOf([&] { readSource(scratch.path()); }), "give diff a folder on both sides");
        VERIFY_HAS(errorOf([&] { readSource(scratch.path("nö such")); }), "nö such: cannot be read (No such file");
    }

    void sizeIsLimited() {
        const Scratch scratch;
        std::filesystem::resize_file(scratch.write("sparse", ""), mostInputBytes + 1);
        VERIFY_HAS(errorOf([&] { readSource(scratch.path("sparse")); }), "the limit is 1 GiB");

        const std::string member = gzipped(std::string(std::size_t{8} << 20U, ' '));
        VERIFY_HAS(errorOf([&] { load(join(std::vector(129, member), "")); }), "the limit is 1 GiB");
    }

    void waitingForAPipeCanBeCancelled() {
        const Scratch scratch;
        QCOMPARE(mkfifo(scratch.path("pipe").c_str(), 0600), 0);
        int polls = 0;
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 readSource(scratch.path("pipe"), {.isCancelled = [&] { return ++polls > 2; }}));
    }

    void aWrongTypeAnywhereIsComparedOrRefused() {
        const std::string original = readFile(testFile("cases/fight-inline-then-separate-rule/right.json"));
        const auto document = json::parseEmbedded(original);
        const PlanPtr other = load(readFile(testFile("cases/fight-inline-then-separate-rule/left.json")));
        const std::array<std::string, 5> wrong{"7", "\"x\"", "[[true]]", "{\"a\":{}}", "null"};
        std::size_t compared = 0;
        for (const ValueAt& place : valuesIn(document->root())) {
            try {
                const PlanPtr edited =
                    load(withReplaced(document->root(), place.path, wrong.at(compared % wrong.size())));
                QVERIFY(differs(explain({other, edited}).verdict));
                ++compared;
            } catch (const Error& error) {
                QVERIFY2(place.path.size() <= 2, error.what());
            }
        }
        QVERIFY(compared > 100);
    }
};

const plandiff::testing::Suite<TestInput> suite("input");

} // namespace input_suite

#include "tst_input.moc"
