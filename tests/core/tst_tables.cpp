// Checks each row of resources/knowledge against the attributes that the real providers have.
// With PLANDIFF_SCHEMA naming the output of `providers schema -json`, it first rewrites tests/knowledge/attributes.txt.
#include "core/base/pattern.h"
#include "core/json/parser.h"
#include "core/knowledge/secret_names.h"
#include "tests/support/checks.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <map>
#include <set>

namespace tables_suite {

using namespace plandiff;
using namespace plandiff::testing;

namespace {

/// A line of attributes.txt is `type path flags`. The flags are c for computed, s for a set, and o for open: a string,
/// a map or a dynamic value, whose inside no schema describes.
struct Attribute {
    std::string_view line;
    std::string_view type; ///< `data.` and the type, for a data source; `provider` for a provider block
    KeyPath path;
    bool isComputed = false;
    bool isOpen = false;
    bool isSet = false;
};
using Attributes = std::map<std::string_view, std::vector<Attribute>>; ///< by type, with no `data.`

Attributes attributesIn(std::string_view text) {
    Attributes attributes;
    for (const std::string_view line : split(trimmed(text), '\n')) {
        if (const std::vector<std::string_view> words = split(line, ' '); words.size() == 3) {
            attributes[split(words[0], '.').back()].push_back({line, words[0], split(words[1], '.'),
                                                               contains(words[2], "c"), contains(words[2], "o"),
                                                               contains(words[2], "s")});
        }
    }
    return attributes;
}

void addTypeLines(std::string& lines, const std::string& name, json::Value type, bool isComputed,
                  json::Value nesting = {}) {
    const bool isSet = type.at(0).text() == "set" || nesting["nesting_mode"].text() == "set";
    while (isOneOf(type.at(0).text(), {"list", "set"})) {
        type = type.at(1);
    }
    const bool isOpen = isOneOf(type.text(), {"string", "dynamic"}) || type.at(0).text() == "map";
    lines += concat(name, " ", isComputed ? "c" : "-", isOpen ? "o" : "-", isSet ? "s" : "", "\n");
    for (const json::Value member : type.at(0).text() == "object" ? type.at(1) : json::Value()) {
        addTypeLines(lines, concat(name, ".", member.key()), member, isComputed);
    }
}

void addBlockLines(std::string& lines, const std::string& prefix, json::Value block) {
    // A few firewall and dashboard types nest their blocks until they have a million attributes.
    constexpr std::ptrdiff_t deepest = 9;
    if (std::ranges::count(prefix, '.') > (contains(prefix, "wafv2") || contains(prefix, "quicksight") ? 1 : deepest)) {
        return;
    }
    for (const json::Value attribute : block["attributes"]) {
        addTypeLines(lines, concat(prefix, attribute.key()), attribute["type"], attribute["computed"].isTrue(),
                     attribute["nested_type"]);
        addBlockLines(lines, concat(prefix, attribute.key(), "."), attribute["nested_type"]);
    }
    for (const json::Value nested : block["block_types"]) {
        addTypeLines(lines, concat(prefix, nested.key()), {}, false, nested);
        addBlockLines(lines, concat(prefix, nested.key(), "."), nested["block"]);
    }
}

bool fits(std::span<const std::string_view> pattern, std::span<const std::string_view> path, bool isOpen) {
    if (pattern.empty() || path.empty()) {
        return path.empty() && (pattern.empty() || (pattern.size() == 1 && pattern.front() == "**"));
    }
    if (pattern.front() == "**") {
        return fits(pattern.subspan(1), path, isOpen) || fits(pattern, path.subspan(1), isOpen);
    }
    const bool goesInside = isOpen && path.size() == 1 && pattern.front() == path.front();
    return goesInside ||
           (matchesPattern(pattern.front(), path.front()) && fits(pattern.subspan(1), path.subspan(1), isOpen));
}

/// Each item is one path that the row names, as the places where it may be.
std::vector<std::vector<KeyPath>> pathsNamedBy(const TableRow& row) {
    std::vector<KeyPath> subjects;
    std::vector<std::vector<KeyPath>> named;
    for (const std::string_view subject : row.verb == "includes" ? TableRow::Words() : row.subjects) {
        for (const KeyPath& path : expandPath(subject)) {
            subjects.push_back(path);
            named.push_back({path});
        }
    }
    for (const auto& [clause, words] : row.clauses) {
        if (isOneOf(clause, {"is", "not", "noun", "unit", "forever", "as", "any", "type", "new", "over"})) {
            continue;
        }
        for (std::string_view word : words) {
            word = word.substr(0, word.find('=')).substr(word.starts_with('!') ? 1 : 0);
            const bool isFromRoot = word.starts_with('/') || isOneOf(clause, {"of", "at", "key", "or-key"});
            word.remove_prefix(word.starts_with('/') ? 1 : 0);
            const std::size_t dots = word.find("..");
            std::vector<KeyPath> paths = expandPath(word.substr(0, dots));
            if (dots != std::string_view::npos) {
                paths.push_back(paths.front());
                paths.back().back() = word.substr(dots + 2);
            }
            for (const KeyPath& path : paths) {
                std::vector<KeyPath>& places = named.emplace_back(isFromRoot ? std::vector<KeyPath>(1) : subjects);
                std::ranges::for_each(places, [&](KeyPath& own) { own.insert(own.end(), path.begin(), path.end()); });
            }
        }
    }
    return named;
}

/// As `**.Statement` is. No attribute has a capital letter.
bool isInAnyDocument(const KeyPath& path) {
    return std::ranges::count(path, "**") > 0 &&
           std::ranges::any_of(path, [](std::string_view key) { return std::ranges::any_of(key, isUpper); });
}

struct Outcome {
    std::string faults;
    std::set<std::string_view> linesUsed;
};

void checkSection(const TableSection& section, const Attributes& attributes, Outcome& outcome) {
    const auto find = [&](std::string_view types, const std::vector<KeyPath>& places) {
        for (const auto& [type, own] : attributes) {
            for (const Attribute& attribute :
                 type != "provider" && matchesPattern(types, type) ? own : std::span<const Attribute>()) {
                if (std::ranges::any_of(places, [&](const KeyPath& place) {
                        return place.empty() || fits(place, attribute.path, attribute.isOpen);
                    })) {
                    outcome.linesUsed.insert(attribute.line);
                    return true;
                }
            }
        }
        return false;
    };
    for (const std::string_view types : section.types) {
        if (types != "terraform_data" && !find(types, {{}})) {
            outcome.faults += concat("no type is ", types, "\n");
        }
    }
    for (const TableRow& row : section.types.front() == "terraform_data" ? std::vector<TableRow>() : section.rows()) {
        for (const std::string_view type : row.clause("type")) {
            outcome.faults += find(type, {{}}) ? "" : concat("no type is ", type, "\n");
        }
        for (const std::vector<KeyPath>& places : pathsNamedBy(row)) {
            if (std::ranges::none_of(places, isInAnyDocument) &&
                std::ranges::count_if(section.types, [&](std::string_view types) { return find(types, places); }) ==
                    0) {
                const std::vector<std::string> keys(places.front().begin(), places.front().end());
                outcome.faults += concat(section.types.front(), " has no ", join(keys, "."), "\n");
            }
        }
    }
}

/// The other rows of secrets.txt are about values, and about keys inside documents.
void checkSecretNames(const Attributes& attributes, Outcome& outcome) {
    const auto find = [&](std::string_view name, bool isOfProvider) {
        for (const auto& [type, own] : attributes) {
            const auto found = std::ranges::find_if(
                own, [&](const Attribute& attribute) { return matchesPattern(name, attribute.path.back()); });
            if (found != own.end() && isOfProvider == (type == "provider")) {
                outcome.linesUsed.insert(found->line);
                return true;
            }
        }
        return false;
    };
    for (const TableRow& row : secretNameRows()) {
        TableRow::Words names = row.subjects;
        std::ranges::copy(row.clause("by"), std::back_inserter(names));
        for (const std::string_view name : names) {
            const bool isInDocument =
                std::ranges::any_of(name, isUpper) || name == "*pullsecrets" || contains(name, "/") || name == "$";
            if (isOneOf(row.verb, {"harmless", "setting", "refers", "pair", "flat"}) && !isInDocument &&
                !isOneOf(name, {"alias", "version"}) && !find(name, row.verb == "harmless")) {
                outcome.faults += concat("secrets.txt: nothing is called ", name, "\n");
            }
        }
    }
}

/// A value that only the user can set is never the server's, and a list is no set.
void checkRoles(const Attribute& attribute, Outcome& outcome) {
    KnownPlace place = KnownPlace::ofResource(attribute.type);
    bool isInherited = false;
    const auto isServers = [&] { return place.is(Role::Given) || place.is(Role::Moves) || place.is(Role::Mirror); };
    for (const std::string_view key : attribute.path) {
        isInherited = isServers();
        place = place.member(key);
    }
    if (place.is(Role::Set) && !attribute.isSet) {
        outcome.linesUsed.insert(attribute.line);
        outcome.faults += concat(attribute.line, " is no set\n");
    }
    if (isServers() && !isInherited && !attribute.isComputed) {
        outcome.linesUsed.insert(attribute.line);
        outcome.faults += concat(attribute.line, " is not computed\n");
    }
}

Outcome check(const Attributes& attributes) {
    Outcome outcome;
    for (const TableSection& section : tableSections()) {
        checkSection(section, attributes, outcome);
    }
    checkSecretNames(attributes, outcome);
    for (const auto& [type, own] : attributes) {
        for (const Attribute& attribute : own) {
            if (attribute.type == type && type != "provider") {
                checkRoles(attribute, outcome);
            }
        }
    }
    return outcome;
}

} // namespace

class TestTables : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        const QByteArray file = qgetenv("PLANDIFF_SCHEMA");
        if (file.isEmpty()) {
            return;
        }
        const auto schema = json::parseEmbedded(readFile(file.toStdString()));
        std::string lines;
        for (const json::Value provider : schema->root()["provider_schemas"]) {
            addBlockLines(lines, "provider ", provider["provider"]["block"]);
            for (const json::Value type : provider["resource_schemas"]) {
                addBlockLines(lines, concat(type.key(), " "), type["block"]);
            }
            for (const json::Value type : provider["data_source_schemas"]) {
                addBlockLines(lines, concat("data.", type.key(), " "), type["block"]);
            }
        }
        std::string kept;
        for (const std::string_view line : check(attributesIn(lines)).linesUsed) {
            kept += concat(line, "\n");
        }
        writeFile(testFile("knowledge/attributes.txt"), kept);
    }

    void everyRowFitsTheSchemas() {
        const std::string text = readFile(testFile("knowledge/attributes.txt"));
        const std::string faults = check(attributesIn(text)).faults;
        QVERIFY2(faults.empty(), faults.c_str());
    }

    void aWrongRowIsFound() {
        const std::string text = readFile(testFile("knowledge/attributes.txt"));
        const std::string renamed = replaced(text, " latest_restorable_time ", " restorable_time ");
        COMPARE_TEXT(check(attributesIn(renamed)).faults, "aws_db_instance has no latest_restorable_time\n");
        COMPARE_TEXT(check(attributesIn(replaced(text, " retry_mode ", " retries "))).faults,
                     "secrets.txt: nothing is called retry_mode\n");
        COMPARE_TEXT(check(attributesIn(replaced(text, "aws_backup_plan rule --s", "aws_backup_plan rule --"))).faults,
                     "aws_backup_plan rule -- is no set\n");
        const std::string more = text + "aws_new_thing arn -o\n";
        COMPARE_TEXT(check(attributesIn(more)).faults, "aws_new_thing arn -o is not computed\n");
    }

    void everyRowHasAKnownVerbAndAReason() {
        for (const TableRow& row : secretNameRows()) {
            QVERIFY(isOneOf(row.verb, {"harmless", "setting", "credential", "forwards", "contents", "refers", "id",
                                       "address", "plain", "pair", "flat", "flagged", "suspect"}));
            QVERIFY(!row.subjects.empty() && !row.reason.empty());
        }
        for (const TableSection& section : tableSections()) {
            for (const TableRow& row : section.rows()) {
                const std::string name = concat(section.types.front(), ": ", row.verb);
                QVERIFY2(isOneOf(row.verb.substr(row.verb.starts_with("not-") ? 4 : 0),
                                 {"mirror",   "given",   "moves",  "public",   "labels",   "name",       "identifies",
                                  "unique",   "session", "named",  "quantity", "duration", "caseless",   "holds",
                                  "guards",   "locks",   "shuts",  "opens",    "exposes",  "abandons",   "keeps",
                                  "allows",   "denies",  "admits", "rejects",  "fences",   "aws-policy", "vault-policy",
                                  "includes", "part-of", "set"}),
                         name.c_str());
                QVERIFY2(!row.subjects.empty() && !row.reason.empty() && !row.reason.ends_with('.'), name.c_str());
            }
        }
    }
};

const plandiff::testing::Suite<TestTables> suite("tables");

} // namespace tables_suite

#include "tst_tables.moc"
