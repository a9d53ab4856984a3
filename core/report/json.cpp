// Described by docs/report.schema.json. Members are added, and never changed or removed.
#include "core/json/writer.h"
#include "core/report/formats.h"
#include "core/report/row_lines.h"

#include <array>
#include <utility>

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
    out.end();
    if (plan.actions.opened > 0) {
        out.key("ephemeral_opened").number(plan.actions.opened);
    }
    out.end();
}

void writeCallout(Writer& out, const CalloutItem& callout) {
    const Advice& advice = *callout.advice;
    const AdviceText text = inWords(advice);
    out.beginObject()
        .key("kind")
        .string(nameOf(advice.callout))
        .key("certainty")
        .string(advice.certain ? "certain" : "possible");
    writeOptional(out.key("address"), callout.address);
    writePath(out, callout.path);
    out.key("evidence").string(text.evidence).key("cause").string(text.cause).key("cure").string(text.cure);
    if (!advice.snippet.empty()) {
        out.key("snippet").strings(advice.snippet);
    }
    out.end();
}

void writeCells(Writer& out, const Row& row) {
    const PerSide<MarkedText> summaries = summariesOf(row);
    if (summaries.left.text.empty() && summaries.right.text.empty()) {
        return;
    }
    const PerSide<WholeValues> whole = wholeValuesOf(row);
    for (const Side side : bothSides) {
        out.key(nameOf(side)).beginObject(oneLine).key("text").string(summaries[side].text);
        if (const std::optional<Action> action = row.cells[side].action) {
            out.key("action").string(nameOf(*action));
        }
        writeIfAny(out, "before", whole[side].before.value_or(""));
        writeIfAny(out, "after", whole[side].after.value_or(""));
        out.end();
    }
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

void writeRow(Writer& out, const Row& row);

/// Each value has its whole path, so a branch needs no row. Nor does a part of a value, which its row has whole.
void writeChildren(Writer& out, const Row& parent, bool& hasBegun) {
    if (parent.isSame || parent.hasParts || (parent.kind == RowKind::Attribute && parent.loadChildren)) {
        return;
    }
    constexpr std::size_t mostOfList = 500; // nobody reads more, and `count` says how many there are
    std::size_t listed = 0;
    forEachChild(parent, [&](const Row& child) {
        if (child.kind == RowKind::Branch) {
            writeChildren(out, child, hasBegun);
        } else if ((!child.isSame || child.kind == RowKind::Fold) &&
                   (parent.kind != RowKind::List || ++listed <= mostOfList)) {
            if (!std::exchange(hasBegun, true)) {
                out.key("children").beginArray();
            }
            writeRow(out, child);
        }
    });
}

void writeRow(Writer& out, const Row& row) {
    constexpr std::array<std::string_view, 8> kinds{"group", "callout",   "statement", "subject",
                                                    "fold",  "attribute", "fold",      "list"};
    out.beginObject().key("kind").string(kinds.at(static_cast<std::size_t>(row.kind)));
    out.key("group").string(keywordOf(row.group)).key("label").string(labelOf(row));
    std::vector<std::string> notes{actionsOf(row), remarksOn(row)};
    std::erase(notes, "");
    writeIfAny(out, "note", join(notes, "; "));
    writeIfAny(out, "address", row.address);
    writeIfAny(out, "identity", identityOf(row));
    if (!row.path.empty()) {
        writePath(out, row.path);
    }
    if (row.count > 0) {
        out.key("count").number(row.count);
    }
    const bool follows = row.kind == RowKind::Attribute && onlyFollows(row.placing.joins);
    for (const auto& [key, holds] : {std::pair{"destroys", row.destroys},
                                     {"sensitive", row.sensitive},
                                     {"on_request", row.onRequest || follows}}) {
        if (holds) {
            out.key(key).boolean(true);
        }
    }
    writeCells(out, row);
    if (!row.lines.empty() && row.linesOf != LinesOf::Whole) {
        out.key("lines").beginArray();
        for (const LinePair& pair : row.lines) {
            writeLine(out, pair);
        }
        out.end();
    }
    bool hasChildren = false;
    writeChildren(out, row, hasChildren);
    if (hasChildren) {
        out.end();
    }
    out.end();
}

void writeAnswers(Writer& out, const Report& report) {
    const Overview& answers = report.overview;
    constexpr std::array<std::string_view, 3> edits{"same", "nothing-new", "differ"};
    constexpr std::array<std::string_view, 5> relations{"not-known", "one-state", "applied", "state-moved",
                                                        "two-states"};
    out.key("overview").beginObject();
    out.key("edits").string(edits.at(static_cast<std::size_t>(answers.edits)));
    out.key("relation").string(relations.at(static_cast<std::size_t>(answers.relation.kind)));
    writeIfAny(out, "earlier", answers.relation.earlier ? std::string(nameOf(*answers.relation.earlier)) : "");
    out.key("what_changed").string(whatChanged(report)).key("what_both_do").string(whatBothDo(report)).end();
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

void writeCauses(Writer& out, const Report& report) {
    out.key("causes").beginArray();
    for (const CauseItem& cause : report.causes) {
        out.beginObject().key("kind").string(nameOf(cause.kind));
        writeIfAny(out, "subject", cause.subject);
        writeIfAny(out, "argument", cause.argument);
        if (!cause.file.empty()) {
            out.key("file").string(cause.file).key("line").number(cause.line);
        }
        out.key("resources").strings(cause.resources);
        if (!cause.outputs.empty()) {
            out.key("outputs").strings(cause.outputs);
        }
        out.end();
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

void writeRisks(Writer& out, const Report& report) {
    out.key("risks").beginArray();
    for (const RiskItem& risk : report.risks) {
        writePath(out.beginObject(oneLine).key("kind").string(nameOf(risk.kind)).key("address").string(risk.address),
                  risk.path);
        out.key("new").boolean(risk.isNew).key("text").string(inWords(risk.happening)).end();
    }
    out.end();
}

void writeOnePlan(Writer& out, const Report& report) {
    out.beginObject().key("report_version").number(1).key("headline").string(headlineOf(report));
    writePlan(out.key("plan"), report.plans.right);
    out.key("notices").strings(noticesOf(report));
    writeCallouts(out, report);
    writeRisks(out, report);
    writeCauses(out, report);
    if (report.rules) {
        writeRules(out, *report.rules);
    }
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
        .string(headlineOf(report));
    writePlan(out.key("left"), report.plans.left);
    writePlan(out.key("right"), report.plans.right);
    out.key("notices").strings(noticesOf(report));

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
    writeRisks(out, report);
    writeCauses(out, report);
    writeRows(out, "rows", flatRows(report));
    writeAnswers(out, report);
    if (report.saved) {
        out.key("saved").beginArray();
        for (const auto& [kind, label, texts] : *report.saved) {
            out.beginObject(oneLine)
                .key("kind")
                .string(nameOf(kind))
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
        .string(headlineOf(summary))
        .key("notices")
        .strings(noticesOf(summary))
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
            .string(inWords(unit));
        if (!unit.report.review.empty()) {
            writeReport(out.key("report"), unit.report);
        }
        out.end();
    }
    return out.end().end().finish();
}

} // namespace plandiff
