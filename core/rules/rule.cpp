#include "core/rules/rule.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/json/canonical.h"
#include "core/json/parser.h"

#include <algorithm>
#include <chrono>
#include <fmt/format.h>
#include <utility>

namespace plandiff {
namespace {

using Kind = RuleStep::Kind;

class PathParser {
public:
    explicit PathParser(std::string_view path) : m_rest(trimmed(path)) {}

    std::optional<std::vector<RuleStep>> parse() {
        std::vector<RuleStep> steps;
        while (!m_rest.empty()) {
            const bool needsDot = !steps.empty() && steps.back().kind != Kind::Inward;
            std::optional<RuleStep> step =
                trimmed(m_rest).starts_with('(') ? layer() : (take("[") ? inBrackets() : key(needsDot));
            if (!step || steps.size() == json::mostDepth) {
                return std::nullopt;
            }
            steps.push_back(std::move(*step));
        }
        return steps;
    }

private:
    bool take(std::string_view text) {
        const bool isThere = m_rest.starts_with(text);
        m_rest.remove_prefix(isThere ? text.size() : 0);
        return isThere;
    }

    template <typename Belongs>
    std::string takeWhile(const Belongs& belongs) {
        const auto size = static_cast<std::size_t>(std::ranges::find_if_not(m_rest, belongs) - m_rest.begin());
        return std::string(std::exchange(m_rest, m_rest.substr(size)).substr(0, size));
    }

    std::string word() {
        return takeWhile([](char c) { return isAlphanumeric(c) || c == '_' || c == '-'; });
    }

    /// A string in quotes, or else all up to the next bracket, as a JSON array of one.
    std::unique_ptr<json::Document> literal() {
        const bool isQuoted = m_rest.starts_with('"');
        std::size_t end = isQuoted ? 1 : m_rest.find(']');
        while (isQuoted && end < m_rest.size() && m_rest[end] != '"') {
            end += m_rest[end] == '\\' ? 2 : 1;
        }
        end = std::min(end + (isQuoted ? 1 : 0), m_rest.size());
        auto document = json::parseEmbedded(concat("[", std::exchange(m_rest, m_rest.substr(end)).substr(0, end), "]"));
        return document && document->root().size() == 1 ? std::move(document) : nullptr;
    }

    std::optional<RuleStep> key(bool needsDot) {
        std::string name = take(".") == needsDot ? word() : "";
        return name.empty() ? std::nullopt : std::optional(RuleStep{Kind::Key, std::move(name)});
    }

    std::optional<RuleStep> layer() {
        m_rest = trimmed(m_rest);
        const std::string_view name = m_rest.starts_with('(') ? m_rest.substr(1, m_rest.find(')') - 1) : "";
        if (!layerNamed(name) || !take(concat("(", name, ")"))) {
            return std::nullopt;
        }
        m_rest = trimmed(m_rest);
        return RuleStep{Kind::Inward, std::string(name)};
    }

    std::optional<RuleStep> inBrackets() {
        RuleStep step{Kind::AnyElement};
        if (m_rest.starts_with('"')) {
            const auto quoted = literal();
            if (!quoted) {
                return std::nullopt;
            }
            step = {Kind::Key, std::string(quoted->root().at(0).text())};
        } else if (!take("*")) {
            step = {Kind::Index, word()};
            if (const auto value = take("=") ? literal() : nullptr) {
                step = {Kind::NamedElement, step.name, json::canonical(value->root().at(0))};
            } else if (step.name.empty() || !std::ranges::all_of(step.name, isDigit)) {
                return std::nullopt;
            }
        }
        return take("]") ? std::optional(step) : std::nullopt;
    }

    std::string_view m_rest;
};

} // namespace

std::optional<std::vector<RuleStep>> parseRulePath(std::string_view path) {
    return PathParser(path).parse();
}

std::string Rule::inWords() const {
    return printable(concat(address, path.empty() ? "" : " ", path));
}

std::string todayInUtc() {
    const std::chrono::year_month_day day(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                       static_cast<unsigned>(day.day()));
}

} // namespace plandiff
