#include "core/input/log_lines.h"

#include "core/base/text.h"
#include "core/json/number.h"
#include "core/json/parser.h"

#include <algorithm>
#include <set>
#include <utility>

namespace plandiff {
namespace {

/// Reads the start of one line. Colour codes may stand between any two pieces.
class LineStart {
public:
    explicit LineStart(std::string_view line) : m_rest(line) { skipColour(); }

    std::string_view rest() const { return m_rest; }

    /// In `pattern`, 0 stands for any digit.
    bool take(std::string_view pattern) {
        LineStart probe = *this;
        for (const char wanted : pattern) {
            if (probe.m_rest.empty() ||
                !(wanted == '0' ? isDigit(probe.m_rest.front()) : probe.m_rest.front() == wanted)) {
                return false;
            }
            probe.m_rest.remove_prefix(1);
            probe.skipColour();
        }
        *this = probe;
        return true;
    }

    bool takeAny(std::initializer_list<std::string_view> patterns) {
        return std::ranges::any_of(patterns, [this](std::string_view pattern) { return take(pattern); });
    }

    void skipAll(std::string_view pattern) {
        while (take(pattern)) {
        }
    }

    /// `10:02:11.482 `, or `2024-05-01T10:02:11.4820000Z `. Jenkins puts it in brackets.
    bool takeTime() {
        LineStart probe = *this;
        const bool isInBrackets = probe.take("[");
        probe.takeAny({"0000-00-00T", "0000-00-00 ", "0000/00/00 "});
        if (!probe.take("00:00:00")) {
            return false;
        }
        probe.take(".");
        probe.skipAll("0");
        probe.takeAny({"Z", "+00:00", "-00:00", "+0000", "-0000"});
        if ((isInBrackets && !probe.take("]")) || !(probe.take(" ") || (isInBrackets && probe.m_rest.empty()))) {
            return false;
        }
        *this = probe;
        return true;
    }

    /// The name in `[live/prod/app] `; empty if there is none, or if it could be a JSON array.
    std::string takeFolder() {
        LineStart probe = *this;
        if (!probe.take("[")) {
            return {};
        }
        std::string name;
        while (!probe.m_rest.empty() && !contains("[]{}\"", probe.m_rest.substr(0, 1))) {
            name += probe.m_rest.front();
            probe.m_rest.remove_prefix(1);
            probe.skipColour();
        }
        const std::string_view first = trimmed(split(name, ',').front());
        const bool isJson = first.empty() || isOneOf(first, {"true", "false", "null"}) || json::splitNumber(first);
        if (!probe.take("]") || !(probe.take(" ") || trimmed(probe.m_rest).empty()) ||
            (isJson && !probe.m_rest.starts_with('{'))) {
            return {};
        }
        *this = probe;
        return name;
    }

private:
    void skipColour() {
        while (m_rest.starts_with("\x1b[")) {
            const std::size_t end = m_rest.find_first_not_of("0123456789;", 2);
            if (end == std::string_view::npos || m_rest[end] != 'm') {
                return;
            }
            m_rest.remove_prefix(end + 1);
        }
    }

    std::string_view m_rest;
};

/// These repeat the plan, so their content does not matter.
bool isWorkflowCommand(LineStart line) {
    return line.takeAny({"::debug::", "::set-output ", "##[debug]"});
}

bool isLogMessage(LineStart line, bool afterTime) {
    if (line.takeAny({"[command]", "::group::", "::endgroup::", "::warning", "::notice", "::error",
                      "::add-mask::", "::save-state ", "##[", "[terragrunt] "})) {
        return true;
    }
    if (LineStart probe = line; probe.take("time=")) {
        return contains(line.rest(), "level") && contains(line.rest(), "msg");
    }
    if (LineStart probe = line; probe.takeAny({"INFO[0", "WARN[0", "ERRO[0", "DEBU[0", "TRAC[0"})) {
        return true;
    }
    return afterTime && line.takeAny({"INFO ", "WARN ", "ERROR ", "DEBUG ", "TRACE ", "STDERR ", "[INFO] ", "[WARN] ",
                                      "[ERROR] ", "[DEBUG] ", "[TRACE] "});
}

bool holdsPlanText(std::string_view line) {
    return std::ranges::any_of(
        std::initializer_list<std::string_view>{"\"format_version", "\"planned_values", "\"resource_changes"},
        [&](std::string_view key) { return contains(line, key); });
}

std::string_view withoutFinalColour(std::string_view line) {
    for (;;) {
        const std::size_t escape = line.ends_with('m') ? line.rfind('\x1b') : std::string_view::npos;
        if (escape == std::string_view::npos || !LineStart(line.substr(escape)).rest().empty()) {
            return line;
        }
        line = line.substr(0, escape);
    }
}

class Unwrapper {
public:
    void add(std::string_view text) {
        LineStart line(text);
        bool timed = false;
        while (line.takeTime()) {
            timed = true;
        }
        // GitLab names the stream after the time, and a plus says that the line before goes on.
        const bool continues = timed && line.takeAny({"00O+", "00E+"});
        if (!continues && timed) {
            line.takeAny({"00O ", "00E "});
        }
        result.text.append(continues || std::exchange(m_isFirst, false) ? "" : "\n");
        if (!continues && takeJsonLog(line.rest())) {
            return;
        }
        std::string folder;
        if (!continues && !isLogMessage(line, timed)) {
            folder = line.takeFolder();
            timed = line.takeTime() || timed;
        }
        if (!continues && (isWorkflowCommand(line) || (isLogMessage(line, timed) && !holdsPlanText(text)))) {
            ++result.skippedLines;
            return;
        }
        if (timed && line.take("STDOUT ")) {
            line.skipAll(" ");
            folder += line.takeFolder();
            line.takeAny({"terraform:", "tofu:"});
            line.skipAll(" ");
        }
        const std::string_view content = withoutFinalColour(line.rest());
        result.prefixedLines += content.size() != text.size() ? 1 : 0;
        if (!folder.empty() && !trimmed(content).empty()) {
            m_folders.insert(std::move(folder));
            result.units = m_folders.size();
        }
        result.text.append(content);
    }

    Unwrapped result;

private:
    /// A line of Terragrunt's `--log-format json`. One of the level `stdout` holds what the tool printed.
    bool takeJsonLog(std::string_view line) {
        const auto document =
            line.starts_with("{\"time\"") || line.starts_with("{\"level\"") ? json::parseEmbedded(line) : nullptr;
        const json::Value entry = document ? document->root() : json::Value();
        if (!entry["time"].isString() || !entry["level"].isString() || !entry["msg"].isString()) {
            return false;
        }
        if (lowerCased(entry["level"].text()) == "stdout") {
            result.text.append(entry["msg"].text());
            ++result.prefixedLines;
        } else {
            ++result.skippedLines;
        }
        return true;
    }

    bool m_isFirst = true;
    std::set<std::string> m_folders;
};

} // namespace

Unwrapped unwrapLog(std::string_view text) {
    Unwrapper unwrapper;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        std::string_view line = text.substr(0, end);
        while (line.ends_with('\r')) {
            line.remove_suffix(1);
        }
        unwrapper.add(line);

        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return std::move(unwrapper.result);
}

} // namespace plandiff
