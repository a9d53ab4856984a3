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

    std::vector<Rule> read() {
        next();
        if (next() != YAML_DOCUMENT_START_EVENT || next() != YAML_MAPPING_START_EVENT) {
            refuse("this is not a rules file", "It starts with `version: 1`, and lists its rules under `expected:`.");
        }
        std::vector<Rule> rules;
        std::set<std::string> keys;
        while (const std::optional<std::string> key = nextKey({"version", "expected"}, keys)) {
            if (key == "expected") {
                rules = readList();
            } else if (nextText(*key) != "1") {
                refuse("this plandiff knows only `version: 1`", "Use that, or a newer plandiff.");
            }
        }
        for (const std::string key : {"version", "expected"}) {
            if (!keys.contains(key)) {
                refuse(fmt::format("`{}` is missing", key),
                       "The file starts with `version: 1`, and lists its rules under `expected:`.", 1);
            }
        }
        next();
        if (next() != YAML_STREAM_END_EVENT) {
            refuse("a second YAML document starts", "Put all rules in one list.");
        }
        return rules;
    }

    EndOfList endOfList;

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
            constexpr std::size_t longestNamed = 40; // a longer one is no misspelling, and may be a value
            refuse(concat("the key ", key.size() <= longestNamed ? inQuotes(key) + " " : "", "is unknown"),
                   concat("The keys here are ", listed(known, known.size()), "."));
        }
        if (!seen.insert(key).second) {
            refuse(fmt::format("`{}` occurs twice", key), "Start each rule with a dash.");
        }
        return key;
    }

    std::vector<Rule> readList() {
        std::vector<Rule> rules;
        if (next() != YAML_SEQUENCE_START_EVENT) {
            if (text() != "") {
                refuse("`expected` is not a list", "Start each rule with a dash.");
            }
            endOfList.line = line();
            return rules;
        }
        const std::size_t indentation = m_event.start_mark.column;
        while (next() != YAML_SEQUENCE_END_EVENT) {
            rules.push_back(readRule());
        }
        endOfList = {m_event.start_mark.line, indentation};
        return rules;
    }

    Rule readRule() {
        if (m_event.type != YAML_MAPPING_START_EVENT) {
            refuse("this is not a rule", "A rule has an `address`, a `path` and a `reason`.");
        }
        Rule rule{.line = line()};
        std::set<std::string> keys;
        while (const std::optional<std::string> key = nextKey({"address", "path", "like", "until", "reason"}, keys)) {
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
        for (const std::string key : {"address", "reason"}) {
            if (!keys.contains(key)) {
                refuse(fmt::format("the rule has no `{}`", key), "Every rule needs an `address` and a `reason`.",
                       rule.line);
            }
        }
        if (rule.path.empty() && !mayLackPath(rule.address)) {
            refuse("the rule has no `path`",
                   "Name the attribute. Only a data source, var.NAME or output.NAME can be expected as a whole.",
                   rule.line);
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
    return std::make_shared<const Rules>(Rules{source.name, RulesReader(source).read()});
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
    const std::size_t count = reader.read().size();
    std::string text(source.bytes->view());
    const std::string_view newline = contains(text, "\r\n") ? "\r\n" : "\n";
    text += text.ends_with('\n') ? "" : newline;
    std::size_t at = 0;
    for (std::size_t line = 0; line < reader.endOfList.line && at < text.size(); ++line) {
        at = text.find('\n', at) + 1;
    }
    text.insert(at, replaced(asYaml(rule, reader.endOfList.indentation), "\n", newline));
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
