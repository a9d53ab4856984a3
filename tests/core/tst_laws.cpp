// Seeded property tests over the real plans in tests/cases.
#include "core/json/parser.h"
#include "tests/support/checks.h"
#include "tests/support/json_edit.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <random>
#include <set>

namespace laws_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

constexpr int editsPerPlan = 12;

/// Another value, none, or the same container with one more child.
std::string editOf(json::Value value, std::mt19937& random) {
    const std::string bytes = json::canonical(value);
    switch (random() % 4) {
    case 0:
        return "";
    case 1:
        return value.isNull() ? "[]" : "null";
    default:
        break;
    }
    if (value.isContainer()) {
        return concat(bytes.substr(0, 1), value.isObject() ? "\"added\":{}" : "{}", value.size() > 0 ? "," : "",
                      bytes.substr(1));
    }
    if (value.isString()) {
        return bytes.substr(0, bytes.size() - 1) + "x\"";
    }
    return value.isTrue() ? "false" : "true";
}

bool counts(const Report& report, Group group) {
    return std::ranges::any_of(flatRows(report), [&](const Row& row) { return row.group == group && row.count > 0; });
}

/// What must not depend on which plan is on the left, as seen from `side`.
std::multiset<std::string> factsOf(const Report& report, Side side) {
    std::multiset<std::string> facts{std::string(nameOf(report.verdict)), report.plans[side].stableFingerprint,
                                     std::to_string(report.order.size())};
    for (const auto& addresses : report.resources) {
        facts.insert(concat(addresses[side].value_or("-"), " ", addresses[opposite(side)].value_or("-")));
    }
    for (const CalloutItem& callout : report.callouts) {
        facts.insert(concat(nameOf(callout.advice->callout), callout.advice->certain ? "!" : "?"));
    }
    const auto endOf = [](const Cell& cell) { return cell.after ? cell.after->text : ""; };
    for (const Row& group : flatRows(report)) {
        facts.insert(concat(labelOf(group), std::to_string(group.count)));
        for (const Row& subject : group.group == Group::Changes ? group.children : std::vector<Row>()) {
            for (const Row& row : subject.kind == RowKind::Subject ? subject.children : std::vector<Row>()) {
                facts.insert(row.sensitive ? "hidden"
                                           : concat(endOf(row.cells[side]), " ", endOf(row.cells[opposite(side)])));
            }
        }
    }
    return facts;
}

void collectIds(const Row& row, std::multiset<std::string>& ids) {
    ids.insert(row.id);
    for (const Row& child : row.loadChildren ? row.loadChildren() : row.children) {
        collectIds(child, ids);
    }
}

} // namespace

class TestLaws : public QObject {
    Q_OBJECT

private slots:
    void anySingleEditChangesTheFingerprintAndHasARow() {
        std::mt19937 random(2);
        int compared = 0;
        for (const std::filesystem::path& folder : allCases()) {
            const std::string text = readFile(folder / "right.json");
            const PlanPtr original = load(text);
            const auto document = json::parseEmbedded(text);
            const std::vector<ValueAt> places = valuesIn(document->root());
            for (int round = 0; round < editsPerPlan; ++round) {
                const ValueAt& place = places[1 + (random() % (places.size() - 1))];
                PlanPtr edited;
                const std::string edit = editOf(place.value, random);
                if (place.path == Path{"timestamp"} ||
                    errorOf([&] { edited = load(withReplaced(document->root(), place.path, edit)); }) != "no error") {
                    continue;
                }
                const std::string where =
                    concat(folder.filename().string(), " ", formatPath(place.path), " = ", edit.substr(0, 60));
                const Report report = explain({original, edited});
                QVERIFY2(original->fingerprint() != edited->fingerprint(), where.c_str());
                QVERIFY2(original->fingerprint(Scheme::Strict1) != edited->fingerprint(Scheme::Strict1), where.c_str());
                QVERIFY2(differs(report.verdict) && (counts(report, Group::Changes) || counts(report, Group::Context)),
                         where.c_str());
                QVERIFY2(counts(report, Group::Changes) == (report.verdict == Verdict::ChangesDiffer), where.c_str());
                QVERIFY2(factsOf(report, Side::Left) == factsOf(explain({edited, original}), Side::Right),
                         where.c_str());
                ++compared;
            }
        }
        QVERIFY(compared > 1000);
    }

    void swappingMirrorsTheResult() {
        for (const std::filesystem::path& folder : allCases()) {
            const std::string left = readFile(folder / "left.json");
            const std::string right = readFile(folder / "right.json");
            QVERIFY2(factsOf(compare(left, right), Side::Left) == factsOf(compare(right, left), Side::Right),
                     folder.c_str());
        }
    }

    void equalFingerprintsMeanNoDifference() {
        for (const std::filesystem::path& folder : allCases()) {
            const PlanPtr plan = load(readFile(folder / "left.json"));
            const Report report = explain({plan, load(json::canonical(plan->normalForm(Scheme::Stable1)))});
            QVERIFY2(!differs(report.verdict) && !counts(report, Group::Changes) && !counts(report, Group::Context),
                     folder.c_str());
            QCOMPARE(counts(report, Group::Order), report.verdict == Verdict::OrderOnly);
        }
    }

    void whiteSpaceNeverChangesAReport() {
        const auto spaced = [](const std::string& text) {
            std::size_t counter = 0;
            return withWhiteSpace(json::parseEmbedded(text)->root(), counter);
        };
        const auto packed = [](const std::string& text) { return json::canonical(json::parseEmbedded(text)->root()); };
        std::vector<std::filesystem::path> folders = allCases();
        std::ranges::copy(allCases("field"), std::back_inserter(folders));
        for (const std::filesystem::path& folder : folders) {
            const std::string left = readFile(folder / "left.json");
            const std::string right = readFile(folder / "right.json");
            const std::string asSaved = everythingShown(compare(left, right));
            QVERIFY2(everythingShown(compare(spaced(left), spaced(right))) == asSaved, folder.c_str());
            QVERIFY2(everythingShown(compare(packed(left), spaced(right))) == asSaved, folder.c_str());
        }
    }

    void rowIdsAreUnique() {
        for (const std::filesystem::path& folder : allCases()) {
            std::multiset<std::string> ids;
            for (const Row& group : compare(readFile(folder / "left.json"), readFile(folder / "right.json")).review) {
                collectIds(group, ids);
            }
            QCOMPARE(std::set(ids.begin(), ids.end()).size(), ids.size());
        }
    }
};

const plandiff::testing::Suite<TestLaws> suite("laws");

} // namespace laws_suite

#include "tst_laws.moc"
