#include "core/rules/rules_file.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <chrono>
#include <fmt/format.h>
#include <map>
#include <set>
#include <yaml.h>

namespace plandiff {
namespace {

bool isDay(const std::string& text) {
    const auto fitsItsPlace = [](char c, char shape) { return shape == '-' ? c == '-' : isDigit(c); };
    return std::ranges::equal(text, std::string_view("0000-00-00"), fitsItsPlace) &&
           (std::chrono::year(std::stoi(text)) / std::stoi(text.substr(5)) / std::stoi(text.substr(8))).ok();
}

bool mayLackPath(std::string_view address) {
    return address.starts_with("var.") || address.starts_with("output.") || address.starts_with("data.") ||
           contains(address, ".data.") || contains(address, "*data.");
}

/// In quotes and with a space after it, or else empty.
std::string namedIfShort(std::string_view word) {
    constexpr std::size_t longestNamed = 40; // a longer one is no misspelling, and may be a value
    return word.size() <= longestNamed ? inQuotes(word) + " " : "";
}

/// Where a further rule belongs, with lines counted from 0.
struct EndOfList {
    std::size_t line = 0;
    std::size_t indentation = 2;
};

/// Reads events and not a whole document, so that it stops at once at anything nested too deep.
class RulesReader {
public:
    explicit RulesReader(const Source& source) : m_name(source.name) {
        const std::string_view text = source.bytes->view();
        if (text.size() > mostRulesBytes) {
            throw Error(ErrorKind::Limit, m_name, "is over 1 MiB, which is too large for a rules file",
                        "Use * to make one rule of many.");
        }
        if (yaml_parser_initialize(&m_parser) == 0) {
            throw std::bad_alloc();
        }
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data()),
                                     text.size());
    }
    RulesReader(const RulesReader&) = delete;
    RulesReader& operator=(const RulesReader&) = delete;
    ~RulesReader() {
        yaml_event_delete(&m_event);
        yaml_parser_delete(&m_parser);
    }

    Rules read() {
        next();
        if (next() != YAML_DOCUMENT_START_EVENT || next() != YAML_MAPPING_START_EVENT) {
            refuse("this is not a rules file", "It starts with `version: 1`, and lists its rules under `expected:`.");
        }
        Rules rules{m_name};
        std::set<std::string> keys;
        while (const auto key = nextKey({"version", "expected", "forbidden", "secret", "public"}, keys)) {
            if (key == "expected") {
                endOfExpected = readList(
                    *key, [&] { rules.list.push_back(readRule({"address", "path", "like", "until", "reason"})); });
            } else if (key == "forbidden") {
                readList(*key, [&] { rules.forbidden.push_back(readProhibition()); });
            } else if (key == "secret" || key == "public") {
                std::vector<Rule>& list = key == "secret" ? rules.secret : rules.shown;
                readList(*key, [&] { list.push_back(readRule({"address", "path", "reason"})); });
            } else if (nextText(*key) != "1") {
                refuse("this plandiff knows only `version: 1`", "Use that, or a newer plandiff.");
            }
        }
        if (!keys.contains("version")) {
            refuse("`version` is missing", "Start the file with `version: 1`.", 1);
        }
        next();
        if (next() != YAML_STREAM_END_EVENT) {
            refuse("a second YAML document starts", "Put all rules in one document.");
        }
        return rules;
    }

    std::optional<EndOfList> endOfExpected;

private:
    std::size_t line() const { return m_event.start_mark.line + 1; }

    [[noreturn]] void refuse(std::string_view cause, const std::string& nextStep,
                             std::optional<std::size_t> where = {}) const {
        throw Error(ErrorKind::Malformed, m_name, fmt::format("line {}: {}", where.value_or(line()), cause), nextStep);
    }

    yaml_event_type_t next() {
        yaml_event_delete(&m_event);
        const bool isParsed = yaml_parser_parse(&m_parser, &m_event) != 0;
        const bool isAlias =
            isParsed ? m_event.type == YAML_ALIAS_EVENT && !m_anchors.contains(textOf(m_event.data.alias.anchor))
                     : m_parser.context != nullptr && contains(m_parser.context, "alias");
        const std::size_t where = isParsed ? line() : m_parser.problem_mark.line + 1;
        if (isAlias) {
            refuse("YAML reads a value that starts with * as an alias",
                   "Put it in quotes. An alias can stand only for a single value.", where);
        }
        if (!isParsed) {
            refuse(concat("this is not valid YAML: ", m_parser.problem != nullptr ? m_parser.problem : "out of memory"),
                   "Check the indentation and the quotes.", where);
        }
        return m_event.type;
    }

    static std::string textOf(const yaml_char_t* text) { return reinterpret_cast<const char*>(text); }

    std::optional<std::string> text() {
        if (m_event.type != YAML_SCALAR_EVENT) {
            return m_event.type == YAML_ALIAS_EVENT ? std::optional(m_anchors.at(textOf(m_event.data.alias.anchor)))
                                                    : std::nullopt;
        }
        const auto& scalar = m_event.data.scalar;
        std::string value(reinterpret_cast<const char*>(scalar.value), scalar.length);
        constexpr std::size_t mostBytes = 2000; // which also bounds what aliases can grow to
        if (value.size() > mostBytes) {
            refuse("a value is over 2,000 bytes long", "Shorten it.");
        }
        if (scalar.anchor != nullptr) {
            m_anchors[textOf(scalar.anchor)] = value;
        }
        return value;
    }

    std::string nextText(std::string_view key) {
        next();
        return requiredText(key);
    }

    std::string requiredText(std::string_view key) {
        const std::optional<std::string> value = text();
        if (!value || trimmed(*value).empty()) {
            refuse(fmt::format("`{}` is {}", key, value ? "empty" : "not a single value"),
                   "Give it one, in quotes if it holds brackets or a colon.");
        }
        return *value;
    }

    /// Nothing at the end of the mapping.
    std::optional<std::string> nextKey(const std::vector<std::string>& known, std::set<std::string>& seen) {
        if (next() == YAML_MAPPING_END_EVENT) {
            return std::nullopt;
        }
        std::string key = text().value_or("");
        if (std::ranges::count(known, key) == 0) {
            refuse(concat("the key ", namedIfShort(key), "is unknown"),
                   concat("The keys here are ", listed(known, known.size()), "."));
        }
        if (!seen.insert(key).second) {
            refuse(fmt::format("`{}` occurs twice", key), "Start each rule with a dash.");
        }
        return key;
    }

    /// Calls `readOne` at the start of each rule.
    template <typename ReadOne>
    EndOfList readList(std::string_view key, const ReadOne& readOne) {
        if (next() != YAML_SEQUENCE_START_EVENT) {
            if (text() != "") {
                refuse(fmt::format("`{}` is not a list", key), "Start each rule with a dash.");
            }
            return {.line = line()};
        }
        const std::size_t indentation = m_event.start_mark.column;
        while (next() != YAML_SEQUENCE_END_EVENT) {
            if (m_event.type != YAML_MAPPING_START_EVENT) {
                refuse("this is not a rule", "A rule has keys, such as `address` and `reason`.");
            }
            readOne();
        }
        return {m_event.start_mark.line, indentation};
    }

    /// A list of values, or one value by itself. Each must be among `choices`, if there are any.
    std::vector<std::string> nextTexts(std::string_view key, const std::vector<std::string>& choices = {}) {
        std::vector<std::string> texts;
        const auto take = [&] {
            texts.emplace_back(trimmed(requiredText(key)));
            if (!choices.empty() && std::ranges::count(choices, texts.back()) == 0) {
                refuse(concat("the ", key, " ", namedIfShort(texts.back()), "is unknown"),
                       concat("Choose from ", listed(choices, choices.size()),
                              key == "action" ? "; a replacement is a delete and a create." : "."));
            }
        };
        if (next() != YAML_SEQUENCE_START_EVENT) {
            take();
            return texts;
        }
        while (next() != YAML_SEQUENCE_END_EVENT) {
            take();
        }
        return texts;
    }

    void requireAddressAndReason(const std::set<std::string>& keys, std::size_t where) const {
        for (const std::string key : {"address", "reason"}) {
            if (!keys.contains(key)) {
                refuse(fmt::format("the rule has no `{}`", key), "Every rule needs an `address` and a `reason`.",
                       where);
            }
        }
    }

    Prohibition readProhibition() {
        Prohibition rule{.line = line()};
        std::set<std::string> keys;
        while (const auto key = nextKey({"address", "action", "risk", "except", "reason"}, keys)) {
            if (key == "action") {
                const auto words = nextTexts(*key, {"create", "update", "delete", "forget", "read", "open", "invoke"});
                rule.actions = {words.begin(), words.end()};
            } else if (key == "risk") {
                const auto words = nextTexts(*key, {"data", "protection", "access", "blocked"});
                rule.risks = {words.begin(), words.end()};
            } else if (key == "except") {
                rule.except = nextTexts(*key);
            } else {
                (key == "address" ? rule.address : rule.reason) = trimmed(nextText(*key));
            }
        }
        requireAddressAndReason(keys, rule.line);
        if (rule.actions.empty() && rule.risks.empty()) {
            refuse("the rule forbids nothing", "Give it `action: [delete]` or `risk: [data]`, for instance.",
                   rule.line);
        }
        if (!rule.actions.empty() && !rule.risks.empty()) {
            refuse("the rule has both `action` and `risk`", "Make it two rules.", rule.line);
        }
        return rule;
    }

    Rule readRule(const std::vector<std::string>& knownKeys) {
        Rule rule{.line = line()};
        std::set<std::string> keys;
        while (const std::optional<std::string> key = nextKey(knownKeys, keys)) {
            const std::string value = nextText(*key);
            if (key == "path" && !parseRulePath(value)) {
                refuse("`path` is malformed", "Write it as reports do, as in tags[\"a.b\"] or ingress[*].cidr_blocks.");
            }
            if (key == "until" && !isDay(value)) {
                refuse("`until` is not a day", "Write it as in 2027-03-31.");
            }
            (key == "like"      ? rule.like.emplace()
             : key == "address" ? rule.address
             : key == "path"    ? rule.path
             : key == "until"   ? rule.until
                                : rule.reason) = key == "like" ? value : std::string(trimmed(value));
        }
        requireAddressAndReason(keys, rule.line);
        if (rule.path.empty() && !mayLackPath(rule.address)) {
            refuse("the rule has no `path`",
                   "Name the attribute. Only a data source, var.NAME or output.NAME can go without.", rule.line);
        }
        return rule;
    }

    const std::string& m_name;
    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
    std::map<std::string, std::string> m_anchors;
};

std::string asYaml(const Rule& rule, std::size_t indentation) {
    std::string text;
    for (const auto& [key, value] : {std::pair{"address", rule.address},
                                     {"path", rule.path},
                                     {"like", rule.like.value_or("")},
                                     {"until", rule.until},
                                     {"reason", rule.reason}}) {
        if (!value.empty()) {
            text += concat(std::string(indentation, ' '), text.empty() ? "- " : "  ", key, ": ", inQuotes(value), "\n");
        }
    }
    return text;
}

} // namespace

RulesPtr loadRules(const Source& source) {
    return std::make_shared<const Rules>(RulesReader(source).read());
}

std::string rulesAsYaml(const std::vector<Rule>& rules, std::string_view comment) {
    std::string text = concat("# ", comment, "\nversion: 1\nexpected:\n");
    for (const Rule& rule : rules) {
        text += asYaml(rule, EndOfList().indentation);
    }
    return text;
}

std::string withRuleAppended(const Source& source, const Rule& rule) {
    loadRules(sourceFromBytes("the new rule", rulesAsYaml({rule}, "")));
    RulesReader reader(source);
    const std::size_t count = reader.read().list.size();
    std::string text(source.bytes->view());
    const std::string_view newline = contains(text, "\r\n") ? "\r\n" : "\n";
    text += text.ends_with('\n') ? "" : newline;
    text += reader.endOfExpected ? "" : concat("expected:", newline);
    const EndOfList end = reader.endOfExpected.value_or(EndOfList{.line = std::string::npos});
    std::size_t at = 0;
    for (std::size_t line = 0; line < end.line && at < text.size(); ++line) {
        at = text.find('\n', at) + 1;
    }
    text.insert(at, replaced(asYaml(rule, end.indentation), "\n", newline));
    try {
        if (loadRules(sourceFromBytes(source.name, text))->list.size() == count + 1) {
            return text;
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the message below says more
    }
    throw Error(ErrorKind::Unwritable, source.name,
                "cannot be added to, since it is not UTF-8 with a dash before each rule", "Add the rule in an editor.");
}

} // namespace plandiff
