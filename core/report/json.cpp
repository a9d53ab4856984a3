// Described by docs/report.schema.json. Members are added, and never changed or removed.
#include "core/json/writer.h"
#include "core/report/formats.h"

#include <array>

namespace plandiff {
namespace {

using json::Writer;
constexpr Writer::Layout oneLine = Writer::Layout::OneLine;

void writeOptional(Writer& out, const std::optional<std::string>& text) {
    text ? out.string(*text) : out.null();
}

void writeIfAny(Writer& out, std::string_view key, const std::string& text) {
    if (!text.empty()) {
        out.key(key).string(text);
    }
}

void writePath(Writer& out, const Path& path) {
    out.key("path").beginArray(oneLine);
    for (const PathStep& step : path) {
        const auto* key = std::get_if<std::string>(&step);
        key != nullptr ? out.string(*key) : out.number(std::get<std::size_t>(step));
    }
    out.end();
}

void writePlan(Writer& out, const PlanSummary& plan) {
    out.beginObject().key("name").string(plan.name).key("tool").string(plan.tool);
    out.key("fingerprints").beginObject();
    for (const auto& [scheme, text] :
         {std::pair{"stable1", plan.stableFingerprint}, {"strict1", plan.strictFingerprint}}) {
        writeOptional(out.key(scheme), plan.stableFingerprint.empty() ? std::nullopt : std::optional(text));
    }
    out.end();
    out.key("actions").beginObject(oneLine);
    for (const Action action : allActions) {
        out.key(nameOf(action)).number(plan.actions[action]);
    }
    out.end().end();
}

void writeCallout(Writer& out, const CalloutItem& callout) {
    const Advice& advice = *callout.advice;
    out.beginObject().key("kind").string(advice.kind).key("certainty").string(advice.certain ? "certain" : "possible");
    writeOptional(out.key("address"), callout.address);
    writePath(out, callout.path);
    out.key("evidence").string(advice.evidence).key("cause").string(advice.cause).key("cure").string(advice.cure);
    if (!advice.snippet.empty()) {
        out.key("snippet").strings(advice.snippet);
    }
    out.end();
}

void writeCell(Writer& out, const Cell& cell) {
    out.beginObject(oneLine).key("text").string(cell.summary.text);
    if (cell.action) {
        out.key("action").string(nameOf(*cell.action));
    }
    writeIfAny(out, "before", cell.before.value_or(""));
    writeIfAny(out, "after", cell.after.value_or(""));
    out.end();
}

void writeLine(Writer& out, const LinePair& pair) {
    out.beginObject(oneLine);
    pair.skipped > 0 ? out.key("skipped").number(pair.skipped) : out.key("changed").boolean(pair.changed);
    for (const Side side : bothSides) {
        if (const std::optional<DiffLine>& line = pair.lines[side]) {
            out.key(nameOf(side))
                .beginObject()
                .key("number")
                .number(line->number)
                .key("text")
                .string(line->content.text)
                .end();
        }
    }
    out.end();
}

void writeRow(Writer& out, const Row& row) {
    constexpr std::array<std::string_view, 7> kinds{"group", "callout", "subject", "attribute", "fold", "list", "fold"};
    out.beginObject()
        .key("kind")
        .string(kinds.at(static_cast<std::size_t>(row.kind)))
        .key("group")
        .string(keywordOf(row.group))
        .key("label")
        .string(row.label);
    writeIfAny(out, "note", row.note);
    writeIfAny(out, "address", row.address);
    if (!row.path.empty()) {
        writePath(out, row.path);
    }
    if (row.count > 0) {
        out.key("count").number(row.count);
    }
    for (const auto& [key, holds] :
         {std::pair{"destroys", row.destroys}, {"sensitive", row.sensitive}, {"on_request", row.onRequest}}) {
        if (holds) {
            out.key(key).boolean(true);
        }
    }
    if (hasCells(row)) {
        writeCell(out.key("left"), row.cells.left);
        writeCell(out.key("right"), row.cells.right);
    }
    if (!row.lines.empty()) {
        out.key("lines").beginArray();
        for (const LinePair& pair : row.lines) {
            writeLine(out, pair);
        }
        out.end();
    }
    if (!row.children.empty()) {
        out.key("children").beginArray();
        for (const Row& child : row.children) {
            writeRow(out, child);
        }
        out.end();
    }
    out.end();
}

void writeAnswers(Writer& out, const Answers& answers) {
    constexpr std::array<std::string_view, 3> edits{"same", "nothing-new", "differ"};
    constexpr std::array<std::string_view, 5> relations{"not-known", "one-state", "applied", "state-moved",
                                                        "two-states"};
    out.key("overview").beginObject();
    out.key("edits").string(edits.at(static_cast<std::size_t>(answers.edits)));
    out.key("relation").string(relations.at(static_cast<std::size_t>(answers.relation.kind)));
    writeIfAny(out, "earlier", answers.relation.earlier ? std::string(nameOf(*answers.relation.earlier)) : "");
    out.key("what_changed").string(answers.whatChanged).key("what_both_do").string(answers.whatBothDo).end();
}

void writeRules(Writer& out, const RulesOutcome& rules) {
    out.key("rules").beginObject().key("verdict").string(nameOf(rules.verdict)).key("expected").number(rules.expected);
    for (const auto& [key, lines] : {std::pair{"unused", &rules.unused}, {"expired", &rules.expired}}) {
        out.key(key).beginArray(oneLine);
        for (const std::size_t line : *lines) {
            out.number(line);
        }
        out.end();
    }
    out.end();
}

void writeRows(Writer& out, std::string_view key, const std::vector<Row>& groups) {
    out.key(key).beginArray();
    for (const Row& group : groups) {
        writeRow(out, group);
    }
    out.end();
}

void writeCallouts(Writer& out, const Report& report) {
    out.key("callouts").beginArray();
    for (const CalloutItem& callout : report.callouts) {
        writeCallout(out, callout);
    }
    out.end();
}

void writeOnePlan(Writer& out, const Report& report) {
    out.beginObject().key("report_version").number(1).key("headline").string(report.headline);
    writePlan(out.key("plan"), report.plans.right);
    out.key("notices").strings(report.notices);
    writeCallouts(out, report);
    writeRows(out, "review", report.review);
    out.end();
}

void writeReport(Writer& out, const Report& report) {
    if (report.isOfOnePlan) {
        writeOnePlan(out, report);
        return;
    }
    out.beginObject()
        .key("report_version")
        .number(1)
        .key("verdict")
        .string(nameOf(report.verdict))
        .key("headline")
        .string(report.headline);
    writePlan(out.key("left"), report.plans.left);
    writePlan(out.key("right"), report.plans.right);
    out.key("notices").strings(report.notices);

    out.key("resources").beginArray();
    for (const auto& addresses : report.resources) {
        writeOptional(out.beginObject(oneLine).key("left"), addresses.left);
        writeOptional(out.key("right"), addresses.right);
        out.end();
    }
    out.end().key("order").beginArray();
    for (const OrderItem& item : report.order) {
        writePath(out.beginObject(oneLine).key("class").string(nameOf(item.orderClass)), item.path);
        out.end();
    }
    writeCallouts(out.end(), report);
    writeRows(out, "rows", report.groups);
    writeAnswers(out, report.answers);
    if (report.saved) {
        out.key("saved").beginArray();
        for (const auto& [kind, label, texts] : *report.saved) {
            out.beginObject(oneLine)
                .key("kind")
                .string(kind)
                .key("label")
                .string(label)
                .key("left")
                .string(texts.left)
                .key("right")
                .string(texts.right)
                .end();
        }
        out.end();
    }
    if (report.rules) {
        writeRules(out, *report.rules);
    }
    writeRows(out, "review", report.review);
    out.end();
}

} // namespace

std::string renderJson(const Report& report) {
    Writer out;
    writeReport(out, report);
    return out.finish();
}

std::string renderJson(const FolderReport& folders) {
    const Report summary = summaryOf(folders);
    Writer out;
    out.beginObject()
        .key("report_version")
        .number(1)
        .key("verdict")
        .string(folders.verdict() ? nameOf(*folders.verdict()) : "unreadable");
    out.key("headline")
        .string(summary.headline)
        .key("notices")
        .strings(summary.notices)
        .key("other_files")
        .number(folders.otherFiles);
    out.key("units").beginArray();
    for (const Unit& unit : folders.units) {
        out.beginObject()
            .key("name")
            .string(unit.name)
            .key("status")
            .string(unit.status())
            .key("headline")
            .string(unit.inWords());
        if (!unit.report.review.empty()) {
            writeReport(out.key("report"), unit.report);
        }
        out.end();
    }
    return out.end().end().finish();
}

} // namespace plandiff
